"""Giving each row a line of its own, where a book sets a table in several columns or runs its rows together."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gm_companion.exchange.tables.numbered_lines import LONGEST_START, Numbered, are_neighbours, as_numbered, rows_in
from gm_companion.exchange.tables.printed import follows
from gm_companion.model.tables.ranges import Range, fold_figures

_NUMBER_AFTER_SPACE = re.compile(r"(?<=\s)[0-9]")
_GUTTER = re.compile(r"\S(\s{2,})(?=\S)")
_MOST_COLUMNS = 5


class _RowStart(NamedTuple):
    at: int  # in its line
    range: Range


def _starts_within(line: str) -> list[_RowStart]:
    """Where a row could begin inside this line: after other words, and with words of its own."""
    own = as_numbered(line)
    words_start = len(line.rstrip()) - len(own.words) if own else 0
    starts = []
    for number in _NUMBER_AFTER_SPACE.finditer(fold_figures(line), words_start + 1):
        at = number.start()
        row = as_numbered(line[at : at + LONGEST_START])
        if row and row.words:
            starts.append(_RowStart(at, row.range))
    return starts


def _right_column_start(line: str, above: Range) -> _RowStart | None:
    """Where the row that follows `above` begins in this line."""
    starts = [start for start in _starts_within(line) if follows(above, start.range)]
    for start in starts:
        if line[start.at - 2].isspace():  # in `2 Meet 5 wolves    5 Rain` the wider space marks the column
            return start
    return starts[-1] if starts else None


def _gutter_near(line: str, edge: int) -> int:
    """Where a wrapped line passes into the right column, which last began at `edge`. Its end if it does not."""
    if not edge:
        return len(line)
    indent = len(line) - len(line.lstrip())
    gutters = [indent, *(gutter.end() for gutter in _GUTTER.finditer(line))]
    return min((gutter for gutter in gutters if gutter >= edge - 1), default=len(line))


def _split_columns(lines: Sequence[str], rows: Sequence[Numbered]) -> tuple[list[str], list[str]] | None:
    """The left column and the rest, if numbers within the lines carry on from the last row on the left."""
    left = list(lines[: rows[0].line])
    right = []
    above = rows[-1].range
    edge = 0
    rows_on_right = 0
    for line in lines[rows[0].line :]:
        if start := _right_column_start(line, above):
            edge, above = start
            rows_on_right += 1
            cut = edge
        else:
            cut = _gutter_near(line, edge)
        if line[:cut].strip() or not line.strip():
            left.append(line[:cut])
        if line[cut:].strip():
            right.append(line[cut:])
    if rows_on_right < max(2, len(rows) * 2 // 3):  # the last column may be the shorter, but not by much
        return None
    return left, right


def in_one_column(lines: Sequence[str]) -> list[str]:
    done: list[str] = []
    for _ in range(_MOST_COLUMNS):
        rows = rows_in(lines)
        columns = _split_columns(lines, rows) if rows else None
        if not columns:
            break
        left, right = columns
        # The left column ends at the first blank line under its last row. What is below that follows the whole table.
        wholly_on_right = len(lines) - len(left)
        last_row = max(0, rows[-1].line - wholly_on_right)
        end = next((index for index in range(last_row, len(left)) if not left[index].strip()), len(left))
        done += left[:end]
        lines = [*right, *left[end:]]
    return [*done, *lines]


def _run_on_rows(line: str, row: Numbered, below: Numbered | None) -> list[_RowStart]:
    """The line's own row, and each one within it that carries on the numbers without reaching the row below."""
    starts = [_RowStart(0, row.range)]
    for start in _starts_within(line):
        if follows(starts[-1].range, start.range) and (below is None or start.range.low < below.range.low):
            starts.append(start)
    return starts


def one_row_a_line(lines: Sequence[str]) -> list[str]:
    """Splits rows that run on in a line, as in `1-3 Fog 4-6 Rain`, where the numbers would otherwise be missing."""
    rows = rows_in(lines)
    split = list(lines)
    any_split = False
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        if below and are_neighbours(row.range, below.range):
            continue
        line = lines[row.line]
        starts = _run_on_rows(line, row, below)
        last = starts[-1].range
        if below:
            is_run = follows(last, below.range)
        else:  # no row below can vouch for the last line, so `6 Meet 7 dwarves` is left whole
            is_run = any_split or len(starts) > 2 or (len(rows) == 1 and last.low < last.high)
        if len(starts) > 1 and is_run:
            cuts = [*(start.at for start in starts), len(line)]
            split[row.line] = "\n".join(line[start:end] for start, end in pairwise(cuts))
            any_split = True
    return [piece for line in split for piece in line.split("\n")]
