"""Finding a roster in rows of cells."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.exchange import declarations
from gm_companion.exchange.cells import Grid, Unreadable, letter, unguard
from gm_companion.exchange.columns import APP_DATA, COPIES, heading, keys_by_heading, read_app_data
from gm_companion.exchange.reading import ROWS, Reading
from gm_companion.exchange.roster_in import ImportRoster, RosterRow
from gm_companion.model.command import look
from gm_companion.model.names import brief, fold, listing, read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_HEADER_WITHIN = 50
_WIDEST = 2_000
_TOTAL = ("total", "totals", "sum", "grand total", "合計", "합계")

Rows = list[tuple[int, Sequence[str]]]


class _Header(Struct, frozen=True):
    grid: Grid
    number: int
    cells: Sequence[str]
    keys: dict[int, str]
    below: Rows  # as far as the grid has been read


def _known(scene: Scene) -> dict[str, str]:
    return keys_by_heading(scene) | {COPIES: COPIES, APP_DATA: APP_DATA}


def _keys(cells: Sequence[str], known: Mapping[str, str]) -> dict[int, str]:
    return {column: key for column, cell in enumerate(cells[:_WIDEST]) if (key := known.get(heading(cell)))}


def _header(grid: Grid, known: Mapping[str, str], seen: list[str], faults: list[Refusal]) -> _Header | None:
    """The row that names the most keys, Name among them, since a title may hold that word too."""
    top: Rows = []
    fault = None
    try:
        for row in islice(grid.rows, _HEADER_WITHIN):
            top.append(row)
    except Refusal as refusal:  # it counts only if this separator is the one meant
        faults.append(fault := refusal)
    if top and len(top[0][1]) > len(seen):
        seen[:] = top[0][1]
    if fault:
        grid = Grid(grid.name, _failing(fault), grid.delimited)
    best = None
    for index, (number, cells) in enumerate(top):
        keys = _keys(cells, known)
        if "name" in keys.values() and (best is None or len(set(keys.values())) > len(set(best.keys.values()))):
            best = _Header(grid, number, cells, keys, top[index + 1 :])
    return best


def _failing(fault: Refusal) -> Iterator[tuple[int, Sequence[str]]]:
    yield from ()
    raise fault


def _choose(scene: Scene, grids: Sequence[Grid]) -> tuple[_Header, list[str]]:
    """The roster, and the other sheets that look like one."""
    known = _known(scene)
    seen: list[str] = []
    faults: list[Refusal] = []
    headers = [header for grid in grids if (header := _header(grid, known, seen, faults))]
    if not headers:
        if faults or not seen:
            raise faults[0] if faults else Refusal("There are no usable rows: it is empty.")
        if "\0" in "".join(seen):
            raise Refusal("There are no usable rows: it is not text. Save it as CSV, xlsx or ods.")
        raise Refusal(
            "There are no usable rows: no header has a Name column."
            f" The first row holds: {listing(filter(str.strip, seen), 8)}."
        )
    if grids[0].delimited:
        return max(headers, key=lambda header: (len(header.keys), len(header.cells))), []
    best = max(headers, key=lambda header: (bool(header.below), len(header.keys) > 1))
    return best, [other.grid.name for other in headers if other is not best and other.below]


def _places(header: _Header) -> dict[str, str]:
    """Each key's column, as an error names it."""
    places: dict[str, str] = {}
    for column, key in header.keys.items():
        place = f"{letter(column)} ({header.cells[column].strip()})"
        if places.setdefault(key, place) != place:
            raise Refusal(f"Row {header.number}: columns {places[key]} and {place} are both {key}. Keep one.")
    return places


