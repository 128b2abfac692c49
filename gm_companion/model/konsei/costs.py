"""What each thing that a unit may do costs in Energy, and what the ground does to a weapon."""

from fractions import Fraction
from functools import cache
from math import inf

from gm_companion.model import conditions
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit, Zone
from gm_companion.model.konsei.rules import ZoneWeapon
from gm_companion.model.terms import total

DISCOUNTS = ("discount", "full-discount", "free")
RESERVING = "reserve"
"""The kind of occasion for paying in advance."""

_PLAIN = ZoneWeapon()


def is_begun(unit: Unit, play: Play) -> bool:
    """Whether the first of its two breaths has been paid for."""
    return bool(play.ability.cost.later) and unit.is_in_stance(play.ability.name)


def cost_of(fight: Fight, unit: Unit, play: Play) -> int:
    """A maneuver's cost here and now. A discount never takes it below 1, unless it says so."""
    maneuver = play.ability
    cost = maneuver.cost.later if is_begun(unit, play) else maneuver.cost.energy
    change = 0
    if maneuver.kind != "upkeep":
        change += zone_weapon(fight, unit, play).cost
    elif unit.zone and fight.zones[unit.zone].kind == "rear":
        change -= 1
    full_discount = 0
    if maneuver.modifiers or not fight.watchers.modifiers.isdisjoint(DISCOUNTS):
        influences = passives.influences(fight, unit, DISCOUNTS) + maneuver.for_one_use
        influences = tuple([each for each in influences if not each.own_modifiers.keys().isdisjoint(DISCOUNTS)])
        if influences:
            occasion = Occasion(other=next(iter(play.targets), 0), play=play)
            discount, full_discount, free = [
                total(passives.bonuses_from(fight, unit, influences, what, occasion)) for what in DISCOUNTS
            ]
            if free:
                return 0
            change -= discount
    return max(0, max(min(1, cost), cost + change) - full_discount)


def reserving_cost(fight: Fight, unit: Unit, known: Known) -> int:
    return cost_of(fight, unit, known.played_by(unit, kinds=(RESERVING,)))


def order_cost(fight: Fight, leader: Unit) -> int:
    cost = fight.profile(leader).order_cost
    return max(1, cost - passives.bonus(fight, leader, "order-discount"))


def use_cost(fight: Fight, unit: Unit, payer: Unit, play: Play) -> int:
    """An order buys one plain attack, whatever its own cost. Any other maneuver of a squad costs its leader in full."""
    is_plain_attack = play.ability.is_attack and play.ability.kind in ("", "technique")
    if payer.id != unit.id and is_plain_attack:
        return order_cost(fight, payer)
    return cost_of(fight, unit, play)


def cheapest_attack(fight: Fight, unit: Unit) -> float:
    """Of those that it pays for itself. Infinite for one that has no attack."""
    return min((cost_of(fight, unit, known.played_by(unit)) for known in fight.profile(unit).attacks), default=inf)


def flight_cost(fight: Fight, unit: Unit, zone: Zone) -> int:
    """What it pays to fly to that zone, or 0 if it cannot. It flies between Outside and anywhere."""
    if not unit.zone or "outside" not in (zone.kind, fight.zones[unit.zone].kind):
        return 0
    return min((term.value for term in passives.bonuses(fight, unit, "flight") if term.value > 0), default=0)


def move_cost(fight: Fight, unit: Unit, payer: Unit, zone: Zone, *, barred: bool) -> int:
    if payer.id != unit.id:
        cost = order_cost(fight, payer)
    elif barred:
        cost = fight.game.rules.breakthrough_cost
    else:
        cost = flight_cost(fight, unit, zone) or fight.game.rules.move_cost
    # Hard ground slows a unit on its way in and on its way out, but once only, since it has one name.
    on_the_way = Occasion(kinds=("breakthrough",) if barred else (), this_once=zone.conditions)
    return max(1, cost + passives.bonus(fight, unit, "move", on_the_way))


def clearing_costs(fight: Fight, unit: Unit) -> dict[str, int]:
    """The conditions that this unit could pay to be rid of now, by name."""
    price = "mend-cost" if fight.encounter.phase == "lull" else "clear-cost"
    return {each.name: each.amount(price) for each in conditions.borne(fight, unit) if each.amount(price) > 0}


def zone_weapon(fight: Fight, unit: Unit, play: Play) -> ZoneWeapon:
    """How the kind of zone that the unit stands in suits the weapon."""
    if not (unit.zone and play.family):
        return _PLAIN
    return fight.game.rules.zone_weapons.get(fight.zones[unit.zone].kind, {}).get(play.family, _PLAIN)


@cache
def _improvised(cost: int) -> int:
    return round_half_up(Fraction(3 * cost, 2))


def defence_cost(fight: Fight, unit: Unit, known: Known) -> int:
    """Nothing if it was reserved; improvised, one and a half times its cost."""
    return 0 if known.name in unit.reserved else _improvised(cost_of(fight, unit, known.played_by(unit)))


def trigger_cost(fight: Fight, unit: Unit, play: Play) -> int:
    """Nothing for a counter that was set in advance, or outside a fight."""
    is_free = play.ability.name in unit.reserved or fight.encounter.phase == "setup"
    return 0 if is_free or not play.ability.cost.energy else cost_of(fight, unit, play)
