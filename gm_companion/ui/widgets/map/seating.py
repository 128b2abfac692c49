"""Where the tokens stand in a zone. Each keeps its seat while others come, go and fall, unless that costs a name."""

from collections.abc import Collection, Mapping
from functools import partial

from msgspec import Struct

from gm_companion.ui.widgets.map.token_grid import (
    ROOMY,
    Flaws,
    Floor,
    Grid,
    Layout,
    Seat,
    as_much_as_counts,
    best_layout,
)

_WORTH_MOVING = 1.3  # how much larger the tokens must become, for all to move
_MUCH_SMALLER = 0.6  # of the size that they had before their zone shrank


class Seating(Struct, frozen=True):
    """One zone's. In a very great crowd the last to come have no seat."""

    grid: Grid
    seats: dict[int, Seat]  # by the ids of the tokens

    def __post_init__(self) -> None:
        """A seating may have been read from the settings, which anyone can edit."""
        taken = set(self.seats.values())
        on_grid = all(0 <= row < self.grid.down and 0 <= column < self.grid.across for row, column in taken)
        if not on_grid or len(taken) < len(self.seats):
            raise ValueError("Each token needs a seat of its own on the grid.")


def _flaws(grid: Grid, seats: Mapping[int, Seat], names: Mapping[int, str]) -> Flaws:
    return grid.flaws({seat: names[id] for id, seat in seats.items()})


def _crowding(grid: Grid, seat: Seat, taken: Collection[Seat]) -> tuple[float, ...]:
    """Least for a seat on the emptiest row, far from its neighbours, and in line with the tokens of other rows."""
    row, column = seat
    gaps = [abs(column - other) for other_row, other in taken if other_row == row]
    first_column = grid.across // 2 if grid.names == "under" else 0
    return len(gaps), -min(gaps, default=0), abs(column - first_column)


def _with_nobody_moved(old: Seating, names: Mapping[int, str]) -> Seating:
    """Each newcomer takes the vacant seat that does the names least harm."""
    grid = old.grid
    seats = {id: seat for id, seat in old.seats.items() if id in names}
    newcomers = [id for id in names if id not in seats]
    if not newcomers:
        return Seating(grid, seats)
    vacant = sorted(set(grid.seats()) - set(seats.values()))
    if grid.names == "nowhere":
        return Seating(grid, seats | dict(zip(newcomers, vacant, strict=False)))

    def harm(id: int, seat: Seat) -> tuple[Flaws, tuple[float, ...]]:
        return _flaws(grid, seats | {id: seat}, names), _crowding(grid, seat, seats.values())

    for id in newcomers[: len(vacant)]:
        seats[id] = min(vacant, key=partial(harm, id))
        vacant.remove(seats[id])
    return Seating(grid, seats)


def _afresh(floor: Floor, names: Mapping[int, str], order: list[int]) -> Seating:
    layout = best_layout(floor, tuple(names[id] for id in order))
    return Seating(layout.grid, dict(zip(order, layout.seats, strict=False)))


def _losses(seating: Seating, names: Mapping[int, str]) -> tuple[int, int, int]:
    """How many have no seat, no name and a cut name. The worst comes first, so that two can be compared."""
    flaws = _flaws(seating.grid, seating.seats, names)
    return len(names) - len(seating.seats), flaws.dropped, flaws.cut


def _least_flawed(grids: list[Grid], seats: Mapping[int, Seat], names: Mapping[int, str]) -> Layout:
    """The first of those that are equally good."""
    layouts = []
    for grid in grids:
        layouts.append(Layout(grid, tuple(seats.values()), _flaws(grid, seats, names)))
        if not layouts[-1].flaws.shrunk:
            break
    return min(layouts, key=lambda layout: layout.flaws)


def _refitted(old: Seating, floor: Floor, names: Mapping[int, str]) -> Seating | None:
    """The same seats on another floor, with tokens of a size to suit. None if even the smallest do not fit."""
    seats = {id: seat for id, seat in old.seats.items() if id in names}
    rows_in_use = 1 + max(row for row, _ in seats.values())
    best: Layout | None = None
    for grids in old.grid.resized(floor, rows_in_use):
        layout = _least_flawed(grids, seats, names)
        if best is None or layout.flaws.cut < best.flaws.cut:
            best = layout
        if not layout.flaws.cut:
            break
    return Seating(best.grid, seats) if best else None


def seat(names: Mapping[int, str], floor: Floor, old: Seating | None) -> Seating:
    """Seats the tokens with these ids and names. Where they must move, they keep their reading order if they can."""
    names = {id: as_much_as_counts(name, floor) for id, name in names.items()}
    if old is None or not old.seats.keys() & names.keys():
        return _afresh(floor, names, list(names))
    order = sorted(names, key=lambda id: old.seats.get(id, (old.grid.down, 0)))
    is_resized = old.grid.floor != floor or not old.grid.fits()
    unmoved = _refitted(old, floor, names) if is_resized else old
    if unmoved is None:
        return _afresh(floor, names, order)
    kept = _with_nobody_moved(unmoved, names)
    grid = kept.grid
    losses = _losses(kept, names)
    some_have_left = grid.size < ROOMY and len(names) < len(old.seats)
    have_shrunk_much = grid.size < _MUCH_SMALLER * old.grid.size
    might_grow = some_have_left or have_shrunk_much or floor.is_roomier_than(old.grid.floor)
    if not (any(losses) or might_grow):
        return kept
    fresh = _afresh(floor, names, order)
    can_grow = might_grow and fresh.grid.size > _WORTH_MOVING * grid.size
    return fresh if can_grow or _losses(fresh, names) < losses else kept
