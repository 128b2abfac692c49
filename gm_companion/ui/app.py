"""Starts the window."""

import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from gm_companion import content
from gm_companion.folders import data_folder
from gm_companion.storage.errors import Trouble
from gm_companion.storage.schema import SUFFIX
from gm_companion.table import Table
from gm_companion.ui import theme
from gm_companion.ui.game_parts import lazy
from gm_companion.ui.session import Notice
from gm_companion.ui.settings import Settings
from gm_companion.ui.window import OPEN, Window


def show_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Qt sends here whatever a slot or a paint raises, and carries on."""
    from gm_companion.bugs import report

    text = str(error) if isinstance(error, Trouble) else report(error)
    if OPEN:
        OPEN[-1].session.noticed.emit(Notice(text, True))
    else:
        sys.__excepthook__(kind, error, trace)


def _sample() -> Table:
    """The sample campaign. One that is open elsewhere or damaged is passed over for another."""
    data_folder().mkdir(parents=True, exist_ok=True)
    for number in range(1, 100):
        path = data_folder() / f"Sample{f' {number}' if number > 1 else ''}{SUFFIX}"
        if not path.exists():
            break
        try:
            return Table(path)
        except Trouble:
            continue
    return Table.create(path, sample=True)


def first_window(path: Path | None) -> Window:
    """Opens the campaign given, or else the last one. Failing that, it opens the sample and says why."""
    settings = Settings()
    theme.apply(settings.text("theme"), settings.number("text-size", 100))
    path = path or next(map(Path, settings.texts("recent")), None)
    try:
        window = Window(Table(path) if path else _sample())
    except Trouble as trouble:
        window = Window(_sample())
        lazy("trouble:tell_of_opening")(window, path, trouble)
    window.show()
    return window


def _set_icon() -> None:
    picture = QPixmap()
    picture.loadFromData(content.resource("icons/app.svg"))
    QApplication.setWindowIcon(QIcon(picture))


def run(path: Path | None) -> int:
    app = QApplication(["gm-companion"])
    app.setApplicationName("GM Companion")
    app.setDesktopFileName("gm-companion")
    sys.excepthook = show_bug
    first_window(path)
    QTimer.singleShot(200, _set_icon)  # reading SVG loads a plugin, which can wait until the window is up
    return app.exec()
