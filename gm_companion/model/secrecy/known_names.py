"""What the players call each unit.

They get the names that the GM would have got without the secret units: each name that the GM asks for is asked for
again among the players' names, where a hidden unit, or the true name behind an alias, holds no place. So with no
secrets the two agree, and a hidden Gaki followed by the GM's Gaki 2 is simply Gaki.

Each name and alias has an `Introduction` in the encounter, at one of three stages:

- "withheld": it has been out of sight from the start. When revealed it takes the next number.
- "unseen": it has a name, but has not been on display. If it goes out of sight now, higher counts close up over it.
- "seen": its name is fixed.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.names import Namer, NameRequest, fold, split_number
from gm_companion.model.records import PARTY, Character, Encounter, Introduction, Record, Unit
from gm_companion.model.secrecy.name_book import Face, NameBook, is_new, outward_face, true_face

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


def _is_shown(scene: "Scene") -> bool:
    return scene.encounter.id == scene.campaign.shown


def _needs_introductions(scene: "Scene") -> bool:
    """An encounter in preparation that has had no secret unit stores none, since the GM's names say it all."""
    encounter = scene.encounter
    if encounter.introduced or encounter.unseen or encounter.phase != "setup" or _is_shown(scene):
        return True
    return any(unit.hidden or scene.characters[unit.character].alias for unit in scene.everyone.values())


def _book(scene: "Scene", units: Collection[Unit]) -> NameBook:
    book = NameBook(scene, units)
    book.name_newcomers({})
    return book


def _store(scene: "Scene", book: NameBook) -> None:
    introductions = book.introductions()
    if introductions != scene.encounter.introduced or scene.encounter.unseen:
        scene.edit(scene.encounter, introduced=introductions, unseen=())


def known_names(scene: "Scene") -> dict[int, str]:
    """The players' name for each unit that is not hidden, as it is or would be on their display."""
    faces = {
        unit.id: outward_face(scene.characters[unit.character]) for unit in scene.units.values() if not unit.hidden
    }
    if not _needs_introductions(scene):
        return {id: face.written for id, face in faces.items()}
    book = _book(scene, scene.everyone.values())
    book.close_gaps()
    return {id: book[face].name for id, face in faces.items()}


def names_to_export(scene: "Scene") -> dict[int, str]:
    """The `known_names` that a copy of the encounter would have, or none if they are all the GM's."""
    copy = scene.copy()
    if copy.encounter.introduced:
        copy_names(copy, copy.encounter)
    names = known_names(copy)
    written = {id: outward_face(scene.characters[scene.units[id].character]).written for id in names}
    return {} if names == written else names


def names_in_log(scene: "Scene") -> dict[int, str]:
    """Of an encounter that is not on display they hear only of the party, whom no namesake there may give a number."""
    names = known_names(scene)
    if not _is_shown(scene):
        for id, name in names.items():
            if split_number(name)[1]:
                written = outward_face(scene.characters[scene.units[id].character]).written
                names[id] = name if split_number(written)[1] else written
    return names


def introduce(scene: "Scene") -> None:
    """Ends every step: names whoever is new, and fixes the names that are on display."""
    if _needs_introductions(scene):
        book = _book(scene, scene.everyone.values())
        if _is_shown(scene):
            book.close_gaps()
            book.mark_seen()
        _store(scene, book)


def _without_numbers(name: str) -> str:
    stem, number = split_number(name)
    return _without_numbers(stem) if number else fold(stem)


def introduce_added(
    scene: "Scene",
    added: Sequence[Unit],
    names: Namer,
    aliases: Namer,
    *,
    copied: Unit | None,
    known: Mapping[int, str] | None,
) -> None:
    """`names` and `aliases` have just named these units for the GM, perhaps as copies of another.

    `known` has the players' names that any of them bring along, by unit.
    """
    if not known and not _needs_introductions(scene):
        return
    book = NameBook(scene, scene.everyone.values())
    requests: dict[Face, NameRequest] = {}
    for unit in added:
        character = scene.characters[unit.character]
        if character.name in names.requests:
            requests[true_face(character)] = names.requests[character.name]
        if character.alias in aliases.requests:
            request = aliases.requests[character.alias]
            if true_face(character) in requests:  # an alias is numbered in the same way as the name that it hides
                request = request._replace(way=requests[true_face(character)].way)
            requests[outward_face(character)] = request
    among_players = set()
    for id, name in (known or {}).items():
        face = outward_face(scene.characters[scene.unit(id).character])
        if _without_numbers(name) == _without_numbers(face.written):  # or the GM has edited the file since
            requests[face] = NameRequest(name, "exact")
            among_players.add(face)
    if copied:  # the players' copy is asked for by the players' name
        earlier = _book(scene, _already_here(scene))
        original = scene.characters[copied.character]
        for face, request in requests.items():
            source = earlier[outward_face(original) if face.is_alias else true_face(original)]
            requests[face] = request._replace(name=split_number(source.name)[0] if source.counted else source.name)
        among_players.update(requests)
    book.name_newcomers(requests, among_players=among_players)
    _store(scene, book)


