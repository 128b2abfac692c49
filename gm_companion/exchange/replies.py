"""What an import says when it is done, in the log and in its reply."""

from collections.abc import Iterable

from gm_companion.model.command import Reply
from gm_companion.model.messages import Message, message
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

_MOST_NOTES = 200


def log_notes(scene: Scene, notes: Iterable[Message]) -> list[str]:
    """Logs each once, up to a limit, and returns the words of those that were logged."""
    notes = list(dict.fromkeys(notes))
    if len(notes) > _MOST_NOTES + 1:
        notes[_MOST_NOTES:] = [message("more-notes", count=len(notes) - _MOST_NOTES)]
    for note in notes:
        scene.say("import-note", message=note)
    return list(map(str, notes))


def arrived(scene: Scene, added: list[Unit], notes: list[Message], ignored: tuple[str, ...] = ()) -> Reply:
    """Ends an import of units. `notes` tell of whatever did not come in just as it was written."""
    names = [scene.name(unit) for unit in added]
    scene.step.set_title(f"import {names[0]}" if len(names) == 1 else f"import {len(names)} units")
    return {"added": names, "ignored": list(ignored), "notes": log_notes(scene, notes)}
