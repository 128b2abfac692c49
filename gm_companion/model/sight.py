"""What the players call each unit."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gm_companion.model.names import fold, split_number
from gm_companion.model.records import Unit

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


def known_names(scene: "Scene", units: Iterable[Unit]) -> dict[int, str]:
    """Each unit's alias or name, with its number closed up: a lone "Gaki 2" would betray a hidden Gaki."""
    characters = [(unit.id, scene.characters[unit.character]) for unit in units]
    names = {id: character.alias or character.name for id, character in characters}
    if not any(name[-1:].isdigit() for name in names.values()):
        return names
    concealed: dict[str, list[int]] = {}
    known: dict[str, int] = {}
    for unit in scene.units.values():
        character = scene.characters[unit.character]
        own = [name for name in (character.alias, character.name) if name]
        if own and (unit.met or not unit.hidden):
            stem = fold(split_number(own.pop(0))[0])
            known[stem] = known.get(stem, 0) + 1
        for stem, number in map(split_number, own):
            concealed.setdefault(fold(stem), []).append(number)
    for id, name in names.items():
        stem, number = split_number(name)
        if number and (others := concealed.get(fold(stem))):
            number -= sum(other < number for other in others)
            names[id] = f"{stem} {number}" if known.get(fold(stem), 0) > 1 else stem
    return names
