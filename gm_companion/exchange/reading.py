"""What a file or a paste holds, and what the GM chooses to make of it, before anything is done."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.exchange.spreadsheets.cells import Row, letter
from gm_companion.model.command import Command, Reply
from gm_companion.model.fields import Field
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

ROSTER_BYTES = 10_000_000
ROWS = 5_000
COLUMNS = 2_500
MARKDOWN_LENGTH = 1_000_000
MARKUP_SIGNS = 50_000
LISTED_NAMES = 50_000
UNPACKED_BYTES = 50_000_000
WORKBOOK_CELLS = 2_000_000
JSON_BYTES = 100_000_000
"""More than a roster's, since portraits travel in it."""
JSON_VALUES = 2_000_000
MOST_FAULTS = 500
_FAULTS_NAMED = 3
_MOST_NOTES = 200

NO_HEADER = 0
WHOLE_ROW = -1

Place = tuple[int, int]
"""A row's number in the spreadsheet, and a column from 0 or else WHOLE_ROW."""

Joins = Literal["enemy", "ally", "party"]
"""What the GM makes of those whose side the source does not give."""
JOINING: dict[Joins, dict[str, str]] = {
    "enemy": {},
    "ally": {"side": "ally"},
    "party": {"side": "ally", "party": "yes"},
}


def too_many_rows() -> Refusal:
    return Refusal(f"A roster holds at most {ROWS:,} rows.")


def need_few_values(json: str) -> None:
    """Parsed, a value takes up to fifty times the room that it has in the text. Each follows one of these signs."""
    if sum(map(json.count, ",[{")) > JSON_VALUES:
        raise Refusal(f"JSON holds at most {JSON_VALUES:,} values, and this has more. Export a part of it.")


class BadCells(Refusal):
    def __init__(self, faults: Mapping[Place, str], key: str) -> None:
        lines, more = list(faults.values())[:_FAULTS_NAMED], len(faults) - _FAULTS_NAMED
        if more > 0:
            amount = f"at least {more}" if len(faults) >= MOST_FAULTS else str(more)
            lines.append(f"And {amount} more bad {'cell' if more == 1 else 'cells'}.")
        super().__init__("\n".join(lines), field=key)
        self.faults = faults


class Choices(Struct, frozen=True, kw_only=True):
    """What the GM has said in the preview. Whatever is not said is guessed, as it all is for a typed line."""

    attended: bool = False  # someone will see it first, so even a roster with no known heading is worth reading
    to_library: bool = False
    with_tables: bool = True  # the roll tables that a file holds beside its roster
    sheet: int | None = None
    header: int | None = None  # its row's number, or NO_HEADER
    columns: dict[int, str] = field(default_factory=dict)  # a key, or nothing to skip it
    rows: dict[int, bool] = field(default_factory=dict)  # by number, whether it comes in
    mended: dict[Place, str] = field(default_factory=dict)
    remembered: dict[str, str] = field(default_factory=dict)  # `columns` of earlier imports, by heading


class Column(Struct, frozen=True):
    index: int
    heading: str
    field: str = ""  # none if it is ignored
    reason: Message | None = None  # why, where its heading is that of a key
    is_guess: bool = False  # so a word that is no choice is left out, and is no bad cell
    is_told_by_cells: bool = False
    has_own_heading: bool = False  # as Notes has for the GM notes, and CR has not
    is_second_name: bool = False  # perhaps, so nobody with a name in it is shown
    yes_hides: bool = False  # GM notes that are headed Secret

    @property
    def place(self) -> str:
        """As a message names it."""
        return f"{letter(self.index)} ({brief(' '.join(self.heading.split()))})" if self.heading else letter(self.index)


class Remark(Struct, frozen=True):
    """On a cell that comes in otherwise than as written."""

    note: Message | None
    read_as: str = ""


class Spreadsheet(Struct, frozen=True, kw_only=True):
    """A roster with all its columns and rows, as the GM's choices leave it."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    skipped: frozenset[int]
    remarks: Mapping[Place, Remark]
    header: int
    top: Sequence[Row]  # the rows that could be the header
    sheet: int
    sheets: Mapping[int, str]
    keys: Mapping[str, Field]  # what a column can be


class Reading(Struct, frozen=True):
    """The command that brings it in, and what to show the GM first: a spreadsheet, or else columns and rows."""

    kind: Literal["roster", "ccfolia", "encounter", "library", "table"]
    command: Command
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    ignored: tuple[str, ...] = ()
    title: str = ""  # the sheet or the encounter
    as_new: Command | None = None  # the other way to bring in an encounter
    pictures: dict[str, bytes] = field(default_factory=dict)
    sideless: int = 0  # how many rows give no side
    notes: tuple[str, ...] = ()  # those that are known before the command is run
    noted: dict[str, Place] = field(default_factory=dict)  # the first cell that each of them is about
    spreadsheet: Spreadsheet | None = None
    tables: int = 0  # how many roll tables stand beside the roster, whether they come in or not
    count: int = 0  # how many of its rows come in
    obstacle: str = ""  # what the GM must settle first

    def chosen(self, *, as_new: bool = False, joins: Joins = "enemy") -> Command:
        if self.obstacle:
            raise Refusal(self.obstacle)
        command: Any = (self.as_new if as_new else None) or self.command
        chosen: Command = replace(command, joins=joins) if self.sideless else command
        return chosen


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
