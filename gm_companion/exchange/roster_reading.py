"""A roster's rows as the values of keys, with a note on each cell that does not come in as written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import msgspec

from gm_companion.exchange import declarations, roster_columns
from gm_companion.exchange.cell_values import CellReader, Meaning, number_in
from gm_companion.exchange.cells import Grid, Row, Unreadable, is_blank, letter, unguard
from gm_companion.exchange.columns import APP_DATA, VISIBLE, AppData, bare_scene, read_app_data
from gm_companion.exchange.headings import Headings, heading
from gm_companion.exchange.reading import Choices, Column, Place, Reading, Remark, Spreadsheet
from gm_companion.exchange.roster_columns import TEXTS
from gm_companion.exchange.roster_finding import HEADER_WITHIN, Candidate, Found, find_roster
from gm_companion.exchange.roster_in import ImportRoster, RosterRow
from gm_companion.exchange.shelving import ShelveRoster
from gm_companion.model import bulk
from gm_companion.model.command import look
from gm_companion.model.keys import Key
from gm_companion.model.names import brief, fold, listing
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
    wanted = {column.index for column in columns if column.key not in ("", "name")}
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
    label = "".join(_cell(last, column.index) for column in columns if column.key == "name")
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


class _RowReader:
    def __init__(self, reader: CellReader, columns: Sequence[Column], app_data: dict[str, AppData]) -> None:
        self.reader = reader
        self.columns = {column.index: column for column in columns if column.key}
        self.app_data = app_data
        self.remarks: dict[Place, Remark] = {}
        self.size = 0
        self._meanings: dict[tuple[int, str, bool], Meaning] = {}  # most of a roster's cells come again

    @staticmethod
    def _as_text(column: Column, cell: str) -> Meaning:
        text = _as_written(cell)
        if column.heading and not column.has_own_heading:
            text = f"{brief(column.heading)}: {text}"
        note = f"{cell.reason}, and it is kept as it stands" if isinstance(cell, Unreadable) else ""
        return Meaning({column.key: text}, note)

    def _meaning(self, column: Column, cell: str, describes_gear: bool) -> Meaning:
        text = _as_written(cell)
        if column.key in ("name", APP_DATA) or (column.key == "gear" and describes_gear):
            return Meaning({column.key: text})
        meaning = self.reader.read(column.key, text)
        if not meaning.fits and column.is_guess and self.reader.is_choice(column.key):
            return Meaning(
                note=f'"{brief(text)}" is no choice for {self.reader.keys[column.key].label}, and is left out'
            )
        return meaning

    def row(self, number: int, cells: Sequence[str]) -> RosterRow:
        said = [
            (column, cell)
            for index, cell in enumerate(cells)
            if cell and (column := self.columns.get(index)) and not is_blank(cell)
        ]
        describes_gear = bool(self.app_data) and any(
            column.key == APP_DATA and self.app_data.get(cell, AppData()).gear for column, cell in said
        )
        values: dict[str, str] = {}
        faults, for_notes = {}, []
        for column, cell in said:
            self.size += len(cell)
            if column.key in TEXTS:
                meaning = self._as_text(column, cell)
            elif isinstance(cell, Unreadable):
                faults[column.index] = f"{cell.reason}. Type it as it was meant."
                continue
            elif (likeness := (column.index, cell, describes_gear)) in self._meanings:
                meaning = self._meanings[likeness]
            else:
                meaning = self._meanings[likeness] = self._meaning(column, cell, describes_gear)
            self._gather(values, column.key, meaning)
            if meaning.for_notes:
                for_notes.append(f"{brief(column.heading) or column.key.title()}: {meaning.for_notes}")
            if meaning.note or meaning.read_as:
                self.remarks[number, column.index] = Remark(meaning.note, meaning.read_as)
        if for_notes:
            self._gather(values, "law", Meaning({"law": "\n".join(for_notes)}))
        bulk.need_modest(self.size)  # a merged cell is a copy for each of its rows
        return RosterRow(number, values, faults)

    @staticmethod
    def _gather(values: dict[str, str], column_key: str, meaning: Meaning) -> None:
        for key, text in meaning.values.items():
            if key in TEXTS and key in values:
                values[key] += f"\n{text}"
            elif key == "gear" and key in values:
                listed = [each for each in (values[key], text) if heading(each) != "none"]
                values[key] = ", ".join(listed) or text
            elif key == column_key or key not in values:  # a key's own column counts for more than a list of skills
                values[key] = text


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
            note = "its double quotes enclose several lines that look like rows, and they are read as one cell"
            remarks[row.number, column] = Remark(note)


def _column_of_ticks(reader: CellReader, columns: Sequence[Column], filled: roster_columns.Cells) -> int | None:
    """A Visible column in which every cell that is filled says yes."""
    for column in columns:
        if column.key == VISIBLE:
            said = {_as_written(cell) for cell in filled.get(column.index, ()) if not is_blank(cell)}
            if said and all(reader.read(VISIBLE, cell).values.get("hidden") == "no" for cell in said):
                return column.index
    return None


def _cell_notes(remarks: dict[Place, Remark], columns: Sequence[Column]) -> Iterator[tuple[str, Place]]:
    """Each with its first cell. Cells that read alike share a note, and a column of many notes ends in a count."""
    by_column: dict[int, dict[str, list[int]]] = {}
    for (number, index), remark in remarks.items():
        if remark.note:
            by_column.setdefault(index, {}).setdefault(remark.note, []).append(number)
    for column in columns:
        notes = list(by_column.get(column.index, {}).items())
        for note, numbers in notes[:_NOTES_FOR_A_COLUMN]:
            rows = "Row" if len(numbers) == 1 else "Rows"
            yield f"{rows} {listing(map(str, numbers), 5)}, column {column.place}: {note}", (numbers[0], column.index)
        if more := sum(len(numbers) for _, numbers in notes[_NOTES_FOR_A_COLUMN:]):
            first = notes[_NOTES_FOR_A_COLUMN][1][0]
            yield f"Column {column.place} has such notes on {more:,} more of its cells", (first, column.index)


def _sheet_notes(
    found: Found, name: str, columns: Sequence[Column], keys: Mapping[str, Key], choices: Choices
) -> Iterator[str]:
    if found.others and choices.sheet is None:
        yield f"Only the sheet {name} was read, and not {listing(found.others)}"
    for column in columns:
        if column.reason:
            yield f"Column {column.place} is ignored: {column.reason}"
        elif column.is_told_by_cells:
            label = keys[column.key].label if column.key in keys else column.key.title()
            yield f"Column {column.place} is taken for {label}, going by its cells"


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
    dividers = {number for number, cells in rows if _is_divider(cells) and not choices.rows.get(number)}
    filled = roster_columns.cells_by_column([row for row in rows if row[0] not in dividers])
    unmended = filled
    if choices.mended:
        unmended = roster_columns.cells_by_column([row for row in written if row[0] not in dividers])
    columns = roster_columns.settle_columns(header, filled, unmended, headings, reader, choices)
    if grid.merged and rows:
        spread = _merged_cells(grid, rows, columns)
        rows = _changed(rows, {place: text for place, text in spread.items() if place not in choices.mended})

    notes = list(_sheet_notes(found, grid.name, columns, reader.keys, choices))
    skipped = {number for number, comes in choices.rows.items() if not comes} | dividers
    if dividers:
        numbers = listing(map(str, sorted(dividers)), 5)
        said = f"Row {numbers} is a divider, and is" if len(dividers) == 1 else f"Rows {numbers} are dividers, and are"
        notes.append(f"{said} left out")
    if rows and rows[-1][0] not in choices.rows and _is_total(rows, columns):
        skipped.add(rows[-1][0])
        notes.append(f"Row {rows[-1][0]} is a total, and is left out")
    row_reader, read = _RowReader(reader, columns, app_data), []
    ticks = _column_of_ticks(reader, columns, filled)
    for number, cells in rows:
        if number not in skipped:
            row = row_reader.row(number, cells)
            if grid.separator and header:
                _check_cutting(row, cells, found, grid.separator, choices, row_reader.remarks)
            if ticks is not None and row.values and is_blank(_cell(cells, ticks)):
                row.values["hidden"] = "yes"
                row_reader.remarks[number, ticks] = Remark(
                    "the others are ticked, so a blank is read as hidden", "hidden"
                )
            if row.values or row.faults:
                read.append(row)

    obstacle = roster_columns.obstacle(columns, header_number)
    if not read and not obstacle:
        obstacle = f"There are no usable rows: nobody is listed under the header in row {header_number}."
        if skipped:
            obstacle = "Every row is skipped."
    ignored, noted = roster_columns.ignored(columns), dict(_cell_notes(row_reader.remarks, columns))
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
        keys=reader.keys,
    )
    return Reading(
        "roster",
        command,
        ignored=ignored,
        notes=command.notes,
        noted=noted,
        title=grid.name,
        sideless=sum(row.sideless for row in read),
        count=len(read),
        spreadsheet=spreadsheet,
        obstacle=obstacle,
    )
