"""The rows of a campaign file. Each ends in a checksum of its other columns, and is verified as it is read."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from gm_companion.model.records import Record
from gm_companion.model.saved import Id
from gm_companion.storage.errors import BadRow

_pack = msgspec.msgpack.Encoder().encode


def token() -> int:
    """Random, so that two copies of a campaign that go their own ways never share a revision.

    It has 62 bits, which leaves room in SQLite's integers to count up from it.
    """
    return int.from_bytes(os.urandom(8)) >> 2


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def checksum(*columns: object) -> int:
    return zlib.crc32(_pack(columns))


class Row(Struct, frozen=True, array_like=True, gc=False):
    """Its fields are its table's columns, but for the checksum."""

    table: ClassVar[str]
    noun: ClassVar[str]  # for messages, with {} for the row's id

    @property
    def checksum(self) -> int:
        return zlib.crc32(_pack(self))

    @classmethod
    def verified(cls, columns: Sequence[Any]) -> Self:
        if zlib.crc32(_pack(columns[:-1])) != columns[-1]:
            raise BadRow(f"{cls.noun.format(columns[0])} does not match its checksum")
        return msgspec.convert(columns, cls)


class Position(Row, frozen=True):
    """Steps past `step`, and log entries past `log_end`, have been undone and wait for redo."""

    table = "position"
    noun = "the record of its revision"
    identity: int
    revision: int
    parent: int  # the revision before this one
    sitting: int  # the first revision of the sitting that made this one
    played: int  # the latest revision that was a step, an undo or a redo
    step: Id = 0
    log_end: Id = 0
    last_step: Id = 0
    branches: Id = 0
    total: int = 0  # of the checksums of all other rows, so that no mixture of two revisions passes for whole
    typing: str = ""  # the command that would save a field which is still being typed in, as a step stores it


class Sitting(Row, frozen=True):
    """An earlier opening of the campaign, in which it went through the revisions from `id` to `last`."""

    table = "sittings"
    noun = "a record of its ancestry"
    id: int
    last: int


class RecordRow(Row, frozen=True):
    table = "records"
    noun = "record {}"
    id: int
    shelf: str
    home: int
    body: str

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.id, record.shelf, record.home, as_json(record))


class Step(Row, frozen=True):
    table = "steps"
    noun = "undo step {}"
    id: int
    title: str
    thread: str
    log_start: Id
    log_end: Id
    patches: str
    commands: str  # empty for a step that was begun in format 1
    amends: str = ""  # for an amendment, the steps that it corrects: see `story.py`


class LogRow(Row, frozen=True):
    """Its links do the work of indexes, from which an entry could drop unseen.

    A seam is a row with no entry, which an amendment adds. Its `body` is the id of the row from which the log goes on,
    so the rows between the two are passed over for as long as the seam is in force.
    """

    table = "log"
    noun = "log entry {}"
    id: int
    night: int
    public: int
    last_public: int  # the latest public entry before this one
    before_night: int  # the latest entry before this one that is of another night
    seam: int  # the latest seam up to and including this row
    words: str
    body: str

    @property
    def is_seam(self) -> bool:
        return self.id > 0 and self.seam == self.id

    @property
    def goes_on_from(self) -> int:
        """For a seam."""
        earlier = msgspec.json.decode(self.body, type=int)
        if not 0 <= earlier < self.id:
            raise BadRow(f"log entry {self.id} leads nowhere")
        return earlier

    def resumed_at(self, id: int) -> "LogRow":
        """The seam with that id which goes on from this row."""
        return LogRow(
            id=id,
            night=self.night,
            public=0,
            last_public=self.id if self.public else self.last_public,
            before_night=self.before_night,
            seam=id,
            words="",
            body=str(self.id),
        )

    def followed_by(self, night: int, *, public: bool, words: str, body: str) -> "LogRow":
        last_public = self.id if self.public else self.last_public
        before_night = self.before_night if night == self.night else self.id
        return LogRow(
            id=self.id + 1,
            night=night,
            public=int(public),
            last_public=last_public,
            before_night=before_night,
            seam=self.seam,
            words=words,
            body=body,
        )


BEFORE_THE_LOG = LogRow(id=0, night=0, public=0, last_public=0, before_night=0, seam=0, words="", body="")


