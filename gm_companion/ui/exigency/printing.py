"""Exigency's share of a printed sheet or card."""

from gm_companion.model.exigency.checks import Roller
from gm_companion.model.exigency.fields import base_field_name, explained
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import Option, options_of
from gm_companion.model.exigency.records import Unit, Weapon
from gm_companion.model.exigency.rollers import Contestant, roller
from gm_companion.model.exigency.weapons import at_hand, own_terms, strike_text
from gm_companion.model.log import explain, signed
from gm_companion.model.terms import total
from gm_companion.ui.core.print_facts import Facts, Figure, Item, Move
from gm_companion.ui.printing.facts import condition_text, joined, working


def _criticals(check: Roller) -> str:
    """On which faces of its own die."""
    ends = []
    if check.can_succeed_critically:
        ends.append(f"critical on {check.succeeds_from}+")
    if check.failing_faces:
        ends.append(f"critical failure on {check.failing_faces}")
    return ", ".join(ends) or "no criticals"


def _move(fight: Fight, option: Option) -> Move:
    def modifier_text(modifier: str, value: int) -> str:
        return f"{fight.game.modifiers.get(modifier, modifier)} {signed(value)}"

    damage = strike_text(option.damage)
    effects = [f"{damage} damage to MP" if option.weapon.mind else f"{damage} damage"]
    if option.damage.pierce:
        effects.append(f"piercing {option.damage.pierce}")
    effects += [condition_text(condition, modifier_text) for condition in option.weapon.effects]
    is_as_written = option.damage_terms == own_terms(option.strike)
    return Move(
        name=f"{option.mode.title()} action",
        numbers=(signed(option.roller.modifier) if option.roller else "",),
        effect=joined(effects),
        working="" if is_as_written else f"counts {explain(option.damage_terms)}",
    )


def _item(fight: Fight, unit: Unit, weapon: Weapon) -> Item:
    options = options_of(fight, unit, weapon)
    caption = [f"{weapon.speciality} against {weapon.opposed_by}"]
    if check := options[0].roller:  # both modes make the same check
        caption.append(_criticals(check))
    return Item(
        name=weapon.name,
        caption=joined(caption),
        moves=tuple(_move(fight, option) for option in options),
        law=weapon.law,
        scent=weapon.scent,
        common=weapon not in fight.character(unit).sheet.gear,
    )


def facts(fight: Fight, unit: Unit) -> Facts:
    sheet = fight.character(unit).sheet
    terms = explained(fight, unit)
    saves = []
    skills = []
    for name, speciality in fight.specialities().items():
        check = roller(fight, Contestant(unit.id, name))
        base = terms[base_field_name(name)]
        if speciality.save:
            saves.append(Figure(label=name, value=signed(check.modifier), note=working(base)))
        elif sheet.lists(name):
            note = f"rank {sheet.ranks.get(name, 0)}, base {total(base)}, {_criticals(check)}"
            skills.append(Figure(label=name, value=signed(check.modifier), note=note))
    return Facts(
        traits=(
            f"critical range {signed(sheet.critical_range)}" if sheet.critical_range else "",
            f"critical bonus {signed(sheet.critical_bonus)}" if sheet.critical_bonus else "",
        ),
        figures=tuple(saves),
        skills_word="Specialities",
        skills=tuple(skills),
        move_columns=("Roll",),
        gear=tuple(_item(fight, unit, weapon) for weapon in at_hand(fight, unit).values()),
    )
