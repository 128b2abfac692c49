"""Rows that break into several when the text is large or the panel is narrow."""

from math import ceil

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import row

_SNUG = (QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)


class Wrapping(QVBoxLayout):
    """Takes as few lines as will do, with as many on each. It belongs in a `Reflowing` widget."""

    def __init__(self, *widgets: QWidget, spacing: int = 6) -> None:
        super().__init__()
        self.widgets = widgets
        self.gap = spacing
        self._lines: list[QHBoxLayout] = []
        self._places: dict[QWidget, int] = {}  # the number of each widget's line
        self.setSpacing(4)
        self._arrange(dict.fromkeys(widgets, 0))

    def fit(self, width: int) -> None:
        shown = [widget for widget in self.widgets if not widget.isHidden()]
        across = self._most_across(
            [widget.minimumWidth() or widget.minimumSizeHint().width() for widget in shown], width
        )
        self._arrange({widget: index // across for index, widget in enumerate(shown)})

    def _most_across(self, widths: list[int], room: int) -> int:
        for line_count in range(1, len(widths)):
            across = ceil(len(widths) / line_count)
            lines = [widths[start : start + across] for start in range(0, len(widths), across)]
            if all(sum(line) + self.gap * (len(line) - 1) <= room for line in lines):
                return across
        return 1

    def _arrange(self, wanted: dict[QWidget, int]) -> None:
        places = {}
        number = 0
        for widget in self.widgets:
            number = wanted.get(widget, number)  # one that is hidden stays beside the one before it
            places[widget] = number
        if places == self._places:
            return
        for widget, number in self._places.items():
            self._lines[number].removeWidget(widget)
        self._places = places
        for widget, number in places.items():
            if number == len(self._lines):
                self._add_line()
            line = self._lines[number]
            stretch = 0 if widget.sizePolicy().horizontalPolicy() in _SNUG else 1
            line.insertWidget(line.count() - 1, widget, stretch)

    def _add_line(self) -> None:
        line = row(spacing=self.gap)
        line.addStretch(0)  # so that widgets which do not stretch keep to the left
        self.addLayout(line)
        self._lines.append(line)


class Reflowing(QWidget):
    """Takes the width that it is given, and wraps its rows to suit."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(theme.now.px(120))

    def reflow(self) -> None:
        if self.isVisible():
            for each in self.findChildren(Wrapping):
                each.fit(self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reflow()

    def showEvent(self, event: QShowEvent) -> None:
        self.reflow()