class BranchRow(Row, frozen=True):
    """What the GM wrote in steps that were undone back to `step` and overwritten, or wrote over within `step`."""

    table = "branches"
    noun = "overwritten branch {}"
    id: int
    step: Id
    base: str
    steps: str


R = TypeVar("R", bound=Row)
TOTALLED: tuple[type[Row], ...] = (Sitting, RecordRow, Step, LogRow, BranchRow)
_PUT_POSITION = f"UPDATE position SET {' = ?, '.join(Position.__struct_fields__)} = ?, checksum = ?"


def select(db: sqlite3.Connection, kind: type[R], where: str = "", *values: object) -> Iterator[R]:
    return map(kind.verified, db.execute(f"SELECT * FROM {kind.table} {where}", values).fetchall())


def find(db: sqlite3.Connection, kind: type[R], id: int) -> R | None:
    columns = db.execute(f"SELECT * FROM {kind.table} WHERE id = ?", (id,)).fetchone()
    if columns is None:
        return None
    if columns[0] != id:
        raise BadRow(f"{kind.noun.format(id)} is out of place")
    return kind.verified(columns)


def get(db: sqlite3.Connection, kind: type[R], id: int) -> R:
    if (row := find(db, kind, id)) is None:
        raise BadRow(f"{kind.noun.format(id)} is missing")
    return row


def span(db: sqlite3.Connection, kind: type[R], first: int, last: int) -> list[R]:
    """From a table whose ids have no gaps."""
    found = db.execute(f"SELECT * FROM {kind.table} WHERE id BETWEEN ? AND ? ORDER BY id", (first, last)).fetchall()
    if [columns[0] for columns in found] != list(range(first, last + 1)):
        raise BadRow(f"rows are missing from its {kind.table}")
    return list(map(kind.verified, found))


def position(db: sqlite3.Connection) -> Position:
    found = list(select(db, Position))
    if len(found) != 1:
        raise BadRow(f"{Position.noun} is missing or doubled")
    return found[0]


def insert(db: sqlite3.Connection, kind: type[R], rows: Iterable[R]) -> None:
    places = "?, " * len(kind.__struct_fields__)
    db.executemany(f"INSERT INTO {kind.table} VALUES ({places}?)", ((*astuple(row), row.checksum) for row in rows))


def put_position(db: sqlite3.Connection, new: Position) -> None:
    db.execute(_PUT_POSITION, (*astuple(new), new.checksum))


def _checksum_in_sql(db: sqlite3.Connection, table: str) -> str:
    db.create_function("checksum_of", -1, checksum, deterministic=True)
    columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})") if name != "checksum"]
    return f"checksum_of({', '.join(columns)})"


def _tables_with_checksums(db: sqlite3.Connection) -> list[str]:
    found = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%checksum INTEGER%'")}
    return [kind.table for kind in TOTALLED if kind.table in found]


def total(db: sqlite3.Connection) -> int:
    sums = (db.execute(f"SELECT ifnull(sum(checksum), 0) FROM {table}") for table in _tables_with_checksums(db))
    return sum(each.fetchone()[0] for each in sums)


def need_sealed(db: sqlite3.Connection) -> None:
    """For a file in any format that has checksums, whose columns need not be today's."""
    for table in ("position", *_tables_with_checksums(db)):
        if db.execute(f"SELECT 1 FROM {table} WHERE checksum IS NOT {_checksum_in_sql(db, table)}").fetchone():
            raise BadRow(f"a row of its {table} does not match its checksum")
    if db.execute("SELECT total FROM position").fetchone() != (total(db),):
        raise BadRow("its rows do not add up to their total")


def seal(db: sqlite3.Connection) -> None:
    """Makes every checksum and total fit what the file now holds."""
    for table in _tables_with_checksums(db):
        right = _checksum_in_sql(db, table)
        db.execute(f"UPDATE {table} SET checksum = {right} WHERE checksum IS NOT {right}")
    db.execute("DELETE FROM shelves")
    db.execute("INSERT INTO shelves SELECT shelf, home, sum(checksum) FROM records GROUP BY shelf, home")
    db.execute("UPDATE position SET total = ?", (total(db),))
    db.execute(f"UPDATE position SET checksum = {_checksum_in_sql(db, 'position')}")
