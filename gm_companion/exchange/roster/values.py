"""A roster's rows as the values of keys, with a note on each cell that does not come in as written."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import msgspec

from gm_companion.exchange import declarations, left_out
from gm_companion.exchange.reading import Choices, Column, Place, Reading, Remark, Spreadsheet
from gm_companion.exchange.roster import column_fields, second_names
from gm_companion.exchange.roster.cell_values import CellReader, Meaning, number_in
from gm_companion.exchange.roster.column_fields import TEXTS
from gm_companion.exchange.roster.columns import APP_DATA, AppData, bare_scene, read_app_data
from gm_companion.exchange.roster.finding import HEADER_WITHIN, Candidate, Found, find_roster, further_table
from gm_companion.exchange.roster.headings import Headings, heading
from gm_companion.exchange.roster.hiding import HIDING, HidingColumn
from gm_companion.exchange.roster.importing import ImportRoster, RosterRow
from gm_companion.exchange.shelving import ShelveRoster
from gm_companion.exchange.spreadsheets.cells import Grid, Row, Unreadable, is_blank, letter, unguard
from gm_companion.model import bulk
from gm_companion.model.command import look
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import brief, fold
from gm_companion.model.records import PARTY
from gm_companion.model.scene import Scene

_TOTAL = ("total", "totals", "sum", "grand-total", "合計", "計", "합계", "총계")
_DIVIDER = re.compile(r"(?:[-=–—─━＝]{2}|\*{3}).*(?:[-=–—─━＝]{2}|\*{3})|[-=–—─━＝]{3}.*")
_NOTES_FOR_A_COLUMN = 8
_LINE_BREAK = re.compile(r"\r\n?|\n")


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _as_written(cell: str) -> str:
    return unguard(cell).replace("\r\n", "\n")


def _changed(rows: Sequence[Row], cells: dict[Place, str]) -> list[Row]:
    by_number = dict(rows)
    copied: dict[int, list[str]] = {}
    for (number, column), text in cells.items():
        if number in by_number:
            if number not in copied:
                copied[number] = list(by_number[number])
            copied[number] += [""] * (column + 1 - len(copied[number]))
            copied[number][column] = text
    return [(number, copied.get(number, row)) for number, row in rows]


def _merged_cells(grid: Grid, rows: Sequence[Row], columns: Sequence[Column]) -> dict[Place, str]:
    """A cell merged down several rows, such as one side for a group, speaks for each of them."""
    by_number, spread = dict(rows), {}
    wanted = {column.index for column in columns if column.field not in ("", "name")}
    reached = dict.fromkeys(wanted, 0)  # so that ranges which overlap cost no more than those that do not
    for first, last, column in sorted(grid.merged):
        if column in wanted and first > reached[column] and (text := _cell(by_number.get(first, ()), column)):
            reached[column] = last = min(last, rows[-1][0])
            for number in range(first + 1, last + 1):
                if number in by_number and not _cell(by_number[number], column):
                    spread[number, column] = text
    return spread


def _adds_up(rows: Sequence[Row], column: int) -> bool:
    *parts, total = (number_in(brief(_cell(cells, column))) for _, cells in rows)
    return total is not None and sum(int(part or 0) for part in parts) == int(total)


def _is_total(rows: Sequence[Row], columns: Sequence[Column]) -> bool:
    """Whether the last row is called Total, and adds up a column of the others."""
    last = rows[-1][1]
    label = "".join(_cell(last, column.index) for column in columns if column.field in ("name", "alias"))
    if heading(label.strip(" :：*")) not in _TOTAL or len(rows) < 2:
        return False
    return any(_adds_up(rows, column.index) for column in columns if _cell(last, column.index))


def _is_divider(cells: Sequence[str]) -> bool:
    """Whether it holds only something like `--- wave 2 ---`."""
    said = list(islice((cell for cell in cells if cell and not is_blank(cell)), 2))
    return len(said) == 1 and bool(_DIVIDER.fullmatch(said[0].strip()))


def _app_data(scene: Scene, found: Found) -> dict[str, AppData]:
    """By the cell's text."""
    read = {}
    for column in (column for column, title in enumerate(found.header[1]) if title and heading(title) == APP_DATA):
        for cell in dict.fromkeys(str(_cell(cells, column)) for _, cells in found.rows):
            with suppress(msgspec.DecodeError, RecursionError):  # the import names such a cell
                read[cell] = read_app_data(scene.game, cell)
        break
    return read


