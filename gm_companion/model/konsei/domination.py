"""Who holds each zone."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from msgspec import Struct

from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit, Zone
from gm_companion.model.log import signed_terms
from gm_companion.model.saved import Side
from gm_companion.model.terms import Term, Terms, nonzero, total
from gm_companion.model.views import Control

_COUNTING = Occasion(decides_holding=True)
_OF_DOMINATION = ("domination", "front-domination", "domination-percent")
_TENTHS = 10  # the rules give each rank's Domination in tenths


class Share(Struct, frozen=True):
    """One unit's Domination: a fraction and its `extras`. The fraction is two integers, as Fractions are slow."""

    unit: Unit
    numerator: int
    denominator: int
    extras: Terms

    @property
    def own(self) -> float:
        """Without the extras. For showing, and never for a sum."""
        return self.numerator / self.denominator


def share(fight: Fight, unit: Unit, zone: Zone) -> Share:
    profile = fight.profile(unit)
    facts = fight.game.rules.ranks[profile.rank]
    members = fight.members(unit)
    if profile.sheet.domination is not None:
        numerator, denominator = profile.sheet.domination * members, profile.size
    elif profile.is_squad and facts.squad:
        numerator, denominator = facts.squad * members, _TENTHS * profile.size
    else:
        numerator, denominator = facts.alone * members, _TENTHS
    if zone.kind == "core":  # bonuses and auras are void
        return Share(unit, numerator, denominator, ())
    influences = passives.influences(fight, unit, _OF_DOMINATION)
    percent = total(passives.bonuses_from(fight, unit, influences, "domination-percent", _COUNTING))
    if percent:
        numerator *= 100 + percent
        denominator *= 100
    extras: Terms = (Term("attribute", profile.aura, "Presence"),) if profile.aura else ()
    extras += passives.bonuses_from(fight, unit, influences, "domination", _COUNTING)
    if zone.kind == "front":
        extras += passives.bonuses_from(fight, unit, influences, "front-domination", _COUNTING)
    return Share(unit, numerator, denominator, extras)


def _ground(zone: Zone, side: Side) -> Terms:
    bonus, swing = (zone.ally_bonus, zone.ally_swing) if side == "ally" else (zone.enemy_bonus, zone.enemy_swing)
    return nonzero(Term("ground", 0 if zone.kind == "core" else bonus), Term("swing", swing))


def _exact(fight: Fight, zone: Zone, side: Side, shares: list[Share]) -> Fraction:
    whole = total(_ground(zone, side)) + sum(total(each.extras) for each in shares)
    if fight.rule("round-each-share"):
        return Fraction(whole + sum(round_half_up(Fraction(each.numerator, each.denominator)) for each in shares))
    by_denominator: dict[int, int] = {}
    for each in shares:
        by_denominator[each.denominator] = by_denominator.get(each.denominator, 0) + each.numerator
    common = lcm(*by_denominator)
    return Fraction(whole * common + sum(top * (common // bottom) for bottom, top in by_denominator.items()), common)


def _shares(fight: Fight, zone: Zone, side: Side, units: Iterable[Unit]) -> list[Share]:
    return [
        share(fight, unit, zone)
        for unit in units
        if unit.zone == zone.id and unit.side == side and fight.standing(unit)
    ]


def side_total(fight: Fight, zone: Zone, side: Side, units: Iterable[Unit]) -> int:
    rounded = max(0, round_half_up(_exact(fight, zone, side, _shares(fight, zone, side, units))))
    return min(rounded, zone.narrow) if zone.narrow else rounded


def is_settled(fight: Fight) -> bool:
    """Whether the totals hold for as long as `Scene.derived` does. A scope may ask about more, such as Wounds."""
    return fight.watchers.scoped.isdisjoint(_OF_DOMINATION)


def blockades(fight: Fight, zone: Zone, side: Side) -> bool:
    """Whether that side is at the cap of a Narrow Path."""
    if zone.narrow is None:
        return False
    key = ("blockades", zone.id, side, fight.shares_auras)
    found: bool | None = fight.derived.get(key)
    if found is None:
        found = side_total(fight, zone, side, fight.units.values()) == zone.narrow
        if is_settled(fight) and zone is fight.zones.get(zone.id):
            fight.derived[key] = found
    return found


def control(fight: Fight, zone: Zone, units: Iterable[Unit]) -> Control:
    units = list(units)
    allies = side_total(fight, zone, "ally", units)
    enemies = side_total(fight, zone, "enemy", units)
    lead = abs(allies - enemies)
    holder: Side | None = None
    if lead:
        holder = "ally" if allies > enemies else "enemy"
    if max(allies, enemies) == zone.narrow:
        verdict = "Blockade" if lead else "Both blockade"
    elif lead:
        verdict = "Complete Control" if lead >= fight.game.rules.complete_control else "Advantage"
    else:
        verdict = "Contested" if allies else "Open"
    return Control(allies=allies, enemies=enemies, holder=holder, verdict=verdict)


def controls(fight: Fight) -> dict[int, Control]:
    present: dict[int, list[Unit]] = {}
    for unit in fight.units.values():
        present.setdefault(unit.zone, []).append(unit)
    return {id: control(fight, zone, present.get(id, ())) for id, zone in fight.zones.items()}


def working(fight: Fight, zone: Zone, side: Side) -> list[str]:
    """How a side's total is made, a line for each unit and each bonus of the ground."""
    shares = _shares(fight, zone, side, fight.units.values())
    lines = [", ".join([f"{each.own:.3g} {fight.name(each.unit)}", *signed_terms(each.extras)]) for each in shares]
    lines += signed_terms(_ground(zone, side))
    exact = _exact(fight, zone, side, shares)
    result = side_total(fight, zone, side, fight.units.values())
    if exact != result:
        why = "the Narrow Path caps it at" if result == zone.narrow and exact > result else "which counts as"
        lines.append(f"= {float(exact):.4g}, {why} {result}")
    return lines
