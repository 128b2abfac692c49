"""One open campaign: its records, its log and its undo history."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from gm_companion import content
from gm_companion.model.command import Outcome
from gm_companion.model.game import Game
from gm_companion.model.log import Entry, tell
from gm_companion.model.names import fold_text
from gm_companion.model.records import CAMPAIGN, Campaign, Record
from gm_companion.model.state import Change
from gm_companion.storage import database, schema
from gm_companion.storage.database import plain_errors
from gm_companion.storage.errors import Damaged, Trouble
from gm_companion.storage.patches import Fields, Patch, difference, patched

_PUT = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)"
_entries = msgspec.json.Decoder(Entry)
_patches = msgspec.json.Decoder(list[Patch])


class Logged(Struct, frozen=True):
    id: int
    entry: Entry


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _row(record: Record) -> tuple[int, str, int, str]:
    return record.id, record.shelf, record.home, _json(record)


def _fields(record: Record | None) -> Fields | None:
    return msgspec.to_builtins(record) if record else None


def create(path: Path, records: Iterable[Record]) -> None:
    with plain_errors(path), database.new_file(path.absolute()) as db:
        db.execute("BEGIN")
        db.execute(f"PRAGMA application_id={schema.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version={schema.VERSION}")
        for table in schema.TABLES:
            db.execute(table)
        db.execute("INSERT INTO position VALUES (0, 0)")
        db.executemany(_PUT, map(_row, records))
        db.execute("COMMIT")


class CampaignFile:
    """Steps past `step`, and log entries past `log_end`, have been undone and wait for redo."""

    def __init__(self, path: Path, *, write: bool = True) -> None:
        self.path = path = path.resolve()
        self._lock: database.Lock | None = None
        with plain_errors(path):
            self.db = database.open_campaign(path)
        try:
            with plain_errors(path):
                self._lock = database.Lock(path) if write else None
                self._read_head()
        except BaseException:
            self.close()
            raise

    def _read_head(self) -> None:
        self._data_version = self._one("PRAGMA data_version")
        self.step: int = self._one("SELECT step FROM position")
        self.log_end: int = self._one("SELECT log_end FROM position")
        key = msgspec.json.decode(self._one("SELECT body FROM records WHERE id = ?", CAMPAIGN), type=Campaign).game
        if key not in content.GAMES:
            raise Trouble(f"{self.path} is for a game that this version does not know. Update the app to open it.")
        self.game: Game[Any] = content.game(key)

    def _one(self, sql: str, *values: object) -> Any:
        row = self.db.execute(sql, values).fetchone()
        if row is None:
            raise Damaged(f"{self.path} is damaged: a part of it is missing.")
        return row[0]

    def close(self) -> None:
        self.db.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    def load(self, shelf: str, home: int) -> list[Record]:
        decode = msgspec.json.Decoder(self.game.record_types[shelf]).decode
        with plain_errors(self.path):
            rows = self.db.execute("SELECT body FROM records WHERE shelf = ? AND home = ? ORDER BY id", (shelf, home))
            return [decode(body) for (body,) in rows]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with plain_errors(self.path):
            self.db.execute("BEGIN IMMEDIATE")
            try:
                if self._one("PRAGMA data_version") != self._data_version:
                    raise Trouble(f"{self.path} was changed by another program. Open it again.")
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    def _write(self, changes: Sequence[Change], step: int, log_end: int) -> None:
        self.db.executemany(_PUT, [_row(change.after) for change in changes if change.after])
        self.db.executemany("DELETE FROM records WHERE id = ?", [(c.record.id,) for c in changes if not c.after])
        self.db.execute("UPDATE position SET step = ?, log_end = ?", (step, log_end))

    def commit(self, outcome: Outcome, night: int) -> list[Logged]:
        """Writes the changed records, the log entries and the undo step, all or none."""
        logged = [Logged(id, entry) for id, entry in enumerate(outcome.entries, self.log_end + 1)]
        log_end = self.log_end + len(logged)
        step, title, log_start = self.step + 1, outcome.title, self.log_end
        patches: dict[int, Patch] = {}
        with self._writing():
            self.db.execute("DELETE FROM steps WHERE id > ?", (self.step,))
            self.db.execute("DELETE FROM log WHERE id > ?", (self.log_end,))
            sql = "SELECT id, title, log_start, patches FROM steps WHERE id = ? AND thread = ?"
            if outcome.continues and (last := self.db.execute(sql, (self.step, outcome.continues)).fetchone()):
                step, title, log_start = last[:3]
                patches = {patch.id: patch for patch in _patches.decode(last[3])}
            for change in outcome.changes:
                id, before, after = change.record.id, _fields(change.before), _fields(change.after)
                if id in patches:
                    before = patched(before, patches[id].undo)
                patches[id] = Patch(id, change.record.shelf, difference(after, before), difference(before, after))
            self.db.execute(
                "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?)",
                (step, title, outcome.leaves_open, log_start, log_end, _json(list(patches.values()))),
            )
            self.db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", [self._log_row(row, night) for row in logged])
            self._write(outcome.changes, step, log_end)
        self.step, self.log_end = step, log_end
        return logged

    def _log_row(self, logged: Logged, night: int) -> tuple[int, int, bool, str, str]:
        # `words` is only an index for search. What is shown is always told afresh from the record.
        line = tell(logged.entry, self.game.phrases, rolls=False)
        words = " ".join((line.text, *(throw.verdict for throw in logged.entry.throws)))
        return logged.id, night, logged.entry.public, fold_text(words), _json(logged.entry)

    def title(self, step: int) -> str | None:
        with plain_errors(self.path):
            row = self.db.execute("SELECT title FROM steps WHERE id = ?", (step,)).fetchone()
        return row and str(row[0])

    def travel(self, *, forward: bool) -> list[Change]:
        """Redoes the next step, or undoes the last."""
        step = self.step + forward
        with self._writing():
            log_end = self._one(f"SELECT {'log_end' if forward else 'log_start'} FROM steps WHERE id = ?", step)
            patches = _patches.decode(self._one("SELECT patches FROM steps WHERE id = ?", step))
            changes = [self._replay(patch, patch.redo if forward else patch.undo) for patch in patches]
            changes = [change for change in changes if change.before or change.after]
            self._write(changes, step - (not forward), log_end)
        self.step, self.log_end = step - (not forward), log_end
        return changes

    def _replay(self, patch: Patch, fields: Fields | None) -> Change:
        kind = self.game.record_types[patch.shelf]
        row = self.db.execute("SELECT body FROM records WHERE id = ?", (patch.id,)).fetchone()
        before = msgspec.json.decode(row[0], type=kind) if row else None
        after = patched(_fields(before), fields)
        return Change(before, None if after is None else msgspec.convert(after, kind))

    def log(
        self,
        most: int = -1,
        *,
        before: int | None = None,
        night: int | None = None,
        public: bool = False,
        words: Sequence[str] = (),
    ) -> list[Logged]:
        """The latest entries that fit, oldest first. `words` must all occur, in any case or width."""
        last = self.log_end if before is None else min(self.log_end, before - 1)
        tests = [("id <= ?", last), *(("instr(words, ?)", fold_text(word)) for word in words[:50])]
        if night is not None:
            tests.append(("night = ?", night))
        where = " AND ".join(test for test, _ in tests) + " AND public" * public
        with plain_errors(self.path):
            rows = self.db.execute(
                f"SELECT id, body FROM log WHERE {where} ORDER BY id DESC LIMIT ?",
                (*(v for _, v in tests), most),
            )
            return [Logged(id, _entries.decode(body)) for id, body in rows][::-1]

    def store_picture(self, data: bytes) -> str:
        digest = hashlib.sha256(data).hexdigest()
        with self._writing():
            self.db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (digest, data))
        return digest

    def picture(self, digest: str) -> bytes:
        """Empty if there is none."""
        with plain_errors(self.path):
            row = self.db.execute("SELECT CAST(data AS BLOB) FROM pictures WHERE hash = ?", (digest,)).fetchone()
        return row[0] if row else b""

    def save_copy(self, path: Path) -> None:
        with plain_errors(path), database.new_file(path.absolute()) as copy:
            self.db.backup(copy)
