"""Where each unit wants to go: to the encounter's objective, or else to where it can strike.

An objective is a second way to win, so the allies give up no blow for it unless it is the quicker of the two.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gm_companion.model.abilities.records import Reach
from gm_companion.model.autoplay.routes import Routes, Steps
from gm_companion.model.events import objectives
from gm_companion.model.events.records import Objective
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


class Outlook(NamedTuple):
    """As a round begins."""

    rounds_to_rout: float  # until the allies would have felled the whole enemy side
    rounds_to_fell: Callable[[Sequence[Unit]], float]  # or just these
    fights_hand_to_hand: Callable[[Unit], bool]


def goal_of(scene: Scene, routes: Routes, outlook: Outlook, unit: Unit, reach: Reach, foes: Sequence[Unit]) -> Goal:
    """`reach` is that of the attack that it would rather use, and `foes` are those who stand and fight."""
    if not unit.zone:
        return _STAY
    objective = scene.encounter.objective
    if objective and (goal := _for_objective(scene, routes, outlook, objective, unit, reach)):
        return goal
    return Goal(routes.steps_to_reach(scene, frozenset([foe.zone for foe in foes]), reach), _TO_THE_FRAY)


def _for_objective(
    scene: Scene, routes: Routes, outlook: Outlook, objective: Objective, unit: Unit, reach: Reach
) -> Goal | None:
    if objective.goal == "fell":
        leader = scene.units.get(objective.unit)
        if leader is None or leader.side == unit.side:
            return None
        return Goal(routes.steps_to_reach(scene, frozenset((leader.zone,)), reach), _TO_THE_LEADER)
    if objective.goal == "survive":
        is_time_on_its_side = unit.side == "ally" and _rounds_to_go(objective) <= outlook.rounds_to_rout
        return _STAY if is_time_on_its_side and not _is_hurt(scene, unit) else None
    steps = routes.steps_to_reach(scene, frozenset((objective.zone,)), "zone")
    if unit.zone not in steps:
        return None
    if objective.goal == "reach":
        counts = unit.side == "ally" and any(each.id == unit.id for each in objectives.those_who_count(scene))
        return Goal(steps, _TO_THE_ZONE) if counts else None
    if unit.side == "enemy":
        return Goal(steps, _TO_THE_ZONE) if _must_contest(scene, outlook, objective, unit) else None
    return _to_hold(scene, routes, outlook, objective, unit, reach)


def _rounds_to_go(objective: Objective) -> int:
    return objective.rounds - objective.lasted


def _is_hurt(scene: Scene, unit: Unit) -> bool:
    left, most = scene.game.mechanics.health(scene, unit)
    return left < most


def _enemies(scene: Scene) -> list[Unit]:
    return [each for each in scene.units.values() if each.side == "enemy" and scene.standing(each)]


def _to_hold(
    scene: Scene, routes: Routes, outlook: Outlook, objective: Objective, unit: Unit, reach: Reach
) -> Goal | None:
    """The zone is cleared from wherever each fights best, and only then walked into."""
    zone = frozenset((objective.zone,))
    is_held = scene.game.holder(scene, objective.zone) == "ally"
    in_the_way = [] if is_held else [each for each in _enemies(scene) if each.zone == objective.zone]
    if outlook.rounds_to_fell(in_the_way) + _rounds_to_go(objective) > outlook.rounds_to_rout:
        return None
    if in_the_way:
        return Goal(routes.steps_to_reach(scene, zone, reach), _TO_THE_FRAY)
    is_needed = unit.zone == objective.zone or not is_held
    return Goal(routes.steps_to_reach(scene, zone, "zone"), _TO_THE_ZONE if is_needed else _TO_THE_FRAY)


def _must_contest(scene: Scene, outlook: Outlook, objective: Objective, unit: Unit) -> bool:
    """One who shoots keeps its place while another can go instead, until the last round."""
    if unit.zone == objective.zone:
        return any(each.zone == objective.zone for each in objectives.those_who_count(scene))
    if scene.game.holder(scene, objective.zone) != "ally":
        return False
    if _rounds_to_go(objective) <= 1 or outlook.fights_hand_to_hand(unit):
        return True
    return not any(map(outlook.fights_hand_to_hand, _enemies(scene)))
