"""The sheets of an xlsx or ods file as rows of cells."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from zipfile import ZipFile

from gm_companion.exchange.spreadsheets.cells import Grid, Row, Unreadable
from gm_companion.exchange.spreadsheets.workbook_size import Measure, need_few_bytes, need_few_cells
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal

_ODS_CONTENT = "content.xml"


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def _measured(archive: ZipFile) -> io.BytesIO:
    """A copy with nothing but the XML that was measured, so that the reader meets no other."""
    parts = {
        part.filename: part
        for part in archive.infolist()
        if part.file_size and part.filename.lower().endswith((".xml", ".rels", "mimetype"))
    }
    need_few_bytes(sum(part.file_size for part in parts.values()))
    measure = Measure()
    with ZipFile(copy := io.BytesIO(), "w") as written:
        for name, part in parts.items():
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            if name != "mimetype":
                measure.take(content)
            written.writestr(name, content[:100] if name == "mimetype" else content)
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
    if error := getattr(value, "value", None):
        return Unreadable(error, message("cell-error", error=error))
    shown = value.isoformat() if isinstance(value, date) else str(value)
    return Unreadable(shown, message("cell-date", date=shown))


def _filled(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        if values.count("") < len(values) and "".join(row := [_text(value) for value in values]).strip():
            yield number, row


def _grids(data: bytes) -> Iterator[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with ZipFile(io.BytesIO(data)) as archive:
        copy = _measured(archive)
        merges = _ODS_CONTENT not in archive.namelist()  # the reader has none for ods
    cells = size = 0
    with CalamineWorkbook.from_filelike(copy) as book:
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for each in sorted(listed, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=merges)
            values = sheet.to_python(False, preserve_errors=True)
            rows = list(_filled(values))
            ranges = (sheet.merged_cell_ranges or ()) if merges else ()
            # Counted again, since any number of sheets may name one part that was measured once.
            cells += sum(map(len, values)) + len(ranges)
            size += sum(sum(map(len, row)) for _, row in rows)
            need_few_cells(cells)
            need_few_bytes(size)
            yield Grid(sheet.name, rows, merged=[(top + 1, end + 1, left) for (top, left), (end, _) in ranges])


def from_workbook(data: bytes) -> list[Grid]:
    """The hidden sheets come last."""
    try:
        return list(_grids(data))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each way of being broken raises its own kind, and a Rust panic is no Exception
        raise Refusal(f"The file is not a readable xlsx or ods spreadsheet: {error}.") from error
