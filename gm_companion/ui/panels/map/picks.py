"""What the map shows while the GM picks for an ability: its reach, and the picks in their order."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gm_companion.ui.core.picking import Picking
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.map.view import MapView
from gm_companion.ui.widgets.pick_badge import paint_pick_badge

_VEIL = 150  # how opaque, of 255


def paint_picks(painter: QPainter, view: MapView, picking: Picking) -> None:
    """What is out of reach is veiled, what can be picked has a dashed edge, and a pick a solid one and its number."""
    veil = QColor(theme.now.panel)
    veil.setAlpha(_VEIL)
    candidates = set(picking.candidates)
    for zone, rect in view.rects.items():
        if zone not in picking.zones_in_reach:
            paint.box(painter, rect, veil, None, radius=view.px(9))
        if picking.of_zones:
            _paint_pick(painter, view, rect, picking.number_of(zone), allowed=zone in candidates)
        else:
            for card, slot in view.tokens(zone):
                _paint_pick(painter, view, slot, picking.number_of(card.id), allowed=card.id in candidates)


def _paint_pick(painter: QPainter, view: MapView, rect: QRect, number: int, *, allowed: bool) -> None:
    if not (number or allowed):
        return
    style = Qt.PenStyle.SolidLine if number else Qt.PenStyle.DashLine
    painter.setPen(QPen(theme.now.gold, 2.5 if number else 1.2, style))
    painter.setBrush(paint.NO_BRUSH)
    painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), view.px(8), view.px(8))
    if number:
        paint_pick_badge(painter, rect.topLeft(), number)
