"""Roll tables in plain lines, as they are copied from a book: wrapped, and perhaps in several columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gm_companion.exchange import left_out
from gm_companion.exchange.tables.printed import (
    LONGEST_HEADER,
    PrintedRow,
    PrintedTable,
    dice_named,
    follows,
    heads_ranges,
    is_heading,
    may_be_page_number,
    name_in,
    page_number_note,
)
from gm_companion.exchange.tables.stray_lines import begins_afresh, had_room, is_running_foot, running_foot_note
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, read_text
from gm_companion.model.tables.ranges import Range, as_range, fold_figures, listed_faces, range_at

_BEFORE_RANGE = re.compile(r"\s*+(?:[-*+•・●] +|[•・●])?[*_(\[【]{0,3}")
# `1d4 wolves`, `2nd` and `1.5 miles` begin with no range. Japanese puts no space after one.
_AFTER_RANGE = re.compile(r"[*_)\]】%]{0,3}+(?:[.:、．][*_]{0,2}(?![0-9])|:|\s+[-=|•·]\s|(?=\s|$|[^\x00-\u024f]))\s*")
_FACES = re.compile(r"[0-9]++(?:(?: ?[,、・/&] ?| or )[0-9]++)++")
_WORD_START = re.compile(r"(?<=\s)[0-9]")
_GUTTER = re.compile(r"\S(\s{2,})(?=\S)")
_RULE = re.compile(r"\s*[-=_*─━]{3,}[-=_*─━\s]*")
_UNSPACED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_MOST_COLUMNS = 5
_MOST_NOTED = 3
_LOOK_AHEAD = 8  # numbered lines


class _Numbered(NamedTuple):
    """A line that begins like a row. It may yet be the wrapped end of the row above."""

    line: int
    range: Range
    words: str
    further: tuple[Range, ...] = ()  # the other faces of a row such as `1, 3, 5 Rain`

    @property
    def ranges(self) -> tuple[Range, ...]:
        return self.range, *self.further


def _numbered(line: str, number: int) -> _Numbered | None:
    folded = fold_figures(line[:100])
    before = _BEFORE_RANGE.match(folded)
    found = before and range_at(folded, before.end())
    if not found:
        return None
    if after := _AFTER_RANGE.match(folded, found[1]):
        return _Numbered(number, found[0], line[after.end() :].strip())
    return None


def _listing_faces(line: str, number: int) -> _Numbered | None:
    folded = fold_figures(line[:100])
    before = _BEFORE_RANGE.match(folded)
    found = before and _FACES.match(folded, before.end())
    if not (found and (faces := listed_faces(found[0])) and (after := _AFTER_RANGE.match(folded, found.end()))):
        return None
    first, *further = [run] if (run := as_range(found[0])) else [Range(face, face) for face in faces]
    return _Numbered(number, first, line[after.end() :].strip(), tuple(further))


def _lines_listing_faces(lines: Sequence[str]) -> list[_Numbered]:
    return [found for number, line in enumerate(lines) if (found := _listing_faces(line, number))]


def _next_to(before: Range, after: Range) -> bool:
    return follows(before, after) or follows(after, before)  # some tables count down


def _undashed(line: str, read: _Numbered, later: Sequence[_Numbered]) -> _Numbered:
    """`1 - 3 wolves` is row 1 if row 2 comes next, and `4 - 2 bears` is row 4."""
    low, high = read.range
    dashed = re.match(r"\s*[0-9]+ - ", fold_figures(line[:20]))
    if dashed and (high <= low or (later and later[0].range.low == low + 1)):
        return _Numbered(read.line, Range(low, low), line[dashed.end() :].strip())
    return read


def _is_wrapped(line: _Numbered, above: Range | None, later: Sequence[_Numbered], *, after_break: bool) -> bool:
    """Whether its number is only the next word of a sentence, as in `50 gold coins`."""
    low, high = line.range
    is_led_on_from = bool(later) and _next_to(line.range, later[0].range)
    if above is None:
        return low == high and not is_led_on_from and bool(later) and later[0].range.low <= low
    if _next_to(above, line.range):
        # Of two lines that begin with the next number, the row is the one that begins a sentence.
        return bool(later) and later[0].range.low == low and (line.words[:1].islower() or not line.words)
    if after_break and is_led_on_from:
        return False
    if any(follows(above, each.range) for each in later):
        return True
    return low == high and not is_led_on_from and (low <= above.high or not line.words[:1].isupper())


def _rows(lines: Sequence[str]) -> list[_Numbered]:
    numbered = [found for number, line in enumerate(lines) if (found := _numbered(line, number))]
    rows: list[_Numbered] = []
    for index, read in enumerate(numbered):
        later = numbered[index + 1 : index + 1 + _LOOK_AHEAD]
        read = _undashed(lines[read.line], read, later)
        # What follows a later `1` is another table's.
        restart = next(
            (at for at, each in enumerate(later) if rows and each.range.low <= min(1, rows[0].range.low)), None
        )
        later = later[:restart] if restart and read.range.low > 1 else later
        above = lines[read.line - 1] if read.line else ""
        after_break = not above.strip() or heads_ranges(above)
        if not _is_wrapped(read, rows[-1].range if rows else None, later, after_break=after_break):
            rows.append(read)
    return rows


def _rows_with_listed_faces(lines: Sequence[str]) -> list[_Numbered]:
    """Empty unless such lines leave no gap or overlap among the rows, as a wrapped `1,200 coins` would."""
    listed = {row.line: row for row in _lines_listing_faces(lines)}
    if not listed:
        return []
    numbered = [found for number, line in enumerate(lines) if (found := _numbered(line, number))]
    for others in (numbered, _rows(lines)):
        rows = sorted(({row.line: row for row in others} | listed).values())
        ranges = sorted(each for row in rows for each in row.ranges)
        if len(rows) > 1 and all(follows(*pair) for pair in pairwise(ranges)):
            return rows
    return []


def _within(line: str) -> list[tuple[int, Range]]:
    """Where a row could begin inside this line: after other words, and with words of its own."""
    own = _numbered(line, 0)
    words_start = len(line.rstrip()) - len(own.words) if own else 0
    starts = (start.start() for start in _WORD_START.finditer(fold_figures(line), words_start + 1))
    return [(start, read.range) for start in starts if (read := _numbered(line[start : start + 100], 0)) and read.words]


def _right_column(line: str, above: Range) -> tuple[int, Range] | None:
    """Where the row that follows `above` begins in this line."""
    found = [(start, span) for start, span in _within(line) if follows(above, span)]
    # In `2 Meet 5 wolves    5 Rain` the wider space marks the column.
    return next((each for each in found if line[each[0] - 2].isspace()), found[-1] if found else None)


def _split_columns(lines: Sequence[str], rows: Sequence[_Numbered]) -> tuple[list[str], list[str]] | None:
    """The left column and the rest, if numbers within the lines carry on from the last row on the left."""
    above, edge = rows[-1].range, 0
    left, right, begun = list(lines[: rows[0].line]), [], 0
    for line in lines[rows[0].line :]:
        if found := _right_column(line, above):
            (edge, above), begun = found, begun + 1
            cut = edge
        else:
            gaps = [gap.end() for gap in _GUTTER.finditer(line)] + [len(line) - len(line.lstrip())]
            cut = min((gap for gap in gaps if edge and gap >= edge - 1), default=len(line))
        left += [line[:cut]] if line[:cut].strip() or not line.strip() else []
        right += [line[cut:]] if line[cut:].strip() else []
    if begun < max(2, len(rows) * 2 // 3):
        return None
    return left, right


def _in_one_column(lines: Sequence[str]) -> list[str]:
    done: list[str] = []
    for _ in range(_MOST_COLUMNS):
        rows = _rows(lines)
        columns = _split_columns(lines, rows) if rows else None
        if not columns:
            break
        last = rows[-1].line - (len(lines) - len(columns[0]))
        end = next((at for at in range(max(0, last), len(columns[0])) if not columns[0][at].strip()), len(columns[0]))
        done += columns[0][:end]
        lines = [*columns[1], *columns[0][end:]]
    return [*done, *lines]


def _one_row_a_line(lines: Sequence[str]) -> list[str]:
    """Parts rows that run on in a line, as in `1-3 Fog 4-6 Rain`, where the numbers would otherwise be missing."""
    rows, parted, any_parted = _rows(lines), list(lines), False
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        if below and _next_to(row.range, below.range):
            continue
        line, cuts, spans = lines[row.line], [0], [row.range]
        for start, span in _within(line):
            if follows(spans[-1], span) and not (below and span.low >= below.range.low):
                cuts.append(start)
                spans.append(span)
        # No row below can vouch for the last line, so `6 Meet 7 dwarves` is left whole.
        is_run = any_parted or len(spans) > 2 or (len(rows) == 1 and spans[-1].low < spans[-1].high)
        if len(cuts) > 1 and (follows(spans[-1], below.range) if below else is_run):
            parted[row.line] = "\n".join(line[start:end] for start, end in pairwise([*cuts, len(line)]))
            any_parted = True
    return [piece for line in parted for piece in line.split("\n")]


def _joined(lines: Sequence[str]) -> str:
    """Wrapped lines as one. A blank line begins a paragraph."""
    pieces: list[str] = []
    for before, line in pairwise(["", *(line.strip() for line in lines)]):
        if not line:
            continue
        if pieces and not before:
            pieces.append("\n")
        elif before.endswith("\xad"):
            pieces[-1] = before[:-1]
        elif before and not (
            re.search(r"\w-$", before[-2:]) or (_UNSPACED.match(before[-1]) and _UNSPACED.match(line))
        ):
            pieces.append(" ")
        pieces.append(line)
    return re.sub(r"\*\*(?=\S)([^*\n]++)\*\*", r"\1", "".join(pieces))


def _once(header: str) -> str:
    """A header that is printed over each column, once."""
    words = header.split()
    size = next(
        (size for size in range(1, len(words)) if words[size:] == words[:-size] and not len(words) % size), None
    )
    return " ".join(words[:size])


def _heading(above: Sequence[str]) -> PrintedTable:
    """An empty table, named by the lines above it."""
    above = [line for line in above if line.strip()]
    nearest = [_once(line) for line in above[-2:]]
    header = nearest[-1] if nearest else ""
    dice = next(filter(None, map(dice_named, reversed(nearest))), "")
    if not dice_named(header):
        nearest = nearest[-1:]
    names = [name_in(line) for line in nearest if not line.endswith(".")]
    unused = above[: len(above) - len(nearest)]
    unused += [line for line in nearest if not dice_named(line) and (line.endswith(".") or len(line) > LONGEST_HEADER)]
    doubts = left_out.above_table([line for line in unused if not is_heading(line)])
    return PrintedTable([], next(filter(None, names), ""), dice, header if dice else "", doubts=doubts)


def _end_of_row(below: Sequence[str], *, before_table: bool) -> int:
    """How many of the lines under a table's last row are still that row's."""
    end = next((at for at, line in enumerate(below) if not line.strip() or line.lstrip().startswith("#")), len(below))
    if before_table and below and end == len(below) and dice_named(below[-1]):
        return end - 1
    return end


def _sections(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each table's lines, with whatever stands above it. Another begins where the numbers begin again."""
    start, first = 0, 0
    rows = _rows(lines)
    for index, (above, row) in enumerate(pairwise(rows), 1):
        between = lines[above.line + 1 : row.line]
        begins_again = row.range.low <= max(2, rows[first].range.low) or bool(between and dice_named(between[-1]))
        if begins_again and row.range.low < above.range.low and (between or not _next_to(above.range, row.range)):
            end = above.line + 1 + _end_of_row(between, before_table=True)
            yield lines[start:end]
            start, first = end, index
    yield lines[start:]


