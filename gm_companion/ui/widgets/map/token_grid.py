"""The ways to lay out a zone's tokens, and the choice of the one that shows their names best."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct
from PySide6.QtCore import QRect

from gm_companion.ui.widgets import paint, theme

Seat = tuple[int, int]  # row and column
NamePlace = Literal["under", "beside", "nowhere"]

NAME_SIZE, NAME_LINE, PIPS = 11, 14, 7
"""The size of a name's font, and the heights of one line of it and of a row of pips."""
ROOMY = 35
"""The size of a token that has no need to grow."""
_SIZES: dict[NamePlace, tuple[int, ...]] = {
    "under": (48, 44, 40, 35, 31, 27, 24, 20),
    "beside": (35, 31, 27, 24, 20, 16),
    "nowhere": (31, 27, 24, 22, 19, 16, 13, 10),
}
_PLAIN_TO_SEE, _LEAST_MARKED = 24, 16  # a smaller token than that has no letters
_USUAL_SEATS = 6
_LEAST_NAME = 38
_BEGINNING = 10  # letters
_MARGIN, _GAP = 4, 3  # before a token, and between it and the name beside it


class Floor(Struct, frozen=True):
    """The part of a zone where its tokens stand."""

    width: int
    height: int
    zoom: float
    text_size: int

    def px(self, pixels: float) -> int:
        return round(pixels * self.zoom * self.text_size / 100)


def as_much_as_counts(name: str, floor: Floor) -> str:
    """A name that the whole floor could not show is cut in any layout, so only its beginning is made room for."""
    least = theme.now.font(paint.least_size(round(NAME_SIZE * floor.zoom), theme.now))
    return name if paint.fits(name, least, floor.width, floor.height) else name[:_BEGINNING]


class Flaws(Struct, frozen=True, order=True):
    """How many names are not shown as they should be, the worst way first."""

    dropped: int = 0
    cut: int = 0
    shrunk: int = 0


