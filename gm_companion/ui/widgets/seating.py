"""Where the tokens stand in a zone. Each keeps its seat while others come, go and fall."""

from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct
from PySide6.QtCore import QRect

Seat = tuple[int, int]  # row and column
Scale = Callable[[float], int]

CAPTION = 21
"""The height under a token of its pips and its name."""
_NAMED_SIZES, _BARE_SIZES = (48, 44, 40, 35, 31, 27, 24), (31, 27, 24, 22, 19, 16, 13, 10)
_ROOMY = 35
_USUAL_SEATS = 6


class Grid(Struct, frozen=True):
    size: int  # of a token, before scaling
    across: int
    down: int
    named: bool = False

    @property
    def capacity(self) -> int:
        return self.across * self.down

    def seats(self) -> list[Seat]:
        """In the order that they fill. Named tokens spread out from the middle, which leaves room for names."""
        seats = list(product(range(self.down), range(self.across)))
        if self.named:
            middle = (self.across - 1) // 2
            seats.sort(key=lambda seat: ((seat[1] - middle) % 2, seat[0], abs(seat[1] - middle)))
        return seats


def _grid_of(size: int, room: QRect, px: Scale, *, named: bool) -> Grid:
    width, height = (max(size + 8, 38), size + CAPTION) if named else (size, size)
    return Grid(size, room.width() // max(1, px(width)), room.height() // max(1, px(height)), named)


def _best_grid(count: int, room: QRect, px: Scale) -> Grid:
    """The largest tokens that leave seats to spare. Names come before spare seats."""
    named = [_grid_of(size, room, px, named=True) for size in _NAMED_SIZES]
    bare = [_grid_of(size, room, px, named=False) for size in _BARE_SIZES]
    wishes = (
        (max(count + 2, _USUAL_SEATS), [grid for grid in named if grid.size >= _ROOMY]),
        (max(count + 1, _USUAL_SEATS), named),
        (max(count + 1, _USUAL_SEATS // 2), named),
        (max(count, 1), named),
        (count + 2, bare),
    )
    densest = Grid(bare[-1].size, max(1, bare[-1].across), max(1, bare[-1].down))
    return next((grid for seats, grids in wishes for grid in grids if grid.capacity >= seats), densest)


class Seating:
    """One zone's. In a very great crowd the last to come have no seat."""

    def __init__(self) -> None:
        self.grid = Grid(0, 0, 0)
        self.room = QRect()
        self.seats: dict[int, Seat] = {}
        self._taken: set[Seat] = set()
        self._scale = 0

    def seat(self, ids: Sequence[int], room: QRect, px: Scale) -> None:
        old, best = self.grid, _best_grid(len(ids), room, px)
        resized = (room.size(), px(100)) != (self.room.size(), self._scale)
        could_grow = old.size < _ROOMY and (old.named, old.size) < (best.named, best.size)
        crowd_has_left = could_grow and 3 * len(ids) <= old.capacity
        if resized or crowd_has_left:
            self.grid = best
            if (best.across, best.down) != (old.across, old.down):
                self.seats = {}
        elif len(ids) > old.capacity:
            self.grid = best
        self.room, self._scale = room, px(100)
        kept = {id: self.seats[id] for id in ids if id in self.seats and self._exists(self.seats[id])}
        if newcomers := [id for id in ids if id not in kept]:
            taken = set(kept.values())
            vacant = [seat for seat in self.grid.seats() if seat not in taken]
            kept.update(zip(newcomers, sorted(vacant[: len(newcomers)]), strict=False))
        self.seats, self._taken = kept, set(kept.values())

    def _exists(self, seat: Seat) -> bool:
        return 0 <= seat[0] < self.grid.down and 0 <= seat[1] < self.grid.across

    def _is_vacant(self, seat: Seat) -> bool:
        return self._exists(seat) and seat not in self._taken

    def slot(self, id: int) -> QRect:
        row, column = self.seats[id]
        width, height = self.room.width() // self.grid.across, self.room.height() // self.grid.down
        left = self.room.x() + (self.room.width() - width * self.grid.across) // 2
        return QRect(left + column * width, self.room.y() + row * height, width, height)

    def elbow_room(self, id: int) -> QRect:
        """Its slot with its share of the vacant seats beside it, which a long name may spread into."""
        slot = self.slot(id)
        left, right = (round(self._vacant_beside(id, step) * slot.width()) for step in (-1, 1))
        return slot.adjusted(-left, 0, right, 0)

    def _vacant_beside(self, id: int, step: int) -> float:
        row, column = self.seats[id]
        vacant = 0
        while self._is_vacant((row, column + step * (vacant + 1))):
            vacant += 1
        has_neighbour = self._exists((row, column + step * (vacant + 1)))
        return vacant / 2 if has_neighbour else vacant