def _swallows_rows(cell: str, column: int, width: int, separator: str) -> bool:
    """Whether a cell's later lines look like the rows that two stray quotes would have enclosed."""
    widths = [line.count(separator) + 1 for line in _LINE_BREAK.split(cell)]
    return width > 1 and widths == [width - column, *[width] * (len(widths) - 2), column + 1]


def _together(first: Message | None, second: Message | None) -> Message | None:
    if first and second:
        return message("both", first=first, second=second)
    return first or second


class _RowReader:
    def __init__(
        self, reader: CellReader, columns: Sequence[Column], filled: column_fields.Cells, app_data: dict[str, AppData]
    ) -> None:
        self.hiding = {
            column.index: HidingColumn(reader, column.field, filled.get(column.index, ()))
            for column in columns
            if column.field in HIDING
        }
        self.reader = reader
        self.columns = {column.index: column for column in columns if column.field}
        self.app_data = app_data
        self.remarks: dict[Place, Remark] = {}
        self.size = 0
        self._meanings: dict[tuple[int, str, bool], Meaning] = {}  # most of a roster's cells come again

    @staticmethod
    def _as_text(column: Column, cell: str) -> Meaning:
        text = _as_written(cell)
        if column.heading and not column.has_own_heading:
            text = f"{brief(column.heading)}: {text}"
        note = message("kept-as-it-stands", reason=cell.reason) if isinstance(cell, Unreadable) else None
        return Meaning({column.field: text}, note)

    def _meaning(self, column: Column, cell: str, describes_gear: bool) -> Meaning:
        text = _as_written(cell)
        if column.field in ("name", APP_DATA) or (column.field == "gear" and describes_gear):
            return Meaning({column.field: text})
        if column.field in HIDING:
            return self.hiding[column.index].read(text)
        meaning = self.reader.read(column.field, text)
        if not meaning.fits and column.is_guess and self.reader.is_choice(column.field):
            return Meaning(note=message("no-choice", text=brief(text), key=self.reader.fields[column.field].label))
        return meaning

    def row(self, number: int, cells: Sequence[str]) -> RosterRow:
        said = [
            (column, cell)
            for index, cell in enumerate(cells)
            if cell and (column := self.columns.get(index)) and not is_blank(cell)
        ]
        describes_gear = bool(self.app_data) and any(
            column.field == APP_DATA and self.app_data.get(cell, AppData()).gear for column, cell in said
        )
        values: dict[str, str] = {}
        faults, for_notes = {}, []
        for column, cell in said:
            self.size += len(cell)
            if column.field in TEXTS:
                meaning = self._as_text(column, cell)
            elif isinstance(cell, Unreadable):
                faults[column.index] = f"{cell.reason}. Type it as it was meant."
                continue
            elif (likeness := (column.index, cell, describes_gear)) in self._meanings:
                meaning = self._meanings[likeness]
            else:
                meaning = self._meanings[likeness] = self._meaning(column, cell, describes_gear=describes_gear)
            clash = self._gather(values, column.field, meaning)
            if meaning.for_notes:
                for_notes.append(f"{brief(column.heading) or column.field.title()}: {meaning.for_notes}")
            if meaning.note or meaning.read_as or clash:
                note = _together(meaning.note, clash)
                self.remarks[number, column.index] = Remark(note, meaning.read_as)
        if for_notes:
            self._gather(values, "law", Meaning({"law": "\n".join(for_notes)}))
        for column, cell in said:
            if column.is_second_name and second_names.holds_name(cell, self.reader):
                values["hidden"] = "yes"
            elif column.yes_hides and self.reader.flag(cell):
                values["hidden"] = "yes"
                self.remarks[number, column.index] = Remark(message("yes-is-hidden"), "hidden")
        bulk.need_modest(self.size)  # a merged cell is a copy for each of its rows
        return RosterRow(number, values, faults)

    def _gather(self, values: dict[str, str], column_field: str, meaning: Meaning) -> Message | None:
        """Returns a note if another cell of the row has given a key another value."""
        clash = None
        for key, text in meaning.values.items():
            if key not in values:
                values[key] = text
            elif key in TEXTS:
                values[key] += f"\n{text}"
            elif key == "gear":
                carried = [each for each in (values[key], text) if heading(each) != "none"]
                values[key] = ", ".join(carried) or text
            elif key == "hidden":
                if text != values[key]:
                    values[key], clash = "yes", message("hidden-wins")
            elif heading(text) != heading(values[key]):
                label, first, second = self.reader.label(key), brief(values[key]), brief(text)
                if key == column_field:  # a key's own column counts for more than a list of skills
                    values[key] = text
                clash = message("given-twice", key=label, first=first, second=second, taken=brief(values[key]))
        return clash


