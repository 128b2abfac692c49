"""What a file or a paste holds, before anything is done with it."""

from typing import Literal

from msgspec import Struct, field

from gm_companion.model.command import Command, Reply
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

ROSTER_BYTES = 10_000_000
ROWS = 5_000
JSON_BYTES = 100_000_000
"""More than a roster's, since portraits travel in it."""


class Reading(Struct, frozen=True):
    """The command that brings it in, and a table to show the GM first."""

    kind: Literal["roster", "ccfolia", "encounter", "library"]
    command: Command
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    ignored: tuple[str, ...] = ()
    title: str = ""  # the sheet or the encounter
    as_new: Command | None = None  # the other way to bring in an encounter
    pictures: dict[str, bytes] = field(default_factory=dict)


def arrived(scene: Scene, added: list[Unit], notes: list[str], ignored: tuple[str, ...] = ()) -> Reply:
    """Ends an import of units. `notes` tell of whatever did not come in just as it was written."""
    names, notes = [scene.name(unit) for unit in added], list(dict.fromkeys(notes))
    for note in notes:
        scene.say("setup", what=note)
    scene.title = f"import {names[0]}" if len(names) == 1 else f"import {len(names)} units"
    return {"added": names, "ignored": list(ignored), "notes": notes}
