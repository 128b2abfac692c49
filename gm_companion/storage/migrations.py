"""Bringing an older campaign up to the current format. docs/format.md says how to add a version."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from gm_companion.storage import database, schema
from gm_companion.storage.errors import Trouble, damaged
from gm_companion.storage.writes import token

MIGRATIONS: list[Callable[[sqlite3.Connection], object]] = []
"""The first turns version 1 into version 2, and so on."""


def outdated(path: Path, db: sqlite3.Connection) -> bool:
    version = database.pragma(db, "user_version")
    if not 1 <= version <= schema.VERSION:
        raise damaged(path, f"there is no format version {version}")
    return version < schema.VERSION


def _no_commit(action: int, *_: object) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


def migrate(path: Path, db: sqlite3.Connection, faults: Callable[[], list[str]] = list) -> None:
    """All the way or not at all. `faults` judges the result before it is committed."""
    # A migration's own statements would set off a stranger's trigger.
    if db.execute("SELECT 1 FROM sqlite_master WHERE lower(type) NOT IN ('table', 'index')").fetchone():
        raise damaged(path, "its tables are not a campaign's")
    count_log = "SELECT count(*) FROM log"
    try:
        with database.transaction(db):
            # Undo starts afresh, since its patches are in the old format. What was undone stays undone.
            db.execute("DELETE FROM steps")
            db.execute("DELETE FROM log WHERE id > (SELECT log_end FROM position)")
            db.execute("UPDATE position SET step = 0, revision = ?", (token(),))
            entries = db.execute(count_log).fetchone()
            pending = MIGRATIONS[database.pragma(db, "user_version") - 1 :]
            db.set_authorizer(_no_commit)  # `executescript` would commit half of the work
            try:
                for migration in pending:
                    migration(db)
            finally:
                db.set_authorizer(None)
            db.execute(f"PRAGMA user_version={schema.VERSION}")
            if found := ["the log would not be kept"] if db.execute(count_log).fetchone() != entries else faults():
                raise ValueError(found[0])
    except Exception as error:
        why = database.cause(error) or str(error).rstrip(".")
        raise Trouble(
            f"{path} could not be brought up to this version's format: {why}. "
            "It is unchanged, and the version that made it still opens it."
        ) from error