def _check_cutting(
    row: RosterRow, cells: Sequence[str], found: Found, separator: str, choices: Choices, remarks: dict[Place, Remark]
) -> None:
    """Marks the signs that a line of text was not cut into the cells that were meant."""
    width = len(found.header[1])
    for column, cell in enumerate(cells):
        if column >= width and cell.strip() and column not in choices.columns:
            row.faults[column] = (
                f"the row has more cells than the header, which ends at column {letter(width - 1)}."
                " Put double quotes around a cell that holds the separator."
            )
            return
        if ("\n" in cell or "\r" in cell) and _swallows_rows(cell, column, width, separator):
            note = message("quotes-enclose-rows")
            remarks[row.number, column] = Remark(note)


def _second_name_obstacle(scene: Scene, columns: Sequence[Column], rows: Sequence[RosterRow], choices: Choices) -> str:
    column = next((column for column in columns if column.is_second_name), None)
    if column is None:
        return ""
    if choices.attended or choices.to_library:
        return second_names.question(column)
    # Being hidden belongs to one encounter, and the party goes on to the next.
    members = [row for row in rows if row.values.get("hidden") == "yes" and "party" in row.values]
    if scene.encounter.id == PARTY or any(heading(row.values["party"]) != "no" for row in members):
        return second_names.cannot_hide(column)
    return ""


def _cell_notes(remarks: dict[Place, Remark], columns: Sequence[Column]) -> Iterator[tuple[Message, Place]]:
    """Each with its first cell. Cells that read alike share a note, and a column of many notes ends in a count."""
    by_column: dict[int, dict[Message, list[int]]] = {}
    for (number, index), remark in remarks.items():
        if remark.note:
            by_column.setdefault(index, {}).setdefault(remark.note, []).append(number)
    for column in columns:
        notes = list(by_column.get(column.index, {}).items())
        for note, numbers in notes[:_NOTES_FOR_A_COLUMN]:
            rows = listed([str(number) for number in numbers], 5)
            placed = message("on-cell" if len(numbers) == 1 else "on-cells", rows=rows, column=column.place, note=note)
            yield placed, (numbers[0], column.index)
        if more := sum(len(numbers) for _, numbers in notes[_NOTES_FOR_A_COLUMN:]):
            first = notes[_NOTES_FOR_A_COLUMN][1][0]
            yield message("more-cells", column=column.place, count=more), (first, column.index)


def _sheet_notes(
    found: Found, name: str, columns: Sequence[Column], reader: CellReader, choices: Choices
) -> Iterator[Message]:
    if not choices.attended:
        yield from (message("second-name", column=column.place) for column in columns if column.is_second_name)
    if found.others and choices.sheet is None:
        yield message("one-sheet-read", sheet=name, others=listed(found.others))
    yield from left_out.above_header(found.above)
    for column in columns:
        if column.reason:
            yield message("column-ignored", column=column.place, reason=column.reason)
        elif column.is_told_by_cells:
            yield message("column-told-by-cells", column=column.place, key=reader.label(column.field))


