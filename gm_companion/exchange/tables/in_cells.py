"""Roll tables in rows of cells: a spreadsheet, CSV or a Markdown table."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from gm_companion.exchange import left_out
from gm_companion.exchange.spreadsheets.cells import cell_at, unguard
from gm_companion.exchange.tables.printed import (
    ZEROS,
    PrintedRow,
    PrintedTable,
    are_in_sequence,
    dice_named,
    follows,
    heads_ranges,
    name_in,
)
from gm_companion.exchange.tables.range_cells import possible_ranges, ranges_from_date, scattered_faces
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief, fold_text
from gm_companion.model.tables.dice import dice_with
from gm_companion.model.tables.ranges import Range, as_range, range_text

Cells = Sequence[str]

_DETAIL = re.compile(r"(?:note|description|detail|text|comment|remark)s?|説明|備考|メモ|설명|비고")
_WEIGHT = re.compile(r"(?:weight|chance|odds|probability|frequency)(?: ?\(?%\)?)?|重み|確率|확률|가중치")
_NEVER = ("-", "–", "—", "−", "ー")
"""In place of a range, for a row that cannot be rolled."""
_MOST_COLUMNS = 100
_MOST_CELLS_OF_TITLE = 2
_HIGHEST_START = 3  # of 3d6


def _filled_count(cells: Cells) -> int:
    return sum(map(bool, cells))


def _width(rows: Sequence[Cells]) -> int:
    return max(map(len, rows), default=0)


def _last_column_of_ranges(rows: Sequence[Cells]) -> int | None:
    """With no header to say so, every row must end in a range, and not all of them in a single number."""
    column = len(rows[0]) - 1
    ranges = [as_range(cell_at(cells, column)) for cells in rows]
    if all(ranges) and any(span and span.low < span.high for span in ranges):
        return column
    return None


def _column_under_die(rows: Sequence[Cells]) -> int | None:
    for cells, below in pairwise(rows):
        for column, cell in enumerate(cells):
            if possible_ranges(cell_at(below, column)) and heads_ranges(cell) and not any(map(possible_ranges, cells)):
                return column
        if _filled_count(cells) > 1 and any(map(possible_ranges, cells)):  # the rows have begun
            break
    return None


def _range_column(rows: Sequence[Cells]) -> int | None:
    """The first under a die's name. Failing that, the first that is filled if it holds ranges, or else the last."""
    under_die = _column_under_die(rows)
    if under_die is not None:
        return under_die
    for column in range(_width(rows)):
        filled = [cell for cells in rows if (cell := cell_at(cells, column))]
        if any(map(possible_ranges, filled)):
            return column
        if len(filled) > _MOST_CELLS_OF_TITLE:  # a title may stand in the margin
            return _last_column_of_ranges(rows)
    return None


def _sections(rows: Sequence[Cells], column: int) -> Iterator[tuple[list[Cells], list[Cells]]]:
    """The rows above each table, and its own. Another begins where the numbers begin again under a heading."""
    above: list[Cells] = []
    body: list[Cells] = []
    loose: list[Cells] = []  # those with no range since the last that had one
    last = ZEROS
    for cells in rows:
        ranges = possible_ranges(cell_at(cells, column))
        if not ranges:
            if body:
                loose.append(cells)
            else:
                above.append(cells)
            continue
        span = ranges[0]
        heading_at = next((at for at, each in enumerate(loose) if cell_at(each, column)), None)
        if heading_at is not None and span.low <= last.low and span != ZEROS:
            yield above, body + loose[:heading_at]
            above = loose[heading_at:]
            body = [cells]
        else:
            body += [*loose, cells]
        loose = []
        last = span
    if body:
        yield above, body + loose


def _column_ranges(body: Sequence[Cells], column: int) -> list[Range]:
    """Empty unless every filled cell of the column is a range."""
    filled = (cell_at(cells, column) for cells in body)
    found = [possible_ranges(cell) for cell in filled if cell and not heads_ranges(cell)]
    return [ranges[0] for ranges in found] if all(found) else []


def _is_from_and_to(body: Sequence[Cells], column: int) -> bool:
    """Whether this column holds each range's lower end, and the next its upper end."""
    lows = _column_ranges(body, column)
    highs = _column_ranges(body, column + 1)
    if len(lows) < 2 or len(lows) != len(highs) or any(span.low != span.high for span in lows + highs):
        return False
    ranges = [Range(low.low, high.high) for low, high in zip(lows, highs, strict=True)]
    has_words = any(any(cells[column + 2 :]) for cells in body)
    in_sequence = sum(follows(before, after) for before, after in pairwise(ranges))
    return has_words and in_sequence >= len(ranges) / 2


