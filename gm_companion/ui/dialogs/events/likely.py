"""What a new event or objective starts with, so that most need little more than Save."""

from typing import NamedTuple

from gm_companion.model import limits
from gm_companion.ui.core.session import Session


class Likely(NamedTuple):
    """An editor settles these as it opens, or its answers would shift with the selection."""

    boss: int
    zone: int
    round: int

    @classmethod
    def of(cls, session: Session) -> "Likely":
        scene = session.scene
        return cls(_boss(session), scene.game.starting_zone(scene, "enemy"), next_rounds(scene.encounter.round, 1)[0])


def _boss(session: Session) -> int:
    """The selected enemy, or else the hardiest that is no squad. 0 if there is none."""
    forms = {id for id, unit in session.scene.wings.items() if unit.form_of}
    cards = session.cards() | session.waiting_cards()
    enemies = [card for id, card in cards.items() if card.side == "enemy" and id not in forms]
    if not enemies:
        return 0
    return max(enemies, key=lambda card: (card.id == session.selected, not card.members, card.health.most or 0)).id


def next_rounds(now: int, count: int) -> range:
    """Those that something can wait for: not the first, nor one that has begun."""
    first = min(max(1, now) + 1, limits.ROUNDS)
    return range(first, min(first + count, limits.ROUNDS + 1))
