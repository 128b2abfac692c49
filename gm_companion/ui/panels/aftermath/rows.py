"""A heading over a list of rows. The rows are used again, so that a refresh keeps the focus where it is."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.text import label

T = TypeVar("T")
_MOST_ROWS = 100


class Row(QWidget, Generic[T]):
    def show_value(self, value: T) -> None:
        raise NotImplementedError


class Rows(QWidget, Generic[T]):
    def __init__(self, title: str, make: Callable[[], Row[T]], empty: str = "", *tools: QWidget) -> None:
        super().__init__()
        self._make = make
        self._empty = empty
        self.rows: list[Row[T]] = []
        self.note = label(role="dim", wrap=True)
        self._list = column(spacing=4)
        heading = label(title, "heading")
        column(row(heading, None, *tools, spacing=0), self._list, self.note, on=self, spacing=4)
        heading.setVisible(bool(title))

    def show_values(self, values: Sequence[T]) -> None:
        shown = values[:_MOST_ROWS]
        while len(self.rows) < len(shown):
            self.rows.append(self._make())
            self._list.addWidget(self.rows[-1])
        for each, value in zip(self.rows, shown, strict=False):
            each.show_value(value)
            each.show()
        for each in self.rows[len(shown) :]:
            each.hide()
        more = len(values) - len(shown)
        if more:
            self.note.setText(f"And {more:,} more. Type aftermath in the command bar for all of them.")
        else:
            self.note.setText("" if values else self._empty)
        self.note.setVisible(bool(self.note.text()))
