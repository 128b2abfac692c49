"""What a maneuver costs, and what the ground does to a weapon."""

from fractions import Fraction
from functools import cache

from gm_companion.model.dice.source import round_half_up
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Unit
from gm_companion.model.konsei.rules import ZoneWeapon
from gm_companion.model.terms import bonuses, total

_PLAIN = ZoneWeapon()


def cost_of(fight: Fight, unit: Unit, known: Known) -> int:
    """A maneuver's cost here and now. A discount never takes it below 1."""
    maneuver = known.maneuver
    change = -total(bonuses(fight.effects(unit), "discount"))
    if unit.zone:
        if maneuver.kind == "upkeep":
            change -= fight.zones[unit.zone].kind == "rear"
        elif known.kit:
            change += zone_weapon(fight, unit, known).cost
    return max(min(1, maneuver.cost), maneuver.cost + change) if change else maneuver.cost


def zone_weapon(fight: Fight, unit: Unit, known: Known) -> ZoneWeapon:
    by_family = fight.game.rules.zone_weapons.get(fight.zones[unit.zone].kind, {}) if unit.zone else {}
    return by_family.get(known.kit.family, _PLAIN) if known.kit else _PLAIN


@cache
def _improvised(cost: int) -> int:
    return round_half_up(Fraction(3 * cost, 2))


def defence_cost(fight: Fight, unit: Unit, known: Known) -> int:
    """Nothing if it was reserved; improvised, one and a half times its cost."""
    return 0 if known.name in unit.reserved else _improvised(cost_of(fight, unit, known))
