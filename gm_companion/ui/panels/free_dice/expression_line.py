"""The box in which a free roll is typed."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPaintEvent, QPolygon

from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.text_fields import Line

_NOTATION = (
    "Dice: 3d6, d20, d%, d66",
    "Keep or drop the highest or lowest: 4d6kh3, 2d20kl, 4d6dl, 4d6 drop lowest, d20+5 adv",
    "Arithmetic: + - * / and parentheses. A half rounds up",
    "Then a comparison, if you like: >= <= > < = !=",
    "A label may follow any term: 1d8 cut + 2d6 fire. Nothing in [brackets] is calculated",
    "Several rolls at once: x3 2d6",
)


class ExpressionLine(Line):
    """It can put its cursor at a fault, with a mark underneath."""

    def __init__(self) -> None:
        super().__init__("Dice to roll", "3d6+2>=12 climb the wall")
        self.fault: int | None = None
        self.setToolTip(tip(*_NOTATION))

    def point_at(self, position: int | None) -> None:
        if position is None:
            self.fault = None
        else:
            before = self.text()[:position]
            self.fault = len(before.encode("utf-16-le", "replace")) // 2  # Qt counts UTF-16 units, not characters
            self.setCursorPosition(self.fault)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.fault == self.cursorPosition():
            foot = QPoint(self.cursorRect().center().x() + 1, self.height())
            size = theme.now.px(6)
            with paint.smooth(self) as painter:
                painter.setPen(paint.NO_PEN)
                painter.setBrush(theme.now.enemy)
                painter.drawPolygon(QPolygon([foot - QPoint(size, 0), foot - QPoint(0, size), foot + QPoint(size, 0)]))
