"""Maneuvers that need no roll: reserving a defence, stances, Kata and upkeep."""

from gm_companion.model import conditions, turns
from gm_companion.model.konsei import count, plans, wounds
from gm_companion.model.konsei.costs import cost_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Unit
from gm_companion.model.messages import message
from gm_companion.model.names import match
from gm_companion.model.records import Condition
from gm_companion.model.refusal import Refusal
from gm_companion.model.wording import Remark


def allow(fight: Fight, unit: Unit, payer: Unit, known: Known, target: Unit | None = None) -> int:
    """Refuses a maneuver that cannot be used now, and returns its cost."""
    maneuver, cost = known.maneuver, cost_of(fight, unit, known)
    if maneuver.kind == "aptitude":
        raise Refusal(f"{known.name} is an aptitude: it is always on.")
    if maneuver.kind == "stance" and unit.stance and unit.stance.name == known.name:
        fight.refuse(message("already-in-stance", unit=fight.name(unit), stance=known.name))
    fight.refuse(*plans.hindrances(fight, unit, known))
    if maneuver.kind == "upkeep" and fight.encounter.phase != "lull":
        fight.refuse(message("upkeep-outside-lull", maneuver=known.name))
    elif maneuver.kind != "upkeep" and fight.encounter.phase == "lull":
        fight.refuse(message("lull-is-for-upkeep", maneuver=known.name))
    if target and not plans.reaches(fight, unit.zone, target.zone, maneuver.reach):
        fight.refuse(message("cannot-reach", maneuver=known.name, target=fight.name(target)))
    _afford(fight, payer, cost)
    return cost


def _afford(fight: Fight, unit: Unit, cost: int) -> None:
    if fight.encounter.phase != "lull":
        count.afford(fight, unit, cost)
    elif unit.energy_owed + cost > (fight.profile(unit).energy or 0):
        fight.refuse(message("short-next-round", unit=fight.name(unit)))


def _pay(fight: Fight, unit: Unit, cost: int) -> None:
    """Everyone is at 0 in the Lull, so upkeep comes out of the next round."""
    if fight.encounter.phase == "lull":
        fight.edit(unit, energy_owed=unit.energy_owed + cost)
    else:
        count.pay(fight, unit, cost)


def reserve(fight: Fight, name: str) -> None:
    unit = count.acting(fight)
    known = plans.known_maneuver(fight, unit, name)
    if known not in fight.profile(unit).defences:
        raise Refusal(f"{known.name} is not a defence.")
    cost = allow(fight, unit, unit, known)
    fight.edit(unit, reserved=(*unit.reserved, known.name))
    fight.say("reserve", unit, what=known.name, amount=cost)
    count.pay(fight, unit, cost)


def use(fight: Fight, unit: Unit, payer: Unit, name: str, target: Unit | None = None) -> None:
    known = plans.known_maneuver(fight, unit, name)
    maneuver, target = known.maneuver, target or unit
    profile = fight.profile(unit)
    if known in profile.attacks or known in profile.defences:
        raise Refusal(f"{known.name} is {'an attack' if known in profile.attacks else 'a defence, to be reserved'}.")
    cost = allow(fight, unit, payer, known, target)
    if payer.id != unit.id:
        fight.edit(fight.encounter, ordered=(*fight.encounter.ordered, unit.id))
        fight.say("order", payer, unit, amount=cost)
    if maneuver.kind == "stance":
        fight.edit(unit, stance=Condition(known.name, maneuver.law, maneuver.modifiers))
    fight.say(
        "use" if target is unit else "use-on",
        unit,
        None if target is unit else target,
        what=known.name,
        remarks=(Remark("energy", (cost,)),),
    )
    for condition in maneuver.conditions:
        conditions.inflict(fight, target, condition, unit.id if condition.ends == "breath" else 0)
    if maneuver.heals:
        if wounds.state_of(fight, target) == "Dead":
            fight.refuse(message("dead", unit=fight.name(target)))
        wounds.heal(fight, target, maneuver.heals)
    _pay(fight, fight.units[payer.id], cost)


def clearable(fight: Fight, unit: Unit) -> dict[str, int]:
    """The conditions that this unit could pay to be rid of now, with their costs."""
    key = "mend-cost" if fight.encounter.phase == "lull" else "clear-cost"
    return {each.name: each.modifiers[key] for each in conditions.borne(fight, unit) if each.modifiers.get(key, 0) > 0}


def clear(fight: Fight, unit: Unit, name: str) -> None:
    turns.need_fight(fight)
    costs = clearable(fight, unit)
    name = match(name, {each: each for each in costs}, "condition that Energy clears")
    if fight.encounter.phase == "count" and unit.id != fight.encounter.active:
        fight.refuse(message("not-its-breath", unit=fight.name(unit)))
    _afford(fight, unit, costs[name])
    _pay(fight, unit, costs[name])
    conditions.lift(fight, unit, name)
    fight.say("clear", unit, what=name, amount=costs[name])
