"""Where each unit wants to go: to the encounter's objective, or else to where it can strike."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_companion.model.abilities.records import Reach
from gm_companion.model.autoplay.routes import Routes, Steps
from gm_companion.model.events import objectives
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

# How much a step is worth, against an attack that takes as long.
_TO_THE_FRAY = 0.4
_TO_THE_LEADER = 2
_TO_THE_ZONE = 6


class Goal(NamedTuple):
    steps: Steps
    urgency: float


_STAY = Goal({}, 0)


def goal_of(scene: Scene, routes: Routes, unit: Unit, reach: Reach, foes: Sequence[Unit]) -> Goal:
    """`reach` is that of the attack that it would rather use, and `foes` are those who stand and fight."""
    if not unit.zone:
        return _STAY
    if (objective := scene.encounter.objective) and (goal := _for_objective(scene, routes, unit, reach)):
        return goal
    zones = frozenset([foe.zone for foe in foes])
    if objective and objective.goal == "survive" and unit.side == "ally" and not _is_hurt(scene, unit):
        return _STAY  # time is on its side
    return Goal(routes.steps_to_reach(scene, zones, reach), _TO_THE_FRAY)


def _is_hurt(scene: Scene, unit: Unit) -> bool:
    left, most = scene.game.mechanics.health(scene, unit)
    return left < most


def _for_objective(scene: Scene, routes: Routes, unit: Unit, reach: Reach) -> Goal | None:
    objective = scene.encounter.objective
    assert objective
    if objective.goal == "fell":
        leader = scene.units.get(objective.unit)
        if leader is None or leader.side == unit.side:
            return None
        return Goal(routes.steps_to_reach(scene, frozenset((leader.zone,)), reach), _TO_THE_LEADER)
    if objective.goal == "survive":
        return None
    steps = routes.steps_to_reach(scene, frozenset((objective.zone,)), "zone")
    if unit.zone not in steps:
        return None
    if objective.goal == "reach":
        counts = unit.side == "ally" and any(each.id == unit.id for each in objectives.those_who_count(scene))
        return Goal(steps, _TO_THE_ZONE) if counts else None
    if unit.side == "ally" and unit.zone == objective.zone:
        return Goal(steps, _TO_THE_ZONE)
    is_held = scene.game.holder(scene, objective.zone) == "ally"
    if unit.side == "ally":
        return Goal(steps, _TO_THE_FRAY if is_held else _TO_THE_ZONE)
    is_contested = any(
        each.zone == objective.zone and each.side == "ally" for each in objectives.those_who_count(scene)
    )
    return Goal(steps, _TO_THE_ZONE) if is_held or is_contested else None
