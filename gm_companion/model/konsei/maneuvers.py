"""What is paid for without being played: reserving a defence, and being rid of a condition."""

from gm_companion.model import conditions, turns
from gm_companion.model.konsei import count, objections, plans
from gm_companion.model.konsei.costs import clearing_costs, reserving_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit, role_of
from gm_companion.model.names import match
from gm_companion.model.refusal import Refusal


def reserve(fight: Fight, name: str, squad: int = 0) -> str:
    """For the acting unit, or for a `squad` that it orders and pays for. Returns the maneuver's name."""
    unit, payer = plans.doer_and_payer(fight, squad)
    known = plans.known_maneuver(fight, unit, name)
    if role_of(known.ability) not in ("defence", "counter"):
        raise Refusal(f"{known.name} is not a defence or a counter.")
    cost = reserving_cost(fight, unit, known)
    fight.refuse(*objections.to_reserving(fight, unit, known), *objections.to_paying(fight, payer, cost))
    if squad:
        count.note_order(fight, unit)
        fight.say("order", payer, unit, amount=cost)
    fight.edit(unit, reserved=(*unit.reserved, known.name))
    fight.say("reserve", unit, what=known.name, amount=cost)
    count.pay(fight, payer, cost)
    return known.name


def clear(fight: Fight, unit: Unit, name: str) -> None:
    turns.need_fight(fight)
    costs = clearing_costs(fight, unit)
    name = match(name, {each: each for each in costs}, "condition that Energy clears")
    fight.refuse(*objections.to_clearing(fight, unit), *objections.to_paying(fight, unit, costs[name]))
    count.pay(fight, unit, costs[name])
    ended = next(each for each in conditions.borne(fight, unit) if each.name == name)
    conditions.lift(fight, unit, name)
    fight.say("clear", unit, what=name, amount=costs[name])
    fight.notice("ends", unit, ended=ended)
