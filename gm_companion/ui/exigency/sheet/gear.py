"""The sheet's page of weapons, equipment, aspects, psionic abilities and stimulants."""

from gm_companion.model.abilities.records import TARGET, Ability, Effects
from gm_companion.model.abilities.words import Words
from gm_companion.model.exigency import rollers
from gm_companion.model.exigency.dealt import as_dealt, side_effects
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import Option, options_of
from gm_companion.model.exigency.records import KINDS, Gear, Unit
from gm_companion.model.exigency.repertoire import PSIONIC
from gm_companion.model.exigency.weapons import strike_text
from gm_companion.model.log import signed, signed_terms
from gm_companion.ui.exigency.sheet.specialities import check_words
from gm_companion.ui.panels.sheet.gear import GearPage, Line
from gm_companion.ui.panels.tray.abilities import badge_of, limits_in_words

_Cell = tuple[str, str]
_BLANK: _Cell = ("", "")


def _check_cell(option: Option | None) -> _Cell:
    if option is None or option.ability.test is None:
        return _BLANK
    test = option.ability.test
    if test.kind == "save":
        return f"{rollers.rolled_by_target(test)} save", f"Each target rolls it against {test.number}."
    name = rollers.rolled_by_user(option.ability)
    if option.refusal:
        return name, option.refusal
    if option.roller is None:
        return _BLANK
    against = rollers.rolled_by_target(test) if test.is_for_each_target else test.number
    return f"{name} {signed(option.roller.modifier)}", f"Against {against}.\n{check_words(option.roller)}"


def _attack_cell(words: Words, option: Option, effects: Effects) -> _Cell:
    assert option.damage  # every weapon deals some
    strike = option.damage.strike
    text = strike_text(strike) + (" to MP" if option.damage.pool == "MP" else "")
    if strike.pierce:
        text += f", pierce {strike.pierce}"
    working = ", ".join(signed_terms(option.damage.terms))
    shown = words.brief(Ability(who=TARGET, effects=effects)) if effects else ""
    return " · ".join(filter(None, (text, shown))), "\n".join(filter(None, (working, words.effects(effects))))


def _left_cell(fight: Fight, unit: Unit, ability: Ability) -> _Cell:
    return badge_of(fight, unit, ability), limits_in_words(fight, unit, ability)


def _attack_line(fight: Fight, unit: Unit, option: Option) -> Line:
    words = Words(fight.game)
    effects = side_effects(fight, option.play)
    does = _attack_cell(words, option, effects)
    law = words.effects(effects) or option.gear.scent
    if option.mode == "double":
        return Line((("Double action", ""), _BLANK, _BLANK, does), law=law)
    return Line(((option.name, ""), _left_cell(fight, unit, option.ability), _check_cell(option), does), law=law)


def _ability_line(fight: Fight, unit: Unit, ability: Ability, written: Ability, option: Option | None) -> Line:
    """`ability` is as it is played, and `written` as its gear holds it."""
    words = Words(fight.game)
    # The whole line of one that is used begins with its aim and its roll, and would be cut off before its effects.
    shown = words.brief(ability) if option else words.does(ability)
    law = words.in_full(ability)
    working = ", ".join(signed_terms(option.damage.terms)) if option and option.damage else ""
    name, does = (ability.name, ability.scent), (shown or ability.law, "\n".join(filter(None, (working, law))))
    return Line((name, _left_cell(fight, unit, ability), _check_cell(option), does), written, law)


class ExigencyGearPage(GearPage[Fight, Unit, Gear]):
    heads = ("Gear", "Left", "Check", "Does")
    empty = "Nothing yet. Add a weapon, equipment, an aspect, a psionic ability or a stimulant from the library."

    def lines(self, fight: Fight, unit: Unit, gear: Gear) -> list[Line]:
        """Whatever goes by the gear's own name is shown on its line, and the rest beneath."""
        options = options_of(fight, unit, gear)
        used = {option.name: option for option in options if not option.mode}
        lines = [_attack_line(fight, unit, option) for option in options if option.mode]
        own = [known for known in fight.repertoire(unit).known.values() if known.gear is gear]
        played = [as_dealt(fight, known.played_by(unit)) for known in own]
        pairs = sorted(zip(played, gear.abilities, strict=False), key=lambda pair: pair[0].name != gear.name)
        lines += [_ability_line(fight, unit, each, written, used.get(each.name)) for each, written in pairs]
        name = (gear.name, "\n".join(filter(None, (KINDS[gear.kind], gear.law, gear.scent))))
        if gear.is_weapon or any(each.name == gear.name for each in played):
            first, *beneath = lines
            is_plain_what_it_is = gear.kind in ("weapon", PSIONIC)  # a psionic ability's own line begins with that
            law = first.law if is_plain_what_it_is else f"{KINDS[gear.kind]}. {first.law}"
            return [Line((name, *first.cells[1:]), first.ability, law), *beneath]
        return [Line((name, _BLANK, _BLANK, (gear.law or KINDS[gear.kind], "")), law=gear.law or gear.scent), *lines]
