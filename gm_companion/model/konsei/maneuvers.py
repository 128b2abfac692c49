"""Maneuvers that need no roll: reserving a defence, stances, Kata and upkeep."""

from gm_companion.model import conditions, turns
from gm_companion.model.konsei import count, objections, plans, wounds
from gm_companion.model.konsei.costs import clearing_costs, cost_of
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Unit
from gm_companion.model.names import match
from gm_companion.model.refusal import Refusal
from gm_companion.model.wording import Remark

_NOT_FOR_USING = {
    "attack": "an attack",
    "defence": "a defence, to be reserved",
    "aptitude": "an aptitude: it is always on",
}


def _allow(fight: Fight, unit: Unit, known: Known, *, payer: Unit, target: Unit) -> int:
    """Refuses a maneuver that cannot be used now, and returns its cost."""
    cost = cost_of(fight, unit, known)
    fight.refuse(*objections.to_use(fight, unit, known, target), *objections.to_paying(fight, payer, cost))
    return cost


def _pay(fight: Fight, unit: Unit, cost: int) -> None:
    """Everyone is at 0 in the Lull, so upkeep comes out of the next round."""
    if fight.encounter.phase == "lull":
        fight.edit(unit, energy_owed=unit.energy_owed + cost)
    else:
        count.pay(fight, unit, cost)


def reserve(fight: Fight, name: str) -> None:
    unit = count.acting(fight)
    known = plans.known_maneuver(fight, unit, name)
    if known.maneuver.role != "defence":
        raise Refusal(f"{known.name} is not a defence.")
    cost = _allow(fight, unit, known, payer=unit, target=unit)
    fight.edit(unit, reserved=(*unit.reserved, known.name))
    fight.say("reserve", unit, what=known.name, amount=cost)
    count.pay(fight, unit, cost)


def use(fight: Fight, unit: Unit, name: str, *, payer: Unit, target: Unit) -> None:
    known = plans.known_maneuver(fight, unit, name)
    maneuver = known.maneuver
    if maneuver.role in _NOT_FOR_USING:
        raise Refusal(f"{known.name} is {_NOT_FOR_USING[maneuver.role]}.")
    cost = _allow(fight, unit, known, payer=payer, target=target)
    if payer.id != unit.id:
        count.note_order(fight, payer, unit, cost)
    if maneuver.kind == "stance":
        fight.edit(unit, stance=known.as_condition())
    paid = (Remark("energy", (cost,)),)
    if target.id == unit.id:
        fight.say("use", unit, what=known.name, remarks=paid)
    else:
        fight.say("use-on", unit, target, what=known.name, remarks=paid)
    for condition in maneuver.conditions:
        ends_with_breath_of = unit.id if condition.ends == "breath" else 0
        conditions.inflict(fight, target, condition, ends_with_breath_of)
    if maneuver.heals:
        wounds.heal(fight, target, maneuver.heals)
    _pay(fight, fight.units[payer.id], cost)


def clear(fight: Fight, unit: Unit, name: str) -> None:
    turns.need_fight(fight)
    costs = clearing_costs(fight, unit)
    name = match(name, {each: each for each in costs}, "condition that Energy clears")
    fight.refuse(*objections.to_clearing(fight, unit), *objections.to_paying(fight, unit, costs[name]))
    _pay(fight, unit, costs[name])
    conditions.lift(fight, unit, name)
    fight.say("clear", unit, what=name, amount=costs[name])
