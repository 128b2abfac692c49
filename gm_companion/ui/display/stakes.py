"""The strip of the players' display that has the objective and the clocks."""

from math import ceil

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from gm_companion.model.secrecy.players import PlayersView, SeenClock, SeenObjective
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.dial import paint_dial, paint_pennant

# Lengths are for a screen 1000 wide, as in `screen.py`.
_GAP = 6
_ONE_LINE, _EACH_OF_SEVERAL = 50, 38
_WIDEST_SHARE = 230
_SHARES_IN_ONE_LINE, _SHARES_IN_EACH_OF_SEVERAL = 4, 6


class Tile(Struct, frozen=True):
    rect: QRect
    stake: SeenObjective | SeenClock

    @property
    def lines(self) -> tuple[str, str]:
        stake = self.stake
        if isinstance(stake, SeenClock):
            return stake.name, f"{stake.filled} of {stake.steps}"
        return stake.text, " · ".join(filter(None, ("Objective", stake.progress)))

    def in_words(self) -> str:
        return ": ".join(self.lines)


def tiles_of(view: PlayersView, room: QRect, scale: float) -> list[Tile]:
    """From the top of `room`, in as many lines as they need. The objective is as wide as two clocks."""
    stakes: list[tuple[SeenObjective | SeenClock, int]] = [(view.objective, 2)] if view.objective else []
    stakes += [(clock, 1) for clock in view.clocks]
    shares = sum(share for _, share in stakes)
    if not shares:
        return []
    lines = 1 if shares <= _SHARES_IN_ONE_LINE else max(2, ceil(shares / _SHARES_IN_EACH_OF_SEVERAL))
    across = ceil(shares / lines)
    gap, height = round(_GAP * scale), round((_ONE_LINE if lines == 1 else _EACH_OF_SEVERAL) * scale)
    width = min((room.width() + gap) // across, round(_WIDEST_SHARE * scale))
    tiles = []
    taken = 0
    for stake, share in stakes:
        line, place = divmod(taken, across)
        rect = QRect(room.x() + place * width, room.y() + line * (height + gap), share * width - gap, height)
        tiles.append(Tile(rect, stake))
        taken += share
    return tiles


def _accent(stake: SeenObjective | SeenClock) -> QColor | None:
    """For a clock that is full, or an objective that is met."""
    if isinstance(stake, SeenClock):
        return theme.now.enemy if stake.filled >= stake.steps else None
    return theme.now.good if stake.is_met else None


def paint_tile(painter: QPainter, tile: Tile) -> None:
    """Its type follows its height, and not the GM's text size."""
    colours, rect, stake = theme.now, tile.rect, tile.stake
    height = rect.height()
    margin = height // 9
    mark = QRect(rect.x() + margin, rect.y() + margin, height - 2 * margin, height - 2 * margin)
    accent = _accent(stake)
    paint.box(painter, rect, colours.raised, accent or colours.line, radius=margin * 1.4, width=2 if accent else 1)
    if isinstance(stake, SeenClock):
        paint_dial(painter, mark, filled=stake.filled, steps=stake.steps)
    else:
        paint_pennant(painter, mark, accent or colours.gold, filled=stake.is_met)
    name = QRect(rect.x() + height, rect.y() + margin // 2, rect.width() - height - margin, height * 55 // 100)
    state = QRect(name.x(), name.bottom(), name.width(), height * 35 // 100)
    size = height * 100 / colours.size
    paint.whole_text(painter, name, tile.lines[0], size * 0.37, colours.text, weight="serif")
    paint.whole_text(painter, state, tile.lines[1], size * 0.29, accent or colours.gold, weight="bold")
