"""A unit's usual rolls, for a dice bot at an online table."""

from msgspec.structs import replace

from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import maneuver_roll, roll_for
from gm_companion.model.konsei.records import ATTRIBUTES, Unit


def dice_lines(fight: Fight, unit: Unit) -> list[str]:
    """Such as `2D10+3 Courage`. They outlast the moment, so stance, ground and the fight's conditions are left out."""
    unit = replace(unit, conditions=(), stance=None, zone=0)
    profile = fight.profile(unit)
    rolls = [(attribute.title(), roll_for(fight, unit, attribute, "")) for attribute in ATTRIBUTES]
    rolls += [
        (skill, roll_for(fight, unit, None, skill))
        for skill in fight.game.rules.skills
        if profile.stage(skill) != "untrained"
    ]
    for known in profile.attacks:
        if profile.qualifies(known.maneuver):
            rolls.append((known.name, maneuver_roll(fight, unit, known)))
    return [f"2D10{roll.modifier:+d} {label}" for label, roll in rolls]
