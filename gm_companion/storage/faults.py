"""Finding what is wrong with a campaign, or would be after a change."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise

import msgspec

from gm_companion.model import integrity
from gm_companion.model.records import PARTY, Character, Encounter, Night, Note, Record, Template, Unit, Zone
from gm_companion.model.state import Change, State
from gm_companion.storage import rows
from gm_companion.storage.errors import Damaged
from gm_companion.storage.patches import read_patches, replayed
from gm_companion.storage.reader import Reader, read_entry
from gm_companion.storage.rows import BEFORE_THE_LOG, BranchRow, LogRow, Step
from gm_companion.storage.story import read_amendment

CAST = (Unit, Character, Zone)
"""The kinds of record that live in an encounter."""

Pace = Callable[[], object]
"""Called between short spells of work, to give way to other threads or to raise."""

_MOST_FAULTS = 20
_BATCH = 100
_RECENT_STEPS = 500


def portrait_of(record: Record | None) -> str:
    character = record.character if isinstance(record, Template) else record
    return character.portrait if isinstance(character, Character) else ""


def home_faults(state: State, home: int) -> Iterator[str]:
    if encounter := state.of(Encounter).get(home):
        yield from integrity.encounter_faults(state, encounter)
    elif any(state.of(kind, home) for kind in CAST):
        yield "some records belong to an encounter that is missing"


def encounter_of(record: Record) -> int:
    """The one that it is or belongs to, or else 0."""
    return record.id if isinstance(record, Encounter) else record.home


def faults_after(state: State, changes: Sequence[Change]) -> Iterator[str]:
    """What these changes would break."""
    for change in changes:
        if isinstance(change.after, Template):
            yield from integrity.template_faults(change.after)
    # Notes and the library may be many, and nothing points at them.
    after = state.after(change for change in changes if not isinstance(change.record, Note | Template))
    yield from integrity.campaign_faults(after)
    records = [record for change in changes for record in (change.before, change.after) if record]
    for home in set(map(encounter_of, records)) - {0}:
        yield from home_faults(after, home)
    if gone := state.of(Character, PARTY).keys() - after.of(Character, PARTY).keys():
        for home in after.of(Encounter):
            if any(unit.character in gone for unit in after.of(Unit, home).values()):
                yield from home_faults(after, home)


def _page_faults(reader: Reader) -> Iterator[str]:
    yield from (fault for (fault,) in reader.db.execute("PRAGMA integrity_check(5)").fetchall() if fault != "ok")
    if reader.one("SELECT count(*) FROM pictures WHERE typeof(hash) != 'text' OR typeof(data) != 'blob'"):
        yield "a picture is of the wrong type"


def _total_faults(reader: Reader) -> Iterator[str]:
    """The other tables' rows have each been verified against their checksums by now."""
    if any(sitting.last < sitting.id for sitting in rows.select(reader.db, rows.Sitting)):
        yield "its ancestry runs backwards"
    if rows.total(reader.db) != reader.position.total:
        yield "its rows do not add up to their total, so some are missing or are of another revision"
    in_fact = "SELECT shelf, home, sum(checksum) FROM records GROUP BY shelf, home"
    if reader.one(f"SELECT count(*) FROM (SELECT * FROM shelves WHERE total IS NOT 0 EXCEPT {in_fact})"):
        yield "a shelf has lost its records"


def _shelf_faults(reader: Reader, state: State, kind: type[Record], home: int) -> Iterator[str]:
    if bool(home) != issubclass(kind, CAST):
        yield f"a {kind.shelf} is kept in the wrong place"
    for digest in {portrait_of(record) for record in state.of(kind, home).values()}:
        if digest and not reader.has_picture(digest):
            yield f"picture {digest:.12} is missing"


def _record_faults(reader: Reader, pace: Pace) -> Iterator[str]:
    state = State(reader.game, reader.load)
    if found := list(integrity.campaign_faults(state)):
        yield from found
        return
    homes: dict[int, list[type[Record]]] = {home: [] for home in state.of(Encounter)}
    shelves = reader.db.execute("SELECT DISTINCT shelf, home FROM records").fetchall()
    for shelf, home in msgspec.convert(shelves, list[tuple[str, int]]):
        homes.setdefault(home, []).append(reader.kind(shelf))
    for home, kinds in sorted(homes.items()):
        pace()
        here = state if home <= PARTY else state.after(())  # so that one encounter at a time is in memory
        for kind in kinds:
            yield from _shelf_faults(reader, here, kind, home)
        if home:
            yield from home_faults(here, home)
    for template in state.of(Template).values():
        yield from integrity.template_faults(template)
    if any(note.night and note.night not in state.of(Night) for note in state.of(Note).values()):
        yield "a note belongs to a game night that is missing"