def _side_by_side(header: Cells, body: Sequence[Cells], first: int) -> list[int]:
    """The columns of ranges: any under a die's name, and any that goes on with the numbers."""
    columns = [first]
    seen = _column_ranges(body, first)
    # Each needs a column of words after it.
    for column in range(first + 2, _width(body) - 1):
        ranges = _column_ranges(body, column)
        if column < columns[-1] + 2 or not ranges:
            continue
        heading = cell_at(header, column)
        if heading:
            names_only_dice = bool(dice_named(heading)) and not name_in(heading)
            holds_ranges = heading == cell_at(header, first) or names_only_dice
        else:
            holds_ranges = are_in_sequence(sorted(seen + ranges)) or follows(max(seen or ranges), ranges[0])
        if holds_ranges:
            columns.append(column)
            seen += ranges
    return columns


class _Labelled(NamedTuple):
    heading: str
    text: str


def _row(span: Range, cells: Sequence[_Labelled]) -> PrintedRow:
    """The first cell of words is the title. Of several others, each keeps its column's heading."""
    filled = [cell for cell in cells if cell.text]
    if not filled:
        return PrintedRow(span, "")
    title = next((cell for cell in filled if not as_range(cell.text)), filled[0])
    rest = [cell for cell in filled if cell is not title]
    needs_headings = len(cells) > 2 or any(as_range(cell.text) for cell in rest)
    texts = [f"{cell.heading}: {cell.text}" if cell.heading and needs_headings else cell.text for cell in rest]
    return PrintedRow(span, title.text, " · ".join(texts))


class _Entry(NamedTuple):
    """A row before the lines of its cells are joined."""

    span: Range
    lines_by_column: list[list[str]]


def _span(cell: str, upper_end: str | None, entries: Sequence[_Entry]) -> Range:
    """A spreadsheet may have turned 1-3 into a date. Take the reading that follows the row above."""
    if upper_end is not None and (from_and_to := as_range(f"{cell}-{upper_end}")):
        return from_and_to
    expected = entries[-1].span.high + 1 if entries else 1
    return min(possible_ranges(cell), key=lambda span: abs(span.low - expected))


def _rangeless_notes(rows: Sequence[str]) -> list[Message]:
    if len(rows) > 1:
        return [message("rows-without-range", text=brief(rows[0]), more=len(rows) - 1)]
    return [message("row-without-range", text=brief(row)) for row in rows]


def _entries(
    body: Sequence[Cells], column: int, word_columns: Sequence[int], *, heading: str, has_upper_ends: bool
) -> tuple[list[_Entry], list[Message]]:
    """With notes on the dates that were read as ranges, and on the rows that have no range."""
    entries: list[_Entry] = []
    date_notes = []
    rangeless = []
    for cells in body:
        own = cell_at(cells, column)
        words = [unguard(cell_at(cells, at)) for at in word_columns]
        if possible_ranges(own):
            span = _span(own, cell_at(cells, column + 1) if has_upper_ends else None, entries)
            if ranges_from_date(own):
                date_notes.append(message("dates-read-back", date=own, range=range_text(span)))
            lines_by_column = [[word] for word in words]  # shared by the faces of `1, 3, 5`, so that all go on below
            entries += [_Entry(each, lines_by_column) for each in scattered_faces(own) or [span]]
        elif not own and entries:  # the row above goes on
            for lines, word in zip(entries[-1].lines_by_column, words, strict=True):
                lines.append(word)
        elif own not in ("", heading, *_NEVER):
            rangeless.append(" ".join(filter(None, (own, *words))))
    return entries, [*date_notes[:1], *_rangeless_notes(rangeless)]


