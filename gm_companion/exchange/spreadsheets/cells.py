"""Rows of cells, and text as a cell that a spreadsheet leaves alone."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct

from gm_companion.model.messages import Message
from gm_companion.model.names import brief, fold_text

SHORT_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LONG_MONTHS = "january|february|march|april|june|july|august|sept|september|october|november|december"
MONTHS = "|".join((*SHORT_MONTHS, _LONG_MONTHS))
GLIMPSED_CELLS = 30

_NOT_TEXT = re.compile(
    r"[=+\-@#].*"  # a formula or an error
    r"|true|false"
    rf"|(?=.*\d)(?:[\d\s.,:/%()$€£¥₩e+\-年月日년월일]|[ap]m|(?:{MONTHS})\b)++",  # a number, a price, a date or a time
    re.DOTALL,
)
_BLANK = re.compile(r"[-‐–—―−─ー]{0,20}|n/a|n\.a\.?|なし|無し|該当なし|없음|해당 ?없음")
_LONGER_THAN_ANY_BLANK = 30
_LONGER_THAN_ANY_DATE = 100
_LETTERS = 26

Row = tuple[int, Sequence[str]]
"""Its number in the spreadsheet, and its cells."""
CellsByColumn = Mapping[int, Sequence[str]]
"""Those that are not empty."""


class Unreadable(str):
    """A cell that cannot be taken as it stands, such as a date or a spreadsheet's error."""

    reason: Message

    def __new__(cls, text: str, reason: Message) -> Self:
        cell = super().__new__(cls, text)
        cell.reason = reason
        return cell


class Merge(NamedTuple):
    """A cell that is merged down several rows."""

    first_row: int
    last_row: int
    column: int


class Grid(Struct, frozen=True):
    """The rows that are not blank."""

    name: str
    rows: Iterable[Row]
    separator: str = ""  # none in a workbook
    merged: Sequence[Merge] = ()


def cell_at(cells: Sequence[str], column: int) -> str:
    """A row may end before the column."""
    return cells[column] if column < len(cells) else ""


def glimpse(cells: Sequence[str]) -> str:
    """The start of each cell that is not empty, on one line."""
    return ", ".join(" ".join(brief(cell).split()) for cell in cells[:GLIMPSED_CELLS] if cell)


def is_blank(text: str) -> bool:
    """Whether it is empty, or what people write for empty: a dash or n/a."""
    return _is_blank(text.strip()[:_LONGER_THAN_ANY_BLANK])


@lru_cache(maxsize=4096)
def _is_blank(start: str) -> bool:
    return bool(_BLANK.fullmatch(fold_text(start)))


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'").strip()
    if not bare:
        return False
    return is_blank(bare) or bool(_NOT_TEXT.fullmatch(fold_text(bare[:_LONGER_THAN_ANY_DATE])))


def guard(text: str) -> str:
    """With an apostrophe before what would be taken for a formula, a number, a date or a blank."""
    return "'" + text if _needs_guard(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def letter(column: int) -> str:
    """0 is A and 26 is AA."""
    rounds, place = divmod(column, _LETTERS)
    last = chr(ord("A") + place)
    return letter(rounds - 1) + last if rounds else last


def write(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for its own code page
