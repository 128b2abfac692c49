"""What the players call each unit, and what of it they must not learn."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.log import Throw
from gm_companion.model.names import fold, split_number
from gm_companion.model.records import Character, Record, Unit

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


def _unknown_names(scene: "Scene", unit: Unit) -> tuple[str, ...]:
    character = scene.characters[unit.character]
    if unit.hidden and not unit.met:
        return (character.name, character.alias) if character.alias else (character.name,)
    return (character.name,) if character.alias else ()


def _numbers(names: Iterable[str]) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for stem, number in map(split_number, names):
        found.setdefault(fold(stem), set()).add(number)
    return found


def known_names(scene: "Scene", units: Iterable[Unit]) -> dict[int, str]:
    """Each unit's alias or name, with its number closed up: a lone "Gaki 2" would betray a hidden Gaki."""
    characters = scene.characters
    names = {unit.id: characters[unit.character].alias or characters[unit.character].name for unit in units}
    if not any(name[-1:].isdigit() for name in names.values()):
        return names
    masked = [unit for unit in scene.units.values() if unit.hidden or characters[unit.character].alias]
    unknown = _numbers([*scene.encounter.unseen, *(name for unit in masked for name in _unknown_names(scene, unit))])
    if not unknown and not any(name.endswith(" 1") for name in names.values()):
        return names
    seen = (characters[unit.character] for unit in scene.units.values() if unit.met or not unit.hidden)
    known = _numbers(character.alias or character.name for character in seen)
    for id, name in names.items():
        stem, number = split_number(name)
        if number:
            peers, gaps = known.get(fold(stem), set()), unknown.get(fold(stem), set())
            # A plain Gaki, here number 0, holds the first place just as Gaki 1 does.
            closed = {gap or 1 for gap in gaps if gap < number} - {peer or 1 for peer in peers}
            plain = number - len(closed) == 1 and (len(peers) <= 1 or (0 in gaps and 1 in closed))
            names[id] = stem if plain else f"{stem} {number - len(closed)}"
    return names


def naming(record: Record | None) -> object:
    """All of a record that `known_names` depends on."""
    if isinstance(record, Unit):
        return record.character, record.hidden, record.met
    return (record.name, record.alias) if isinstance(record, Character) else None


def give_up_names(scene: "Scene", unit: Unit) -> None:
    """Before a unit goes or is renamed: a gap that it leaves unseen stays closed, and one that was seen stays open."""
    character = scene.characters[unit.character]
    unknown = _unknown_names(scene, unit)
    if unknown or scene.encounter.unseen:
        kept = [name for name in scene.encounter.unseen if name not in (character.name, character.alias)]
        scene.edit(scene.encounter, unseen=(*kept, *unknown))


def veiled(scene: "Scene", throws: tuple[Throw, ...], units: Iterable[Unit]) -> tuple[Throw, ...]:
    """The throws, with each part marked that comes of a secret condition on these units or their ground."""
    bearers = [each for unit in units for each in (unit, scene.characters[unit.character], scene.zones.get(unit.zone))]
    secrets = tuple(condition.name for each in bearers if each for condition in each.conditions if condition.secret)
    return tuple(replace(throw, secret_parts=secrets) for throw in throws) if secrets else throws
