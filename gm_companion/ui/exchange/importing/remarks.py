"""The import preview's list of bad cells and notes. Moving to one shows its cell."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from gm_companion.exchange.reading import Place
from gm_companion.model.names import brief
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import is_enter
from gm_companion.ui.widgets.scaling import follow_theme
from gm_companion.ui.widgets.text import tip

_LINES = 4
_RULE_AND_PADDING = 5
_LONGEST_LINE = 300


class _Line(NamedTuple):
    text: str
    place: Place | None = None
    is_fault: bool = False


class Remarks(QListWidget):
    pointed = Signal(object)  # a Place
    opened = Signal()  # the GM wants to work on that cell

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_Line] = []
        self.setAccessibleName("Bad cells and notes")
        self.setStyleSheet("QListWidget { border-top: 1px solid palette(base); padding-top: 4px; }")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._point)
        self.itemClicked.connect(lambda: self._point(self.currentRow()))
        self.itemDoubleClicked.connect(lambda: self.opened.emit())
        follow_theme(self, self._fill)

    def offer(self, bad: Mapping[Place, str], notes: Sequence[str], places: Mapping[str, Place]) -> None:
        lines = [_Line(f"✕ {reason}", place, is_fault=True) for place, reason in bad.items()]
        lines += [_Line(f"{note.rstrip('.')}.", places.get(note)) for note in notes]
        lines = lines or [_Line("No cell needs your attention.")]
        if lines != self.lines:
            self.lines = lines
            self._fill()

    def _fill(self) -> None:
        height = theme.now.font().height + theme.now.px(2)
        self.setFixedHeight(_LINES * height + _RULE_AND_PADDING)
        with QSignalBlocker(self):
            self.clear()
            for line in self.lines:
                item = QListWidgetItem(" ".join(brief(line.text, _LONGEST_LINE).split()), self)
                item.setForeground(theme.now.enemy if line.is_fault else theme.now.dim)
                item.setSizeHint(QSize(0, height))
                item.setToolTip(tip(line.text))

    def _point(self, row: int) -> None:
        if 0 <= row < len(self.lines) and (place := self.lines[row].place):
            self.pointed.emit(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._point(self.currentRow())
            self.opened.emit()
        else:
            super().keyPressEvent(event)
