"""What a file or a paste holds, before anything is done with it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.model.command import Command, Reply
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

ROSTER_BYTES = 10_000_000
ROWS = 5_000
JSON_BYTES = 100_000_000
"""More than a roster's, since portraits travel in it."""
MOST_FAULTS = 500
_FAULTS_NAMED = 3

Joins = Literal["enemy", "ally", "party"]
"""What the GM makes of those whose side the source does not give."""
JOINING: dict[Joins, dict[str, str]] = {
    "enemy": {},
    "ally": {"side": "ally"},
    "party": {"side": "ally", "party": "yes"},
}


class BadCells(Refusal):
    """`faults` are by the spreadsheet's row number, and the column's key if one is at fault."""

    def __init__(self, faults: Mapping[tuple[int, str], str]) -> None:
        lines, more = list(faults.values())[:_FAULTS_NAMED], len(faults) - _FAULTS_NAMED
        if more > 0:
            lines.append(f"And {'at least ' * (len(faults) >= MOST_FAULTS)}{more} more bad cell{'s' * (more != 1)}.")
        super().__init__("\n".join(lines), key=next(iter(faults))[1])
        self.faults = faults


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
    sideless: int = 0  # how many rows give no side

    def chosen(self, *, as_new: bool = False, joins: Joins = "enemy") -> Command:
        command: Any = (self.as_new if as_new else None) or self.command
        chosen: Command = replace(command, joins=joins) if self.sideless else command
        return chosen


def arrived(scene: Scene, added: list[Unit], notes: list[str], ignored: tuple[str, ...] = ()) -> Reply:
    """Ends an import of units. `notes` tell of whatever did not come in just as it was written."""
    names, notes = [scene.name(unit) for unit in added], list(dict.fromkeys(notes))
    for note in notes:
        scene.say("setup", what=note)
    scene.title = f"import {names[0]}" if len(names) == 1 else f"import {len(names)} units"
    return {"added": names, "ignored": list(ignored), "notes": notes}
