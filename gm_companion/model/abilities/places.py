"""The effects that befall a zone and not a unit: a hazard, a summons, and a change in who holds it."""

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import amounts, records, scopes, targets
from gm_companion.model.abilities.befalling import Landing, applies_to, befallen
from gm_companion.model.abilities.records import Effect, Play
from gm_companion.model.names import fold
from gm_companion.model.records import Zone
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene


def places_of(landing: Landing, effect: Effect) -> list[Zone | None]:
    """With no map there is one place, which is None."""
    scene, play, who = landing.scene, landing.play, effect.who
    user = landing.user
    if who is None and play.zones:
        is_first = not play.targets or play.targets[0] in landing.targets  # or it would happen for each roll
        ids = [id for id in play.zones if is_first or _is_yet_to_be_laid(scene, effect, id)]
    elif who and who.pick not in ("self", "target"):
        centre = targets.centre_of(scene, play, who, landing.target)
        ids = [id for id in scene.zones or (0,) if targets.reaches(scene, centre, id, who.reach)]
    else:
        ids = [unit.zone for unit in befallen(landing, effect) if applies_to(landing, effect, unit)]
        if not (ids or landing.targets):
            ids = [user.zone if user else 0]
        return [scene.zones.get(id) for id in dict.fromkeys(ids)]
    return [scene.zones.get(id) for id in ids] if applies_to(landing, effect, None) else []


def _is_yet_to_be_laid(scene: Scene, effect: Effect, zone: int) -> bool:
    """A hazard follows from any of the rolls, though the first went the other way."""
    if not isinstance(effect, records.Hazard) or zone not in scene.zones:
        return False
    return all(fold(each.name) != fold(effect.condition.name) for each in scene.zones[zone].conditions)


def on_place(landing: Landing, effect: Effect, zone: Zone | None) -> None:
    scene = landing.scene
    if isinstance(effect, records.Summon):
        _summon(landing, effect, zone)
    elif zone and isinstance(effect, records.Swing):
        scene.game.mechanics.swing(scene, scene.zones[zone.id], effect, landing.play)
    elif zone and isinstance(effect, records.Hazard):
        conditions.lay_hazard(scene, zone, replace(effect.condition, giver=landing.play.user), landing.play.user)


def side_of(play: Play, whose: str) -> Side:
    """The side of the user's `allies`, or of its `enemies`."""
    return "ally" if (play.side == "ally") == (whose == "allies") else "enemy"


def _summon(landing: Landing, effect: records.Summon, zone: Zone | None) -> None:
    scene, user = landing.scene, landing.user
    from gm_companion.model.abilities import summons  # it adds units as the commands do, and they import this module

    named = zones_called(scene, effect.zone)
    arrival = named[0] if named else zone
    unit = scene.game.unit_type(
        side=side_of(landing.play, effect.side), zone=arrival.id if arrival else 0, hidden=bool(user and user.hidden)
    )
    summons.summon(scene, effect, unit, amounts.roll(scene, effect.copies, landing.play), user)


def zones_called(scene: Scene, name: str) -> list[Zone]:
    return [zone for zone in scene.zones.values() if name and fold(name) in map(fold, scopes.zone_names(scene, zone))]
