"""One writer to a campaign. The system frees the lock when the process ends, however that happens."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from gm_companion.storage import disk
from gm_companion.storage.connection import Connection
from gm_companion.storage.database import error_name
from gm_companion.storage.errors import Trouble

_TRIES = 5  # making the file takes one, and so does each that another process removes meanwhile


class Lock:
    """An empty database beside the campaign, since SQLite's locks work on every system."""

    def __init__(self, campaign: Path) -> None:
        self._path = campaign.with_name(f".{campaign.name}.lock")
        for _ in range(_TRIES):
            try:
                if self._take():
                    return
            except sqlite3.Error as error:
                if error_name(error) == "SQLITE_BUSY":
                    break
                if error_name(error) not in ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_READONLY"):
                    raise
                disk.patiently(lambda: self._path.unlink(missing_ok=True))  # it could be read, so nobody holds it
        raise Trouble(f"{campaign} is open elsewhere. Close it there first.")

    def _inode(self) -> int | None:
        with suppress(FileNotFoundError):
            return self._path.stat().st_ino
        return None

    def _take(self) -> bool:
        """False if the file was made just now, or removed meanwhile by its last holder."""
        inode = self._inode()
        self._db = Connection(self._path, isolation_level=None, timeout=0, check_same_thread=False)
        taken = False
        try:
            self._db.execute("PRAGMA journal_mode=OFF")
            self._db.execute("BEGIN EXCLUSIVE")
            taken = inode is not None and inode == self._inode()
        finally:
            if not taken:
                self._db.close()
        return taken

    def release(self) -> None:
        # It is removed while still held, or it might be someone else's by then. Windows removes no open file.
        if os.name == "nt":
            self._db.close()
        with suppress(OSError):
            self._path.unlink()
        self._db.close()
