"""Roll tables in plain lines, as they are copied from a book: wrapped, and perhaps in several columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gm_companion.exchange import left_out
from gm_companion.exchange.tables.numbered_lines import (
    Numbered,
    are_neighbours,
    lines_listing_faces,
    rows_in,
    rows_with_listed_faces,
)
from gm_companion.exchange.tables.page_columns import in_one_column, one_row_a_line
from gm_companion.exchange.tables.printed import (
    LONGEST_HEADER,
    PrintedRow,
    PrintedTable,
    dice_named,
    is_heading,
    may_be_page_number,
    name_in,
    page_number_note,
)
from gm_companion.exchange.tables.stray_lines import begins_afresh, had_room, is_running_foot, running_foot_note
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, read_text

_RULE = re.compile(r"\s*[-=_*─━]{3,}[-=_*─━\s]*")
_UNSPACED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")  # Japanese and Chinese
_ENDS_IN_HYPHEN = re.compile(r"\w-$")
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]++)\*\*")
_SOFT_HYPHEN = "\xad"
_MOST_NOTED = 3


def _needs_space(before: str, line: str) -> bool:
    if _ENDS_IN_HYPHEN.search(before[-2:]):
        return False
    return not (_UNSPACED.match(before[-1]) and _UNSPACED.match(line))


def _joined(lines: Sequence[str]) -> str:
    """Wrapped lines as one. A blank line begins a paragraph."""
    pieces: list[str] = []
    for before, line in pairwise(["", *(line.strip() for line in lines)]):
        if not line:
            continue
        if pieces and not before:
            pieces.append("\n")
        elif before.endswith(_SOFT_HYPHEN):
            pieces[-1] = before.removesuffix(_SOFT_HYPHEN)
        elif before and _needs_space(before, line):
            pieces.append(" ")
        pieces.append(line)
    return _BOLD.sub(r"\1", "".join(pieces))


def _once(header: str) -> str:
    """A header that is printed over each column, once: `d6 Sky` for `d6 Sky d6 Sky`."""
    words = header.split()
    for size in range(1, len(words)):
        if len(words) % size == 0 and words[size:] == words[:-size]:
            return " ".join(words[:size])
    return " ".join(words)


def _is_prose(line: str) -> bool:
    return not dice_named(line) and (line.endswith(".") or len(line) > LONGEST_HEADER)


def _headed_table(above: Sequence[str]) -> PrintedTable:
    """An empty table, with the name and dice that the two lines just above it give."""
    above = [line for line in above if line.strip()]
    nearest = [_once(line) for line in above[-2:]]
    header = nearest[-1] if nearest else ""
    dice = next(filter(None, map(dice_named, reversed(nearest))), "")
    if not dice_named(header):  # then that line is the title, and the one above it is not
        nearest = nearest[-1:]
    names = [name_in(line) for line in nearest if not line.endswith(".")]
    unused = [*above[: len(above) - len(nearest)], *filter(_is_prose, nearest)]
    return PrintedTable(
        name=next(filter(None, names), ""),
        dice=dice,
        header=header if dice else "",
        doubts=left_out.above_table([line for line in unused if not is_heading(line)]),
    )


def _end_of_row(below: Sequence[str], *, before_table: bool) -> int:
    """How many of the lines under a table's last row are still that row's."""
    end = next((at for at, line in enumerate(below) if not line.strip() or line.lstrip().startswith("#")), len(below))
    if before_table and below and end == len(below) and dice_named(below[-1]):
        return end - 1
    return end


def _sections(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each table's lines, with whatever stands above it. Another begins where the numbers begin again."""
    rows = rows_in(lines)
    start = 0  # of this table's lines
    first = 0  # among the rows
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row.range.low >= above.range.low:
            continue
        between = lines[above.line + 1 : row.line]
        is_at_bottom = row.range.low <= max(2, rows[first].range.low)  # 2d6 begins at 2
        has_new_header = bool(between) and bool(dice_named(between[-1]))
        counts_down = not between and are_neighbours(above.range, row.range)
        if (is_at_bottom or has_new_header) and not counts_down:
            end = above.line + 1 + _end_of_row(between, before_table=True)
            yield lines[start:end]
            start = end
            first = index
    yield lines[start:]


