"""Rosters that give someone two names, of which the players must see only the cover.

`True name` beside `Name` leaves no doubt: it is the unit's name, and the other is its alias.

Under `Alias (when hidden)` the cell may be the cover or the truth, and a wrong guess either way shows the players the
truth. So there is no guess. The preview asks, and a typed import brings those rows in hidden.
"""

from collections.abc import Collection, Mapping, Sequence

from gm_companion.exchange.reading import Choices, Column
from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.columns import HIDING
from gm_companion.exchange.roster.headings import (
    Guess,
    Headings,
    Sureness,
    is_true_name,
    may_be_cover,
    speaks_of_disguise,
)
from gm_companion.exchange.roster.hiding import is_answer, may_say_hidden
from gm_companion.exchange.roster.vocabulary import common_vocabulary, folded
from gm_companion.exchange.spreadsheets.cells import CellsByColumn, is_blank
from gm_companion.model.records import PARTY
from gm_companion.model.scene import Scene


def _is_among(cell: str, words: Sequence[str]) -> bool:
    return folded(cell).strip("().") in map(folded, words)


def _is_question_marks(cell: str) -> bool:
    return set(folded(cell)) == {"?"}


def says_no_name(cell: str, reader: CellReader) -> bool:
    """`none`, `same` and `no` do. `Unknown` and `???` do not, since they make good covers."""
    return _is_among(cell, common_vocabulary().no_second_name) or reader.flag(cell) is False


def is_no_true_name(cell: str, reader: CellReader) -> bool:
    is_unknown = _is_question_marks(cell) or _is_among(cell, common_vocabulary().unknown_name)
    return is_unknown or says_no_name(cell, reader) or is_answer(cell, reader)


def _holds_name(cell: str, reader: CellReader) -> bool:
    """Whether it may. A number does not, as under a skill called Disguise, and nor does a plain no."""
    if is_blank(cell) or says_no_name(cell, reader):
        return False
    return any(map(str.isalpha, cell)) or _is_question_marks(cell)


def hides_unit(field: str, cell: str, reader: CellReader) -> bool:
    """For a cell of a doubtful column. A tick there says that there is a second name, and does not give it."""
    if field in HIDING and is_answer(cell, reader):  # it is read as an answer instead
        return False
    return _holds_name(cell, reader) or (may_say_hidden(cell, reader) and not cell.strip().isdigit())


def _holds_any_name(cells: Sequence[str], reader: CellReader) -> bool:
    return any(_holds_name(cell, reader) for cell in cells)


def without_stale_aliases(
    titles: Mapping[int, str], guesses: Mapping[int, Guess], headings: Headings
) -> dict[int, Guess]:
    """The GM once made Name the alias since another column held the name. With no such column, it is the name."""
    if any(guess.field == "name" and guess.is_said for guess in guesses.values()):
        return dict(guesses)
    fresh = dict(guesses)
    for column, title in titles.items():
        guess, usual = guesses.get(column), headings.usual(title)
        was_made_alias = guess and guess.field == "alias" and guess.sureness == Sureness.REMEMBERED
        if was_made_alias and usual and usual.field == "name":
            fresh[column] = usual
    return fresh


def true_name_and_cover(
    titles: Mapping[int, str],
    filled: CellsByColumn,
    guesses: Mapping[int, Guess],
    headings: Headings,
    reader: CellReader,
) -> dict[int, Guess]:
    """New guesses for a `True name` column and the `Name` beside it. Empty unless the roster has just that pair."""
    if any(guess.field == "alias" for guess in guesses.values()):
        return {}
    names = {column: guess for column, guess in guesses.items() if guess.field == "name"}
    true_names = [column for column in names if is_true_name(titles.get(column, ""))]
    covers = [column for column in names if headings.is_plain_name(titles.get(column, ""))]
    if len(true_names) != 1 or len(covers) != 1:
        return {}
    true_name, cover = true_names[0], covers[0]
    gm_named_another = any(guess.is_said for column, guess in names.items() if column != true_name)
    if gm_named_another or not _holds_any_name(filled.get(true_name, ()), reader):
        return {}
    return {
        true_name: Guess(sureness=Sureness.USUAL, field="name"),
        cover: Guess(sureness=Sureness.USUAL, field="alias"),
    }


def doubtful_columns(
    titles: Mapping[int, str],
    filled: CellsByColumn,
    kept: Mapping[int, Guess],
    headings: Headings,
    reader: CellReader,
    *,
    said: Collection[int],
) -> list[int]:
    """`kept` are the columns that have a field, and `said` those that the GM has settled."""
    has_alias = any(guess.field == "alias" for guess in kept.values())
    name_title = next((titles.get(column, "") for column, guess in kept.items() if guess.field == "name"), "")

    def is_doubtful(title: str, guess: Guess | None) -> bool:
        if guess and (guess.is_sure or guess.field == "alias"):
            return False
        if guess and guess.field == "name":  # `Secret name` is safe as the name only beside an alias
            return speaks_of_disguise(title) and not has_alias
        if headings.is_plain_name(title):  # it lost to another column, and beside `Secret name` it is the cover
            return speaks_of_disguise(name_title)
        return speaks_of_disguise(title) or may_be_cover(title)

    names = next((filled.get(column) for column, guess in kept.items() if guess.field == "name"), None)

    def hides_anyone(column: int) -> bool:
        field = kept[column].field if column in kept else ""
        if not field and filled.get(column) == names:  # it only repeats them
            return False
        return any(hides_unit(field, cell, reader) for cell in filled.get(column, ()))

    return [
        column
        for column, title in titles.items()
        if column not in said and is_doubtful(title, kept.get(column)) and hides_anyone(column)
    ]


def _is_hidden_member(values: Mapping[str, str]) -> bool:
    return values.get("hidden") == "yes" and folded(values.get("party", "no")) != "no"


def obstacle(scene: Scene, columns: Sequence[Column], rows: Sequence[Mapping[str, str]], choices: Choices) -> str:
    """What the GM must settle about a doubtful column, if anything. `rows` are each row's values."""
    column = next((column for column in columns if column.is_second_name), None)
    if column is None:
        return ""
    if choices.attended or choices.to_library:
        return (
            f"Which name do the players see? If it is column {column.place}, choose Alias over it."
            " If not, choose Name or GM notes."
        )
    # Being hidden belongs to one encounter, and the party goes on to the next.
    if scene.encounter.id == PARTY or any(map(_is_hidden_member, rows)):
        return (
            f"Column {column.place} may hold a secret name, and the party's members do not stay hidden."
            " Head it Name, Alias or GM notes, or import the file in the window and say which it is."
        )
    return ""
