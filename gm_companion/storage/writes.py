"""One transaction as data, so that it can be made again on a backup if the file is overwritten."""

import sqlite3
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.state import Change
from gm_companion.storage import rows
from gm_companion.storage.errors import BadRow
from gm_companion.storage.rows import BranchRow, LogRow, Position, RecordRow, Sitting, Step


def rows_put(changes: Iterable[Change]) -> list[RecordRow]:
    return [RecordRow.of(change.after) for change in changes if change.after]


def ids_dropped(changes: Iterable[Change]) -> list[int]:
    return [change.record.id for change in changes if not change.after]


class Write(Struct, frozen=True, array_like=True, kw_only=True):
    revision: int
    step: int
    log_end: int
    put: list[RecordRow] = []
    dropped: list[int] = []
    new_step: Step | None = None  # it takes the place of all that had been undone
    log: list[LogRow] = []
    branches: list[BranchRow] = []
    picture: tuple[str, bytes] | None = None
    typing: str = ""

    def apply(self, db: sqlite3.Connection) -> Position:
        old = rows.position(db)
        new = replace(old, revision=self.revision, parent=old.revision, step=self.step, log_end=self.log_end)
        # This comes first, so that any journal left by a crash holds the row that names its revision.
        db.execute("UPDATE position SET revision = ?", (self.revision,))
        total = old.total + self._write_records(db)
        if self.revision != old.revision + 1:  # the first write since the campaign was opened
            total += _add(db, Sitting, [Sitting(old.sitting, old.revision)])
            new = replace(new, sitting=self.revision)
        if self.new_step or self.step != old.step:
            new = replace(new, played=self.revision)
        if self.new_step:
            total -= _cut(db, Step, after=self.step - 1) + _cut(db, LogRow, after=self.log_end - len(self.log))
            total += _add(db, Step, [self.new_step]) + _add(db, LogRow, self.log)
            new = replace(new, last_step=self.step)
        if self.branches:
            total += _add(db, BranchRow, self.branches)
            new = replace(new, branches=self.branches[-1].id)
        if self.picture:
            db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?)", self.picture)
        new = replace(new, total=total, typing=self.typing)
        rows.put_position(db, new)
        return new

    def _write_records(self, db: sqlite3.Connection) -> int:
        """Returns what it has added to the total of the checksums."""
        shelves: Counter[tuple[str, int]] = Counter()
        for id in self.dropped:
            gone = rows.get(db, RecordRow, id)
            shelves[gone.shelf, gone.home] -= gone.checksum
            db.execute("DELETE FROM records WHERE id = ?", (id,))
        for row in self.put:
            checksum = row.checksum
            shelves[row.shelf, row.home] += checksum
            if old := rows.find(db, RecordRow, row.id):
                shelves[old.shelf, old.home] -= old.checksum
            if old and (old.shelf, old.home) == (row.shelf, row.home):  # this leaves the index's pages unwritten
                db.execute("UPDATE records SET body = ?, checksum = ? WHERE id = ?", (row.body, checksum, row.id))
            else:
                values = row.id, row.shelf, row.home, row.body, checksum
                db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", values)
        db.executemany(
            "INSERT INTO shelves VALUES (?, ?, ?)"
            " ON CONFLICT (shelf, home) DO UPDATE SET total = total + excluded.total",
            [(*shelf, change) for shelf, change in shelves.items()],
        )
        return shelves.total()


def _add(db: sqlite3.Connection, kind: type[rows.R], new: list[rows.R]) -> int:
    rows.insert(db, kind, new)
    return sum(row.checksum for row in new)


def _cut(db: sqlite3.Connection, kind: type[rows.Row], *, after: int) -> int:
    """Returns the sum of the deleted checksums. The rows are not verified, so damage in them does not stop play."""
    found = db.execute(f"SELECT id, CAST(checksum AS INTEGER) FROM {kind.table} WHERE id > ?", (after,)).fetchall()
    if any(id != expected for expected, (id, _) in enumerate(found, after + 1)):
        raise BadRow(f"rows are missing from its {kind.table}")  # so the table cannot be trusted to delete by id
    if found:
        db.execute(f"DELETE FROM {kind.table} WHERE id > ?", (after,))
    return sum(checksum or 0 for _, checksum in found)