def _lines_of_rows(rows: Sequence[Numbered]) -> set[int]:
    """Where a row's number stands alone, the next line is the row's too."""
    return {row.line for row in rows} | {row.line + 1 for row in rows if not row.words}


def _page_numbers(lines: Sequence[str], rows: Sequence[Numbered], header: str) -> set[int]:
    """The lines that are page numbers: any above a repeated header, or the only loose number if a blank follows it."""
    own = _lines_of_rows(rows)
    loose = [at for at in range(rows[0].line, len(lines)) if at not in own and may_be_page_number(lines[at])]
    below = [*lines[1:], ""]
    if len(loose) == 1 and not below[loose[0]].strip():
        return set(loose)
    return {at for at in loose if header and _once(below[at]) == header}


def _running_feet(lines: Sequence[str], rows: Sequence[Numbered]) -> set[int]:
    """The lines that are a page's foot."""
    like_feet = {at for at in range(rows[0].line, len(lines)) if is_running_foot(lines[at])}
    if len(like_feet) > max(1, len(rows) / 2):  # the table is written that way, as `1 | Fog` or `HP • 12`
        return set()
    # A foot that begins with its page's number has passed for a row, but is out of sequence.
    out_of_sequence = {row.line for above, row in pairwise(rows) if not are_neighbours(above.range, row.range)}
    return like_feet - (_lines_of_rows(rows) - out_of_sequence)


def _without_stray_end(table: PrintedTable, own: Sequence[str], more: list[str]) -> list[str]:
    """For a table in which no other row is wrapped, so that the `more` lines under its last may be no part of it.

    `own` are the rows' lines. Whether those lines are kept or not, the table gets a note.
    """
    if len(own) < 2 or not more or not begins_afresh(more[0], own[-1]):
        return more
    words = brief(_joined(more))
    if had_room(more[0], own[-1], own):
        table.notes.append(message("words-below", text=words))
        return []
    table.doubts.append(message("rest-of-last-row", text=words))
    return more


def _unused_faces_notes(lines: Sequence[str], rows: Sequence[Numbered]) -> list[Message]:
    own = {row.line for row in rows}
    unused = [each for each in lines_listing_faces(lines) if each.line not in own and not each.words[:1].islower()]
    return [message("faces-do-not-fit", text=brief(lines[each.line].strip())) for each in unused[:_MOST_NOTED]]


def _without_words_below(table: PrintedTable, more: list[str]) -> list[str]:
    """Of the lines under the last row, those that are still that row's. The rest are noted."""
    end = _end_of_row(more, before_table=False)
    if after := _joined(more[end:]):
        table.notes.append(message("words-below", text=brief(after)))
    return more[:end]


def _table(lines: Sequence[str]) -> PrintedTable | None:
    rows = rows_with_listed_faces(lines)
    if not rows:
        lines = one_row_a_line(in_one_column(lines))
        rows = rows_in(lines)
    if not rows:
        return None
    feet = _running_feet(lines, rows)
    rows = [row for row in rows if row.line not in feet]
    table = _headed_table(lines[: rows[0].line])
    pages = _page_numbers(lines, rows, table.header)
    table.notes += [page_number_note(lines[at]) for at in sorted(pages)]
    table.notes += [running_foot_note(lines[at]) for at in sorted(feet)]
    table.doubts += _unused_faces_notes(lines, rows)
    any_wrapped = False
    ends = [*(row.line for row in rows[1:]), len(lines)]
    for row, end in zip(rows, ends, strict=True):
        more = [lines[at] for at in range(row.line + 1, end) if at not in pages and at not in feet]
        if table.header:  # it comes again at the top of a new page or column
            more = [line for line in more if _once(line) != table.header]
        if row is rows[-1]:
            more = _without_words_below(table, more)
            if row.words and not any_wrapped:
                more = _without_stray_end(table, [lines[each.line] for each in rows], more)
        any_wrapped = any_wrapped or any(map(str.strip, more))
        words = _joined([row.words, *more])
        table.rows += [PrintedRow(span, words) for span in row.ranges]
    if any(row.further for row in rows):
        table.rows.sort(key=lambda row: row.range)
    return table


def tables_in_lines(lines: Sequence[str]) -> list[PrintedTable]:
    lines = [read_text(line).expandtabs() for line in lines if not _RULE.fullmatch(line)]
    return [table for section in _sections(lines) if (table := _table(section))]
