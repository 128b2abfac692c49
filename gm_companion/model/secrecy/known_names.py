"""What the players call each unit.

The GM's numbers count hidden units too, so the players are never told them. A unit's *face* is its alias or else its
name, less any number that only counts namesakes. The players' numbers are given afresh, in the order in which faces
come into their sight, and nothing but the faces in sight and the names given so far goes into them.
"""

from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.names import fold, split_number
from gm_companion.model.records import Character, Introduction, Record, Unit

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


@lru_cache(maxsize=8192)
def _place(name: str) -> tuple[str, int]:
    """Among its namesakes. A plain Gaki holds the first place, just as Gaki 1 does."""
    stem, number = split_number(name)
    return fold(stem), number or 1


def _gm_names(scene: "Scene") -> list[str]:
    characters = [scene.characters[unit.character] for unit in scene.units.values()]
    return [name for character in characters for name in (character.name, character.alias) if name]


def _places(names: list[str]) -> set[tuple[str, int]]:
    """Each name is also the first of its own kind, since Patrol 88 2 counts on from Patrol 88."""
    return {*map(_place, names), *((fold(name), 1) for name in names)}


def _places_held(scene: "Scene") -> set[tuple[str, int]]:
    return _places([*_gm_names(scene), *scene.encounter.unseen])


@lru_cache(maxsize=8192)
def _neighbour(name: str) -> tuple[str, int]:
    """The place that, if it is held, shows this name's number to be a count: the one before, or for 1 the next."""
    stem, number = split_number(name)
    return fold(stem), 2 if number == 1 else number - 1


def _uncounted(name: str, held: Container[tuple[str, int]]) -> str:
    return split_number(name)[0] if _neighbour(name) in held else name


def without_count(scene: "Scene", name: str) -> str:
    """Gaki for a Gaki 3 that follows a Gaki 2. Patrol 88 follows nobody, and keeps its number."""
    return _uncounted(name, _places_held(scene))


def _faces(scene: "Scene") -> dict[int, str]:
    """By character. A face that the players know stays whole, whoever it may since have come to follow."""
    held, known = _places_held(scene), {(each.character, each.face) for each in scene.encounter.introduced}
    faces = {}
    for unit in scene.units.values():
        character = scene.characters[unit.character]
        written = character.alias or character.name
        faces[character.id] = written if (character.id, written) in known else _uncounted(written, held)
    return faces


def _binding(scene: "Scene", faces: dict[int, str]) -> list[Introduction]:
    """A fight keeps every name to its end. Outside one, a name is free once its bearer has gone or been renamed."""
    if scene.encounter.phase != "setup":
        return list(scene.encounter.introduced)
    return [each for each in scene.encounter.introduced if faces.get(each.character) == each.face]


def _named(newcomers: dict[int, str], made: list[Introduction]) -> list[Introduction]:
    """Names for faces that come into sight together. It is given nothing that the players do not know."""
    taken = {fold(each.name) for each in made}
    highest: dict[str, int] = {}

    def take(name: str) -> None:
        stem, number = _place(name)
        taken.add(fold(name))
        highest[stem] = max(highest.get(stem, 0), number)

    for each in made:
        take(each.name)
    alike = Counter(map(fold, newcomers.values()))
    names: dict[int, str] = {}
    for character, face in newcomers.items():
        if alike[fold(face)] == 1 and fold(face) not in taken and fold(face) not in highest:
            take(names.setdefault(character, face))
    given = _places([each.name for each in made])
    for character, face in newcomers.items():
        if character not in names:
            stem = _uncounted(face, given)[: limits.NAME_LENGTH - 8]
            number = highest.get(fold(stem), int(fold(stem) in taken)) + 1
            take(names.setdefault(character, f"{stem} {number}"))
    return [Introduction(id, face, "" if names[id] == face else names[id]) for id, face in newcomers.items()]


def _introductions(scene: "Scene", faces: dict[int, str], seen: Iterable[Unit]) -> list[Introduction]:
    """Those made so far, then one for each of these units whose face is new to the players."""
    made = _binding(scene, faces)
    known = {(each.character, each.face) for each in made}
    characters = [unit.character for unit in seen]
    newcomers = {id: faces[id] for id in characters if (id, faces[id]) not in known}
    return made + _named(newcomers, made) if newcomers else made


def _seen(scene: "Scene") -> list[Unit]:
    """Those in sight. A fight that format 1 saved has noted no names, so there the hidden may need theirs too."""
    has_no_notes = scene.encounter.phase != "setup" and not scene.encounter.introduced
    return [unit for unit in scene.units.values() if not unit.hidden or (unit.met and has_no_notes)]


def _names(scene: "Scene", seen: list[Unit]) -> dict[int, str]:
    faces = _faces(scene)
    names = {(each.character, each.face): each.name for each in _introductions(scene, faces, seen)}
    return {unit.id: names[unit.character, faces[unit.character]] for unit in seen if not unit.hidden}


def known_names(scene: "Scene") -> dict[int, str]:
    """The players' name for each unit that is not hidden, as it is or would be on their display."""
    return _names(scene, _seen(scene))


def names_in_log(scene: "Scene") -> dict[int, str]:
    """Of an encounter that is not on display they hear only of the party, so nobody else has a part in its names."""
    if scene.encounter.id == scene.campaign.shown:
        return known_names(scene)
    return _names(scene, [unit for unit in _seen(scene) if scene.in_party(unit)])


def introduce(scene: "Scene") -> None:
    """Notes the names that are on display, so that they stay as they are."""
    if scene.encounter.id == scene.campaign.shown:
        made = tuple(_introductions(scene, _faces(scene), _seen(scene)))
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
    return (record.name, record.alias, record.home) if isinstance(record, Character) else None


def remember_counting(scene: "Scene", gone: Iterable[str]) -> None:
    """Keeps the names that have gone, or are going, while they have a neighbour: without Gaki 2, Gaki 3 is a Gaki."""
    needed = set(map(_neighbour, _gm_names(scene)))
    names = dict.fromkeys((*scene.encounter.unseen, *gone))
    kept = tuple(name for name in names if not needed.isdisjoint(_places([name])))
    if kept != scene.encounter.unseen:
        scene.edit(scene.encounter, unseen=kept)
