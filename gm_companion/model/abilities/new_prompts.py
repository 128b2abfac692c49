"""Which questions a step has just put, for whoever has to bring them to the GM's notice."""

from collections.abc import Iterable

from gm_companion.model.records import Encounter, Prompt
from gm_companion.model.scene import Scene
from gm_companion.model.state import Change

_OF_A_MOMENT = ("offer", "pick", "choice", "reminder")


def newly_put(scene: Scene, changes: Iterable[Change]) -> list[Prompt]:
    """The offers, choices and reminders that wait in the scene, and did not before these changes."""
    for change in changes:
        if isinstance(change.before, Encounter) and change.before.id == scene.encounter.id:
            earlier = change.before.prompts
            return [each for each in scene.encounter.prompts if each.kind in _OF_A_MOMENT and each not in earlier]
    return []
