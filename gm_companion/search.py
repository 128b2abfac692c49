"""One search over notes, units, the library and the log. It matches within words, in any case, width or accents."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Generic, Literal, NamedTuple

from msgspec import Struct

from gm_companion.campaign import OpenCampaign
from gm_companion.model.abilities.words import Words
from gm_companion.model.log import tell
from gm_companion.model.names import fold_for_search
from gm_companion.model.records import Character, Encounter, Gear, Night, Note, Template
from gm_companion.model.state import R

MOST = 50
"""Of each kind, the latest."""
_MOST_WORDS = 50
_SLICE = 1000  # how many records are folded between two pauses

# An excerpt, in characters.
_EXCERPT = 200
_LEAD_IN = 24  # before the word that was found
_LONGEST_CUT_WORD = 20  # one that the lead-in cuts through is left out, up to this length


class Hit(Struct, frozen=True, kw_only=True):
    kind: Literal["note", "encounter", "unit", "library", "log"]
    id: int  # a unit's is its character's
    home: int = 0  # a note's night, or a unit's encounter
    title: str = ""
    text: str = ""  # where the words are, if not in the title


def words_of(query: str) -> list[str]:
    return list(dict.fromkeys(fold_for_search(query).split()))[:_MOST_WORDS]


def as_written(word: str, text: str) -> str:
    """One of `words_of` as the text first spells it, for a finder to which accents matter."""
    for written in text.split():
        place = fold_for_search(written).find(word)
        if place >= 0:
            piece = written[place : place + len(word)]
            return piece if fold_for_search(piece) == word else written
    return word


def excerpt(text: str, words: Sequence[str]) -> str:
    """The first line that has one of the words, from a little before it."""
    for line in text.splitlines():
        folded = fold_for_search(line)
        places = [folded.find(word) for word in words if word in folded]
        if places:
            # Folding can change a line's length, so the place in the line itself is taken in proportion.
            return _from_just_before(line, min(places) * len(line) // len(folded))
    return ""


def _from_just_before(line: str, place: int) -> str:
    start = place - _LEAD_IN
    if start <= 0:
        return line[:_EXCERPT].strip()
    space = line.find(" ", start, start + _LONGEST_CUT_WORD)
    if space >= 0:
        start = space + 1
    return "…" + line[start : start + _EXCERPT].strip()


def _gear_of(record: Character | Template) -> Sequence[Gear]:
    if isinstance(record, Character):
        return record.sheet.gear
    if record.character:
        return record.character.sheet.gear
    return (record.gear,) if record.gear else ()


def _ability_names(record: Character | Template) -> str:
    return ", ".join(ability.name for item in _gear_of(record) for ability in item.abilities)


def character_text(character: Character) -> str:
    gear = ", ".join(item.name for item in character.sheet.gear)
    return f"{character.alias}\n{character.scent}\n{character.law}\n{gear}"


def entry_text(entry: Template) -> str:
    if entry.character:
        return character_text(entry.character)
    if entry.gear:
        return f"{entry.gear.scent}\n{entry.gear.law}"
    return "\n".join(f"{zone.name}\n{zone.scent}\n{zone.law}" for zone in entry.zones)


class Folded(Generic[R]):
    """A shelf's texts, ready to compare. Only a record that has changed is folded again."""

    def __init__(self, text: Callable[[R], str]) -> None:
        self._text = text
        self._shelf: Mapping[int, R] | None = None
        self._rows: dict[int, tuple[R, str]] = {}  # by id: the record, and its folded text

    def reading(self, shelf: Mapping[int, R]) -> Iterator[None]:
        """Catches up with the shelf, a slice at a time."""
        if shelf is self._shelf:
            return
        old = self._rows
        rows = {}
        for number, (id, record) in enumerate(shelf.items(), 1):
            row = old.get(id)
            rows[id] = row if row and row[0] is record else (record, fold_for_search(self._text(record)))
            if not number % _SLICE:
                yield
        self._shelf = shelf
        self._rows = rows

    def find(self, shelf: Mapping[int, R], words: Sequence[str]) -> list[R]:
        """Those with all the words, the latest first."""
        for _ in self.reading(shelf):
            pass
        rows = list(reversed(self._rows.values()))
        for word in words:
            rows = [row for row in rows if word in row[1]]
        return [record for record, _ in rows]


