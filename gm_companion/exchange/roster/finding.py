"""Finding a roster in rows of cells: which sheet or separator, and which row is the header."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from gm_companion.exchange.limits import COLUMNS, ROWS, too_many_rows
from gm_companion.exchange.reading import NO_HEADER, Choices
from gm_companion.exchange.roster.headings import Headings, Sureness
from gm_companion.exchange.spreadsheets.cells import Grid, Row, cell_at
from gm_companion.exchange.tables.printed import dice_named, heads_ranges, name_in
from gm_companion.model.names import brief, listing
from gm_companion.model.refusal import Refusal

HEADER_WITHIN = 50
_FIGURES = re.compile(r"\s*[+-]?\d")  # at the start of a cell
_CELLS_QUOTED = 8


class Candidate(Struct, frozen=True):
    """A sheet, or a text as one separator cuts it, read as far as any roster can go."""

    grid: Grid
    rows: Sequence[Row]
    fault: Refusal | None = None  # it counts only if this is the one meant

    @classmethod
    def of(cls, grid: Grid) -> "Candidate":
        rows: list[Row] = []
        try:
            for row in islice(grid.rows, HEADER_WITHIN + ROWS + 1):
                rows.append(row)
        except Refusal as refusal:
            return cls(grid, rows, refusal)
        return cls(grid, rows)


class Header(Struct, frozen=True, kw_only=True):
    place: int  # among the rows that are not blank
    has_names: bool
    field_count: int
    name_sureness: Sureness

    @property
    def merit(self) -> tuple[bool, int, int]:
        return self.has_names, self.field_count, -self.name_sureness


class Found(Struct, frozen=True, kw_only=True):
    sheet: int  # among the candidates
    header: Row
    rows: Sequence[Row]
    others: Sequence[str] = ()  # the other sheets that hold anything
    above: Sequence[Row] = ()  # the rows above the header


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _has_figures(cells: Sequence[str]) -> bool:
    return any(map(_FIGURES.match, cells))


def _word_recurs(rows: Sequence[Row], place: int, headings: Headings) -> bool:
    """Whether a known heading in that row comes again further down its column."""
    _, cells = rows[place]
    known = {column: cell for column, cell in enumerate(cells[:COLUMNS]) if cell and headings.guess(cell)}
    below = [other for _, other in rows[place + 1 : HEADER_WITHIN] if other != cells]
    return any(cell_at(other, column) == cell for column, cell in known.items() for other in below)


def _as_header(place: int, cells: Sequence[str], headings: Headings) -> Header | None:
    """None if no cell is a known heading."""
    guesses = [guess for cell in cells[:COLUMNS] if cell and (guess := headings.guess(cell)) and guess.field]
    if not guesses:
        return None
    names = [guess.sureness for guess in guesses if guess.field == "name"]
    return Header(
        place=place,
        has_names=bool(names),
        field_count=len({guess.field for guess in guesses}),
        name_sureness=min(names, default=Sureness.LIKELY),
    )


def header_in(rows: Sequence[Row], headings: Headings) -> Header | None:
    """The row that names the most fields, Name among them if any does, since a title may hold that word too."""
    headers = []
    widest_above = 0
    for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        if header := _as_header(place, cells, headings):
            # A row may merely hold a word such as Monster. Then others as wide stand above it, or the word comes again.
            is_doubtful = header.field_count == 1 and header.name_sureness == Sureness.LIKELY
            is_one_of_many = is_doubtful and (widest_above >= _filled(cells) or _word_recurs(rows, place, headings))
            if not is_one_of_many:
                headers.append(header)
        widest_above = max(widest_above, _filled(cells))
    return max(headers, key=lambda header: header.merit, default=None)


def _unknown_header(rows: Sequence[Row]) -> int | None:
    """With no word to go by, the first row of full width is the header if it alone has no figures."""
    width = _usual_width(rows)
    wide = [(place, cells) for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]) if len(cells) >= width]
    if len(wide) < 2:
        return None
    (first_place, first), *others = wide
    if _has_figures(first) or not all(_has_figures(cells) for _, cells in others):
        return None
    return first_place


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows[:HEADER_WITHIN])
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _no_roster(candidates: Sequence[Candidate]) -> Refusal:
    if fault := next((each.fault for each in candidates if each.fault), None):
        return fault
    first = max((each.rows[0][1] for each in candidates if each.rows), key=len, default=())
    if not first:
        return Refusal("There are no usable rows: it is empty.")
    if "\0" in "".join(first):
        return Refusal("There are no usable rows: it is not text. Save it as CSV, xlsx or ods.")
    if dice_named(first[0]):
        return Refusal(
            f'It is headed as a roll table, by "{brief(first[0].strip())}", but its rows do not make one.'
            ' Each needs a number or a range and then words, as in "1-3 Fog". A roster needs a Name column.'
        )
    return Refusal(
        "There are no usable rows: no header has a Name column."
        f" The first row holds: {listing(filter(str.strip, first), _CELLS_QUOTED)}."
        " Head the column of names with Name, or import it in the window and choose that column."
    )


def _is_empty_roll_table(candidate: Candidate) -> bool:
    """Whether it is a header such as `d6, Result` with nothing below it, and at most a title above."""
    if not 1 <= len(candidate.rows) <= 2:
        return False
    *above, (_, cells) = candidate.rows
    first_cell = next(filter(str.strip, cells), "")
    if above and (_filled(above[0][1]) > 1 or name_in(first_cell)):  # `2d6 goblins` may be the second of a list
        return False
    return heads_ranges(first_cell)


def _need_rows_in_roll_table(candidates: Sequence[Candidate]) -> None:
    """Tables are looked for first, by their rows, so one that has none would be refused as a roster."""
    headers = [each.rows[-1][1] for each in candidates if _is_empty_roll_table(each)]
    if headers and all(len(each.rows) <= 2 for each in candidates):
        header = max(headers, key=len)
        raise Refusal(
            f'The roll table has a header, "{brief(", ".join(filter(str.strip, header)))}", but no rows under it.'
            ' Each row needs a number or a range first, as in "1-3 Fog".'
        )


def _could_be_rows(candidate: Candidate) -> bool:
    """Whether it is worth asking the GM which column is the name. A sentence on the clipboard is not."""
    if not candidate.rows:
        return False
    _, first = candidate.rows[0]
    if "\0" in "".join(first):
        return False
    is_from_spreadsheet = len(first) > 1 and candidate.grid.separator in ("", "\t")
    return len(candidate.rows) > 1 or is_from_spreadsheet


class _Merit(NamedTuple):
    """How likely a candidate is to be the roster. An earlier member counts for more than all the later ones."""

    has_names: bool = False
    has_header_and_rows: bool = False
    substance: int = 0
    tie_breakers: tuple[int, ...] = ()


def _merit_as_sheet(rows: Sequence[Row], header: Header | None) -> _Merit:
    """Sheets differ in few ways here, so that of several rosters the first is taken."""
    if header is None:
        return _Merit(substance=min(len(rows), 1))
    return _Merit(
        has_names=header.has_names,
        has_header_and_rows=header.place + 1 < len(rows),
        substance=1,
        tie_breakers=(header.field_count > 1, header.name_sureness < Sureness.LIKELY),
    )


def _merit_as_cut(rows: Sequence[Row], header: Header | None) -> _Merit:
    """The separator that is meant gives the most known headings, and then the most cells."""
    if header is None:
        return _Merit(substance=min(len(rows), 1), tie_breakers=(_usual_width(rows),))
    _, cells = rows[header.place]
    return _Merit(
        has_names=header.has_names, has_header_and_rows=True, substance=header.field_count, tie_breakers=(len(cells),)
    )


def _header_place(rows: Sequence[Row], header: Header | None, choices: Choices) -> int | None:
    if choices.header is not None:
        return next((place for place, (number, _) in enumerate(rows) if number == choices.header), None)
    return header.place if header else _unknown_header(rows)


def find_roster(candidates: Sequence[Candidate], headings: Headings, choices: Choices, *, are_sheets: bool) -> Found:
    """`are_sheets` is false where the candidates are one text, as each separator cuts it."""
    headers = [header_in(each.rows, headings) for each in candidates]
    if not any(header and header.has_names for header in headers):
        _need_rows_in_roll_table(candidates)
        if not (choices.attended and any(map(_could_be_rows, candidates))):
            raise _no_roster(candidates)

    sheet = choices.sheet
    if sheet is None or sheet >= len(candidates):  # in another encoding, a text may have fewer tables
        merit = _merit_as_sheet if are_sheets else _merit_as_cut
        sheet = max(range(len(candidates)), key=lambda index: merit(candidates[index].rows, headers[index]))
    chosen = candidates[sheet]
    if chosen.fault:
        raise chosen.fault
    place = _header_place(chosen.rows, headers[sheet], choices)
    rows = chosen.rows if place is None else chosen.rows[place + 1 :]
    if len(rows) > ROWS:
        raise too_many_rows()
    others = [each.grid.name for each in candidates if are_sheets and each is not chosen and each.rows]
    if place is None:
        return Found(sheet=sheet, header=(NO_HEADER, ()), rows=rows, others=others)
    return Found(sheet=sheet, header=chosen.rows[place], rows=rows, others=others, above=chosen.rows[:place])


def _heads_block(cells: Sequence[str], headings: Headings) -> bool:
    titles = [cell for cell in cells[:COLUMNS] if cell.strip()]
    if len(titles) < 2 or _has_figures(titles[1:]):
        return False
    guesses = [guess for guess in map(headings.usual, titles) if guess]
    is_roster = any(guess.field == "name" and guess.is_sure for guess in guesses)
    return heads_ranges(titles[0]) or is_roster


def further_block(found: Found, headings: Headings) -> Sequence[Row]:
    """The rows from where a second block begins: after a blank row, with its own header and perhaps a title."""
    rows = found.rows
    _, own_header = found.header
    for place in range(1, len(rows) - 1):
        number, cells = rows[place]
        number_above, _ = rows[place - 1]
        if number == number_above + 1:
            continue
        if _filled(cells) == 1:  # a title
            _, cells = rows[place + 1]
        if cells != own_header and _heads_block(cells, headings):
            return rows[place:]
    return ()
