"""Roll tables in rows of cells: a spreadsheet, CSV or a Markdown table."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from gm_companion.exchange import left_out
from gm_companion.exchange.spreadsheets.cells import unguard
from gm_companion.exchange.tables.printed import PrintedRow, PrintedTable, dice_named, follows, heads_ranges, name_in
from gm_companion.model.messages import message
from gm_companion.model.names import brief, fold_text
from gm_companion.model.tables.dice import dice_with
from gm_companion.model.tables.ranges import Range, as_range, listed_faces, range_text

Cells = Sequence[str]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_DATES = tuple(
    re.compile(pattern + r"(?:[ t]0?0:00(?::00)?)?")
    for pattern in (
        _YEAR + r"[-/.年] ?(?P<one>[0-9]{1,2})[-/.月] ?(?P<other>[0-9]{1,2})日?",
        r"(?P<one>[0-9]{1,2})[-/.](?P<other>[0-9]{1,2})[-/.]" + _YEAR,
        r"(?P<one>[0-9]{1,2})[月월] ?(?P<other>[0-9]{1,2})[日일]",
        r"(?P<other>[0-9]{1,2})[-. ]{1,2}" + _MONTH,
        _MONTH + r"[- ](?P<other>[0-9]{1,2})",
    )
)
_DETAIL = re.compile(r"(?:note|description|detail|text|comment|remark)s?|説明|備考|メモ|설명|비고")
_WEIGHT = re.compile(r"(?:weight|chance|odds|probability|frequency)(?: ?\(?%\)?)?|重み|確率|확률|가중치")
_NEVER = ("-", "–", "—", "−", "ー")
_FOOTNOTE_MARKS = "*†‡¹²³⁴"
_LONGEST_RANGE = 60
_MOST_COLUMNS = 100


def _undated(cell: str) -> list[Range]:
    """The ranges that a spreadsheet may have turned into this date: 1-5 becomes 5 January or 1 May, by country."""
    folded = fold_text(cell[:_LONGEST_RANGE])
    parts = next((found.groupdict() for date in _DATES if (found := date.fullmatch(folded))), None)
    if not parts:
        return []
    one = _MONTHS.index(parts["month"]) + 1 if "month" in parts else int(parts["one"])
    low, high = sorted((one, int(parts["other"]) or 100))
    ranges = [Range(low, high)]
    if "year" in parts and low == 1:  # 11-20 becomes the first of November 2020
        ranges.append(Range(high, int(parts["year"]) % 100 or 100))
    return [each for each in ranges if each.low < each.high]


def _ranges(cell: str) -> list[Range]:
    """Each range that the cell may mean."""
    if len(cell) > _LONGEST_RANGE or not re.search(r"\d", cell):
        return []
    written = as_range(unguard(cell).removeprefix("=").strip('"').rstrip(_FOOTNOTE_MARKS))
    return [written] if written else _undated(cell) or _scattered(cell)[:1]


def _scattered(cell: str) -> list[Range]:
    """Faces that make no one range, such as `1, 3, 5`. Each becomes a row."""
    return [] if as_range(cell) or _undated(cell) else [Range(face, face) for face in listed_faces(cell)]


def _cell(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _last_column_of_ranges(rows: Sequence[Cells]) -> int | None:
    """With no header to say so, every row must end in a range, and not all of them in a single number."""
    column = len(rows[0]) - 1
    ranges = [as_range(_cell(cells, column)) for cells in rows]
    return column if all(ranges) and any(each and each.low < each.high for each in ranges) else None


def _range_column(rows: Sequence[Cells]) -> int | None:
    """The first under a die's name or, failing that, the first that is filled, if it holds ranges."""
    columns = range(max(map(len, rows), default=0))
    for cells, below in pairwise(rows):
        for column, cell in enumerate(cells):
            if _ranges(_cell(below, column)) and heads_ranges(cell) and not any(map(_ranges, cells)):
                return column
        if len(list(filter(None, cells))) > 1 and any(map(_ranges, cells)):
            break
    for column in columns:
        filled = [cell for cells in rows if (cell := _cell(cells, column))]
        count = sum(bool(_ranges(cell)) for cell in filled)
        if count or len(filled) > 2:  # a title may stand in the margin
            return column if count else _last_column_of_ranges(rows)
    return None


