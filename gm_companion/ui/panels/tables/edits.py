"""A roll table's columns, and what typing or pasting in a cell makes of the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.model.command import look
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.names import read_name, read_text
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.ranges import range_text
from gm_companion.model.tables.rows import lengthened, read_range
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination

RANGE, TITLE, TEXT, EFFECTS, CHANCE = range(5)
HEADS = ("Roll", "Title", "Text", "Effects", "Chance")


def with_cell(table: RollTable, row: Row, column: int, text: str) -> Row:
    if column == RANGE:
        low, high = read_range(text, table.dice)
        return replace(row, low=low, high=high)
    if column == TITLE:
        return replace(row, title=text.strip() and read_name(text))
    return replace(row, text=read_text(text))


def cell_destination(session: Session, table: RollTable, number: int, column: int) -> Destination:
    def find() -> tuple[RollTable, Row]:
        now: RollTable = look(session.campaign.state).get(RollTable, table.id)
        if number >= len(now.rows):
            raise Refusal("That row is no longer here.")
        return now, now.rows[number]

    def command_for(text: str) -> SaveRecord:
        now, row = find()
        edited = with_cell(now, row, column, text)
        return SaveRecord(replace(now, rows=(*now.rows[:number], edited, *now.rows[number + 1 :])))

    return Destination(
        place=(table.id, number, column),
        title=f"{HEADS[column]} of {table.name}, row {range_text(table.rows[number])}",
        read=lambda: find()[1].title if column == TITLE else find()[1].text,
        command_for=command_for,
    )


def filled(table: RollTable, number: int, column: int, lines: Sequence[str]) -> tuple[Row, ...]:
    """With a line in each row from that cell down, and as many more rows as that takes. A tab moves a cell right."""
    made = list(lengthened(table, number + len(lines)))
    for at, line in enumerate(lines, number):
        for place, text in enumerate(line.split("\t", TEXT - column), column):
            made[at] = with_cell(table, made[at], place, text) if text else made[at]
    return tuple(made)
