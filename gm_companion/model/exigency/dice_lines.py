"""A unit's usual rolls, for a dice bot at an online table."""

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import options_of
from gm_companion.model.exigency.records import ATTRIBUTES, Mode, Unit
from gm_companion.model.exigency.rollers import Contestant, roller

_DAMAGE: dict[Mode, str] = {"single": "Damage", "double": "Double action damage"}


def dice_lines(fight: Fight, unit: Unit) -> list[str]:
    """Such as `1D100+50 STR`, as the unit stands now."""
    sheet = fight.character(unit).sheet
    listed = [name for name, speciality in fight.specialities().items() if speciality.save or sheet.lists(name)]
    lines = []
    for name in (*ATTRIBUTES, *listed):
        check = roller(fight, Contestant(unit=unit.id, what=name))
        lines.append(f"1D{check.die}{check.modifier:+d} {name}")
    for option in options_of(fight, unit):
        roll = option.roller
        if roll and option.mode != "double":  # both of a weapon's actions make the same check
            what = f"Attack with {option.name}" if option.mode else option.name
            lines.append(f"1D{roll.die}{roll.modifier:+d} {what}")
        if option.damage and (strike := option.damage.strike).dice:
            dice = f"{strike.dice}D{strike.sides}{strike.bonus:+d}"
            lines.append(f"{dice} {_DAMAGE[option.mode or 'single']} with {option.name}")
    return lines
