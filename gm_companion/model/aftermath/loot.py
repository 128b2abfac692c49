"""What the fallen enemies carried, and where the gear that a reward names is found."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter
from gm_companion.model.aftermath.ending import FLED, state_of
from gm_companion.model.aftermath.records import Reward, Rewards
from gm_companion.model.names import fold
from gm_companion.model.records import PARTY, Gear, Template, Unit
from gm_companion.model.scene import Scene

_PART_OF_A_PERSON = ("class", "background", "skill")


def is_purse(counter: Counter, gear: Iterable[Gear]) -> bool:
    """Money: it has no limit, never comes back by itself, and belongs to none of this gear."""
    of_gear = {fold(each.name) for item in gear for each in (item.supply, *item.counters) if each}
    return not counter.capped and not counter.refill and fold(counter.name) not in of_gear


def library_gear(scene: Scene) -> dict[str, Gear]:
    """What the library has that can be given, by name."""
    every = [entry.gear for entry in scene.of(Template).values() if entry.gear]
    return {gear.name: gear for gear in every if getattr(gear, "kind", "") not in _PART_OF_A_PERSON}


def carried_gear(scene: Scene) -> dict[str, Gear]:
    """What the encounter's own characters carry, by name. Of two with one name, that of one who was looted counts."""
    own = [each for each in scene.characters.values() if each.home != PARTY]
    own.sort(key=lambda each: each.id in scene.encounter.looted)
    return {gear.name: gear for each in own for gear in each.sheet.gear}


def gear_of(scene: Scene, reward: Reward) -> Gear | None:
    """Loot is the very piece that was carried, which may differ from the library's of that name."""
    carried, in_library = carried_gear(scene).get(reward.name), library_gear(scene).get(reward.name)
    return (carried or in_library) if reward.loot else (in_library or carried)


def _belongings(scene: Scene, unit: Unit) -> Iterator[Reward]:
    character = scene.characters[unit.character]
    for counter in scene.repertoire(unit).counters.values():
        if is_purse(counter, character.sheet.gear):
            yield Reward(counter.name, "counter", loot=counters.value(character, counter))
    for gear in character.sheet.gear:
        if scene.game.aftermath.is_loot(scene, gear):
            yield Reward(gear.name, "item", loot=counters.value(character, gear.supply) if gear.supply else 1)


def with_more(rewards: Rewards, more: Iterable[Reward]) -> Rewards:
    """More of what is there already is added to it."""
    by_name = {fold(reward.name): reward for reward in rewards}
    for new in more:
        if old := by_name.get(fold(new.name)):
            prepared = min(old.prepared + new.prepared, limits.NUMBER)
            loot = min(old.loot + new.loot, limits.NUMBER - prepared)
            kind = new.kind if new.loot and old.kind == "text" else old.kind  # or giving the loot would give nothing
            new = replace(old, kind=kind, prepared=prepared, loot=loot)
        by_name[fold(new.name)] = new
    return tuple(by_name.values())[: limits.LIST_LENGTH]


def gather(scene: Scene) -> None:
    """Adds the fallen enemies' belongings to the rewards. Nobody is looted twice, and the fled take theirs along."""
    encounter = scene.encounter
    looted = set(encounter.looted)
    enemies = [unit for unit in scene.units.values() if unit.side == "enemy" and not scene.in_party(unit)]
    fallen = [unit for unit in enemies if state_of(scene, unit) not in ("", FLED) and not unit.summoned]
    fresh = [unit for unit in fallen if unit.character not in looted]
    found = [reward for unit in fresh for reward in _belongings(scene, unit) if reward.loot]
    scene.edit(
        encounter,
        rewards=with_more(encounter.rewards, found),
        looted=(*encounter.looted, *(unit.character for unit in fresh)),
    )


def as_prepared(rewards: Rewards) -> Rewards:
    """For a copy of the encounter: without the loot, and with nothing given."""
    return tuple(Reward(each.name, each.kind, each.prepared) for each in rewards if each.prepared)
