"""A strip that shows how a roll table's rows share its dice."""

from itertools import accumulate, groupby

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.model.records import RollTable
from gm_companion.model.tables.dice import results_of
from gm_companion.model.tables.ranges import Range
from gm_companion.model.tables.rows import coverage
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip

_GAP = 0  # rows that hold one result of the dice
_OVERLAP = 2  # or more


class Coverage(QWidget):
    """A block for each row. A gap is an empty outline, an overlap stands taller, and a diamond marks the roll."""

    def __init__(self) -> None:
        super().__init__()
        self.table = RollTable()
        self.rolled: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tip("Each row is as wide as its chance. Gaps are hollow, and overlaps stand taller."))

    def sizeHint(self) -> QSize:
        return QSize(100, theme.now.px(12))

    def show_table(self, table: RollTable, rolled: int | None) -> None:
        self.table, self.rolled = table, rolled
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.now
        results = results_of(self.table.dice)
        ways_before = [0, *accumulate(results.ways)]
        inset = self.height() // 4

        def block(places: range) -> QRect:
            left = self.width() * ways_before[places.start] // ways_before[-1]
            right = self.width() * ways_before[places.stop] // ways_before[-1]
            return QRect(left, inset, max(1, right - left - 2), self.height() - 2 * inset)

        with paint.smooth(self) as painter:
            for row in self.table.rows:
                if places := results.within(row):
                    paint.box(painter, block(places), theme.mix(colours.panel, colours.ally, 0.6), None, radius=2)
            start = 0
            for rows, run in groupby(min(count, _OVERLAP) for count in coverage(self.table)):
                stop = start + len(list(run))
                rect = block(range(start, stop))
                if rows == _OVERLAP:
                    painter.fillRect(rect.x(), 0, rect.width(), self.height(), colours.enemy)
                elif rows == _GAP:
                    paint.box(painter, rect, None, colours.enemy, radius=1)
                start = stop
            if self.rolled is not None:
                x = block(results.within(Range(self.rolled, self.rolled))).center().x()
                y = self.height() / 2
                paint.pip(painter, x, y, y * 0.7, colours.gold, filled=True, diamond=True)
