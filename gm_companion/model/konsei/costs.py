"""What each thing that a unit may do costs in Energy, and what the ground does to a weapon."""

from fractions import Fraction
from functools import cache
from math import inf

from gm_companion.model import conditions
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Unit, Zone
from gm_companion.model.konsei.rules import ZoneWeapon
from gm_companion.model.terms import bonuses, total

_PLAIN = ZoneWeapon()


def cost_of(fight: Fight, unit: Unit, known: Known) -> int:
    """A maneuver's cost here and now. A discount never takes it below 1."""
    maneuver = known.maneuver
    change = -total(bonuses(fight.effects(unit), "discount"))
    if maneuver.kind != "upkeep":
        change += zone_weapon(fight, unit, known).cost
    elif unit.zone and fight.zones[unit.zone].kind == "rear":
        change -= 1
    if not change:
        return maneuver.cost
    return max(min(1, maneuver.cost), maneuver.cost + change)


def attack_cost(fight: Fight, unit: Unit, payer: Unit, known: Known) -> int:
    """An attack made on orders costs the leader the order, whatever the maneuver."""
    return cost_of(fight, unit, known) if payer.id == unit.id else fight.profile(payer).order_cost


def cheapest_attack(fight: Fight, unit: Unit) -> float:
    """Of those that it pays for itself. Infinite for one that has no attack."""
    return min((attack_cost(fight, unit, unit, known) for known in fight.profile(unit).attacks), default=inf)


def move_cost(fight: Fight, unit: Unit, payer: Unit, zone: Zone, *, barred: bool) -> int:
    if payer.id != unit.id:
        cost = fight.profile(payer).order_cost
    elif barred:
        cost = fight.game.rules.breakthrough_cost
    else:
        cost = fight.game.rules.move_cost
    # Hard ground slows a unit on its way in and on its way out, but once only.
    effects = fight.effects(unit)
    ahead = tuple(hazard for hazard in zone.conditions if hazard not in effects)
    return max(1, cost + total(bonuses(effects + ahead, "move")))


def clearing_costs(fight: Fight, unit: Unit) -> dict[str, int]:
    """The conditions that this unit could pay to be rid of now, by name."""
    price = "mend-cost" if fight.encounter.phase == "lull" else "clear-cost"
    borne = conditions.borne(fight, unit)
    return {each.name: each.modifiers[price] for each in borne if each.modifiers.get(price, 0) > 0}


def zone_weapon(fight: Fight, unit: Unit, known: Known) -> ZoneWeapon:
    """How the kind of zone that the unit stands in suits the weapon."""
    if not (unit.zone and known.kit):
        return _PLAIN
    by_family = fight.game.rules.zone_weapons.get(fight.zones[unit.zone].kind, {})
    return by_family.get(known.kit.family, _PLAIN)


@cache
def _improvised(cost: int) -> int:
    return round_half_up(Fraction(3 * cost, 2))


def defence_cost(fight: Fight, unit: Unit, known: Known) -> int:
    """Nothing if it was reserved; improvised, one and a half times its cost."""
    return 0 if known.name in unit.reserved else _improvised(cost_of(fight, unit, known))
