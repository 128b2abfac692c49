"""Settling which key each of a roster's columns is, from the GM's choices, its heading and its cells."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gm_companion.exchange.reading import COLUMNS, LISTED_NAMES, Choices, Column
from gm_companion.exchange.roster import second_names
from gm_companion.exchange.roster.cell_values import CellReader, count_listed
from gm_companion.exchange.roster.column_clues import Clues
from gm_companion.exchange.roster.columns import COPIES, NOT_FIELDS, SKILLS, VISIBLE
from gm_companion.exchange.roster.headings import Guess, Headings, Sureness, vocabulary
from gm_companion.exchange.roster.hiding import HIDING
from gm_companion.exchange.spreadsheets.cells import Row, is_blank, letter, unguard
from gm_companion.model.fields import Whole
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal

TEXTS = ("scent", "law")
GATHERING = ("gear", SKILLS, *TEXTS, *HIDING)
"""The keys that any number of columns may add to."""
_OF_ONE_ENCOUNTER = (COPIES, VISIBLE, "hidden", "zone", "party", "commander")
_MOST_TRIED = 100  # columns that are left over

Cells = Mapping[int, Sequence[str]]
"""By column, those that are not empty."""


def cells_by_column(rows: Sequence[Row]) -> Cells:
    filled: dict[int, list[str]] = {}
    for number, cells in rows:
        if len(cells) > COLUMNS and "".join(cells[COLUMNS:]).strip():
            raise Refusal(f"A roster holds at most {COLUMNS:,} columns, and row {number} has more.")
        for column, cell in enumerate(cells[:COLUMNS]):
            if cell and not cell.isspace():
                filled.setdefault(column, []).append(cell)
    return filled


def _likeliest_names(filled: Cells, taken: Mapping[int, Guess]) -> int | None:
    """The first free column that is mostly words."""
    for column in sorted(filled.keys() - taken.keys()):
        if 2 * sum(cell.strip()[0].isalpha() for cell in filled[column]) > len(filled[column]):
            return column
    return None


def _need_short_lists(guesses: Mapping[int, Guess], filled: Cells) -> None:
    """Each name in a list is looked up, but a cell that comes again is not read again."""
    lists = [column for column, guess in guesses.items() if guess.field in ("gear", SKILLS)]
    if sum(map(count_listed, {cell for column in lists for cell in filled.get(column, ())})) > LISTED_NAMES:
        raise Refusal(f"A roster lists at most {LISTED_NAMES:,} pieces of gear and skills in all. Import it in parts.")


def _misfit(reader: CellReader, guess: Guess, cells: Sequence[str], choices: Choices) -> Message | None:
    """Why the column is ignored in spite of its heading, if it is."""
    scene, field = reader.scene, reader.fields.get(guess.field)
    if choices.to_library and (guess.field in _OF_ONE_ENCOUNTER or (field and field.group == "left")):
        return message("not-for-library")
    # To ignore a column that hides units would show them to the players.
    if guess.sureness == Sureness.CHOSEN or guess.field in HIDING:
        return None
    if guess.field in vocabulary(scene.game.id).fight_only and scene.encounter.phase == "setup":
        return message("rolled-at-start")
    is_numbers = isinstance(reader.form(guess.field), Whole)
    if is_numbers and guess.sureness in (Sureness.EXACT, Sureness.USUAL):
        return None
    said = [unguard(cell) for cell in dict.fromkeys(cells) if not is_blank(cell)]
    if not said or any(reader.read(guess.field, cell).fits for cell in said):
        return None
    return message("nothing-fits", text=brief(said[0].strip(), 30), key=reader.label(guess.field))


def _without_rivals(guesses: Mapping[int, Guess], filled: Cells) -> dict[int, Guess]:
    """One column for each key, but for two that both have the key's very name, between which the GM must choose."""

    def claim(column: int) -> tuple[bool, Guess]:
        is_empty = all(map(is_blank, filled.get(column, ())))
        return is_empty and guesses[column].sureness != Sureness.CHOSEN, guesses[column]

    kept: dict[int, Guess] = {}
    best: dict[str, int] = {}
    for column in sorted(guesses, key=claim):
        guess = guesses[column]
        winner = best.setdefault(guess.field, column)
        ties = guess.sureness == Sureness.EXACT and claim(winner) == claim(column)
        if guess.field in GATHERING or winner == column or ties:
            kept[column] = guess
    return kept


def _why_lost(key: str, kept: Mapping[int, Guess], reader: CellReader) -> Message:
    winner = next(column for column, guess in kept.items() if guess.field == key)
    return message("lost-to-rival", column=letter(winner), key=reader.label(key))