def folded_library() -> Folded[Template]:
    return Folded(lambda entry: f"{entry.name}\n{entry.source}\n{entry_text(entry)}\n{_ability_names(entry)}")


class _NotInLog(NamedTuple):
    """Words that found nothing in the log, at this revision of the file."""

    revision: int
    words: Sequence[str]

    def rules_out(self, revision: int, words: Sequence[str]) -> bool:
        """Whether these only add letters or words to the same search, and so cannot find more."""
        return revision == self.revision and all(any(old in new for new in words) for old in self.words)


class Search:
    def __init__(self, campaign: OpenCampaign) -> None:
        self.campaign = campaign
        self._notes: Folded[Note] = Folded(lambda note: note.text)
        self._encounters: Folded[Encounter] = Folded(lambda encounter: f"{encounter.name}\n{encounter.notes}")
        self._library = folded_library()
        self._casts: dict[int, Folded[Character]] = {}
        self._not_in_log: _NotInLog | None = None  # kept, since finding nothing means reading the whole log

    def _cast(self, encounter: int) -> Folded[Character]:
        if encounter not in self._casts:
            self._casts[encounter] = Folded(lambda each: f"{each.name}\n{character_text(each)}\n{_ability_names(each)}")
        return self._casts[encounter]

    def warming(self) -> Iterator[None]:
        """Reads ahead in small steps, so that the first keystroke is as quick as the rest."""
        yield from self._notes.reading(self.campaign.state.of(Note))
        yield
        yield from self._library.reading(self.campaign.state.of(Template))
        for id in self.campaign.state.of(Encounter):
            yield from self._cast(id).reading(self.campaign.state.of(Character, id))
            yield

    def find(self, words: Sequence[str], *, log: bool = True) -> list[Hit]:
        if not words:
            return []
        state = self.campaign.state
        notes = self._notes.find(state.of(Note), words)[:MOST]
        encounters = self._encounters.find(state.of(Encounter), words)[:MOST]
        entries = self._library.find(state.of(Template), words)[:MOST]
        return [
            *(Hit(kind="note", id=note.id, home=note.night, text=note.text) for note in notes),
            *(Hit(kind="encounter", id=each.id, home=each.id, title=each.name, text=each.notes) for each in encounters),
            *islice(self._units(words), MOST),
            *(
                Hit(
                    kind="library", id=entry.id, title=entry.name, text=self._law_line(entry, words) + entry_text(entry)
                )
                for entry in entries
            ),
            *(self._log(words) if log else ()),
        ]

    def _units(self, words: Sequence[str]) -> Iterator[Hit]:
        """The party's, then the open encounter's, then the others' from the latest back."""
        state = self.campaign.state
        party, *others = state.of(Encounter)
        for id in dict.fromkeys((party, state.campaign.open, *reversed(others))):
            for character in reversed(self._cast(id).find(state.of(Character, id), words)):
                text = self._law_line(character, words) + character_text(character)
                yield Hit(kind="unit", id=character.id, home=id, title=character.name, text=text)

    def _law_line(self, record: Character | Template, words: Sequence[str]) -> str:
        """On a line of its own, that of the first ability whose name has all the words."""
        for ability in (ability for item in _gear_of(record) for ability in item.abilities):
            if all(word in fold_for_search(ability.name) for word in words):
                return f"{ability.name}: {Words(self.campaign.game).law(ability)}\n"
        return ""

    def _log(self, words: Sequence[str]) -> list[Hit]:
        file = self.campaign.file
        if self._not_in_log and self._not_in_log.rules_out(file.revision, words):
            return []
        found = file.log(MOST, words=words)
        if not found:
            self._not_in_log = _NotInLog(file.revision, words)
        phrases = self.campaign.game.phrases
        lines = [(each.id, tell(each.entry, phrases)) for each in reversed(found)]
        return [Hit(kind="log", id=id, title=line.text, text="\n".join(line.rolls)) for id, line in lines]

    def night_of(self, logged: int) -> int | None:
        """The night of a log entry: 0 for none, and None for one that has been deleted."""
        for night in (*reversed(list(self.campaign.state.of(Night))), 0):
            if any(each.id == logged for each in self.campaign.file.log(1, before=logged + 1, night=night)):
                return night
        return None
