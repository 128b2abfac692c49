"""What an earlier version of a record held that the later ones do not, as things that can be brought back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities.contents import parts_of
from gm_companion.model.abilities.effects import LOSES_TURN
from gm_companion.model.abilities.records import Condition, Counter
from gm_companion.model.aftermath import loot
from gm_companion.model.command import look
from gm_companion.model.events import wings
from gm_companion.model.lost import NOT_SETTINGS, Kind, Thing
from gm_companion.model.names import fold
from gm_companion.model.records import Campaign, Character, Encounter, Note, Record, RollTable, Template, Unit, Zone
from gm_companion.model.state import State
from gm_companion.storage.patches import Fields, record_of, shared_ends
from gm_companion.storage.reader import Reader

_CAST = ("unit", "character", "zone")
_TEXTS = {"encounter": ("notes",), "zone": ("scent", "law")}
"""An earlier version of one of these comes back as a note."""
NAMED = ("campaign", "encounter", "character", "zone")
"""The shelves whose earlier names are listed on their own. On the others, a name comes back with its record."""


How = Literal["deleted", "changed", "undone"]
Lookup = Callable[[int], Fields | None]
Bearer = TypeVar("Bearer", Character, Unit)


class Version(Struct, frozen=True):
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
        if value != became.get("rules", {}).get(rule):
            yield Thing("rule", (Campaign(rules={rule: value}),))


def _deleted_counters(was: Fields, later: Sequence[Fields]) -> Iterator[Thing]:
    if len(later[0].get("counters", ())) >= len(was.get("counters", ())):  # so one was at most renamed
        return
    kept = {fold(each.get("name", "")) for body in later for each in body.get("counters", ())}
    for counter in was["counters"]:
        name = fold(counter.get("name", ""))
        if name not in kept:
            spent = {name: was["spent"][name]} if name in was.get("spent", {}) else {}
            yield Thing("counter", (Campaign(counters=(msgspec.convert(counter, Counter),), spent=spent),))


def _prepared_rewards(encounter: Fields) -> list[str]:
    return [f"- {each['name']}: {each['prepared']}" for each in encounter.get("rewards", ()) if each.get("prepared")]


def _earlier_rewards(was: Fields, later: Sequence[Fields]) -> Iterator[Thing]:
    """As a note, since some of what is on offer now may have been given out."""
    kept = {line for body in later for line in _prepared_rewards(body)}
    if lost := [line for line in _prepared_rewards(was) if line not in kept]:
        yield Thing("note", (Note(text="\n".join((f"# Rewards of {was.get('name', '')}", "", *lost))),))


def _written_of_event(event: Fields) -> Fields:
    return {key: event[key] for key in ("name", "note", "effects") if key in event}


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
    does = [condition.get(field, []) for field in ("modifiers", "tags", "abilities")]
    return condition.get("name"), condition.get("law"), msgspec.json.encode(does, order="sorted")


def ready_made_wordings(state: State) -> set[object]:
    """The wording of each condition that the campaign holds ready, or that a table or an ability gives."""
    scene = look(state)
    sheets = [each.as_new() for home in state.of(Encounter) for each in state.of(Character, home).values()]
    givers = [*state.of(RollTable).values(), *state.of(Template).values(), *sheets]
    ready: list[Condition] = [
        *conditions.known(scene).values(),
        *conditions.known(scene, terrain=True).values(),
        *(part for part in parts_of(givers) if isinstance(part, Condition)),
        LOSES_TURN,
    ]
    return {_wording(msgspec.to_builtins(condition)) for condition in ready}


def _bearing(bearer: Bearer, borne: Iterable[Condition]) -> Bearer:
    """With those of the conditions that hang on no other unit."""
    return replace(bearer, conditions=tuple(replace(each, giver=0) for each in borne if not each.anchor))


class Finder:
    """Turns the versions that one step lost into things that can be brought back."""

    def __init__(self, reader: Reader, ready_made: set[object], present: Lookup) -> None:
        self._reader = reader
        self._ready_made = ready_made
        self._present = present

    def _record(self, shelf: str, body: Fields) -> Any:
        return record_of(body, self._reader.kind(shelf))

    def things(self, versions: Sequence[Version]) -> Iterator[tuple[Thing, Version]]:
        # What was deleted and is there again has at most been changed.
        versions = [replace(each, became=each.became or self._present(each.was["id"])) for each in versions]
        gone = [version for version in versions if version.became is None]
        casts: dict[int, list[Version]] = {each.was["id"]: [] for each in gone if each.shelf == "encounter"}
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

    def _encounter(self, body: Fields, members: Iterable[Version]) -> Thing:
        encounter: Encounter = self._record("encounter", body)
        blank = type(encounter)(name=encounter.name, notes=encounter.notes, rewards=loot.as_prepared(encounter.rewards))
        blank = replace(blank, unseen=encounter.unseen, introduced=encounter.introduced, counted=encounter.counted)
        blank = replace(blank, events=encounter.events, clocks=encounter.clocks, objective=encounter.objective)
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
        units = {each.id: each for each in records if isinstance(each, Unit)}
        zones = {each.id for each in records if isinstance(each, Zone)}
        prepared = {unit.id: unit.at_its_post(zones) for unit in wings.as_prepared(units)}
        return Thing("encounter", tuple(prepared.get(each.id, each) for each in records))

    def _conditions(self, version: Version) -> Iterator[Thing]:
        """One that the GM wrote on the spot, and kept nowhere else."""
        for condition in version.was.get("conditions", ()):
            wording = _wording(condition)
            if wording in self._ready_made:
                continue
            bearers = (version.became, self._present(version.was["id"]))
            still_borne = (each for bearer in bearers if bearer for each in bearer.get("conditions", ()))
            if wording not in map(_wording, still_borne):
                kind = {"condition": condition | {"anchor": 0, "giver": 0}, "terrain": version.shelf == "zone"}
                yield Thing("condition", (self._record("condition", kind),))

    def _names(self, version: Version, became: Fields) -> Iterator[Thing]:
        shelf, was = version.shelf, version.was
        kinds: tuple[Kind, ...] = ("name", "alias") if shelf in NAMED else ()
        for kind in kinds:
            old = was.get(kind, "")
            if _within(old, became.get(kind, "")):
                continue
            now = self._present(was["id"]) or became
            if not _within(old, now.get(kind, "")):
                yield Thing(kind, (self._record(shelf, _only_who(now)), self._record(shelf, {"name": old})))

    def _earlier(self, version: Version, became: Fields) -> Iterator[Thing]:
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
                yield from _deleted_counters(was, later)
            case "character":
                yield from self._earlier_sheet(was, became, later)
            case "encounter":
                yield from self._earlier_specialities(was, became)
                yield from _earlier_rewards(was, later)
                yield from self._earlier_events(was, later)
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

    def _earlier_events(self, was: Fields, later: Sequence[Fields]) -> Iterator[Thing]:
        if was.get("events") == later[0].get("events"):
            return
        kept = [each for body in later for each in body.get("events", ())]
        for event in was.get("events", ()):
            if _is_lost(_written_of_event, event, kept):
                unplayed = event | {"stage": "coming", "holder": None}
                yield Thing("event", (self._record("encounter", _only_who(was) | {"events": [unplayed]}),))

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
