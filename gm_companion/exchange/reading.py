"""What a file or a paste holds, before anything is done with it."""

from typing import Literal

from msgspec import Struct, field

from gm_companion.model.command import Command, Reply
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

ROSTER_BYTES = 10_000_000
ROWS = 5_000
JSON_BYTES = 100_000_000
"""More than a roster's, since portraits travel in it."""


class BadCell(Refusal):
    """`row` is the spreadsheet's number, and `key` the column's if one is at fault."""

    def __init__(self, message: str, row: int, key: str) -> None:
        super().__init__(message, key=key)
        self.row = row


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
    numbers: tuple[int, ...] = ()  # each row's in the spreadsheet
    keys: tuple[str, ...] = ()  # each column's

    def chosen(self, *, as_new: bool) -> Command:
        return (self.as_new if as_new else None) or self.command


def arrived(scene: Scene, added: list[Unit], notes: list[str], ignored: tuple[str, ...] = ()) -> Reply:
    """Ends an import of units. `notes` tell of whatever did not come in just as it was written."""
    names, notes = [scene.name(unit) for unit in added], list(dict.fromkeys(notes))
    for note in notes:
        scene.say("setup", what=note)
    scene.title = f"import {names[0]}" if len(names) == 1 else f"import {len(names)} units"
    return {"added": names, "ignored": list(ignored), "notes": notes}
