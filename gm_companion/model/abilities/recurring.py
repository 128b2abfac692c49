"""Harm or healing that a condition repeats, such as 1d4 each turn. It is stored as a trigger that it carries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.records import SELF, Ability, Amount, Condition, Cost, Harm, Heal, When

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


def _repeated(trigger: Ability) -> Harm | Heal | None:
    """Its one effect, if it is a trigger that does that to its bearer every time, with nothing asked or rolled."""
    effect = trigger.effects[0] if len(trigger.effects) == 1 else None
    if trigger.when not in _MOMENTS.values() or not isinstance(effect, Harm | Heal):
        return None
    is_narrowed = trigger.watch or trigger.only or effect.only or effect.who or trigger.who != SELF
    is_in_doubt = trigger.test or trigger.optional or trigger.cost != Cost()
    return None if is_narrowed or is_in_doubt else effect


def due_as_lull_ends(trigger: Ability) -> Harm | Heal | None:
    """Its effect, if it is harm or healing that recurs in each Lull. Any other trigger goes off as the Lull begins."""
    return _repeated(trigger) if trigger.when == "lull" else None


def recurring_of(condition: Condition) -> Recurring | None:
    for trigger in condition.abilities:
        if effect := _repeated(trigger):
            return Recurring(effect.amount, trigger.when, effect.pool, heals=isinstance(effect, Heal))
    return None


def _edited(trigger: Ability, recurring: Recurring, *, sure: bool | None) -> Ability:
    kind = Heal if recurring.heals else Harm
    old = _repeated(trigger)
    effect = replace(old if isinstance(old, kind) else kind(), amount=recurring.amount, pool=recurring.pool)
    if isinstance(effect, Harm) and sure is not None:
        effect = replace(effect, sure=sure)
    return replace(trigger, when=recurring.each, effects=(effect,))


def with_recurring(condition: Condition, recurring: Recurring | None, *, sure: bool | None = None) -> Condition:
    """Edits the one that it has, whose other details, such as its Pierce, stay. So do its other triggers.

    A new trigger has no name, and so goes by its condition's.
    """
    triggers = condition.abilities
    place = next((index for index, each in enumerate(triggers) if _repeated(each)), len(triggers))
    old = triggers[place] if place < len(triggers) else Ability()
    new = (_edited(old, recurring, sure=sure),) if recurring else ()
    return replace(condition, abilities=(*triggers[:place], *new, *triggers[place + 1 :]))


def mean_of(amount: Amount) -> float:
    return amount if isinstance(amount, int) else amount.dice * (amount.sides + 1) / 2 + amount.bonus


def with_stronger_recurring(new: Condition, old: Condition) -> Condition:
    """`new`, with the amount that `old` repeats if that is larger on average and otherwise alike."""
    before, now = recurring_of(old), recurring_of(new)
    if before and now and replace(before, amount=now.amount) == now and mean_of(before.amount) > mean_of(now.amount):
        return with_recurring(new, before)
    return new
