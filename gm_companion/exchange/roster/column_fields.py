"""Settling which field each of a roster's columns is, from the GM's choices, its heading and its cells."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gm_companion.exchange.limits import COLUMNS, LISTED_NAMES
from gm_companion.exchange.reading import Choices, Column
from gm_companion.exchange.roster import second_names
from gm_companion.exchange.roster.cell_values import CellReader, count_listed
from gm_companion.exchange.roster.column_clues import Clues
from gm_companion.exchange.roster.columns import COPIES, GATHERING, HIDING, NOT_FIELDS, SKILLS, VISIBLE
from gm_companion.exchange.roster.headings import Guess, Headings, Sureness, says_secret
from gm_companion.exchange.roster.hiding import is_answer, may_say_hidden
from gm_companion.exchange.roster.hiding_headings import hiding_field
from gm_companion.exchange.roster.vocabulary import game_vocabulary
from gm_companion.exchange.spreadsheets.cells import CellsByColumn, Row, is_blank, letter, unguard
from gm_companion.model.fields import Whole
from gm_companion.model.messages import Message, message
from gm_companion.model.names import brief
from gm_companion.model.refusal import Refusal

_OF_ONE_ENCOUNTER = (COPIES, *HIDING, "zone", "party", "commander")
_MOST_LEFT_OVER_TRIED = 100
_LONGEST_EXAMPLE = 30
_HOW_TAKEN = {
    "name": message("as-true-name"),
    "alias": message("as-cover"),
    "hidden": message("as-hidden"),
    VISIBLE: message("as-visible"),
}


def cells_by_column(rows: Sequence[Row]) -> CellsByColumn:
    filled: dict[int, list[str]] = {}
    for number, cells in rows:
        if len(cells) > COLUMNS and "".join(cells[COLUMNS:]).strip():
            raise Refusal(f"A roster holds at most {COLUMNS:,} columns, and row {number} has more.")
        for column, cell in enumerate(cells[:COLUMNS]):
            if cell and not cell.isspace():
                filled.setdefault(column, []).append(cell)
    return filled


def _without_rivals(guesses: Mapping[int, Guess], filled: CellsByColumn) -> dict[int, Guess]:
    """One column for each field. Two that both have the field's very name both stay, for the GM to choose between."""

    def weakness(column: int) -> tuple[bool, Guess]:
        """An empty column loses to a filled one, unless the GM chose it. After that the surer guess wins."""
        is_empty = all(map(is_blank, filled.get(column, ())))
        return is_empty and guesses[column].sureness != Sureness.CHOSEN, guesses[column]

    kept: dict[int, Guess] = {}
    winners: dict[str, int] = {}
    for column in sorted(guesses, key=weakness):
        guess = guesses[column]
        winner = winners.setdefault(guess.field, column)
        ties = guess.sureness == Sureness.EXACT and weakness(winner) == weakness(column)
        if guess.field in GATHERING or winner == column or ties:
            kept[column] = guess
    return kept


