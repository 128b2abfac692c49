"""Opening, copying and making SQLite files, and saying what went wrong with one in plain words."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from gm_companion.storage import disk, schema
from gm_companion.storage.connection import Connection
from gm_companion.storage.errors import BadRow, NoCampaign, Trouble, damaged
from gm_companion.storage.paths import sqlite_uri

_BUSY_SECONDS = 0.5  # the default of 5 would freeze the window
READER_SECONDS = 5  # long enough for another process to finish a commit
# Where SQLite keeps these in a file's header.
_HEADER_BYTES = 100
_JOURNAL_MODE = slice(18, 20)
_USER_VERSION = slice(60, 64)
_APPLICATION_ID = slice(68, 72)
_FULL = "the disk is full"
DRAFTS = ".gmc-*.new"
_CAUSES = {  # by the start of SQLite's name for the error
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR_WRITE": "the disk is full or failing",
    "SQLITE_IOERR": "the disk is failing or was disconnected",
    "SQLITE_READONLY_DBMOVED": "it was moved, deleted or replaced while open",
    "SQLITE_READONLY_DIRECTORY": "its folder is read-only",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_CANTOPEN": "its folder is read-only, full or out of reach",
    "SQLITE_BUSY": "another program is holding it",
}


def error_name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")


def cause(error: BaseException) -> str | None:
    """What is wrong with the place where the file is kept. None if the fault lies within the file."""
    if isinstance(error, OSError):
        known = {errno.ENOSPC: _FULL, errno.EROFS: "the disk is read-only", errno.ENOENT: "its folder is missing"}
        return known.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return next((words for name, words in _CAUSES.items() if error_name(error).startswith(name)), None)


@contextmanager
def plain_errors(path: Path, verb: str = "read", advice: str = "Put that right and try again.") -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.Error, OSError) as error:
        if words := cause(error):
            raise Trouble(f"{path} cannot be {verb}: {words}. {advice}") from error
        raise damaged(path, str(error)[:200]) from error
    except BadRow as error:
        raise damaged(path, str(error)[:200]) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(path, f"it holds an invalid record ({str(error)[:200]})") from error


def connect(path: Path | None, mode: str = "rw", patience: float = _BUSY_SECONDS) -> sqlite3.Connection:
    """With no path, a private database that spills into a temporary file and vanishes when closed."""
    uri = sqlite_uri(path, mode) if path else ""
    # Backups read through the campaign's own connection, from another thread.
    db = Connection(uri, uri=True, isolation_level=None, timeout=patience, check_same_thread=False)
    try:
        # The rollback journal is kept, since GMs copy and sync the one file.
        for pragma in ("trusted_schema=OFF", "cell_size_check=ON", "synchronous=EXTRA", "fullfsync=ON"):
            db.execute(f"PRAGMA {pragma}")
    except BaseException:
        db.close()
        raise
    return db


def need_campaign_header(path: Path) -> int:
    """Returns its format version.

    SQLite would write beside a WAL file, and into a stranger's file that has a journal, merely by reading it.
    """
    if not path.is_file():
        if path.is_dir():
            raise NoCampaign(f"{path} is a folder, not a campaign.")
        raise NoCampaign(f"There is no campaign at {path}.")
    with disk.patiently(lambda: path.open("rb")) as file:
        header = file.read(_HEADER_BYTES)
    if not header:
        raise NoCampaign(f"{path} is empty, so it is not a GM Companion campaign.")
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[_APPLICATION_ID]) != schema.APPLICATION_ID:
        raise NoCampaign(f"{path} is not a GM Companion campaign.")
    version = int.from_bytes(header[_USER_VERSION], signed=True)
    if version > schema.VERSION:
        raise Trouble(f"{path} was saved by a newer GM Companion. Update the app to open it.")
    if header[_JOURNAL_MODE] == b"\2\2":
        raise damaged(path, "another program switched it to WAL mode, which PRAGMA journal_mode=DELETE there undoes")
    if header[_JOURNAL_MODE] != b"\1\1":
        raise damaged(path, "its header is invalid")
    return version


def is_of_older_format(path: Path) -> bool:
    """By its header. False if that cannot be read: opening the file then reports why."""
    with suppress(Trouble, OSError):
        return need_campaign_header(path) < schema.VERSION
    return False


def pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def size(db: sqlite3.Connection) -> int:
    return pragma(db, "page_count") * pragma(db, "page_size")


def need_full_length(path: Path, db: sqlite3.Connection) -> None:
    """SQLite reads the missing end of a last page as zeros."""
    with transaction(db, "DEFERRED"):
        if size(db) > path.stat().st_size:
            raise damaged(path, "it is cut short")


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def copy(source: sqlite3.Connection, target: sqlite3.Connection, pace: Callable[[], object] | None = None) -> None:
    """With `pace`, it goes in small steps between which `source` is free. Its commits meanwhile are copied too."""

    def progress(status: int, *_: int) -> None:
        if pace:
            pace()
        elif status == sqlite3.SQLITE_BUSY:  # Python would try again for ever
            raise OSError(errno.EBUSY, _CAUSES["SQLITE_BUSY"])

    source.backup(target, pages=64 if pace else -1, progress=progress, sleep=0.002)


def private_copy(source: sqlite3.Connection) -> sqlite3.Connection:
    db = connect(None)
    try:
        copy(source, db)
    except BaseException:
        db.close()
        raise
    return db


def has_hot_journal(path: Path) -> bool:
    """Whether SQLite would write a journal's pages into the file. Asked through a connection that cannot."""
    if not os.access(f"{path}-journal", os.F_OK):  # asked before every read, and this way is the quickest
        return False
    try:
        connect(path, "ro", patience=READER_SECONDS).close()
    except sqlite3.Error as error:
        if error_name(error) != "SQLITE_READONLY_ROLLBACK":
            raise
        return True
    return False


def journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


@contextmanager
def draft(folder: Path) -> Iterator[tuple[Path, sqlite3.Connection]]:
    """An empty database, which is deleted unless it is closed and published."""
    path = folder / DRAFTS.replace("*", os.urandom(6).hex())
    path.touch(exist_ok=False)
    try:
        with closing(connect(path)) as db:
            db.execute("PRAGMA journal_mode=OFF")
            db.execute("PRAGMA synchronous=OFF")
            yield path, db
    finally:
        disk.discard(path)


def publish(drafted: Path, path: Path) -> None:
    """Gives a draft its name, or raises FileExistsError."""
    disk.flush(drafted)
    try:
        os.link(drafted, path)
    except OSError:  # FAT has no links, so the name is claimed first
        path.touch(exist_ok=False)
        try:
            disk.patiently(lambda: drafted.replace(path))
        except OSError:
            disk.discard(path)
            raise
    disk.flush_folder(path.parent)


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A database that appears at `path` whole or not at all, and never over another file."""
    path = path.absolute()
    with plain_errors(path, "made", "Choose another place."):
        try:
            # A journal left by another campaign of this name would be rolled into the new one.
            needed = [path, journal(path)] if path.name else [path]
            for taken in needed:
                if os.path.lexists(taken):
                    raise FileExistsError
            taken = path
            with draft(path.parent) as (drafted, db):
                yield db
                db.close()
                publish(drafted, path)
        except FileExistsError:
            raise Trouble(f"{taken} already exists, and is left as it is. Choose another name.") from None
