"""Who has won, and what is set down as a fight is finished."""

from msgspec.structs import replace

from gm_companion.model.aftermath import deeds
from gm_companion.model.aftermath.records import Fighter, Result
from gm_companion.model.records import Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

FLED = "Fled"
OBJECTIVE_MET = "Objective met"
_HEADLINES: dict[tuple[Side, ...], str] = {
    (): "Broken off",
    ("enemy",): "Victory",
    ("ally",): "Defeat",
    ("ally", "enemy"): "Nobody stands",
}
"""By the sides that were beaten."""
_FELL = "Fell"
_SIDES: tuple[Side, ...] = ("ally", "enemy")


def _cleared_away(scene: Scene) -> list[Fighter]:
    """Those who went out of the fight, and whom the GM has taken off the map since."""
    return [
        Fighter(id, done, state=FLED if done.left_by == "fleeing" else _FELL)
        for id, done in scene.encounter.deeds.items()
        if done.left_by and not scene.anyone(id)
    ]


def beaten_sides(scene: Scene) -> tuple[Side, ...]:
    """Those that have lost someone and have nobody left standing. A side that never had anyone is not beaten."""
    standing = {unit.side for unit in scene.units.values() if scene.standing(unit)}
    if len(standing) == len(_SIDES):
        return ()
    fielded = {unit.side for unit in scene.units.values()} | {each.deeds.side for each in _cleared_away(scene)}
    return tuple(side for side in _SIDES if side in fielded - standing)


def state_of(scene: Scene, unit: Unit) -> str:
    """Empty for one who stands."""
    if scene.standing(unit):
        return ""
    if deeds.of(scene, unit).left_by == "fleeing" and not scene.game.aftermath.is_dead(scene, unit):
        return FLED
    return scene.game.aftermath.state_of(scene, unit)


def result_of(scene: Scene) -> Result:
    """Of the fight that is under way, as it stands."""
    fighters = [
        Fighter(unit.id, deeds.of(scene, unit), in_party=scene.in_party(unit), state=state_of(scene, unit))
        for unit in scene.units.values()
        if scene.in_party(unit) or not scene.standing(unit)
    ]
    result = Result(scene.encounter.round, beaten_sides(scene), (*fighters, *_cleared_away(scene)))
    if objective := scene.encounter.objective:
        from gm_companion.model.events import words  # which launch has no need of

        return replace(result, objective=words.objective(scene, objective), is_met=objective.is_met)
    return result


def headline_of(result: Result) -> str:
    return OBJECTIVE_MET if result.is_met else _HEADLINES[result.beaten]


def may_yet_fight(scene: Scene, side: Side) -> bool:
    """Whether a side with nobody standing has a wave to come, or someone whose fall still waits on an answer."""
    if any(unit.side == side and scene.game.mechanics.is_about_to_fall(scene, unit) for unit in scene.units.values()):
        return True
    expected = {id for event in scene.encounter.events if not event.is_over for id in event.arrivals}
    return any(unit.side == side and (unit.arrives > 0 or unit.id in expected) for unit in scene.wings.values())
