"""What this computer has written to a campaign since its last backup.

With that backup it gives the campaign as it last stood here, whatever has since become of the file.
"""

import sqlite3
import time
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from gm_companion.folders import data_folder
from gm_companion.storage import database, disk, schema
from gm_companion.storage.writes import Write

_SET_UP = (
    "PRAGMA synchronous=OFF",  # the campaign itself is flushed, and an action must not wait for two disks
    "PRAGMA locking_mode=EXCLUSIVE",
    "PRAGMA auto_vacuum=FULL",
    "PRAGMA journal_mode=WAL",
    "PRAGMA cache_size=-256",
    "CREATE TABLE IF NOT EXISTS trail (id INTEGER PRIMARY KEY, was INTEGER, revision INTEGER, played INTEGER,"
    " time REAL, write BLOB, checksum INTEGER)",
)


class End(Struct, frozen=True):
    """What this computer last wrote."""

    revision: int
    played: int
    when: datetime


def _connect(path: Path | None) -> sqlite3.Connection:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    db = database.connect(path, "rwc")
    try:
        for statement in _SET_UP:
            db.execute(statement)
    except BaseException:
        db.close()
        raise
    return db


class Trail:
    """It only ever adds to what the campaign and its backups hold, so no fault in it stops play."""

    def __init__(self, backups: Path | None) -> None:
        """It is named after the campaign's folder of backups. Without one, it lasts until it is closed."""
        self._path = data_folder() / "trails" / f"{backups.name}.{schema.VERSION}" if backups else None
        self._spoilt = False
        try:
            self._db = _connect(self._path)
        except (sqlite3.Error, OSError) as error:
            self._spoilt = database.cause(error) is None
            self._db = _connect(None)

    def close(self) -> None:
        self._db.close()
        if self._spoilt and self._path:  # as by a power cut. The next opening starts afresh.
            disk.discard(self._path)

    def _one(self, sql: str, *values: object) -> tuple[Any, ...] | None:
        try:
            row: tuple[Any, ...] | None = self._db.execute(sql, values).fetchone()
        except sqlite3.Error as error:
            self._spoilt = self._spoilt or database.cause(error) is None
            return None
        return row

    def add(self, was: int, write: Write, played: int) -> None:
        packed = msgspec.msgpack.encode(write)
        values = was, write.revision, played, time.time(), packed, zlib.crc32(packed)
        self._one("INSERT INTO trail VALUES (NULL, ?, ?, ?, ?, ?, ?)", *values)

    def end(self) -> End | None:
        row = self._one("SELECT revision, played, time FROM trail ORDER BY id DESC LIMIT 1")
        if row is None:
            return None
        revision, played, seconds = row
        return End(revision=revision, played=played, when=datetime.fromtimestamp(seconds))

    def starts_from(self, revision: int) -> bool:
        return bool(self._one("SELECT 1 FROM trail WHERE was = ?", revision))

    def forget_before(self, revision: int | None) -> None:
        """With None, or a revision at which no write in it starts, it forgets everything."""
        if self.end():
            first = "SELECT id FROM trail WHERE was = ?"
            self._one(f"DELETE FROM trail WHERE id < ifnull(({first}), 1 << 62)", revision)

    def replay(self, db: sqlite3.Connection, revision: int) -> None:
        """Takes a copy that stands at this revision as far forward as the trail goes."""
        with database.transaction(db):
            writes = self._db.execute("SELECT was, CAST(write AS BLOB), checksum FROM trail ORDER BY id")
            for was, packed, checksum in writes:
                if was == revision and zlib.crc32(packed or b"") == checksum:
                    revision = msgspec.msgpack.decode(packed, type=Write).apply(db).revision
