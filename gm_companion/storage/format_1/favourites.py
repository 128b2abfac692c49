"""Favourites that were saved in format 1, where all that followed the first word of a label was label."""

import re

from gm_companion.model.dice.notation import MAX_LENGTH, NotationError, parse
from gm_companion.model.names import fold_text

# Any letter but those of `4d6kh3` and a Japanese minus. Format 1 had no `x`, `adv` or `drop lowest`.
_WORD = re.compile(r"[^\W\ddkhlー]")


def favourite_expression(text: str) -> str:
    """Where its label would now be refused, as `sword +1` is, it is put in brackets and so rolls as it did."""
    if _can_be_read(text):
        return text
    for space in reversed([place for place, letter in enumerate(text) if letter.isspace()]):
        roll, label = text[:space].rstrip(), text[space:].strip()
        if _is_only_dice(roll):
            label = label.replace("[", "(").replace("]", ")").replace("【", "(").replace("】", ")")
            bracketed = f"{roll} [{label}"[: MAX_LENGTH - 1] + "]"
            return bracketed if _can_be_read(bracketed) else roll
    return text


def _can_be_read(text: str) -> bool:
    try:
        parse(text)
    except NotationError:
        return False
    return True


def _is_only_dice(text: str) -> bool:
    return not _WORD.search(fold_text(text)) and _can_be_read(text) and not parse(text).label
