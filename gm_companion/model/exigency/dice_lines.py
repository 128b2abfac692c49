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
        attack, damage = option.roller, option.damage
        if attack and option.mode == "single":  # both modes make the same check
            lines.append(f"1D{attack.die}{attack.modifier:+d} Attack with {option.weapon.name}")
        if damage.dice:
            dice = f"{damage.dice}D{damage.sides}{damage.bonus:+d}"
            lines.append(f"{dice} {_DAMAGE[option.mode]} with {option.weapon.name}")
    return lines
