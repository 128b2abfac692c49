"""Harm or healing that a condition repeats, such as 1d4 each turn. It is stored as a trigger that it carries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Amount, Condition, Harm, Heal, When

if TYPE_CHECKING:
    from gm_companion.model.game import Game

_MOMENTS: Mapping[str, When] = {"lull": "lull", "turn": "turn-start", "turn-end": "turn-end", "round": "round"}


class Recurring(Struct, frozen=True):
    amount: Amount
    each: When = "turn-start"
    pool: str = ""
    heals: bool = False


def moments(game: "Game[Any]") -> dict[str, When]:
    """When it can recur in this game, by the word that is typed. The usual one comes first."""
    return {word: when for word, when in _MOMENTS.items() if when not in game.mechanics.vocabulary.lacks}


def _trigger(recurring: Recurring) -> Ability:
    """It has no name, so it goes by its condition's."""
    kind = Heal if recurring.heals else Harm
    return Ability(when=recurring.each, effects=(kind(amount=recurring.amount, pool=recurring.pool),))


def _as_recurring(trigger: Ability) -> Recurring | None:
    """None for a trigger that says anything more, which only the full editor can show."""
    effect = next(iter(trigger.effects), None)
    if trigger.when not in _MOMENTS.values() or not isinstance(effect, Harm | Heal):
        return None
    recurring = Recurring(effect.amount, trigger.when, effect.pool, heals=isinstance(effect, Heal))
    return recurring if _trigger(recurring) == trigger else None


def recurring_of(condition: Condition) -> Recurring | None:
    return next(filter(None, map(_as_recurring, condition.abilities)), None)


def with_recurring(condition: Condition, recurring: Recurring | None) -> Condition:
    """In place of the one that it had. Its other triggers stay, in their order."""
    triggers = condition.abilities
    place = next((index for index, each in enumerate(triggers) if _as_recurring(each)), len(triggers))
    new = (_trigger(recurring),) if recurring else ()
    return replace(condition, abilities=(*triggers[:place], *new, *triggers[place + 1 :]))
