"""Exigency's part of a printed sheet or card."""

from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.checks import PERCENTILE, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Strike, Unit, Weapon
from gm_companion.model.exigency.rollers import Attempt, roller
from gm_companion.model.exigency.weapons import at_hand, damage_terms, own_terms, strike_text
from gm_companion.model.log import explain, signed
from gm_companion.model.terms import total
from gm_companion.ui.core.print_facts import Facts, Figure, Item, Move
from gm_companion.ui.printing.facts import condition_text, joined, working


def _criticals(rolled: Roller) -> str:
    """Of its own die."""
    ends = []
    if rolled.succeeds_from <= PERCENTILE:
        ends.append(f"critical on {rolled.succeeds_from}+")
    if rolled.fails_to > 0:
        ends.append("critical failure on 1" if rolled.fails_to == 1 else f"critical failure on 1–{rolled.fails_to}")
    return joined(ends, ", ") or "no criticals"


def _item(fight: Fight, unit: Unit, weapon: Weapon) -> Item:
    sheet = fight.character(unit).sheet
    attack = (
        roller(fight, Attempt(unit.id, weapon.speciality), weapon)
        if weapon.speciality in fight.specialities()
        else None
    )

    def modifier_text(key: str, value: int) -> str:
        label = fight.game.modifiers.get(key, key)
        return label if key in fight.game.switches else f"{label} {signed(value)}"

    def move(action: str, strike: Strike) -> Move:
        added = damage_terms(fight, unit, weapon, strike)
        damage = strike_text(Strike(dice=strike.dice, sides=strike.sides, bonus=total(added)))
        effects = (
            f"{damage} damage to MP" if weapon.mind else f"{damage} damage",
            strike.pierce and f"piercing {strike.pierce}",
            *(condition_text(each, modifier_text) for each in weapon.effects),
        )
        counted = f"counts {explain(added)}" if added != own_terms(strike) else ""
        return Move(action, (signed(attack.modifier) if attack else "",), joined(effects), working=counted)

    actions = (("Single action", weapon.single), ("Double action", weapon.double))
    return Item(
        weapon.name,
        joined((f"{weapon.speciality} against {weapon.opposed_by}", attack and _criticals(attack))),
        tuple(move(action, strike) for action, strike in actions if strike),
        weapon.law,
        weapon.scent,
        common=weapon not in sheet.gear,
    )


def facts(fight: Fight, unit: Unit) -> Facts:
    character, saves, skills = fight.character(unit), [], []
    sheet = character.sheet
    for name, speciality in fight.specialities().items():
        rolled, base = roller(fight, Attempt(unit.id, name)), sheets.competency_terms(character, speciality)
        if speciality.save:
            saves.append(Figure(name, signed(rolled.modifier), working(base + fight.bonuses(unit, name.lower()))))
        elif name in sheet.ranks or name in sheet.competencies:
            note = f"rank {sheet.ranks.get(name, 0)}, base {total(base)}, {_criticals(rolled)}"
            skills.append(Figure(name, signed(rolled.modifier), note))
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
