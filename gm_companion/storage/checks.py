"""Finding what is wrong with a campaign, or would be after a change."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import msgspec

from gm_companion.model import integrity
from gm_companion.model.log import Entry
from gm_companion.model.records import PARTY, Character, Encounter, Night, Note, Record, Template, Unit, Zone
from gm_companion.model.state import Change, State
from gm_companion.storage.errors import Damaged
from gm_companion.storage.patches import Patch, replayed
from gm_companion.storage.reader import Reader

CAST = (Unit, Character, Zone)
"""The kinds of record that live in an encounter."""

Pace = Callable[[], object]
"""Called between short spells of work, to give way to other threads or to raise."""

_MOST_FAULTS = 20
_BATCH = 200
_RECENT_STEPS = 500
_COLUMNS = {
    "records": {"shelf": "text", "home": "integer", "body": "text"},
    "steps": {"title": "text", "thread": "text", "log_start": "integer", "log_end": "integer", "patches": "text"},
    "log": {"night": "integer", "public": "integer", "words": "text", "body": "text"},
    "pictures": {"hash": "text", "data": "blob"},
}


def portrait_of(record: Record | None) -> str:
    character = record.character if isinstance(record, Template) else record
    return character.portrait if isinstance(character, Character) else ""


def home_faults(state: State, home: int) -> Iterator[str]:
    if encounter := state.of(Encounter).get(home):
        yield from integrity.encounter_faults(state, encounter)
    elif any(state.of(kind, home) for kind in CAST):
        yield "some records belong to an encounter that is missing"


def faults_after(state: State, changes: Sequence[Change]) -> Iterator[str]:
    """What these changes would break."""
    for change in changes:
        if isinstance(change.after, Template):
            yield from integrity.template_faults(change.after)
    # Notes and the library may be many, and nothing points at them.
    after = state.after(change for change in changes if not isinstance(change.record, Note | Template))
    yield from integrity.campaign_faults(after)
    records = [record for change in changes for record in (change.before, change.after) if record]
    for home in {record.id if isinstance(record, Encounter) else record.home for record in records} - {0}:
        yield from home_faults(after, home)
    if gone := state.of(Character, PARTY).keys() - after.of(Character, PARTY).keys():
        for home in after.of(Encounter):
            if any(unit.character in gone for unit in after.of(Unit, home).values()):
                yield from home_faults(after, home)


def _page_faults(reader: Reader) -> Iterator[str]:
    yield from (fault for (fault,) in reader.db.execute("PRAGMA integrity_check(5)").fetchall() if fault != "ok")
    for table, columns in _COLUMNS.items():
        wrong = " OR ".join(f"typeof({column}) != '{kind}'" for column, kind in columns.items())
        if row := reader.db.execute(f"SELECT rowid FROM {table} WHERE {wrong} LIMIT 1").fetchone():
            yield f"row {row[0]} of its {table} holds a value of the wrong type"


def _record_faults(reader: Reader, pace: Pace) -> Iterator[str]:
    state = State(reader.game, reader.load)
    if found := list(integrity.campaign_faults(state)):
        yield from found
        return
    homes: dict[int, list[type[Record]]] = {home: [] for home in state.of(Encounter)}
    for shelf, home in reader.db.execute("SELECT DISTINCT shelf, home FROM records").fetchall():
        homes.setdefault(home, []).append(reader.kind(shelf))
    for home, kinds in sorted(homes.items()):
        pace()
        here = state if home <= PARTY else state.after(())  # so that one encounter at a time is in memory
        for kind in kinds:
            if bool(home) != issubclass(kind, CAST):
                yield f"a {kind.shelf} is kept in the wrong place"
            for digest in {portrait_of(record) for record in here.of(kind, home).values()}:
                if digest and not reader.has_picture(digest):
                    yield f"picture {digest:.12} is missing"
        if home:
            yield from home_faults(here, home)
    for template in state.of(Template).values():
        yield from integrity.template_faults(template)
    if any(note.night and note.night not in state.of(Night) for note in state.of(Note).values()):
        yield "a note belongs to a game night that is missing"


def _batches(reader: Reader, table: str, columns: str, pace: Pace) -> Iterator[bytes]:
    """Rows joined into JSON arrays by SQLite, so that Python holds the GIL only in short spells."""
    joined = f"'[' || group_concat('[' || {columns} || ']') || ']'"
    sql = f"SELECT CAST({joined} AS BLOB) FROM {table} WHERE id BETWEEN ? AND ?"
    for first in range(1, reader.one(f"SELECT count(*) FROM {table}") + 1, _BATCH):
        pace()
        yield reader.one(sql, first, first + _BATCH - 1)


def _history_faults(reader: Reader, pace: Pace) -> Iterator[str]:
    for table in ("log", "steps"):
        if reader.one(f"SELECT min(id) != 1 OR max(id) != count(*) FROM {table}"):
            yield f"rows are missing from its {table}"
            return
    # Each step's share of the log begins where the last one's ends, and the last ends with the log.
    if reader.one(
        "SELECT count(*) FROM steps AS this LEFT JOIN steps AS next ON next.id = this.id + 1"
        " WHERE this.log_start NOT BETWEEN 0 AND this.log_end"
        " OR this.log_end != ifnull(next.log_start, (SELECT ifnull(max(id), 0) FROM log))"
    ) or (reader.title(reader.step + 1) is not None and reader.read_step(reader.step + 1).log_start != reader.log_end):
        yield "its log and its undo history disagree"
    for batch in _batches(reader, "log", "public || ',' || body", pace):
        entries = msgspec.json.decode(batch, type=list[tuple[int, Entry]])
        reader.check_events({entry.event for _, entry in entries})
        if any(public != entry.public for public, entry in entries):
            yield "a log entry disagrees with its row about whether the players saw it"
    for batch in _batches(reader, "steps", "patches", pace):
        steps = msgspec.json.decode(batch, type=list[tuple[list[Patch]]])
        for shelf in {patch.shelf for (patches,) in steps for patch in patches}:
            reader.kind(shelf)


def _replay_faults(reader: Reader, pace: Pace, most: int | None, *, forward: bool) -> Iterator[str]:
    """Undoes or redoes the steps in memory."""
    last = reader.one("SELECT count(*) FROM steps")
    steps = (range(reader.step + 1, last + 1) if forward else range(reader.step, 0, -1))[:most]
    changes: dict[int, Change] = {}
    for step in steps:
        pace()
        for patch in reader.read_step(step).patches:
            if not (change := changes.get(patch.id)):
                stored = reader.record(patch)
                change = Change(stored, stored)
            changes[patch.id] = Change(
                change.before, replayed(change.after, reader.kind(patch.shelf), patch, forward=forward)
            )
    state = State(reader.game, reader.load)
    for fault in faults_after(state, [change for change in changes.values() if change.before != change.after]):
        yield f"after {'redoing' if forward else 'undoing'}, {fault}"


def faults_in(reader: Reader, pace: Pace = lambda: None, *, steps: int | None = _RECENT_STEPS) -> list[str]:
    """Every row is read, and so many `steps` each way, or all, are replayed."""
    stages = (
        _page_faults(reader),
        _record_faults(reader, pace),
        _history_faults(reader, pace),
        _replay_faults(reader, pace, steps, forward=False),
        _replay_faults(reader, pace, steps, forward=True),
    )
    try:
        with reader.reading():
            for stage in stages:  # each relies on those before it
                if found := list(islice(stage, _MOST_FAULTS)):
                    return found
            for (digest,) in reader.db.execute("SELECT hash FROM pictures").fetchall():
                pace()
                reader.picture(digest)
    except Damaged as damage:
        return [str(damage).removeprefix(f"{reader.path} is damaged: ").removesuffix(".")]
    return []
