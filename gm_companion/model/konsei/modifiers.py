"""What is added to a 2d10. Every roll's modifier is put together here, and nowhere else."""

from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import AbilityTest, Play
from gm_companion.model.konsei import domination
from gm_companion.model.konsei.costs import zone_weapon
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Attribute, Roll, Unit, as_attribute
from gm_companion.model.secrecy import sight
from gm_companion.model.secrecy.sums import knows_numbers_of, public_terms
from gm_companion.model.terms import Term, Terms, at_most, total


def capped_roll(fight: Fight, unit: int, terms: Terms, *, saint: bool = False) -> Roll:
    terms = at_most(terms, fight.game.rules.modifier_cap)
    return Roll(unit, terms, total(terms), saint=saint)


def check_occasion(skill: str, other: int = 0, *, is_opposed: bool = False) -> Occasion:
    """A check on an attribute alone, against a number, is a save."""
    return Occasion(other=other, kinds=("check",) if skill or is_opposed else ("check", "save"))


def occasion_of_check(roll: Roll, other: int = 0, *, is_opposed: bool = False) -> Occasion:
    """For a check that has been made."""
    skill = next((term.name for term in roll.terms if term.source == "skill"), "")
    return check_occasion(skill, other, is_opposed=is_opposed)


def roll_for(
    fight: Fight,
    unit: Unit,
    attribute: Attribute | None,
    skill: str,
    extras: Terms = (),
    *,
    careful: bool = False,
    occasion: Occasion | None = None,
    modifier: str = "",
) -> Roll:
    """A roll on an attribute, a skill or both. With no attribute named, the skill uses its own.

    `modifier` is the one that counts for this kind of roll, beside that for every roll.
    """
    profile = fight.profile(unit)
    attribute = attribute or fight.attribute_for(unit, skill)
    terms: Terms = (Term("attribute", profile.attribute(attribute), attribute.title()),)
    stage = profile.stage(skill)
    if skill:
        bonus = fight.game.rules.stages[stage].bonus
        terms += (Term("skill", bonus, skill, of=stage.title()),)
        if careful and bonus > 0:
            terms += (Term("careful", bonus),)
    occasion = replace(occasion or check_occasion(skill), skills=(skill,), attribute=attribute)
    influences = passives.influences(fight, unit, ("checks", modifier)) + occasion.this_once
    terms += passives.bonuses_from(fight, unit, influences, "checks", occasion)
    if modifier:
        terms += passives.bonuses_from(fight, unit, influences, modifier, occasion)
    return capped_roll(fight, unit.id, terms + extras, saint=stage == "saint")


def attribute_roll(fight: Fight, unit: Unit, attribute: Attribute) -> Roll:
    return roll_for(fight, unit, attribute, "")


def skill_roll(fight: Fight, unit: Unit, skill: str) -> Roll:
    return roll_for(fight, unit, None, skill)


def own_occasion(play: Play, other: int = 0) -> Occasion:
    """A maneuver as its user sees it, with the modifiers that count for this use alone."""
    return Occasion(other=other, play=play, this_once=play.ability.for_one_use)


def _blockade_edge(fight: Fight, unit: Unit, family: str) -> Terms:
    """Long weapons hold a Narrow Path, and short ones do not. The players count it if they would see a blockade."""
    edge = fight.game.rules.blockade_weapons.get(family)
    if not (edge and unit.zone and fight.zones[unit.zone].narrow):
        return ()

    def blockades(scene: Fight) -> bool:
        return domination.blockades(scene, scene.zones[unit.zone], unit.side)

    term = Term("weapon-ground", edge, family, of="blockade")
    is_so = blockades(fight)
    if not (fight.log.kept and sight.is_unforeseen(fight, fight.zones[unit.zone], blockades)):
        return (term,) if is_so else ()
    return (replace(term, secret=True),) if is_so else (term, replace(term, value=-edge, secret=True))


def maneuver_roll(fight: Fight, unit: Unit, play: Play, other: int = 0, this_once: Terms = ()) -> Roll:
    """The user's own roll for a maneuver, as it would be now. `this_once` is what holds for one roll only."""
    maneuver = play.ability
    test = maneuver.test or AbilityTest()
    skill = maneuver.skill if maneuver.skill in fight.game.rules.skills else ""
    attribute = as_attribute(test.attribute)
    occasion = own_occasion(play, other)
    extras: Terms = (Term("maneuver", test.modifier, maneuver.name),) if test.modifier else ()
    modifier = ""
    if maneuver.when == "defence":
        modifier = "parries"
    elif maneuver.is_attack:
        modifier = "attacks"
        if edge := zone_weapon(fight, unit, play).attack:
            extras += (Term("weapon-ground", edge, play.family, of=fight.zones[unit.zone].kind.title()),)
        extras += _blockade_edge(fight, unit, play.family)
    else:
        occasion = replace(occasion, kinds=("check",))
    if modifier or not skill:
        attribute = attribute or "courage"
    return roll_for(fight, unit, attribute, skill, extras + this_once, occasion=occasion, modifier=modifier)


def resisting_roll(fight: Fight, unit: Unit, play: Play) -> Roll:
    """A target's save against a maneuver, or its side of an opposed check."""
    against = play.ability.test.against if play.ability.test else ""
    skill = against if against in fight.game.rules.skills else ""
    attribute = None if skill else as_attribute(against) or "courage"
    is_opposed = play.ability.test is not None and play.ability.test.kind == "opposed"
    occasion = replace(
        check_occasion(skill, play.user, is_opposed=is_opposed), tags=(*play.ability.tags, play.ability.name)
    )
    return roll_for(fight, unit, attribute, skill, occasion=occasion)


def use_up(fight: Fight, roll: Roll, occasion: Occasion, *modifiers: str) -> None:
    """Takes away what was good for one roll, and went into this one."""
    unit = fight.units.get(roll.unit)
    if unit and (unit.stance or unit.conditions or fight.characters[unit.character].conditions):
        skills = tuple(term.name for term in roll.terms if term.source == "skill")
        attribute = next((term.name.lower() for term in roll.terms if term.source == "attribute"), "")
        passives.use_up(fight, unit, ("checks", *modifiers), replace(occasion, skills=skills, attribute=attribute))


def known_terms(fight: Fight, roll: Roll) -> Terms:
    """The modifier as it would be without secrets."""
    return at_most(public_terms(roll.terms), fight.game.rules.modifier_cap)


def called_modifier(fight: Fight, roll: Roll) -> int:
    """What is counted in a total that is called out. A player cannot add what they do not know of."""
    if knows_numbers_of(fight.units.get(roll.unit)):
        return total(known_terms(fight, roll))
    return roll.modifier
