"""Reading a Hidden or Visible column. A unit stays in sight only if its cell plainly says so.

`until round 2`, `later` and `yes (after the ambush)` do not, so their units come in hidden, with a note.
"""

from collections.abc import Iterable

from gm_companion.exchange.roster.cell_values import CellReader, Meaning, quoted
from gm_companion.exchange.roster.columns import VISIBLE
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.exchange.spreadsheets.cells import is_blank, unguard
from gm_companion.model.messages import message

_TICKS = {"o", "○", "◯", "〇", "✓", "✔"}
_CROSSES = {"x", "×", "✗", "✕"}


class HidingColumn:
    def __init__(self, reader: CellReader, field: str, cells: Iterable[str]) -> None:
        self._reader = reader
        self._hides_on_yes = field != VISIBLE
        filled = {unguard(cell) for cell in cells if not is_blank(cell)}
        self._has_ticks = any(folded(cell) in _TICKS for cell in filled)
        may_say_yes = any(reader.flag(cell) for cell in filled)
        says_no = any(self._plain_answer(cell) is False for cell in filled)
        # In a Visible column that never says no, a blank is how the GM wrote no.
        self.hides_blanks = field == VISIBLE and may_say_yes and not says_no

    def _plain_answer(self, cell: str) -> bool | None:
        """None unless it is a yes or a no and nothing more. A cross may be either, but beside ticks it is a no."""
        if folded(cell) in _TICKS:
            return True
        if folded(cell) in _CROSSES:
            return False if self._has_ticks else None
        if self._reader.read("hidden", cell).note:
            return None
        return self._reader.flag(cell)

    def read(self, cell: str) -> Meaning:
        """Words that are no plain answer are kept for the GM notes, since they may say when the unit appears."""
        answer = self._plain_answer(cell)
        if answer is None:
            note = message("read-as", text=quoted(cell), value="hidden")
            for_notes = "" if folded(cell) in _CROSSES else cell
            return Meaning({"hidden": "yes"}, note=note, read_as="hidden", for_notes=for_notes)
        is_hidden = answer == self._hides_on_yes
        if is_hidden and not self._hides_on_yes:
            return Meaning({"hidden": "yes"}, read_as="hidden")
        return Meaning({"hidden": "yes" if is_hidden else "no"}, read_as=self._read_as(cell, answer=answer))

    def _read_as(self, cell: str, *, answer: bool) -> str:
        if folded(cell) in _TICKS | _CROSSES:
            return "yes" if answer else "no"
        return self._reader.read("hidden", cell).read_as
