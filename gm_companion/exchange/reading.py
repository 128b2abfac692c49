"""What a file or a paste holds, and what the GM chooses to make of it, before anything is done."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.exchange.spreadsheets.cells import Row, letter
from gm_companion.model.command import Command
from gm_companion.model.fields import Field
from gm_companion.model.messages import Message
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal

MOST_FAULTS = 500
_FAULTS_NAMED = 3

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


class BadCells(Refusal):
    """Its words name the first few, and the preview marks them all."""

    def __init__(self, faults: Mapping[Place, str], first_field: str) -> None:
        lines = list(faults.values())[:_FAULTS_NAMED]
        more = len(faults) - _FAULTS_NAMED
        if more > 0:
            amount = f"at least {more}" if len(faults) >= MOST_FAULTS else str(more)
            lines.append(f"And {amount} more bad {'cell' if more == 1 else 'cells'}.")
        super().__init__("\n".join(lines), field=first_field)
        self.faults = faults


class Choices(Struct, frozen=True, kw_only=True):
    """What the GM has said in the preview. Whatever is not said is guessed, as it all is for a typed line."""

    attended: bool = False  # someone will see it first, so even a roster with no known heading is worth reading
    to_library: bool = False
    with_tables: bool = True  # the roll tables that a file holds beside its roster
    sheet: int | None = None
    header: int | None = None  # its row's number, or NO_HEADER
    columns: dict[int, str] = field(default_factory=dict)  # by index, a field, or nothing to skip it
    rows: dict[int, bool] = field(default_factory=dict)  # by number, whether it comes in
    mended: dict[Place, str] = field(default_factory=dict)
    remembered: dict[str, str] = field(default_factory=dict)  # `columns` of earlier imports, by heading


class Column(Struct, frozen=True, kw_only=True):
    index: int
    heading: str
    field: str = ""  # empty if it is ignored
    reason: Message | None = None  # why it is ignored, where its heading is that of a field
    note: Message | None = None  # on how it is taken, where its heading does not say so outright
    is_guess: bool = False  # so a word that is no choice is left out, and is no bad cell
    is_told_by_cells: bool = False
    has_own_heading: bool = False  # as Notes is for the GM notes, and CR is not
    is_second_name: bool = False  # it may hold a secret name, so nobody with a name in it is shown
    yes_hides: bool = False  # GM notes that are headed Secret

    @property
    def place(self) -> str:
        """As a message names it: `B (Side)`."""
        if not self.heading:
            return letter(self.index)
        return f"{letter(self.index)} ({brief(' '.join(self.heading.split()))})"


class Remark(Struct, frozen=True):
    """On a cell that comes in otherwise than as written."""

    note: Message | None
    read_as: str = ""


class Spreadsheet(Struct, frozen=True, kw_only=True):
    """A roster with all its columns and rows, as the GM's choices leave it."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    skipped: frozenset[int]  # by number
    remarks: Mapping[Place, Remark]
    header: int  # its row's number, or NO_HEADER
    top: Sequence[Row]  # the rows that could be the header
    sheet: int
    sheets: Mapping[int, str]  # the names of those that hold anything
    fields: Mapping[str, Field]  # what a column can be


class Reading(Struct, frozen=True, kw_only=True):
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

    @property
    def row_count(self) -> int:
        return self.count if self.spreadsheet else len(self.rows)

    def chosen(self, *, as_new: bool = False, joins: Joins = "enemy") -> Command:
        if self.obstacle:
            raise Refusal(self.obstacle)
        if as_new and self.as_new:
            return self.as_new
        if self.sideless:  # only a roster and CCFOLIA characters are, and their commands both have `joins`
            return replace(self.command, joins=joins)
        return self.command
