"""Remembering that the 2 of Gaki 2 is a count after Gaki 1 has gone, so that its copy is Gaki 3 and not Gaki 2 2."""

from gm_companion.model.names import counted_without, split_number
from gm_companion.model.scene import Scene


def remember_counts(scene: Scene, *going: str) -> None:
    """Before these names or aliases go."""
    characters = [scene.characters[unit.character] for unit in scene.everyone.values()]
    names = [name for character in characters for name in (character.name, character.alias) if name]
    counted = counted_without(set(going), names, set(scene.encounter.counted))
    if counted != scene.encounter.counted:
        scene.edit(scene.encounter, counted=counted)


def without_count(scene: Scene, name: str) -> str:
    return split_number(name)[0] if name in scene.encounter.counted else name
