"""Turns the GM's edits of a roll table into commands."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_companion.model.command import look
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.names import brief
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.dice import read_table_dice
from gm_companion.model.tables.ranges import range_text
from gm_companion.model.tables.rows import find_again, with_dice
from gm_companion.ui.core.session import Session
from gm_companion.ui.core.unsaved import Destination
from gm_companion.ui.panels.tables.edits import HEADS, TITLE, with_cell, with_lines, with_row


class TableSaver:
    """Saves edits of the table that is shown. Each `save_` method returns whether its edit was taken."""

    def __init__(self, session: Session, show_error: Callable[[str], None]) -> None:
        """`show_error` is given the reason for a refusal, or "" once an edit has been taken."""
        self.session = session
        self.show_error = show_error
        self.table = RollTable()  # its id is 0 while the campaign has no tables

    def save_rows(self, rows: tuple[Row, ...]) -> bool:
        return self._save(lambda: replace(self.table, rows=rows))

    def save_cell(self, number: int, column: int, text: str) -> bool:
        return self._save(lambda: with_cell(self.table, number, column, text))

    def save_lines(self, number: int, column: int, lines: Sequence[str]) -> bool:
        return self._save(lambda: with_lines(self.table, number, column, lines))

    def save_dice(self, text: str) -> bool:
        return self._save(lambda: with_dice(self.table, read_table_dice(text)))

    def _save(self, make_table: Callable[[], RollTable]) -> bool:
        try:
            table = make_table()
            done = self.session.attempt(SaveRecord(table)) if table != self.table else None
        except Refusal as refusal:
            done = refusal
        self.show_error(str(done) if isinstance(done, Refusal) else "")
        return not isinstance(done, Refusal)

    def take_pasted_table(self, text: str) -> bool:
        """False if the text is no table. One table goes into this one, and several come in as new ones."""
        from gm_companion.exchange.tables import finding

        try:
            pasted = finding.pasted_tables(text)
            if len(pasted.tables) > 1:
                self.session.run(finding.reading_of(pasted, "").command)
            elif pasted.tables:
                table, notes = finding.pasted_into(self.table, pasted)
                if self._save(lambda: table):
                    self.session.say(". ".join((f"Pasted into {brief(table.name)}, on {table.dice}", *notes)))
        except Refusal as refusal:
            self.show_error(str(refusal))
            return True
        return bool(pasted.tables)

    def cell_destination(self, number: int, column: int) -> Destination:
        """Where a title or a text is saved to while it is being typed."""
        session, table = self.session, self.table

        def table_now() -> RollTable:
            now: RollTable = look(session.campaign.state).get(RollTable, table.id)
            if number >= len(now.rows):
                raise Refusal("That row is no longer here.")
            return now

        def read() -> str:
            row = table_now().rows[number]
            return row.title if column == TITLE else row.text

        return Destination(
            place=(table.id, number, column),
            title=f"{HEADS[column]} of {table.name}, row {range_text(table.rows[number])}",
            read=read,
            command_for=lambda text: SaveRecord(with_cell(table_now(), number, column, text)),
        )

    def edit_in_dialog(self, parent: QWidget, number: int) -> None:
        from gm_companion.ui.panels.tables.row_dialog import RowDialog

        save = partial(self._save_from_dialog, self.table, number)
        RowDialog(parent=parent, session=self.session, table=self.table, row=self.table.rows[number], save=save)

    def _save_from_dialog(self, as_opened: RollTable, number: int, edited: Row) -> Refusal | None:
        """The table may have changed while the dialog was open."""
        table = self.session.campaign.state.of(RollTable).get(as_opened.id, RollTable())
        try:
            at = find_again(table, as_opened.rows[number], number)
        except Refusal as refusal:
            return refusal
        edited = replace(edited, low=table.rows[at].low, high=table.rows[at].high)
        done = self.session.attempt(SaveRecord(with_row(table, at, edited)))
        return done if isinstance(done, Refusal) else None
