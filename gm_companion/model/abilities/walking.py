"""Going through all that an ability holds, however deep."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from gm_companion.model.abilities.records import (
    Abilities,
    Ability,
    Condition,
    Conditions,
    Effect,
    Effects,
    Give,
    Hazard,
)

Chosen = Callable[[Conditions], Conditions]


def all_abilities(abilities: Iterable[Ability]) -> Iterator[Ability]:
    """These, and those that they or their conditions carry."""
    for ability in abilities:
        yield ability
        yield from all_abilities(ability.abilities)
        for effect in ability.effects:
            if isinstance(effect, Give | Hazard):
                yield from all_abilities(effect.condition.abilities)


def conditions_in(effects: Iterable[Effect]) -> list[Condition]:
    return [effect.condition for effect in effects if isinstance(effect, Give | Hazard)]


def inflicting(abilities: Abilities, chosen: Chosen) -> Abilities:
    """Copies in which each condition that they inflict has been passed through `chosen`, which may drop it."""
    return tuple(
        replace(each, effects=effects_inflicting(each.effects, chosen), abilities=inflicting(each.abilities, chosen))
        for each in abilities
    )


def effects_inflicting(effects: Effects, chosen: Chosen) -> Effects:
    kept: list[Effect] = []
    for effect in effects:
        if isinstance(effect, Give | Hazard):
            for condition in chosen((effect.condition,)):
                inner = inflicting(condition.abilities, chosen)
                kept.append(replace(effect, condition=replace(condition, abilities=inner)))
        else:
            kept.append(effect)
    return tuple(kept)
