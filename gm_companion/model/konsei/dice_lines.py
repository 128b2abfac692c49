"""A unit's usual rolls, for a dice bot in an online game."""

from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import attribute_roll, skill_roll
from gm_companion.model.konsei.options import Kind, options_of
from gm_companion.model.konsei.records import ATTRIBUTES, Unit

_ROLLED: tuple[Kind, ...] = ("attack", "other", "stance", "upkeep", "defence", "counter")


def dice_lines(fight: Fight, unit: Unit) -> list[str]:
    """Such as `2D10+3 Courage`. They outlast the moment, so stance, ground, others' auras and the fight's
    conditions are left out.
    """
    with passives.apart(fight):
        return _lines(fight, replace(unit, conditions=(), stance=None, zone=0))


def _lines(fight: Fight, unit: Unit) -> list[str]:
    rolls = [(attribute.title(), attribute_roll(fight, unit, attribute)) for attribute in ATTRIBUTES]
    rolls += [(skill, skill_roll(fight, unit, skill)) for skill in fight.profile(unit).learned_skills()]
    for option in options_of(fight, unit, _ROLLED):
        test = option.maneuver.test
        is_its_own_roll = test is not None and test.kind in ("attack", "check", "opposed")  # a save is the target's
        if option.learned and option.roll and is_its_own_roll:
            rolls.append((option.name, option.roll))
    return [f"2D10{roll.modifier:+d} {label}" for label, roll in rolls]
