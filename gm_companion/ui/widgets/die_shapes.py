"""Dice that look like dice, each in its own shape."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gm_companion.model.log import RolledPool, Throw
from gm_companion.ui.widgets import paint, theme


class _Facet(NamedTuple):
    shade: float
    corners: tuple[tuple[float, float], ...]


class _Shape(NamedTuple):
    corners: int = 0  # of its outline; 0 is round
    face_corners: int = 0  # of the face that is up; 0 if that is not drawn apart
    face_share: float = 0  # of the die's width


# A ten-sided die seen from above one face, in a unit square.
_TOP = (0.5, 0.0)
_BOTTOM = (0.5, 1.0)
_FOOT = (0.5, 0.82)
_LEFT = (0.17, 0.66)
_RIGHT = (0.83, 0.66)
_FACETS = (
    _Facet(0.22, (_TOP, (0.0, 0.42), (0.0, 0.62), _LEFT)),
    _Facet(0.14, (_TOP, (1.0, 0.42), (1.0, 0.62), _RIGHT)),
    _Facet(0.34, ((0.0, 0.62), _LEFT, _FOOT, _BOTTOM)),
    _Facet(0.27, ((1.0, 0.62), _RIGHT, _FOOT, _BOTTOM)),
    _Facet(0.0, (_TOP, _LEFT, _FOOT, _RIGHT)),
)
_SHAPES = {
    4: _Shape(corners=3),
    8: _Shape(corners=4),
    12: _Shape(corners=10, face_corners=5, face_share=0.76),
    20: _Shape(corners=6, face_corners=3, face_share=0.86),
}


class Die(Struct, frozen=True):
    sides: int  # 0 where it is not known
    face: str  # empty for one that has not been rolled
    dropped: bool = False
    double: bool = False


def game_dice(faces: Sequence[int]) -> list[Die]:
    """Both games roll their checks on ten-sided dice, be they d10 or percentile."""
    double = len(faces) == 2 and faces[0] == faces[1]
    return [Die(10, str(face), double=double) for face in faces]


def free_dice(pools: Sequence[RolledPool]) -> list[Die]:
    dice = []
    for pool in pools:
        dropped = set(pool.dropped)
        dice += [Die(pool.sides, str(face), dropped=place in dropped) for place, face in enumerate(pool.faces)]
    return dice


def dice_of(throw: Throw) -> list[Die]:
    if throw.working:
        return free_dice(throw.pools)
    notes = {note.id for note in throw.notes}
    if throw.outcome or "d100" in notes:
        return game_dice(throw.faces)
    # What is left is damage. At its maximum each face is its die's highest.
    return [Die(face if "maximum" in notes else 0, str(face)) for face in throw.faces]


def _paint_ten_sided(painter: QPainter, rect: QRect, body: QColor, ink: QColor) -> None:
    for shade, corners in _FACETS:
        painter.setBrush(theme.mix(body, ink, shade * 0.8))
        points = [QPointF(rect.x() + x * rect.width(), rect.y() + y * rect.height()) for x, y in corners]
        painter.drawPolygon(QPolygonF(points))


def _paint_solid(painter: QPainter, rect: QRect, sides: int, body: QColor, ink: QColor) -> None:
    size = rect.width()
    middle = QRectF(rect).center()
    shape = _SHAPES.get(sides, _Shape())
    painter.setBrush(theme.mix(body, ink, 0.16) if shape.face_corners else body)
    if sides == 6:
        inset = size * 0.07
        painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), size / 6, size / 6)
    elif sides == 4:
        painter.drawPolygon(paint.polygon(middle.x(), middle.y() + size * 0.13, size * 0.58, shape.corners))
    elif shape.corners:
        painter.drawPolygon(paint.polygon(middle.x(), middle.y(), size / 2, shape.corners))
    else:
        painter.drawEllipse(middle, size * 0.47, size * 0.47)
    if shape.face_corners:
        painter.setPen(paint.NO_PEN)
        painter.setBrush(body)
        painter.drawPolygon(paint.polygon(middle.x(), middle.y(), size / 2 * shape.face_share, shape.face_corners))


def paint_die(painter: QPainter, rect: QRect, die: Die) -> None:
    colours = theme.now
    size = rect.width()
    body, ink = (colours.gold_fill, colours.on_gold) if die.double else (colours.die, colours.on_die)
    if not die.face:
        body = theme.mix(colours.panel, body, 0.3)
    painter.setOpacity(0.45 if die.dropped else 1)
    painter.setPen(QPen(theme.mix(body, ink, 0.5), 0.8))
    digits = max(1, len(die.face))
    # The number's height, and how far below the middle it sits, are shares of the die's size.
    if die.sides in (10, 100):
        _paint_ten_sided(painter, rect, body, ink)
        height = min(0.38, 0.68 / digits)
        drop = 0.03
    else:
        _paint_solid(painter, rect, die.sides, body, ink)
        height = min(0.42, 1.15 / digits)
        drop = 0.13 if die.sides == 4 else 0
    font = colours.font(round(size * height * 100 / colours.size), "serif")
    paint.text(painter, rect.translated(0, round(size * drop)), die.face, font, ink, align=paint.CENTRE)
    painter.setOpacity(1)
    if die.dropped:
        painter.setPen(QPen(colours.enemy, 1.5))
        painter.drawLine(rect.bottomLeft(), rect.topRight())


def paint_dice(painter: QPainter, area: QRect, dice: Sequence[Die], *, from_right: bool = False) -> int:
    """In one row while they can be large, then in two. Those that do not fit are counted. Returns the width used."""
    if not dice:
        return 0
    step = max(1, min(area.height(), max(area.width() // len(dice), area.height() // 2)))
    across = max(1, min(len(dice), area.width() // step))
    rows = 1 if len(dice) == across else 2
    shown = dice if len(dice) <= across * rows else dice[: max(0, across * rows - 2)]  # the count takes two places
    left = area.right() - across * step if from_right else area.x()
    top = area.y() + (area.height() - rows * step) // 2
    gap = max(2, step // 14)
    for index, die in enumerate(shown):
        down, along = divmod(index, across)
        paint_die(painter, QRect(left + along * step + 1, top + down * step + 1, step - gap, step - gap), die)
    if more := len(dice) - len(shown):
        place = QRect(left + (across - 2) * step, top + step, 2 * step, step)
        paint.whole_text(painter, place, f"+{more}", 11, theme.now.dim, align=paint.CENTRE)
    return across * step
