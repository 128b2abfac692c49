"""Reading a campaign. Whatever is read is checked, and opening reads nothing that grows with the history."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gm_companion import content
from gm_companion.model.game import Game
from gm_companion.model.log import Entry
from gm_companion.model.names import fold_text
from gm_companion.model.records import CAMPAIGN, Campaign, Id, Record
from gm_companion.storage import database, migrations, schema
from gm_companion.storage.errors import Trouble, damaged
from gm_companion.storage.patches import Patch

_BODY = "ifnull(CAST(body AS BLOB), x'')"  # bytes, whatever the column holds

_Token = Annotated[int, Meta(ge=0)]
_entries = msgspec.json.Decoder(Entry)
_patches = msgspec.json.Decoder(list[Patch])


class Logged(Struct, frozen=True):
    id: int
    entry: Entry


class Step(Struct, frozen=True, array_like=True):
    title: str
    thread: str
    log_start: Id
    log_end: Id
    packed: str

    @property
    def patches(self) -> list[Patch]:
        return _patches.decode(self.packed)


def picture_hash(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()


class Reader:
    """Steps past `step`, and log entries past `log_end`, have been undone and wait for redo."""

    identity: int
    revision: int
    step: int
    log_end: int

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        """`path` is only for messages, since `db` may be a copy."""
        self.path, self.db = path, db
        with database.plain_errors(path):
            # Anything more, such as a trigger, would be someone else's code.
            if {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")} != set(schema.TABLES):
                raise damaged(path, "its tables are not a campaign's")
            rows = msgspec.convert(
                db.execute("SELECT * FROM position").fetchall(), tuple[tuple[_Token, _Token, Id, Id]]
            )
            self.identity, self.revision, self.step, self.log_end = rows[0]
            campaign = msgspec.json.decode(
                self.one(f"SELECT {_BODY} FROM records WHERE id = ?", CAMPAIGN), type=Campaign
            )
            if campaign.game not in content.GAMES:
                raise Trouble(f"{path} is for a game that this version does not know. Update the app to open it.")
            self.game: Game[Any] = content.game(campaign.game)
            self._check_ends(campaign)

    def _check_ends(self, campaign: Campaign) -> None:
        if (last := self.one("SELECT max(id) FROM records")) >= campaign.next_id:
            raise damaged(self.path, f"record {last} has an id that was never given out")
        shelf = self.one("SELECT min(shelf) FROM records")
        for _ in self.game.record_types:
            if shelf is not None:
                self.kind(shelf)
                shelf = self.one("SELECT min(shelf) FROM records WHERE shelf > ?", shelf)
        if shelf is not None:
            raise damaged(self.path, f"it has an unknown shelf, {shelf!r:.40}")
        if self.step and self.read_step(self.step).log_end != self.log_end:
            raise damaged(self.path, "its log and its undo history disagree")
        if self.log_end:
            self.one("SELECT id FROM log WHERE id = ?", self.log_end)

    def reading(self) -> AbstractContextManager[None]:
        return database.plain_errors(self.path)

    def one(self, sql: str, *values: object) -> Any:
        row = self.db.execute(sql, values).fetchone()
        if row is None:
            raise damaged(self.path, "a part of it is missing")
        return row[0]

    def kind(self, shelf: str) -> type[Record]:
        if shelf not in self.game.record_types:
            raise damaged(self.path, f"it has an unknown shelf, {shelf!r:.40}")
        return self.game.record_types[shelf]

    def load(self, shelf: str, home: int) -> list[Record]:
        with self.reading():
            decode = msgspec.json.Decoder(self.kind(shelf)).decode
            sql = f"SELECT id, {_BODY} FROM records WHERE shelf = ? AND home = ? ORDER BY id"
            records = []
            for id, body in self.db.execute(sql, (shelf, home)).fetchall():
                record = decode(body)
                if (record.id, record.home) != (id, home) or not id:
                    raise damaged(self.path, f"{shelf} {id} disagrees with its row about its id or home")
                records.append(record)
            return records

    def record(self, patch: Patch) -> Record | None:
        """The one that this patch concerns."""
        row = self.db.execute(f"SELECT {_BODY} FROM records WHERE id = ?", (patch.id,)).fetchone()
        return msgspec.json.decode(row[0], type=self.kind(patch.shelf)) if row else None

    def read_step(self, step: int) -> Step:
        row = self.db.execute("SELECT title, thread, log_start, log_end, patches FROM steps WHERE id = ?", (step,))
        if (found := row.fetchone()) is None:
            raise damaged(self.path, f"undo step {step} is missing")
        return msgspec.convert(found, Step)

    def title(self, step: int) -> str | None:
        """None before the first step and after the last."""
        with self.reading():
            if 0 < step <= max(self.step, self.one("SELECT ifnull(max(id), 0) FROM steps")):
                return self.read_step(step).title
            return None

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
        with self.reading():
            sql = f"SELECT id, {_BODY} FROM log WHERE {where} ORDER BY id DESC LIMIT ?"
            rows = self.db.execute(sql, (*(value for _, value in tests), most)).fetchall()
            found = [Logged(id, _entries.decode(body)) for id, body in reversed(rows)]
            self.check_events({logged.entry.event for logged in found})
            return found

    def check_events(self, events: set[str]) -> None:
        if unknown := events.difference(self.game.phrases):
            raise damaged(self.path, f"its log has an unknown event, {min(unknown)!r:.40}")

    def has_picture(self, digest: str) -> bool:
        with self.reading():
            return bool(self.one("SELECT count(*) FROM pictures WHERE hash = ?", digest))

    def picture(self, digest: str) -> bytes:
        """Empty for an empty digest. One that is missing or altered raises Damaged."""
        if not digest:
            return b""
        with self.reading():
            row = self.db.execute("SELECT CAST(data AS BLOB) FROM pictures WHERE hash = ?", (digest,)).fetchone()
            if row is None or picture_hash(row[0] or b"") != digest:
                raise damaged(self.path, f"picture {digest!s:.12} is {'corrupt' if row else 'missing'}")
            return bytes(row[0] or b"")


def open_to_read(path: Path, *, private: bool = False) -> sqlite3.Connection:
    """In the current format, with the file left as it is. A `private` copy neither sees a writer nor holds one up."""
    database.check_header(path)
    db = database.open_untouched(path)
    try:
        outdated = migrations.outdated(path, db)
        if private or outdated:
            with closing(db) as original:
                db = database.private_copy(original)
        if outdated:
            migrations.migrate(path, db)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def read(path: Path, *, private: bool = False) -> Iterator[Reader]:
    with database.plain_errors(path), closing(open_to_read(path, private=private)) as db:
        yield Reader(path, db)
