"""Reading a bundle, and making sure that its records hang together."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange import needs
from gm_companion.exchange.bundle import rewards
from gm_companion.exchange.bundle.exporting import out_of_the_fight, portraits
from gm_companion.exchange.bundle.importing import ImportEncounter, ImportLibrary
from gm_companion.exchange.bundle.shapes import FORMAT, VERSION, EncounterBundle, LibraryBundle, Records
from gm_companion.exchange.limits import MEGABYTE, ROWS
from gm_companion.exchange.reading import Reading
from gm_companion.model import integrity, limits
from gm_companion.model.abilities import faults
from gm_companion.model.commands.library import kind_of
from gm_companion.model.names import brief, fold, read_name
from gm_companion.model.records import Character, Encounter, Record, Template, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.storage.format_1.abilities import with_abilities

R = TypeVar("R", bound=Record)


def _damaged(fault: str) -> Refusal:
    return Refusal(f"The file is damaged: {fault}.")


def _need_sound(faults: Iterable[str]) -> None:
    for fault in faults:
        raise _damaged(fault)


class _RecordReader:
    """Reads a bundle's records of either version, and then checks their abilities."""

    def __init__(self, scene: Scene, bundle: EncounterBundle | LibraryBundle) -> None:
        self._scene = scene
        self._bundle = bundle
        self._unchecked: list[Record] = []

    def read(self, values: Records, kind: type[R], where: str) -> list[R]:
        return [self._record(value, kind, f"{where}[{place}]") for place, value in enumerate(values)]

    def _record(self, value: Any, kind: type[R], where: str) -> R:
        try:
            current = (
                with_abilities(kind.shelf, value) if self._bundle.version == 1 and isinstance(value, dict) else value
            )
            record = msgspec.convert(current, kind, strict=False)
        except msgspec.ValidationError as error:
            name = value.get("name") if isinstance(value, dict) else None
            called = f' ("{brief(name)}")' if name and isinstance(name, str) else ""
            raise _damaged(f"in {where}{called}, {error}") from None
        if isinstance(record, Zone | Character | Template) and not record.name.strip():
            raise _damaged(f"{where} has no name")
        if current is value:  # what had to be converted was allowed by the version that wrote it
            self._unchecked.append(record)
        return record

    def need_playable(self, entries: Iterable[Template], *others: Record) -> None:
        needs.need_playable(self._scene, [*self._unchecked, *others], declares=self._bundle.declares, entries=entries)


def _picture_faults(pictures: Mapping[str, bytes]) -> Iterator[str]:
    for digest, data in pictures.items():
        if len(data) > limits.PICTURE_BYTES:
            yield f"a portrait is over {limits.PICTURE_BYTES // MEGABYTE} MB"
        if hashlib.sha256(data).hexdigest() != digest:
            yield "a portrait is not the picture that its name says"


def _have_own_ids(records: Collection[Record]) -> bool:
    return len({record.id for record in records} - {0}) == len(records)


def _map_faults(zones: Collection[Zone]) -> Iterator[str]:
    names = {fold(read_name(zone.name)) for zone in zones}
    if not _have_own_ids(zones) or len(names) != len(zones):
        yield "each part of a map needs an id and a name of its own"


def _tidy(character: Character, pictures: Collection[str]) -> Character:
    return replace(
        character,
        alias=read_name(character.alias) if character.alias.strip() else "",
        portrait=character.portrait if character.portrait in pictures else "",
    )


def _unfolding(bundle: EncounterBundle) -> Encounter:
    """Just its events, clocks and objective, as they stand outside a fight."""
    names = {"events": [each.name for each in bundle.events], "clocks": [each.name for each in bundle.clocks]}
    for where, listed in names.items():
        _need_sound(f"{where}[{place}] has no name" for place, name in enumerate(listed) if not name.strip())
    return Encounter(
        name=bundle.name,
        events=tuple(
            replace(each, name=read_name(each.name), arrivals=tuple(dict.fromkeys(filter(None, each.arrivals))))
            for each in bundle.events
        ),
        clocks=tuple(replace(each, name=read_name(each.name)) for each in bundle.clocks),
        objective=bundle.objective,
    ).fresh()


def _party_faults(units: Collection[Unit], party: Collection[int]) -> Iterator[str]:
    members = {unit.id for unit in units if unit.character in party}
    if any(unit.form_of and {unit.id, unit.form_of} & members for unit in units):
        yield "a party member has more than one form"