def read_roster(scene: Scene, candidates: Sequence[Candidate], choices: Choices, *, are_sheets: bool) -> Reading:
    scene = bare_scene(scene) if choices.to_library else look(scene.state, scene.encounter.id)
    found = find_roster(candidates, Headings(scene, choices.remembered), choices, are_sheets=are_sheets)
    candidate, (header_number, header) = candidates[found.sheet], found.header
    grid, app_data = candidate.grid, _app_data(scene, found)
    declares = tuple({msgspec.json.encode(each): each for data in app_data.values() for each in data.declares}.values())
    declarations.declare(scene, declares)  # they bring columns of their own
    described_zones = {fold(brief(str(data.zone.get("name")), 500)) for data in app_data.values() if data.zone}
    reader, headings = CellReader(scene, described_zones), Headings(scene, choices.remembered)

    # A long sheet may repeat its header. With one column, that is someone called Name.
    repeats_header = sum(map(bool, header)) > 1
    written = [row for row in found.rows if not (repeats_header and row[1] == header)]
    rows = _changed(written, choices.mended)
    further = [row for row in further_table(found, headings) if not choices.rows.get(row[0])]
    apart = {number for number, _ in further}
    dividers = {number for number, cells in rows if _is_divider(cells) and not choices.rows.get(number)} - apart
    apart |= dividers
    filled = column_fields.cells_by_column([row for row in rows if row[0] not in apart])
    unmended = filled
    if choices.mended:
        unmended = column_fields.cells_by_column([row for row in written if row[0] not in apart])
    columns = column_fields.settle_columns(header, filled, unmended, headings, reader, choices)
    if grid.merged and rows:
        spread = _merged_cells(grid, rows, columns)
        rows = _changed(rows, {place: text for place, text in spread.items() if place not in choices.mended})

    notes = list(_sheet_notes(found, grid.name, columns, reader, choices))
    skipped = {number for number, comes in choices.rows.items() if not comes} | apart
    notes += left_out.further_table(further)
    if dividers:
        numbers = listed([str(number) for number in sorted(dividers)], 5)
        notes.append(message("divider" if len(dividers) == 1 else "dividers", rows=numbers))
    own = [row for row in rows if row[0] not in apart]
    if own and own[-1][0] not in choices.rows and _is_total(own, columns):
        skipped.add(own[-1][0])
        notes.append(message("total-row", row=own[-1][0]))
    row_reader, read = _RowReader(reader, columns, filled, app_data), []
    ticks = [index for index, column in row_reader.hiding.items() if column.hides_blanks]
    for number, cells in rows:
        if number not in skipped:
            row = row_reader.row(number, cells)
            if grid.separator and header:
                _check_cutting(row, cells, found, grid.separator, choices, row_reader.remarks)
            unticked = next((column for column in ticks if is_blank(_cell(cells, column))), None)
            if unticked is not None and row.values:
                row.values["hidden"] = "yes"
                row_reader.remarks[number, unticked] = Remark(message("blank-is-hidden"), "hidden")
            if row.values or row.faults:
                read.append(row)

    obstacle = column_fields.obstacle(columns, header_number) or _second_name_obstacle(scene, columns, read, choices)
    if not read and not obstacle:
        obstacle = f"There are no usable rows: nobody is listed under the header in row {header_number}."
        if skipped:
            obstacle = "Every row is skipped."
    ignored, noted = column_fields.ignored(columns), dict(_cell_notes(row_reader.remarks, columns))
    command = (ShelveRoster if choices.to_library else ImportRoster)(
        tuple(read), tuple(columns), ignored, (*notes, *noted), declares
    )
    spreadsheet = Spreadsheet(
        columns=columns,
        rows=rows,
        skipped=frozenset(skipped),
        remarks=row_reader.remarks,
        header=header_number,
        top=candidate.rows[:HEADER_WITHIN],
        sheet=found.sheet,
        sheets={index: each.grid.name for index, each in enumerate(candidates) if are_sheets and each.rows},
        keys=reader.fields,
    )
    return Reading(
        "roster",
        command,
        ignored=ignored,
        notes=tuple(map(str, command.notes)),
        noted={str(note): place for note, place in noted.items()},
        title=grid.name,
        sideless=sum(row.sideless for row in read),
        count=len(read),
        spreadsheet=spreadsheet,
        obstacle=obstacle,
    )
