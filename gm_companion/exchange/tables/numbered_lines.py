"""Which of a book's lines begin a table's rows, and which only happen to begin with a number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gm_companion.exchange.tables.printed import are_in_sequence, follows, heads_ranges
from gm_companion.model.tables.ranges import Range, as_range, fold_figures, listed_faces, range_at

LONGEST_START = 100
"""A line's range lies within so many characters."""
_LOOK_AHEAD = 8  # numbered lines

_BEFORE_RANGE = re.compile(r"\s*+(?:[-*+•・●] +|[•・●])?[*_(\[【]{0,3}")  # a bullet, then emphasis or a bracket
# `1d4 wolves`, `2nd` and `1.5 miles` begin with no range.
_AFTER_RANGE = re.compile(
    r"[*_)\]】%]{0,3}+"  # the end of the emphasis or bracket
    r"(?:[.:、．][*_]{0,2}(?![0-9])|:"  # `1.` or `1:`
    r"|\s+[-=|•·]\s"  # `1 - `
    r"|(?=\s|$|[^\x00-\u024f]))"  # a space, or a letter that is not Latin, since Japanese puts no space
    r"\s*"
)
_FACES = re.compile(r"[0-9]++(?:(?: ?[,、・/&] ?| or )[0-9]++)++")  # `1, 3, 5` or `1 or 2`
_NUMBER_THEN_DASH = re.compile(r"\s*[0-9]+ - ")
_LONGEST_NUMBER_THEN_DASH = 20


class Numbered(NamedTuple):
    """A line that begins like a row. It may yet be the wrapped end of the row above."""

    line: int  # its index
    range: Range
    words: str
    further: tuple[Range, ...] = ()  # the other faces of a row such as `1, 3, 5 Rain`

    @property
    def ranges(self) -> tuple[Range, ...]:
        return self.range, *self.further


def _range_start(folded: str) -> int:
    before = _BEFORE_RANGE.match(folded)
    return before.end() if before else 0


def as_numbered(line: str, index: int = 0) -> Numbered | None:
    folded = fold_figures(line[:LONGEST_START])
    found = range_at(folded, _range_start(folded))
    if not found:
        return None
    span, end = found
    after = _AFTER_RANGE.match(folded, end)
    return Numbered(index, span, line[after.end() :].strip()) if after else None


def _as_listing_faces(line: str, index: int) -> Numbered | None:
    folded = fold_figures(line[:LONGEST_START])
    found = _FACES.match(folded, _range_start(folded))
    if not found:
        return None
    faces = listed_faces(found[0])
    after = _AFTER_RANGE.match(folded, found.end())
    if not (faces and after):
        return None
    words = line[after.end() :].strip()
    if unbroken := as_range(found[0]):
        return Numbered(index, unbroken, words)
    first, *further = (Range(face, face) for face in faces)
    return Numbered(index, first, words, tuple(further))


def _numbered_lines(lines: Sequence[str]) -> list[Numbered]:
    return [found for index, line in enumerate(lines) if (found := as_numbered(line, index))]


def lines_listing_faces(lines: Sequence[str]) -> list[Numbered]:
    return [found for index, line in enumerate(lines) if (found := _as_listing_faces(line, index))]


def are_neighbours(before: Range, after: Range) -> bool:
    return follows(before, after) or follows(after, before)  # some tables count down


def _undashed(line: str, read: Numbered, later: Sequence[Numbered]) -> Numbered:
    """`1 - 3 wolves` is row 1 if row 2 comes next, and `4 - 2 bears` is row 4."""
    dashed = _NUMBER_THEN_DASH.match(fold_figures(line[:_LONGEST_NUMBER_THEN_DASH]))
    if not dashed:
        return read
    low, high = read.range
    if high <= low or (later and later[0].range.low == low + 1):
        return Numbered(read.line, Range(low, low), line[dashed.end() :].strip())
    return read


def _is_wrapped(line: Numbered, above: Range | None, later: Sequence[Numbered], *, after_break: bool) -> bool:
    """Whether its number is only the next word of a sentence, as in `50 gold coins`."""
    low, high = line.range
    below = later[0].range if later else None
    leads_to_next = below is not None and are_neighbours(line.range, below)
    is_lone_number = low == high and not leads_to_next
    if above is None:
        return is_lone_number and below is not None and below.low <= low
    if are_neighbours(above, line.range):
        # Of two lines that begin with the next number, the row is the one that begins a sentence.
        has_rival = below is not None and below.low == low
        return has_rival and (line.words[:1].islower() or not line.words)
    if after_break and leads_to_next:
        return False
    if any(follows(above, each.range) for each in later):  # the true next row is further down
        return True
    return is_lone_number and (low <= above.high or not line.words[:1].isupper())


def _before_next_table(later: Sequence[Numbered], first_row: Numbered) -> Sequence[Numbered]:
    """What follows a later `1` is another table's. If that is the very next line, it is too soon to tell."""
    start = min(1, first_row.range.low)
    restart = next((place for place, each in enumerate(later) if each.range.low <= start), None)
    return later[:restart] if restart else later


def rows_in(lines: Sequence[str]) -> list[Numbered]:
    numbered = _numbered_lines(lines)
    rows: list[Numbered] = []
    for index, as_read in enumerate(numbered):
        later: Sequence[Numbered] = numbered[index + 1 : index + 1 + _LOOK_AHEAD]
        candidate = _undashed(lines[as_read.line], as_read, later)
        if rows and candidate.range.low > 1:
            later = _before_next_table(later, rows[0])
        line_above = lines[candidate.line - 1] if candidate.line else ""
        after_break = not line_above.strip() or heads_ranges(line_above)
        range_above = rows[-1].range if rows else None
        if not _is_wrapped(candidate, range_above, later, after_break=after_break):
            rows.append(candidate)
    return rows


def rows_with_listed_faces(lines: Sequence[str]) -> list[Numbered]:
    """Empty unless such lines leave no gap or overlap among the rows, as a wrapped `1,200 coins` would."""
    listing = {row.line: row for row in lines_listing_faces(lines)}
    if not listing:
        return []
    for others in (_numbered_lines(lines), rows_in(lines)):
        by_line = {row.line: row for row in others} | listing
        rows = sorted(by_line.values())
        if len(rows) > 1 and are_in_sequence(sorted(span for row in rows for span in row.ranges)):
            return rows
    return []
