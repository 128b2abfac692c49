"""What `||spoiler||` bars hide.

The same bars open and close, and also stand for "or" and for a table's empty cell. So they are taken in pairs only
where each plainly opens or plainly closes, by turns. Otherwise any two of a paragraph's bars may be a pair, and all
from the first to the last is hidden. If the last may be an opener, the rest of the paragraph is hidden too.

A table's row is read by itself if its bars pair within it. Bars that are plainly empty cells hide nothing, unless
they could be the other end of some that have no pair. Any other bars in a row are read with the paragraph's.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

Span = tuple[int, int]

_BARS = re.compile(r"\|{2,}+")
_LINE = re.compile(r"[^\r\n]++")
_PARAGRAPH = re.compile(r"[^ \t\r\n][^\r\n]*+(?:(?:\r\n?+|\n)[ \t]*+[^\r\n]++)*+")
_OPENING_SIGNS, _CLOSING_SIGNS = "([\"'“‘*_~", ")]\"'”’*_~.,;:!?…"
_MOST_SIGNS = 6  # how many of those may stand between bars and their word
# A parser also makes code of all between the backticks of "it`s" and "isn`t", which nobody meant as code.
_PLAIN_CODE = re.compile(r"(?<![0-9A-Za-z`\\])(`{1,3}+)(?!\s)[^`\r\n]++(?<![\s\\])\1(?![0-9A-Za-z`])")
_TABLE_RULE = re.compile(r"(?=.*-)[-:| \t]++")
# A pair that fills a cell, `| ||fox|| |`, or an opener that follows a space, `| the ||fox |`.
_SPOILER_IN_ROW = re.compile(r"(?:^|\|\s)\|\|[^|]++\|\||\s\|\|[^\s|]")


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


class _Shape(NamedTuple):
    """Of a table's row."""

    left_edge: bool
    right_edge: bool
    dividers: int

    def dividers_with_edges(self) -> int:
        return self.dividers + [self.left_edge, self.right_edge].count(False)


def _shape(row: str) -> _Shape:
    dividers = row.count("|") - row.count("\\|")
    return _Shape(left_edge=row.startswith("|"), right_edge=row.endswith("|"), dividers=dividers)


def _full_shapes(paragraph: str) -> set[_Shape]:
    """How a full row of its table looks: as the dashes under the header do, or else as a row with no empty cell."""
    rows = [_row(line) for line in _LINE.findall(paragraph) if "|" in line and "||" not in line]
    models = list(filter(_TABLE_RULE.fullmatch, rows)) or [row for row in rows if row.startswith("|")]
    return set(map(_shape, models))


def _bars_in(text: str, line: re.Match[str]) -> list[_Bar]:
    code = _PLAIN_CODE.finditer(text, *line.span())
    in_code = {bars.start() for span in code for bars in _BARS.finditer(text, *span.span())}
    return [_bar(text, *bars.span(), in_code=bars.start() in in_code) for bars in _BARS.finditer(text, *line.span())]


def _are_empty_cells(row: str, bars: Sequence[_Bar], full_shapes: set[_Shape], widest: int) -> bool:
    """They are if they make the row as wide as its table. In a short row, so are lone bars that open nothing."""
    if _SPOILER_IN_ROW.search(row):
        return False
    shape = _shape(row)
    is_short = shape.left_edge and shape.right_edge and shape.dividers < widest
    return shape in full_shapes or (is_short and len(bars) == 1 and not bars[0].opens)


def _pair_among_themselves(bars: Sequence[_Bar]) -> bool:
    marks = _marks(bars)
    return not marks or (len(marks) % 2 == 0 and not marks[0].closes and not marks[-1].opens)


class _Sorted(NamedTuple):
    """A paragraph's bars, by how they are read."""

    loose: list[_Bar]  # they may pair across lines
    empty_cells: list[_Bar]
    hidden_in_rows: list[Span]


def _sorted_bars(text: str, paragraph: re.Match[str], in_code_block: Callable[[int], bool]) -> _Sorted:
    full_shapes = _full_shapes(paragraph[0])
    widest = max((shape.dividers_with_edges() for shape in full_shapes), default=0)
    loose: list[_Bar] = []
    empty_cells: list[_Bar] = []
    hidden_in_rows: list[Span] = []
    in_edgeless_table = False
    for line in _LINE.finditer(text, *paragraph.span()):
        row = _row(line[0])
        if "|" in row and _TABLE_RULE.fullmatch(row):
            in_edgeless_table = not (row.startswith("|") and row.endswith("|"))
        if "||" not in row or in_code_block(line.start()):
            continue
        bars = _bars_in(text, line)
        has_edges = bool(full_shapes) and row.startswith("|") and row.endswith("|")
        if row == "||":  # on a line of their own, they may enclose the whole table
            loose += bars
        elif _are_empty_cells(row, bars, full_shapes, widest):
            empty_cells += _marks(bars)
        elif has_edges or in_edgeless_table:
            hidden_in_rows += _hidden_by(bars, line.end())
            if not _pair_among_themselves(bars):
                loose += bars
        else:
            loose += bars
    return _Sorted(loose, empty_cells, hidden_in_rows)


def _marks(bars: Sequence[_Bar]) -> list[_Bar]:
    return [bar for bar in bars if not bar.in_code]


def _may_stay_open(marks: Sequence[_Bar]) -> bool:
    return marks[-1].opens or (len(marks) % 2 == 1 and not marks[-1].closes)


def _may_close(opener: _Bar, marks: Sequence[_Bar]) -> bool:
    """Whether the first of a later paragraph's marks may end the spoiler that `opener` began."""
    return not marks[0].opens and (opener.opens or marks[0].closes or len(marks) % 2 == 1)


def _hidden_by(bars: Sequence[_Bar], end: int) -> list[Span]:
    """`end` is that of their paragraph or row."""
    marks = _marks(bars)
    pairs = list(zip(marks[::2], marks[1::2], strict=False))
    is_odd = len(marks) % 2 == 1
    if not is_odd and all(opener.opens and closer.closes for opener, closer in pairs):
        return [(opener.start, closer.end) for opener, closer in pairs]
    # A backtick within a spoiler may have made code of one of its ends.
    lacks_an_end = is_odd or marks[0].closes
    doubted = [bar for bar in bars if not bar.in_code or bar.opens or bar.closes or lacks_an_end]
    if _may_stay_open(marks):
        return [(doubted[0].start, end)]
    if len(doubted) > 1:
        return [(doubted[0].start, doubted[-1].end)]
    return []


def spoilers(text: str, in_code_block: Callable[[int], bool]) -> Iterator[Span]:
    """They may overlap. `in_code_block` is asked about a position in each line that has bars."""
    left_open: _Bar | None = None
    for paragraph in _PARAGRAPH.finditer(text):
        if "||" not in paragraph[0]:
            continue
        bars, empty_cells, hidden_in_rows = _sorted_bars(text, paragraph, in_code_block)
        yield from hidden_in_rows
        yield from _hidden_by(bars, paragraph.end())
        if empty_cells and left_open and left_open.opens:
            yield left_open.start, empty_cells[-1].end
        if not (marks := _marks(bars)):
            continue
        if empty_cells and not _pair_among_themselves(bars):
            yield min(marks[0].start, empty_cells[0].start), max(marks[-1].end, empty_cells[-1].end)
        if left_open and _may_close(left_open, marks):  # one spoiler over several paragraphs
            yield left_open.start, marks[0].end
        if _may_stay_open(marks):
            left_open = marks[-1]
        elif marks[-1].closes:
            left_open = None
