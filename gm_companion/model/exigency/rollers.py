"""Turning a sheet into one side of a check. Planning changes nothing."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import passives, scopes
from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.abilities.records import Ability, AbilityTest, Play
from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.checks import PERCENTILE, SAVE, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Attribute, Character, Speciality, Unit
from gm_companion.model.exigency.repertoire import MELEE
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import has_secrets, public_terms
from gm_companion.model.terms import Term, Terms, at_least, nonzero, situation, total

_ATTRIBUTES: dict[str, Attribute] = {name: name for name in ATTRIBUTES}
_EVASION = "Evasion"  # the one speciality that has a modifier to itself
OPPOSING = "opposing"
"""The kind of occasion for the defender's side of an attack or an opposed check."""


class Contestant(Struct, frozen=True):
    """One side of a check: a unit with its attribute, speciality or save, or else a bare `value` and `rank`."""

    unit: int = 0
    what: str = ""
    second: str = ""  # another speciality, used together with the first
    mod: int = 0
    value: int = 0
    rank: int = 0
    tags: tuple[str, ...] = ()  # what the check is for, such as `locks`


def speciality(fight: Fight, name: str) -> Speciality:
    found = fight.specialities().get(name)
    if found is None:
        raise Refusal(f"{name} is not a speciality in this campaign. Declare it first: speciality NAME ATTRIBUTE.")
    return found


def save(fight: Fight, unit: Unit, name: str, mod: int = 0, occasion: Occasion = NO_OCCASION) -> Roller:
    character = fight.character(unit)
    attribute = sheets.best_attribute(character, fight.save(name))
    hopeless = "" if character.attribute(attribute) else attribute
    terms = fight.save_terms(unit, name, occasion) + situation(mod)
    rolled = Roller(terms, die=SAVE, unit=unit.id, what=name, hopeless=hopeless)
    rolled = replace(rolled, occasion=fight.save_occasion(unit, name, occasion), counted=(name.lower(),))
    return replace(rolled, known=replace(rolled, terms=public_terms(terms))) if has_secrets(terms) else rolled


class _Numbers(Struct, frozen=True, kw_only=True):
    """All that goes into a percentile roll."""

    modifier: Term
    ranks: Mapping[str, int]  # by speciality
    extras: Terms  # conditions, a weapon's accuracy and the situation
    wider: Terms = ()  # of the critical range
    bonus: Terms  # on a critical success


def _multiplied(fight: Fight, name: str, value: int) -> Term:
    return Term("multiplied", fight.game.rules.multiplier * value, name, number=value)


def _worked_out(fight: Fight, side: Roller, numbers: _Numbers) -> Roller:
    rules = fight.game.rules
    best_rank = max(numbers.ranks.values(), default=0)
    fails_to = max(0, rules.critical_failure - best_rank)
    succeeds_from = rules.critical_success - best_rank - total(numbers.wider)
    # A critical failure keeps only the ranks and the penalties.
    ranks = [
        Term("multiplied-rank", rules.multiplier * rank, name, number=rank) for name, rank in numbers.ranks.items()
    ]
    penalties = [term for term in numbers.extras if term.value < 0]
    return replace(
        side,
        terms=(numbers.modifier, *numbers.extras),
        failed_terms=(*nonzero(*ranks), *penalties),
        fails_to=fails_to,
        succeeds_from=min(PERCENTILE + 1, max(fails_to + 1, succeeds_from)),
        critical_terms=at_least(numbers.bonus, 0),
    )


def _percentile(fight: Fight, side: Roller, numbers: _Numbers) -> Roller:
    """`side` says whose roll it is, and gets its numbers here."""
    rolled = _worked_out(fight, side, numbers)
    if not has_secrets(numbers.extras + numbers.wider + numbers.bonus):
        return rolled
    public = replace(
        numbers,
        extras=public_terms(numbers.extras),
        wider=public_terms(numbers.wider),
        bonus=public_terms(numbers.bonus),
    )
    return replace(rolled, known=_worked_out(fight, side, public))


def _modifier(fight: Fight, character: Character, used: list[Speciality]) -> tuple[Attribute, Term]:
    """The attribute in play, and the number that is multiplied. Of two specialities, the better attribute leads."""
    lead = max(used, key=lambda each: character.attribute(sheets.best_attribute(character, each)))
    attribute = sheets.best_attribute(character, lead)
    sheet = character.sheet
    competency = total(sheets.competency_terms(character, lead))
    competency += sum([sheet.ranks.get(each.name, 0) for each in used if each is not lead])
    trained = any(sheet.ranks.get(each.name) or each.name in sheet.competencies for each in used)
    if trained and (competency >= character.attribute(attribute) or fight.rule("competency-alone")):
        return attribute, _multiplied(fight, " and ".join([each.name for each in used]), competency)
    return attribute, _multiplied(fight, attribute, character.attribute(attribute))


def _specialities(fight: Fight, contestant: Contestant) -> list[Speciality]:
    names = [contestant.what, contestant.second] if contestant.second else [contestant.what]
    used = [speciality(fight, name) for name in names if name not in _ATTRIBUTES]
    if contestant.second and len({each.name for each in used if not each.save}) < 2:
        raise Refusal("Two at once must be two different specialities, not attributes or saves.", field="and")
    return used


def _bare(fight: Fight, contestant: Contestant) -> Roller:
    numbers = _Numbers(
        modifier=_multiplied(fight, "modifier", contestant.value),
        ranks={"speciality": contestant.rank},
        extras=situation(contestant.mod),
        bonus=(Term("critical", fight.game.rules.critical_bonus),),
    )
    return _percentile(fight, Roller((), die=PERCENTILE), numbers)


