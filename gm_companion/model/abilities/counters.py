"""Counters and limited uses. Each is kept as what has been spent, so editing a maximum loses nothing.

What has been spent of a counter outlasts the counter, so that one which is brought back stands as it did.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import renaming
from gm_companion.model.abilities.records import PERIODS, Ability, Counter, Period
from gm_companion.model.messages import Message, message
from gm_companion.model.names import fold
from gm_companion.model.records import Campaign, Character, Gear, Unit
from gm_companion.model.scene import Scene

C = TypeVar("C", bound=Character)
G = TypeVar("G", bound=Gear)
Holder = Character | Campaign
"""The campaign holds the party's counters."""


def of_party(scene: Scene) -> Mapping[str, Counter]:
    return {fold(counter.name): counter for counter in scene.campaign.counters}


def find(scene: Scene, unit: Unit | None, name: str) -> tuple[Holder, Counter] | None:
    """The unit's own counter of that name or, for an ally or for nobody, the party's."""
    if unit and (own := scene.repertoire(unit).counters.get(fold(name))):
        return scene.characters[unit.character], own
    shared = of_party(scene).get(fold(name))
    return (scene.campaign, shared) if shared and (unit is None or unit.side == "ally") else None


def value(holder: Holder, counter: Counter) -> int:
    found = max(0, counter.full - holder.spent.get(fold(counter.name), 0))
    return min(found, counter.full) if counter.capped else found


def left(scene: Scene, unit: Unit | None, name: str) -> int | None:
    found = find(scene, unit, name)
    return value(*found) if found else None


def _with(numbers: Mapping[str, int], name: str, number: int) -> dict[str, int]:
    """A 0 is left out, so that a record which is back where it began is the same record."""
    return {key: each for key, each in {**numbers, name: number}.items() if each}


def set_value(scene: Scene, holder: Holder, counter: Counter, amount: int) -> int:
    """Returns what it then stands at, which is never below 0 or past its cap."""
    amount = max(0, min(amount, counter.full if counter.capped else limits.NUMBER))
    scene.edit(holder, spent=_with(holder.spent, fold(counter.name), counter.full - amount))
    return amount


def _names_in(gear: Iterable[Gear]) -> set[str]:
    return {fold(counter.name) for item in gear for counter in (item.supply, *item.counters) if counter}


def restock(scene: Scene, unit: Unit, arrived: Collection[Gear]) -> None:
    """Gear that has just come from the library is full. A counter that it shares with other gear stays as it is."""
    character = scene.characters[unit.character]
    names = {item.name for item in arrived}
    others = [item for item in character.sheet.gear if item.name not in names]
    fresh = _names_in(arrived) - _names_in(others) - {fold(counter.name) for counter in character.sheet.counters}
    scene.edit(character, spent={name: number for name, number in character.spent.items() if name not in fresh})


def _edits(carried: Sequence[Gear], gear: Sequence[Gear]) -> Iterator[tuple[int, Gear, Gear]]:
    """Each piece that has been changed where it stands: its place, and it before and after."""
    old_names, new_names = {item.name for item in carried}, {item.name for item in gear}
    for place, (before, after) in enumerate(zip(carried, gear, strict=True) if len(gear) == len(carried) else ()):
        only_moved = before.name != after.name and (before.name in new_names or after.name in old_names)
        if before != after and not only_moved:
            yield place, before, after


def follow_edits(character: C, gear: Sequence[G]) -> tuple[C, Sequence[G]]:
    """For gear that is about to replace the character's own, which it still has.

    A counter that the gear renames keeps its value and its costs, and an ability its count of uses.
    """
    sheet = character.sheet
    had = _names_in(sheet.gear) | {fold(counter.name) for counter in sheet.counters}
    still_there = _names_in(gear) | {fold(counter.name) for counter in sheet.counters}
    edited, spent, used = list(gear), character.spent, character.used
    for place, before, after in _edits(sheet.gear, gear):
        edited[place] = renaming.as_edited(before, gear[place])
        for old, new in renaming.counters_renamed(before, after).items():
            if fold(new) not in had:
                spent = _with(spent, fold(new), character.spent.get(fold(old), 0))
            if fold(old) not in still_there:
                spent = _with(spent, fold(old), 0)
        renamed = renaming.abilities_renamed(before, after)
        used = {per: {renamed.get(name, name): times for name, times in uses.items()} for per, uses in used.items()}
    return replace(character, spent=spent, used=used), edited


