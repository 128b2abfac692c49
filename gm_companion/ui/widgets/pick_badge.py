"""The number on a unit or a zone that has been picked for an ability."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QPainter

from gm_companion.ui.widgets import paint, theme


def paint_pick_badge(painter: QPainter, corner: QPoint, number: int) -> None:
    colours = theme.now
    font = colours.font(11, "bold")
    height = colours.px(17)
    badge = QRect(corner, QSize(max(height, font.width(str(number)) + colours.px(6)), height))
    paint.box(painter, badge, colours.gold_fill, colours.on_gold, radius=height / 2)
    paint.text(painter, badge, str(number), font, colours.on_gold, align=paint.CENTRE)