class Grid(Struct, frozen=True):
    """Its rectangles are measured from the corner of the floor."""

    floor: Floor
    names: NamePlace
    size: int  # of a token, before scaling
    across: Annotated[int, Meta(ge=1)]
    down: Annotated[int, Meta(ge=1)]
    has_pips: bool = False

    @property
    def capacity(self) -> int:
        return self.across * self.down

    @property
    def row_height(self) -> int:
        return self.floor.height // self.down

    @property
    def pips_height(self) -> int:
        return self.floor.px(PIPS) if self.has_pips else 0

    def fits(self) -> bool:
        across, down = _most(self.floor, self.names, self.size, PIPS if self.has_pips else 0)
        return 0 < self.across <= across and 0 < self.down <= down

    def seats(self) -> list[Seat]:
        return list(product(range(self.down), range(self.across)))

    def slot(self, seat: Seat) -> QRect:
        width, height = self.floor.width // self.across, self.row_height
        left = (self.floor.width - width * self.across) // 2
        return QRect(left + seat[1] * width, seat[0] * height, width, height)

    def disc(self, seat: Seat) -> QRect:
        px, slot = self.floor.px, self.slot(seat)
        disc = QRect(0, 0, px(self.size), px(self.size))
        disc.moveCenter(slot.center())
        if self.names == "beside":
            disc.moveLeft(slot.x() + px(_MARGIN))
        elif self.names == "under":
            spare = slot.height() - px(self.size + 2 * NAME_LINE) - self.pips_height
            disc.moveTop(slot.y() + max(0, min(spare // 2, px(_MARGIN))))
        return disc

    def name_size(self, seat: Seat, taken: Sequence[Seat]) -> tuple[int, int, int]:
        """The left edge, width and height of the room for a name, which spreads over the vacant seats next to it."""
        px, width, (row, column) = self.floor.px, self.floor.width // self.across, seat
        in_row = [other for other_row, other in taken if other_row == row]
        before = max((other for other in in_row if other < column), default=None)
        after = min((other for other in in_row if other > column), default=None)
        height = self.row_height - self.pips_height
        if self.names == "beside":
            left = column * width + px(_MARGIN) + px(self.size) + px(_GAP)
            right = width * (self.across if after is None else after)
        else:
            left = 1 if before is None else (before + 1 + column) * width // 2 + 1
            right = width * self.across if after is None else (column + 1 + after) * width // 2
            height -= px(self.size)
        return left + (self.floor.width - width * self.across) // 2, right - left - 1, min(height, px(2 * NAME_LINE))

    def flaws(self, names: Mapping[Seat, str]) -> Flaws:
        if self.names == "nowhere":
            return Flaws(dropped=len(names))
        cut, shrunk, taken, size = 0, 0, list(names), round(NAME_SIZE * self.floor.zoom)
        usual, least = theme.now.font(size), theme.now.font(paint.least_size(size, theme.now))
        for seat, name in names.items():
            _, width, height = self.name_size(seat, taken)
            if not paint.fits(name, usual, width, height):
                shrunk += 1
                cut += not paint.fits(name, least, width, height)
        return Flaws(cut=cut, shrunk=shrunk)

    def spreads(self, count: int) -> Iterator[list[Seat]]:
        """Seats for so many, in reading order and evenly apart: on the fewest rows, and then on the most."""
        middle = 0.5 if self.names == "under" else 0
        for rows in sorted({ceil(count / self.across), min(count, self.down)}):
            in_rows = [ceil((count - row) / rows) for row in range(rows)]
            yield [
                (row, int((place + middle) * self.across / many))
                for row, many in enumerate(in_rows)
                for place in range(many)
            ]


class Layout(Struct, frozen=True):
    grid: Grid
    seats: tuple[Seat, ...]
    flaws: Flaws


def _most(floor: Floor, names: NamePlace, size: int, pips: int = 0) -> tuple[int, int]:
    """How many tokens of that size go across the floor, and how many down it. `pips` is their height."""
    width, height = {
        "under": (max(size + 2 * _MARGIN, _LEAST_NAME), size + pips + NAME_LINE),
        "beside": (_MARGIN + size + _GAP + _LEAST_NAME, max(size + 1, NAME_LINE + pips + _GAP)),
        "nowhere": (size, size),
    }[names]
    return floor.width // max(1, floor.px(width)), floor.height // max(1, floor.px(height))


def _named_grids(floor: Floor, count: int) -> Iterator[Grid]:
    """Fewer columns than would fit can share a row more evenly, and fewer rows leave a name two lines."""
    places: tuple[NamePlace, ...] = ("under", "beside")
    for names, pips in product(places, (PIPS, 0)):
        # Pips are given up only for want of room, which large tokens would waste.
        for size in _SIZES[names] if pips else _SIZES[names][-2:]:
            most_across, most_down = _most(floor, names, size, pips)
            for down in sorted({most_down, *range(min(count, most_down))} - {0}):
                least_across = max(1, ceil(count / down))
                for across in sorted({most_across, most_across - 1, least_across}):
                    if least_across <= across <= most_across:
                        yield Grid(floor, names, size, across, down, has_pips=bool(pips))


def _bare_layout(floor: Floor, count: int) -> Layout:
    """In a very great crowd the last to come have no seat."""
    for size in _SIZES["nowhere"]:
        across, down = _most(floor, "nowhere", size)
        if across * down >= max(1, count + (0 if size == _LEAST_MARKED else 2)):
            break
    grid = Grid(floor, "nowhere", size, max(1, across), max(1, down))
    return Layout(grid, tuple(grid.seats()[:count]), Flaws(dropped=count))


def _layouts(grid: Grid, names: tuple[str, ...]) -> Iterator[Layout]:
    """In the order given and, where that cuts a name, with the longest names in the widest seats."""
    for seats in grid.spreads(len(names)):
        flaws = grid.flaws(dict(zip(seats, names, strict=True)))
        yield Layout(grid, tuple(seats), flaws)
        if flaws.cut and len({row for row, _ in seats}) < len(seats):
            by_room = sorted(seats, key=lambda seat: grid.name_size(seat, seats)[1])
            by_length = sorted(range(len(names)), key=lambda index: len(names[index]))
            seats = [seat for _, seat in sorted(zip(by_length, by_room, strict=True))]
            yield Layout(grid, tuple(seats), grid.flaws(dict(zip(seats, names, strict=True))))


@lru_cache(maxsize=256)
def best_layout(floor: Floor, names: tuple[str, ...]) -> Layout:
    """Whole names come first, and then a seat to spare, pips, names of full size, more seats and large tokens."""
    count = len(names)

    def merit(grid: Grid) -> tuple[int, ...]:
        plain, seats = grid.size >= _PLAIN_TO_SEE, min(grid.capacity, max(count + 1, _USUAL_SEATS))
        usual_look = plain and grid.names == "under"
        centred = grid.names == "under" and grid.across % 2 == 1  # or a lone token stands to one side
        return grid.capacity > count, grid.has_pips, plain, seats, usual_look, grid.size, centred, grid.capacity

    def faults(layout: Layout) -> tuple[int, ...]:
        flaws, grid = layout.flaws, layout.grid
        return flaws.dropped, flaws.cut, grid.capacity <= count, not grid.has_pips, flaws.shrunk

    best = _bare_layout(floor, count)
    for grid in sorted(_named_grids(floor, count), key=merit, reverse=True):
        for layout in _layouts(grid, names):
            best = min(best, layout, key=faults)
            if layout.flaws == Flaws():
                return best
    return best
