"""A roll table's columns, and what typing or pasting in a cell makes of the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.names import read_name, read_text
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.rows import lengthened, read_range

RANGE, TITLE, TEXT, EFFECTS, CHANCE = range(5)
HEADS = ("Roll", "Title", "Text", "Effects", "Chance")


def with_row(table: RollTable, number: int, row: Row) -> RollTable:
    return replace(table, rows=(*table.rows[:number], row, *table.rows[number + 1 :]))


def with_cell(table: RollTable, number: int, column: int, text: str) -> RollTable:
    return with_row(table, number, _typed_into(table.rows[number], column, text, table.dice))


def with_lines(table: RollTable, number: int, column: int, lines: Sequence[str]) -> RollTable:
    """With a line in each row from that cell down, and as many more rows as that takes. A tab moves a cell right."""
    rows = list(lengthened(table, number + len(lines)))
    for at, line in enumerate(lines, start=number):
        cells = line.split("\t", maxsplit=TEXT - column)
        for place, text in enumerate(cells, start=column):
            if text:
                rows[at] = _typed_into(rows[at], place, text, table.dice)
    return replace(table, rows=tuple(rows))


def _typed_into(row: Row, column: int, text: str, dice: str) -> Row:
    if column == RANGE:
        low, high = read_range(text, dice)
        return replace(row, low=low, high=high)
    if column == TITLE:
        return replace(row, title=read_name(text) if text.strip() else "")
    return replace(row, text=read_text(text))
