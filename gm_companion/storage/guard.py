"""Keeps records that do not hang together from reaching play."""

from collections.abc import Iterable, Sequence

from gm_companion.model import integrity
from gm_companion.model.records import Record, Template
from gm_companion.model.state import Change, State
from gm_companion.storage.campaign_file import CampaignFile
from gm_companion.storage.errors import damaged
from gm_companion.storage.faults import CAST, home_faults


class Guard:
    """Holds the state that matches the file, and verifies each encounter as its shelves are first read."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._verified: set[int] = set()
        self._ready: dict[tuple[str, int], list[Record]] = {}  # read in order to verify them, and not yet asked for
        self.state = State(file.game, self._load)

    def need_none(self, faults: Iterable[str]) -> None:
        for fault in faults:
            with self._file.reading():
                raise damaged(self._file.path, fault)

    def advance(self, changes: Sequence[Change]) -> None:
        self._ready.clear()
        self.state = self.state.after(changes, stored=True)

    def _load(self, shelf: str, home: int) -> list[Record]:
        if home and home not in self._verified:
            cast = {(kind.shelf, home): self._file.load(kind.shelf, home) for kind in CAST}

            def shelves(shelf: str, home: int) -> Iterable[Record]:
                kind = self._file.kind(shelf)
                return cast[shelf, home] if (shelf, home) in cast else self.state.of(kind, home).values()

            self.need_none(home_faults(State(self._file.game, shelves), home))
            self._verified.add(home)
            self._ready |= cast
        if (shelf, home) in self._ready:
            return self._ready.pop((shelf, home))
        records = self._file.load(shelf, home)
        if shelf == Template.shelf:
            entries = (record for record in records if isinstance(record, Template))
            self.need_none(fault for entry in entries for fault in integrity.template_faults(entry))
        return records
