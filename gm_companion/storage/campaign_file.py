"""One open campaign: its records, its log and its undo history."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from gm_companion.folders import data_folder
from gm_companion.model import limits
from gm_companion.model.command import Command, Outcome
from gm_companion.model.log import Entry, tell
from gm_companion.model.names import fold_for_search
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change
from gm_companion.storage import ancestry, backups, branches, database, migrations, rows
from gm_companion.storage.database import plain_errors
from gm_companion.storage.errors import BadRow, Damaged, News, Trouble, Unsaved, damaged
from gm_companion.storage.faults import faults_in
from gm_companion.storage.lock import Lock
from gm_companion.storage.opening import open_to_read, open_untouched
from gm_companion.storage.patches import Patch, patches_of, read_patches, replayed
from gm_companion.storage.paths import real_path
from gm_companion.storage.reader import Logged, Reader, picture_hash
from gm_companion.storage.rows import LogRow, Position, Step, as_json, token
from gm_companion.storage.stored_commands import move_of, with_move
from gm_companion.storage.story import Amendment, Retold
from gm_companion.storage.trail import Trail
from gm_companion.storage.writes import Write, ids_dropped, rows_put

__all__ = ["CampaignFile", "Logged"]

_OVERWRITTEN = "another program overwrote or changed it while it was open"
_WRITABLE = 0o222  # by anybody


def _touched(now: os.stat_result, seen: os.stat_result) -> bool:
    """Both times count: a sync client sets mtime as it likes, and on Windows ctime is when the file was made."""
    return (now.st_ctime_ns, now.st_mtime_ns) != (seen.st_ctime_ns, seen.st_mtime_ns)


class CampaignFile(Reader):
    read_only: str | None = None
    """Why nothing can be saved here, if that was so on opening."""

    def __init__(self, path: Path, *, write: bool = True) -> None:
        self.path = path = real_path(path)
        self.news: list[News] = []  # what the GM has yet to be told
        self._writing = threading.RLock()  # so that a backup's thread never judges the journal of a commit under way
        self._next_revision = token()  # each opening counts on from a number of its own
        with backups.offering(path), plain_errors(path, "opened"), ExitStack() as stack:
            database.need_campaign_header(path)
            self._seen = self._opened = path.stat()
            self.read_only = self._take_lock(stack) if write else "it was opened for reading"
            self.mind_journal()
            db = open_to_read(path, self.news.append) if self.read_only else database.connect(path)
            stack.enter_context(closing(db))
            before_migration = None if self.read_only else self._migrate(db)
            with database.transaction(db, "DEFERRED"):
                super().__init__(path, db)
                self._data_version: int | None = database.pragma(db, "data_version")
            self.backup_folder = backups.folder_of(path, self.identity)
            self.trail = stack.enter_context(closing(Trail(None if self.read_only else self.backup_folder)))
            if not self.read_only:
                self._keep_replaced_play(before_migration)
            self._opened_at = self.revision
            stack.callback(self._drop_own_typing)
            self._held = stack.pop_all()

    def _migrate(self, db: sqlite3.Connection) -> backups.Backup | None:
        """Returns the backup that it has made, if it made one."""
        database.need_full_length(self.path, db)
        if not migrations.outdated(self.path, db):
            return None
        made = backups.before_migration(self.path, db)
        migrations.migrate(self.path, db, lambda: faults_in(Reader(self.path, db)))
        return made

    def _keep_replaced_play(self, made_just_now: backups.Backup | None) -> None:
        earlier = [each for each in backups.in_folder(self.backup_folder) if each != made_just_now]
        if news := ancestry.keep_what_was_replaced(self, self.backup_folder, earlier, self.trail):
            self.news.append(news)
        end = self.trail.end()
        leads_here = end is not None and end.revision == self.revision
        self.trail.forget_before(earlier[0].revision if earlier and leads_here else None)

    def mind_journal(self) -> None:
        """Comes before SQLite reads the file, on any thread, since a stale journal can also arrive during play."""
        with self._writing:
            if not self.read_only and database.has_hot_journal(self.path):
                from gm_companion.storage import journals

                if news := journals.settle(self.path):
                    self.news.append(news)

    def _take_lock(self, stack: ExitStack) -> str | None:
        """Or says why the file cannot be written."""
        if self.path.is_relative_to(backups.root()):
            return "it is a backup"
        if not self._opened.st_mode & _WRITABLE or not os.access(self.path, os.W_OK):
            return "it is read-only"
        try:
            stack.callback(Lock(self.path).release)
        except (sqlite3.Error, OSError):
            return "its folder is read-only or full"
        return None

    def close(self) -> None:
        self._held.close()

    def _unsaved(self, cause: str) -> Unsaved:
        return Unsaved(
            f"Nothing was done, since {self.path} cannot be saved to: {cause}. "
            "Use Save a Copy to carry on in another place."
        )

    def _stat(self) -> os.stat_result | None:
        try:
            return self.path.stat()
        except OSError:
            return None

    def _need_unchanged(self) -> None:
        """Raises Unsaved unless the connection still reads what this process left there."""
        now = self._stat()
        if now and not self.db.in_transaction:
            self.mind_journal()
        # SQLite trusts its cache while a counter is the same, as it may be in an overwritten file.
        if not now or _touched(now, self._seen):
            self.db.execute("PRAGMA shrink_memory")
        try:
            revision = self.db.execute("SELECT revision FROM position").fetchone()
            data_version = database.pragma(self.db, "data_version")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if database.cause(error) or isinstance(error, sqlite3.ProgrammingError):
                raise
            raise self._unsaved(_OVERWRITTEN) from error
        if revision != (self.revision,) or self._data_version not in (None, data_version):
            raise self._unsaved(_OVERWRITTEN)
        self._seen = now or self._seen
        self._data_version = data_version

    @contextmanager
    def reading(self) -> Iterator[None]:
        with backups.offering(self.path), plain_errors(self.path):
            self._need_unchanged()
            yield

    def need_writable(self) -> None:
        if self.read_only:
            raise self._unsaved(self.read_only)
        now = self._stat()
        if not now:
            raise self._unsaved("it was moved or deleted while open")
        if not os.path.samestat(now, self._opened):
            raise self._unsaved("another program replaced it while it was open")
        if not now.st_mode & _WRITABLE:
            raise self._unsaved("it is read-only")
        with plain_errors(self.path):
            self.mind_journal()
        if _touched(now, self._seen):
            self._need_unchanged()  # before BEGIN meets whatever is there now

    def _write(self, write: Write) -> None:
        with self._writing, backups.offering(self.path), plain_errors(self.path):
            try:
                self.need_writable()
                with database.transaction(self.db):
                    self._need_unchanged()
                    position = write.apply(self.db)
            except sqlite3.Error as error:
                landed = self._landed(write, error)
                if not landed:
                    if database.error_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                        self._need_unchanged()
                    if cause := database.cause(error):
                        raise self._unsaved(cause) from error
                    raise
                position = landed
        self.trail.add(self.revision, write, position.played)
        self.position = position
        self._next_revision = write.revision + 1
        self._seen = self._stat() or self._seen

    def _landed(self, write: Write, error: sqlite3.Error) -> Position | None:
        """COMMIT can fail after it has taken effect, as when the folder cannot be flushed."""
        if not database.error_name(error).startswith(("SQLITE_IOERR", "SQLITE_FULL")):
            return None
        self._data_version = None  # SQLite's own recovery moves it on
        with suppress(sqlite3.Error, BadRow):
            if (position := rows.position(self.db)).revision == write.revision:
                return position
        return None

    def commit(self, command: Command | None, outcome: Outcome, night: int) -> list[Logged]:
        """Writes the changed records, the log entries and the undo step, all or none.

        With no `command` there is nothing to play again, as when a roll only waits for its dice.
        """
        logged = [Logged(id, entry) for id, entry in enumerate(outcome.entries, self.log_end + 1)]
        log_end = self.log_end + len(logged)
        try:
            with self.reading():
                so_far = self._step_for(outcome)
                is_typed_on = command and command.thread and so_far.id == self.step
                typed_over = branches.typed_over(so_far.title, outcome.changes) if is_typed_on else []
                log = self._log_rows(self.log_row(self.log_end), outcome.entries, night)
                patches = as_json(patches_of(outcome.changes, read_patches(so_far.patches)))
            commands = with_move(so_far.commands, move_of(command, outcome)) if command else so_far.commands
            is_first_done = command is not None and so_far.commands == "[]"  # until now it has at most waited for dice
            step = Step(
                id=so_far.id,
                title=outcome.title if is_first_done else so_far.title,
                thread=outcome.leaves_open,
                log_start=so_far.log_start,
                log_end=log_end,
                patches=patches,
                commands=commands,
            )
            self._put_step(step, outcome.changes, log, typed_over)
        except UnicodeEncodeError:
            raise Refusal("That text holds a character that is not valid Unicode.") from None
        return logged

    def amend(self, title: str, first: Step, retold: Sequence[Retold], changes: Sequence[Change]) -> None:
        """One more step, by which `retold` takes the place of the story from `first` on. Nothing is deleted.

        `changes` lead from the campaign as it stands to where the corrected story ends.
        """
        with self.reading():
            log = [self.log_row(first.log_start).resumed_at(self.log_end + 1)]
        steps = []
        for each in retold:
            log_start = log[-1].id
            log += self._log_rows(log[-1], each.entries, each.night)
            patches = as_json(patches_of(each.changes))
            steps.append(Step(each.number, each.title, "", log_start, log[-1].id, patches, each.commands))
        step = Step(
            id=self.step + 1,
            title=title,
            thread="",
            log_start=self.log_end,
            log_end=log[-1].id,
            patches=as_json(patches_of(changes)),
            commands="[]",
            amends=as_json(Amendment(first.id, steps)),
        )
        self._put_step(step, changes, log)

    def _put_step(
        self, step: Step, changes: Sequence[Change], log: list[LogRow], typed_over: Sequence[branches.Branch] = ()
    ) -> None:
        """It takes the place of all that waits for redo, of which whatever the GM wrote is kept."""
        with self.reading():
            undone = branches.undone(self)
            kept = branches.as_rows(self, [*branches.overwritten(self, undone.writings), *typed_over])
        write = Write(
            revision=self._next_revision,
            step=step.id,
            log_end=step.log_end,
            put=rows_put(changes),
            dropped=ids_dropped(changes),
            new_step=step,
            log=log,
            branches=kept,
        )
        self._write(write)
        if undone.damaged:
            self.news.append(self._damaged_step_dropped())

    def _damaged_step_dropped(self) -> News:
        return News(
            f"An undone action in {self.path} was damaged, and new play has taken its place. "
            "If you wrote something in it, only a backup can bring that back."
        )

    def _step_for(self, outcome: Outcome) -> Step:
        """The last step if the outcome joins it, or else a new and empty one."""
        if outcome.continues and self.step and (last := self.read_step(self.step)).thread == outcome.continues:
            return last
        return Step(
            id=self.step + 1,
            title=outcome.title,
            thread="",
            log_start=self.log_end,
            log_end=self.log_end,
            patches="[]",
            commands="[]",
        )

    def _log_rows(self, last: LogRow, entries: Sequence[Entry], night: int) -> list[LogRow]:
        found = [last]
        for entry in entries:
            # `words` is only an index for search. What is shown is always told afresh from the record.
            line = tell(entry, self.game.phrases, rolls=False)
            words = fold_for_search(" ".join((line.text, *(throw.verdict for throw in entry.throws))))
            found.append(found[-1].followed_by(night, public=entry.public, words=words, body=as_json(entry)))
        return found[1:]

    def travel(self, *, forward: bool, verify: Callable[[list[Change]], object] = len) -> list[Change]:
        """Redoes the next step, or undoes the last, unless `verify` raises."""
        with self.reading():
            step = self.read_step(self.step + 1 if forward else self.step)
            here, there = (step.log_start, step.log_end) if forward else (step.log_end, step.log_start)
            if here != self.log_end or step.log_start > step.log_end:
                raise damaged(self.path, "its log and its undo history disagree")
            self.log_row(there)
            changes = [self._replay(patch, forward=forward) for patch in read_patches(step.patches)]
            changes = [change for change in changes if change.before or change.after]
            verify(changes)
        write = Write(
            revision=self._next_revision,
            step=self.step + 1 if forward else self.step - 1,
            log_end=there,
            put=rows_put(changes),
            dropped=ids_dropped(changes),
        )
        self._write(write)
        return changes

    def _replay(self, patch: Patch, *, forward: bool) -> Change:
        before = self.record(patch)
        return Change(before, replayed(before, self.kind(patch.shelf), patch, forward=forward))

    def store_picture(self, data: bytes) -> str:
        if len(data) > limits.PICTURE_BYTES:
            raise Refusal(f"A picture can be at most {limits.PICTURE_BYTES / 1e6:g} MB. Choose a smaller one.")
        digest = picture_hash(data)
        self._write(Write(revision=self._next_revision, step=self.step, log_end=self.log_end, picture=(digest, data)))
        return digest

    def keep_typing(self, typing: str) -> None:
        """It is no step, and the next write of any kind drops it."""
        if typing != self.position.typing:
            self._write(Write(revision=self._next_revision, step=self.step, log_end=self.log_end, typing=typing))

    def drop_typing(self) -> None:
        """If the campaign cannot be written, an empty file records the drop, since it needs no room on a full disk."""
        try:
            self.keep_typing("")
        except Trouble:
            with suppress(OSError):
                self._sign_of_dropping().touch()

    def _sign_of_dropping(self) -> Path:
        """Named after the revision alone, so that it holds for the file's backups too, and wherever it is moved."""
        return data_folder() / f"dropped-typing-{self.revision:x}"

    def typing_left(self) -> str:
        """What was being typed when the app was last killed, unless the GM had dropped it."""
        if self.position.typing and self._sign_of_dropping().exists():
            return ""
        return self.position.typing

    def _has_own_typing(self) -> bool:
        return bool(self.position.typing) and self.revision != self._opened_at

    def _drop_own_typing(self) -> None:
        """The window closes only once all that was typed is saved somewhere or knowingly dropped."""
        if self._has_own_typing():
            self.drop_typing()

    @contextmanager
    def _new_copy(self, path: Path) -> Iterator[sqlite3.Connection]:
        with database.new_file(path) as copy:
            yield copy
            if self._has_own_typing():  # the window has the whole of it, and the file perhaps only its start
                rows.put_position(copy, replace(rows.position(copy), typing=""))

    def save_copy(self, path: Path) -> None:
        """A whole campaign with every action so far, whatever has become of the file."""
        with backups.offering(self.path):
            try:
                with plain_errors(self.path):
                    self._need_unchanged()
                with self._new_copy(path) as copy:
                    database.copy(self.db, copy)
                    backups.need_whole(self.path, copy)
            except Trouble as trouble:
                if backup := self._backup_on_trail():
                    self._rebuild(backup, path)
                elif isinstance(trouble, Unsaved):
                    raise Damaged(f"No whole copy of {self.path} can be made: {_OVERWRITTEN}.") from trouble
                else:
                    raise

    def _backup_on_trail(self) -> backups.Backup | None:
        for backup in backups.in_folder(self.backup_folder):
            on_trail = backup.revision == self.revision or self.trail.starts_from(backup.revision)
            if on_trail and backups.is_good(backup):
                return backup
        return None

    def _rebuild(self, backup: backups.Backup, path: Path) -> None:
        with self._new_copy(path) as copy, closing(open_untouched(backup.path)) as source:
            database.copy(source, copy)
            self.trail.replay(copy, backup.revision)
            if backups.need_whole(self.path, copy).revision != self.revision:
                raise Damaged(f"No whole copy of {self.path} can be made: its latest actions cannot be read.")
