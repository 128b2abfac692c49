"""Reading a campaign. Whatever is read is verified, and opening reads nothing that grows with the history."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from gm_companion import content
from gm_companion.model.game import Game
from gm_companion.model.log import Entry
from gm_companion.model.names import fold_for_search
from gm_companion.model.records import CAMPAIGN, Campaign, Record
from gm_companion.storage import database, rows, schema
from gm_companion.storage.errors import Trouble, damaged
from gm_companion.storage.patches import Fields, Patch
from gm_companion.storage.rows import BEFORE_THE_LOG, LogRow, RecordRow, Sitting, Step

_BATCH = 200
_MOST_WORDS = 50  # of a search
read_entry = msgspec.json.Decoder(Entry).decode


class Logged(Struct, frozen=True):
    id: int
    entry: Entry


def picture_hash(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()


class Reader:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        """`path` is only for messages, since `db` may be a copy."""
        self.path = path
        self.db = db
        with database.plain_errors(path):
            # Anything more, such as a trigger, would be someone else's code.
            if {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")} != set(schema.TABLES):
                raise damaged(path, "its tables are not a campaign's")
            self.position = rows.position(db)
            campaign = msgspec.json.decode(rows.get(db, RecordRow, CAMPAIGN).body, type=Campaign)
            if campaign.game not in content.GAMES:
                raise Trouble(f"{path} is for a game that this version does not know. Update the app to open it.")
            self.game: Game[Any] = content.game(campaign.game)
            self._need_sound_ends(campaign)

    @property
    def identity(self) -> int:
        return self.position.identity

    @property
    def revision(self) -> int:
        return self.position.revision

    @property
    def step(self) -> int:
        """The last that is in force. Later ones have been undone, and wait for redo."""
        return self.position.step

    @property
    def log_end(self) -> int:
        return self.position.log_end

    @property
    def seam(self) -> int:
        """Where the latest amendment in force rejoined the log, or 0. While this stays the same, so does the past."""
        with self.reading():
            return self.log_row(self.log_end).seam

    def descends_from(self, revision: int) -> bool:
        """Whether the campaign stands at that revision, or once did."""
        if self.position.sitting <= revision <= self.revision:
            return True
        with self.reading():
            nearest = rows.select(self.db, Sitting, "WHERE id <= ? ORDER BY id DESC LIMIT 1", revision)
            return any(revision <= sitting.last for sitting in nearest)

    def _need_sound_ends(self, campaign: Campaign) -> None:
        if (last := self.one("SELECT max(id) FROM records")) >= campaign.next_id:
            raise damaged(self.path, f"record {last} has an id that was never given out")
        # One index look-up for each shelf, where DISTINCT would read every record.
        shelf = self.one("SELECT min(shelf) FROM records")
        for _ in self.game.record_types:
            if shelf is not None:
                self.kind(shelf)
                shelf = self.one("SELECT min(shelf) FROM records WHERE shelf > ?", shelf)
        if shelf is not None:
            raise damaged(self.path, f"it has an unknown shelf, {shelf!r:.40}")
        if self.step and self.read_step(self.step).log_end != self.log_end:
            raise damaged(self.path, "its log and its undo history disagree")
        self.log_row(self.log_end)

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
            query = "SELECT * FROM records WHERE shelf = ? AND home = ? ORDER BY id"
            records = []
            total = 0
            # The cursor has no name, or an error's traceback would keep it, and its lock, while play goes on.
            for columns in self.db.execute(query, (shelf, home)).fetchall():
                row = RecordRow.verified(columns)
                record = decode(row.body)
                if (record.id, record.home) != (row.id, home) or row.shelf != shelf or not row.id:
                    raise damaged(self.path, f"{shelf} {row.id} disagrees with its row about its id or home")
                records.append(record)
                total += columns[-1]
            # Damage to the index, or to an id, hides a record without touching it.
            if total != self.one("SELECT ifnull(max(total), 0) FROM shelves WHERE shelf = ? AND home = ?", shelf, home):
                raise damaged(self.path, f"a record is missing from its {shelf} shelf, or is there by mistake")
            return records

    def record(self, patch: Patch) -> Record | None:
        """The one that this patch concerns."""
        row = rows.find(self.db, RecordRow, patch.id)
        return msgspec.json.decode(row.body, type=self.kind(patch.shelf)) if row else None

    def body(self, id: int) -> Fields | None:
        row = rows.find(self.db, RecordRow, id)
        return msgspec.json.decode(row.body, type=Fields) if row else None

    def read_step(self, step: int) -> Step:
        return rows.get(self.db, Step, step)

    def steps(self, first: int, last: int) -> list[Step]:
        return rows.span(self.db, Step, first, last)

    def title(self, step: int) -> str | None:
        """None before the first step and after the last."""
        with self.reading():
            return self.read_step(step).title if 0 < step <= self.position.last_step else None

    def log_row(self, id: int) -> LogRow:
        return rows.get(self.db, LogRow, id) if id else BEFORE_THE_LOG

    def log_rows(self, after: int, last: int) -> list[LogRow]:
        return rows.span(self.db, LogRow, after + 1, last)

    def log(
        self,
        most: int = -1,
        *,
        before: int | None = None,
        night: int | None = None,
        public: bool = False,
        words: Sequence[str] = (),
    ) -> list[Logged]:
        """The latest entries that fit, oldest first. `words` must all occur, whatever their case, width or accents."""
        with self.reading():
            last = self.log_end if before is None else self._last_before(before)
            if words:
                found = self._searched(last, most, night, public=public, words=words)
            else:
                found = self._backwards(last, most, night, public=public)
            if most >= 0:
                found = islice(found, most)
            newest_first = [Logged(row.id, read_entry(row.body)) for row in found]
            self.need_known_events({logged.entry.event for logged in newest_first})
            return newest_first[::-1]

    def _stretches(self, last: int) -> Iterator[range]:
        """The ids of the entries that lead up to this row, the latest stretch first. Seams divide them."""
        while last:
            seam = self.log_row(last).seam
            if not 0 <= seam <= last:
                raise damaged(self.path, f"log entry {last} leads nowhere")
            yield range(seam + 1, last + 1)
            last = self.log_row(seam).goes_on_from if seam else 0

    def _last_before(self, id: int) -> int:
        """Never an entry that an amendment has replaced."""
        earlier = (min(each.stop, id) - 1 for each in self._stretches(self.log_end) if each.start < id)
        return next(earlier, 0)

    def _searched(
        self, last: int, most: int, night: int | None, *, public: bool, words: Sequence[str]
    ) -> Iterator[LogRow]:
        tests: list[tuple[str, object]] = [("instr(words, ?)", fold_for_search(word)) for word in words[:_MOST_WORDS]]
        if night is not None:
            tests.append(("night = ?", night))
        if public:
            tests.append(("public = ?", 1))
        where = " AND ".join(test for test, _ in tests)
        query = f"WHERE id >= ? AND id < ? AND {where} ORDER BY id DESC LIMIT ?"
        for ids in self._stretches(last):
            yield from rows.select(self.db, LogRow, query, ids.start, ids.stop, *(value for _, value in tests), most)

    def _backwards(self, last: int, most: int, night: int | None, *, public: bool) -> Iterator[LogRow]:
        """Each entry leads to the one before it that fits, so none can be passed over unseen."""
        batch = most if 0 < most < _BATCH else _BATCH
        while last:
            row = self.log_row(last)
            if night not in (None, row.night):
                earlier = row.before_night
            elif public:
                earlier = row.last_public
                if row.public:
                    yield row
            elif row.is_seam:
                earlier = row.goes_on_from
            else:
                earlier = max(last - batch, row.seam, 0 if night is None else row.before_night)
                yield from reversed(self.log_rows(earlier, last))
            if not 0 <= earlier < last:
                raise damaged(self.path, f"log entry {last} leads nowhere")
            last = earlier

    def need_known_events(self, events: set[str]) -> None:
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
