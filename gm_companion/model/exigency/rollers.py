"""Turning a sheet into one side of a check. Planning changes nothing."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.checks import PERCENTILE, SAVE, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Attribute, Character, Speciality, Unit, Weapon
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.sums import has_secrets, public_terms
from gm_companion.model.terms import Term, Terms, at_least, nonzero, situation, total

_ATTRIBUTES: dict[str, Attribute] = {name: name for name in ATTRIBUTES}
_EVASION = "Evasion"  # the one speciality that conditions have a modifier for


class Contestant(Struct, frozen=True):
    """One side of a check: a unit with its attribute, speciality or save, or else a bare `value` and `rank`."""

    unit: int = 0
    what: str = ""
    second: str = ""  # another speciality, used together with the first
    mod: int = 0
    value: int = 0
    rank: int = 0


def speciality(fight: Fight, name: str) -> Speciality:
    found = fight.specialities().get(name)
    if found is None:
        raise Refusal(f"{name} is not a speciality in this campaign. Declare it first: speciality NAME ATTRIBUTE.")
    return found


def save(fight: Fight, unit: Unit, name: str, mod: int = 0) -> Roller:
    character = fight.character(unit)
    attribute = sheets.best_attribute(character, fight.save(name))
    hopeless = "" if character.attribute(attribute) else attribute
    terms = fight.save_terms(unit, name) + situation(mod)
    rolled = Roller(terms, die=SAVE, unit=unit.id, what=name, hopeless=hopeless)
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


def attacker(fight: Fight, unit: Unit, weapon: Weapon, mod: int = 0) -> Roller:
    return roller(fight, Contestant(unit=unit.id, what=weapon.speciality, mod=mod), weapon)


def roller(fight: Fight, contestant: Contestant, weapon: Weapon | None = None) -> Roller:
    """With a `weapon`, the check is an attack."""
    critical = fight.game.rules.critical_bonus
    if not contestant.unit:
        numbers = _Numbers(
            modifier=_multiplied(fight, "modifier", contestant.value),
            ranks={"speciality": contestant.rank},
            extras=situation(contestant.mod),
            bonus=(Term("critical", critical),),
        )
        return _percentile(fight, Roller((), die=PERCENTILE), numbers)
    unit = fight.unit(contestant.unit)
    character = fight.character(unit)
    used = _specialities(fight, contestant)
    sheet = character.sheet
    if not used:
        attribute = _ATTRIBUTES[contestant.what]
        modifier = _multiplied(fight, attribute, character.attribute(attribute))
    elif used[0].save:
        return save(fight, unit, contestant.what, contestant.mod)
    else:
        attribute, modifier = _modifier(fight, character, used)
    extras = fight.bonuses(unit, "checks")
    wider = sheet.critical_range
    bonus = critical + sheet.critical_bonus
    if _EVASION in (contestant.what, contestant.second):
        extras += fight.bonuses(unit, "evasion")
    if weapon:
        extras += fight.bonuses(unit, "attacks") + nonzero(Term("gear", weapon.accuracy, weapon.name))
        wider += weapon.critical_range
        bonus += weapon.critical_bonus
    numbers = _Numbers(
        modifier=modifier,
        ranks={each.name: sheet.ranks.get(each.name, 0) for each in used},
        extras=extras + situation(contestant.mod),
        wider=(Term("critical", wider), *fight.bonuses(unit, "critical-range")),
        bonus=(Term("critical", bonus), *fight.bonuses(unit, "critical-bonus")),
    )
    what = " and ".join(filter(None, (contestant.what, contestant.second)))
    hopeless = "" if character.attribute(attribute) else attribute
    return _percentile(fight, Roller((), die=PERCENTILE, unit=unit.id, what=what, hopeless=hopeless), numbers)


def flat(rolled: Roller) -> Roller:
    """The same side with its die, and so its criticals, taken away."""
    known = flat(rolled.known) if rolled.known else None
    return Roller(rolled.terms, unit=rolled.unit, what=rolled.what, hopeless=rolled.hopeless, known=known)
