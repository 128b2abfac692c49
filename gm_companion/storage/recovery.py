"""Finding all that the GM wrote and the campaign no longer holds: in its history, and in overwritten branches."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.command import look
from gm_companion.model.lost import NOT_SETTINGS, Kind, Thing, specialities_of
from gm_companion.model.records import (
    PARTY,
    Campaign,
    Character,
    Condition,
    Encounter,
    Note,
    Record,
    RollTable,
    Unit,
    Zone,
)
from gm_companion.model.state import State
from gm_companion.storage import branches, rows
from gm_companion.storage.branches import Writing
from gm_companion.storage.errors import damaged
from gm_companion.storage.patches import Fields, patched, shared_ends
from gm_companion.storage.reader import Reader

_BATCH = 500
_CAST = ("unit", "character", "zone")
_TEXTS = {"encounter": ("notes",), "zone": ("scent", "law")}
"""An earlier version of one of these comes back as a note."""
_NAMED = ("campaign", "encounter", "character", "zone")
"""The shelves whose earlier names are listed on their own. On the others, a name comes back with its record."""
_KNOWN_BY_ID = ("night", "zone")
"""These come back under their own ids, by which the log knows a night and the map links a zone."""

How = Literal["deleted", "changed", "undone"]
Lookup = Callable[[int], Fields | None]
Bearer = TypeVar("Bearer", Character, Unit)


class Lost(Struct, frozen=True):
    thing: Thing
    how: How
    step_title: str  # of the step that deleted or changed it, or that made it and was undone
    step: int  # where in the history that was

    def cause(self) -> str:
        if self.how == "undone":
            return f"Undone: {self.step_title}"
        return f"{self.how.capitalize()} by “{self.step_title}”"


class _Version(Struct, frozen=True):
    """A record as it once was, and what took its place."""

    shelf: str
    was: Fields
    became: Fields | None
    step_title: str

    def how(self) -> How:
        return "deleted" if self.became is None else "changed"


def _within(old: Any, new: Any) -> bool:
    """Whether `new` still has all that `old` said, as when a note has only been added to."""
    if old == new:
        return True
    if type(old) is not type(new):
        return False
    if isinstance(old, dict):
        return all(key in new and _within(value, new[key]) for key, value in old.items())
    if isinstance(old, str):
        return sum(shared_ends(old, new)) == len(old) or old in new
    if isinstance(old, list):
        rest = iter(new)
        return all(any(_within(item, other) for other in rest) for item in old)
    return False


def _is_lost(pick: Callable[[Fields], object], was: Fields, later: Iterable[Fields]) -> bool:
    """Whether no later version still has what `pick` takes from this one."""
    return not any(_within(pick(was), pick(body)) for body in later)


def _everything(body: Fields) -> Fields:
    return body


def _text(note: Fields) -> object:
    return note.get("text", "")


def _earlier_rules(was: Fields, became: Fields) -> Iterator[Thing]:
    for rule, value in was.get("rules", {}).items():
        if value != became["rules"].get(rule):
            yield Thing("rule", (Campaign(rules={rule: value}),))


def _gear(character: Fields | None) -> list[Fields]:
    found: list[Fields] = (character or {}).get("sheet", {}).get("gear", [])
    return found


def _but_for_gear(character: Fields) -> Fields:
    written = {key: character[key] for key in ("scent", "law", "portrait") if key in character}
    return written | {"sheet": character.get("sheet", {}) | {"gear": []}}


def _only_who(body: Fields) -> Fields:
    return {key: body[key] for key in ("id", "home", "name") if key in body}


def _wording(condition: Fields) -> object:
    """What the GM wrote of it, and not how long it has left."""
    return condition.get("name"), condition.get("law"), frozenset(condition.get("modifiers", {}).items())


def _ready_made(state: State) -> set[object]:
    """The wording of each condition that the campaign holds ready, or that a table gives."""
    scene = look(state)
    effects = (effect for table in state.of(RollTable).values() for row in table.rows for effect in row.effects)
    ready: list[Condition] = [
        *conditions.known(scene).values(),
        *conditions.known(scene, terrain=True).values(),
        *(effect.condition for effect in effects if effect.condition),
    ]
    return {_wording(msgspec.to_builtins(condition)) for condition in ready}


def _bearing(bearer: Bearer, borne: Iterable[Condition]) -> Bearer:
    """With those of the conditions that hang on no other unit."""
    return replace(bearer, conditions=tuple(each for each in borne if not each.anchor))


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

    def back(self, writing: Writing) -> list[_Version]:
        versions = []
        for patch in writing.patches:
            became = self.at(patch.id)
            self._moved[patch.id] = was = patched(became, patch.undo)
            if was is not None:
                versions.append(_Version(patch.shelf, was, became, writing.title))
        return versions


class _Finder:
    """Turns the versions that one step lost into things that can be brought back."""

    def __init__(self, reader: Reader, ready_made: set[object], present: Lookup) -> None:
        self._reader = reader
        self._ready_made = ready_made
        self._present = present

    def _record(self, shelf: str, body: Fields) -> Any:
        return msgspec.convert(body, self._reader.kind(shelf))

    def things(self, versions: Sequence[_Version]) -> Iterator[tuple[Thing, _Version]]:
        # What was deleted and is there again has at most been changed.
        versions = [replace(each, became=each.became or self._present(each.was["id"])) for each in versions]
        gone = [version for version in versions if version.became is None]
        casts: dict[int, list[_Version]] = {each.was["id"]: [] for each in gone if each.shelf == "encounter"}
        units = {(each.was.get("home"), each.was.get("character")): each.was for each in gone if each.shelf == "unit"}
        for version in gone:
            if version.was.get("home") in casts:
                casts[version.was["home"]].append(version)
        for version in versions:
            if version.shelf in _CAST:
                yield from ((thing, version) for thing in self._conditions(version))
            if version.became is not None:
                yield from ((thing, version) for thing in self._earlier(version, version.became))
                yield from ((thing, version) for thing in self._names(version, version.became))
            elif version.shelf == "encounter":
                yield self._encounter(version.was, casts[version.was["id"]]), version
            elif version.shelf == "unit" or version.was.get("home") in casts:
                continue  # it comes back with its character, or its encounter
            elif version.shelf == "character":
                yield self._unit(version.was, units.get((version.was.get("home"), version.was["id"]), {})), version
            elif version.shelf == "night":
                filed = (each.was for each in versions if each.shelf == "note")
                notes = [Note(id=note["id"]) for note in filed if note.get("night") == version.was["id"]]
                yield Thing("night", (self._record("night", version.was), *notes)), version
            else:
                yield Thing(cast(Kind, version.shelf), (self._record(version.shelf, version.was),)), version

    def _unit(self, character: Fields, unit: Fields) -> Thing:
        who: Character = self._record("character", character)
        place: Unit = self._record("unit", unit)
        return Thing(
            "unit", (_bearing(who, who.conditions), _bearing(replace(place.fresh(), met=False), place.conditions))
        )

    def _encounter(self, body: Fields, members: Iterable[_Version]) -> Thing:
        encounter: Encounter = self._record("encounter", body)
        blank = type(encounter)(name=encounter.name, notes=encounter.notes)
        blank = replace(blank, unseen=encounter.unseen, introduced=encounter.introduced, counted=encounter.counted)
        records: list[Record] = [blank]
        unfought = encounter.phase == "setup" and not encounter.fought  # so its conditions are the GM's preparation
        for member in sorted(members, key=lambda each: each.was["id"]):
            match self._record(member.shelf, member.was):
                case Character() as character:
                    records.append(_bearing(character.as_new(), character.conditions if unfought else ()))
                case Unit() as unit:
                    records.append(_bearing(replace(unit.fresh(), met=False), unit.conditions if unfought else ()))
                case Zone() as zone:
                    records.append(zone.fresh())
        return Thing("encounter", tuple(records))

    def _conditions(self, version: _Version) -> Iterator[Thing]:
        """One that the GM wrote on the spot, and kept nowhere else."""
        for condition in version.was.get("conditions", ()):
            wording = _wording(condition)
            if wording in self._ready_made:
                continue
            bearers = (version.became, self._present(version.was["id"]))
            still_borne = (each for bearer in bearers if bearer for each in bearer.get("conditions", ()))
            if wording not in map(_wording, still_borne):
                kind = {"condition": condition | {"anchor": 0}, "terrain": version.shelf == "zone"}
                yield Thing("condition", (self._record("condition", kind),))

    def _names(self, version: _Version, became: Fields) -> Iterator[Thing]:
        shelf, was = version.shelf, version.was
        kinds: tuple[Kind, ...] = ("name", "alias") if shelf in _NAMED else ()
        for kind in kinds:
            old = was.get(kind, "")
            if _within(old, became.get(kind, "")):
                continue
            now = self._present(was["id"]) or became
            if not _within(old, now.get(kind, "")):
                yield Thing(kind, (self._record(shelf, _only_who(now)), self._record(shelf, {"name": old})))

    def _earlier(self, version: _Version, became: Fields) -> Iterator[Thing]:
        """What a record lost by being changed."""
        shelf, was = version.shelf, version.was
        present = self._present(was["id"])
        later = (became, present) if present else (became,)
        for field in _TEXTS.get(shelf, ()):
            if not any(_within(was.get(field, ""), body.get(field, "")) for body in later):
                yield Thing("note", (Note(text=f"# {was.get('name', '')}\n\n{was[field]}"),))
        match shelf:
            case "campaign":
                yield from _earlier_rules(was, became)
            case "character":
                yield from self._earlier_sheet(was, became, later)
            case "encounter":
                yield from self._earlier_specialities(was, became)
            case "zone":
                if _is_lost(self._settings, was, later):
                    yield Thing("settings", (self._record(shelf, _only_who(later[-1]) | self._settings(was)),))
            case "unit":
                pass
            case _:
                yield from self._earlier_whole(shelf, was, later, is_deleted=not present)

    def _earlier_sheet(self, was: Fields, became: Fields, later: Sequence[Fields]) -> Iterator[Thing]:
        if _is_lost(_but_for_gear, was, later):
            yield Thing("sheet", (self._record("character", was).as_new(),))
        if _gear(was) == _gear(became):
            return
        for item in _gear(was):
            if not any(_within(item, other) for body in later for other in _gear(body)):
                yield Thing("gear", (self._record("character", _only_who(was) | {"sheet": {"gear": [item]}}),))

    def _earlier_specialities(self, was: Fields, became: Fields) -> Iterator[Thing]:
        for speciality in was.get("specialities", ()):
            if speciality not in became.get("specialities", ()):
                yield Thing("speciality", (self._record("encounter", {"specialities": [speciality]}),))

    def _earlier_whole(self, shelf: str, was: Fields, later: Sequence[Fields], *, is_deleted: bool) -> Iterator[Thing]:
        """For a record that comes back in one piece."""
        if not _is_lost(_text if shelf == "note" else _everything, was, later):
            return
        if shelf == "night" and is_deleted:  # its id, and so its log, go to the version that was deleted
            was = was | {"id": 0}
        yield Thing(cast(Kind, shelf), (self._record(shelf, was),))

    def _settings(self, zone: Fields) -> Fields:
        unfought = msgspec.to_builtins(self._record("zone", zone).fresh())
        return {key: value for key, value in unfought.items() if key not in NOT_SETTINGS}


def _in_force(reader: Reader, finder: _Finder, present: Lookup) -> Iterator[Lost]:
    walk = _Walk(present)
    for last in range(reader.step, 0, -_BATCH):
        for step in reversed(reader.steps(max(1, last - _BATCH + 1), last)):
            if versions := walk.back(branches.writing_in(step)):
                for thing, version in finder.things(versions):
                    yield Lost(thing, version.how(), step.title, step.id)


def _undone(finder: _Finder, base: Lookup, writings: Sequence[Writing], step: int) -> Iterator[Lost]:
    """What the last of these steps left, and then whatever they lost along the way."""
    walk = _Walk(base)
    made_by = {}
    for writing in writings:
        walk.forward(writing)
        for patch in writing.patches:
            if patch.id not in made_by or base(patch.id):  # a new record is known by the step that added it
                made_by[patch.id] = patch.shelf, writing.title
    at_the_end = [
        _Version(shelf, body, base(id), title) for id, (shelf, title) in made_by.items() if (body := walk.at(id))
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
        for lost in _undone(_Finder(reader, ready_made, base), base, writings, step):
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
    elif kind.shelf not in _NAMED:
        yield from (Thing(like.kind, (record,)) for record in state.of(kind).values())


def lost_things(reader: Reader, state: State) -> list[Lost]:
    """The latest first. Each is listed once, and not at all if it has since been written again."""
    with reader.reading():
        present = cache(reader.body)
        ready_made = _ready_made(state)
        found = [
            *_in_branches(reader, ready_made, present),
            *_in_force(reader, _Finder(reader, ready_made, present), present),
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