def _batches(reader: Reader, kind: type[rows.R], pace: Pace) -> Iterator[list[rows.R]]:
    """Short enough that a backup's thread can soon give way to the window."""
    count = reader.one(f"SELECT count(*) FROM {kind.table}")
    for first in range(1, count + 1, _BATCH):
        pace()
        yield rows.span(reader.db, kind, first, min(count, first + _BATCH - 1))


def _log_faults(reader: Reader, pace: Pace) -> Iterator[str]:
    previous = BEFORE_THE_LOG
    for batch in _batches(reader, LogRow, pace):
        entries = {row.id: read_entry(row.body) for row in batch if not row.is_seam}
        reader.need_known_events({entry.event for entry in entries.values()})
        for row in batch:
            entry = entries.get(row.id)
            if entry is None:
                if row != reader.log_row(row.goes_on_from).resumed_at(row.id):
                    yield f"log entry {row.id} does not follow from the one that it goes on from"
            elif row.public != entry.public:
                yield "a log entry disagrees with its row about whether the players saw it"
            elif row != previous.followed_by(row.night, public=entry.public, words=row.words, body=row.body):
                yield f"log entry {row.id} does not follow from the one before it"
            previous = row


def _amendment_faults(reader: Reader, step: Step) -> Iterator[str]:
    """Its share of the log is a seam, and then the shares of the steps that it holds."""
    amendment = read_amendment(step.amends)
    numbers = [amendment.first - 1, *(each.id for each in amendment.steps), step.id]
    if amendment.first < 1 or any(earlier >= later for earlier, later in pairwise(numbers)):
        yield f"the steps that undo step {step.id} amends are out of order"
    seam = step.log_start + 1
    starts = [*(each.log_start for each in amendment.steps), step.log_end]
    ends = [seam, *(each.log_end for each in amendment.steps)]
    if starts != ends or ends != sorted(ends) or not reader.log_row(seam).is_seam:
        yield "its log and its undo history disagree"
    for shelf in {patch.shelf for each in amendment.steps for patch in read_patches(each.patches)}:
        reader.kind(shelf)


def _history_faults(reader: Reader, pace: Pace) -> Iterator[str]:
    """Each step's share of the log begins where the last one's ends, and the last ends with the log."""
    last, log_end, amendments = 0, 0, 0
    for batch in _batches(reader, Step, pace):
        for shelf in {patch.shelf for step in batch for patch in read_patches(step.patches)}:
            reader.kind(shelf)
        for step in batch:
            if not log_end == step.log_start <= step.log_end:
                yield "its log and its undo history disagree"
            if step.amends:
                amendments += 1
                yield from _amendment_faults(reader, step)
            last, log_end = step.id, step.log_end
    if amendments != reader.one("SELECT count(*) FROM log WHERE seam = id"):
        yield "its log and its undo history disagree"
    if (last, log_end) != (reader.position.last_step, reader.one("SELECT count(*) FROM log")):
        yield "its log and its undo history disagree"
    if sum(map(len, _batches(reader, BranchRow, pace))) != reader.position.branches:
        yield "rows are missing from its branches"


def changes_to(reader: Reader, step: int, pace: Pace = lambda: None) -> list[Change]:
    """What undoing or redoing would change, until that step is the last in force. It is done in memory."""
    forward = step > reader.step
    changes: dict[int, Change] = {}
    numbers = range(reader.step + 1, step + 1) if forward else range(reader.step, step, -1)
    for number in numbers:
        pace()
        for patch in read_patches(reader.read_step(number).patches):
            change = changes.get(patch.id)
            if change is None:
                stored = reader.record(patch)
                change = Change(stored, stored)
            changes[patch.id] = Change(
                change.before, replayed(change.after, reader.kind(patch.shelf), patch, forward=forward)
            )
    return [change for change in changes.values() if change.before != change.after]


def _replay_faults(reader: Reader, pace: Pace, most: int | None) -> Iterator[str]:
    last = reader.position.last_step
    reach = last if most is None else most
    furthest = {"undoing": max(0, reader.step - reach), "redoing": min(last, reader.step + reach)}
    for doing, step in furthest.items():
        for fault in faults_after(State(reader.game, reader.load), changes_to(reader, step, pace)):
            yield f"after {doing}, {fault}"


def faults_in(reader: Reader, pace: Pace = lambda: None, *, steps: int | None = _RECENT_STEPS) -> list[str]:
    """Reads every row, and replays that many `steps` in each direction, or all of them for None."""
    stages = (
        _page_faults(reader),
        _record_faults(reader, pace),
        _log_faults(reader, pace),
        _history_faults(reader, pace),
        _total_faults(reader),
        _replay_faults(reader, pace, steps),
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
