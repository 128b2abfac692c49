"""Writing an encounter or library entries as a bundle."""

from collections.abc import Callable, Collection, Iterable

import msgspec
from msgspec.structs import replace

from gm_companion.exchange import declarations, needs
from gm_companion.exchange.bundle import rewards, unfolding
from gm_companion.exchange.bundle.importing import renumbered_conditions
from gm_companion.exchange.bundle.shapes import EncounterBundle, LibraryBundle
from gm_companion.exchange.limits import JSON_BYTES, MEGABYTE, need_few_values
from gm_companion.model import limits
from gm_companion.model.abilities.records import Period
from gm_companion.model.records import PARTY, Character, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import names_to_export

Pictures = Callable[[str], bytes]
"""Gives a picture by its digest."""


def portraits(characters: Iterable[Character | None], picture: Pictures) -> dict[str, bytes]:
    digests = dict.fromkeys(character.portrait for character in characters if character and character.portrait)
    return {digest: data for digest in digests if (data := picture(digest))}


def out_of_the_fight(unit: Unit) -> Unit:
    """Harm and conditions travel. The round, and what was spent in it, stay behind."""
    return replace(unit.fresh(), met=False, conditions=unit.conditions)


def between_fights(character: Character) -> Character:
    """Of its limited uses, only those that wait for a Rest stay spent. Who rolls its dice is for each table to say."""
    used: dict[Period, dict[str, int]] = {period: uses for period, uses in character.used.items() if period == "rest"}
    return replace(character, home=0, used=used, rolls_at_table=False)


def _declarations(
    scene: Scene, characters: Iterable[Character], entries: Collection[Template]
) -> tuple[declarations.Declaration, ...]:
    sheets = [each.sheet for each in (*characters, *(entry.character for entry in entries)) if each]
    # Gear may need a speciality too, and only a sheet can be asked what it needs.
    loose_gear = tuple(entry.gear for entry in entries if entry.gear)
    return declarations.of(scene, [*sheets, replace(scene.game.character_type().sheet, gear=loose_gear)])


def _by_themselves(scene: Scene, units: list[Unit]) -> list[Unit]:
    """With no commander or timer that points at someone who stays behind."""
    ids = dict.fromkeys(scene.everyone, 0) | {each.id: each.id for each in (*units, *scene.zones.values())}
    return [replace(unit.renumbered(ids), conditions=renumbered_conditions(unit, ids)) for unit in units]


def _written(bundle: EncounterBundle | LibraryBundle) -> bytes:
    """What could not be imported is not written."""
    data = msgspec.json.format(msgspec.json.encode(bundle)) + b"\n"
    need_few_values(data.decode())
    if len(msgspec.json.encode(replace(bundle, pictures={}))) > limits.ADDED_BYTES:
        raise Refusal(f"Its sheets and notes come to over {limits.ADDED_BYTES // MEGABYTE} MB. Export a part of it.")
    if len(data) > JSON_BYTES:
        raise Refusal(f"With its portraits it comes to over {JSON_BYTES // MEGABYTE} MB. Export a part of it.")
    return data


def encounter_json(scene: Scene, picture: Pictures, *, party: bool = True) -> bytes:
    everyone = scene.everyone.values()
    units = [unit for unit in everyone if party or not scene.in_party(unit)]
    staying = [] if party else list(filter(scene.in_party, everyone))
    if staying:
        units = _by_themselves(scene, units)
    plot = unfolding.to_export(scene, staying)
    characters = [scene.characters[unit.character] for unit in units]
    known = names_to_export(scene)
    records = [*scene.zones.values(), *characters, *units, plot]
    prizes = rewards.entries_for(scene)
    summoned = [*needs.creatures(scene, [*records, *prizes]), *prizes]
    bundle = EncounterBundle(
        game=scene.game.id,
        declares=_declarations(scene, characters, summoned),
        counters=needs.counters(scene, [*records, *summoned]),
        entries=list(summoned),
        name=scene.encounter.name,
        notes=scene.encounter.notes,
        rewards=rewards.to_export(scene),
        events=plot.events,
        clocks=plot.clocks,
        objective=plot.objective,
        zones=[replace(zone.fresh(), home=0) for zone in scene.zones.values()],
        characters=[between_fights(character) for character in characters],
        units=[replace(out_of_the_fight(unit), home=0) for unit in units],
        party=[character.id for character in characters if character.home == PARTY],
        known_as={unit.id: known[unit.id] for unit in units if unit.id in known} or msgspec.UNSET,
        pictures=portraits((*characters, *(entry.character for entry in summoned)), picture),
    )
    return _written(bundle)


def library_json(scene: Scene, picture: Pictures, chosen: Collection[int] | None = None) -> bytes:
    """Of the `chosen` entries with the creatures that they summon, or else of them all."""
    entries = [replace(entry, id=0) for id, entry in scene.state.of(Template).items() if chosen is None or id in chosen]
    if chosen is not None:
        names = {entry.name for entry in entries}
        entries += [entry for entry in needs.creatures(scene, entries) if entry.name not in names]
    bundle = LibraryBundle(
        game=scene.game.id,
        declares=_declarations(scene, (), entries),
        counters=needs.counters(scene, entries),
        entries=entries,
        pictures=portraits((entry.character for entry in entries), picture),
    )
    return _written(bundle)
