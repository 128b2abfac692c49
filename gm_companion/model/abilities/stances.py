"""A unit holds one stance at a time."""

from gm_companion.model.abilities.records import Condition
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene


def take(scene: Scene, unit: Unit, stance: Condition | None) -> None:
    """With None, it just leaves the one that it is in."""
    before = scene.units[unit.id].stance
    scene.edit(unit, stance=stance)
    if before:
        scene.notice("ends", unit, ended=before)


def leave(scene: Scene, unit: Unit) -> None:
    stance = scene.units[unit.id].stance
    if stance:
        scene.say("leave-stance", unit, what=stance.name)
        take(scene, unit, None)
