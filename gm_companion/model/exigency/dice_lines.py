"""A unit's usual rolls, for a dice bot at an online table."""

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, Unit
from gm_companion.model.exigency.rollers import Attempt, roller
from gm_companion.model.exigency.weapons import at_hand, damage_terms
from gm_companion.model.terms import total


def dice_lines(fight: Fight, unit: Unit) -> list[str]:
    """Such as `1D100+50 STR`, as the unit stands now."""
    character, known = fight.character(unit), fight.specialities()
    sheet = character.sheet
    trained = [name for name, each in known.items() if each.save or name in sheet.ranks or name in sheet.competencies]
    rollers = {name: roller(fight, Attempt(unit.id, name)) for name in (*ATTRIBUTES, *trained)}
    lines = [f"1D{each.die}{each.modifier:+d} {name}" for name, each in rollers.items()]
    for weapon in at_hand(fight, unit).values():
        if weapon.speciality in known:
            attack = roller(fight, Attempt(unit.id, weapon.speciality), weapon)
            lines.append(f"1D{attack.die}{attack.modifier:+d} Attack with {weapon.name}")
        for action, strike in (("Damage", weapon.single), ("Double action damage", weapon.double)):
            if strike and strike.dice:
                added = total(damage_terms(fight, unit, weapon, strike))
                lines.append(f"{strike.dice}D{strike.sides}{added:+d} {action} with {weapon.name}")
    return lines
