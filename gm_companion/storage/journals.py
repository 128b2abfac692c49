"""Deciding whether a journal that lies beside a campaign belongs to it.

SQLite applies any hot journal that it finds, whichever version of the file it came from, and a sync service can
bring back one that a crash left long ago. So both outcomes are tried on copies before SQLite sees the real file.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from functools import cached_property
from itertools import count
from pathlib import Path

from gm_companion.storage import database, disk, migrations, rows
from gm_companion.storage.errors import Damaged, News
from gm_companion.storage.faults import faults_in
from gm_companion.storage.reader import Reader


class Verdict(Enum):
    UNFINISHED = auto()  # its commit was cut short, and must be rolled back
    FINISHED = auto()  # its commit was all written, and only the journal's removal was left to do
    STALE = auto()  # the file has moved on without it


class _Version:
    """The campaign as it would be with the journal, or without."""

    def __init__(self, campaign: Path, copy: Path) -> None:
        self._campaign = campaign
        self.copy = copy

    @cached_property
    def position(self) -> rows.Position | None:
        """None in format 1, which knows no ancestry, and where the row cannot be read."""
        with suppress(Damaged), database.plain_errors(self._campaign), closing(database.connect(self.copy)) as db:
            return rows.position(db)
        return None

    @cached_property
    def whole_at(self) -> int | None:
        """Its revision, if no fault is found in it."""
        with suppress(Damaged), database.plain_errors(self._campaign), closing(database.connect(self.copy)) as db:
            database.need_full_length(self.copy, db)
            with closing(migrations.in_current_format(self._campaign, db)) as current:
                if not faults_in(Reader(self._campaign, current)):
                    return int(db.execute("SELECT revision FROM position").fetchone()[0])
        return None


def _verdict(as_it_is: _Version, rolled_back: _Version) -> Verdict:
    if as_it_is.whole_at is not None:
        if rolled_back.position and rolled_back.position.revision + 1 == as_it_is.whole_at:
            return Verdict.FINISHED
        return Verdict.UNFINISHED if rolled_back.whole_at == as_it_is.whole_at else Verdict.STALE
    if as_it_is.position and rolled_back.position:
        its_own = rolled_back.position.revision in (as_it_is.position.revision, as_it_is.position.parent)
        return Verdict.UNFINISHED if its_own else Verdict.STALE
    return Verdict.STALE if rolled_back.whole_at is None else Verdict.UNFINISHED


@contextmanager
def tried(campaign: Path) -> Iterator[tuple[Verdict, Path]]:
    """The verdict on its hot journal, and a copy of the campaign as it ought to open."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        as_it_is = _Version(campaign, Path(folder, "as it is"))
        rolled_back = _Version(campaign, Path(folder, "rolled back"))
        shutil.copyfile(database.journal(campaign), database.journal(rolled_back.copy))
        shutil.copyfile(campaign, as_it_is.copy)
        shutil.copyfile(as_it_is.copy, rolled_back.copy)
        verdict = _verdict(as_it_is, rolled_back)
        yield verdict, rolled_back.copy if verdict is Verdict.UNFINISHED else as_it_is.copy


def _finding(campaign: Path) -> str:
    return f"A journal left by a crash lay beside {campaign}, and would have taken actions from it or damaged it."


def ignored(campaign: Path) -> News:
    return News(f"{_finding(campaign)} It was ignored, and will be set aside when the campaign is opened for play.")


def settle(campaign: Path) -> News | None:
    """Leaves its hot journal for SQLite only if it must be rolled back. The caller holds the campaign's lock."""
    journal = database.journal(campaign)
    with tried(campaign) as (verdict, _):
        if verdict is Verdict.UNFINISHED:
            return None
    disk.flush(campaign)  # the crash may have come before SQLite's own flush
    if verdict is Verdict.FINISHED:
        disk.patiently(journal.unlink)
        return None
    names = (journal.with_name(f"{journal.name}.set-aside-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    disk.patiently(lambda: journal.rename(aside))
    disk.flush_folder(campaign.parent)
    return News(f"{_finding(campaign)} It has been set aside as {aside.name}, and the campaign is unchanged.")
