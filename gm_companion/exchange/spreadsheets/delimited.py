"""CSV, its kin and Markdown tables as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from gm_companion.exchange.reading import MARKDOWN_LENGTH, MARKUP_SIGNS, ROSTER_BYTES, too_many_rows
from gm_companion.exchange.spreadsheets.cells import Grid, Row, Unreadable, letter
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SEPARATORS = "\t,;|"
_SHEET_ROWS = 1_100_000  # a spreadsheet may save all of its 1,048,576 rows, blank or not
_STRAY_QUOTE = message("stray-quote")

_RULE = re.compile(r"^(?=[^\n]*\|) *+\|?(?: *+:?-++:? *+(?:\||$))++ *+$", re.MULTILINE)
"""The line of dashes under a Markdown table's header."""
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[*_`\[\\<&]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]*+)\]\]")
_LONGEST_MARKED_UP = 2_000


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
    start = swallowed = 0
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
        if filling.strip().strip("\0\x1a"):
            yield number, row


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"maxNesting": 3}).enable(["emphasis", "backticks", "link", "escape", "entity"])


def _without_markup(cell: str) -> str:
    cell = cell.strip().replace("\\|", "|")
    if len(cell) > _LONGEST_MARKED_UP or not _MARKUP.search(cell):
        return cell
    (line,) = _markdown().parseInline(_WIKI_LINK.sub(r"\1", cell))
    return re.sub(r"<br ?/?>", "\n", "".join(token.content for token in line.children or ()))


def _markdown_row(line: str) -> list[str]:
    cells = _BAR.split(line.strip().removeprefix("|"))
    return [_without_markup(cell) for cell in (cells if cells[-1] else cells[:-1])]


def _markdown_tables(text: str) -> list[Grid]:
    """Cut here and not by the parser, which drops without a word any cell that the header has no column for."""
    if len(text) > MARKDOWN_LENGTH:
        raise Refusal(f"Markdown with a table holds at most {MARKDOWN_LENGTH:,} characters. Paste the table by itself.")
    lines = text.split("\n")
    if sum(len(_MARKUP.findall(line)) for line in lines if "|" in line) > MARKUP_SIGNS:  # each is slow to parse
        raise Refusal(f"Markdown tables hold at most {MARKUP_SIGNS:,} signs of markup, such as * and [. Split them up.")
    tables: dict[int, list[Row]] = {}
    rows: list[Row] | None = None
    unbroken = False  # whether every line since the last row has been one
    for number, (line, below) in enumerate(pairwise([*lines, ""]), 1):
        if "|" not in line:
            unbroken = False
        elif _RULE.match(line):
            continue
        elif _RULE.match(below) and not unbroken:
            rows = tables[number] = [(number, _markdown_row(line))]
            unbroken = True
        # People go on with a table after a blank line or a subheading, though Markdown does not.
        elif rows is not None and (unbroken or line.lstrip().startswith("|")):
            unbroken = True
            if "".join(cells := _markdown_row(line)):
                rows.append((number, cells))
    return [Grid(f"Table at line {first}" if len(tables) > 1 else "", rows, "|") for first, rows in tables.items()]


def from_markdown(text: str) -> list[Grid]:
    """Each Markdown table in the text, as a workbook gives its sheets. A row's number is that of its line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    rule = _RULE.search(text) if "|" in text else None
    # After an open quote, the table is only something that a cell of a CSV file holds.
    in_a_cell = rule and text.count('"', 0, rule.start()) % 2 and '"' in text[rule.end() :]
    return _markdown_tables(text) if rule and not in_a_cell else []


def from_text(text: str) -> list[Grid]:
    """The text as each separator would cut it. Only the header can tell which is meant."""
    separators = [separator for separator in _SEPARATORS if separator in text]
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separators, text = [declared[1]], text[declared.end() :]
    elif "\t" not in separators:  # a single column is cut by none, whatever its cells hold
        separators.insert(0, "\t")
    return [Grid("", _records(text, separator), separator) for separator in separators]
