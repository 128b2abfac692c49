"""Who has won, and what is set down as a fight is finished."""

from gm_companion.model.aftermath import deeds
from gm_companion.model.aftermath.records import Fighter, Result
from gm_companion.model.records import Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

FLED = "Fled"
HEADLINES: dict[tuple[Side, ...], str] = {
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
        if done.left_by and id not in scene.units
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
    return Result(scene.encounter.round, beaten_sides(scene), (*fighters, *_cleared_away(scene)))
