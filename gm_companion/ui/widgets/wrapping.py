"""Rows that break into several when the text is large or the panel is narrow."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import row

_SNUG = (QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)


class Wrapping(QVBoxLayout):
    """Takes as few lines as will do, with as many on each. It belongs in a `Reflowing` widget."""

    def __init__(self, *widgets: QWidget, spacing: int = 6) -> None:
        super().__init__()
        self.widgets, self.gap = widgets, spacing
        self._lines: list[QHBoxLayout] = []
        self._places: dict[QWidget, int] = {}
        self.setSpacing(4)
        self._arrange(dict.fromkeys(widgets, 0))

    def fit(self, width: int) -> None:
        shown = [each for each in self.widgets if not each.isHidden()]
        needs = [(each.minimumWidth() or each.minimumSizeHint().width()) + self.gap for each in shown]
        across = 1
        for count in range(1, len(shown)):
            each_line = -(-len(shown) // count)
            if all(sum(needs[at : at + each_line]) - self.gap <= width for at in range(0, len(shown), each_line)):
                across = each_line
                break
        self._arrange({each: at // across for at, each in enumerate(shown)})

    def _arrange(self, wanted: dict[QWidget, int]) -> None:
        number, places = 0, {}
        for each in self.widgets:  # one that is hidden stays beside the one before it
            places[each] = number = wanted.get(each, number)
        if places == self._places:
            return
        for each, number in self._places.items():
            self._lines[number].removeWidget(each)
        self._places = places
        for each, number in places.items():
            if number == len(self._lines):
                self._lines.append(row(spacing=self.gap))
                self._lines[-1].addStretch(0)
                self.addLayout(self._lines[-1])
            line = self._lines[number]
            line.insertWidget(line.count() - 1, each, each.sizePolicy().horizontalPolicy() not in _SNUG)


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

    def showEvent(self, event: object) -> None:
        self.reflow()
