"""Whom an ability, an effect or an aura reaches."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import scopes
from gm_companion.model.abilities.records import Ability, Heal, Play, Reach, Who
from gm_companion.model.messages import Message, message
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

PICKED = ("one", "several", "zones")
"""The kinds of `Who.pick` for which the GM names someone or somewhere."""


class Aim(Struct, frozen=True):
    """The units and zones that the GM has picked."""

    units: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()


NO_AIM = Aim()


def reaches(scene: Scene, start: int, end: int, reach: Reach) -> bool:
    """Whether something done in the zone `start` gets to the zone `end`. With no map, everyone is in zone 0."""
    if start == end or reach == "far":
        return True
    if reach == "zone" or not (start and end):
        return False
    links = scene.zones[start].links
    if reach == "two":
        return end in links or any(end in scene.zones[link].links for link in links)
    if end not in links:
        return False
    return reach == "near" or scene.game.mechanics.melee_crosses(scene.zones[start], scene.zones[end])


def is_on_side(who: Who, unit: Unit, *, user: Unit | None, side: Side) -> bool:
    if user and unit.id == user.id:
        return who.side != "enemies" and not who.not_self
    return who.side == "any" or (unit.side == side) == (who.side == "allies")


def is_reached(scene: Scene, who: Who, unit: Unit, *, user: Unit | None, side: Side, centre: int) -> bool:
    return (
        is_on_side(who, unit, user=user, side=side)
        and reaches(scene, centre, unit.zone, who.reach)
        and (not who.only or scopes.describes(scene, who.only, unit, user))
    )


def centre_of(scene: Scene, play: Play, who: Who, target: int = 0) -> int:
    """The zone from which the reach is measured."""
    user, aimed_at = scene.units.get(play.user), scene.units.get(target)
    if who.around == "target" and aimed_at:
        return aimed_at.zone
    zones = [id for id in play.zones if id in scene.zones]  # one may have been removed while a roll waited
    if (who.around == "target" or user is None) and zones:
        return zones[0]
    unit = user or aimed_at
    return unit.zone if unit else 0


def in_reach(scene: Scene, play: Play, who: Who, target: int = 0, *, fallen_too: bool = False) -> list[Unit]:
    user = scene.units.get(play.user)
    centre = centre_of(scene, play, who, target)
    return [
        unit
        for unit in scene.units.values()
        if (fallen_too or scene.standing(unit))
        and is_reached(scene, who, unit, user=user, side=play.side, centre=centre)
    ]


def zones_in_reach(scene: Scene, play: Play) -> list[int]:
    who = play.ability.who
    centre = centre_of(scene, play, who)
    return [id for id in scene.zones if reaches(scene, centre, id, who.reach)]


def heals(ability: Ability) -> bool:
    """Such an ability may be aimed at the fallen."""
    return any(isinstance(effect, Heal) and effect.who is None for effect in ability.effects)


def _need_taking_part(scene: Scene, aim: Aim) -> None:
    for id in aim.units:
        if id in scene.wings:
            scene.unit(id)  # which refuses it


def aimed(scene: Scene, play: Play, aim: Aim) -> Play:
    """The play with its targets. Refuses what no override can make sense of.

    For a trigger, `play.targets` holds the other unit in its moment until now.
    """
    who = play.ability.who
    other = play.targets[0] if play.targets else 0
    _need_taking_part(scene, aim)
    match who.pick:
        case "self":
            return replace(play, targets=aim.units[:1] if play.ability.when == "used" and aim.units else (play.user,))
        case "target" | "second":
            return replace(play, targets=play.targets or aim.units[:1])
        case "all":
            return replace(play, targets=tuple(unit.id for unit in in_reach(scene, play, who, other)))
        case "zones":
            return _on_zones(scene, play, aim)
    units = tuple(dict.fromkeys(aim.units))
    if not units and who.side != "enemies" and not who.not_self:
        units = (play.user,)
    if not units:
        raise Refusal(f"{play.ability.name} needs a target.", field="on")
    for id in units:
        unit = scene.unit(id)
        if not (scene.standing(unit) or heals(play.ability)):
            raise Refusal(f"{scene.name(unit)} has already fallen.")
    return replace(play, targets=units)


def aimed_back(scene: Scene, play: Play) -> Play:
    """For what answers a blow there and then. Nobody is asked to pick, so a pick is the other unit in that blow."""
    return play if play.ability.who.pick in PICKED else aimed(scene, play, NO_AIM)


def is_in_play(scene: Scene, play: Play, unit: Unit) -> bool:
    """Whether it stands, or is the one whose fall has set this ability off."""
    if scene.standing(unit):
        return True
    if play.ability.when not in ("falling", "fallen"):
        return False
    return unit.id == play.user or (
        play.ability.when == "falling" and unit.id in play.targets and play.ability.watch is not None
    )


def _on_zones(scene: Scene, play: Play, aim: Aim) -> Play:
    """A unit that was picked stands for its zone."""
    picked = [scene.zone(id).id for id in aim.zones] or [scene.unit(id).zone for id in aim.units]
    zones = tuple(dict.fromkeys(picked))
    if scene.zones and not zones:
        raise Refusal(f"{play.ability.name} needs to be told which {scene.game.zone_word}.", field=scene.game.zone_word)
    anywhere = in_reach(scene, play, replace(play.ability.who, reach="far"))
    targets = tuple(unit.id for unit in anywhere if unit.zone in zones or not scene.zones)
    return replace(play, zones=tuple(zone for zone in zones if zone), targets=targets)


def objections_to_aim(scene: Scene, play: Play) -> Iterator[Message]:
    ability, who = play.ability, play.ability.who
    if who.pick == "zones":
        yield from _objections_to_zones(scene, play)
    elif who.pick == "self" and play.targets not in ((), (play.user,)):
        yield message("not-for-target", maneuver=ability.name, target=scene.name(scene.units[play.targets[0]]))
    elif who.pick in PICKED:
        most = who.count if who.pick == "several" else 1
        if len(play.targets) > most:
            yield message("too-many-targets", maneuver=ability.name, most=most, given=len(play.targets))
        for id in play.targets:
            yield from _objections_to_target(scene, play, scene.unit(id))


def _objections_to_zones(scene: Scene, play: Play) -> Iterator[Message]:
    ability = play.ability
    if len(play.zones) > ability.who.count:
        yield message("too-many-targets", maneuver=ability.name, most=ability.who.count, given=len(play.zones))
    allowed = zones_in_reach(scene, play)
    for id in play.zones:
        if id not in allowed:
            yield message("cannot-reach", maneuver=ability.name, target=scene.zones[id].name)


def _objections_to_target(scene: Scene, play: Play, target: Unit) -> Iterator[Message]:
    ability, who = play.ability, play.ability.who
    user = scene.units[play.user]
    name = scene.name(target)
    if not is_on_side(who, target, user=user, side=play.side):
        if who.side == "enemies":
            yield message("own-side", target=name, unit=scene.name(user))
        else:
            yield message("not-for-target", maneuver=ability.name, target=name)
    if not reaches(scene, user.zone, target.zone, who.reach):
        if ability.is_attack:
            yield message("cannot-strike", maneuver=ability.name, target=name, zone=scene.zones[target.zone].name)
        else:
            yield message("cannot-reach", maneuver=ability.name, target=name)
    if not scopes.describes(scene, who.only, target, user):
        yield message("not-for-target", maneuver=ability.name, target=name)


def likeliest_aim(scene: Scene, unit: Unit, who: Who, picked: Aim, others: Sequence[Unit | None]) -> Aim:
    """What the GM most likely means for this ability: those `picked` that suit it, or else one of `others`.

    One that is for anyone is on its user until the GM picks someone.
    """

    def suits(other: Unit) -> bool:
        return who.pick == "zones" or is_on_side(who, other, user=unit, side=unit.side)

    if who.pick not in PICKED:
        return Aim()
    if who.pick == "zones" and picked.zones:
        return Aim(zones=picked.zones)
    chosen = [id for id in picked.units if id in scene.units and suits(scene.units[id])]
    if chosen and who.pick != "one":
        return Aim(units=tuple(chosen))
    if who.side == "any" and who.pick != "zones":
        return Aim(units=tuple(chosen[:1]))
    return Aim(units=tuple([other.id for other in others if other and suits(other)] + chosen)[:1])
