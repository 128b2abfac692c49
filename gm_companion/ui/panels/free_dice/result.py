"""The last free roll, with every die."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent

from gm_companion.model.log import PHRASES, Entry, Throw, tell
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.dice import RollView, sentence_case
from gm_companion.ui.widgets.die_shapes import paint_dice


class FreeRollView(RollView):
    def __init__(self) -> None:
        super().__init__("The last free roll shows here.")

    def show_entry(self, entry: Entry | None) -> None:
        if entry:
            self.show_roll(tell(entry, PHRASES, rolls=False).text, entry.throws[0])
        else:
            self.show_roll("", None)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.now
        with paint.smooth(self) as painter:
            paint.box(painter, self.rect(), theme.mix(colours.panel, colours.desk, 0.45))
            if self.throw is None:
                paint.hint(painter, self.rect(), self.empty)
            else:
                self._paint_roll(painter, self.throw)

    def _paint_roll(self, painter: QPainter, throw: Throw) -> None:
        """Its words across the top. Under them are the total over its verdict, and the dice where there is room."""
        colours, px = theme.now, theme.now.px
        inside = self.rect().adjusted(px(9), px(4), -px(7), -px(3))
        total = f"{throw.total:,}"
        total_size = 30 if len(total) < 8 else 18
        total_width = min(inside.width(), max(px(96), colours.font(total_size, "serif").width(total) + px(10)))
        colour = colours.of_tone(throw.tone)
        words_rect = QRect(inside.x(), inside.y(), inside.width(), px(17))
        paint.whole_text(painter, words_rect, self.words, 12, colours.dim)
        total_rect = QRect(inside.x(), inside.y() + px(17), total_width, px(42 if throw.verdict else 58))
        paint.whole_text(painter, total_rect, total, total_size, colour, weight="serif")
        verdict_rect = QRect(inside.x(), inside.y() + px(57), total_width, px(18))
        paint.text(painter, verdict_rect, sentence_case(throw.verdict), colours.font(13, "bold"), colour)
        if inside.width() - total_width > px(60):
            paint_dice(painter, inside.adjusted(total_width, px(19), 0, 0), self.dice, from_right=True)
