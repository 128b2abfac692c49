"""Telling a roster from a roll table, where it has numbered rows or a list of numbers in one of its cells."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gm_companion.exchange.limits import COLUMNS
from gm_companion.exchange.roster.columns import COPIES, TEXTS
from gm_companion.exchange.roster.finding import Candidate, header_in
from gm_companion.exchange.roster.headings import Headings
from gm_companion.exchange.spreadsheets.cells import Grid
from gm_companion.exchange.tables.finding import begins_plainly
from gm_companion.model.scene import Scene
from gm_companion.model.tables.ranges import as_range

_IN_TABLES_TOO = {"name", "zone", COPIES, *TEXTS}
"""A table of encounters says who comes, how many and where, but has no sheet's values."""


def _is_roster(candidate: Candidate, headings: Headings) -> bool:
    header = header_in(candidate.rows, headings)
    if header is None or not header.has_names:
        return False
    titles = [cell for cell in candidate.rows[header.place][1][:COLUMNS] if cell.strip()]
    if len(titles) < 2 or any(map(as_range, titles)):  # `3, Monster, Courage` is a row of a table
        return False
    sure = {guess.field for guess in map(headings.usual, titles) if guess and guess.is_sure}
    if sure - _IN_TABLES_TOO:
        return True
    # With no column of ranges, whatever looks like a table stands within a cell, as a list of tactics does.
    return "name" in sure and not begins_plainly(Grid("", candidate.rows, candidate.grid.separator))


def is_plainly_roster(scene: Scene, candidates: Sequence[Candidate]) -> bool:
    headings = Headings(scene)
    return any(_is_roster(candidate, headings) for candidate in candidates)


class SheetKinds(NamedTuple):
    """A workbook's sheets, or a Markdown file's tables, by their indexes."""

    tables: frozenset[int]
    others: frozenset[int]
    has_names: bool  # whether any of the others has a column of them


def sort_sheets(scene: Scene, sheets: Sequence[Candidate], remembered: Mapping[str, str]) -> SheetKinds:
    usual = Headings(scene)
    with_remembered = Headings(scene, remembered)
    tables = frozenset(
        index for index, sheet in enumerate(sheets) if not _is_roster(sheet, usual) and begins_plainly(sheet.grid)
    )
    others = frozenset(range(len(sheets))) - tables
    headers = (header_in(sheets[index].rows, with_remembered) for index in others)
    return SheetKinds(tables, others, has_names=any(header and header.has_names for header in headers))
