"""A roster's row as the values of fields, with a remark on each cell that does not come in as written."""

from collections.abc import Mapping, Sequence

from gm_companion.exchange.reading import Column, Place, Remark
from gm_companion.exchange.roster import second_names
from gm_companion.exchange.roster.app_data import AppData
from gm_companion.exchange.roster.cell_values import CellReader, Meaning, as_one_note, quoted
from gm_companion.exchange.roster.columns import APP_DATA, HIDING, TEXTS
from gm_companion.exchange.roster.headings import speaks_of_disguise
from gm_companion.exchange.roster.hiding import HidingColumn, may_say_hidden
from gm_companion.exchange.roster.importing import RosterRow
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.exchange.spreadsheets.cells import CellsByColumn, Unreadable, cell_at, is_blank, unguard
from gm_companion.model import bulk
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief


def _as_written(cell: str) -> str:
    return unguard(cell).replace("\r\n", "\n")


def _as_text(column: Column, cell: str) -> Meaning:
    """A description or GM notes. A heading that says more than that, as `CR` does, is kept before the words."""
    text = _as_written(cell)
    if column.heading and not column.has_own_heading:
        text = f"{brief(column.heading)}: {text}"
    note = message("kept-as-it-stands", reason=cell.reason) if isinstance(cell, Unreadable) else None
    return Meaning({column.field: text}, note=note)


def _hiding_column(reader: CellReader, column: Column, filled: CellsByColumn) -> HidingColumn:
    cells = filled.get(column.index, ())
    rows = max(map(len, filled.values()), default=0)
    has_blanks = len(cells) < rows or any(map(is_blank, cells))
    return HidingColumn(reader, column.field, cells, heading=column.heading, has_blanks=has_blanks)


class RowReader:
    def __init__(
        self, reader: CellReader, columns: Sequence[Column], filled: CellsByColumn, app_data: Mapping[str, AppData]
    ) -> None:
        """`app_data` is by the text of its cell."""
        self.remarks: dict[Place, Remark] = {}
        self._reader = reader
        self._columns = {column.index: column for column in columns if column.field}
        self._hiding = {
            column.index: _hiding_column(reader, column, filled) for column in columns if column.field in HIDING
        }
        # By field, a column such as Real name or Cover name. Any word is a name under a plain Name, and under
        # `alias`, as an export spells it.
        self._second_names = {
            column.field: column.index
            for column in columns
            if column.field in ("name", "alias") and column.heading != "alias" and speaks_of_disguise(column.heading)
        }
        self._app_data = app_data
        self._size = 0
        self._meanings: dict[tuple[int, str], Meaning] = {}  # by column and cell, since most cells come again

    def row(self, number: int, cells: Sequence[str]) -> RosterRow:
        filled = [
            (self._columns[index], cell)
            for index, cell in enumerate(cells)
            if cell and index in self._columns and not is_blank(cell)
        ]
        has_own_gear = self._has_own_gear(filled)
        row = RosterRow(number, values={})
        for_notes = []
        for column, cell in filled:
            self._size += len(cell)
            if isinstance(cell, Unreadable) and column.field not in TEXTS:
                row.faults[column.index] = f"{cell.reason}. Type it as it was meant."
                continue
            meaning = self._meaning(column, cell, has_own_gear=has_own_gear)
            clash = self._gather(row.values, column.field, meaning)
            if meaning.for_notes:
                for_notes.append(f"{brief(column.heading) or column.field.title()}: {meaning.for_notes}")
            if meaning.note or meaning.read_as or clash:
                notes = [note for note in (meaning.note, clash) if note]
                self.remarks[number, column.index] = Remark(as_one_note(notes), meaning.read_as)
        if for_notes:
            self._gather(row.values, "law", Meaning({"law": "\n".join(for_notes)}))
        self._drop_placeholders(row)
        self._hide_for_secrets(row, filled)
        self._hide_for_blank(row, cells)
        bulk.need_modest(self._size)  # a merged cell is a copy for each of its rows
        return row

    def _has_own_gear(self, filled: Sequence[tuple[Column, str]]) -> bool:
        """Whether the row's app data describes gear, which the library then need not have."""
        if not self._app_data:
            return False
        return any(column.field == APP_DATA and self._app_data.get(cell, AppData()).gear for column, cell in filled)

    def _meaning(self, column: Column, cell: str, *, has_own_gear: bool) -> Meaning:
        if column.field in TEXTS:
            return _as_text(column, cell)
        if column.field in ("name", APP_DATA) or (column.field == "gear" and has_own_gear):
            return Meaning({column.field: _as_written(cell)})
        if (column.index, cell) not in self._meanings:
            self._meanings[column.index, cell] = self._read(column, _as_written(cell))
        return self._meanings[column.index, cell]

    def _read(self, column: Column, text: str) -> Meaning:
        if column.field in HIDING:
            return self._hiding[column.index].read(text)
        meaning = self._reader.read(column.field, text)
        if not meaning.fits and column.is_guess and self._reader.is_choice(column.field):
            return Meaning(note=message("no-choice", text=brief(text), field=self._reader.label(column.field)))
        return meaning

    def _gather(self, values: dict[str, str], column_field: str, meaning: Meaning) -> Message | None:
        """Adds a cell's values to its row's. Returns a note if an earlier cell gave one of them another value."""
        clash = None
        for field, text in meaning.values.items():
            earlier = values.get(field)
            if earlier is None:
                values[field] = text
            elif field in TEXTS:
                values[field] = f"{earlier}\n{text}"
            elif field == "gear":
                carried = [names for names in (earlier, text) if folded(names) != "none"]
                values[field] = ", ".join(carried) or text
            elif field == "hidden":
                if text != earlier:
                    values[field] = "yes"
                    clash = message("hidden-wins")
            elif folded(text) != folded(earlier):
                if field == column_field:  # a skill's own column counts for more than a list of skills
                    values[field] = text
                clash = message(
                    "given-twice",
                    field=self._reader.label(field),
                    first=brief(earlier),
                    second=brief(text),
                    taken=brief(values[field]),
                )
        return clash

    def _drop_placeholders(self, row: RosterRow) -> None:
        """Of two names, one such as `none` is no name. A row is never left with neither."""
        for field, is_placeholder in (("alias", second_names.says_no_name), ("name", second_names.is_no_true_name)):
            has_both = "name" in row.values and "alias" in row.values
            if has_both and field in self._second_names and is_placeholder(row.values[field], self._reader):
                note = message("no-second-name", text=quoted(row.values.pop(field)))
                self.remarks[row.number, self._second_names[field]] = Remark(note)

    def _hide_for_secrets(self, row: RosterRow, filled: Sequence[tuple[Column, str]]) -> None:
        """For a name that may be a secret, or a yes among the notes under Secret."""
        for column, cell in filled:
            if column.is_second_name and second_names.hides_unit(column.field, cell, self._reader):
                row.values["hidden"] = "yes"
            elif column.yes_hides and may_say_hidden(cell, self._reader):
                row.values["hidden"] = "yes"
                self.remarks[row.number, column.index] = Remark(message("yes-is-hidden"), "hidden")

    def _hide_for_blank(self, row: RosterRow, cells: Sequence[str]) -> None:
        for index, column in self._hiding.items():
            if row.values and column.hides_blanks and is_blank(cell_at(cells, index)):
                row.values["hidden"] = "yes"
                self.remarks[row.number, index] = Remark(message("blank-is-hidden"), "hidden")
                return
