"""The ways to lay out a zone's tokens, and the choice of the one that shows their names best."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from math import ceil
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from PySide6.QtCore import QRect

from gm_companion.ui.widgets import paint, theme

Seat = tuple[int, int]  # row and column
NamePlace = Literal["under", "beside", "nowhere"]

NAME_SIZE = 11
NAME_LINE = 14
PIPS = 7
"""The size of a name's font, and the heights of one line of it and of a row of pips."""
ROOMY = 35
"""The size of a token that has no need to grow."""
_SIZES: dict[NamePlace, tuple[int, ...]] = {
    "under": (48, 44, 40, 35, 31, 27, 24, 20),
    "beside": (35, 31, 27, 24, 20, 16),
    "nowhere": (31, 27, 24, 22, 19, 16, 13, 10),
}
_SQUEEZED_SIZES: dict[NamePlace, tuple[int, ...]] = {"under": (16,), "beside": (13,), "nowhere": ()}
"""Smaller still, for tokens that keep their seats in a zone that has shrunk."""
_PLACES_TO_TRY: dict[NamePlace, tuple[NamePlace, ...]] = {
    "under": ("under", "beside"),
    "beside": ("beside", "under"),
    "nowhere": ("nowhere",),
}
_PLAIN_TO_SEE = 24
_EASY_TO_SEE = 40  # no token is made smaller than this for the sake of a second spare seat
_LEAST_MARKED = 16  # a smaller token has no letters
_USUAL_SEATS = 6
_LEAST_NAME, _SQUEEZED_NAME = 38, 24  # the width left for a name: in a new grid, and in one whose zone has shrunk
_BEGINNING = 10  # letters
_MARGIN, _GAP = 4, 3  # before a token, and between it and the name beside it
_HALF_GUTTER = 4  # between the names under two neighbours, which one space would join into one name


_Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Floor(Struct, frozen=True):
    """The area of a zone where its tokens stand."""

    width: _Count
    height: _Count
    zoom: float
    text_size: _Count

    def px(self, pixels: float) -> int:
        return round(pixels * self.zoom * self.text_size / 100)

    def is_roomier_than(self, other: "Floor") -> bool:
        """Whether it is wider or higher, measured in tokens."""
        scale, other_scale = self.zoom * self.text_size, other.zoom * other.text_size
        is_wider = self.width * other_scale > other.width * scale
        return is_wider or self.height * other_scale > other.height * scale


def as_much_as_counts(name: str, floor: Floor) -> str:
    """A name that the whole floor could not show is cut in any layout, so only its beginning is made room for."""
    least = theme.now.font(paint.least_size(round(NAME_SIZE * floor.zoom), theme.now))
    return name if paint.fits(name, least, floor.width, floor.height) else name[:_BEGINNING]


class Flaws(Struct, frozen=True, order=True):
    """How many names are not shown as they should be, the worst way first."""

    dropped: int = 0
    cut: int = 0
    shrunk: int = 0


class NameRoom(NamedTuple):
    left: int
    width: int
    height: int


