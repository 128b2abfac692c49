"""Reading a roster, in stages: its sheet and header, its rows, its columns' fields, and then each row's values."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from gm_companion.exchange import declarations, left_out
from gm_companion.exchange.reading import Choices, Column, Reading, Spreadsheet
from gm_companion.exchange.roster import column_fields, layout, notes, second_names
from gm_companion.exchange.roster.app_data import AppData, read_app_data
from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.column_fields import ColumnSettler
from gm_companion.exchange.roster.columns import APP_DATA
from gm_companion.exchange.roster.finding import HEADER_WITHIN, Candidate, Found, find_roster, further_block
from gm_companion.exchange.roster.headings import Headings
from gm_companion.exchange.roster.importing import ImportRoster, RosterRow
from gm_companion.exchange.roster.row_values import RowReader
from gm_companion.exchange.roster.scratch import bare_scene
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.exchange.spreadsheets.cells import CellsByColumn, Row, cell_at
from gm_companion.exchange.to_library import ShelveRoster
from gm_companion.model.command import look
from gm_companion.model.messages import message
from gm_companion.model.names import brief, fold
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_LONGEST_ZONE_NAME_READ = 500


class _Body(Struct, frozen=True, kw_only=True):
    """The rows under the header."""

    as_written: Sequence[Row]
    mended: Sequence[Row]
    further_block: Sequence[Row]
    dividers: set[int]
    apart: set[int]  # the numbers of the dividers, and of the further block's rows

    def own(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if row[0] not in self.apart]

    def cells_by_column(self, rows: Sequence[Row]) -> CellsByColumn:
        return column_fields.cells_by_column(self.own(rows))


def _body(found: Found, headings: Headings, choices: Choices) -> _Body:
    _, header = found.header
    as_written = found.rows
    # A long sheet may repeat its header. With one column, that is someone called Name.
    if sum(map(bool, header)) > 1:
        as_written = [(number, cells) for number, cells in found.rows if cells != header]
    mended = layout.with_cells(as_written, choices.mended)
    ticked = {number for number, comes_in in choices.rows.items() if comes_in}
    further = [(number, cells) for number, cells in further_block(found, headings) if number not in ticked]
    in_further = {number for number, _ in further}
    dividers = {number for number, cells in mended if layout.is_divider(cells)} - ticked - in_further
    return _Body(
        as_written=as_written, mended=mended, further_block=further, dividers=dividers, apart=in_further | dividers
    )


def _app_data(scene: Scene, found: Found) -> dict[str, AppData]:
    """By the cell's text."""
    _, header = found.header
    column = next((column for column, title in enumerate(header) if title and folded(title) == APP_DATA), None)
    if column is None:
        return {}
    read = {}
    for cell in dict.fromkeys(str(cell_at(cells, column)) for _, cells in found.rows):
        with suppress(msgspec.DecodeError, RecursionError, Refusal):  # the import names such a cell
            read[cell] = read_app_data(scene.game, cell)
    return read


def _declarations(app_data: Mapping[str, AppData]) -> tuple[declarations.Declaration, ...]:
    """Each once."""
    by_text = {msgspec.json.encode(each): each for data in app_data.values() for each in data.declares}
    return tuple(by_text.values())


def _make_own_gear_known(scene: Scene, app_data: Mapping[str, AppData]) -> None:
    """A cell may name a class that only the app data describes. It fits once someone in this scratch scene has it."""
    for data in app_data.values():
        if data.gear:
            with suppress(msgspec.ValidationError):  # the import names such a cell
                bearer = msgspec.convert({"sheet": {"gear": data.gear}}, scene.game.character_type)
                if any(item.has_own_field for item in bearer.sheet.gear):
                    scene.add(bearer, scene.encounter.id)


def _described_zones(app_data: Mapping[str, AppData]) -> set[str]:
    names = (str(data.zone.get("name")) for data in app_data.values() if data.zone)
    return {fold(brief(name, _LONGEST_ZONE_NAME_READ)) for name in names}


