"""A campaign's backups: making, finding, describing, thinning and restoring them."""

import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from itertools import count, groupby
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion import content
from gm_companion.folders import data_folder
from gm_companion.model.records import CAMPAIGN, PARTY
from gm_companion.storage import database, disk, rows, schema
from gm_companion.storage.errors import Damaged, NoCampaign, Trouble, damaged
from gm_companion.storage.faults import Pace, faults_in
from gm_companion.storage.opening import open_untouched, read
from gm_companion.storage.paths import real_path, same_file
from gm_companion.storage.reader import Reader

_SOURCE = "campaign.txt"
_NAME = re.compile(  # 00012_2030-01-04T193000_3fa9c1.gmc
    r"(?P<number>\d+)_(?P<when>\d{4}-\d\d-\d\dT\d{6})_(?P<revision>[0-9a-f]+)"
    r"(?P<format>_format\d+)?(?P<replaced>_replaced)?\.gmc"
)
_NEWEST = 3  # always kept
_STEPS_PER_FLUSH = 8
# How many half hours, days, weeks and months keep a backup, and which of them a time falls in.
_PERIODS: tuple[tuple[int, Callable[[datetime], object]], ...] = (
    (6, lambda when: (when.date(), when.hour, when.minute // 30)),
    (7, lambda when: when.date()),
    (5, lambda when: when.isocalendar()[:2]),
    (12, lambda when: (when.year, when.month)),
)


class Backup(Struct, frozen=True):
    path: Path
    source: Path  # where the campaign was at the time
    number: int  # orders a folder's backups, whatever the clock did
    when: datetime  # local time
    revision: int
    before_migration: bool = False
    replaced: bool = False  # it holds play that the campaign has lost to another version of itself

    def format(self) -> int | None:
        """None if it cannot be read."""
        with suppress(Trouble), database.plain_errors(self.path), closing(open_untouched(self.path)) as db:
            return database.pragma(db, "user_version")
        return None

    def played(self) -> int:
        """The revision of its last play. That is taken for its own in format 1, or if it cannot be read."""
        with suppress(Trouble), database.plain_errors(self.path), closing(open_untouched(self.path)) as db:
            return rows.position(db).played
        return self.revision


class Contents(Struct, frozen=True):
    name: str
    game: str
    encounters: tuple[str, ...]
    party: tuple[str, ...]
    last_action: str | None


def root() -> Path:
    return real_path(data_folder() / "backups")


def folder_of(campaign: Path, identity: int) -> Path:
    """The identity tells apart campaigns that had the same path, and the path tells apart copies of one campaign."""
    label = re.sub(r"\W+", "-", campaign.stem)[:40]
    return root() / f"{label}_{zlib.crc32(os.fsencode(campaign)):08x}_{identity:x}"


def _identity(backup: Backup) -> str:
    return backup.path.parent.name.rpartition("_")[2]


def _described_by(name: re.Match[str], path: Path, source: Path) -> Backup:
    return Backup(
        path=path,
        source=source,
        number=int(name["number"]),
        when=datetime.fromisoformat(name["when"]),
        revision=int(name["revision"], 16),
        before_migration=bool(name["format"]),
        replaced=bool(name["replaced"]),
    )


def _file_name(number: int, when: datetime, revision: int, version: int, *, replaced: bool) -> str:
    name = f"{number:05}_{when:%Y-%m-%dT%H%M%S}_{revision:x}"
    if version < schema.VERSION:
        name += f"_format{version}"
    if replaced:
        name += "_replaced"
    return name + schema.SUFFIX


def in_folder(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        source = Path(os.fsdecode((folder / _SOURCE).read_bytes()))
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):  # a date that never was
                    found.append(_described_by(name, path, source))
    return sorted(found, key=lambda backup: -backup.number)


def all_backups() -> list[list[Backup]]:
    """A list for each campaign, newest first, with the campaign last backed up ahead of the others."""
    return sorted(filter(None, map(in_folder, root().glob("*"))), key=lambda found: found[0].when, reverse=True)


def _stored_identity(campaign: Path) -> int | None:
    with suppress(Trouble), database.plain_errors(campaign), closing(open_untouched(campaign)) as db:
        if database.pragma(db, "user_version") == schema.VERSION:
            return rows.position(db).identity
        return next((value for (value,) in db.execute("SELECT identity FROM position") if type(value) is int), None)
    return None


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first, and then those from where it used to be. The file may be unreadable or gone."""
    campaign = real_path(campaign)
    everything = all_backups()
    here = [found for found in everything if same_file(found[0].source, campaign)]
    stored = _stored_identity(campaign)
    if stored is None and not here:
        return []
    identity = _identity(here[0][0]) if stored is None else f"{stored:x}"
    moved = [found for found in everything if found not in here and not os.path.lexists(found[0].source)]
    return [backup for found in (*here, *moved) for backup in found if _identity(backup) == identity]


class _Named(Struct, frozen=True):
    name: str = ""
    game: str = ""


def contents(backup: Backup) -> Contents:
    """Quick at any size and in any format, so it verifies nothing. Raises Trouble if the backup cannot be read."""
    with database.plain_errors(backup.path), closing(open_untouched(backup.path)) as db:

        def named(where: str) -> list[_Named]:
            bodies = db.execute(f"SELECT CAST(body AS BLOB) FROM records WHERE {where} ORDER BY id")
            return [msgspec.json.decode(body or b"", type=_Named) for (body,) in bodies]

        campaign = next(iter(named(f"id = {CAMPAIGN}")), _Named())
        if campaign.game not in content.GAMES:
            raise damaged(backup.path, "it is of no game that this version knows")
        last = db.execute("SELECT CAST(title AS TEXT) FROM steps WHERE id = (SELECT step FROM position)").fetchone()
        return Contents(
            name=campaign.name,
            game=content.game(campaign.game).title,
            encounters=tuple(each.name for each in named(f"shelf = 'encounter' AND id != {PARTY}")),
            party=tuple(each.name for each in named(f"shelf = 'character' AND home = {PARTY}")),
            last_action=last[0] if last else None,
        )


@lru_cache(maxsize=100)
def _whole(path: Path, *_version: int) -> bool:
    """`_version` is only for the cache, so that a file which has changed is read again."""
    with read(path) as reader:
        return not faults_in(reader)


def is_good(backup: Backup) -> bool:
    """Verifies it again, since a backup can decay too."""
    with suppress(Trouble, OSError):
        stat = backup.path.stat()
        return _whole(backup.path, stat.st_mtime_ns, stat.st_size)
    return False


def newest_good(campaign: Path) -> Backup | None:
    return next(filter(is_good, backups_of(campaign)), None)


def offer(backup: Backup) -> str:
    return f"To go back to the newest good backup, from {backup.when:%Y-%m-%d %H:%M}, restore or copy {backup.path}"


@contextmanager
def offering(campaign: Path) -> Iterator[None]:
    """Adds the newest good backup to the news that the campaign is damaged, unrecognisable or gone."""
    try:
        yield
    except (Damaged, NoCampaign) as trouble:
        if trouble.backup or not (backup := newest_good(campaign)):
            raise
        kind = Damaged if os.path.lexists(campaign) else NoCampaign
        offered = kind(f"{trouble} {offer(backup)}")
        offered.backup = backup.path
        raise offered from trouble


def need_whole(campaign: Path, copy: sqlite3.Connection, pace: Pace = lambda: None) -> Reader:
    reader = Reader(campaign, copy)
    if found := faults_in(reader, pace):
        raise damaged(campaign, found[0])
    return reader


def restore(backup: Backup, path: Path) -> None:
    """Makes a new campaign file, never over another."""
    if not is_good(backup):
        raise Damaged(f"The backup {backup.path} is damaged or missing. Choose another.")
    with database.new_file(path) as db, closing(open_untouched(backup.path)) as source:
        database.copy(source, db)


def _runs(found: Sequence[Backup], period: Callable[[datetime], object]) -> list[list[Backup]]:
    return [list(run) for _, run in groupby(found, lambda backup: period(backup.when))]


def kept(found: Sequence[Backup]) -> set[Backup]:
    """The first backup of each period, since it has what was deleted later. Periods with no backup are not counted."""
    keep = {*found[:_NEWEST], *(backup for backup in found if backup.before_migration or backup.replaced)}
    for most, period in _PERIODS:
        runs = _runs(found, period)
        keep.update(run[-1] for run in runs[:most])
    return keep


def keep_as_replaced(backup: Backup) -> Backup:
    """It is then never thinned."""
    path = backup.path.with_stem(f"{backup.path.stem}_replaced")
    with database.plain_errors(backup.path, "renamed"):
        disk.patiently(lambda: backup.path.rename(path))
    return replace(backup, path=path, replaced=True)


def make(
    campaign: Path,
    source: sqlite3.Connection,
    folder: Path,
    when: datetime,
    pace: Pace | None = None,
    *,
    replaced: bool = False,
) -> Backup:
    """Copies, verifies, names and only then thins. The caller holds the campaign's lock."""
    with database.plain_errors(campaign, f"backed up into {folder}", "Until that is put right, use Save a Copy."):
        folder.mkdir(parents=True, exist_ok=True)
        for abandoned in folder.glob(database.DRAFTS):
            disk.discard(abandoned)
        found = in_folder(folder)
        if not found or found[0].source != campaign:
            (folder / _SOURCE).write_bytes(os.fsencode(campaign))
            disk.flush(folder / _SOURCE)
            found = in_folder(folder)
        with database.draft(folder) as (drafted, db):
            database.copy(source, db, _flushing(drafted, pace) if pace else None)
            version = database.pragma(db, "user_version")
            if version == schema.VERSION:
                need_whole(campaign, db, pace or (lambda: None))
            elif (fault := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise damaged(campaign, fault)
            identity, revision = db.execute("SELECT identity, revision FROM position").fetchone()
            if not folder.name.endswith(f"_{identity:x}"):
                raise Trouble(f"{campaign} was not backed up: another program overwrote it.")
            db.close()
            number = found[0].number + 1 if found else 1
            database.publish(drafted, folder / _file_name(number, when, revision, version, replaced=replaced))
        found = in_folder(folder)
        if version == schema.VERSION:  # an older format has had only SQLite's own verification, so it displaces nothing
            for backup in set(found) - kept(found):
                with suppress(OSError):  # it may be open, and will go next time
                    backup.path.unlink()
        return found[0]


def _flushing(drafted: Path, pace: Pace) -> Pace:
    """One large flush at the end would hold up the campaign's own commits on the same disk."""
    steps = count(1)

    def paced() -> None:
        if next(steps) % _STEPS_PER_FLUSH == 0:
            disk.flush(drafted)
        pace()

    return paced


def before_migration(campaign: Path, db: sqlite3.Connection) -> Backup | None:
    """None if an earlier attempt has made it already."""
    row = db.execute(
        "SELECT identity, revision FROM position WHERE typeof(identity) = 'integer' AND typeof(revision) = 'integer'"
    ).fetchone()
    if row is None:
        raise damaged(campaign, "a part of it is missing")
    identity, revision = row
    folder = folder_of(campaign, identity)
    if any(backup.before_migration and backup.revision == revision for backup in in_folder(folder)):
        return None
    return make(campaign, db, folder, datetime.now())
