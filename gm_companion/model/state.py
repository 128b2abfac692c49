"""The campaign as it stands between two commands."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec import Struct

from gm_companion.model.records import CAMPAIGN, Campaign, Record

if TYPE_CHECKING:
    from gm_companion.model.game import Game

R = TypeVar("R", bound=Record)
Loader = Callable[[str, int], Iterable[Record]]
"""Gives the records of one shelf and home, in order of id."""


class Change(Struct, frozen=True):
    """One record before and after. None is a record that does not exist."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        return cast(Record, self.after or self.before)


def overlay(shelf: Mapping[int, R], changed: Mapping[int, R | None]) -> dict[int, R]:
    """The shelf with these changes, in order of id. None removes a record."""
    merged = dict(shelf)
    in_order = True
    for id, record in changed.items():
        if record is None:
            merged.pop(id, None)
            continue
        if merged and id not in merged and id < next(reversed(merged)):
            in_order = False
        merged[id] = record
    return merged if in_order else dict(sorted(merged.items()))


class State:
    """Shelves are read on first use, so a large campaign opens as fast as a small one."""

    def __init__(self, game: "Game[Any]", load: Loader = lambda shelf, home: ()) -> None:
        self.game = game
        self._load = load
        self._shelves: dict[tuple[str, int], Mapping[int, Record]] = {}

    def of(self, kind: type[R], home: int = 0) -> Mapping[int, R]:
        key = (kind.shelf, home)
        if key not in self._shelves:
            self._shelves[key] = {record.id: record for record in self._load(*key)}
        return cast(Mapping[int, R], self._shelves[key])

    @property
    def campaign(self) -> Campaign:
        return self.of(Campaign)[CAMPAIGN]

    def records(self) -> list[Record]:
        """Those in memory, which is all of them for a campaign that has no file yet."""
        return [record for shelf in self._shelves.values() for record in shelf.values()]

    def after(self, changes: Iterable[Change], *, stored: bool = False) -> "State":
        """The next state. Once the changes are `stored`, shelves not yet read are left to the loader."""
        changed: dict[tuple[type[Record], int], dict[int, Record | None]] = {}
        for change in changes:
            before, after = change.before, change.after
            if before and (after is None or after.home != before.home):  # deleted, or moved to another home
                changed.setdefault((type(before), before.home), {})[before.id] = None
            if after:
                changed.setdefault((type(after), after.home), {})[after.id] = after
        state = State(self.game, self._load)
        state._shelves = dict(self._shelves)
        for (kind, home), records in changed.items():
            if not stored or (kind.shelf, home) in self._shelves:
                state._shelves[kind.shelf, home] = overlay(state.of(kind, home), records)
        return state
