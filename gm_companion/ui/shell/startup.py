"""Starts Qt and opens the first window."""

import gc
import os
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gm_companion import content
from gm_companion.storage.errors import Trouble
from gm_companion.ui.core.session import Notice
from gm_companion.ui.shell.system_libraries import NO_DISPLAY
from gm_companion.ui.shell.window import OPEN, first_window

_TRY_AGAIN_MS = 100
_ICON_AFTER_MS = 200  # reading SVG loads a plugin, which can wait until the window is up


def show_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Qt sends here whatever a slot or a paint raises, and carries on."""
    from gm_companion.bugs import report

    if OPEN and isinstance(error, Trouble):
        OPEN[-1].session.troubled.emit(error)
    elif OPEN:
        OPEN[-1].session.noticed.emit(Notice(report(error), refusal=True))
    else:
        report(error)
        sys.__excepthook__(kind, error, trace)


def _set_icon() -> None:
    from PySide6.QtGui import QIcon, QPixmap

    picture = QPixmap()
    picture.loadFromData(content.resource("icons/app.svg"))
    QApplication.setWindowIcon(QIcon(picture))


def open_when_free(path: Path) -> None:
    """It waits while there is no window yet, or while another campaign is being converted behind its modal sign."""
    if OPEN and QApplication.activeModalWidget() is None:
        OPEN[-1].open(path)
    else:
        QTimer.singleShot(_TRY_AGAIN_MS, lambda: open_when_free(path))


class _Application(QApplication):
    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file this way, and not as an argument.
        if isinstance(event, QFileOpenEvent):
            open_when_free(Path(event.file()))
            return True
        return super().event(event)


def _application() -> QApplication:
    """Qt aborts when it cannot reach the display that is named. This leaves with a reason instead."""
    warnings: list[str] = []

    def hear(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            why = f"{NO_DISPLAY}\nQt says: {warnings[0]}" if warnings else NO_DISPLAY
            print(why, file=sys.stderr, flush=True)
            os._exit(1)
        if kind == QtMsgType.QtDebugMsg:  # asked for, as with QT_DEBUG_PLUGINS
            print(text, file=sys.stderr)
        else:
            warnings.append(text)

    qInstallMessageHandler(hear)
    # macOS also sends the process's arguments as files to open, Python's own among them. Qt drops those it was given.
    arguments = [word.encode(errors="replace").decode() for word in sys.orig_argv[1:]]  # PySide crashes on a stray byte
    app = _Application(["gm-companion", *arguments])
    qInstallMessageHandler(None)
    for warning in warnings:
        print(warning, file=sys.stderr)
    return app


def start(path: Path | None) -> int:
    app = _application()
    app.setApplicationName("GM Companion")
    app.setDesktopFileName("gm-companion")
    sys.excepthook = show_bug
    first_window(path)
    gc.freeze()  # or a full collection would walk all of it in the middle of an action
    gc.enable()
    QTimer.singleShot(_ICON_AFTER_MS, _set_icon)
    return app.exec()
