"""Exigency's share of a printed sheet or card."""

from gm_companion.model.abilities.words import Words
from gm_companion.model.exigency.checks import Roller
from gm_companion.model.exigency.dealt import as_dealt, side_effects
from gm_companion.model.exigency.fields import base_field_name, explained
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import Option, options_of
from gm_companion.model.exigency.records import KINDS, Gear, Unit
from gm_companion.model.exigency.rollers import Contestant, roller
from gm_companion.model.exigency.weapons import at_hand, own_terms, strike_text
from gm_companion.model.log import explain, signed
from gm_companion.model.terms import total
from gm_companion.ui.core.print_facts import Facts, Figure, Item, Move
from gm_companion.ui.printing.facts import ability_move, joined, working


def _criticals(check: Roller) -> str:
    """On which faces of its own die."""
    ends = []
    if check.can_succeed_critically:
        ends.append(f"critical on {check.succeeds_from}+")
    if check.failing_faces:
        ends.append(f"critical failure on {check.failing_faces}")
    return ", ".join(ends) or "no criticals"


def _attack(fight: Fight, words: Words, option: Option) -> Move:
    assert option.mode and option.damage
    strike = option.damage.strike
    damage = strike_text(strike)
    effects = [f"{damage} damage to MP" if option.gear.mind else f"{damage} damage"]
    if strike.pierce:
        effects.append(f"piercing {strike.pierce}")
    effects += [words.cost(option.ability), words.effects(side_effects(fight, option.play))]
    is_as_written = option.damage.terms == own_terms(option.damage.written)
    return Move(
        name=f"{option.mode.title()} action",
        numbers=_roll(option),
        effect=joined(effects),
        working="" if is_as_written else f"counts {explain(option.damage.terms)}",
    )


def _roll(option: Option | None) -> tuple[str]:
    return (signed(option.roller.modifier) if option and option.roller else "",)


def _item(fight: Fight, unit: Unit, gear: Gear) -> Item:
    words = Words(fight.game)
    options = options_of(fight, unit, gear)
    used = {option.name: option for option in options if not option.mode}
    moves = [_attack(fight, words, option) for option in options if option.mode]
    for known in fight.repertoire(unit).known.values():
        if known.gear is gear:
            ability = as_dealt(fight, known.played_by(unit))
            moves.append(ability_move(words, ability, _roll(used.get(known.name))))
    caption = [f"{gear.speciality} against {gear.opposed_by}" if gear.is_weapon else KINDS[gear.kind]]
    if gear.is_weapon and (check := options[0].roller):  # both actions make the same check
        caption.append(_criticals(check))
    return Item(
        name=gear.name,
        caption=joined(caption),
        moves=tuple(moves),
        law=gear.law,
        scent=gear.scent,
        common=gear not in fight.character(unit).sheet.gear,
    )


def facts(fight: Fight, unit: Unit) -> Facts:
    sheet = fight.character(unit).sheet
    terms = explained(fight, unit)
    others = [gear for gear in sheet.gear if not gear.is_weapon]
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
        gear=tuple(_item(fight, unit, gear) for gear in (*at_hand(fight, unit).values(), *others)),
    )
