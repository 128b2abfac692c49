"""Finding roll tables in a paste or a file, and telling them from a roster."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gm_companion.exchange import left_out
from gm_companion.exchange.reading import Reading
from gm_companion.exchange.spreadsheets import delimited
from gm_companion.exchange.spreadsheets.cells import Grid
from gm_companion.exchange.tables.in_cells import tables_in_cells
from gm_companion.exchange.tables.in_lines import tables_in_lines
from gm_companion.exchange.tables.printed import (
    PrintedTable,
    as_table,
    dice_named,
    follows,
    heads_ranges,
    is_heading,
    may_be_page_number,
    name_in,
    page_number_note,
)
from gm_companion.model.commands.tables import AddTables
from gm_companion.model.messages import Message
from gm_companion.model.names import brief
from gm_companion.model.records import RollTable
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.dice import results_of
from gm_companion.model.tables.ranges import as_range, range_text
from gm_companion.model.tables.rows import with_pasted

MOST_TABLES, MOST_LINES, MOST_LENGTH = 200, 20_000, 2_000_000
_GLANCE_LINES, _GLANCE_LENGTH = 100, 30_000  # enough to tell, so a large roster is not read twice
_SHORTEST_LIST = 4
_HEADING_MARKS = ("#", "**")


class Found(NamedTuple):
    tables: list[PrintedTable]  # plainly roll tables or not
    notes: Sequence[Message] = ()  # on the rest of the file


def is_plain(table: PrintedTable) -> bool:
    """Whether it could hardly be anything else, such as a roster with numbered rows or a list of `2 goblins`."""
    ranges = table.ranges
    if table.may_be_roster or table.may_be_list:
        return False
    if not any(row.title for row in table.rows) or 3 * table.breaks > len(ranges):
        return False
    if table.dice or heads_ranges(table.header):
        return True
    if any(each.low != each.high for each in ranges):
        return not (table.has_header and table.breaks)
    return not table.has_header and len(ranges) > 1 and (min(ranges).low <= 1 or len(ranges) >= _SHORTEST_LIST)


def _need_modest(lines: int, length: int) -> None:
    if lines > MOST_LINES or length > MOST_LENGTH:
        raise Refusal(
            f"Tables come in at most {MOST_LINES:,} lines and {MOST_LENGTH:,} characters at a time. Split them up."
        )


def _in_grid(grid: Grid) -> list[PrintedTable]:
    rows = [cells for _, cells in islice(grid.rows, MOST_LINES + 1)]
    _need_modest(len(rows), sum(len(cell) for cells in rows for cell in cells))
    tables = [table for table in tables_in_cells(rows) if any(row.title for row in table.rows)]
    # A book's lines may have been pasted into a sheet's first column.
    in_one_column = not grid.separator and all(len(list(filter(None, cells))) == 1 for cells in rows)
    return tables_in_lines(["".join(cells) for cells in rows]) if in_one_column else tables


def _in_prose(lines: list[str]) -> list[PrintedTable]:
    """Among a note's tables, a numbered list needs dice or ranges to be plainly one more."""
    while lines and (not lines[-1].strip() or lines[-1].startswith(_HEADING_MARKS)):
        lines = lines[:-1]  # they head what follows
    tables = [table for table in tables_in_lines(lines) if len(table.rows) > 1]
    for table in tables:
        table.may_be_list = not table.dice and all(each.low == each.high for each in table.ranges)
    return tables


def _name_of(grid: Grid) -> str:
    return grid.name or ", ".join(next(iter(grid.rows))[1])


def in_markdown(text: str, grids: Sequence[Grid], others: Collection[int] = ()) -> Found:
    """Its tables but for the `others`, and the lists between them. A heading just above a table names it."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    _need_modest(sum(bool(line.strip()) for line in lines), len(text))
    found: list[PrintedTable] = []
    taken: set[int] = set()  # the numbers of lines
    rangeless = []

    def take_lists(start: int, end: int) -> None:
        if lists := _in_prose(lines[start:end]):
            found.extend(lists)
            taken.update(range(start + 1, end + 1))  # they have their own notes on the words round them

    end = 0
    for index, grid in enumerate(grids):
        numbers = [number for number, _ in grid.rows]
        taken.update(numbers)
        top = numbers[0] - 1
        take_lists(end, top)
        end = max(numbers[-1], numbers[0] + 1)  # the rule under the header is no row
        if index in others:
            continue
        above = "".join([line for line in lines[max(0, top - 2) : top] if line.strip()][-1:])
        tables = _in_grid(grid)
        if len(tables) == 1 and above.startswith(_HEADING_MARKS):
            tables[0].name = name_in(above) or tables[0].name or brief(above.strip("#* "))
            tables[0].dice = tables[0].dice or dice_named(above)
        found += tables
        if not tables:
            rangeless.append(_name_of(grid))
    take_lists(end, len(lines))
    prose = [
        (number, line)
        for number, line in enumerate(lines, 1)
        if number not in taken and any(map(str.isalnum, line)) and not is_heading(line)
    ]
    return Found(found, [*left_out.no_roll_tables(rangeless), *left_out.prose(prose)])


def _merit(tables: Sequence[PrintedTable]) -> tuple[int, int]:
    """More rows in sequence are better, and then fewer words left out of a table with one column of them."""
    rows = [row for table in tables for row in table.rows if row.title]
    notes = 0 if any(row.text for row in rows) else sum(len(table.notes) for table in tables)
    return 2 * len(rows) - sum(table.breaks for table in tables), -notes


def _best_reading(text: str) -> list[PrintedTable]:
    """Read as cells, by each separator that it holds, and as a book's lines."""
    lines = text.splitlines()
    _need_modest(len(lines), len(text))
    readings = []
    for grid in delimited.from_text(text):
        with suppress(Refusal):  # quotes in a book's lines need not pair
            readings.append(_in_grid(grid))
    return max([*readings, tables_in_lines(lines)], key=_merit)


