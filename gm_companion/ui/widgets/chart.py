"""A bar chart of chances."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip

_TEXT_SIZE = 11
_MOST_SPOKEN = 40  # bars


class Bar(Struct, frozen=True):
    label: str
    value: float
    figure: str = ""  # written above it, where there is room
    lit: bool = False  # picked out in gold
    tip: str = ""
    caption: str = ""  # a second line, under the label
    lit_part: float = 0  # how much of `value`, from the top, is gold
    lit_figure: str = ""  # written in gold beside `figure`

    @property
    def in_words(self) -> str:
        return self.tip or f"{self.label}: {self.figure}"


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
        self.bars = bars
        self.empty = empty
        self.top = top
        self.setAccessibleDescription(", ".join(bar.in_words for bar in bars[:_MOST_SPOKEN]) or empty)
        self.updateGeometry()
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.bars:
            bar = self.bars[min(len(self.bars) - 1, event.pos().x() * len(self.bars) // self.width())]
            QToolTip.showText(event.globalPos(), tip(bar.in_words), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with paint.smooth(self) as painter:
            if not self.bars:
                paint.hint(painter, self.rect(), self.empty)
                return
            line_height = theme.now.font(_TEXT_SIZE).height
            step = self.width() / len(self.bars)
            baseline = self.height() - (1 + self._caption_lines()) * line_height - 2
            self._paint_bars(painter, step, baseline)
            self._paint_labels(painter, step, baseline + 2)
            self._paint_captions(painter, step, baseline + 2 + line_height)
            painter.fillRect(0, baseline, self.width(), 1, theme.now.line)

    def _paint_bars(self, painter: QPainter, step: float, baseline: int) -> None:
        """Figures are written above all of the bars or none, so that none seems to lack one."""
        colours, bars = theme.now, self.bars
        font = colours.font(_TEXT_SIZE)
        scale = (baseline - font.height) / (self.top or max(bar.value for bar in bars) or 1)
        gap = min(step * 0.12, 6) if step > 3 else 0
        figures_fit = step > 20 and all(font.width(bar.figure) < step for bar in bars)
        both_fit = all(font.width(f"{bar.figure} {bar.lit_figure}") < step for bar in bars if bar.lit_figure)
        plain = theme.mix(colours.panel, colours.ally, 0.55)
        for index, bar in enumerate(bars):
            area = QRectF(index * step + gap, baseline - scale * bar.value, step - 2 * gap, scale * bar.value)
            painter.fillRect(area, colours.gold_fill if bar.lit else plain)
            if bar.lit_part:
                painter.fillRect(QRectF(area.x(), area.y(), area.width(), scale * bar.lit_part), colours.gold_fill)
            if figures_fit:
                self._paint_figures(painter, area, bar, bar.lit_figure if both_fit else "")

    def _paint_figures(self, painter: QPainter, area: QRectF, bar: Bar, second: str) -> None:
        colours = theme.now
        font = colours.font(_TEXT_SIZE)
        width = font.width(f"{bar.figure} {second}".strip()) + 2
        slot = QRect(round(area.center().x() - width / 2), round(area.y()) - font.height, width, font.height)
        paint.text(painter, slot, bar.figure, font, colours.gold if bar.lit else colours.text)
        paint.text(painter, slot, second, font, colours.gold, align=paint.RIGHT)

    def _paint_labels(self, painter: QPainter, step: float, top: int) -> None:
        """As many labels as fit, evenly apart. The first, middle and last are taken to be typical."""
        bars = self.bars
        font = theme.now.font(_TEXT_SIZE)
        room = max(font.width(bars[index].label) for index in (0, len(bars) // 2, -1)) + 8
        used_up_to = 0
        for index in range(0, len(bars), int(room // step) + 1):
            width = min(font.width(bars[index].label) + 2, round(max(room, step)))
            slot = QRect(self._left_edge(index, step, width), top, width, font.height)
            if slot.x() >= used_up_to:
                paint.text(painter, slot, bars[index].label, font, theme.now.dim, align=paint.CENTRE)
                used_up_to = slot.right()

    def _left_edge(self, index: int, step: float, width: int) -> int:
        """Of words that are centred under a bar, as far as the chart's edges allow."""
        return max(0, min(round((index + 0.5) * step - width / 2), self.width() - width))

    def _caption_lines(self) -> int:
        """Captions that are wider than their bars take turns on two lines."""
        widest = max(theme.now.font(_TEXT_SIZE).width(bar.caption) for bar in self.bars)
        if not widest:
            return 0
        return 1 if widest < self.width() // len(self.bars) else 2

    def _paint_captions(self, painter: QPainter, step: float, top: int) -> None:
        font = theme.now.font(_TEXT_SIZE)
        lines = self._caption_lines()
        if not lines:
            return
        for index, bar in enumerate(self.bars):
            width = min(font.width(bar.caption) + 2, round(lines * step))
            slot = QRect(self._left_edge(index, step, width), top + index % lines * font.height, width, font.height)
            paint.text(painter, slot, bar.caption, font, theme.now.dim, align=paint.CENTRE)