def _row(header: _Header, number: int, cells: Sequence[str]) -> RosterRow:
    if header.grid.delimited and "".join(cells[len(header.cells) :]).strip():
        raise Refusal(
            f"Row {number} has more cells than the header, which ends at column {letter(len(header.cells) - 1)}."
            " Put double quotes around a cell that holds the separator."
        )
    values, unreadable = {}, []
    for column, key in header.keys.items():
        cell = cells[column] if column < len(cells) else ""
        if isinstance(cell, Unreadable):
            unreadable.append(key)
        if cell.strip():
            values[key] = unguard(cell).replace("\r\n", "\n")
    return RosterRow(number, values, tuple(unreadable))


def _ignored(header: _Header, below: Rows) -> tuple[str, ...]:
    ignored = []
    for column, cell in enumerate(header.cells[:_WIDEST]):
        if column in header.keys:
            continue
        if cell.strip():
            ignored.append(brief(cell.strip()))
        elif any(column < len(cells) and cells[column].strip() for _, cells in below):
            ignored.append(f"column {letter(column)} (no heading)")
    return tuple(ignored)


def _spread(header: _Header, rows: list[RosterRow]) -> None:
    """A cell merged down several rows, such as one side for a group, speaks for each of them."""
    by_number = {row.number: row.values for row in rows}
    for first, last, column in header.grid.merged:
        key = header.keys.get(column, "name")
        if key != "name" and key in by_number.get(first, ()):
            for number in range(first + 1, min(last, rows[-1].number) + 1):
                by_number.get(number, {}).setdefault(key, by_number[first][key])


def _is_total(rows: list[RosterRow]) -> bool:
    """Whether the last row only adds up the others."""
    sums = dict(rows[-1].values)
    if fold(brief(sums.pop("name", "").strip(" :"))) not in _TOTAL or not sums or len(rows) < 2:
        return False
    try:
        return all(
            read_number(text, key) == sum(read_number(row.values.get(key, "0"), key) for row in rows[:-1])
            for key, text in sums.items()
        )
    except Refusal:
        return False


def _declared(scene: Scene, header: _Header, below: Rows) -> tuple[declarations.Declaration, ...]:
    found: dict[bytes, declarations.Declaration] = {}
    for column in (column for column, key in header.keys.items() if key == APP_DATA):
        for cell in dict.fromkeys(cells[column] for _, cells in below if column < len(cells)):
            with suppress(msgspec.DecodeError, RecursionError):  # the import names such a cell
                found |= {msgspec.json.encode(each): each for each in read_app_data(scene.game, cell).declares}
    return tuple(found.values())


def read_roster(scene: Scene, grids: Sequence[Grid]) -> Reading:
    header, others = _choose(scene, grids)
    below = list(islice(chain(header.below, header.grid.rows), ROWS + 1))
    if len(below) > ROWS:
        raise Refusal(f"A roster holds at most {ROWS:,} rows.")
    if declares := _declared(scene, header, below):  # they bring columns of their own
        declarations.declare(scratch := look(scene.state, scene.encounter.id), declares)
        header = replace(header, keys=_keys(header.cells, _known(scratch)))
    places = _places(header)
    # A long sheet may repeat its header. With one column, that is someone called Name.
    rows = [_row(header, *row) for row in below if len(places) == 1 or row[1] != header.cells]
    rows = [row for row in rows if row.values]
    if not rows:
        raise Refusal(f"There are no usable rows: nobody is listed under the header in row {header.number}.")
    _spread(header, rows)
    ignored = _ignored(header, below)
    notes: tuple[str, ...] = (
        (f"Only the sheet {header.grid.name} was read, and not {listing(others)}",) if others else ()
    )
    if _is_total(rows):
        notes += (f"Row {rows.pop().number} is a total, and is left out",)
    shown = {key: header.cells[column].strip() for column, key in header.keys.items() if key != APP_DATA}
    return Reading(
        "roster",
        ImportRoster(tuple(rows), places, ignored, notes, declares),
        columns=tuple(shown.values()),
        rows=tuple(tuple(row.values.get(key, "") for key in shown) for row in rows),
        ignored=ignored,
        title=header.grid.name,
        numbers=tuple(row.number for row in rows),
        keys=tuple(shown),
        sideless=sum(row.sideless for row in rows),
    )
