"""Finding a roster in rows of cells: which sheet or separator, and which row is the header."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from gm_companion.exchange.reading import COLUMNS, NO_HEADER, ROWS, Choices, too_many_rows
from gm_companion.exchange.roster.headings import Headings, Sureness
from gm_companion.exchange.spreadsheets.cells import Grid, Row
from gm_companion.exchange.tables.printed import heads_ranges, name_in
from gm_companion.model.names import brief, listing
from gm_companion.model.refusal import Refusal

HEADER_WITHIN = 50
_FIGURES = re.compile(r"\s*[+-]?\d")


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


class Header(Struct, frozen=True):
    place: int  # among the rows that are not blank
    names: bool  # whether one of its columns is the name
    fields: int
    sureness: Sureness  # of the name's column

    @property
    def merit(self) -> tuple[bool, int, int]:
        return self.names, self.fields, -self.sureness


class Found(Struct, frozen=True):
    sheet: int  # among the candidates
    header: Row
    rows: Sequence[Row]
    others: Sequence[str] = ()  # the other sheets that hold anything
    above: Sequence[Row] = ()  # the rows above the header


def _filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _word_recurs(cells: Sequence[str], rows: Sequence[Row], place: int, headings: Headings) -> bool:
    known = [(column, cell) for column, cell in enumerate(cells[:COLUMNS]) if cell and headings.guess(cell)]
    below = [other for _, other in rows[place + 1 : HEADER_WITHIN] if other != cells]
    return any(cell in other[column : column + 1] for column, cell in known for other in below)


def header_in(rows: Sequence[Row], headings: Headings) -> Header | None:
    """The row that names the most keys, Name among them if any does, since a title may hold that word too."""
    best, widest_above = None, 0
    for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        guesses = [guess for cell in cells[:COLUMNS] if cell and (guess := headings.guess(cell)) and guess.field]
        name = min((guess.sureness for guess in guesses if guess.field == "name"), default=None)
        header = Header(
            place,
            names=name is not None,
            fields=len({guess.field for guess in guesses}),
            sureness=name or Sureness.LIKELY,
        )
        # A row may merely hold a word such as Monster. Then others as wide stand above it, or the word comes again.
        is_doubtful = header.fields == 1 and header.sureness == Sureness.LIKELY
        one_of_many = is_doubtful and (widest_above >= _filled(cells) or _word_recurs(cells, rows, place, headings))
        if guesses and not one_of_many and (best is None or header.merit > best.merit):
            best = header
        widest_above = max(widest_above, _filled(cells))
    return best


def _unknown_header(rows: Sequence[Row]) -> int | None:
    """With no word to go by, the first row of full width is the header if it alone has no figures."""
    width = _usual_width(rows)
    wide = [(place, cells) for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]) if len(cells) >= width]
    figures = [any(map(_FIGURES.match, cells)) for _, cells in wide]
    return wide[0][0] if len(wide) > 1 and not figures[0] and all(figures[1:]) else None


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
    return Refusal(
        "There are no usable rows: no header has a Name column."
        f" The first row holds: {listing(filter(str.strip, first), 8)}."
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
    filled = [each for each in candidates if each.rows]
    if filled and any(map(_is_empty_roll_table, filled)) and all(len(each.rows) <= 2 for each in filled):
        header = max((each.rows[-1][1] for each in filled if _is_empty_roll_table(each)), key=len)
        raise Refusal(
            f'The roll table has a header, "{brief(", ".join(filter(str.strip, header)))}", but no rows under it.'
            ' Each row needs a number or a range first, as in "1-3 Fog".'
        )


def _could_be_rows(candidate: Candidate) -> bool:
    """Whether it is worth asking the GM which column is the name. A sentence on the clipboard is not."""
    rows = candidate.rows
    has_cells = bool(rows) and len(rows[0][1]) > 1 and candidate.grid.separator in ("", "\t")
    return (len(rows) > 1 or has_cells) and "\0" not in "".join(rows[0][1])


def find_roster(candidates: Sequence[Candidate], headings: Headings, choices: Choices, *, are_sheets: bool) -> Found:
    """`are_sheets` is false where the candidates are one text, as each separator cuts it."""
    headers = [header_in(each.rows, headings) for each in candidates]
    named = [index for index, header in enumerate(headers) if header and header.names]
    if not named:
        _need_rows_in_roll_table(candidates)
    if not named and not (choices.attended and any(map(_could_be_rows, candidates))):
        raise _no_roster(candidates)

    def merit(index: int) -> tuple[int, ...]:
        header, rows = headers[index], candidates[index].rows
        if header is None:
            return False, False, bool(rows), 0 if are_sheets else _usual_width(rows)
        if are_sheets:
            return (
                header.names,
                header.place + 1 < len(rows),
                True,
                header.fields > 1,
                header.sureness < Sureness.LIKELY,
            )
        return header.names, True, header.fields, len(rows[header.place][1])

    sheet = choices.sheet
    if sheet is None or sheet >= len(candidates):  # in another encoding, a text may have fewer tables
        sheet = max(range(len(candidates)), key=merit)
    chosen, header = candidates[sheet], headers[sheet]
    if chosen.fault:
        raise chosen.fault
    place = header.place if header else _unknown_header(chosen.rows)
    if choices.header is not None:
        place = next((place for place, (number, _) in enumerate(chosen.rows) if number == choices.header), None)
    rows = chosen.rows if place is None else chosen.rows[place + 1 :]
    if len(rows) > ROWS:
        raise too_many_rows()
    others = [each.grid.name for each in candidates if are_sheets and each is not chosen and each.rows]
    if place is None:
        return Found(sheet, (NO_HEADER, ()), rows, others)
    return Found(sheet, chosen.rows[place], rows, others, chosen.rows[:place])


def _heads_table(cells: Sequence[str], headings: Headings) -> bool:
    titles = [cell for cell in cells[:COLUMNS] if cell.strip()]
    if len(titles) < 2 or any(map(_FIGURES.match, titles[1:])):
        return False
    guesses = [guess for guess in map(headings.usual, titles) if guess]
    is_roster = any(guess.field == "name" and guess.sureness < Sureness.LIKELY for guess in guesses)
    return heads_ranges(titles[0]) or is_roster


def further_table(found: Found, headings: Headings) -> Sequence[Row]:
    """The rows from where another table begins: after a blank row, with a header of its own and perhaps a title."""
    rows = found.rows
    for place in range(1, len(rows) - 1):
        if rows[place][0] > rows[place - 1][0] + 1:
            has_title = _filled(rows[place][1]) == 1
            cells = rows[place + 1 if has_title else place][1]
            if cells != found.header[1] and _heads_table(cells, headings):
                return rows[place:]
    return ()
