"""A bar chart of chances."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip


class Bar(Struct, frozen=True):
    label: str
    value: float
    figure: str = ""  # written above it, where there is room
    lit: bool = False  # picked out in gold
    tip: str = ""
    caption: str = ""  # a second line, under the label
    lit_part: float = 0  # how much of `value`, from the top, is gold
    lit_figure: str = ""  # written in gold beside `figure`


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.empty = ""
        self.top = 0.0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, theme.now.px(100 if any(bar.caption for bar in self.bars) else 70))

    def show_bars(self, bars: Sequence[Bar], empty: str = "", *, top: float = 0) -> None:
        """`top` is the value that fills the height. Without it, the tallest bar does."""
        self.bars, self.empty, self.top = bars, empty, top
        self.setAccessibleDescription(", ".join(bar.tip or f"{bar.label}: {bar.figure}" for bar in bars[:40]) or empty)
        self.updateGeometry()
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.bars:
            bar = self.bars[min(len(self.bars) - 1, event.pos().x() * len(self.bars) // self.width())]
            QToolTip.showText(event.globalPos(), tip(bar.tip or f"{bar.label}: {bar.figure}"), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font, bars = theme.now, theme.now.font(11), self.bars
        with paint.smooth(self) as painter:
            if not bars:
                paint.hint(painter, self.rect(), self.empty)
                return
            lines = 1 + self._caption_lines()
            step, floor = self.width() / len(bars), self.height() - lines * font.height - 2
            scale = (floor - font.height) / (self.top or max(bar.value for bar in bars) or 1)
            gap = min(step * 0.12, 6) if step > 3 else 0
            figures = step > 20 and all(font.width(bar.figure) < step for bar in bars)
            both = all(font.width(f"{bar.figure} {bar.lit_figure}") < step for bar in bars if bar.lit_figure)
            plain = theme.mix(colours.panel, colours.ally, 0.55)
            for index, bar in enumerate(bars):
                area = QRectF(index * step + gap, floor - scale * bar.value, step - 2 * gap, scale * bar.value)
                painter.fillRect(area, colours.gold_fill if bar.lit else plain)
                if bar.lit_part:
                    painter.fillRect(QRectF(area.x(), area.y(), area.width(), scale * bar.lit_part), colours.gold_fill)
                if figures:
                    self._paint_figures(painter, area, bar, bar.lit_figure if both else "")
            self._paint_labels(painter, step, floor + 2)
            self._paint_captions(painter, step, floor + 2 + font.height)
            painter.fillRect(0, floor, self.width(), 1, colours.line)

    def _paint_figures(self, painter: QPainter, area: QRectF, bar: Bar, second: str) -> None:
        colours, font = theme.now, theme.now.font(11)
        width = font.width(f"{bar.figure} {second}".strip()) + 2
        slot = QRect(round(area.center().x() - width / 2), round(area.y()) - font.height, width, font.height)
        paint.text(painter, slot, bar.figure, font, colours.gold if bar.lit else colours.text)
        paint.text(painter, slot, second, font, colours.gold, paint.RIGHT)

    def _paint_labels(self, painter: QPainter, step: float, top: int) -> None:
        """As many labels as fit."""
        colours, font, bars = theme.now, theme.now.font(11), self.bars
        room = max(font.width(bars[end].label) for end in (0, len(bars) // 2, -1)) + 8
        every, clear = int(room // step) + 1, 0
        for index in range(0, len(bars), every):
            middle, width = (index + 0.5) * step, min(font.width(bars[index].label) + 2, round(max(room, step)))
            slot = QRect(max(0, min(round(middle - width / 2), self.width() - width)), top, width, font.height)
            if slot.x() >= clear:
                paint.text(painter, slot, bars[index].label, font, colours.dim, paint.CENTRE)
                clear = slot.right()

    def _caption_lines(self) -> int:
        """Captions that are wider than their bars take turns on two lines."""
        widest = max(theme.now.font(11).width(bar.caption) for bar in self.bars)
        if not widest:
            return 0
        return 1 if widest < self.width() // len(self.bars) else 2

    def _paint_captions(self, painter: QPainter, step: float, top: int) -> None:
        font, lines = theme.now.font(11), self._caption_lines()
        for index, bar in enumerate(self.bars if lines else ()):
            width = min(font.width(bar.caption) + 2, round(lines * step))
            left = max(0, min(round((index + 0.5) * step - width / 2), self.width() - width))
            slot = QRect(left, top + index % lines * font.height, width, font.height)
            paint.text(painter, slot, bar.caption, font, theme.now.dim, paint.CENTRE)
