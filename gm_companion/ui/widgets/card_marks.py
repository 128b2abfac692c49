"""The colours in which the rulebook's cards are edged, each with a shape that says the same."""

from typing import Literal

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QPainter, QPolygonF

from gm_companion.ui.widgets import paint, theme

CardKind = Literal["attack", "defence", "stance", "kata", "aptitude", "tactic"]

MARK_SIZE = 8
# Corners in a square of side 1: a point, a shield, a block, a diamond, a bar and a pennant.
_SHAPES: dict[CardKind, tuple[tuple[float, float], ...]] = {
    "attack": ((0.5, 0), (1, 1), (0, 1)),
    "defence": ((0, 0), (1, 0), (1, 0.55), (0.5, 1.1), (0, 0.55)),
    "stance": ((0.3, 0), (0.7, 0), (0.7, 0.6), (1, 0.6), (1, 1), (0, 1), (0, 0.6), (0.3, 0.6)),
    "kata": ((0.5, -0.1), (1.05, 0.5), (0.5, 1.1), (-0.05, 0.5)),
    "aptitude": ((0, 0.35), (1, 0.35), (1, 0.65), (0, 0.65)),
    "tactic": ((0, 0), (1, 0.35), (0.25, 0.65), (0.25, 1.1), (0, 1.1)),
}


def colour_of(kind: CardKind) -> QColor:
    return QColor(theme.now.colours[f"card_{kind}"])


def paint_mark(painter: QPainter, line: QRect, kind: CardKind) -> None:
    """At the start of the line."""
    size = theme.now.px(MARK_SIZE)
    top = line.y() + (line.height() - size) / 2
    painter.setPen(paint.NO_PEN)
    painter.setBrush(colour_of(kind))
    painter.drawPolygon(QPolygonF([QPointF(line.x() + x * size, top + y * size) for x, y in _SHAPES[kind]]))