def _is_page_number(line: str, table: PrintedTable) -> bool:
    """Of the last line, which may instead be the last row's words, its last column, or a row that is left blank."""
    *upper, last = table.rows
    if not last.title or (upper and all((row.text or row.title)[-1:].isdigit() for row in upper)):
        return False
    number = as_range(line)
    is_next_row = number and follows(last.range, number)
    return not (number and is_next_row and table.dice and number.low in results_of(table.dice).totals)


def _in_plain_text(text: str) -> list[PrintedTable]:
    above, _, foot = text.rstrip().rpartition("\n")
    if may_be_page_number(foot) and (tables := _best_reading(above)) and _is_page_number(foot, tables[-1]):
        tables[-1].notes.append(page_number_note(foot))
        return tables
    return _best_reading(text)


def in_text(text: str) -> Found:
    if grids := delimited.from_markdown(text):
        return in_markdown(text, grids)
    return Found(_in_plain_text(text))


def in_sheets(sheets: Sequence[Grid], others: Collection[int] = ()) -> Found:
    """In all the sheets but for the `others`."""
    found, rangeless = [], []
    for sheet in (sheet for index, sheet in enumerate(sheets) if sheet.rows and index not in others):
        tables = _in_grid(sheet)
        if len(tables) == 1 and not tables[0].is_titled:
            tables[0].name = name_in(sheet.name) or tables[0].name
        found += tables
        if not tables:
            rangeless.append(sheet.name)
    return Found(found, left_out.no_roll_tables(rangeless))


def only_plain(found: Found) -> Found:
    """The doubtful tables are only noted."""
    doubtful = [table.name or table.rows[0].title for table in found.tables if table.rows and not is_plain(table)]
    return Found(list(filter(is_plain, found.tables)), [*left_out.no_roll_tables(doubtful), *found.notes])


def reading_of(found: Found, name: str) -> Reading:
    """`name` is for a table that does not name itself. Doubtful tables come in only where there is no plain one."""
    printed, beside = only_plain(found) if any(map(is_plain, found.tables)) else found
    if not printed:
        raise Refusal('No roll table is found there. Each row needs a number or a range first, as in "01-60 Nothing".')
    if len(printed) > MOST_TABLES:
        raise Refusal(f"An import holds at most {MOST_TABLES} tables, and that is {len(printed):,}.")
    tables, remarks = zip(*(as_table(each, name) for each in printed), strict=True)
    command = AddTables(tables, tuple(note for each in (*remarks, beside) for note in each))
    rows = [(table.name, table.dice, range_text(row), row.title, row.text) for table in tables for row in table.rows]
    if len(tables) == 1:
        title = f"{tables[0].name} ({tables[0].dice})"
        return Reading("table", command, (tables[0].dice, "Title", "Text"), tuple(row[2:] for row in rows), title=title)
    return Reading("table", command, ("Table", "Dice", "Roll", "Title", "Text"), tuple(rows))


def _are_plain(tables: Sequence[PrintedTable]) -> bool:
    return bool(tables) and is_plain(tables[0]) and (len(tables[0].rows) > 1 or bool(tables[0].dice))


def pasted_tables(text: str) -> Found:
    """For a paste into a table, where one row is enough if it has a range. Empty if the lines bring no ranges."""
    found = in_text(text)
    printed = found.tables
    has_range = any(each.low != each.high for table in printed for each in table.ranges)
    ranged = sum(bool(row.title) for table in printed for row in table.rows)
    is_mostly_rows = 2 * ranged > sum(bool(line.strip()) for line in text.splitlines())
    is_headed = any(table.has_header or table.dice for table in printed)
    if any(map(is_plain, printed)):
        return only_plain(found) if is_mostly_rows or is_headed or ranged > 1 else Found([])
    return found if is_mostly_rows and (has_range or is_headed) else Found([])


def pasted_into(table: RollTable, found: Found) -> tuple[RollTable, list[str]]:
    """Its one table, with notes as an import has."""
    (printed,) = found.tables
    pasted, notes = as_table(printed, table.name)
    return with_pasted(table, pasted, dice_named=bool(printed.dice)), [str(note) for note in (*notes, *found.notes)]


def begins_plainly(grid: Grid) -> bool:
    """Whether its first rows are plainly a roll table."""
    glance = [(number, [cell[:200] for cell in cells]) for number, cells in islice(grid.rows, _GLANCE_LINES)]
    return _are_plain(_in_grid(Grid(grid.name, glance, grid.separator)))


def tables_in_text(text: str, name: str) -> Reading | None:
    """Of a text with no Markdown table. None unless it is plainly roll tables and nothing that could be a roster."""
    plain = _are_plain(_in_plain_text("\n".join(text[:_GLANCE_LENGTH].splitlines()[:_GLANCE_LINES])))
    return reading_of(in_text(text), name) if plain else None
