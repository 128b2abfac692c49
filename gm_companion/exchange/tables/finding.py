"""Finding roll tables in a paste or a file, and telling them from a roster."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gm_companion.exchange import left_out
from gm_companion.exchange.reading import Reading
from gm_companion.exchange.spreadsheets import delimited, markdown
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

MOST_TABLES = 200
MOST_LINES = 20_000
MOST_LENGTH = 2_000_000
# A glance is enough to tell a table from a roster, so that a large roster is not read twice.
_GLANCE_LINES = 100
_GLANCE_LENGTH = 30_000
_GLANCE_AT_CELL = 200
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
    if not any(row.title for row in table.rows) or table.breaks > len(ranges) / 3:
        return False
    if table.dice or heads_ranges(table.header):
        return True
    if table.has_spans:
        return not (table.has_header and table.breaks)
    if table.has_header or len(ranges) < 2:
        return False
    return min(ranges).low <= 1 or len(ranges) >= _SHORTEST_LIST


def _need_modest(lines: int, length: int) -> None:
    if lines > MOST_LINES or length > MOST_LENGTH:
        raise Refusal(
            f"Tables come in at most {MOST_LINES:,} lines and {MOST_LENGTH:,} characters at a time. Split them up."
        )


def _in_grid(grid: Grid) -> list[PrintedTable]:
    rows = [cells for _, cells in islice(grid.rows, MOST_LINES + 1)]
    _need_modest(len(rows), sum(len(cell) for cells in rows for cell in cells))
    # A book's lines may have been pasted into a sheet's first column.
    if not grid.separator and all(sum(map(bool, cells)) == 1 for cells in rows):
        return tables_in_lines(["".join(cells) for cells in rows])
    return [table for table in tables_in_cells(rows) if any(row.title for row in table.rows)]


def _in_prose(lines: list[str]) -> list[PrintedTable]:
    """Among a note's tables, a numbered list needs dice or ranges to be plainly one more."""
    while lines and (not lines[-1].strip() or lines[-1].startswith(_HEADING_MARKS)):
        lines = lines[:-1]  # they head what follows
    tables = [table for table in tables_in_lines(lines) if len(table.rows) > 1]
    for table in tables:
        table.may_be_list = not table.dice and not table.has_spans
    return tables


def _name_of(grid: Grid) -> str:
    _, header = next(iter(grid.rows))
    return grid.name or ", ".join(header)


def _name_by_heading(table: PrintedTable, lines_above: Sequence[str]) -> None:
    """One blank line may stand between a Markdown heading and its table."""
    nearest = next((line for line in reversed(lines_above) if line.strip()), "")
    if nearest.startswith(_HEADING_MARKS):
        table.name = name_in(nearest) or table.name or brief(nearest.strip("#* "))
        table.dice = table.dice or dice_named(nearest)


def in_markdown(text: str, grids: Sequence[Grid], others: Collection[int] = ()) -> Found:
    """The roll tables among its `grids`, passing over the `others`, and the numbered lists between them."""
    lines = markdown.with_plain_line_ends(text).split("\n")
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
        tables = _in_grid(grid)
        if len(tables) == 1:
            _name_by_heading(tables[0], lines[max(0, top - 2) : top])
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
    """More rows in sequence are better. Where the rows have only titles, a tie goes to the one with fewer notes."""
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
    rows_end_in_numbers = bool(upper) and all((row.text or row.title)[-1:].isdigit() for row in upper)
    if not last.title or rows_end_in_numbers:
        return False
    number = as_range(line)
    if number is None or not table.dice:
        return True
    is_next_row = follows(last.range, number) and number.low in results_of(table.dice).totals
    return not is_next_row


def _in_plain_text(text: str) -> list[PrintedTable]:
    above, _, foot = text.rstrip().rpartition("\n")
    if may_be_page_number(foot):
        tables = _best_reading(above)
        if tables and _is_page_number(foot, tables[-1]):
            tables[-1].notes.append(page_number_note(foot))
            return tables
    return _best_reading(text)


