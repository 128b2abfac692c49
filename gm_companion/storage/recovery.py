"""Finding all that the GM wrote and the campaign no longer holds: in its history, and in overwritten branches."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.lost import Thing, specialities_of
from gm_companion.model.names import split_number
from gm_companion.model.records import PARTY, Campaign, Encounter, Note
from gm_companion.model.state import State
from gm_companion.storage import branches, rows
from gm_companion.storage.branches import Writing
from gm_companion.storage.errors import damaged
from gm_companion.storage.lost_versions import NAMED, Finder, How, Lookup, Version, ready_made_wordings
from gm_companion.storage.patches import Fields, patched
from gm_companion.storage.reader import Reader

_BATCH = 500
_KNOWN_BY_ID = ("night", "zone")
"""These come back under their own ids, by which the log knows a night and the map links a zone."""


class Lost(Struct, frozen=True):
    thing: Thing
    how: How
    step_title: str  # of the step that deleted or changed it, or that made it and was undone
    step: int  # where in the history that was

    def cause(self) -> str:
        if self.how == "undone":
            return f"Undone: {self.step_title}"
        return f"{self.how.capitalize()} by “{self.step_title}”"


class _Walk:
    """The records as they stood at one moment, which is moved a step at a time."""

    def __init__(self, present: Lookup) -> None:
        self._present = present
        self._moved: dict[int, Fields | None] = {}

    def at(self, id: int) -> Fields | None:
        return self._moved[id] if id in self._moved else self._present(id)

    def forward(self, writing: Writing) -> None:
        for patch in writing.patches:
            self._moved[patch.id] = patched(self.at(patch.id), patch.redo)

    def back(self, writing: Writing) -> list[Version]:
        versions = []
        for patch in writing.patches:
            became = self.at(patch.id)
            self._moved[patch.id] = was = patched(became, patch.undo)
            if was is not None:
                versions.append(Version(patch.shelf, was, became, writing.title))
        return versions


def _not_added_again(versions: list[Version], amendment: Writing) -> list[Version]:
    """An amendment may add a unit or a zone again under a new id, which loses nothing that the GM wrote of it."""

    def written(shelf: str, body: Fields) -> object:
        stem, _ = split_number(body.get("name", ""))
        return shelf, stem, [body.get(field) for field in ("alias", "portrait", "scent", "law", "sheet")]

    added = [written(each.shelf, each.redo) for each in amendment.patches if each.undo is None and each.redo]
    kept = []
    for version in versions:
        same = written(version.shelf, version.was)
        if version.became is None and version.shelf in ("character", "zone") and same in added:
            added.remove(same)
        else:
            kept.append(version)
    return kept


def _in_force(reader: Reader, finder: Finder, present: Lookup) -> Iterator[Lost]:
    walk = _Walk(present)
    for last in range(reader.step, 0, -_BATCH):
        for step in reversed(reader.steps(max(1, last - _BATCH + 1), last)):
            writing = branches.writing_in(step)
            versions = walk.back(writing)
            if step.amends:
                versions = _not_added_again(versions, writing)
            if versions:
                for thing, version in finder.things(versions):
                    yield Lost(thing, version.how(), step.title, step.id)


def _undone(finder: Finder, base: Lookup, writings: Sequence[Writing], step: int) -> Iterator[Lost]:
    """What the last of these steps left, and then whatever they lost along the way."""
    walk = _Walk(base)
    made_by = {}
    for writing in writings:
        walk.forward(writing)
        for patch in writing.patches:
            if patch.id not in made_by or base(patch.id):  # a new record is known by the step that added it
                made_by[patch.id] = patch.shelf, writing.title
    at_the_end = [
        Version(shelf, body, base(id), title) for id, (shelf, title) in made_by.items() if (body := walk.at(id))
    ]
    for thing, version in finder.things(at_the_end[::-1]):
        yield Lost(thing, "undone", version.step_title, step)
    for writing in reversed(writings):
        versions = [each for each in walk.back(writing) if each.was != base(each.was["id"])]
        for thing, version in finder.things(versions):
            yield Lost(thing, version.how(), writing.title, step)


def _with_only(sure: Mapping[int, int], lost: Lost) -> Lost:
    """With 0 in place of each id that is not `sure`."""
    first, *rest = lost.thing.records
    first = replace(first.renumbered(sure), id=sure.get(first.id, 0), home=sure.get(first.home, 0))
    if isinstance(first, Note):
        first = replace(first, night=sure.get(first.night, 0))
    if isinstance(first, Encounter) and lost.thing.kind == "event":
        first = replace(first, events=tuple(event.renumbered(sure) for event in first.events))
    if lost.thing.kind == "unit":
        rest = [unit.renumbered(sure) for unit in rest]
    return replace(lost, thing=Thing(lost.thing.kind, (first, *rest)))


def _branches(reader: Reader, present: Lookup) -> Iterator[tuple[Lookup, Sequence[Writing], int]]:
    """Each with what it starts from and its step, the latest first. What waits for redo counts as one."""
    undone = branches.undone(reader)
    if undone.damaged:
        raise damaged(reader.path, "an action that waits for redo cannot be read")
    yield present, undone.writings, reader.step
    for branch in reversed(rows.span(reader.db, rows.BranchRow, 1, reader.position.branches)):
        base = msgspec.json.decode(branch.base, type=dict[int, Fields])
        yield base.get, msgspec.json.decode(branch.steps, type=list[Writing]), branch.step


def _in_branches(reader: Reader, ready_made: set[object], present: Lookup) -> Iterator[Lost]:
    """New play gives out the ids of undone records again.

    So an id in a branch is sure only if a record has it now, and neither this branch nor a later one gave it out.
    """
    sure = {id: id for (id,) in reader.db.execute("SELECT id FROM records")}
    for base, writings, step in _branches(reader, present):
        for id in (patch.id for writing in writings for patch in writing.patches if patch.undo is None):
            sure.pop(id, None)
        for lost in _undone(Finder(reader, ready_made, base), base, writings, step):
            yield _with_only(sure, lost)


def _content(thing: Thing) -> bytes:
    """The same for two things that say the same."""
    first, *rest = thing.records
    if isinstance(first, Note):
        return msgspec.msgpack.encode(first.text)
    if thing.kind in _KNOWN_BY_ID:
        return msgspec.msgpack.encode((thing.kind, replace(first.renumbered({}), home=0)))
    return msgspec.msgpack.encode((thing.kind, replace(first, id=0, home=0), () if thing.kind == "unit" else rest))


def _held(state: State, like: Thing) -> Iterator[Thing]:
    """Things of that kind which the campaign has now."""
    kind = type(like.records[0])
    if like.kind == "rule":
        yield from (Thing("rule", (Campaign(rules={key: value}),)) for key, value in state.campaign.rules.items())
    elif like.kind == "speciality":
        for each in specialities_of(state.of(Encounter)[PARTY]):
            yield Thing("speciality", (replace(like.records[0], specialities=(each,)),))
    elif kind.shelf not in NAMED:
        yield from (Thing(like.kind, (record,)) for record in state.of(kind).values())


def lost_things(reader: Reader, state: State) -> list[Lost]:
    """The latest first. Each is listed once, and not at all if it has since been written again."""
    with reader.reading():
        present = cache(reader.body)
        ready_made = ready_made_wordings(state)
        found = [
            *_in_branches(reader, ready_made, present),
            *_in_force(reader, Finder(reader, ready_made, present), present),
        ]
    found.sort(key=lambda lost: -lost.step)
    one_of_each_kind = {lost.thing.kind: lost.thing for lost in found}.values()
    held = [thing for like in one_of_each_kind for thing in _held(state, like)]
    seen = set(map(_content, (Thing("note", (Note(),)), *held)))
    for thing in (*held, *(lost.thing for lost in found)):
        if thing.kind in _KNOWN_BY_ID and thing.records[0].id:  # then no copy without the id is listed
            seen.add(_content(Thing(thing.kind, (replace(thing.records[0], id=0),))))
    distinct = []
    for lost in found:
        content = _content(lost.thing)
        if content not in seen:
            seen.add(content)
            distinct.append(lost)
    return distinct
