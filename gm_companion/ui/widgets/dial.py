"""The marks of how an encounter unfolds: a clock's dial, an objective's pennant and an event's spark."""

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gm_companion.ui.widgets import paint, theme

_FULL_TURN, _NOON = 360 * 16, 90 * 16  # Qt counts sixteenths of a degree, against the clock
_PENNANT = ((0.3, 0.14), (0.86, 0.35), (0.3, 0.56))
_SPARK = ((0.5, 0.1), (0.61, 0.39), (0.9, 0.5), (0.61, 0.61), (0.5, 0.9), (0.39, 0.61), (0.1, 0.5), (0.39, 0.39))


def _shape(rect: QRect, corners: tuple[tuple[float, float], ...]) -> QPolygonF:
    return QPolygonF([QPointF(rect.x() + x * rect.width(), rect.y() + y * rect.height()) for x, y in corners])


def paint_dial(painter: QPainter, rect: QRect, *, filled: int, steps: int) -> None:
    colours = theme.now
    edge = max(1.0, rect.width() / 26)
    face = QRectF(rect).adjusted(edge, edge, -edge, -edge)
    ink = colours.enemy if filled >= steps else colours.gold_fill
    painter.setPen(QPen(colours.panel, edge if steps > 1 else 0))
    for step in range(steps):
        painter.setBrush(ink if step < filled else colours.line)
        painter.drawPie(face, _NOON - step * _FULL_TURN // steps, -_FULL_TURN // steps)
    painter.setPen(QPen(ink if filled else colours.dim, edge))
    painter.setBrush(paint.NO_BRUSH)
    painter.drawEllipse(face)


def paint_pennant(painter: QPainter, rect: QRect, colour: QColor, *, filled: bool) -> None:
    painter.setPen(QPen(colour, max(1.4, rect.width() / 16)))
    painter.setBrush(colour if filled else paint.NO_BRUSH)
    painter.drawPolygon(_shape(rect, _PENNANT))
    painter.drawPolyline(_shape(rect, ((0.3, 0.14), (0.3, 0.9))))


def paint_spark(painter: QPainter, rect: QRect, colour: QColor, *, filled: bool) -> None:
    painter.setPen(QPen(colour, max(1.2, rect.width() / 22)))
    painter.setBrush(colour if filled else paint.NO_BRUSH)
    painter.drawPolygon(_shape(rect, _SPARK))
