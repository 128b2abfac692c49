"""Markdown tables as rows of cells."""

import re
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from gm_companion.exchange.limits import MARKDOWN_LENGTH, MARKUP_SIGNS
from gm_companion.exchange.spreadsheets.cells import Grid, Row
from gm_companion.model.refusal import Refusal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULE = re.compile(r"^(?=[^\n]*\|) *+\|?(?: *+:?-++:? *+(?:\||$))++ *+$", re.MULTILINE)
"""The line under a table's header, such as `|---|:-:|`."""
_UNESCAPED_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[*_`\[\\<&]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]*+)\]\]")  # `[[Oni]]` or `[[page|Oni]]`
_LONGEST_MARKED_UP = 2_000


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"maxNesting": 3}).enable(["emphasis", "backticks", "link", "escape", "entity"])


def _without_markup(cell: str) -> str:
    cell = cell.strip().replace("\\|", "|")
    if len(cell) > _LONGEST_MARKED_UP or not _MARKUP.search(cell):
        return cell
    (line,) = _parser().parseInline(_WIKI_LINK.sub(r"\1", cell))
    return re.sub(r"<br ?/?>", "\n", "".join(token.content for token in line.children or ()))


def _cells(line: str) -> list[str]:
    cells = _UNESCAPED_BAR.split(line.strip().removeprefix("|"))
    if not cells[-1]:  # after the closing bar
        cells.pop()
    return [_without_markup(cell) for cell in cells]


def _tables(text: str) -> list[Grid]:
    """Cut here and not by the parser, which drops without a word any cell that the header has no column for."""
    if len(text) > MARKDOWN_LENGTH:
        raise Refusal(f"Markdown with a table holds at most {MARKDOWN_LENGTH:,} characters. Paste the table by itself.")
    lines = text.split("\n")
    if sum(len(_MARKUP.findall(line)) for line in lines if "|" in line) > MARKUP_SIGNS:  # each is slow to parse
        raise Refusal(f"Markdown tables hold at most {MARKUP_SIGNS:,} signs of markup, such as * and [. Split them up.")
    tables: dict[int, list[Row]] = {}  # by the number of the header's line
    rows: list[Row] | None = None
    follows_row = False
    for number, (line, below) in enumerate(pairwise([*lines, ""]), 1):
        if "|" not in line:
            follows_row = False
        elif _RULE.match(line):
            continue
        elif _RULE.match(below) and not follows_row:
            rows = tables[number] = [(number, _cells(line))]
            follows_row = True
        # People go on with a table after a blank line or a subheading, though Markdown does not.
        elif rows is not None and (follows_row or line.lstrip().startswith("|")):
            follows_row = True
            cells = _cells(line)
            if any(cells):
                rows.append((number, cells))
    return [Grid(f"Table at line {first}" if len(tables) > 1 else "", rows, "|") for first, rows in tables.items()]


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def from_markdown(text: str) -> list[Grid]:
    """Each Markdown table in the text, as a workbook gives its sheets. A row's number is that of its line."""
    text = with_plain_line_ends(text)
    rule = _RULE.search(text) if "|" in text else None
    if not rule:
        return []
    is_after_open_quote = text.count('"', 0, rule.start()) % 2 == 1
    if is_after_open_quote and '"' in text[rule.end() :]:  # the table is only what one cell of a CSV file holds
        return []
    return _tables(text)
