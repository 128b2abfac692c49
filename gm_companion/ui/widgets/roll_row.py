"""Several rolls side by side, as of one maneuver."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_companion.model.log import Throw
from gm_companion.ui.widgets import paint, theme

_LEAST_WIDTH = 44
_AROUND = 10  # a tile's margins, and the gap after it
_FOR_THE_REST = 36
_ROOMY = 46  # the height that a large total needs
_MOST_TILES = 30


class NamedThrow(NamedTuple):
    name: str  # of whoever it concerns
    throw: Throw


def tile_widths(room: int, rolls: Sequence[NamedThrow]) -> list[int]:
    """For as many as fit with their verdicts whole. Where some do not, there is room left over to count them."""
    px, verdicts = theme.now.px, theme.now.font(10, "bold")
    needs = [max(px(_LEAST_WIDTH), verdicts.width(throw.verdict) + px(_AROUND)) for _, throw in rolls[:_MOST_TILES]]
    if sum(needs) > room or len(needs) < len(rolls):
        room -= px(_FOR_THE_REST)
        needs = needs[: max(1, bisect_right(list(accumulate(needs)), room))]
    spare = (room - sum(needs)) // len(needs)
    return [need + spare for need in needs]


def paint_rolls(painter: QPainter, rect: QRect, rolls: Sequence[NamedThrow]) -> None:
    """Those that there is no room for are counted."""
    colours, px = theme.now, theme.now.px
    widths = tile_widths(rect.width(), rolls)
    rest = QRect(rect)
    for width, roll in zip(widths, rolls, strict=False):
        _paint_tile(painter, QRect(rest.x(), rest.y(), width - px(3), rest.height()), roll)
        rest.setLeft(rest.x() + width)
    if more := len(rolls) - len(widths):
        paint.text(painter, rest, f"+{more}", colours.font(13, "bold"), colours.dim, align=paint.CENTRE)


def _paint_tile(painter: QPainter, cell: QRect, roll: NamedThrow) -> None:
    colours, px = theme.now, theme.now.px
    name, throw = roll
    paint.box(painter, cell, colours.raised, colours.line)
    cell = cell.adjusted(px(2), 0, -px(2), 0)
    tone = colours.of_tone(throw.tone)
    line = min(px(13), cell.height() // 3)
    above = QRect(cell.x(), cell.y() + 1, cell.width(), line)
    below = QRect(cell.x(), cell.bottom() - line, cell.width(), line)
    total = colours.font(17 if cell.height() >= px(_ROOMY) else 14, "serif")
    paint.text(painter, above, name, colours.font(10), colours.dim, align=paint.CENTRE)
    paint.text(painter, cell, str(throw.total), total, tone, align=paint.CENTRE)
    paint.text(painter, below, throw.verdict, colours.font(10, "bold"), tone, align=paint.CENTRE)
