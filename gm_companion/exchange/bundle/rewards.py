"""An encounter's rewards in a bundle. They travel as prepared, with the gear that they name."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.abilities.renaming import called
from gm_companion.model.aftermath import loot
from gm_companion.model.aftermath.records import Reward, Rewards
from gm_companion.model.names import fold, read_name
from gm_companion.model.records import Template
from gm_companion.model.scene import Scene


def to_export(scene: Scene) -> Rewards:
    return loot.as_prepared(scene.encounter.rewards)


def entries_for(scene: Scene) -> list[Template]:
    names = {reward.name for reward in to_export(scene) if reward.kind == "item"}
    return [replace(entry, id=0) for entry in scene.of(Template).values() if entry.gear and entry.name in names]


def as_read(rewards: Rewards) -> Rewards:
    """A file may have been written by hand."""
    return loot.with_more((), (replace(each, name=read_name(each.name)) for each in loot.as_prepared(rewards)))


def _as_named_here(scene: Scene, reward: Reward, entries: Sequence[Template]) -> Reward:
    """The library numbers an entry that comes in under the name of a different one."""
    brought = next((entry.gear for entry in entries if entry.gear and entry.name == reward.name), None)
    if reward.kind != "item" or brought is None:
        return reward
    alike = [name for name, gear in loot.library_gear(scene).items() if called(gear, brought.name) == brought]
    return reward if reward.name in alike or not alike else replace(reward, name=alike[-1])


def add_rewards(scene: Scene, rewards: Rewards, entries: Sequence[Template]) -> None:
    """`entries` are the bundle's, and are in the library by now. A reward that the encounter has is not doubled."""
    had = {fold(reward.name) for reward in scene.encounter.rewards}
    here = [_as_named_here(scene, reward, entries) for reward in rewards]
    new = [reward for reward in here if fold(reward.name) not in had]
    scene.edit(scene.encounter, rewards=loot.with_more(scene.encounter.rewards, new))