def _sections(rows: Sequence[Cells], column: int) -> Iterator[tuple[list[Cells], list[Cells]]]:
    """The rows above each table, and its own. Another begins where the numbers begin again under a heading."""
    above: list[Cells] = []
    body: list[Cells] = []
    loose: list[Cells] = []
    last = Range(0, 0)
    for cells in rows:
        ranges = _ranges(_cell(cells, column))
        if not ranges:
            (loose if body else above).append(cells)
            continue
        heading = next((at for at, each in enumerate(loose) if _cell(each, column)), None)
        if heading is not None and ranges[0].low <= last.low and ranges[0] != (0, 0):
            yield above, body + loose[:heading]
            above, body, loose = loose[heading:], [], []
        body += [*loose, cells]
        loose, last = [], ranges[0]
    if body:
        yield above, body + loose


def _column_ranges(body: Sequence[Cells], column: int) -> list[Range]:
    """Empty unless every filled cell of the column is a range."""
    found = [_ranges(cell) for cells in body if (cell := _cell(cells, column)) and not heads_ranges(cell)]
    return [each[0] for each in found] if all(found) else []


def _holds_upper_ends(body: Sequence[Cells], column: int) -> bool:
    """Whether the next column is a To beside this From."""
    lows, highs = _column_ranges(body, column), _column_ranges(body, column + 1)
    if len(lows) < 2 or len(lows) != len(highs) or any(each.low != each.high for each in lows + highs):
        return False
    ranges = [Range(low.low, high.high) for low, high in zip(lows, highs, strict=True)]
    has_words = any(any(cells[column + 2 :]) for cells in body)
    return has_words and 2 * sum(follows(*pair) for pair in pairwise(ranges)) >= len(ranges)


def _side_by_side(header: Cells, body: Sequence[Cells], first: int) -> list[int]:
    """The columns of ranges: any under a die's name, and any that goes on with the numbers."""
    columns, seen = [first], _column_ranges(body, first)
    width = max(map(len, body))
    for column in range(first + 2, width - 1):
        ranges = _column_ranges(body, column)
        if column < columns[-1] + 2 or not ranges:
            continue
        heading = _cell(header, column)
        goes_on = all(follows(*pair) for pair in pairwise(sorted(seen + ranges))) or follows(
            max(seen or ranges), ranges[0]
        )
        is_headed_alike = bool(heading) and heading == _cell(header, first)
        if (goes_on and not heading) or is_headed_alike or (dice_named(heading) and not name_in(heading)):
            columns.append(column)
            seen += ranges
    return columns


def _row(span: Range, labelled: Sequence[tuple[str, str]]) -> PrintedRow:
    """The first cell of words is the title. Of several others, each keeps its column's heading."""
    filled = [(label, cell) for label, cell in labelled if cell]
    title = next((each for each in filled if not as_range(each[1])), filled[0] if filled else ("", ""))
    rest = [each for each in filled if each is not title]
    needs_labels = len(labelled) > 2 or any(as_range(cell) for _, cell in rest)
    text = " · ".join(f"{label}: {cell}" if label and needs_labels else cell for label, cell in rest)
    return PrintedRow(span, title[1], text)


def _table(header: Cells, body: Sequence[Cells], column: int, others: Sequence[int]) -> PrintedTable:
    """`others` are the columns that go with this column of ranges."""
    heading = _cell(header, column)
    has_tops = column + 1 in others and _holds_upper_ends(body, column)
    others = [at for at in others if not (has_tops and at == column + 1)]
    others = [at for at in others if any(_cell(cells, at) for cells in body)]
    others.sort(key=lambda at: bool(_DETAIL.fullmatch(fold_text(_cell(header, at)))))  # notes make a poor title
    names = [name_in(heading)] if dice_named(heading) else []
    names += [name_in(_cell(header, at)) for at in others[:1]]
    table = PrintedTable([], next(filter(None, names), ""), dice_named(heading), heading, has_header=bool(header))
    entries: list[tuple[Range, list[list[str]]]] = []
    mended, rangeless = [], []
    for cells in body:
        own, words = _cell(cells, column), [unguard(_cell(cells, at)) for at in others]
        if ranges := _ranges(own):
            expected = entries[-1][0].high + 1 if entries else 1
            span = min(ranges, key=lambda each: abs(each.low - expected))
            if has_tops:
                span = as_range(f"{own}-{_cell(cells, column + 1)}") or span
            if _undated(own):
                mended.append(message("dates-read-back", date=own, range=range_text(span)))
            pieces_of_cells = [[word] for word in words]
            entries += [(each, pieces_of_cells) for each in _scattered(own) or [span]]
        elif not own and entries:  # the row above goes on
            for pieces, word in zip(entries[-1][1], words, strict=True):
                pieces.append(word)
        elif own not in ("", heading, *_NEVER):
            rangeless.append(" ".join(filter(None, (own, *words))))
    labels = [_cell(header, at) for at in others]
    for span, pieces_of_cells in entries:
        joined = [" ".join(filter(None, pieces)) for pieces in pieces_of_cells]
        table.rows.append(_row(span, list(zip(labels, joined, strict=True))))
    if any(_scattered(_cell(cells, column)) for cells in body):
        table.rows.sort(key=lambda row: row.range)
    table.notes += mended[:1]
    if len(rangeless) > 1:
        table.notes.append(message("rows-without-range", text=brief(rangeless[0]), more=len(rangeless) - 1))
    elif rangeless:
        table.notes.append(message("row-without-range", text=brief(rangeless[0])))
    return table


