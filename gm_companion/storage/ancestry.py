"""Noticing that a campaign no longer holds what this computer last had of it, and keeping that for good.

A sync service that meets two edits of one file lets one replace the other. The file lists every revision that it
has been through, so one that descends from ours is told from one that does not.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from gm_companion.storage import backups, database
from gm_companion.storage.backups import Backup
from gm_companion.storage.errors import Damaged, News, Trouble
from gm_companion.storage.opening import read
from gm_companion.storage.reader import Reader
from gm_companion.storage.trail import Trail

_REPLACED = "Another computer's edit, or an older copy, has taken its place."
_REPLACED_OR_UNDONE = "Either that was undone, or another computer's edit or an older copy has taken its place."


def _last_step(reader: Reader, step: int) -> object:
    """What must be equal in two files for this to be the same step."""
    found = reader.read_step(step)
    if found.thread:  # it may have grown since
        return found.title, found.log_start, found.thread
    return found.title, found.log_start, found.patches, reader.log_rows(found.log_start, found.log_end)


def _holds_last_step_of(file: Reader, backup: Backup) -> bool:
    """For a backup in format 1, whose revision says nothing of what came after it."""
    with suppress(Trouble), read(backup.path) as old:
        if old.step > file.position.last_step:
            return False
        return not old.step or _last_step(old, old.step) == _last_step(file, old.step)
    return True  # one that cannot be read has nothing to keep


def _keep_end_of(trail: Trail, file: Reader, folder: Path, when: datetime) -> Backup | None:
    """Makes a backup of where the trail ends, by replaying it on a backup from which it starts."""
    for backup in backups.in_folder(folder):
        if trail.starts_from(backup.revision):
            try:
                with read(backup.path, private=True) as copy:
                    trail.replay(copy.db, backup.revision)
                    return backups.make(file.path, copy.db, folder, when, replaced=True)
            except Damaged:
                continue
            except Trouble as trouble:  # playing on would write over the trail
                why = database.cause(trouble.__cause__ or trouble) or "it is out of reach"
                raise Trouble(
                    f"{file.path} lacks play that this computer had, which must first be kept in {folder}, "
                    f"but {why}. Put that right and open it again."
                ) from trouble
    return None


def _news(file: Reader, when: datetime, cause: str, kept: Backup | None, *, whole: bool = True) -> News:
    text = f"{file.path} lacks play that this computer had on {when:%Y-%m-%d at %H:%M}. {cause}"
    if kept is None:
        return News(f"{text} No backup of that play could be made.")
    what = "What this computer had" if whole else "The last backup of that play, which lacks its end,"
    return News(f"{text} {what} is kept for good as {kept.path}", kept.path)


def _backup_that_is_ahead(file: Reader, earlier: Sequence[Backup], migrated: Mapping[int, Backup]) -> Backup | None:
    """The newest, if it has play that the file lacks and has not been kept for that already."""
    if not earlier or file.descends_from(earlier[0].revision):
        return None
    played = earlier[0].played()
    if file.descends_from(played):
        return None
    newest = migrated.get(played, earlier[0])
    if newest.replaced or (newest.format() == 1 and _holds_last_step_of(file, newest)):
        return None
    return newest


def keep_what_was_replaced(file: Reader, folder: Path, earlier: Sequence[Backup], trail: Trail) -> News | None:
    """`earlier` are the backups that were made before this opening, newest first.

    Only play can be missed. Half-typed words and a migration make revisions too, but the file need not have those.
    """
    # With no play since a migration, the backup from before it stands for all that this computer had.
    migrated = {backup.revision: backup for backup in earlier if backup.before_migration}
    newest = _backup_that_is_ahead(file, earlier, migrated)
    end = trail.end()
    if end and end.played not in migrated and not file.descends_from(end.played):
        if newest and newest.played() == end.played:
            return _news(file, end.when, _REPLACED, backups.keep_as_replaced(newest))
        if rebuilt := _keep_end_of(trail, file, folder, end.when):
            return _news(file, end.when, _REPLACED, rebuilt, whole=rebuilt.played() == end.played)
        kept = backups.keep_as_replaced(newest) if newest else None
        return _news(file, end.when, _REPLACED, kept, whole=False)
    if newest:
        cause = _REPLACED_OR_UNDONE if newest.format() == 1 else _REPLACED
        return _news(file, newest.when, cause, backups.keep_as_replaced(newest))
    return None