def _added_to_check(used: list[Speciality], occasion: Occasion) -> list[str]:
    """The modifiers that bear on its total."""
    added = ["checks"]
    if any(each.name == _EVASION for each in used):
        added.append("evasion")
    if occasion.play and occasion.play.ability.is_attack:
        added.append("attacks")
    return added


def roller(fight: Fight, contestant: Contestant, occasion: Occasion = NO_OCCASION) -> Roller:
    """The test of the occasion's ability, if it has one, adds its modifier and may name the attribute."""
    if not contestant.unit:
        return _bare(fight, contestant)
    unit = fight.unit(contestant.unit)
    character = fight.character(unit)
    sheet = character.sheet
    used = _specialities(fight, contestant)
    occasion = replace(occasion, tags=occasion.tags + contestant.tags)
    ability = occasion.play.ability if occasion.play else Ability()
    test = ability.test or AbilityTest()
    if not used:
        attribute = _ATTRIBUTES[contestant.what]
        modifier = _multiplied(fight, attribute, character.attribute(attribute))
    elif used[0].save:
        return save(fight, unit, contestant.what, contestant.mod + test.modifier, occasion)
    else:
        if test.attribute in _ATTRIBUTES:
            used = [replace(each, attributes=(_ATTRIBUTES[test.attribute],)) for each in used]
        attribute, modifier = _modifier(fight, character, used)
    skills = tuple(each.name for each in used)
    occasion = replace(occasion, kinds=(*occasion.kinds, "check"), skills=skills, attribute=attribute)
    influences = passives.influences(fight, unit) + occasion.this_once

    def bonuses(*modifiers: str) -> Terms:
        return tuple(
            term for each in modifiers for term in passives.bonuses_from(fight, unit, influences, each, occasion)
        )

    added = _added_to_check(used, occasion)
    numbers = _Numbers(
        modifier=modifier,
        ranks={name: sheet.ranks.get(name, 0) for name in skills},
        extras=bonuses(*added) + nonzero(Term("gear", test.modifier, ability.name)) + situation(contestant.mod),
        wider=(Term("critical", sheet.critical_range), *bonuses("critical-range")),
        bonus=(Term("critical", fight.game.rules.critical_bonus + sheet.critical_bonus), *bonuses("critical-bonus")),
    )
    side = Roller(
        (),
        die=PERCENTILE,
        unit=unit.id,
        what=" and ".join(filter(None, (contestant.what, contestant.second))),
        hopeless="" if character.attribute(attribute) else attribute,
        occasion=occasion,
        counted=(*added, "critical-range", "critical-bonus"),
    )
    return _percentile(fight, side, numbers)


def own_occasion(play: Play, other: int = 0) -> Occasion:
    """An ability as its user sees it, with the modifiers that are for this use alone."""
    return Occasion(other=other, play=play, this_once=play.ability.for_one_use)


def rolled_by_user(ability: Ability) -> str:
    """The speciality or attribute that its test calls for."""
    if named := ability.skill or (ability.test and ability.test.attribute):
        return named
    if ability.is_attack:
        return "Ranged" if ability.is_ranged else MELEE
    return "WIL"


def rolled_by_target(test: AbilityTest) -> str:
    usual = {"attack": _EVASION, "save": "Resistance"}
    return test.against or usual.get(test.kind, "WIL")


def is_save(fight: Fight, name: str) -> bool:
    """Whether this attribute, speciality or save is rolled on a d10. Refuses a name that is none of them."""
    return name not in _ATTRIBUTES and speciality(fight, name).save


def user_roller(fight: Fight, play: Play, other: int = 0, mod: int = 0) -> Roller:
    contestant = Contestant(unit=play.user, what=rolled_by_user(play.ability), mod=mod)
    return roller(fight, contestant, own_occasion(play, other))


def target_roller(fight: Fight, play: Play, target: int, mod: int = 0) -> Roller:
    """It knows the ability by its kind and tags alone: a bonus to Ranged is no help in evading a shot."""
    test = play.ability.test
    assert test
    faced = replace(play, ability=replace(play.ability, skill="", test=None))
    kind = "save" if test.kind == "save" else OPPOSING
    occasion = Occasion(other=play.user, play=faced, kinds=(kind,), tags=scopes.tags_of(play))
    return roller(fight, Contestant(unit=target, what=rolled_by_target(test), mod=mod), occasion)


def tags_with_bonuses(fight: Fight, unit: Unit) -> list[str]:
    """What a check could be said to be for, to bring in one of this unit's modifiers or to shut one out."""
    on_checks = ("checks", "evasion", "critical-range", "critical-bonus", *map(str.lower, fight.specialities()))
    modifiers = [each for bearing in passives.influences(fight, unit) for each in bearing.modifiers]
    clauses = [clause for each in modifiers if each.what in on_checks for clause in each.only]
    return list(dict.fromkeys(name for clause in clauses if clause.fact == "tag" for name in clause.names))


def flat(rolled: Roller) -> Roller:
    """The same side with its die, and so its criticals, taken away."""
    known = flat(rolled.known) if rolled.known else None
    return Roller(
        rolled.terms,
        unit=rolled.unit,
        what=rolled.what,
        hopeless=rolled.hopeless,
        known=known,
        occasion=rolled.occasion,
        counted=rolled.counted,
    )
