"""Laying out the rows of a d100 table."""

import re

from msgspec.structs import replace

from gm_companion.model.names import brief, fold
from gm_companion.model.records import Effect, Row
from gm_companion.model.refusal import Refusal

_RANGE = re.compile(r"([0-9]{1,3})(?:\s*[-–—−~〜ー\s]\s*([0-9]{1,3}))?")


def read_range(text: str) -> tuple[int, int]:
    """`7`, `11-20`, or `91-00` as tables print it."""
    found = _RANGE.fullmatch(fold(brief(text.strip())))
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1])) if found else (0, 0)
    if not 1 <= low <= high <= 100:
        raise Refusal(f'A range runs upward within 1 to 100, such as 11-20, not "{brief(text)}".', key="range")
    return low, high


def range_text(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def coverage(rows: tuple[Row, ...]) -> list[int]:
    """How many rows hold each number from 1 to 100."""
    counts = [0] * 100
    for row in rows:
        for index in range(row.low - 1, row.high):
            counts[index] += 1
    return counts


def spread(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """In the same order, sharing 1 to 100 as evenly as whole numbers allow."""
    count = len(rows)
    if count > 100:
        raise Refusal(f"A d100 cannot be spread over {count} rows.")
    return tuple(replace(row, low=100 * at // count + 1, high=100 * (at + 1) // count) for at, row in enumerate(rows))


def next_row(rows: tuple[Row, ...]) -> tuple[int, Row]:
    """A blank row and its place. It fills the first gap; with none it shares 100, and so changes nobody's odds."""
    counts = [*coverage(rows), 1]
    if all(counts):
        return len(rows), Row(100, 100)
    low = counts.index(0) + 1
    high = next(index for index in range(low, 101) if counts[index])
    return next((at for at, row in enumerate(rows) if row.low > low), len(rows)), Row(low, high)


def effect_text(effect: Effect) -> str:
    """`wounds 2 (target)`."""
    what = effect.condition.name if effect.condition else f"{effect.do} {effect.amount or ''}".strip()
    return f"{what} ({effect.who})" if effect.who else what