def _page_numbers(lines: Sequence[str], rows: Sequence[_Numbered], header: str) -> set[int]:
    """Which lines they are: any above a repeated header, or the table's only loose number if a blank follows it."""
    own = {row.line for row in rows} | {row.line + 1 for row in rows if not row.words}
    loose = [at for at in range(rows[0].line, len(lines)) if at not in own and may_be_page_number(lines[at])]
    below = [*lines[1:], ""]
    if len(loose) == 1 and not below[loose[0]].strip():
        return set(loose)
    return {at for at in loose if header and _once(below[at]) == header}


def _running_feet(lines: Sequence[str], rows: Sequence[_Numbered]) -> set[int]:
    """Which lines they are. One that begins with its page's number has passed for a row, out of sequence."""
    own = {row.line for row in rows} | {row.line + 1 for row in rows if not row.words}
    alike = {at for at in range(rows[0].line, len(lines)) if is_running_foot(lines[at])}
    if len(alike) > 1 and 2 * len(alike) > len(rows):  # the table is written that way, as `1 | Fog` or `HP • 12`
        return set()
    own -= {row.line for above, row in pairwise(rows) if not _next_to(above.range, row.range)}
    return alike - own


def _without_stray_end(table: PrintedTable, own: Sequence[str], more: list[str]) -> list[str]:
    """The lines under the last row, where no other row goes on below its `own` line."""
    if len(own) < 2 or not more or not begins_afresh(more[0], own[-1]):
        return more
    words = brief(_joined(more))
    if had_room(more[0], own[-1], own):
        table.notes.append(message("words-below", text=words))
        return []
    table.doubts.append(message("rest-of-last-row", text=words))
    return more


