"""Columns that may hold a second name for someone, where nothing plainly says which name is the secret.

Under `Alias (when hidden)` the cell may be the cover or the truth, and a wrong guess either way shows the players the
truth. So there is no guess. The preview asks, and a typed import brings those rows in hidden.
"""

from collections.abc import Collection, Mapping, Sequence

from gm_companion.exchange.reading import Column
from gm_companion.exchange.roster.cell_values import CellReader
from gm_companion.exchange.roster.headings import Guess, Headings, Sureness
from gm_companion.exchange.spreadsheets.cells import is_blank


def holds_name(cell: str, reader: CellReader) -> bool:
    """A number does not, as under a skill called Disguise, and nor does a plain no."""
    return any(map(str.isalpha, cell)) and not is_blank(cell) and reader.flag(cell) is not False


def doubtful_columns(
    titles: Mapping[int, str],
    filled: Mapping[int, Sequence[str]],
    kept: Mapping[int, Guess],
    headings: Headings,
    reader: CellReader,
    *,
    said: Collection[int],
) -> list[int]:
    """`kept` are the columns that have a key, and `said` those that the GM has settled."""
    has_alias = any(guess.field == "alias" for guess in kept.values())
    name_title = next((titles.get(column, "") for column, guess in kept.items() if guess.field == "name"), "")

    def is_doubtful(title: str, guess: Guess | None) -> bool:
        if guess and (guess.sureness < Sureness.LIKELY or guess.field == "alias"):
            return False
        if guess and guess.field == "name":  # `True name` is plain only beside an alias
            return headings.speaks_of_disguise(title) and not has_alias
        usual = headings.usual(title)
        if usual and usual.field == "name" and usual.sureness < Sureness.LIKELY:  # beside `True name`, it is the cover
            return headings.speaks_of_disguise(name_title)
        return headings.speaks_of_disguise(title) or headings.speaks_of_name(title)

    return [
        column
        for column, title in titles.items()
        if column not in said
        and is_doubtful(title, kept.get(column))
        and any(holds_name(cell, reader) for cell in filled.get(column, ()))
    ]


def question(column: Column) -> str:
    return f"Which name do the players see? Over column {column.place}, choose Alias (seen), Name or GM notes."


def cannot_hide(column: Column) -> str:
    return (
        f"Column {column.place} may hold a secret name, and the party's members do not stay hidden."
        " Head it Name, Alias or GM notes, or import the file in the window and say which it is."
    )
