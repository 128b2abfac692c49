"""Cells set like words: as many on each line as there is room for."""

from bisect import insort
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.ui.widgets import theme

_GAP = 7
_BETWEEN_LINES = 4


class _Cell(NamedTuple):
    place: int
    widget: QWidget
    width: int  # at 100% text, or 0 for what the widget asks
    grows: bool

    def wanted(self) -> int:
        asked = theme.now.px(self.width) or self.widget.sizeHint().width()
        return max(asked, self.widget.minimumSizeHint().width())


class Flow(QWidget):
    """Its cells may be added in any order, and shown or hidden at any time. Those on a line stand on its foot."""

    def __init__(self) -> None:
        super().__init__()
        self._cells: list[_Cell] = []
        self._heights: dict[int, int] = {}  # by width. Each layout around it asks, many times over
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def add(self, widget: QWidget, place: int, *, width: int = 0, grows: bool = False) -> None:
        """Those that grow share what is left of their line."""
        widget.setParent(self)
        insort(self._cells, _Cell(place, widget, width, grows), key=lambda cell: cell.place)
        for cell in self._cells:
            cell.widget.raise_()  # with no layout, Tab follows the order of the children

    def _shown(self) -> list[_Cell]:
        return [cell for cell in self._cells if not cell.widget.isHidden()]

    def is_empty(self) -> bool:
        return not self._shown()

    def _lines(self, room: int) -> list[list[tuple[_Cell, int]]]:
        lines: list[list[tuple[_Cell, int]]] = []
        left = 0
        for cell in self._shown():
            width = min(cell.wanted(), room)
            if not lines or width > left:
                lines.append([])
                left = room
            lines[-1].append((cell, width))
            left -= width + theme.now.px(_GAP)
        return lines

    def _places(self, room: int) -> list[tuple[QWidget, QRect]]:
        gap = theme.now.px(_GAP)
        places = []
        top = 0
        for line in self._lines(room):
            spare = room - sum(width for _, width in line) - gap * (len(line) - 1)
            share = spare // max(1, sum(cell.grows for cell, _ in line))
            foot = top + max(cell.widget.sizeHint().height() for cell, _ in line)
            left = 0
            for cell, width in line:
                height = cell.widget.sizeHint().height()
                place = QRect(left, foot - height, width + share if cell.grows else width, height)
                places.append((cell.widget, place))
                left += place.width() + gap
            top = foot + theme.now.px(_BETWEEN_LINES)
        return places

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._heights[width]

    def minimumSizeHint(self) -> QSize:
        return QSize(max((cell.widget.minimumSizeHint().width() for cell in self._shown()), default=0), 0)

    def sizeHint(self) -> QSize:
        width = sum(cell.wanted() + theme.now.px(_GAP) for cell in self._shown())
        return QSize(width, self.heightForWidth(width))

    def _arrange(self) -> None:
        for widget, place in self._places(self.width()):
            widget.setGeometry(place)

    def rearrange(self) -> None:
        """For when a cell has come, gone or changed its size."""
        self._heights.clear()
        self.updateGeometry()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show, QEvent.Type.StyleChange):
            self.rearrange()
        return super().event(event)
