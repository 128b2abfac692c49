"""Exigency's part of a printed sheet or card."""

from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.checks import PERCENTILE, Roller
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Strike, Unit, Weapon
from gm_companion.model.exigency.rollers import Attempt, roller
from gm_companion.model.exigency.weapons import at_hand, strike_text
from gm_companion.model.log import explain, signed
from gm_companion.model.terms import total
from gm_companion.ui.pdf_facts import Facts, Figure, Item, Move, condition_text, joined


def _criticals(rolled: Roller) -> str:
    fails = f"≤{rolled.fails_to}" * (rolled.fails_to > 0)
    succeeds = f"≥{rolled.succeeds_from}" * (rolled.succeeds_from <= PERCENTILE)
    return f"critical {joined((fails, succeeds), ', ') or 'never'}"


def _item(fight: Fight, unit: Unit, weapon: Weapon) -> Item:
    sheet = fight.character(unit).sheet
    attack = (
        roller(fight, Attempt(unit.id, weapon.speciality), weapon)
        if weapon.speciality in fight.specialities()
        else None
    )
    rank = sheet.ranks.get(weapon.speciality, 0)

    def modifier_text(key: str, value: int) -> str:
        label = fight.game.modifiers.get(key, key)
        return label if key in fight.game.switches else f"{label} {signed(value)}"

    def move(action: str, strike: Strike) -> Move:
        effects = (
            strike_text(strike) + f", +{rank} rank" * bool(rank),
            "to MP" * weapon.mind,
            strike.pierce and f"piercing {strike.pierce}",
            *(condition_text(each, modifier_text) for each in weapon.effects),
        )
        return Move(action, (signed(attack.modifier) if attack else "",), joined(effects))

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
            saves.append(Figure(name, signed(rolled.modifier), explain(base + fight.bonuses(unit, name.lower()))))
        elif name in sheet.ranks or name in sheet.competencies:
            note = f"rank {sheet.ranks.get(name, 0)}, base {total(base)}, {_criticals(rolled)}"
            skills.append(Figure(name, signed(rolled.modifier), note))
    return Facts(
        traits=(
            f"critical range {signed(sheet.critical_range)}" * bool(sheet.critical_range),
            f"critical bonus {signed(sheet.critical_bonus)}" * bool(sheet.critical_bonus),
        ),
        figures=tuple(saves),
        skills_word="Specialities",
        skills=tuple(skills),
        move_columns=("Roll",),
        gear=tuple(_item(fight, unit, weapon) for weapon in at_hand(fight, unit).values()),
    )
