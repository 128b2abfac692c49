"""When backups are made, and the thread that makes them. Nothing runs or waits between backups."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from gm_companion.storage import backups, database
from gm_companion.storage.campaign_file import CampaignFile
from gm_companion.storage.errors import Trouble

INTERVAL = timedelta(minutes=30)
SMALL = 1_000_000
"""Up to this size a campaign is taken into memory at once, so its backup is of that very moment."""

_SETTLE_SECONDS = 2  # a backup that is not needed waits this long, in case the campaign closes first
_WORK_SECONDS = 0.0005  # between pauses


class _Abandoned(Exception):
    """The campaign is closing, and the backup under way is not needed."""


class BackupSchedule:
    def __init__(self, file: CampaignFile) -> None:
        self.clock: Callable[[], datetime] = datetime.now
        self.on_failure: Callable[[Trouble], object] = lambda trouble: None
        """Called on the backup's own thread."""
        self.failure: Trouble | None = None  # of the latest attempt
        self._file = file
        self._folder = file.backup_folder
        self._last: datetime | None = None
        self._thread: threading.Thread | None = None
        self._hurry = threading.Event()
        self._needed = True  # false while a recent backup and the trail already hold everything
        self._reads_the_file = False
        self._closing = False
        self._rested = 0.0

    def start(self) -> None:
        """Makes the opening backup, and from then on one after every half hour of change."""
        if self._file.read_only or self._closing or (self._thread and self._thread.is_alive()):
            return
        self._last = now = self.clock()
        newest = next(iter(backups.in_folder(self._folder)), None)
        if newest and newest.revision == self._file.revision:
            return
        try:
            with self._file.reading():
                small = database.size(self._file.db) <= SMALL
                source = database.private_copy(self._file.db) if small else self._file.db
        except Trouble as trouble:
            self._fail(trouble)
            return
        # A script that opens a large campaign for each line must not pay for a backup each time.
        recent = newest and abs(now - newest.when) < INTERVAL and self._file.trail.starts_from(newest.revision)
        self._needed = small or not recent
        self._reads_the_file = not small
        self._hurry.clear()
        self._thread = threading.Thread(target=self._work, args=(source, now), name="backup")
        self._thread.start()

    def changed(self) -> None:
        if self._last and abs(self.clock() - self._last) >= INTERVAL:
            self.start()

    def wait(self) -> None:
        """Finishes the backup that is under way, at full speed."""
        self._hurry.set()
        if self._thread:
            self._thread.join()

    def finish(self) -> None:
        """Backs up the end of an evening, since no later change will set off a backup."""
        self.wait()
        self.start()
        self.wait()

    def finish_if_small(self) -> None:
        """For a script. It costs nothing in the end, since the next opening then has no backup to make."""
        with suppress(OSError):  # the file has gone, which its actions have said already
            if self._file.path.stat().st_size <= SMALL:
                self.finish()

    def close(self) -> None:
        self._closing = True
        self.wait()

    def _pace(self) -> None:
        if self._closing and not self._needed:
            raise _Abandoned
        if not self._hurry.is_set() and time.monotonic() - self._rested > _WORK_SECONDS:
            self._hurry.wait(2 * _WORK_SECONDS)  # gives the window the GIL and the connection
            self._rested = time.monotonic()
        if self._reads_the_file:
            self._file.mind_journal()

    def _work(self, source: sqlite3.Connection, now: datetime) -> None:
        try:
            if not self._needed:
                self._hurry.wait(_SETTLE_SECONDS)
                self._pace()
            with backups.offering(self._file.path):
                backups.make(self._file.path, source, self._folder, now, self._pace)
            self.failure = None
        except _Abandoned:
            pass
        except Trouble as trouble:
            self._fail(trouble)
        except Exception as error:
            from gm_companion.bugs import report

            self._fail(Trouble(f"No backup was made. {report(error)}"))
        finally:
            if source is not self._file.db:
                source.close()

    def _fail(self, trouble: Trouble) -> None:
        self.failure = trouble
        self.on_failure(trouble)
