"""Turning a sheet into one side of a check. Planning changes nothing."""

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.checks import PERCENTILE, SAVE, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Attribute, Character, Speciality, Unit, Weapon
from gm_companion.model.exigency.sheets import nonzero
from gm_companion.model.parts import situation, total
from gm_companion.model.records import Parts
from gm_companion.model.refusal import Refusal

_ATTRIBUTES: dict[str, Attribute] = {name: name for name in ATTRIBUTES}


class Attempt(Struct, frozen=True):
    """What one side rolls: a unit's attribute, speciality or save, or with no unit a bare `value` and `rank`."""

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
    return Roller(fight.save_parts(unit, name) + situation(mod), SAVE, unit.id, name, hopeless=hopeless)


def _percentile(
    fight: Fight, modifier: tuple[str, int], ranks: Parts, extras: Parts, wider: int = 0, bonus: int = 0
) -> Roller:
    rules = fight.game.rules
    rank = max([value for _, value in ranks], default=0)
    fails_to = max(0, rules.critical_failure - rank)
    trained = tuple([(f"{name} rank {value}", rules.multiplier * value) for name, value in nonzero(*ranks)])
    return Roller(
        parts=((f"{modifier[0]} {modifier[1]}", rules.multiplier * modifier[1]), *extras),
        die=PERCENTILE,
        failed_parts=trained + tuple([part for part in extras if part[1] < 0]),
        fails_to=fails_to,
        succeeds_from=min(PERCENTILE + 1, max(fails_to + 1, rules.critical_success - rank - wider)),
        critical_bonus=max(0, rules.critical_bonus + bonus),
    )


def _modifier(fight: Fight, character: Character, used: list[Speciality]) -> tuple[Attribute, tuple[str, int]]:
    """The attribute in play, and the number that is multiplied. Of two specialities, the better attribute leads."""
    lead = max(used, key=lambda each: character.attribute(sheets.best_attribute(character, each)))
    attribute, sheet = sheets.best_attribute(character, lead), character.sheet
    competency = total(sheets.competency_parts(character, lead))
    competency += sum([sheet.ranks.get(each.name, 0) for each in used if each is not lead])
    trained = any(sheet.ranks.get(each.name) or each.name in sheet.competencies for each in used)
    if trained and (competency >= character.attribute(attribute) or fight.rule("competency-alone")):
        return attribute, (" and ".join([each.name for each in used]), competency)
    return attribute, (attribute, character.attribute(attribute))


def _specialities(fight: Fight, attempt: Attempt) -> list[Speciality]:
    names = [attempt.what, attempt.second] if attempt.second else [attempt.what]
    used = [speciality(fight, name) for name in names if name not in _ATTRIBUTES]
    if attempt.second and len({each.name for each in used if not each.save}) < 2:
        raise Refusal("Two at once must be two different specialities, not attributes or saves.", key="and")
    return used


def roller(fight: Fight, attempt: Attempt, weapon: Weapon | None = None) -> Roller:
    """With a `weapon`, the check is an attack."""
    if not attempt.unit:
        ranks = (("speciality", attempt.rank),)
        return _percentile(fight, ("modifier", attempt.value), ranks, situation(attempt.mod))
    unit = fight.unit(attempt.unit)
    character, used = fight.character(unit), _specialities(fight, attempt)
    sheet = character.sheet
    if not used:
        attribute = _ATTRIBUTES[attempt.what]
        modifier: tuple[str, int] = (attribute, character.attribute(attribute))
    elif used[0].save:
        return save(fight, unit, attempt.what, attempt.mod)
    else:
        attribute, modifier = _modifier(fight, character, used)
    extras = fight.bonuses(unit, "checks")
    wider = sheet.critical_range + total(fight.bonuses(unit, "critical-range"))
    bonus = sheet.critical_bonus + total(fight.bonuses(unit, "critical-bonus"))
    if "Evasion" in (attempt.what, attempt.second):
        extras += fight.bonuses(unit, "evasion")
    if weapon:
        extras += fight.bonuses(unit, "attacks") + nonzero((weapon.name, weapon.accuracy))
        wider, bonus = wider + weapon.critical_range, bonus + weapon.critical_bonus
    own = tuple([(each.name, sheet.ranks.get(each.name, 0)) for each in used])
    return replace(
        _percentile(fight, modifier, own, extras + situation(attempt.mod), wider, bonus),
        unit=unit.id,
        what=" and ".join(filter(None, (attempt.what, attempt.second))),
        hopeless="" if character.attribute(attribute) else attribute,
    )


def flat(rolled: Roller) -> Roller:
    """The same side with its die, and so its criticals, taken away."""
    return Roller(rolled.parts, 0, rolled.unit, rolled.what, hopeless=rolled.hopeless)
