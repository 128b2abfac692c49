"""What a sheet's layout does to its rows: merged cells, dividers, a total, and lines that were cut wrongly."""

import re
from collections.abc import Container, Mapping, Sequence
from itertools import islice

from gm_companion.exchange.reading import Column, Place, Remark
from gm_companion.exchange.roster.cell_values import number_in
from gm_companion.exchange.roster.importing import RosterRow
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.exchange.spreadsheets.cells import Grid, Row, cell_at, is_blank, letter
from gm_companion.model.messages import message
from gm_companion.model.names import brief

_TOTAL = ("total", "totals", "sum", "grand-total", "合計", "計", "합계", "총계")
_DASH = "[-=–—─━＝]"
_SHORT_RULE = rf"(?:{_DASH}{{2}}|\*{{3}})"
_DIVIDER = re.compile(rf"{_SHORT_RULE}.*{_SHORT_RULE}|{_DASH}{{3}}.*")  # `-- wave 2 --`, or `--- wave 2`
_LINE_BREAK = re.compile(r"\r\n?|\n")


def with_cells(rows: Sequence[Row], cells: Mapping[Place, str]) -> list[Row]:
    """The rows with those cells put in. Only the rows that change are copied."""
    by_number = dict(rows)
    changed: dict[int, list[str]] = {}
    for (number, column), text in cells.items():
        if number not in by_number:
            continue
        if number not in changed:
            changed[number] = list(by_number[number])
        row = changed[number]
        row += [""] * (column + 1 - len(row))
        row[column] = text
    return [(number, changed.get(number, row)) for number, row in rows]


def merged_cells(grid: Grid, rows: Sequence[Row], columns: Sequence[Column]) -> dict[Place, str]:
    """A cell merged down several rows, such as one side for a group, speaks for each of them."""
    if not (grid.merged and rows):
        return {}
    by_number = dict(rows)
    last_number = rows[-1][0]
    # How far down each column is done, so that merges which overlap cost no more than those that do not.
    reached = {column.index: 0 for column in columns if column.field not in ("", "name")}
    spread = {}
    for first, last, column in sorted(grid.merged):
        text = cell_at(by_number.get(first, ()), column)
        if not text or column not in reached or first <= reached[column]:
            continue
        reached[column] = min(last, last_number)
        for number in range(first + 1, reached[column] + 1):
            if number in by_number and not cell_at(by_number[number], column):
                spread[number, column] = text
    return spread


def _adds_up(rows: Sequence[Row], column: int) -> bool:
    *amounts, total = (number_in(brief(cell_at(cells, column))) for _, cells in rows)
    return total is not None and sum(int(amount or 0) for amount in amounts) == int(total)


def ends_in_total(rows: Sequence[Row], columns: Sequence[Column]) -> bool:
    """Whether the last row is called Total, and adds up a column of the others."""
    if len(rows) < 2:
        return False
    _, last = rows[-1]
    label = "".join(cell_at(last, column.index) for column in columns if column.field in ("name", "alias"))
    if folded(label.strip(" :：*")) not in _TOTAL:
        return False
    return any(_adds_up(rows, column.index) for column in columns if cell_at(last, column.index))


def is_divider(cells: Sequence[str]) -> bool:
    """Whether it holds only something like `--- wave 2 ---`."""
    first_two = list(islice((cell for cell in cells if cell and not is_blank(cell)), 2))
    return len(first_two) == 1 and bool(_DIVIDER.fullmatch(first_two[0].strip()))


def _swallows_rows(cell: str, column: int, width: int, separator: str) -> bool:
    """Whether a cell's lines look like the rows that two stray quotes would have enclosed.

    Those are the rest of its own row, any number of whole rows, and the start of a last one.
    """
    first, *between, last = (line.count(separator) + 1 for line in _LINE_BREAK.split(cell))
    return width > 1 and first == width - column and last == column + 1 and all(each == width for each in between)


def mark_bad_cuts(
    row: RosterRow,
    cells: Sequence[str],
    remarks: dict[Place, Remark],
    *,
    width: int,
    separator: str,
    chosen_columns: Container[int],
) -> None:
    """Marks the signs that a line of text was not cut into the cells that were meant. `width` is the header's."""
    for column, cell in enumerate(cells):
        if column >= width and cell.strip() and column not in chosen_columns:
            row.faults[column] = (
                f"the row has more cells than the header, which ends at column {letter(width - 1)}."
                " Put double quotes around a cell that holds the separator."
            )
            return
        if ("\n" in cell or "\r" in cell) and _swallows_rows(cell, column, width, separator):
            remarks[row.number, column] = Remark(message("quotes-enclose-rows"))
