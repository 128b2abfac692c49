"""Encounters and library entries as JSON, to take to another campaign."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from gm_companion import content
from gm_companion.exchange import declarations
from gm_companion.exchange.bundle.importing import ImportEncounter, ImportLibrary, entry_kind
from gm_companion.exchange.reading import JSON_BYTES, ROWS, Reading, need_few_values
from gm_companion.model import integrity, limits
from gm_companion.model.names import brief, fold, read_name
from gm_companion.model.records import PARTY, Character, Id, Name, Template, Text, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

FORMAT = "gm-companion"
VERSION = 1

T = TypeVar("T")
Pictures = Callable[[str], bytes]


class _Bundle(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    format: str = FORMAT
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    game: str
    declares: tuple[declarations.Declaration, ...] = ()


class _Encounter(_Bundle, frozen=True, kw_only=True, tag="encounter"):
    name: Name = "Encounter"
    notes: Text = ""
    zones: list[Any] = field(default_factory=list)
    characters: list[Any] = field(default_factory=list)
    units: list[Any] = field(default_factory=list)
    party: list[Id] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)


class _Library(_Bundle, frozen=True, kw_only=True, tag="library"):
    entries: list[Any] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)


def _portraits(characters: Iterable[Character | None], picture: Pictures) -> dict[str, bytes]:
    digests = dict.fromkeys(character.portrait for character in characters if character and character.portrait)
    return {digest: data for digest in digests if (data := picture(digest))}


def _written(bundle: _Encounter | _Library) -> bytes:
    data = msgspec.json.format(msgspec.json.encode(bundle)) + b"\n"
    # What could not be imported is not written.
    need_few_values(data.decode())
    if len(msgspec.json.encode(replace(bundle, pictures={}))) > limits.ADDED_BYTES:
        raise Refusal(f"Its sheets and notes come to over {limits.ADDED_BYTES // 10**6} MB. Export a part of it.")
    if len(data) > JSON_BYTES:
        raise Refusal(f"With its portraits it comes to over {JSON_BYTES // 10**6} MB. Export a part of it.")
    return data


def encounter_json(scene: Scene, picture: Pictures, *, party: bool = True) -> bytes:
    """Harm and conditions travel. The round, and what was spent in it, stay behind."""
    units = [unit for unit in scene.units.values() if party or not scene.in_party(unit)]
    if len(units) < len(scene.units):
        units = _by_themselves(scene, units)
    characters = [scene.characters[unit.character] for unit in units]
    return _written(
        _Encounter(
            game=scene.game.id,
            declares=declarations.of(scene, (character.sheet for character in characters)),
            name=scene.encounter.name,
            notes=scene.encounter.notes,
            zones=[replace(zone.fresh(), home=0) for zone in scene.zones.values()],
            characters=[replace(character, home=0) for character in characters],
            units=[replace(_resting(unit), home=0) for unit in units],
            party=[character.id for character in characters if character.home == PARTY],
            pictures=_portraits(characters, picture),
        )
    )


def _by_themselves(scene: Scene, units: list[Unit]) -> list[Unit]:
    """With no commander or timer that points at someone who stays behind."""
    ids = dict.fromkeys(scene.units, 0) | {unit.id: unit.id for unit in units}
    return [
        replace(
            unit.renumbered(ids),
            conditions=tuple(replace(each, anchor=ids.get(each.anchor, 0)) for each in unit.conditions),
        )
        for unit in units
    ]


def _resting(unit: Unit) -> Unit:
    return replace(unit.fresh(), met=False, conditions=unit.conditions)


def library_json(scene: Scene, picture: Pictures, chosen: Collection[int] | None = None) -> bytes:
    entries = [replace(entry, id=0) for id, entry in scene.state.of(Template).items() if chosen is None or id in chosen]
    pictures = _portraits((entry.character for entry in entries), picture)
    blank = scene.game.character_type().sheet
    sheets = [entry.character.sheet for entry in entries if entry.character]
    sheets.append(replace(blank, gear=tuple(entry.gear for entry in entries if entry.gear)))
    declares = declarations.of(scene, sheets)
    return _written(_Library(game=scene.game.id, declares=declares, entries=entries, pictures=pictures))


def _convert(value: object, kind: type[T] | Any, path: str = "") -> T:
    try:
        converted: T = msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        where = f"in {path}, " if path else ""
        raise Refusal(f"The file is damaged: {where}{error}.") from None
    return converted


def _need_sound(faults: Iterable[str]) -> None:
    for fault in faults:
        raise Refusal(f"The file is damaged: {fault}.")


def _picture_faults(pictures: dict[str, bytes]) -> Iterator[str]:
    for digest, data in pictures.items():
        if len(data) > limits.PICTURE_BYTES:
            yield f"a portrait is over {limits.PICTURE_BYTES // 10**6} MB"
        if hashlib.sha256(data).hexdigest() != digest:
            yield "a portrait is not the picture that its name says"


def _map_faults(zones: Collection[Zone]) -> Iterator[str]:
    ids, names = {zone.id for zone in zones} - {0}, {fold(read_name(zone.name)) for zone in zones}
    if not len(ids) == len(names) == len(zones):
        yield "each part of a map needs an id and a name of its own"


def _tidy(character: Character, pictures: Collection[str]) -> Character:
    return replace(
        character,
        alias=character.alias.strip() and read_name(character.alias),
        portrait=character.portrait if character.portrait in pictures else "",
    )


def _read_encounter(scene: Scene, bundle: _Encounter) -> Reading:
    game: Any = scene.game
    zones: list[Zone] = _convert(bundle.zones, list[game.zone_type], "zones")
    characters: list[Character] = _convert(bundle.characters, list[game.character_type], "characters")
    units: list[Unit] = _convert(bundle.units, list[game.unit_type], "units")
    if len({record.id for record in (*zones, *characters, *units)} - {0}) != len(zones) + len(characters) + len(units):
        _need_sound(["each zone, character and unit needs an id of its own"])
    cast = {each.id: replace(_tidy(each, bundle.pictures), name=read_name(each.name)) for each in characters}
    places = {zone.id: replace(zone.fresh(), name=read_name(zone.name)) for zone in zones}
    _need_sound(integrity.cast_faults({unit.id: unit for unit in units}, cast, places))
    _need_sound(_map_faults(zones))
    command = ImportEncounter(
        name=read_name(bundle.name),
        notes=bundle.notes,
        zones=tuple(places.values()),
        cast=tuple((cast[unit.character], _resting(unit)) for unit in units),
        party=frozenset(bundle.party),
        declares=bundle.declares,
    )
    return Reading(
        "encounter",
        command,
        ("Name", "Side", "Position"),
        tuple((cast[unit.character].name, unit.side, places[unit.zone].name if unit.zone else "") for unit in units),
        title=command.name,
        as_new=replace(command, as_new=True),
        pictures=_portraits(cast.values(), bundle.pictures.__getitem__),
    )


def _read_library(scene: Scene, bundle: _Library) -> Reading:
    game: Any = scene.game
    if not 0 < len(bundle.entries) <= ROWS:
        raise Refusal(f"A library file holds from 1 to {ROWS:,} entries, and this has {len(bundle.entries):,}.")
    entries: list[Template] = _convert(bundle.entries, list[game.template_type], "entries")
    for entry in entries:
        _need_sound((*integrity.template_faults(entry), *_map_faults(entry.zones)))
    entries = [
        replace(entry, id=0, home=0, character=entry.character and _tidy(entry.character, bundle.pictures))
        for entry in entries
    ]
    return Reading(
        "library",
        ImportLibrary(tuple(entries), bundle.declares),
        ("Name", "Kind", "Source"),
        tuple((entry.name, entry_kind(entry), entry.source) for entry in entries),
        pictures=_portraits((entry.character for entry in entries), bundle.pictures.__getitem__),
    )


def is_bundle(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_bundle(scene: Scene, document: dict[str, Any]) -> Reading:
    version, game = document.get("version"), document.get("game")
    if isinstance(version, int | float) and version > VERSION:
        raise Refusal("The file was written by a newer GM Companion. Update the app to import it.")
    if isinstance(game, str) and game != scene.game.id:
        title = content.game(game).title if game in content.GAMES else f'"{brief(game)}"'
        raise Refusal(f"The file is for {title}, and this campaign is for {scene.game.title}.")
    bundle: _Encounter | _Library = _convert(document, _Encounter | _Library)
    _need_sound(_picture_faults(bundle.pictures))
    return _read_encounter(scene, bundle) if isinstance(bundle, _Encounter) else _read_library(scene, bundle)
