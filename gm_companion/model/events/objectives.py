"""Keeping track of an objective. Meeting it does not end the fight, which is the GM's to do."""

from msgspec.structs import replace

from gm_companion.model.events.records import Objective
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sight import is_unforeseen


def those_who_count(scene: Scene) -> list[Unit]:
    """The allies who stand: just the party, if any of it is here."""
    allies = [unit for unit in scene.units.values() if unit.side == "ally"]
    return list(filter(scene.standing, list(filter(scene.in_party, allies)) or allies))


def is_possible(scene: Scene, objective: Objective) -> bool:
    """Whether its unit or its zone is still there."""
    if objective.goal == "fell":
        return scene.anyone(objective.unit) is not None
    return objective.goal == "survive" or objective.zone in scene.zones


def _is_reached(scene: Scene, objective: Objective) -> bool:
    if objective.goal == "fell":
        unit = scene.units.get(objective.unit)
        return unit is not None and not scene.standing(unit) and not scene.game.mechanics.is_about_to_fall(scene, unit)
    if objective.goal == "reach":
        there = [unit.zone == objective.zone for unit in those_who_count(scene)]
        return any(there) and (all(there) or not objective.everyone)
    return objective.lasted >= objective.rounds


def check(scene: Scene) -> None:
    objective = scene.encounter.objective
    if objective and not objective.is_met and _is_reached(scene, objective):
        scene.edit(scene.encounter, objective=replace(objective, is_met=True))
        scene.say("objective-met" if objective.shown else "objective-met-unseen")


def _is_held_and_seems_so(scene: Scene, zone: int) -> tuple[bool, bool]:
    def is_held(scene: Scene) -> bool:
        return scene.game.holder(scene, zone) == "ally"

    if zone not in scene.zones:
        return False, False
    held = is_held(scene)
    is_unexpected = scene.log.kept and is_unforeseen(scene, scene.zones[zone], is_held)  # a forecast has no players
    return held, held != is_unexpected


def round_ends(scene: Scene) -> None:
    """A zone counts as held for a round if the allies hold it as that ends. If they do not, the count starts over."""
    objective = scene.encounter.objective
    if objective is None or objective.is_met or objective.goal not in ("hold", "survive"):
        return
    if objective.goal == "hold":
        has_lasted, seems_to = _is_held_and_seems_so(scene, objective.zone)
    else:
        has_lasted = seems_to = bool(those_who_count(scene))
    lasted = objective.lasted + 1 if has_lasted else 0
    seen_lasted = objective.seen_lasted + 1 if seems_to else 0
    scene.edit(scene.encounter, objective=replace(objective, lasted=lasted, seen_lasted=seen_lasted))
    check(scene)
