"""The box round one of the sheet's big numbers."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from gm_companion.model.views import Meter, Style
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.inputs import LineInput
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import Item, column, row
from gm_companion.ui.widgets.text import label, put_cursor_in, tip


def _can_be_drawn(ornament: str) -> bool:
    return bool(ornament) and theme.now.font().metrics.inFontUcs4(ord(ornament))


def _align(input: Input, side: Qt.AlignmentFlag) -> None:
    input.editor.setProperty("alignment", side | Qt.AlignmentFlag.AlignVCenter)


class Tile(QWidget):
    """A titled number, or what is left and its maximum. `foot` takes the place of the caption."""

    def __init__(self, title: str, *inputs: Input, ornament: str = "", foot: Item = None) -> None:
        super().__init__()
        px = theme.now.px
        self.title = title
        self.fields = inputs
        self.caption = ""
        self.urgent = False  # its caption is gold
        self.altered = False  # its title is gold, and gives the number that is in play
        self.ornament = ornament if _can_be_drawn(ornament) else ""
        self.meter: tuple[Meter, Style] | None = None
        self.stroke = label("/", "dim")
        self.setProperty("term", title)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        numbers = self._pair(*inputs) if len(inputs) > 1 else row(*inputs, spacing=0)
        items = [numbers, foot] if foot else [numbers]
        box = column(*items, on=self, spacing=0)
        box.setContentsMargins(px(3), px(19), px(3), px(4 if foot else 18))
        if ornament and isinstance(inputs[0], LineInput):
            inputs[0].line.textChanged.connect(lambda: self.update())
        if ornament:
            least_width = 84
        elif foot or len(inputs) > 1:
            least_width = 66
        else:
            least_width = 40
        self.setMinimumWidth(max(px(least_width), theme.now.font(11, "bold").width(title) + px(4)))

    def _pair(self, left: Input, most: Input) -> QHBoxLayout:
        """Such as 3/4, with both numbers against the stroke."""
        numbers = row(left, self.stroke, most, spacing=0)
        self.stroke.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        _align(left, Qt.AlignmentFlag.AlignRight)
        _align(most, Qt.AlignmentFlag.AlignLeft)
        return numbers

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """All of the tile stands for its number."""
        shown = [input for input in self.fields if input.isVisible()]
        input = shown[0] if event.position().x() < self.width() / 2 else shown[-1]
        put_cursor_in(input)

    def shows_ornament(self) -> bool:
        """It gives way to a number that would reach it."""
        input = self.fields[0]
        if not (self.ornament and isinstance(input, LineInput)):
            return False
        digits = input.line.fontMetrics().horizontalAdvance(input.line.text())
        return theme.now.px(6) + theme.now.font(18, "serif").width(self.ornament) <= (self.width() - digits) // 2

    def show_left(self, *, shown: bool) -> None:
        """Without what is left, the maximum stands alone in the middle."""
        self.fields[0].setVisible(shown)
        self.stroke.setVisible(shown)
        _align(self.fields[1], Qt.AlignmentFlag.AlignLeft if shown else Qt.AlignmentFlag.AlignHCenter)

    def retitle(self, title: str, now: int | None) -> None:
        """`now` is the number in play, where that is not the one shown. A tile with a foot has no caption to say so."""
        self.altered = now is not None
        self.title = f"{title}: now {now}" if self.altered else title
        self.update()

    def tell(
        self, caption: str, *explanation: str, urgent: bool = False, meter: tuple[Meter, Style] | None = None
    ) -> None:
        self.setToolTip(tip(*explanation))
        for input in self.fields:
            input.editor.setAccessibleDescription(" ".join(explanation))
        if (caption, urgent, meter) != (self.caption, self.urgent, self.meter):
            self.caption = caption
            self.urgent = urgent
            self.meter = meter
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px = theme.now, theme.now.px
        width = self.width()
        foot = QRect(px(3), self.height() - px(19), width - px(6), px(16))
        with paint.smooth(self) as painter:
            paint.box(painter, self.rect(), colours.raised, colours.line)
            title = QRect(0, px(4), width, px(16))
            title_ink = colours.gold if self.altered else colours.dim
            paint.text(painter, title, self.title, colours.font(11, "bold"), title_ink, align=paint.CENTRE)
            if self.shows_ornament():
                seal = theme.mix(colours.raised, colours.gold, 0.8)
                corner = QRect(px(5), px(18), width, px(30))
                paint.text(painter, corner, self.ornament, colours.font(18, "serif"), seal)
            if self.meter and not self.caption:
                self._paint_meter(painter, foot, *self.meter)
            ink = colours.gold if self.urgent else colours.dim
            paint.text(painter, foot, self.caption, colours.font(11), ink, align=paint.CENTRE)

    def _paint_meter(self, painter: QPainter, foot: QRect, shown: Meter, style: Style) -> None:
        px = theme.now.px
        colour = theme.now.gold if style == "diamonds" else theme.now.good
        if count := paint.pip_count(shown, style, foot.width(), px(12)):
            paint.meter(painter, foot.adjusted((foot.width() - count * px(12)) // 2, 0, 0, 0), shown, style, colour)
        elif shown.most:
            track = QRect(foot.x() + px(8), foot.center().y() - 1, foot.width() - px(16), px(4))
            paint.bar(painter, track, (shown.value or 0) / shown.most, colour)
