"""What the players call each unit.

A unit's *face* is its alias or, without one, its name. The players know it by that, but for the number at the end:
numbers are closed up round units that they have never seen, and a name that they have seen is never given to another.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.names import Namer, fold, split_number
from gm_companion.model.records import Character, Introduction, Record, Unit

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


def _face(character: Character) -> str:
    return character.alias or character.name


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


def _closed_up(scene: "Scene", faces: Mapping[int, str]) -> dict[int, str]:
    """The faces with their numbers closed up: a lone "Gaki 2" would betray a hidden Gaki."""
    names, characters = dict(faces), scene.characters
    if not any(name[-1:].isdigit() for name in names.values()):
        return names
    masked = [unit for unit in scene.units.values() if unit.hidden or characters[unit.character].alias]
    unknown = _numbers([*scene.encounter.unseen, *(name for unit in masked for name in _unknown_names(scene, unit))])
    known = _numbers(_face(characters[unit.character]) for unit in scene.units.values() if unit.met or not unit.hidden)
    for id, name in faces.items():
        stem, number = split_number(name)
        if number and fold(stem) in unknown:
            peers, gaps = known.get(fold(stem), set()), unknown[fold(stem)]
            # A plain Gaki, here number 0, holds the first place just as Gaki 1 does.
            closed = {gap or 1 for gap in gaps if gap < number} - {peer or 1 for peer in peers}
            plain = number - len(closed) == 1 and (len(peers) <= 1 or (0 in gaps and 1 in closed))
            names[id] = stem if plain else f"{stem} {number - len(closed)}"
    return names


def _binding(scene: "Scene") -> list[Introduction]:
    """A fight keeps every name to its end. Outside one, a name is free once its bearer has gone or been renamed."""
    if scene.encounter.phase != "setup":
        return list(scene.encounter.introduced)
    present = {(unit.character, _face(scene.characters[unit.character])) for unit in scene.units.values()}
    return [each for each in scene.encounter.introduced if (each.character, each.face) in present]


def _spellings(given: Introduction) -> tuple[str, ...]:
    """To the players, a numbered unit that they know as plain Gaki is also Gaki 1."""
    if given.instead and not split_number(given.instead)[1]:
        return given.instead, f"{given.instead} 1"
    return (given.name,)


def _introductions(scene: "Scene") -> list[Introduction]:
    """Those made so far, then one for each unit in sight whose face is new to the players."""
    made = _binding(scene)
    met = {(each.character, each.face) for each in made}
    faces = {unit.character: _face(scene.characters[unit.character]) for unit in _in_sight(scene)}
    new = {character: face for character, face in faces.items() if (character, face) not in met}
    if not new:
        return made

    def introduced(character: int, name: str) -> Introduction:
        return Introduction(character, new[character], "" if name == new[character] else name)

    bearers = {fold(name): each.character for each in made for name in _spellings(each)}
    clashing = {}
    for character, name in _closed_up(scene, new).items():
        # Beside Monk 1 and Monk 2, an alias of plain Monk would point at the one in disguise.
        rivals = (name, f"{name} 1") if scene.characters[character].alias else (name,)
        if all(bearers.get(fold(rival), character) == character for rival in rivals):
            made.append(introduced(character, name))
            bearers.update(dict.fromkeys(map(fold, _spellings(made[-1])), character))
        else:
            clashing[character] = name
    if clashing:
        namer = Namer(bearers)
        made += [introduced(character, namer.numbered(name)) for character, name in clashing.items()]
    return made


def _in_sight(scene: "Scene") -> list[Unit]:
    return [unit for unit in scene.units.values() if not unit.hidden]


def known_names(scene: "Scene") -> dict[int, str]:
    """The players' name for each unit that is not hidden."""
    names = {(each.character, each.face): each.name for each in _introductions(scene)}
    return {unit.id: names[unit.character, _face(scene.characters[unit.character])] for unit in _in_sight(scene)}


def introduce(scene: "Scene") -> None:
    """Notes the names that are on display, so that they stay as they are."""
    if scene.encounter.id == scene.campaign.shown:
        made = tuple(_introductions(scene))
        if made != scene.encounter.introduced:
            scene.edit(scene.encounter, introduced=made)


def pass_on_names(scene: "Scene", old: int, new: int) -> None:
    """A unit's character has been replaced by a copy, which is the same person to the players."""
    made = scene.encounter.introduced
    passed = tuple(replace(each, character=new) if each.character == old else each for each in made)
    scene.edit(scene.encounter, introduced=passed)


def naming(record: Record | None) -> object:
    """All of a unit or character that `known_names` depends on."""
    if isinstance(record, Unit):
        return record.character, record.hidden, record.met
    return (record.name, record.alias) if isinstance(record, Character) else None


def give_up_names(scene: "Scene", unit: Unit) -> None:
    """Before a unit goes or is renamed. If the players never saw Gaki 2, later numbers must still close up over it."""
    character = scene.characters[unit.character]
    unknown = _unknown_names(scene, unit)
    if unknown or scene.encounter.unseen:
        kept = [name for name in scene.encounter.unseen if name not in (character.name, character.alias)]
        scene.edit(scene.encounter, unseen=(*kept, *unknown))