def _unused_faces_notes(lines: Sequence[str], rows: Sequence[_Numbered]) -> list[Message]:
    own = {row.line for row in rows}
    unused = [each for each in _lines_listing_faces(lines) if each.line not in own and not each.words[:1].islower()]
    return [message("faces-do-not-fit", text=brief(lines[each.line].strip())) for each in unused[:_MOST_NOTED]]


def _table(lines: Sequence[str]) -> PrintedTable | None:
    if not (rows := _rows_with_listed_faces(lines)):
        lines = _one_row_a_line(_in_one_column(lines))
        rows = _rows(lines)
    if not rows:
        return None
    feet = _running_feet(lines, rows)
    rows = [row for row in rows if row.line not in feet]
    table = _heading(lines[: rows[0].line])
    pages = _page_numbers(lines, rows, table.header)
    table.notes += [page_number_note(lines[at]) for at in sorted(pages)]
    table.notes += [running_foot_note(lines[at]) for at in sorted(feet)]
    table.doubts += _unused_faces_notes(lines, rows)
    any_wrapped = False
    for row, below in zip(rows, [*(row.line for row in rows[1:]), len(lines)], strict=True):
        more = [lines[at] for at in range(row.line + 1, below) if at not in pages and at not in feet]
        # The header comes again at the top of a new page or column.
        more = [line for line in more if not (table.header and _once(line) == table.header)]
        if row is rows[-1]:
            end = _end_of_row(more, before_table=False)
            if after := _joined(more[end:]):
                table.notes.append(message("words-below", text=brief(after)))
            more = more[:end]
            if row.words and not any_wrapped:
                more = _without_stray_end(table, [lines[each.line] for each in rows], more)
        any_wrapped = any_wrapped or any(map(str.strip, more))
        words = _joined([row.words, *more])
        table.rows += [PrintedRow(each, words) for each in row.ranges]
    if any(row.further for row in rows):
        table.rows.sort(key=lambda row: row.range)
    return table


def tables_in_lines(lines: Sequence[str]) -> list[PrintedTable]:
    lines = [read_text(line).expandtabs() for line in lines if not _RULE.fullmatch(line)]
    return [table for section in _sections(lines) if (table := _table(section))]