def _already_here(scene: "Scene") -> list[Unit]:
    return [unit for unit in scene.everyone.values() if not is_new(scene, unit)]


def before_change(scene: "Scene", unit: Unit) -> None:
    """Before a unit is hidden, revealed or given an alias. A campaign from format 1 has yet to note what was seen."""
    if not is_new(scene, unit) and not scene.encounter.introduced and _needs_introductions(scene):
        _store(scene, _book(scene, _already_here(scene)))


def _book_before_losing(scene: "Scene", faces: Collection[Face]) -> NameBook:
    """With the gaps closed now if that touches one of these faces, since later nothing would show where it stood."""
    book = _book(scene, scene.everyone.values())
    before = [book[face] for face in faces]
    book.close_gaps()
    if before == [book[face] for face in faces]:
        return _book(scene, scene.everyone.values())
    return book


def before_changing_alias(scene: "Scene", unit: Unit) -> None:
    before_change(scene, unit)
    if not is_new(scene, unit) and _needs_introductions(scene):
        _store(scene, _book_before_losing(scene, {outward_face(scene.characters[unit.character])}))


def before_losing_name(scene: "Scene", *units: Unit, removed: bool = False) -> None:
    """Before units are renamed or removed."""
    characters = [scene.characters[unit.character] for unit in units if not is_new(scene, unit)]
    if not characters or not _needs_introductions(scene):
        return
    going = [true_face(character) for character in characters]
    if removed:
        going += [outward_face(character) for character in characters if character.alias]
    book = _book_before_losing(scene, going)
    book.remember_counts(set(going))
    if removed and scene.encounter.phase != "setup":
        for face in going:
            book.retire(face)
    _store(scene, book)


def resume_names(scene: "Scene", old: Character, new: Character) -> None:
    """A character who was removed is back as `new`, under the names that the players knew in this fight."""
    if not old.id or old.id in scene.characters:
        return
    faces = {true_face(old): new.name, outward_face(old): outward_face(new).written}
    introductions: list[Introduction] = []
    for each in scene.encounter.introduced:
        written = faces.get(Face(each.character, each.face, is_alias=each.is_alias))
        if written is None:
            introductions.append(each)
        else:
            instead = "" if each.name == written else each.name
            introductions.append(replace(each, character=new.id, face=written, instead=instead))
    scene.edit(scene.encounter, introduced=tuple(introductions))


def pass_on_names(scene: "Scene", old: int, new: int) -> None:
    """A unit's character has been replaced by a copy, which is the same person to the players."""
    introductions = scene.encounter.introduced
    passed = tuple(replace(each, character=new) if each.character == old else each for each in introductions)
    scene.edit(scene.encounter, introduced=passed)


def copy_names(scene: "Scene", original: Encounter, deleted: Collection[Character] = ()) -> None:
    """The scene's encounter is a new copy of `original`, whose numbering it keeps. The players have not seen it.

    If the original is gone, `deleted` are its own characters.
    """
    everyone = {**scene.of(Character, PARTY), **scene.of(Character, original.id)}
    everyone |= {character.id: character for character in deleted}
    copies = {scene.name(unit): unit.character for unit in scene.everyone.values()}
    introductions = []
    for each in original.introduced:
        character = everyone.get(each.character)
        if character and character.name in copies and each.face in (character.name, character.alias):
            kept = replace(each, stage="unseen") if each.stage == "seen" else each
            introductions.append(replace(kept, character=copies[character.name]))
    scene.edit(scene.encounter, introduced=tuple(introductions), unseen=original.unseen)


def naming(record: Record | None) -> object:
    """All of a unit or character that `known_names` depends on."""
    if isinstance(record, Unit):
        return record.character, record.hidden, record.met
    if isinstance(record, Character):
        return record.name, record.alias
    return None