def _table(header: Cells, body: Sequence[Cells], column: int, others: Sequence[int]) -> PrintedTable:
    """`others` are the columns that go with this column of ranges."""
    heading = cell_at(header, column)
    has_upper_ends = column + 1 in others and _is_from_and_to(body, column)
    word_columns = [at for at in others if any(cell_at(cells, at) for cells in body)]
    if has_upper_ends:
        word_columns.remove(column + 1)
    word_columns.sort(key=lambda at: bool(_DETAIL.fullmatch(fold_text(cell_at(header, at)))))  # notes make a poor title
    headings = [cell_at(header, at) for at in word_columns]
    name = name_in(heading) if dice_named(heading) else ""
    if not name and headings:
        name = name_in(headings[0])
    entries, notes = _entries(body, column, word_columns, heading=heading, has_upper_ends=has_upper_ends)
    rows = []
    for entry in entries:
        texts = [" ".join(filter(None, lines)) for lines in entry.lines_by_column]
        rows.append(_row(entry.span, list(map(_Labelled, headings, texts))))
    if any(scattered_faces(cell_at(cells, column)) for cells in body):
        rows.sort(key=lambda row: row.range)
    return PrintedTable(
        rows=rows, name=name, dice=dice_named(heading), header=heading, has_header=bool(header), notes=notes
    )


def _make_ranges_of_shares(table: PrintedTable, cells: Sequence[str]) -> None:
    """If the column's `cells` give each row's share, such as 60%, and not what is rolled."""
    shares = [span.high for span in table.ranges if span.low == span.high > 0]
    are_percents = sum(shares) == 100 and (table.header == "%" or all(cell.endswith("%") for cell in cells))
    if len(shares) != len(table.rows) or not (are_percents or _WEIGHT.fullmatch(fold_text(table.header))):
        return
    table.may_be_roster = not are_percents  # Weight may be how heavy each creature is
    for row, share, top in zip(table.rows, shares, accumulate(shares), strict=True):
        row.range = Range(top - share + 1, top)
    table.dice = dice_with(sum(shares))
    table.notes.append(message("shares-made-ranges"))


def _alternatives(header: Cells, body: Sequence[Cells], first: int) -> list[int]:
    """Columns of ranges for the same rows, such as one for each terrain. Empty if there is only one."""
    if not header or dice_named(cell_at(header, first)):
        return []
    columns: list[int] = []
    for column in range(first, _width(body) - 1):
        ranges = _column_ranges([cells for cells in body if cell_at(cells, column) not in _NEVER], column)
        if len(ranges) < 2 or ranges[0].low > _HIGHEST_START or not are_in_sequence(ranges):
            break
        columns.append(column)
    return columns if len(columns) > 1 and not _is_from_and_to(body, first) else []


def _alternative_tables(header: Cells, body: Sequence[Cells], columns: Sequence[int]) -> list[PrintedTable]:
    word_columns = range(columns[-1] + 1, _width(body))
    tables = []
    for column in columns:
        table = _table(header, [cells for cells in body if cell_at(cells, column)], column, word_columns)
        table.name = name_in(cell_at(header, column)) or table.name
        tables.append(table)
    return tables


def _tables_side_by_side(header: Cells, body: Sequence[Cells], first: int) -> list[PrintedTable]:
    """Neighbours with the same dice and no range in common are one table, printed in two columns."""
    tables: list[PrintedTable] = []
    for column, end in pairwise([*_side_by_side(header, body, first), _width(body)]):
        others = list(range(column + 1, end))
        if column == first:
            others += range(first)
        table = _table(header, body, column, others)
        _make_ranges_of_shares(table, [cell_at(cells, column) for cells in body])
        if tables and table.dice == tables[-1].dice and set(table.ranges).isdisjoint(tables[-1].ranges):
            tables[-1].rows = sorted(tables[-1].rows + table.rows, key=lambda row: row.range)
            tables[-1].notes += table.notes
        else:
            tables.append(table)
    return tables


def _tables(above: Sequence[Cells], body: Sequence[Cells], first: int) -> list[PrintedTable]:
    header: Cells = ()
    if above and (_filled_count(above[-1]) > 1 or heads_ranges(cell_at(above[-1], first))):
        *above, header = above
    titles = [" ".join(filter(None, cells)) for cells in above]
    if columns := _alternatives(header, body, first):
        tables = _alternative_tables(header, body, columns)
    else:
        tables = _tables_side_by_side(header, body, first)
    tables[0].doubts += left_out.above_table(titles[1:])
    if titles and len(tables) == 1:
        (table,) = tables
        table.is_titled = bool(name_in(titles[0]))
        table.name = name_in(titles[0]) or table.name
        table.dice = table.dice or dice_named(titles[0])
    return tables


def tables_in_cells(rows: Sequence[Cells]) -> list[PrintedTable]:
    rows = [[cell.strip() for cell in cells[:_MOST_COLUMNS]] for cells in rows]
    column = _range_column(rows)
    if column is None:
        return []
    tables = []
    for above, body in _sections(rows, column):
        tables += _tables(above, body, column)
    return tables
