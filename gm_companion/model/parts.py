"""Numbers that keep the parts they are made of, so that each can explain itself."""

from gm_companion.model.records import Condition, Parts

SET = "set by the GM"


def total(parts: Parts) -> int:
    amount = 0
    for _, value in parts:
        amount += value
    return amount


def situation(mod: int) -> Parts:
    return (("situation", mod),) if mod else ()


def bonuses(effects: tuple[Condition, ...], key: str) -> Parts:
    """What these conditions add to one number."""
    if not effects:
        return ()
    return tuple([(each.name, each.modifiers[key]) for each in effects if each.modifiers.get(key) and not each.waits])
