"""Bringing an older campaign up to the current format. docs/format.md says how to add a version."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from gm_companion.storage import database, rows, schema
from gm_companion.storage.errors import Damaged, Trouble, damaged


def _to_format_2(db: sqlite3.Connection) -> None:
    from gm_companion.storage.format_1.conversion import upgrade

    upgrade(db)


MIGRATIONS: list[Callable[[sqlite3.Connection], object]] = [_to_format_2]
"""The first turns version 1 into version 2, and so on."""


def outdated(path: Path, db: sqlite3.Connection) -> bool:
    version = database.pragma(db, "user_version")
    if not 1 <= version <= schema.VERSION:
        raise damaged(path, f"there is no format version {version}")
    return version < schema.VERSION


def _no_commit(action: int, *_: object) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


def _history(db: sqlite3.Connection) -> object:
    counts = "(SELECT count(*) FROM log), (SELECT count(*) FROM steps)"
    return db.execute(f"SELECT step, log_end, {counts} FROM position").fetchall()


def migrate(path: Path, db: sqlite3.Connection, faults: Callable[[], list[str]] = list) -> None:
    """All the way or not at all. `faults` judges the result before it is committed."""
    # A migration's own statements would set off a stranger's trigger.
    if db.execute("SELECT 1 FROM sqlite_master WHERE lower(type) NOT IN ('table', 'index')").fetchone():
        raise damaged(path, "its tables are not a campaign's")
    try:
        with database.transaction(db):
            version = database.pragma(db, "user_version")
            history = _history(db)
            if version > 1:  # or damage would be given a checksum that fits it
                rows.need_sealed(db)
            db.set_authorizer(_no_commit)  # `executescript` would commit half of the work
            try:
                for migration in MIGRATIONS[version - 1 :]:
                    migration(db)
            finally:
                db.set_authorizer(None)
            # The same on every computer, so that two which each migrate the file have not gone their own ways.
            db.execute("UPDATE position SET parent = revision, revision = revision + 1")
            rows.seal(db)
            db.execute(f"PRAGMA user_version={schema.VERSION}")
            if _history(db) != history:
                raise ValueError("its history would not be kept")
            if found := faults():
                raise ValueError(found[0])
    except Exception as error:
        outside = database.cause(error)
        why = outside or str(error).rstrip(".")
        kind = Trouble if outside else Damaged
        raise kind(
            f"{path} could not be brought up to this version's format: {why}. "
            "It is unchanged, and the version that made it opens it as before."
        ) from error


def in_current_format(path: Path, source: sqlite3.Connection) -> sqlite3.Connection:
    """A private copy, migrated if it has to be."""
    db = database.private_copy(source)
    try:
        if outdated(path, db):
            migrate(path, db)
    except BaseException:
        db.close()
        raise
    return db
