"""Telling a column from its cells, where its heading alone does not say what it is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from gm_companion.exchange.roster.cell_values import CellReader, number_in
from gm_companion.exchange.roster.columns import COPIES
from gm_companion.exchange.roster.vocabulary import folded, other_words
from gm_companion.exchange.spreadsheets.cells import is_blank, unguard
from gm_companion.model import limits
from gm_companion.model.fields import Choice, Several
from gm_companion.model.names import brief

_CELLS_SEEN = 200
_SHORTEST_ABBREVIATION = 3
_NUMBER_SIGNS = ("#", "no", "no.", "num", "number")
_VAGUE_HEADINGS = ("type", "kind", "category", "tier", "where", "place")
_EVERYDAY_WORDS = {"none", "light", "medium", "heavy", "points", "array"}
"""Choices that tell nothing, since a column of builds or sizes holds them too."""
_FOREIGN_ATTRIBUTES = {"dex", "con", "cha"}
"""Beside these, WIS is on another game's scale."""


def _may_number_rows(numbers: Sequence[int]) -> bool:
    """Rows may be numbered in any order, by group, or afresh in each group."""
    begins_afresh = all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))
    return len(set(numbers)) == len(numbers) or list(numbers) == sorted(numbers) or begins_afresh


def _are_counts(cells: Sequence[str]) -> bool:
    numbers = [int(number_in(cell) or 0) for cell in cells]
    return all(1 <= number <= limits.UNITS for number in numbers) and not _may_number_rows(numbers)


class Clues:
    def __init__(self, reader: CellReader, titles: Sequence[str], *, rows: int, attended: bool) -> None:
        """Unless a GM is there to see it, choices count only under a vague heading: `Serves: lord` is no rank."""
        self.reader = reader
        self._rows = min(rows, _CELLS_SEEN)
        self._attended = attended
        self._is_foreign = any(folded(title) in _FOREIGN_ATTRIBUTES for title in titles)

    @cached_property
    def _fields_by_word(self) -> Mapping[str, list[str]]:
        """The fields of which each word is a choice."""
        reader = self.reader
        fields: dict[str, list[str]] = {}
        for name, field in reader.fields.items():
            is_one_choice = isinstance(field.form, Choice) and not isinstance(field.form, Several)
            if name == field.name and is_one_choice and reader.is_choice(name):
                words = {*map(folded, field.form.choices(reader.scene)), *other_words(reader.scene.game.id, name)}
                for word in words - _EVERYDAY_WORDS:
                    fields.setdefault(word, []).append(name)
        return fields

    def _field_of_choices(self, cells: Sequence[str]) -> str:
        """The one field whose choices are all of the cells, or else half of them with two different ones."""
        counts_by_field: dict[str, list[int]] = {}  # how often each of its choices comes
        for word, count in Counter(map(folded, cells)).items():
            for field in self._fields_by_word.get(word, ()):
                counts_by_field.setdefault(field, []).append(count)
        fitting = []
        for field, counts in counts_by_field.items():
            if sum(counts) == len(cells) or (len(counts) > 1 and sum(counts) >= len(cells) / 2):
                fitting.append(field)
        return fitting[0] if len(fitting) == 1 else ""

    def _abbreviated_attribute(self, title: str, cells: Sequence[str]) -> str:
        start = title.rstrip(".:")
        if len(start) < _SHORTEST_ABBREVIATION or self._is_foreign:
            return ""
        attributes = {
            field.name
            for name, field in self.reader.fields.items()
            if field.group == "attributes" and name.startswith(start)
        }
        numbers = sum(number_in(cell) is not None for cell in cells)
        return attributes.pop() if len(attributes) == 1 and numbers > len(cells) / 2 else ""

    def field_of(self, title: str, cells: Sequence[str]) -> str:
        """Empty unless it is plainly one field."""
        title = folded(title)
        texts = [brief(unguard(cell), limits.NAME_LENGTH) for cell in cells[:_CELLS_SEEN] if not is_blank(cell)]
        if title in _NUMBER_SIGNS and _are_counts(texts):
            return COPIES
        if attribute := self._abbreviated_attribute(title, texts):
            return attribute
        is_mostly_filled = len(texts) > self._rows / 2
        if is_mostly_filled and (self._attended or title in _VAGUE_HEADINGS):
            return self._field_of_choices(texts)
        return ""
