"""The last free roll, with every die."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPaintEvent

from gm_companion.model.log import PHRASES, Entry, tell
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
        colours, px, throw = theme.now, theme.now.px, self.throw
        with paint.smooth(self) as painter:
            paint.box(painter, self.rect(), theme.mix(colours.panel, colours.desk, 0.45))
            if throw is None:
                paint.hint(painter, self.rect(), self.empty)
                return
            inside, total = self.rect().adjusted(px(9), px(4), -px(7), -px(3)), f"{throw.total:,}"
            size, tone = 30 if len(total) < 8 else 18, colours.of_tone(throw.tone)
            width = min(inside.width(), max(px(96), colours.font(size, "serif").width(total) + px(10)))
            title = QRect(inside.x(), inside.y(), inside.width(), px(17))
            paint.whole_text(painter, title, self.words, 12, colours.dim)
            line = QRect(inside.x(), inside.y() + px(17), width, px(42 if throw.verdict else 58))
            paint.whole_text(painter, line, total, size, tone, weight="serif")
            line = QRect(inside.x(), inside.y() + px(57), width, px(18))
            paint.text(painter, line, sentence_case(throw.verdict), colours.font(13, "bold"), tone)
            if inside.width() - width > px(60):
                paint_dice(painter, inside.adjusted(width, px(19), 0, 0), self.dice, from_right=True)
