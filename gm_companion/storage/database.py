"""Opening, locking and making the SQLite file, and saying what went wrong with it in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from gm_companion.storage import schema
from gm_companion.storage.errors import Damaged, Trouble

_BUSY_SECONDS = 0.25  # the default of 5 would freeze the window


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
            raise Trouble(f"{path} is not a GM Companion campaign.") from error
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
            raise Damaged(f"{path} is damaged: {error}.") from error
        raise Trouble(f"{path} cannot be used: {error}.") from error
    except msgspec.DecodeError as error:
        raise Damaged(f"{path} is damaged: it holds an invalid record ({error}).") from error
    except OSError as error:
        raise Trouble(f"{path} cannot be used: {error.strerror}.") from error


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None, timeout=_BUSY_SECONDS)
    try:
        # The rollback journal is kept, since GMs copy and sync the one file.
        for pragma in ("trusted_schema=OFF", "synchronous=EXTRA", "fullfsync=ON"):
            db.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def open_campaign(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise Trouble(f"There is no campaign at {path}.")
    db = connect(path)
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise Trouble(f"{path} is not a GM Companion campaign.")
        if db.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION:
            raise Trouble(f"{path} was saved by a newer GM Companion. Update the app to open it.")
        # Anything more, such as a trigger, would be someone else's code.
        if {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")} != set(schema.TABLES):
            raise Damaged(f"{path} is damaged: its tables are not a campaign's.")
    except BaseException:
        db.close()
        raise
    return db


class Lock:
    """One writer to a campaign. The system frees it when the process ends, however that happens."""

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        self._db = sqlite3.connect(self._path, isolation_level=None, timeout=0)
        try:
            self._db.execute("PRAGMA journal_mode=OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._db.close()
            raise Trouble(f"{campaign} is open elsewhere. Close it there first.") from error

    def release(self) -> None:
        self._db.close()
        with suppress(OSError):
            self._path.unlink()


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A database that appears at `path` whole or not at all, and never over another file."""
    exists = Trouble(f"{path} already exists, and is left as it is. Choose another name.")
    if path.exists():
        raise exists
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(b"")
        with closing(connect(draft)) as db:
            yield db
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise exists from None
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
