"""What is added to a 2d10. Every roll's modifier is put together here, and nowhere else."""

from gm_companion.model.konsei.costs import zone_weapon
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Attribute, Roll, Unit
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms
from gm_companion.model.terms import Term, Terms, at_most, bonuses, total


def capped_roll(fight: Fight, unit: int, terms: Terms, *, saint: bool = False) -> Roll:
    terms = at_most(terms, fight.game.rules.modifier_cap)
    return Roll(unit, terms, total(terms), saint=saint)


def roll_for(
    fight: Fight, unit: Unit, attribute: Attribute | None, skill: str, extras: Terms = (), *, careful: bool = False
) -> Roll:
    """A roll on an attribute, a skill or both. With no attribute named, the skill uses the best that it may."""
    profile = fight.profile(unit)
    attribute = attribute or profile.best_attribute(skill)
    terms: Terms = (Term("attribute", profile.attribute(attribute), attribute.title()),)
    stage = profile.stage(skill)
    if skill:
        bonus = fight.game.rules.stages[stage].bonus
        terms += (Term("skill", bonus, skill, of=stage.title()),)
        if careful and bonus > 0:
            terms += (Term("careful", bonus),)
    terms += bonuses(fight.effects(unit), "checks") + extras
    return capped_roll(fight, unit.id, terms, saint=stage == "saint")


def attribute_roll(fight: Fight, unit: Unit, attribute: Attribute) -> Roll:
    return roll_for(fight, unit, attribute, "")


def skill_roll(fight: Fight, unit: Unit, skill: str) -> Roll:
    return roll_for(fight, unit, None, skill)


def maneuver_roll(fight: Fight, unit: Unit, known: Known, this_once: Terms = ()) -> Roll:
    """An attack or a defence as the unit would roll it now. `this_once` is what holds for one roll only."""
    maneuver = known.maneuver
    extras: Terms = ()
    if maneuver.modifier:
        extras += (Term("maneuver", maneuver.modifier, known.name),)
    if maneuver.use == "attack":
        edge = zone_weapon(fight, unit, known).attack
        if edge and known.kit:
            extras += (Term("weapon-ground", edge, known.kit.family, of=fight.zones[unit.zone].kind.title()),)
        extras += bonuses(fight.effects(unit), "attacks")
    else:
        extras += bonuses(fight.effects(unit), "parries")
    return roll_for(fight, unit, maneuver.attribute, maneuver.skill, extras + this_once)


def known_terms(fight: Fight, roll: Roll) -> Terms:
    """The modifier as it would be without secrets."""
    return at_most(public_terms(roll.terms), fight.game.rules.modifier_cap)


def called_modifier(fight: Fight, roll: Roll) -> int:
    """What is counted in a total that is called out. A player cannot add what they do not know of."""
    if knows_numbers_of(fight.units.get(roll.unit)):
        return total(known_terms(fight, roll))
    return roll.modifier
