"""Finding all that the GM wrote and the campaign no longer holds: in its history, and in overwritten branches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.command import look
from gm_companion.model.lost import Kind, Thing
from gm_companion.model.records import PARTY, Character, Encounter, Note, Record, Unit, Zone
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

How = Literal["deleted", "changed", "undone"]
Lookup = Callable[[int], Fields | None]


class Lost(Struct, frozen=True):
    thing: Thing
    how: How
    action: str  # the title of the step that deleted or changed it, or that made it and was undone
    step: int  # where in the history that was

    def cause(self) -> str:
        return f"Undone: {self.action}" if self.how == "undone" else f"{self.how.capitalize()} by “{self.action}”"


class _Version(Struct, frozen=True):
    """A record as it once was, and what took its place."""

    shelf: str
    was: Fields
    became: Fields | None
    action: str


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


def _gear(character: Fields | None) -> list[Fields]:
    found: list[Fields] = (character or {}).get("sheet", {}).get("gear", [])
    return found


def _but_for_gear(character: Fields) -> Fields:
    written = {key: character[key] for key in ("scent", "law", "portrait") if key in character}
    return written | {"sheet": character.get("sheet", {}) | {"gear": []}}


def _only_who(body: Fields) -> Fields:
    return {key: body[key] for key in ("id", "home", "name") if key in body}


def _rule(condition: Fields) -> object:
    """What the GM wrote of it, and not how long it has left."""
    return condition.get("law") or (condition.get("name"), condition.get("modifiers"))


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

    def __init__(self, reader: Reader, state: State, present: Lookup) -> None:
        self._reader, self._present = reader, present
        self._ready = conditions.known(look(state))
        self._known_laws = {condition.law for condition in self._ready.values()}

    def _record(self, shelf: str, body: Fields) -> Any:
        return msgspec.convert(body, self._reader.kind(shelf))

    def things(self, versions: Sequence[_Version]) -> Iterator[tuple[Thing, _Version]]:
        gone = [version for version in versions if version.became is None]
        casts: dict[int, list[_Version]] = {each.was["id"]: [] for each in gone if each.shelf == "encounter"}
        units = {(each.was.get("home"), each.was.get("character")): each.was for each in gone if each.shelf == "unit"}
        for version in gone:
            casts.get(version.was.get("home", 0), []).append(version)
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
            else:
                yield Thing(cast(Kind, version.shelf), (self._record(version.shelf, version.was),)), version

    def _unit(self, character: Fields, unit: Fields) -> Thing:
        who: Character = self._record("character", character)
        who = replace(who, conditions=tuple(each for each in who.conditions if not each.anchor))
        place: Unit = self._record("unit", unit)
        return Thing("unit", (who, replace(place.fresh().renumbered({}), met=False)))

    def _encounter(self, body: Fields, members: Iterable[_Version]) -> Thing:
        encounter: Encounter = self._record("encounter", body)
        records: list[Record] = [type(encounter)(name=encounter.name, notes=encounter.notes, unseen=encounter.unseen)]
        for member in sorted(members, key=lambda each: each.was["id"]):
            match self._record(member.shelf, member.was):
                case Character() as character:
                    records.append(character.as_new())
                case Unit() as unit:
                    records.append(replace(unit.fresh(), met=False))
                case Zone() as zone:
                    records.append(zone.fresh())
        return Thing("encounter", tuple(records))

    def _conditions(self, version: _Version) -> Iterator[Thing]:
        """One whose Law or modifiers the GM wrote on the spot, and kept nowhere else."""
        for condition in filter(self._is_the_gms_own, version.was.get("conditions", ())):
            bearers = (version.became, self._present(version.was["id"]))
            borne = (each for bearer in bearers for each in (bearer or {}).get("conditions", ()))
            if _rule(condition) not in map(_rule, borne):
                kind = {"condition": condition | {"anchor": 0}, "terrain": version.shelf == "zone"}
                yield Thing("condition", (self._record("condition", kind),))

    def _is_the_gms_own(self, condition: Fields) -> bool:
        if "law" in condition:
            return condition["law"] not in self._known_laws
        return "modifiers" in condition and condition.get("name") not in self._ready

    def _names(self, version: _Version, became: Fields) -> Iterator[Thing]:
        shelf, was = version.shelf, version.was
        keys: tuple[Kind, ...] = ("name", "alias") if shelf in _NAMED else ()
        for key in keys:
            if _within(old := was.get(key, ""), became.get(key, "")):
                continue
            now = self._present(was["id"]) or became
            if not _within(old, now.get(key, "")):
                yield Thing(key, (self._record(shelf, _only_who(now)), self._record(shelf, {"name": old})))

    def _earlier(self, version: _Version, became: Fields) -> Iterator[Thing]:
        shelf, was = version.shelf, version.was
        present = self._present(was["id"])
        later = (became, present) if present else (became,)

        def lost(part: Callable[[Fields], Any]) -> bool:
            return not any(_within(part(was), part(body)) for body in later)

        if shelf == "character":
            if lost(_but_for_gear):
                yield Thing("sheet", (self._record(shelf, was).as_new(),))
            for item in _gear(was) if _gear(was) != _gear(became) else ():
                if not any(_within(item, other) for body in later for other in _gear(body)):
                    yield Thing("gear", (self._record(shelf, _only_who(was) | {"sheet": {"gear": [item]}}),))
        elif shelf in _TEXTS:
            for key in _TEXTS[shelf]:
                if not any(_within(was.get(key, ""), body.get(key, "")) for body in later):
                    yield Thing("note", (Note(text=f"# {was.get('name', '')}\n\n{was[key]}"),))
        elif shelf == "note":
            if lost(lambda body: body.get("text", "")):
                yield Thing("note", (self._record(shelf, was),))
        elif shelf not in ("unit", "campaign") and lost(lambda body: body):
            yield Thing(cast(Kind, shelf), (self._record(shelf, was),))


def _in_force(reader: Reader, finder: _Finder, present: Lookup) -> Iterator[Lost]:
    walk = _Walk(present)
    for last in range(reader.step, 0, -_BATCH):
        for step in reversed(reader.steps(max(1, last - _BATCH + 1), last)):
            if versions := walk.back(branches.writing_in(step)):
                for thing, version in finder.things(versions):
                    yield Lost(thing, "deleted" if version.became is None else "changed", step.title, step.id)


def _undone(finder: _Finder, base: Lookup, writings: Sequence[Writing], step: int) -> Iterator[Lost]:
    """What the last of these steps left, and then whatever they lost along the way."""
    walk, made_by = _Walk(base), {}
    for writing in writings:
        walk.forward(writing)
        for patch in writing.patches:
            if patch.id not in made_by or base(patch.id):  # a new record is known by the step that added it
                made_by[patch.id] = patch.shelf, writing.title
    at_the_end = [
        _Version(shelf, body, base(id), title) for id, (shelf, title) in made_by.items() if (body := walk.at(id))
    ]
    for thing, version in finder.things(at_the_end[::-1]):
        yield Lost(thing, "undone", version.action, step)
    for writing in reversed(writings):
        versions = [each for each in walk.back(writing) if each.was != base(each.was["id"])]
        for thing, version in finder.things(versions):
            yield Lost(thing, "deleted" if version.became is None else "changed", writing.title, step)


def _without_ids(lost: Lost) -> Lost:
    """New play gives out the ids of undone records again, so those of an overwritten branch may be anyone's."""
    first, *rest = lost.thing.records
    first = replace(first, id=0, home=PARTY if first.home == PARTY else 0)
    return replace(lost, thing=Thing(lost.thing.kind, (first, *rest)))


