"""What `||spoiler||` bars hide.

The same bars open and close, and also stand for "or" and for a table's empty cell. So they are taken in pairs only
where each plainly opens or plainly closes, by turns. Otherwise any two of a paragraph's bars may be a pair, and all
from the first to the last is hidden.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

Span = tuple[int, int]

_BARS = re.compile(r"\|{2,}+")
_LINE = re.compile(r"[^\r\n]++")
_PARAGRAPH = re.compile(r"[^ \t\r\n][^\r\n]*+(?:(?:\r\n?+|\n)[ \t]*+[^\r\n]++)*+")
_OPENING_SIGNS, _CLOSING_SIGNS = "([\"'“‘*_~", ")]\"'”’*_~.,;:!?…"
_MOST_SIGNS = 6
# A parser also makes code of all between the backticks of "it`s" and "isn`t", which nobody meant as code.
_PLAIN_CODE = re.compile(r"(?<![0-9A-Za-z`\\])(`{1,3}+)(?!\s)[^`\r\n]++(?<![\s\\])\1(?![0-9A-Za-z`])")
_TABLE_RULE = re.compile(r"(?=.*-)[-:| \t]++")
_SPOILER_IN_ROW = re.compile(r"(?:^|\|\s)\|\|[^|]++\|\||\s\|\|[^\s|].*\|\|")


class _Bar(NamedTuple):
    start: int
    end: int
    opens: bool  # it stands before a word and after none
    closes: bool  # the reverse
    in_code: bool


def _bar(text: str, start: int, end: int, *, in_code: bool) -> _Bar:
    word_before = text[max(0, start - _MOST_SIGNS) : start].rstrip(_OPENING_SIGNS)[-1:].strip()
    word_after = text[end : end + _MOST_SIGNS].lstrip(_CLOSING_SIGNS)[:1].strip()
    return _Bar(
        start,
        end,
        opens=bool(word_after and not word_before),
        closes=bool(word_before and not word_after),
        in_code=in_code,
    )


def _row(line: str) -> str:
    return line.lstrip(" \t>").rstrip()


def _shape(row: str) -> tuple[bool, bool, int]:
    return row.startswith("|"), row.endswith("|"), row.count("|") - row.count("\\|")


def _table_shapes(paragraph: str) -> set[tuple[bool, bool, int]]:
    """How a full row of its table looks: as the dashes under the header do, or else as a row with no empty cell."""
    rows = [_row(line) for line in _LINE.findall(paragraph) if "|" in line and "||" not in line]
    models = list(filter(_TABLE_RULE.fullmatch, rows)) or [row for row in rows if row.startswith("|")]
    return set(map(_shape, models))


def _bars_in(text: str, paragraph: re.Match[str], in_code_block: Callable[[int], bool]) -> Iterator[_Bar]:
    """Without those that a table's row needs as empty cells, to be as wide as the table."""
    shapes = _table_shapes(paragraph[0])
    for line in _LINE.finditer(text, *paragraph.span()):
        row = _row(line[0])
        if "||" not in row or in_code_block(line.start()):
            continue
        if _shape(row) in shapes and not _SPOILER_IN_ROW.search(row):
            continue
        code = _PLAIN_CODE.finditer(text, *line.span())
        in_code = {bars.start() for span in code for bars in _BARS.finditer(text, *span.span())}
        for bars in _BARS.finditer(text, *line.span()):
            yield _bar(text, *bars.span(), in_code=bars.start() in in_code)


def _hidden_by(bars: Sequence[_Bar], end: int) -> list[Span]:
    """`end` is that of their paragraph."""
    marks = [bar for bar in bars if not bar.in_code]
    pairs = list(zip(marks[::2], marks[1::2], strict=False))
    if 2 * len(pairs) == len(marks) and all(opener.opens and closer.closes for opener, closer in pairs):
        return [(opener.start, closer.end) for opener, closer in pairs]
    # A backtick within a spoiler may have made code of one of its ends.
    lacks_opener, lacks_one = marks[0].closes, len(marks) % 2
    doubted = [bar for bar in bars if not bar.in_code or bar.opens or bar.closes or lacks_opener or lacks_one]
    if marks[-1].opens:
        return [(doubted[0].start, end)]
    return [(doubted[0].start, doubted[-1].end)] if len(doubted) > 1 else []


def spoilers(text: str, in_code_block: Callable[[int], bool]) -> Iterator[Span]:
    """They may overlap. `in_code_block` is asked about a position in each line that has bars."""
    left_open: _Bar | None = None
    for paragraph in _PARAGRAPH.finditer(text):
        if "||" not in paragraph[0]:
            continue
        bars = list(_bars_in(text, paragraph, in_code_block))
        yield from _hidden_by(bars, paragraph.end())
        if marks := [bar for bar in bars if not bar.in_code]:
            if left_open and not marks[0].opens:  # one spoiler over several paragraphs
                yield left_open.start, marks[0].end
            left_open = marks[-1] if marks[-1].opens else None