class Grid(Struct, frozen=True):
    """Its rectangles are measured from the corner of the floor."""

    floor: Floor
    names: NamePlace
    size: int  # of a token, before scaling
    across: Annotated[int, Meta(ge=1, le=1000)]
    down: Annotated[int, Meta(ge=1, le=1000)]
    has_pips: bool = False

    def __post_init__(self) -> None:
        """A grid may have been read from the settings, which anyone can edit."""
        if self.size not in _SIZES[self.names] and self.size not in _SQUEEZED_SIZES[self.names]:
            raise ValueError(f"No token has the size {self.size}.")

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
        """Whether its floor holds that many rows and columns, at a squeeze."""
        across, down = _most(self.floor, self.names, self.size, has_pips=self.has_pips, squeezed=True)
        return 0 < self.across <= across and 0 < self.down <= down

    def resized(self, floor: Floor, rows_in_use: int) -> Iterator[list["Grid"]]:
        """Grids with the same seats that fit another floor, in groups, and within each the best first.

        Vacant rows at the bottom are given up before the tokens' size. A later group gives up the pips too, and then
        puts the names on the tokens' other side.
        """

        def merit(grid: Grid) -> tuple[int, int, int]:
            return min(grid.size, self.size, ROOMY), grid.down, grid.size

        row_counts = range(rows_in_use, min(self.down, floor.height) + 1)
        for names, has_pips in product(_PLACES_TO_TRY[self.names], (True, False)):
            if has_pips and names == "nowhere":
                continue
            sizes = (*_sizes(names, has_pips=has_pips), *_SQUEEZED_SIZES[names])
            grids = (
                Grid(floor, names, size, self.across, down, has_pips=has_pips) for size in sizes for down in row_counts
            )
            if fitting := [grid for grid in grids if grid.fits()]:
                yield sorted(fitting, key=merit, reverse=True)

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

    def name_room(self, seat: Seat, taken: Sequence[Seat]) -> NameRoom:
        """A name spreads over the vacant seats next to it."""
        px = self.floor.px
        width = self.floor.width // self.across
        row, column = seat
        in_row = [other for other_row, other in taken if other_row == row]
        before = max((other for other in in_row if other < column), default=None)
        after = min((other for other in in_row if other > column), default=None)
        height = self.row_height - self.pips_height
        if self.names == "beside":
            left = column * width + px(_MARGIN) + px(self.size) + px(_GAP)
            right = width * (self.across if after is None else after)
        else:
            left = 1 if before is None else (before + 1 + column) * width // 2 + px(_HALF_GUTTER)
            right = width * self.across if after is None else (column + 1 + after) * width // 2 - px(_HALF_GUTTER) + 1
            height -= px(self.size)
        margin = (self.floor.width - width * self.across) // 2
        return NameRoom(margin + left, right - left - 1, min(height, px(2 * NAME_LINE)))

    def flaws(self, names: Mapping[Seat, str]) -> Flaws:
        if self.names == "nowhere":
            return Flaws(dropped=len(names))
        size = round(NAME_SIZE * self.floor.zoom)
        usual = theme.now.font(size)
        least = theme.now.font(paint.least_size(size, theme.now))
        taken = list(names)
        cut = shrunk = 0
        for seat, name in names.items():
            _, width, height = self.name_room(seat, taken)
            if not paint.fits(name, usual, width, height):
                shrunk += 1
                if not paint.fits(name, least, width, height):
                    cut += 1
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


def _sizes(names: NamePlace, *, has_pips: bool) -> tuple[int, ...]:
    """Largest first. Pips are given up only where room is short, so without them only the two smallest are tried."""
    return _SIZES[names] if has_pips or names == "nowhere" else _SIZES[names][-2:]


def _most(
    floor: Floor, names: NamePlace, size: int, *, has_pips: bool = False, squeezed: bool = False
) -> tuple[int, int]:
    """How many tokens of that size go across the floor, and how many down it."""
    pips = PIPS if has_pips else 0
    name_width = _SQUEEZED_NAME if squeezed else _LEAST_NAME
    between_rows = 0 if squeezed else _GAP
    if names == "under":
        width, height = max(size + 2 * _MARGIN, name_width), size + pips + NAME_LINE
    elif names == "beside":
        width, height = _MARGIN + size + _GAP + name_width, max(size + 1, NAME_LINE + pips + between_rows)
    else:
        width = height = size
    return floor.width // max(1, floor.px(width)), floor.height // max(1, floor.px(height))


