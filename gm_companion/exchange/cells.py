"""Delimited text and workbooks as rows of text, and text as a cell that a spreadsheet leaves alone."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from zipfile import ZipFile

from msgspec import Struct

from gm_companion.exchange.reading import ROSTER_BYTES, ROWS
from gm_companion.model.names import fold_text
from gm_companion.model.refusal import Refusal

SEPARATORS = "\t,;|"
_UNPACKED_BYTES = 50_000_000
_SHEET_CELLS = 2_000_000
_SHEET_ROWS = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, blank or not

_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTHS = rf"{_MONTH}|january|february|march|april|june|july|august|sept|september|october|november|december"
_NOT_TEXT = re.compile(
    rf"[=+\-@#].*|true|false|(?=.*\d)(?:[\d\s.,:/%()$€£¥₩e+\-年月日년월일]|[ap]m|(?:{_MONTHS})\b)++", re.DOTALL
)


class Unreadable(str):
    """What stands in a cell that holds neither text nor a number."""


class Grid(Struct, frozen=True):
    """Each row that is not blank, with its number in the spreadsheet."""

    name: str
    rows: Iterable[tuple[int, Sequence[str]]]
    delimited: bool = False
    merged: Sequence[tuple[int, int, int]] = ()  # first row, last row and column


def _needs_guard(text: str) -> bool:
    return bool(_NOT_TEXT.fullmatch(fold_text(text.lstrip("'").strip()[:100])))


def guard(text: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula, a number or a date."""
    return "'" + text if _needs_guard(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def letter(column: int) -> str:
    """0 is A and 26 is AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def write(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for its own code page


def _records(text: str, separator: str) -> Iterator[tuple[int, Sequence[str]]]:
    csv.field_size_limit(ROSTER_BYTES + 1)
    # A quote that is never closed swallows this last line, and with it every row in between.
    lines = io.StringIO(text + "\n\0", newline="")
    for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        if number > _SHEET_ROWS:
            raise Refusal(f"A roster holds at most {ROWS:,} rows.")
        if not row:
            continue
        if row[-1].endswith("\n\0"):
            raise Refusal(f"Row {number}, column {letter(len(row) - 1)}: a double quote is opened and never closed.")
        if "".join(row).strip().strip("\0\x1a"):
            yield number, row


def from_text(text: str) -> list[Grid]:
    """The text as each separator would cut it. Only the header can tell which is meant."""
    separators = SEPARATORS
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separators, text = declared[1], text[declared.end() :]
    return [Grid("", _records(text, separator), delimited=True) for separator in separators]


def _need_small(size: int) -> None:
    if size > _UNPACKED_BYTES:
        raise Refusal(f"The spreadsheet unpacks to over {_UNPACKED_BYTES // 10**6} MB. Save the roster by itself.")


def _xlsx_cells(xml: bytes) -> int:
    filled = re.findall(rb"""<(?:\w++:)?c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,3})(\d{1,18})[^<>]*+(?<!/)>""", xml)
    last = max({column.upper() for column, _ in filled}, key=lambda column: (len(column), column), default=b"")
    width = sum((code - ord("@")) * 26**place for place, code in enumerate(reversed(last)))
    height = max((int(row) for _, row in filled), default=0)
    # A cell or row that does not say where it is follows the one before.
    unplaced = re.compile(rb"<(?:\w++:)?c(?=[\s>])(?![^<>]*\sr\s*=)")
    if unplaced.search(xml):
        rows = re.split(rb"<(?:\w++:)?row\b", xml)
        width += max(len(unplaced.findall(row)) for row in rows)
        numbers = [re.match(rb"""[^<>]*?\br\s*=\s*["'](\d{1,18})""", row) for row in rows]
        height = max([height, *(int(number[1]) for number in numbers if number)]) + numbers.count(None)
    return int(width * height)


def _ods_cells(xml: bytes) -> int:
    cells = size = 0
    for sheet in re.split(rb"<table:table\s", xml):
        row = column = height = width = rows = 0
        pieces = re.split(rb"<table:(?:covered-)?table-(row|cell)(?![\w-])([^<>]*)>", sheet)
        for kind, attributes, content in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            repeated = re.search(rb"""s-repeated\s*=\s*["']\+?(\d{1,18})""", attributes)
            count = int(repeated[1]) if repeated else 1
            row, column, rows = (row + count, 0, count) if kind == b"row" else (row, column + count, rows)
            if b"value" in attributes:
                height, width = row, max(width, column)
                spaces = re.findall(rb"""text:c\s*=\s*["']\+?(\d{1,18})""", content)
                size += rows * count * (len(attributes) + len(content) + sum(map(int, spaces)))
        cells += height * width
    if cells <= _SHEET_CELLS:
        _need_small(size)  # each repeat is a copy of the cell's text
    return cells


def _need_modest(archive: ZipFile) -> None:
    """The reader holds every cell up to the last filled one, and ends the process if memory runs out."""
    _need_small(sum(part.file_size for part in archive.infolist()))
    for part in archive.infolist():
        measure = _ods_cells if part.filename.lower() == "content.xml" else _xlsx_cells  # a sheet may have any name
        with archive.open(part) as stream:
            if measure(stream.read(part.file_size)) > _SHEET_CELLS:
                raise Refusal(
                    f"The spreadsheet spans over {_SHEET_CELLS:,} cells."
                    " Delete whatever lies far below or beside the roster."
                )


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return f"{value:.15g}"
    error = getattr(value, "value", None)
    return Unreadable(f"the error {error}" if error else f"a date or time, {value}")


def _filled(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, Sequence[str]]]:
    for number, values in enumerate(rows, 1):
        if values.count("") < len(values) and "".join(row := [_text(value) for value in values]).strip():
            yield number, row


def from_workbook(data: bytes) -> list[Grid]:
    """The sheets of an xlsx or ods file, the hidden ones last."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _need_modest(archive)
            merges = "content.xml" not in archive.namelist()  # the reader has none for ods
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
            return [
                Grid(
                    sheet.name,
                    _filled(sheet.to_python(False, preserve_errors=True)),
                    merged=[(top + 1, end + 1, left) for (top, left), (end, _) in sheet.merged_cell_ranges or ()]
                    if merges
                    else (),
                )
                for sheet in (book.get_sheet_by_name(each.name, load_merged_cells=merges) for each in sheets)
            ]
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each way of being broken raises its own kind, and a Rust panic is no Exception
        raise Refusal(f"The file is not a readable xlsx or ods spreadsheet: {error}.") from error
