"""The sheets of an xlsx or ods file as rows of cells."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from zipfile import ZipFile

from gm_companion.exchange.spreadsheets.cells import Grid, Merge, Row, Unreadable
from gm_companion.exchange.spreadsheets.workbook_size import Measure, need_few_bytes, need_few_cells
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal

_ODS_CONTENT = "content.xml"
_ZIP_MARK = b"PK\3\4"
_LONGEST_MIMETYPE = 100


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP_MARK)


def _measured(archive: ZipFile) -> io.BytesIO:
    """A copy with nothing but the XML that was measured, so that the reader meets no other."""
    members = {
        member.filename: member
        for member in archive.infolist()
        if member.file_size and member.filename.lower().endswith((".xml", ".rels", "mimetype"))
    }
    need_few_bytes(sum(member.file_size for member in members.values()))
    measure = Measure()
    copy = io.BytesIO()
    with ZipFile(copy, "w") as written:
        for name, member in members.items():
            with archive.open(member) as stream:
                content = stream.read(member.file_size)
            if name == "mimetype":
                content = content[:_LONGEST_MIMETYPE]
            else:
                measure.take(content)
            written.writestr(name, content)
    measure.finish()
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"
    if error := getattr(value, "value", None):  # the reader exports no class for a cell's error
        return Unreadable(error, message("cell-error", error=error))
    shown = value.isoformat() if isinstance(value, date) else str(value)
    return Unreadable(shown, message("cell-date", date=shown))


def _filled(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        if values.count("") == len(values):  # the quick way to pass over most blank rows
            continue
        cells = [_text(value) for value in values]
        if "".join(cells).strip():
            yield number, cells


def _grids(data: bytes) -> Iterator[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with ZipFile(io.BytesIO(data)) as archive:
        copy = _measured(archive)
        has_merges = _ODS_CONTENT not in archive.namelist()  # the reader has none for ods
    cells = size = 0
    with CalamineWorkbook.from_filelike(copy) as book:
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for each in sorted(listed, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=has_merges)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = list(_filled(values))
            merges = []
            if has_merges:
                ranges = sheet.merged_cell_ranges or ()
                merges = [Merge(first_row=top + 1, last_row=end + 1, column=left) for (top, left), (end, _) in ranges]
            # Counted again, since any number of sheets may name one XML file that was measured once.
            cells += sum(map(len, values)) + len(merges)
            size += sum(sum(map(len, row)) for _, row in rows)
            need_few_cells(cells)
            need_few_bytes(size)
            yield Grid(sheet.name, rows, merged=merges)


def from_workbook(data: bytes) -> list[Grid]:
    """The hidden sheets come last."""
    try:
        return list(_grids(data))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each way of being broken raises its own kind, and a Rust panic is no Exception
        raise Refusal(f"The file is not a readable xlsx or ods spreadsheet: {error}.") from error
