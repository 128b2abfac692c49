"""A bar chart of chances."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gm_companion.ui import theme
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.text import tip


class Bar(Struct, frozen=True):
    label: str
    value: float
    figure: str = ""  # written above it, where there is room
    lit: bool = False  # picked out in gold
    tip: str = ""


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.empty = ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, theme.now.px(70))

    def show_bars(self, bars: Sequence[Bar], empty: str = "") -> None:
        self.bars, self.empty = bars, empty
        self.setAccessibleDescription(", ".join(f"{bar.label}: {bar.figure}" for bar in bars[:40]) or empty)
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.bars:
            bar = self.bars[min(len(self.bars) - 1, event.pos().x() * len(self.bars) // self.width())]
            QToolTip.showText(event.globalPos(), tip(bar.tip or f"{bar.label}: {bar.figure}"), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font = theme.now, theme.now.font(11)
        with paint.smooth(self) as painter:
            if not self.bars:
                paint.hint(painter, self.rect(), self.empty)
                return
            step, floor = self.width() / len(self.bars), self.height() - font.height - 2
            tallest = max(bar.value for bar in self.bars) or 1
            room = max(font.width(self.bars[end].label) for end in (0, len(self.bars) // 2, -1)) + 8
            every, gap = int(room // step) + 1, min(step * 0.12, 6) if step > 3 else 0
            figures = step > 20 and all(font.width(bar.figure) < step for bar in self.bars)
            plain = theme.mix(colours.panel, colours.ally, 0.55)
            for index, bar in enumerate(self.bars):
                height = (floor - font.height) * bar.value / tallest
                area = QRectF(index * step + gap, floor - height, step - 2 * gap, height)
                painter.fillRect(area, colours.gold_fill if bar.lit else plain)
                slot = QRect(
                    round((index + 0.5) * step - max(room, step) / 2), floor + 2, round(max(room, step)), font.height
                )
                if figures:
                    above = slot.translated(0, -round(height) - font.height - 3)
                    paint.text(
                        painter, above, bar.figure, font, colours.gold if bar.lit else colours.text, paint.CENTRE
                    )
                if index % every == 0:
                    slot.moveLeft(max(0, min(slot.x(), self.width() - slot.width())))
                    paint.text(painter, slot, bar.label, font, colours.dim, paint.CENTRE)
            painter.fillRect(0, floor, self.width(), 1, colours.line)
