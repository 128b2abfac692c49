"""Guessing from its heading which field a column is."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache

from msgspec import Struct

from gm_companion.exchange.roster.columns import APP_DATA, COPIES, NOT_FIELDS
from gm_companion.exchange.roster.vocabulary import (
    LONGEST_HEADING,
    common_vocabulary,
    folded,
    game_vocabulary,
    without_asides,
)
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.names import brief
from gm_companion.model.scene import Scene

_LONGEST_TAKEN_APART = 100
_TRIMMINGS = " *#:：.?"
_CAMEL_CASE_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BRACKET = re.compile(r"[()\[\]【】（）]")
_BETWEEN_LANGUAGES = re.compile(r"[/／()（）\n]")
_BETWEEN_PIECES = re.compile(r"[/／()（）\[\]【】\n]")

_ENDS_IN_NAME = re.compile(r"(?:-name|名前|이름)$")
_NOT_ITS_OWN_NAME = re.compile(r"player|user|file|weapon|skill|spell|item|attack|プレイヤー|플레이어")
_MOST_WORDS_OVER_NAMES = 4

_SEEN_BY_PLAYERS = ("alias", "scent")
_HARMLESS_ASIDES = {"optional", "public", "short", "brief", "players", "for-players", "任意", "公開", "선택", "공개"}

# The preferences of likely headings that no list has. A listed one's is its place in the list, so it comes first.
_KNOWN_WITH_ADDITIONS = 100
_TRUE_NAME = 150
_ANY_OTHER_NAME = 200


class Sureness(IntEnum):
    """Why a column is taken for a field. Of two columns for one field, the lower wins."""

    CHOSEN = 0  # by the GM, for this import
    REMEMBERED = 1  # from the GM's choice in an earlier one
    EXACT = 2  # the field's own name or label
    USUAL = 3  # a heading that can mean nothing else
    LIKELY = 4  # a heading that often means it
    FROM_CELLS = 5  # where the heading alone does not tell


class Guess(Struct, frozen=True, order=True, kw_only=True):
    sureness: Sureness
    preference: int = 0  # between two that are equally sure, the lower wins
    field: str  # empty for a column that is skipped

    @property
    def is_said(self) -> bool:
        """By the GM, now or in an earlier import."""
        return self.sureness <= Sureness.REMEMBERED

    @property
    def is_sure(self) -> bool:
        return self.sureness <= Sureness.USUAL


def words_of(text: str) -> str:
    """Folded, with one space between them and no punctuation, so that `Name (true)` and `nameTrue` are alike."""
    spaced = _CAMEL_CASE_JOINT.sub(" ", brief(text, LONGEST_HEADING))
    return " ".join(re.findall(r"[^\W_]+", folded(spaced)))


def _pieces(text: str) -> list[str]:
    """What stands between its brackets, slashes and line breaks."""
    return [folded(piece.strip(_TRIMMINGS)) for piece in _BETWEEN_PIECES.split(brief(text, LONGEST_HEADING))]


def _simpler_forms(text: str) -> Iterator[str]:
    """What may be the heading proper in `HP (max)`, `Name:`, `MaxHP`, `체력 (HP)` or `名前 / Name`."""
    yield _BRACKET.sub(" ", text)  # first, since `HP (current)` is not HP
    bare = without_asides(text).strip(_TRIMMINGS)
    yield bare
    yield _CAMEL_CASE_JOINT.sub(" ", bare)
    if not text.isascii():
        yield from _BETWEEN_LANGUAGES.split(text)


@cache
def any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Finds one as whole words. Japanese and Korean are found anywhere, since they run words together."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(map(words_of, phrases))})(?![a-z])")


def speaks_of_disguise(title: str) -> bool:
    """`Poses as` and `Name (shown)` do. `Clan name` and `Gender identity` do not."""
    disguise = common_vocabulary().disguise
    words = words_of(title)
    if any_of(disguise.phrases).search(words):
        return True
    if not set(_pieces(title)).isdisjoint(map(folded, disguise.alone)):
        return True
    return bool(any_of(disguise.nouns).search(words) and any_of(disguise.qualifiers).search(words))


def may_be_cover(title: str) -> bool:
    """Beside another column of names, `Token name` may be. By itself it is just the name."""
    return bool(any_of(common_vocabulary().disguise.beside_a_name).fullmatch(words_of(title)))


def is_true_name(title: str) -> bool:
    return bool(any_of(common_vocabulary().true_name_headings).fullmatch(words_of(title)))


def says_secret(title: str) -> bool:
    bare = without_asides(brief(title, _LONGEST_TAKEN_APART))
    return bool(any_of(common_vocabulary().secret_headings).fullmatch(words_of(bare)))


def _may_head_names(name: str) -> bool:
    """`boss-name` may, and `player-name` may not."""
    if not _ENDS_IN_NAME.search(name) or _NOT_ITS_OWN_NAME.search(name):
        return False
    return len(name.split("-")) <= _MOST_WORDS_OVER_NAMES


@cache
def _listed_headings(game: str) -> dict[str, Guess]:
    guesses = {}
    for vocabulary in (common_vocabulary(), game_vocabulary(game)):
        lists = {Sureness.LIKELY: vocabulary.likely_headings, Sureness.USUAL: vocabulary.headings}
        for sureness, titles_by_field in lists.items():
            for field, titles in titles_by_field.items():
                for place, title in enumerate(titles):
                    guesses[folded(title)] = Guess(sureness=sureness, preference=place, field=field)
    return guesses


class Headings:
    def __init__(self, scene: Scene, remembered: Mapping[str, str] | None = None) -> None:
        """`remembered` gives a field, or nothing for a column that is skipped, by folded heading."""
        fields = unit_fields(scene)
        exact = {folded(field.label): field.name for field in fields.values()}
        exact |= {folded(name): field.name for name, field in fields.items()}
        exact |= {COPIES: COPIES, APP_DATA: APP_DATA}
        self._known = _listed_headings(scene.game.id) | {
            name: Guess(sureness=Sureness.EXACT, field=field) for name, field in exact.items()
        }
        self._guessed: dict[str, Guess | None] = {}  # the search for a header meets most cells many times
        # Another campaign of the game may have had a speciality that this one lacks.
        usable = {"", *NOT_FIELDS, *exact.values()}
        self._remembered = {
            name: Guess(sureness=Sureness.REMEMBERED, field=field)
            for name, field in (remembered or {}).items()
            if field in usable
        }

    def guess(self, title: str) -> Guess | None:
        if title not in self._guessed:
            self._guessed[title] = self._remembered.get(folded(title)) or self.usual(title)
        return self._guessed[title]

    def usual(self, title: str) -> Guess | None:
        """What it would be taken for with nothing remembered."""
        name = folded(title)
        if not name or name in self._known:
            return self._known.get(name)
        for form in _simpler_forms(brief(title, _LONGEST_TAKEN_APART)):
            if known := self._known.get(folded(form)):
                field = known.field
                if field in _SEEN_BY_PLAYERS and not self._says_only(field, title):
                    field = "law"
                return Guess(sureness=Sureness.LIKELY, preference=_KNOWN_WITH_ADDITIONS + known.sureness, field=field)
        if is_true_name(title):
            return Guess(sureness=Sureness.LIKELY, preference=_TRUE_NAME, field="name")
        if _may_head_names(name):
            return Guess(sureness=Sureness.LIKELY, preference=_ANY_OTHER_NAME, field="name")
        return None

    def is_plain_name(self, title: str) -> bool:
        """`Name` and `Monster` are. `Clan name` and `Name (GM)` are not."""
        known = self._known.get(folded(title.strip(_TRIMMINGS)))
        return known is not None and known.field == "name"

    def _says_only(self, field: str, title: str) -> bool:
        """`説明 (Description)` does. An unknown aside, as in `Description (Keeper only)`, may forbid showing it."""
        pieces = [piece for piece in _pieces(title) if piece and piece not in _HARMLESS_ASIDES]
        return len(pieces) < 2 or all(piece in self._known and self._known[piece].field == field for piece in pieces)
