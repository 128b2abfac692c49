"""Whether a scope holds: for this unit, on this occasion."""

from collections.abc import Iterable

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import UNIT_FACTS, Clause, Condition, Play, Scope
from gm_companion.model.names import fold
from gm_companion.model.records import Unit, Zone
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.sight import is_disguised, is_unforeseen, public_conditions

_OF_PLACE = ("hidden", "acted", "accompanied", "same-zone", "source")


def holds(
    scene: Scene, scope: Scope, unit: Unit | None, occasion: Occasion, *, source: int = 0, as_known: bool = False
) -> bool:
    """With `as_known`, whether the players would think so. `source` gave the condition that has the scope."""
    for clause in scope:
        if clause.fact == "holds-zone" and occasion.decides_holding:
            return False
        if clause.fact in UNIT_FACTS:
            subject = unit if clause.of == "self" else scene.units.get(occasion.other)
            if subject is None:
                is_so = False
            elif clause.fact in _OF_PLACE:
                is_so = _of_place(scene, clause, subject, bearer=unit, source=source, as_known=as_known)
            else:
                is_so = _of_unit(scene, clause, subject, as_known=as_known)
        else:
            is_so = _of_occasion(scene, clause, occasion)
        if is_so == clause.negated:
            return False
    return True


def describes(scene: Scene, scope: Scope, unit: Unit, user: Unit | None = None) -> bool:
    """For a scope that narrows down units: every clause is about `unit`, and "the same zone" is the `user`'s."""
    for clause in scope:
        if user and clause.fact == "same-zone":
            if (unit.zone == user.zone) == clause.negated:
                return False
        elif not holds(scene, (clause,), unit, Occasion(other=unit.id)):
            return False
    return True


def _any_of(clause: Clause, names: Iterable[str]) -> bool:
    folded = {fold(name) for name in names if name}
    return any(fold(name) in folded for name in clause.names)


def kinds_of(scene: Scene, play: Play) -> tuple[str, ...]:
    ability = play.ability
    kinds = (ability.kind or next(iter(scene.game.mechanics.vocabulary.kinds)), *play.kinds)
    if ability.when in ("stance", "defence"):
        kinds += (ability.when,)
    return (*kinds, "attack") if ability.is_attack else kinds


def tags_of(play: Play) -> tuple[str, ...]:
    ability = play.ability
    tags = (*ability.tags, ability.name, play.gear, play.family, play.carrier)
    if not ability.is_attack:
        return tags
    return (*tags, "ranged" if ability.is_ranged else "melee")


def _of_occasion(scene: Scene, clause: Clause, occasion: Occasion) -> bool:
    play = occasion.play
    match clause.fact:
        case "skill":
            return _any_of(clause, (*occasion.skills, play.ability.skill if play else ""))
        case "attribute":
            test = play.ability.test if play else None
            return _any_of(clause, (occasion.attribute or (test.attribute if test else ""),))
        case "kind":
            return _any_of(clause, occasion.kinds + (kinds_of(scene, play) if play else ()))
        case "tag":
            return _any_of(clause, occasion.tags + (tags_of(play) if play else ()))
        case "critical":
            return occasion.critical
    return scene.encounter.round >= clause.number


def names_of(conditions: Iterable[Condition]) -> list[str]:
    """All that these answer to: their names and their tags."""
    return [name for condition in conditions for name in (condition.name, *condition.tags)]


def zone_names(scene: Scene, zone: Zone) -> tuple[str, str]:
    return zone.name, scene.game.mechanics.zone_kind(zone)


def _in_force(conditions: tuple[Condition, ...], *, as_known: bool) -> list[Condition]:
    return [each for each in (public_conditions(conditions) if as_known else conditions) if not each.waits]


def _of_place(scene: Scene, clause: Clause, unit: Unit, *, bearer: Unit | None, source: int, as_known: bool) -> bool:
    """Of a unit's place in the fight, and not of what it is."""
    match clause.fact:
        case "hidden":
            return unit.hidden and not as_known
        case "acted":
            return scene.game.mechanics.has_acted(scene, unit)
        case "same-zone":
            return bearer is not None and bearer.zone == unit.zone
        case "source":
            return unit.id == source
    return any(
        (each.zone, each.side) == (unit.zone, unit.side) and each.id != unit.id and scene.standing(each)
        for each in scene.units.values()
        if not (as_known and each.hidden)
    )


def _holds_zone(scene: Scene, unit: Unit, *, as_known: bool) -> bool:
    def holds_in(view: Scene) -> bool:
        return unit.id in view.units and view.game.mechanics.holds_zone(view, view.units[unit.id])

    is_so = scene.game.mechanics.holds_zone(scene, unit)
    if as_known and unit.zone and is_unforeseen(scene, scene.zones[unit.zone], holds_in):
        return not is_so
    return is_so


def _of_unit(scene: Scene, clause: Clause, unit: Unit, *, as_known: bool) -> bool:
    mechanics = scene.game.mechanics
    match clause.fact:
        case "rank" | "is" if as_known and is_disguised(scene, unit):
            return False
        case "rank":
            return _any_of(clause, mechanics.ranks(scene, unit))
        case "is":
            return _any_of(clause, (*scene.repertoire(unit).tags, scene.name(unit)))
        case "bears":
            return _any_of(clause, names_of(_in_force(scene.lasting(unit), as_known=as_known)))
        case "stands-in" if unit.zone:
            zone = scene.zones[unit.zone]
            return _any_of(clause, (*zone_names(scene, zone), *names_of(_in_force(zone.conditions, as_known=as_known))))
        case "holds-zone":
            return _holds_zone(scene, unit, as_known=as_known)
        case "hurt":
            left, most = mechanics.health(scene, unit)
            return 2 * left <= most
        case "left":
            return mechanics.health(scene, unit)[0] <= clause.number
        case "has":
            return any((counters.left(scene, unit, name) or 0) >= clause.number for name in clause.names)
    return False