def _named_grids(floor: Floor, count: int) -> Iterator[Grid]:
    """Fewer columns than would fit can share a row more evenly, and fewer rows leave a name two lines."""
    places: tuple[NamePlace, ...] = ("under", "beside")
    for names, has_pips in product(places, (True, False)):
        for size in _sizes(names, has_pips=has_pips):
            most_across, most_down = _most(floor, names, size, has_pips=has_pips)
            row_counts = {most_down, *range(min(count, most_down))} - {0}
            for down in sorted(row_counts):
                least_across = max(1, ceil(count / down))
                for across in sorted({most_across, most_across - 1, least_across}):
                    if least_across <= across <= most_across:
                        yield Grid(floor, names, size, across, down, has_pips=has_pips)


def _bare_layout(floor: Floor, count: int) -> Layout:
    """In a very great crowd the last to come have no seat."""
    for size in _SIZES["nowhere"]:
        across, down = _most(floor, "nowhere", size)
        # Two seats are kept spare, unless that would shrink the tokens until they lose their letters.
        spare = 0 if size == _LEAST_MARKED else 2
        if across * down >= max(1, count + spare):
            break
    grid = Grid(floor, "nowhere", size, max(1, across), max(1, down))
    return Layout(grid, tuple(grid.seats()[:count]), Flaws(dropped=count))


def _layouts(grid: Grid, names: tuple[str, ...]) -> Iterator[Layout]:
    """In the order given and, where that cuts a name, with the longest names in the widest seats."""
    for seats in grid.spreads(len(names)):
        flaws = grid.flaws(dict(zip(seats, names, strict=True)))
        yield Layout(grid, tuple(seats), flaws)
        if flaws.cut and len({row for row, _ in seats}) < len(seats):
            by_room = sorted(seats, key=lambda seat: grid.name_room(seat, seats).width)
            by_length = sorted(range(len(names)), key=lambda index: len(names[index]))
            seats = [seat for _, seat in sorted(zip(by_length, by_room, strict=True))]
            yield Layout(grid, tuple(seats), grid.flaws(dict(zip(seats, names, strict=True))))


class _Merit(NamedTuple):
    """What makes one grid better than another, most important first. More is better."""

    has_a_spare_seat: bool
    has_pips: bool
    looks_balanced: bool
    needed_size: int
    useful_seats: int
    has_the_usual_look: bool
    token_size: int
    centres_a_lone_token: bool
    seats: int

    @classmethod
    def of(cls, grid: Grid, count: int) -> "_Merit":
        has_a_middle_column = grid.across % 2 == 1
        return cls(
            has_a_spare_seat=grid.capacity > count,
            has_pips=grid.has_pips,
            looks_balanced=count > 1 or grid.names == "beside" or has_a_middle_column,
            needed_size=min(grid.size, _EASY_TO_SEE),
            useful_seats=min(grid.capacity, max(count + 1, _USUAL_SEATS)),
            has_the_usual_look=grid.size >= _PLAIN_TO_SEE and grid.names == "under",
            token_size=grid.size,
            centres_a_lone_token=grid.names == "under" and has_a_middle_column,
            seats=grid.capacity,
        )


class _Faults(NamedTuple):
    """What is wrong with a layout, worst first."""

    names_dropped: int
    names_cut: int
    has_no_spare_seat: bool
    has_no_pips: bool
    names_shrunk: int

    @classmethod
    def of(cls, layout: Layout, count: int) -> "_Faults":
        return cls(
            names_dropped=layout.flaws.dropped,
            names_cut=layout.flaws.cut,
            has_no_spare_seat=layout.grid.capacity <= count,
            has_no_pips=not layout.grid.has_pips,
            names_shrunk=layout.flaws.shrunk,
        )


@lru_cache(maxsize=256)
def best_layout(floor: Floor, names: tuple[str, ...]) -> Layout:
    """The grid of most merit that shows every name whole or, failing that, the layout with the least faults."""
    count = len(names)
    merit = partial(_Merit.of, count=count)
    faults = partial(_Faults.of, count=count)
    best = _bare_layout(floor, count)
    for grid in sorted(_named_grids(floor, count), key=merit, reverse=True):
        for layout in _layouts(grid, names):
            best = min(best, layout, key=faults)
            if layout.flaws == Flaws():
                return best
    return best
