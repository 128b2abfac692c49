"""Telling a Hidden or Visible column whose heading is in no list, by the heading's words and by its cells.

The words alone cannot tell: Hide may be a skill, and Visibility may be in metres.
"""

import re
from collections.abc import Iterable

from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.columns import VISIBLE
from gm_companion.exchange.roster.headings import any_of, speaks_of_disguise, words_of
from gm_companion.exchange.roster.hiding import is_answer
from gm_companion.exchange.roster.vocabulary import common_vocabulary, without_asides
from gm_companion.exchange.spreadsheets.cells import is_blank
from gm_companion.model.names import brief

_NOT_BEFORE = re.compile(r"\b(?:not|never|cannot|dont|\w+n t)\b|(?:[非未不비미]|안 ?)$")  # `n t` was n't
_NOT_AFTER = re.compile(r" ?(?:しない|されない|なし|不可|禁止|안|하지|되지|금지|불가)")
_CONDITION = re.compile(r"\b(?:until|unless|from|to|by|if|when|while|at|on|in|behind)\b.*")
_OWN_SENSES = re.compile(r"(?:can )?sees? (?:invisib|in (?:the )?dark)")
_FROM_WHOM_OR_WHEN = re.compile(r" (?:(?:from|to) (?:the )?(?:players?|pcs?|party)|until.*|(?:in|on|from) round)")


def _field_by_words(title: str) -> tuple[str, bool]:
    """The field, if any, and whether the heading leaves no doubt, as `Hide from players` does."""
    listed = common_vocabulary().hiding
    words = words_of(title)
    if _OWN_SENSES.match(words):
        return "", False
    if any_of(listed.other_things).search(_CONDITION.sub("", words_of(without_asides(brief(title))))):
        return "", False
    if any_of(listed.for_the_gm).search(words):
        return "hidden", False
    hiding, showing = listed.hiding, listed.showing
    if " " not in words or speaks_of_disguise(title):
        hiding, showing = hiding + listed.hiding_alone, showing + listed.showing_alone
    first = any_of(hiding + showing).search(words)  # the first, as in `Hide until revealed`
    if first is None:
        return "", False
    before, after = words[: first.start()], words[first.end() :]
    is_negated = bool(_NOT_BEFORE.search(before) or _NOT_AFTER.match(after))
    is_hiding_word = bool(any_of(hiding).fullmatch(first[0]))
    field = VISIBLE if is_hiding_word == is_negated else "hidden"
    return field, not before and bool(_FROM_WHOM_OR_WHEN.fullmatch(after))


def hiding_field(title: str, cells: Iterable[str], reader: CellReader) -> str:
    """Hidden, Visible, or empty if the column is neither."""
    field, is_plain = _field_by_words(title)
    is_disguise = speaks_of_disguise(title)
    if not field and not is_disguise:
        return ""
    filled = {cell.strip() for cell in cells if not is_blank(cell)}
    answers = {cell for cell in filled if is_answer(cell, reader)}
    if not filled:
        return ""
    if answers == filled:
        return field or "hidden"  # a yes under `Disguised`
    if any(cell[0].isdigit() for cell in filled - answers):  # among other numbers, 1 is a number
        answers = {cell for cell in answers if not cell.isdigit()}
    return field if answers or (is_plain and not is_disguise) else ""