class ColumnSettler:
    """`unmended` are the cells as the file has them. Mending one never changes what the cells tell of their column."""

    def __init__(
        self,
        *,
        header: Sequence[str],
        filled: CellsByColumn,
        unmended: CellsByColumn,
        headings: Headings,
        reader: CellReader,
        choices: Choices,
    ) -> None:
        self._titles = {column: cell.strip() for column, cell in enumerate(header[:COLUMNS]) if cell.strip()}
        self._filled = filled
        self._unmended = unmended
        self._headings = headings
        self._reader = reader
        self._choices = choices

    def columns(self) -> list[Column]:
        """Every column that has a heading or a cell."""
        titles = self._titles
        guesses = self._from_headings_and_choices()
        said = {column for column, guess in guesses.items() if guess.is_said}
        swapped = second_names.true_name_and_cover(titles, self._unmended, guesses, self._headings, self._reader)
        guesses |= swapped
        secret = {column for column, title in titles.items() if column not in said and says_secret(title)}
        guesses |= {column: self._under_secret(column) for column in secret}
        hiding = self._about_hiding(guesses)
        guesses |= hiding
        guesses |= self._names_if_none(guesses)
        self._need_short_lists(guesses)

        fitting, why_ignored = self._sort_out_misfits(guesses)
        kept = _without_rivals(fitting, self._unmended)
        for column in (fitting.keys() - kept.keys()) & self._filled.keys():
            why_ignored[column] = self._why_lost(fitting[column].field, kept)

        doubtful = second_names.doubtful_columns(titles, self._filled, kept, self._headings, self._reader, said=said)
        for column in doubtful:
            kept.setdefault(column, Guess(sureness=Sureness.LIKELY, field="law"))
        # A column that only lost its field to another is still what its heading says, so it is not left over.
        left_over = sorted(self._unmended.keys() - said - fitting.keys() - kept.keys())
        kept |= self._from_cells(left_over[:_MOST_LEFT_OVER_TRIED], kept)

        notes = {column: _HOW_TAKEN[guess.field] for column, guess in (swapped | hiding).items()}
        columns = []
        for index in sorted(titles.keys() | self._filled.keys()):
            if guess := kept.get(index):
                note = notes.get(index) if index in fitting else None
                columns.append(
                    self._taken(index, guess, note, is_doubtful=index in doubtful, is_secret=index in secret)
                )
            else:
                columns.append(Column(index=index, heading=titles.get(index, ""), reason=why_ignored.get(index)))
        return columns

    def _from_headings_and_choices(self) -> dict[int, Guess]:
        guesses = {column: guess for column, title in self._titles.items() if (guess := self._headings.guess(title))}
        for column, field in self._choices.columns.items():
            # A speciality may have been undone in the campaign behind the preview.
            exists = field in self._reader.fields or field in NOT_FIELDS
            guesses[column] = Guess(sureness=Sureness.CHOSEN, field=field if exists else "")
        return second_names.without_stale_aliases(self._titles, guesses, self._headings)

    def _under_secret(self, column: int) -> Guess:
        """A column headed Secret says who is hidden if it holds only yes and no, and is otherwise GM notes."""
        cells = [cell for cell in set(self._unmended.get(column, ())) if not is_blank(cell)]
        is_yes_or_no = bool(cells) and all(is_answer(cell, self._reader) for cell in cells)
        return Guess(sureness=Sureness.LIKELY, field="hidden" if is_yes_or_no else "law")

    def _about_hiding(self, guesses: Mapping[int, Guess]) -> dict[int, Guess]:
        """The columns such as `Hide from players`, which no list of headings has."""
        name_columns = sum(guess.field == "name" for guess in guesses.values())
        found = {}
        for column in self._titles:
            if field := self._hiding_field(column, guesses.get(column), has_rival_names=name_columns > 1):
                found[column] = Guess(sureness=Sureness.LIKELY, field=field)
        return found

    def _hiding_field(self, column: int, guess: Guess | None, *, has_rival_names: bool) -> str:
        reader = self._reader
        title = self._titles[column]
        cells = self._unmended.get(column, ())
        if guess is None:
            return hiding_field(title, cells, reader)
        if guess.is_sure:
            return ""
        if guess.field == "name" and has_rival_names:  # `Show name` only seems to be a column of names
            return hiding_field(title, cells, reader)
        if guess.field == "alias" and all(is_blank(cell) or is_answer(cell, reader) for cell in cells):
            # A yes under `Cover name` says that there is a cover, and does not give it.
            return "hidden" if any(may_say_hidden(cell, reader) for cell in cells) else ""
        return ""

    def _names_if_none(self, guesses: Mapping[int, Guess]) -> dict[int, Guess]:
        """With no heading for them, the names are taken to be in the first free column that is mostly words."""
        if any(guess.field == "name" for guess in guesses.values()):
            return {}
        for column in sorted(self._filled.keys() - guesses.keys()):
            cells = self._filled[column]
            words = sum(cell.strip()[0].isalpha() for cell in cells)
            if words > len(cells) / 2:
                return {column: Guess(sureness=Sureness.LIKELY, field="name")}
        return {}

    def _need_short_lists(self, guesses: Mapping[int, Guess]) -> None:
        """Refuses lists of gear and skills that would take too long to look up. Equal cells count once."""
        lists: set[str] = set()
        for column, guess in guesses.items():
            if guess.field in ("gear", SKILLS):
                lists.update(self._filled.get(column, ()))
        if sum(map(count_listed, lists)) > LISTED_NAMES:
            raise Refusal(
                f"A roster lists at most {LISTED_NAMES:,} pieces of gear and skills in all. Import it in parts."
            )

    def _sort_out_misfits(self, guesses: Mapping[int, Guess]) -> tuple[dict[int, Guess], dict[int, Message]]:
        """The guesses that hold, and why each of the others does not."""
        fitting = {}
        why_ignored = {}
        for column, guess in guesses.items():
            if not guess.field:
                continue
            if reason := self._misfit(guess, self._filled.get(column, ())):
                why_ignored[column] = reason
            else:
                fitting[column] = guess
        return fitting, why_ignored

    def _misfit(self, guess: Guess, cells: Sequence[str]) -> Message | None:
        """Why the column is ignored in spite of its heading, if it is."""
        reader = self._reader
        field = reader.fields.get(guess.field)
        is_of_one_encounter = guess.field in _OF_ONE_ENCOUNTER or (field is not None and field.group == "left")
        if self._choices.to_library and is_of_one_encounter:
            return message("not-for-library")
        # To ignore a column that hides units would show them to the players.
        if guess.sureness == Sureness.CHOSEN or guess.field in HIDING:
            return None
        scene = reader.scene
        if guess.field in game_vocabulary(scene.game.id).fight_only and scene.encounter.phase == "setup":
            return message("rolled-at-start")
        is_numbers = isinstance(reader.form(guess.field), Whole)
        if is_numbers and guess.sureness in (Sureness.EXACT, Sureness.USUAL):
            return None
        texts = [unguard(cell) for cell in dict.fromkeys(cells) if not is_blank(cell)]
        if not texts or any(reader.read(guess.field, text).fits for text in texts):
            return None
        return message("nothing-fits", text=brief(texts[0].strip(), _LONGEST_EXAMPLE), field=reader.label(guess.field))

    def _why_lost(self, field: str, kept: Mapping[int, Guess]) -> Message:
        winner = next(column for column, guess in kept.items() if guess.field == field)
        return message("lost-to-rival", column=letter(winner), field=self._reader.label(field))

    def _from_cells(self, left_over: Sequence[int], kept: Mapping[int, Guess]) -> dict[int, Guess]:
        """For each column that is the only one whose cells point to a field that is still free."""
        rows = max(map(len, self._unmended.values()), default=0)
        clues = Clues(self._reader, list(self._titles.values()), rows=rows, attended=self._choices.attended)
        fields = {column: clues.field_of(self._titles.get(column, ""), self._unmended[column]) for column in left_over}
        claims = Counter(fields.values())
        barred = {guess.field for guess in kept.values()}
        if self._choices.to_library:
            barred.update(_OF_ONE_ENCOUNTER)
        return {
            column: Guess(sureness=Sureness.FROM_CELLS, field=field)
            for column, field in fields.items()
            if field and claims[field] == 1 and field not in barred
        }

    def _taken(self, index: int, guess: Guess, note: Message | None, *, is_doubtful: bool, is_secret: bool) -> Column:
        title = self._titles.get(index, "")
        usual = self._headings.usual(title)
        is_told_by_cells = guess.sureness == Sureness.FROM_CELLS
        # In a guessed column, a word that is no choice is left out with a note. The preview is stricter with a column
        # that its cells told: it marks the word as a bad cell, since the GM is there to correct it.
        is_guess = guess.sureness == Sureness.LIKELY or (is_told_by_cells and not self._choices.attended)
        return Column(
            index=index,
            heading=title,
            field=guess.field,
            note=note,
            is_guess=is_guess,
            is_told_by_cells=is_told_by_cells,
            has_own_heading=usual is not None and usual.field == guess.field and usual.is_sure,
            is_second_name=is_doubtful,
            yes_hides=is_secret and guess.field == "law",
        )


def obstacle(columns: Sequence[Column], header_number: int) -> str:
    """What is wrong with the columns as a whole, if anything."""
    by_field: dict[str, Column] = {}
    for column in columns:
        if not column.field or column.field in GATHERING:
            continue
        if earlier := by_field.get(column.field):
            return f"Row {header_number}: columns {earlier.place} and {column.place} are both {column.field}. Keep one."
        by_field[column.field] = column
    if "name" not in by_field:
        return "No column is the Name. Choose one from the top of its column."
    return ""


def ignored(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(
        brief(column.heading) or f"column {letter(column.index)} (no heading)" for column in columns if not column.field
    )