def _read_encounter(scene: Scene, bundle: EncounterBundle) -> Reading:
    if len(bundle.zones) > limits.ZONES or max(len(bundle.units), len(bundle.characters)) > limits.UNITS:
        raise _damaged(f"it holds more than {limits.UNITS:,} units or {limits.ZONES} zones")
    reader = _RecordReader(scene, bundle)
    summoned = _entries(scene, bundle, reader)
    zones = reader.read(bundle.zones, scene.game.zone_type, "zones")
    characters = reader.read(bundle.characters, scene.game.character_type, "characters")
    units = reader.read(bundle.units, scene.game.unit_type, "units")
    if not _have_own_ids([*zones, *characters, *units]):
        raise _damaged("each zone, character and unit needs an id of its own")
    cast = {each.id: replace(_tidy(each, bundle.pictures), name=read_name(each.name)) for each in characters}
    places = {zone.id: replace(zone.fresh(), name=read_name(zone.name)) for zone in zones}
    _need_sound(integrity.cast_faults({unit.id: unit for unit in units}, cast, places))
    _need_sound(_map_faults(zones))
    plot = _unfolding(bundle)
    _need_sound(integrity.unfolding_faults(plot, {unit.id: unit for unit in units}, places))
    _need_sound(_party_faults(units, set(bundle.party)))
    reader.need_playable(summoned, plot)
    command = ImportEncounter(
        name=read_name(bundle.name),
        notes=bundle.notes,
        rewards=rewards.as_read(bundle.rewards),
        zones=tuple(places.values()),
        cast=tuple((cast[unit.character], out_of_the_fight(unit)) for unit in units),
        party=frozenset(bundle.party),
        declares=bundle.declares,
        summoned=tuple(summoned),
        counters=bundle.counters,
        events=plot.events,
        clocks=plot.clocks,
        objective=plot.objective,
        known_as={id: read_name(name) for id, name in (bundle.known_as or {}).items()},
    )
    rows = []
    for unit in units:
        position = places[unit.zone].name if unit.zone else ""
        rows.append((cast[unit.character].name, unit.side, position))
    return Reading(
        kind="encounter",
        command=command,
        columns=("Name", "Side", "Position"),
        rows=tuple(rows),
        title=command.name,
        as_new=replace(command, as_new=True),
        pictures=portraits((*cast.values(), *(entry.character for entry in summoned)), bundle.pictures.__getitem__),
    )


def _entry_kind(entry: Template) -> str:
    if entry.character:
        return "creature"
    return (kind_of(entry.gear) or "gear") if entry.gear else "battlefield"


def _tidy_entry(entry: Template, pictures: Collection[str]) -> Template:
    character = _tidy(entry.character, pictures) if entry.character else None
    return replace(entry, id=0, home=0, character=character)


def _entries(scene: Scene, bundle: EncounterBundle | LibraryBundle, reader: _RecordReader) -> list[Template]:
    if len(bundle.entries) > ROWS or (isinstance(bundle, LibraryBundle) and not bundle.entries):
        raise Refusal(f"A library file holds from 1 to {ROWS:,} entries, and this has {len(bundle.entries):,}.")
    entries = reader.read(bundle.entries, scene.game.template_type, "entries")
    for entry in entries:
        _need_sound((*integrity.template_faults(entry), *_map_faults(entry.zones)))
    return [_tidy_entry(entry, bundle.pictures) for entry in entries]


def _read_library(scene: Scene, bundle: LibraryBundle) -> Reading:
    reader = _RecordReader(scene, bundle)
    entries = _entries(scene, bundle, reader)
    reader.need_playable(entries)
    return Reading(
        kind="library",
        command=ImportLibrary(entries=tuple(entries), declares=bundle.declares, counters=bundle.counters),
        columns=("Name", "Kind", "Source"),
        rows=tuple((entry.name, _entry_kind(entry), entry.source) for entry in entries),
        pictures=portraits((entry.character for entry in entries), bundle.pictures.__getitem__),
    )


def is_bundle(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_bundle(scene: Scene, document: Mapping[str, object]) -> Reading:
    version = document.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise Refusal("The file was written by a newer GM Companion. Update the app to import it.")
    game = document.get("game")
    if isinstance(game, str) and game != scene.game.id:
        title = content.game(game).title if game in content.GAMES else f'"{brief(game)}"'
        raise Refusal(f"The file is for {title}, and this campaign is for {scene.game.title}.")
    try:
        # A file that does not give its version may be of the first.
        bundle: EncounterBundle | LibraryBundle = msgspec.convert(
            {"version": 1, **document}, EncounterBundle | LibraryBundle, strict=False
        )
    except msgspec.ValidationError as error:
        raise _damaged(str(error)) from None
    _need_sound(_picture_faults(bundle.pictures))
    _need_sound(f"in counters, {fault.text.removesuffix('.')}" for fault in faults.of_counters(bundle.counters))
    if isinstance(bundle, EncounterBundle):
        return _read_encounter(scene, bundle)
    return _read_library(scene, bundle)
