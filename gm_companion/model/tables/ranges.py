"""The range of a roll table's row, as books print it and GMs type it."""

import re
from typing import NamedTuple

from gm_companion.model import limits
from gm_companion.model.records import Row

NO_LOW, NO_HIGH = -limits.NUMBER, limits.NUMBER
"""The open ends of "2 or less" and "19+"."""


class Range(NamedTuple):
    low: int
    high: int


# One character for one, unlike NFKC, so a position in the folded text is a position in the printed one.
_FOLD = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # full-width forms
    **dict.fromkeys(map(ord, "‐‑‒–—―−\xad"), "-"),
    **dict.fromkeys(map(ord, "〜∼"), "~"),
    **dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), " "),
    **dict(zip(map(ord, "≦≧"), "≤≥", strict=True)),
}
_FIGURES = r"[0-9]{1,6}+"
_NUMBER = rf"-?{_FIGURES}"
# The group that matches last names the kind of range.
_RANGE = re.compile(
    rf"""(?P<low>{_NUMBER}) [ ]?+ (?:--?|[~ー]|\.\.\.?|to[ ]|から) [ ]?+ (?P<high>{_NUMBER})
    | (?P<or_less>{_NUMBER}) (?: [ ]?+ (?:(?:or|and|&)[ ](?:less|lower|under|below|fewer)\b|以下|이하) | -(?![^\s:]) )
    | (?P<or_more>{_NUMBER}) (?: [ ]?+ (?:(?:or|and|&)[ ](?:more|higher|over|above|greater|up)\b|以上|이상)
                               | \+ | [ ]\+$ | ~(?![^\s:]) )
    | (?:≤|<=|~|up[ ]to) [ ]?+ (?P<at_most>{_NUMBER})
    | (?:≥|>=) [ ]?+ (?P<at_least>{_NUMBER})
    | < [ ]?+ (?P<below>{_NUMBER})
    | > [ ]?+ (?P<above>{_NUMBER})
    | (?P<only>{_NUMBER})
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST = re.compile(rf"{_FIGURES}(?:(?: ?[,、・/&] ?| or ){_FIGURES})+")  # `1, 3, 5` or `5 or 6`
_LONGEST = 60  # characters


def fold_figures(text: str) -> str:
    """With plain digits, dashes and spaces, and of the same length."""
    return text.translate(_FOLD)


def _top(low: int, figures: str) -> int:
    """Dice print their top face as zeros: 91-00 ends at 100, and 9-0 at 10."""
    if int(figures) or low < 0 or (low == 0 and len(figures) == 1):
        return int(figures)
    return int(10 ** max(len(figures), len(str(low))))


def _range(found: re.Match[str]) -> Range:
    figures = found[found.lastgroup or 0]
    match found.lastgroup:
        case "high":
            return Range(int(found["low"]), _top(int(found["low"]), figures))
        case "or_less" | "at_most":
            return Range(NO_LOW, int(figures))
        case "or_more" | "at_least":
            return Range(int(figures), NO_HIGH)
        case "below":
            return Range(NO_LOW, int(figures) - 1)
        case "above":
            return Range(int(figures) + 1, NO_HIGH)
    only = _top(0, figures)
    return Range(only, only)


def range_at(folded: str, start: int = 0) -> tuple[Range, int] | None:
    """The range that begins there in a text from `fold_figures`, and where it ends. It may run backwards."""
    found = _RANGE.match(folded, start)
    return (_range(found), found.end()) if found else None


def as_range(text: str) -> Range | None:
    """If the whole text is one: `7`, `11–20`, `91-00`, `19+`, `2 or less`, `１～３`, or `5, 6`."""
    if len(text) > _LONGEST:
        return None
    folded = " ".join(fold_figures(text).split()).rstrip(".:%")
    if found := _RANGE.fullmatch(folded):
        return _range(found)
    faces = listed_faces(folded)
    if faces and faces[-1] - faces[0] == len(faces) - 1:
        return Range(faces[0], faces[-1])
    return None


def listed_faces(text: str) -> list[int]:
    """If the whole text is a rising list, such as `1, 3, 5`."""
    folded = fold_figures(text[: _LONGEST + 1]).strip()
    if len(folded) > _LONGEST or not _LIST.fullmatch(folded):
        return []
    faces = [int(figures) for figures in re.findall(_FIGURES, folded)]
    return faces if faces == sorted(set(faces)) else []


def range_text(row: Row | Range) -> str:
    low, high = (str(end).replace("-", "−") for end in (row.low, row.high))
    if row.high == NO_HIGH:
        return f"{low}+"
    if row.low == NO_LOW:
        return f"≤{high}"
    return low if low == high else f"{low}–{high}"
