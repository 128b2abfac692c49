"""Several rolls side by side, as of one maneuver."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_companion.model.log import Throw
from gm_companion.ui.widgets import paint, theme

_LEAST_WIDTH = 44


class NamedThrow(NamedTuple):
    name: str  # of whoever it concerns
    throw: Throw


def paint_rolls(painter: QPainter, rect: QRect, rolls: Sequence[NamedThrow]) -> None:
    """Those that there is no room for are counted."""
    colours, px = theme.now, theme.now.px
    places = max(2, min(len(rolls), rect.width() // px(_LEAST_WIDTH)))
    shown = rolls if len(rolls) <= places else rolls[: places - 1]
    width = rect.width() // places
    for index, (name, throw) in enumerate(shown):
        cell = QRect(rect.x() + index * width, rect.y(), width - px(3), rect.height())
        paint.box(painter, cell, colours.raised, colours.line)
        cell.adjust(px(2), 0, -px(2), 0)
        tone = colours.of_tone(throw.tone)
        line = min(px(13), cell.height() // 3)
        above = QRect(cell.x(), cell.y() + 1, cell.width(), line)
        below = QRect(cell.x(), cell.bottom() - line, cell.width(), line)
        paint.text(painter, above, name, colours.font(10), colours.dim, align=paint.CENTRE)
        paint.text(painter, cell, str(throw.total), colours.font(17, "serif"), tone, align=paint.CENTRE)
        paint.text(painter, below, throw.verdict, colours.font(10, "bold"), tone, align=paint.CENTRE)
    if more := len(rolls) - len(shown):
        rest = QRect(rect.x() + len(shown) * width, rect.y(), width, rect.height())
        paint.text(painter, rest, f"+{more}", colours.font(13, "bold"), colours.dim, align=paint.CENTRE)