def _from_cells(
    free: Mapping[int, str], filled: Cells, taken: set[str], clues: Clues, choices: Choices
) -> dict[int, Guess]:
    """For those of the `free` columns, given with their titles, that alone could be a key that is not taken."""
    keys = {column: clues.field_of(title, filled[column]) for column, title in free.items()}
    rivals = Counter(keys.values())
    barred = {"", *taken, *(_OF_ONE_ENCOUNTER if choices.to_library else ())}
    return {
        column: Guess(Sureness.FROM_CELLS, 0, key)
        for column, key in keys.items()
        if rivals[key] == 1 and key not in barred
    }


def _is_all_ticks(cells: Sequence[str], reader: CellReader) -> bool:
    said = [cell for cell in set(cells) if not is_blank(cell)]
    return bool(said) and all(reader.flag(cell) is not None for cell in said)


def _is_guess(guess: Guess, choices: Choices) -> bool:
    """What the cells tell is plain enough for a GM who is there to be asked about the odd one."""
    return guess.sureness == Sureness.LIKELY or (guess.sureness == Sureness.FROM_CELLS and not choices.attended)


def settle_columns(
    header: Sequence[str], filled: Cells, unmended: Cells, headings: Headings, reader: CellReader, choices: Choices
) -> list[Column]:
    """Every column that has a heading or a cell. Mending a cell never changes what the cells tell of their column."""
    titles = {column: cell.strip() for column, cell in enumerate(header[:COLUMNS]) if cell.strip()}
    guesses = {column: guess for column, title in titles.items() if (guess := headings.guess(title))}
    for column, key in choices.columns.items():
        # A speciality may have been undone in the campaign behind the preview.
        guesses[column] = Guess(Sureness.CHOSEN, 0, key if key in reader.fields or key in NOT_FIELDS else "")
    guesses = second_names.without_stale_aliases(titles, guesses, headings)
    said = {column for column, guess in guesses.items() if guess.is_said}
    guesses |= second_names.true_name_and_cover(titles, unmended, guesses, headings, reader)
    secret = {column for column, title in titles.items() if column not in said and headings.says_secret(title)}
    for column in secret:
        key = "hidden" if _is_all_ticks(unmended.get(column, ()), reader) else "law"
        guesses[column] = Guess(Sureness.LIKELY, 0, key)
    no_names = all(guess.field != "name" for guess in guesses.values())
    if no_names and (names := _likeliest_names(filled, guesses)) is not None:
        guesses[names] = Guess(Sureness.LIKELY, 0, "name")
    _need_short_lists(guesses, filled)
    reasons = {
        column: _misfit(reader, guess, filled.get(column, ()), choices)
        for column, guess in guesses.items()
        if guess.field
    }
    kept = _without_rivals({column: guesses[column] for column, reason in reasons.items() if not reason}, unmended)
    # A column that only lost its key to another is still what its heading says.
    known = {column for column, reason in reasons.items() if not reason}
    reasons |= {
        column: _why_lost(guesses[column].field, kept, reader) for column in (known - kept.keys()) & filled.keys()
    }
    doubtful = second_names.doubtful_columns(titles, filled, kept, headings, reader, said=said)
    kept |= {column: Guess(Sureness.LIKELY, 0, "law") for column in doubtful if column not in kept}
    left_over = sorted(unmended.keys() - said - known - kept.keys())
    free = {column: titles.get(column, "") for column in left_over[:_MOST_TRIED]}
    taken = {guess.field for guess in kept.values()}
    rows = max(map(len, unmended.values()), default=0)
    clues = Clues(reader, list(titles.values()), rows=rows, attended=choices.attended)
    kept |= _from_cells(free, unmended, taken, clues, choices)
    columns = []
    for column in sorted(titles.keys() | filled.keys()):
        title, guess = titles.get(column, ""), kept.get(column)
        if guess is None:
            columns.append(Column(column, title, reason=reasons.get(column)))
        else:
            usual = headings.usual(title)
            own_heading = usual is not None and usual.field == guess.field and usual.sureness < Sureness.LIKELY
            columns.append(
                Column(
                    column,
                    title,
                    guess.field,
                    is_guess=_is_guess(guess, choices),
                    is_told_by_cells=guess.sureness == Sureness.FROM_CELLS,
                    has_own_heading=own_heading,
                    is_second_name=column in doubtful,
                    yes_hides=column in secret and guess.field == "law",
                )
            )
    return columns


def obstacle(columns: Sequence[Column], header_number: int) -> str:
    """What is wrong with the columns as a whole, if anything."""
    first: dict[str, Column] = {}
    for column in columns:
        if column.field and column.field not in GATHERING and first.setdefault(column.field, column) is not column:
            both = f"{first[column.field].place} and {column.place}"
            return f"Row {header_number}: columns {both} are both {column.field}. Keep one."
    return "" if "name" in first else "No column is the Name. Choose one from the top of its column."


def ignored(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(
        brief(each.heading) or f"column {letter(each.index)} (no heading)" for each in columns if not each.field
    )
