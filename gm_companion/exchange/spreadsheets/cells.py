"""Rows of cells, and text as a cell that a spreadsheet leaves alone."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from gm_companion.model.messages import Message
from gm_companion.model.names import fold_text

_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
MONTHS = rf"{_MONTH}|january|february|march|april|june|july|august|sept|september|october|november|december"
_NOT_TEXT = re.compile(
    rf"[=+\-@#].*|true|false|(?=.*\d)(?:[\d\s.,:/%()$€£¥₩e+\-年月日년월일]|[ap]m|(?:{MONTHS})\b)++", re.DOTALL
)
_BLANK = re.compile(r"[-‐–—―−─ー]{0,20}|n/a|n\.a\.?|なし|無し|該当なし|없음|해당 ?없음")

Row = tuple[int, Sequence[str]]
"""Its number in the spreadsheet, and its cells."""


class Unreadable(str):
    """A cell that cannot be taken as it stands, such as a date or a spreadsheet's error."""

    reason: Message

    def __new__(cls, text: str, reason: Message) -> Self:
        cell = super().__new__(cls, text)
        cell.reason = reason
        return cell


class Grid(Struct, frozen=True):
    """The rows that are not blank."""

    name: str
    rows: Iterable[Row]
    separator: str = ""  # none in a workbook
    merged: Sequence[tuple[int, int, int]] = ()  # first row, last row and column


def is_blank(text: str) -> bool:
    """Whether it is empty, or what people write for empty: a dash or n/a."""
    return _is_blank(text.strip()[:30])


@lru_cache(maxsize=4096)
def _is_blank(start: str) -> bool:
    return bool(_BLANK.fullmatch(fold_text(start)))


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'").strip()
    return bool(bare) and (is_blank(bare) or bool(_NOT_TEXT.fullmatch(fold_text(bare[:100]))))


def guard(text: str) -> str:
    """With an apostrophe before what would be taken for a formula, a number, a date or a blank."""
    return "'" + text if _needs_guard(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def letter(column: int) -> str:
    """0 is A and 26 is AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def write(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for its own code page
