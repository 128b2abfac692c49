"""Damage as it is written, and the weapons that a unit has at hand."""

import re

from gm_companion.model.abilities.records import Amount, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, MOST_DICE, MOST_SIDES, Gear, Mode, Strike, Unit
from gm_companion.model.exigency.repertoire import attack_of
from gm_companion.model.names import MINUS_SIGNS, brief, fold, read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import Term, Terms, nonzero

_ATTRIBUTES = {name.lower(): name for name in ATTRIBUTES}
_ANY_ATTRIBUTE = "|".join(_ATTRIBUTES)
_STRIKE = re.compile(
    r"(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)|(?P<fixed>[0-9]+))"
    rf"(?:\+(?P<attribute>{_ANY_ATTRIBUTE}))?"
    r"(?P<bonus>[+-][0-9]+)?"
    rf"(?:\+(?P<attribute_last>{_ANY_ATTRIBUTE}))?"  # 1d8+1+STR is as good as 1d8+STR+1
)
_SPACING = re.compile(r"(?<![0-9\s])\s+|\s+(?![0-9\s])")  # except between digits, or `2d6 3` would be 2d63


def read_strike(text: str, field: str, pierce: int = 0) -> Strike:
    """`7`, `2d6+1` or `1d8+STR`. A refusal names the `field` that it was typed in."""
    found = _STRIKE.fullmatch(_SPACING.sub("", fold(brief(text)).translate(MINUS_SIGNS)))
    if not found or (found["attribute"] and found["attribute_last"]):
        given = f', not "{brief(text)}"' if text.strip() else ""
        raise Refusal(f"{field} must be a number or dice, such as 7 or 2d6+1{given}.", field=field)
    return Strike(
        dice=read_number(found["count"] or "1", f"{field} dice", 1, MOST_DICE) if found["sides"] else 0,
        sides=read_number(found["sides"] or "6", f"{field} sides", 1, MOST_SIDES),
        bonus=read_number(found["fixed"] or "0", field, 0) + read_number(found["bonus"] or "0", field),
        attribute=_ATTRIBUTES.get(found["attribute"] or found["attribute_last"]),
        pierce=pierce,
    )


def strike_text(strike: Strike) -> str:
    """As `read_strike` takes it, so without the piercing."""
    terms = (f"{strike.dice}d{strike.sides}" if strike.dice else "", strike.bonus, strike.attribute)
    return "+".join(str(term) for term in terms if term).replace("+-", "-") or "0"


def as_strike(amount: Amount) -> Strike:
    if isinstance(amount, int):
        return Strike(dice=0, bonus=amount)
    return Strike(amount.dice, amount.sides, amount.bonus, _ATTRIBUTES.get(amount.attribute.lower()))


def own_terms(strike: Strike) -> Terms:
    """What a strike adds to its dice, whoever deals it."""
    return nonzero(Term("bonus" if strike.dice else "damage", strike.bonus))


def at_hand(fight: Fight, unit: Unit) -> dict[str, Gear]:
    """The first is the one that it attacks with unless told otherwise."""
    weapons = {gear.name: gear for gear in fight.character(unit).sheet.gear if gear.is_weapon}
    weapons.setdefault(fight.game.rules.unarmed.name, fight.game.rules.unarmed)
    return weapons


def wielding(unit: Unit, weapon: Gear, mode: Mode, targets: tuple[int, ...] = ()) -> Play:
    strike = weapon.strikes().get(mode)
    if strike is None:
        raise Refusal(f"{weapon.name} has no double action.", field="double")
    return Known(attack_of(weapon, strike), weapon).played_by(unit, targets, (mode,))
