"""Reading an amount as it is typed: `2`, `1d4+1`, or `1d6+Wisdom`."""

import re
from typing import TYPE_CHECKING, Any

from gm_companion.model import limits
from gm_companion.model.abilities.records import MOST_DICE, MOST_SIDES, Amount, Formula
from gm_companion.model.names import MINUS_SIGNS, brief, fold, read_number
from gm_companion.model.refusal import Refusal

if TYPE_CHECKING:
    from gm_companion.model.game import Game

_LONGEST = 100  # characters
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)|([0-9]+)|([a-z]+))")


def read_amount(text: str, game: "Game[Any]", field: str, low: int = -limits.NUMBER) -> Amount:
    """One pool of dice, a number and one attribute, in any order. `low` is the least that a plain number may be."""
    attributes = {fold(label): name for name, label in game.mechanics.vocabulary.attributes.items()}
    advice = Refusal(f'{field} must be a number or dice, such as 2 or 1d4+1, not "{brief(text)}".', field=field)
    figures = re.sub(r"\s*([+-])\s*", r"\1", fold(brief(text.strip(), _LONGEST)).translate(MINUS_SIGNS))
    figures = figures if figures.startswith(("+", "-")) else f"+{figures}"
    terms = list(_TERM.finditer(figures))
    if "".join(term[0] for term in terms) != figures:
        raise advice
    dice, sides, bonus, attribute = 0, Formula().sides, 0, ""
    for sign, count, faces, number, word in (term.groups() for term in terms):
        if number:
            bonus += read_number(sign + number, field)
        elif sign == "+" and faces and not dice:
            dice, sides = int(count or 1), int(faces)
            if not (1 <= dice <= MOST_DICE and 1 <= sides <= MOST_SIDES):
                raise Refusal(f"{field} takes 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides.", field=field)
        elif sign == "+" and word in attributes and not attribute:
            attribute = attributes[word]
        else:
            raise advice
    if dice or attribute:
        return Formula(dice, sides, read_number(str(bonus), field), attribute)
    return read_number(str(bonus), field, low)
