"""Remembering that the 2 of Gaki 2 is a count after Gaki 1 has gone, so that its copy is Gaki 3 and not Gaki 2 2."""

from gm_companion.model.names import by_stem, counts_among, split_number
from gm_companion.model.scene import Scene


def remember_counts(scene: Scene, *going: str) -> None:
    """Before these names or aliases go. They may be all that shows the next numbers to be counts."""
    characters = [scene.characters[unit.character] for unit in scene.units.values()]
    names = [name for character in characters for name in (character.name, character.alias) if name]
    counted = set(scene.encounter.counted)
    for namesakes in by_stem(names).values():
        counts = counts_among(namesakes)
        for number, name in namesakes.items():
            if name in going and number + 1 in namesakes and (number + 1 in counts or name in counted):
                counted.add(namesakes[number + 1])
    kept = tuple(name for name in names if name in counted and name not in going)
    if kept != scene.encounter.counted:
        scene.edit(scene.encounter, counted=kept)


def without_count(scene: Scene, name: str) -> str:
    return split_number(name)[0] if name in scene.encounter.counted else name
