"""Captioned fields, two to a row, that come and go while the GM types in one of them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

Section = tuple[QWidget | None, Sequence[tuple[QWidget, QWidget]]]
"""A heading, if any, and each caption with its field."""


class PairGrid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._places: dict[QWidget, tuple[int, int, int, int]] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(3, 1)

    def arrange(self, sections: Sequence[Section]) -> None:
        """A widget that is left out is deleted."""
        places = {}
        top = 0
        for heading, pairs in sections:
            if heading:
                places[heading] = (top, 0, 1, 4)
                top += 1
            for place, pair in enumerate(pairs):
                line, side = divmod(place, 2)
                places |= {widget: (top + line, column, 1, 1) for column, widget in enumerate(pair, 2 * side)}
            top += (len(pairs) + 1) // 2
        if places == self._places:
            return
        for widget in self._places:
            self._grid.removeWidget(widget)
            if widget not in places:
                widget.hide()
                widget.deleteLater()
        for widget, cell in places.items():
            self._grid.addWidget(widget, *cell)
            widget.show()
        self._places = places
