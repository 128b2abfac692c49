"""Damage as it is written, and the weapons that a unit has at hand."""

import re

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, MOST_DICE, MOST_SIDES, Strike, Unit, Weapon
from gm_companion.model.names import MINUS_SIGNS, brief, fold, read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import Term, Terms, nonzero

_ATTRIBUTES = {name.lower(): name for name in ATTRIBUTES}
_ADDED = rf"\+({'|'.join(_ATTRIBUTES)})"
_STRIKE = re.compile(rf"(?:([0-9]*)d([0-9]+)|([0-9]+))(?:{_ADDED})?([+-][0-9]+)?(?:{_ADDED})?")
_SPACING = re.compile(r"(?<![0-9\s])\s+|\s+(?![0-9\s])")  # but not between figures: `2d6 3` is no 2d63


def read_strike(text: str, key: str, pierce: int = 0) -> Strike:
    """`7`, `2d6+1` or `1d8+STR`."""
    found = _STRIKE.fullmatch(_SPACING.sub("", fold(brief(text)).translate(MINUS_SIGNS)))
    if not found or (found[4] and found[6]):
        given = f', not "{brief(text)}"' if text.strip() else ""
        raise Refusal(f"{key} must be a number or dice, such as 7 or 2d6+1{given}.", field=key)
    count, sides, fixed, attribute, bonus, later = found.groups("")
    return Strike(
        dice=read_number(count or "1", f"{key} dice", 1, MOST_DICE) if sides else 0,
        sides=read_number(sides or "6", f"{key} sides", 1, MOST_SIDES),
        bonus=read_number(fixed or "0", key, 0) + read_number(bonus or "0", key),
        attribute=_ATTRIBUTES.get(attribute or later),
        pierce=pierce,
    )


def strike_text(strike: Strike) -> str:
    """As `read_strike` takes it, so without the piercing."""
    terms = (f"{strike.dice}d{strike.sides}" if strike.dice else "", strike.bonus, strike.attribute)
    return "+".join(str(term) for term in terms if term).replace("+-", "-") or "0"


def own_terms(strike: Strike) -> Terms:
    """What a strike adds to its dice, whoever deals it."""
    return nonzero(Term("bonus" if strike.dice else "damage", strike.bonus))


def damage_terms(fight: Fight, unit: Unit, weapon: Weapon, strike: Strike) -> Terms:
    """All that is added to the dice when this unit strikes now."""
    character, terms = fight.character(unit), own_terms(strike)
    if strike.attribute:
        terms += (Term("attribute", character.attribute(strike.attribute), strike.attribute),)
    terms += nonzero(Term("rank", character.sheet.ranks.get(weapon.speciality, 0), weapon.speciality))
    return terms + fight.bonuses(unit, "damage")


def at_hand(fight: Fight, unit: Unit) -> dict[str, Weapon]:
    """The first is the one that it attacks with unless told otherwise."""
    weapons = {weapon.name: weapon for weapon in fight.character(unit).sheet.gear}
    weapons.setdefault(fight.game.rules.unarmed.name, fight.game.rules.unarmed)
    return weapons
