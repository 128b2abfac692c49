"""Reading a Hidden or Visible column. A unit stays in sight only if its cell plainly says so.

`until round 2`, `later` and `yes (after the ambush)` do not, so their units come in hidden, with a note.
"""

import unicodedata
from collections.abc import Iterable

from gm_companion.exchange.roster.cell_values import CellReader, Meaning, quoted
from gm_companion.exchange.roster.columns import VISIBLE
from gm_companion.exchange.roster.vocabulary import folded, hiding_words
from gm_companion.exchange.spreadsheets.cells import is_blank, unguard
from gm_companion.model.messages import message

_LONGEST_ANSWER = 40
_FILLED_CIRCLE = "●"
_HOLLOW_CIRCLES = frozenset("○◯〇⭕")


def is_answer(cell: str, reader: CellReader) -> bool:
    """Whether it is a yes, a no, a word such as `hidden`, or a symbol such as a tick or a padlock."""
    if len(cell) > _LONGEST_ANSWER:
        return False
    word = folded(cell)
    is_symbol = bool(word) and all(unicodedata.category(character) == "So" for character in word)
    return is_symbol or word in hiding_words() or reader.flag(cell) is not None


def may_say_hidden(cell: str, reader: CellReader) -> bool:
    """For a cell that stands among notes or names, as under Secret."""
    if not is_answer(cell, reader):
        return False
    return hiding_words().get(folded(cell)) not in ("no", "shown") and reader.flag(cell) is not False


class HidingColumn:
    def __init__(
        self, reader: CellReader, field: str, cells: Iterable[str], *, heading: str, has_blanks: bool = False
    ) -> None:
        self._reader = reader
        self._hides_on_yes = field != VISIBLE
        self._says_when = "until" in folded(heading)  # `never` and `revealed` show nobody under `Hidden until`
        filled = {unguard(cell) for cell in cells if not is_blank(cell)}
        words = set(map(folded, filled))
        self._has_ticks = any(hiding_words().get(word) == "tick" for word in words)
        # Each circle is a yes by itself. Side by side one is the no, and which one differs by country.
        has_both_circles = _FILLED_CIRCLE in words and not words.isdisjoint(_HOLLOW_CIRCLES)
        self._unclear_circles = {_FILLED_CIRCLE, *_HOLLOW_CIRCLES} if has_both_circles else set()
        # In English, an x among blanks picks out rows. In Japanese and Korean it is as likely to be a no.
        self._x_is_tick = field == VISIBLE and words == {"x"} and has_blanks and heading.isascii()
        # A blank is the opposite of what is written, so it shows its unit only if nothing but no is written.
        self.hides_blanks = field == VISIBLE and not all(map(self._says_not_visible, filled))

    def _says_not_visible(self, cell: str) -> bool:
        is_drawn_cross = hiding_words().get(folded(cell)) == "cross" and folded(cell) != "x"
        return is_drawn_cross or self._plain_answer(cell) is False

    def _plain_answer(self, cell: str) -> bool | None:
        """Its yes or no to the heading, if it is that and nothing more. A cross may be either, unless beside ticks."""
        if folded(cell) in self._unclear_circles:
            return None
        match hiding_words().get(folded(cell)):
            case "tick":
                return True
            case "cross":
                return False if self._has_ticks else None
            case None:
                return None if self._reader.read("hidden", cell).note else self._reader.flag(cell)
            case _ if self._says_when:
                return None
            case "hidden":
                return self._hides_on_yes
            case "shown":
                return not self._hides_on_yes
            case yes_or_no:
                return yes_or_no == "yes"

    def read(self, cell: str) -> Meaning:
        """Words that are no plain answer are kept for the GM notes, since they may say when the unit appears."""
        if self._x_is_tick:
            return Meaning({"hidden": "no"}, note=message("read-as", text=quoted(cell), value="yes"), read_as="yes")
        answer = self._plain_answer(cell)
        if answer is None:
            note = message("read-as", text=quoted(cell), value="hidden")
            for_notes = "" if hiding_words().get(folded(cell)) == "cross" else cell
            return Meaning({"hidden": "yes"}, note=note, read_as="hidden", for_notes=for_notes)
        is_hidden = answer == self._hides_on_yes
        if is_hidden and not self._hides_on_yes:
            return Meaning({"hidden": "yes"}, read_as="hidden")
        return Meaning({"hidden": "yes" if is_hidden else "no"}, read_as=self._read_as(cell, answer=answer))

    def _read_as(self, cell: str, *, answer: bool) -> str:
        if folded(cell) in hiding_words():
            return "yes" if answer else "no"
        return self._reader.read("hidden", cell).read_as
