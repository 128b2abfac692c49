"""One transaction as data, so that it can be made again on a backup if the file is overwritten."""

import os
import sqlite3
from contextlib import suppress

import msgspec
from msgspec import Struct

from gm_companion.model.records import Record
from gm_companion.storage import database

RecordRow = tuple[int, str, int, str]
LogRow = tuple[int, int, bool, str, str]


def token() -> int:
    """Random, so that two copies of a campaign that go their own ways never share a revision."""
    return int.from_bytes(os.urandom(8)) >> 1


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def record_row(record: Record) -> RecordRow:
    return record.id, record.shelf, record.home, as_json(record)


class Write(Struct, frozen=True, array_like=True):
    step: int
    log_end: int
    put: list[RecordRow] = []
    dropped: list[int] = []
    new_step: tuple[str, str, int, str] | None = None  # title, thread, log_start and patches
    log: list[LogRow] = []
    picture: tuple[str, bytes] | None = None
    revision: int = msgspec.field(default_factory=token)

    def apply(self, db: sqlite3.Connection) -> None:
        if self.new_step:
            title, thread, log_start, patches = self.new_step
            db.execute("DELETE FROM steps WHERE id >= ?", (self.step,))
            db.execute("DELETE FROM log WHERE id > ?", (self.log_end - len(self.log),))
            db.execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
                (self.step, title, thread, log_start, self.log_end, patches),
            )
            db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", self.log)
        for id, shelf, home, body in self.put:
            # An update in place leaves the index's pages unwritten.
            sql = "UPDATE records SET body = ? WHERE id = ? AND shelf = ? AND home = ?"
            if not db.execute(sql, (body, id, shelf, home)).rowcount:
                db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (id, shelf, home, body))
        for id in self.dropped:
            db.execute("DELETE FROM records WHERE id = ?", (id,))
        if self.picture:
            db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?)", self.picture)
        db.execute("UPDATE position SET revision = ?, step = ?, log_end = ?", (self.revision, self.step, self.log_end))


class Trail:
    """The writes made since opening, in a private temporary file so that memory stays flat."""

    def __init__(self) -> None:
        self._db = database.connect(None)
        self._db.execute("PRAGMA cache_size=-256")
        self._db.execute("CREATE TABLE trail (was INTEGER, write BLOB)")

    def close(self) -> None:
        self._db.close()

    def add(self, was: int, write: Write) -> None:
        with suppress(sqlite3.Error):  # the campaign itself has it, and `replay` stops at the gap
            self._db.execute("INSERT INTO trail VALUES (?, ?)", (was, msgspec.msgpack.encode(write)))

    def starts_from(self, revision: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM trail WHERE was = ?", (revision,)).fetchone())

    def replay(self, db: sqlite3.Connection, revision: int) -> None:
        """Takes a copy that stands at this revision as far forward as the trail goes."""
        with database.transaction(db):
            for was, packed in self._db.execute("SELECT was, write FROM trail ORDER BY rowid"):
                if was == revision:
                    write = msgspec.msgpack.decode(packed, type=Write)
                    write.apply(db)
                    revision = write.revision