def _weighed(table: PrintedTable, cells: Sequence[str]) -> PrintedTable:
    """Where the column gives each row's share, such as 60%, and not what is rolled: ranges of those sizes."""
    shares = [each.high for each in table.ranges if each.low == each.high > 0]
    are_percents = sum(shares) == 100 and (table.header == "%" or all(cell.endswith("%") for cell in cells))
    if len(shares) != len(table.rows) or not (are_percents or _WEIGHT.fullmatch(fold_text(table.header))):
        return table
    table.may_be_roster = not are_percents  # whose first column is how heavy each one is
    for row, share, top in zip(table.rows, shares, accumulate(shares), strict=True):
        row.range = Range(top - share + 1, top)
    table.dice = dice_with(sum(shares))
    table.notes.append(message("shares-made-ranges"))
    return table


def _alternatives(body: Sequence[Cells], first: int) -> list[int]:
    """Columns of ranges for the same rows, such as one for each terrain. Empty if there is only one."""
    columns: list[int] = []
    for column in range(first, max(map(len, body)) - 1):
        ranges = _column_ranges([cells for cells in body if _cell(cells, column) not in _NEVER], column)
        if len(ranges) < 2 or ranges[0].low > 3 or not all(follows(*pair) for pair in pairwise(ranges)):
            break
        columns.append(column)
    return columns if len(columns) > 1 and not _holds_upper_ends(body, first) else []


def _tables(above: Sequence[Cells], body: Sequence[Cells], first: int) -> list[PrintedTable]:
    is_header = bool(above) and (len(list(filter(None, above[-1]))) > 1 or heads_ranges(_cell(above[-1], first)))
    header = above[-1] if is_header else ()
    titles = [" ".join(filter(None, cells)) for cells in (above[:-1] if is_header else above)]
    tables: list[PrintedTable] = []
    if header and not dice_named(_cell(header, first)) and (columns := _alternatives(body, first)):
        for column in columns:
            own_rows = [cells for cells in body if _cell(cells, column)]
            tables.append(_table(header, own_rows, column, range(columns[-1] + 1, max(map(len, body)))))
            tables[-1].name = name_in(_cell(header, column)) or tables[-1].name
        tables[0].doubts += left_out.above_table(titles[1:])
        return tables
    columns = _side_by_side(header, body, first)
    for column, end in pairwise([*columns, max(map(len, body))]):
        others = [*range(column + 1, end), *(range(first) if column == first else ())]
        table = _weighed(_table(header, body, column, others), [_cell(cells, column) for cells in body])
        if tables and not set(table.ranges) & set(tables[-1].ranges) and table.dice == tables[-1].dice:
            tables[-1].rows = sorted(tables[-1].rows + table.rows, key=lambda row: row.range)
            tables[-1].notes += table.notes
        else:
            tables.append(table)
    tables[0].doubts += left_out.above_table(titles[1:])
    if titles and len(tables) == 1:
        tables[0].is_titled = bool(name_in(titles[0]))
        tables[0].name = name_in(titles[0]) or tables[0].name
        tables[0].dice = tables[0].dice or dice_named(titles[0])
    return tables


def tables_in_cells(rows: Sequence[Cells]) -> list[PrintedTable]:
    rows = [[cell.strip() for cell in cells[:_MOST_COLUMNS]] for cells in rows]
    column = _range_column(rows)
    if column is None:
        return []
    return [table for above, body in _sections(rows, column) for table in _tables(above, body, column)]
