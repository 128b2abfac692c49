"""CSV and its kin as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator

from gm_companion.exchange.limits import ROSTER_BYTES, too_many_rows
from gm_companion.exchange.spreadsheets.cells import Grid, Row, Unreadable, letter
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal

_SEPARATORS = "\t,;|"
_SHEET_ROWS = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, blank or not
_STRAY_QUOTE = message("stray-quote")
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)  # Excel's `sep=;`


def _closes_its_quotes(record: str, separator: str) -> bool:
    try:
        tight = re.sub(r'" +', '"', record)  # a space after a closing quote does no harm
        list(csv.reader(io.StringIO(tight, newline=""), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _with_stray_quote(line: str, separator: str) -> tuple[list[str], int]:
    """The cells of a line whose last quote is left open, and which of them holds that quote."""
    *before, rest = next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True))
    opened, *after = rest.split(separator)
    return [*before, Unreadable(f'"{opened}', _STRAY_QUOTE), *after], len(before)


def _records(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(ROSTER_BYTES + 2)
    text += "\n"
    lines = io.StringIO(text, newline="")
    start = 0  # of this record in the text
    swallowed = 0
    for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        if number > _SHEET_ROWS:
            raise too_many_rows()
        filling = "".join(row)
        if ("\n" in filling or "\r" in filling) and not _closes_its_quotes(text[start : lines.tell()], separator):
            # The quote has swallowed the lines below, so the reader goes back to them.
            swallowed += lines.tell() - start
            lines.seek(start)
            row, column = _with_stray_quote(lines.readline(), separator)
            if swallowed > ROSTER_BYTES + 1:  # each of many may swallow all the rest
                raise Refusal(f"Row {number}, column {letter(column)}: {_STRAY_QUOTE}, as in rows above it.")
        start = lines.tell()
        if filling.strip().strip("\0\x1a"):  # old programs end a file with these
            yield number, row


def from_text(text: str) -> list[Grid]:
    """The text as each separator would cut it. Only the header can tell which is meant."""
    separators = [separator for separator in _SEPARATORS if separator in text]
    if declared := _SEP_LINE.match(text):
        separators = [declared[1]]
        text = text[declared.end() :]
    elif "\t" not in separators:  # a single column is cut by none, whatever its cells hold
        separators.insert(0, "\t")
    return [Grid("", _records(text, separator), separator) for separator in separators]