def shift(scene: Scene, unit: Unit | None, name: str, amount: int) -> None:
    """Changes a counter and logs it. One that the unit does not have is passed over."""
    found = find(scene, unit, name)
    if found is None:
        return
    holder, counter = found
    now = set_value(scene, holder, counter, value(holder, counter) + amount)
    if isinstance(holder, Campaign):
        scene.say("party-counter", what=counter.name, amount=now)
    else:
        scene.say("counter", unit, what=counter.name, amount=now)


def limit(scene: Scene, ability: Ability) -> tuple[int, Period] | None:
    cost = ability.cost
    if cost.uses is None:
        return scene.game.mechanics.usual_uses(ability)
    return (cost.uses, cost.per) if cost.uses else None


def uses_left(scene: Scene, unit: Unit, ability: Ability) -> int | None:
    """None for an ability without a limit."""
    found = limit(scene, ability)
    if found is None:
        return None
    most, period = found
    return max(0, most - scene.characters[unit.character].used.get(period, {}).get(ability.name, 0))


def _set_used(scene: Scene, unit: Unit, ability: Ability, period: Period, times: int) -> None:
    character = scene.characters[unit.character]
    used = {**character.used, period: _with(character.used.get(period, {}), ability.name, times)}
    scene.edit(character, used={per: uses for per, uses in used.items() if uses})


def set_uses_left(scene: Scene, unit: Unit, ability: Ability, uses: int) -> None:
    """For an ability with a limit."""
    found = limit(scene, ability)
    assert found
    most, period = found
    _set_used(scene, unit, ability, period, most - uses)


def objections_to_spending(scene: Scene, unit: Unit, ability: Ability) -> Iterator[Message]:
    found = limit(scene, ability)
    if found and not uses_left(scene, unit, ability):
        most, period = found
        word = scene.game.turn_word if period == "turn" else period
        if most > 1:
            yield message("used-up", maneuver=ability.name, most=most, period=word)
        else:
            yield message("used-once", maneuver=ability.name, period=word)
    cost = ability.cost
    if cost.counter:
        has = left(scene, unit, cost.counter)
        if has is None:
            yield message("no-counter", maneuver=ability.name, counter=cost.counter, unit=scene.name(unit))
        elif has < cost.amount:
            yield message("short-of-counter", cost=cost.amount, counter=cost.counter, unit=scene.name(unit), left=has)


def spend(scene: Scene, unit: Unit, ability: Ability) -> None:
    """One use, and its price in a counter. Outside a fight there are no turns or rounds to count uses in."""
    found = limit(scene, ability)
    if found and (scene.encounter.phase != "setup" or found[1] == "rest"):
        period = found[1]
        so_far = scene.characters[unit.character].used.get(period, {}).get(ability.name, 0)
        _set_used(scene, unit, ability, period, so_far + 1)
    if ability.cost.counter:
        shift(scene, unit, ability.cost.counter, -ability.cost.amount)


def _refilled(holder: Holder, counters: Mapping[str, Counter], over: tuple[Period, ...]) -> dict[str, int]:
    """A refill takes nothing away from a counter that has risen above its start."""
    return {
        name: number
        for name, number in holder.spent.items()
        if name not in counters or counters[name].refill not in over or number < 0
    }


def _up_to(period: Period) -> tuple[Period, ...]:
    """When a period is over, so are all the shorter ones."""
    return PERIODS[: PERIODS.index(period) + 1]


def refill(scene: Scene, unit: Unit, period: Period) -> None:
    character = scene.characters[unit.character]
    if character.used or character.spent:
        over = _up_to(period)
        used = {per: uses for per, uses in character.used.items() if per not in over}
        spent = _refilled(character, scene.repertoire(unit).counters, over)
        if (used, spent) != (character.used, character.spent):
            scene.edit(character, used=used, spent=spent)


def refill_party(scene: Scene, period: Period) -> None:
    if scene.campaign.spent:
        scene.edit(scene.campaign, spent=_refilled(scene.campaign, of_party(scene), _up_to(period)))


def refill_all(scene: Scene, period: Period) -> None:
    for unit in scene.units.values():
        refill(scene, unit, period)
    refill_party(scene, period)