def in_text(text: str) -> Found:
    if grids := markdown.from_markdown(text):
        return in_markdown(text, grids)
    return Found(_in_plain_text(text))


def in_sheets(sheets: Sequence[Grid], others: Collection[int] = ()) -> Found:
    """In all the sheets but for the `others`."""
    found = []
    rangeless = []
    for index, sheet in enumerate(sheets):
        if not sheet.rows or index in others:
            continue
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


def add_tables(found: Found, name: str) -> AddTables:
    """`name` is for a table that does not name itself. Doubtful tables come in only where there is no plain one."""
    if any(map(is_plain, found.tables)):
        found = only_plain(found)
    if not found.tables:
        raise Refusal('No roll table is found there. Each row needs a number or a range first, as in "01-60 Nothing".')
    if len(found.tables) > MOST_TABLES:
        raise Refusal(f"An import holds at most {MOST_TABLES} tables, and that is {len(found.tables):,}.")
    tables = []
    notes = []
    for printed in found.tables:
        table, own_notes = as_table(printed, name)
        tables.append(table)
        notes += own_notes
    return AddTables(tuple(tables), (*notes, *found.notes))


def reading_of(found: Found, name: str) -> Reading:
    command = add_tables(found, name)
    if len(command.tables) == 1:
        (table,) = command.tables
        return Reading(
            kind="table",
            command=command,
            columns=(table.dice, "Title", "Text"),
            rows=tuple((range_text(row), row.title, row.text) for row in table.rows),
            title=f"{table.name} ({table.dice})",
        )
    rows = [
        (table.name, table.dice, range_text(row), row.title, row.text) for table in command.tables for row in table.rows
    ]
    return Reading(kind="table", command=command, columns=("Table", "Dice", "Roll", "Title", "Text"), rows=tuple(rows))


def _are_plain(tables: Sequence[PrintedTable]) -> bool:
    """Going by the first, which needs dice if it has only one row."""
    if not tables:
        return False
    first = tables[0]
    return is_plain(first) and (len(first.rows) > 1 or bool(first.dice))


def pasted_tables(text: str) -> Found:
    """For a paste into a table, where one row is enough if it has a range. Empty if the lines bring no ranges."""
    found = in_text(text)
    tables = found.tables
    row_count = sum(bool(row.title) for table in tables for row in table.rows)
    line_count = sum(bool(line.strip()) for line in text.splitlines())
    is_mostly_rows = row_count > line_count / 2
    is_headed = any(table.has_header or table.dice for table in tables)
    if any(map(is_plain, tables)):
        if is_mostly_rows or is_headed or row_count > 1:
            return only_plain(found)
    elif is_mostly_rows and (is_headed or any(table.has_spans for table in tables)):
        return found
    return Found([])


def pasted_into(table: RollTable, found: Found) -> tuple[RollTable, list[str]]:
    """The table with the one that was `found` pasted into it, and the notes that an import would give."""
    (printed,) = found.tables
    pasted, notes = as_table(printed, table.name)
    return with_pasted(table, pasted, dice_named=bool(printed.dice)), [str(note) for note in (*notes, *found.notes)]


def begins_plainly(grid: Grid) -> bool:
    """Whether its first rows are plainly a roll table."""
    glance = [
        (number, [cell[:_GLANCE_AT_CELL] for cell in cells]) for number, cells in islice(grid.rows, _GLANCE_LINES)
    ]
    return _are_plain(_in_grid(Grid(grid.name, glance, grid.separator)))


def tables_in_text(text: str, name: str) -> Reading | None:
    """Of a text with no Markdown table. None unless it is plainly roll tables and nothing that could be a roster."""
    glance = "\n".join(text[:_GLANCE_LENGTH].splitlines()[:_GLANCE_LINES])
    if not _are_plain(_in_plain_text(glance)):
        return None
    return reading_of(in_text(text), name)