def _read_rows(
    row_reader: RowReader, rows: Sequence[Row], *, header: Sequence[str], separator: str, choices: Choices
) -> list[RosterRow]:
    read = []
    for number, cells in rows:
        row = row_reader.row(number, cells)
        if separator and header:
            layout.mark_bad_cuts(
                row, cells, row_reader.remarks, width=len(header), separator=separator, chosen_columns=choices.columns
            )
        if row.values or row.faults:
            read.append(row)
    return read


def _obstacle(scene: Scene, sheet: Spreadsheet, rows: Sequence[RosterRow], choices: Choices) -> str:
    if wrong_columns := column_fields.obstacle(sheet.columns, sheet.header):
        return wrong_columns
    if in_doubt := second_names.obstacle(scene, sheet.columns, [row.values for row in rows], choices):
        return in_doubt
    if rows:
        return ""
    if sheet.skipped:
        return "Every row is skipped."
    return f"There are no usable rows: nobody is listed under the header in row {sheet.header}."


def _total_row(own_rows: Sequence[Row], columns: Sequence[Column], choices: Choices) -> int | None:
    """Its number, unless the GM has said whether that row comes in."""
    if not layout.ends_in_total(own_rows, columns):
        return None
    number, _ = own_rows[-1]
    return None if number in choices.rows else number


def read_roster(scene: Scene, candidates: Sequence[Candidate], choices: Choices, *, are_sheets: bool) -> Reading:
    """`are_sheets` is false where the candidates are one text, as each separator cuts it."""
    scene = bare_scene(scene) if choices.to_library else look(scene.state, scene.encounter.id)
    found = find_roster(candidates, Headings(scene, choices.remembered), choices, are_sheets=are_sheets)
    candidate = candidates[found.sheet]
    header_number, header = found.header

    app_data = _app_data(scene, found)
    declares = _declarations(app_data)
    declarations.declare(scene, declares)
    _make_own_gear_known(scene, app_data)
    headings = Headings(scene, choices.remembered)  # afresh, since what was declared brings fields of its own
    reader = CellReader(scene, _described_zones(app_data))

    body = _body(found, headings, choices)
    filled = body.cells_by_column(body.mended)
    unmended = body.cells_by_column(body.as_written) if choices.mended else filled
    columns = ColumnSettler(
        header=header, filled=filled, unmended=unmended, headings=headings, reader=reader, choices=choices
    ).columns()
    rows = body.mended
    if merged := layout.merged_cells(candidate.grid, rows, columns):
        rows = layout.with_cells(rows, {place: text for place, text in merged.items() if place not in choices.mended})

    sheet_notes = [
        *notes.on_sheet(found, candidate.grid.name, columns, reader, choices),
        *left_out.further_block(body.further_block),
        *notes.on_dividers(body.dividers),
    ]
    skipped = body.apart | {number for number, comes_in in choices.rows.items() if not comes_in}
    if total_row := _total_row(body.own(rows), columns, choices):
        skipped.add(total_row)
        sheet_notes.append(message("total-row", row=total_row))

    row_reader = RowReader(reader, columns, filled, app_data)
    coming = [(number, cells) for number, cells in rows if number not in skipped]
    read = _read_rows(row_reader, coming, header=header, separator=candidate.grid.separator, choices=choices)
    cell_notes = notes.on_cells(row_reader.remarks, columns)

    command_type = ShelveRoster if choices.to_library else ImportRoster
    command = command_type(
        rows=tuple(read),
        columns=tuple(columns),
        ignored=column_fields.ignored(columns),
        notes=(*sheet_notes, *cell_notes),
        declares=declares,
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
        fields=reader.fields,
    )
    return Reading(
        kind="roster",
        command=command,
        ignored=command.ignored,
        notes=tuple(map(str, command.notes)),
        noted={str(note): place for note, place in cell_notes.items()},
        title=candidate.grid.name,
        sideless=sum(row.sideless for row in read),
        count=len(read),
        spreadsheet=spreadsheet,
        obstacle=_obstacle(scene, spreadsheet, read, choices),
    )
