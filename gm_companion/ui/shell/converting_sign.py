"""Says that a campaign is being converted, and for how long that has gone on."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.text import label

_LOOK_EVERY = 50  # milliseconds


class ConvertingSign(QWidget):
    """It has no buttons, since stopping would gain nothing: the next opening would have to begin again."""

    def __init__(self, file_name: str, parent: QWidget | None) -> None:
        super().__init__(parent, Qt.WindowType.Dialog)
        self.setWindowTitle("GM Companion")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, on=False)
        self.words = label(f"Converting {file_name} to this version's format…", wrap=True)
        self._seconds = label(role="dim")
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName("Converting")
        bar.setFixedHeight(theme.now.px(8))
        why = label("This happens once. A backup is made first, and all of its history is kept.", "dim", wrap=True)
        margin = theme.now.px(18)
        items = column(self.words, row(bar, self._seconds), why, on=self, spacing=10)
        items.setContentsMargins(margin, margin, margin, margin)
        self.setMinimumWidth(theme.now.px(440))

    def show_until(self, is_done: Callable[[], bool]) -> None:
        """Windows are painted meanwhile, but clicks and keys wait."""
        began = time.monotonic()
        painting = QEventLoop()
        timer = QTimer(interval=_LOOK_EVERY)
        timer.timeout.connect(painting.quit)
        timer.start()
        self.show()
        while not is_done():
            self._seconds.setText(f"{time.monotonic() - began:.0f} s")
            painting.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.hide()
        self.deleteLater()
