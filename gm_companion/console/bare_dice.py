"""Telling a line that is only dice, such as `2d10+3`, from one that begins with a verb."""

import re

from gm_companion.model.names import fold_text

# How a roll begins. The `s` that may come first is a dice bot's mark of a secret roll.
_REPEATED_ROLL = r"s?(?:x|×|rep|repeat)\s*[0-9]"  # x3 2d6
_SINGLE_ROLL = r"[-+(\[\s]*s?(?:d\s*[0-9%]|[0-9][-+*/×x#()\s0-9]*[dbu]\s*[0-9%f])"  # d20, (1+2)d6, 3b6
_DICE = re.compile(f"{_REPEATED_ROLL}|{_SINGLE_ROLL}")
_DICE_BEGIN_WITHIN = 100  # characters


def begins_with_dice(text: str) -> bool:
    return bool(_DICE.match(fold_text(text[:_DICE_BEGIN_WITHIN])))