def _overwritten(reader: Reader, state: State) -> Iterator[Lost]:
    for branch in reversed(rows.span(reader.db, rows.BranchRow, 1, reader.position.branches)):
        base = msgspec.json.decode(branch.base, type=dict[int, Fields]).get
        writings = msgspec.json.decode(branch.steps, type=list[Writing])
        yield from map(_without_ids, _undone(_Finder(reader, state, base), base, writings, branch.step))


def _content(thing: Thing) -> bytes:
    """The same for two things that say the same."""
    first = thing.records[0]
    said = first.text if isinstance(first, Note) else replace(first, id=0, home=0)
    return msgspec.msgpack.encode((thing.kind, said, () if thing.kind == "unit" else thing.records[1:]))


def lost_things(reader: Reader, state: State) -> list[Lost]:
    """The latest first. Each is listed once, and not at all if it has since been written again."""
    with reader.reading():
        present = cache(reader.body)
        finder = _Finder(reader, state, present)
        if (undone := branches.undone(reader)).damaged:
            raise damaged(reader.path, "an action that waits for redo cannot be read")
        found = [
            *_undone(finder, present, undone.writings, reader.step),
            *_overwritten(reader, state),
            *_in_force(reader, finder, present),
        ]
    found.sort(key=lambda lost: -lost.step)
    seen = {_content(Thing("note", (Note(),)))}
    for lost in {lost.thing.kind: lost for lost in found}.values():
        if (kind := type(lost.thing.records[0])).shelf not in _NAMED:
            seen.update(_content(Thing(lost.thing.kind, (record,))) for record in state.of(kind).values())
    distinct = []
    for lost in found:
        if (content := _content(lost.thing)) not in seen:
            seen.add(content)
            distinct.append(lost)
    return distinct
