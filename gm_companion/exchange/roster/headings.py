"""Guessing which key a column is from its heading, and which choice a word means."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache

import msgspec
from msgspec import Struct, field

from gm_companion import content
from gm_companion.exchange.roster.columns import APP_DATA, COPIES, NOT_FIELDS
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.names import brief, fold_for_search
from gm_companion.model.scene import Scene

_ASIDE = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
_WORD_WITHIN = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BRACKET = re.compile(r"[()\[\]【】（）]")
_ENDS_IN_NAME = re.compile(r"(?:-name|名前|이름)$")
_NOT_ITS_OWN_NAME = re.compile(r"player|user|file|weapon|skill|spell|item|attack|プレイヤー|플레이어")
_SEEN_BY_PLAYERS = ("alias", "scent")
_HARMLESS_ASIDES = {"optional", "public", "short", "brief", "players", "for-players", "任意", "公開", "선택", "공개"}

Words = dict[str, list[str]]


class Sureness(IntEnum):
    """Why a column is taken for a key. Of two columns for one key, the lower wins."""

    CHOSEN = 0  # by the GM, for this import
    REMEMBERED = 1  # from the GM's choice in an earlier one
    EXACT = 2
    USUAL = 3
    LIKELY = 4
    FROM_CELLS = 5  # where the heading alone does not tell


class Guess(Struct, frozen=True, order=True):
    sureness: Sureness
    preference: int
    field: str  # empty for a column that is skipped

    @property
    def is_said(self) -> bool:
        """By the GM, now or in an earlier import."""
        return self.sureness <= Sureness.REMEMBERED


class _Skills(Struct, frozen=True):
    groups: tuple[str, ...] = ()
    least: str = ""


class _Disguise(Struct, frozen=True, forbid_unknown_fields=True):
    phrases: tuple[str, ...] = ()
    alone: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    qualifiers: tuple[str, ...] = ()


class Vocabulary(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A headings.toml."""

    headings: Words = field(default_factory=dict)
    likely_headings: Words = field(default_factory=dict)
    values: dict[str, Words] = field(default_factory=dict)
    nearest_values: dict[str, Words] = field(default_factory=dict)
    fight_only: tuple[str, ...] = ()
    disguise: _Disguise = _Disguise()
    true_name_headings: tuple[str, ...] = ()
    secret_headings: tuple[str, ...] = ()
    skills: _Skills = _Skills()


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return "-".join(re.findall(r"[^\s_\-\ufeff\u200b]+", fold_for_search(text)))


def heading(text: str) -> str:
    """Without case, width, accents, or any difference between spaces and hyphens."""
    return _plain(brief(text, 600))


def without_asides(text: str) -> str:
    """Without what stands in brackets."""
    return _ASIDE.sub(" ", text.replace("（", "(").replace("）", ")")).strip()


def _words(text: str) -> str:
    """With one space between them, so that `Name (true)` and `nameTrue` are alike."""
    return " ".join(re.findall(r"[^\W_]+", heading(_WORD_WITHIN.sub(" ", brief(text, 600)))))


@cache
def _vocabularies(game: str) -> tuple[Vocabulary, Vocabulary]:
    common, own = (
        msgspec.convert(content.toml(path), Vocabulary) for path in ("headings.toml", f"{game}/headings.toml")
    )
    return common, own


def vocabulary(game: str) -> Vocabulary:
    """The game's own."""
    return _vocabularies(game)[1]


@cache
def _usual(game: str) -> dict[str, Guess]:
    guesses: dict[str, Guess] = {}
    for words in _vocabularies(game):
        for sureness, table in ((Sureness.LIKELY, words.likely_headings), (Sureness.USUAL, words.headings)):
            for key, names in table.items():
                guesses |= {heading(name): Guess(sureness, place, key) for place, name in enumerate(names)}
    return guesses


@cache
def other_words(game: str, key: str, *, nearest: bool = False) -> Mapping[str, str]:
    """The choice that each word means, or with `nearest` is closest to. The key of any yes or no is "flag"."""
    tables = [(words.nearest_values if nearest else words.values).get(key, {}) for words in _vocabularies(game)]
    return {heading(word): choice for table in tables for choice, words in table.items() for word in words}


@cache
def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Finds one as whole words. Japanese and Korean are found anywhere, since they run words together."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(map(_words, phrases))})(?![a-z])")


def _pieces(text: str) -> list[str]:
    """What stands between its brackets, slashes and line breaks."""
    return [heading(piece.strip(" *#:：.?")) for piece in re.split(r"[/／()（）\[\]【】\n]", brief(text, 600))]


@cache
def _true_name_headings(game: str) -> frozenset[str]:
    return frozenset(_words(title) for each in _vocabularies(game) for title in each.true_name_headings)


class Headings:
    def __init__(self, scene: Scene, remembered: Mapping[str, str] | None = None) -> None:
        """`remembered` gives a key, or nothing for a column that is skipped, by `heading`."""
        self._game, fields = scene.game.id, unit_fields(scene)
        exact = {heading(field.label): field.name for field in fields.values()}
        exact |= {heading(name): field.name for name, field in fields.items()} | {COPIES: COPIES, APP_DATA: APP_DATA}
        self._known = _usual(scene.game.id) | {name: Guess(Sureness.EXACT, 0, key) for name, key in exact.items()}
        self._guessed: dict[str, Guess | None] = {}  # the search for a header meets most cells many times
        # Another campaign of the game may have had a speciality that this one lacks.
        usable = {"", *NOT_FIELDS, *exact.values()}
        self._remembered = {
            name: Guess(Sureness.REMEMBERED, 0, key) for name, key in (remembered or {}).items() if key in usable
        }

    def guess(self, text: str) -> Guess | None:
        if text not in self._guessed:
            self._guessed[text] = self._remembered.get(heading(text)) or self.usual(text)
        return self._guessed[text]

    def usual(self, text: str) -> Guess | None:
        """What it would be taken for with nothing remembered."""
        name = heading(text)
        if not name or name in self._known:
            return self._known.get(name)
        for part in self._parts(brief(text, 100)):
            if known := self._known.get(heading(part)):
                is_withheld = known.field in _SEEN_BY_PLAYERS and not self._says_only(known.field, text)
                return Guess(Sureness.LIKELY, 100 + known.sureness, "law" if is_withheld else known.field)
        if self.is_true_name(text):
            return Guess(Sureness.LIKELY, 150, "name")
        if _ENDS_IN_NAME.search(name) and name.count("-") < 4 and not _NOT_ITS_OWN_NAME.search(name):
            return Guess(Sureness.LIKELY, 200, "name")
        return None

    def speaks_of_disguise(self, text: str) -> bool:
        """`Poses as` and `Name (shown)` do. `Clan name` and `Gender identity` do not."""
        disguise, words = _vocabularies(self._game)[0].disguise, _words(text)
        if _any_of(disguise.phrases).search(words):
            return True
        if any(heading(word) in _pieces(text) for word in disguise.alone):
            return True
        return bool(_any_of(disguise.nouns).search(words) and _any_of(disguise.qualifiers).search(words))

    def is_true_name(self, text: str) -> bool:
        return _words(text) in _true_name_headings(self._game)

    def is_plain_name(self, text: str) -> bool:
        """`Name` and `Monster` are. `Clan name` and `Name (GM)` are not."""
        known = self._known.get(heading(text.strip(" *#:：.?")))
        return known is not None and known.field == "name"

    def says_secret(self, text: str) -> bool:
        bare = _words(without_asides(brief(text, 100)))
        return any(bare == _words(word) for each in _vocabularies(self._game) for word in each.secret_headings)

    def _says_only(self, key: str, text: str) -> bool:
        """`説明 (Description)` does. An unknown aside, as in `Description (Keeper only)`, may forbid showing it."""
        said = [piece for piece in _pieces(text) if piece and piece not in _HARMLESS_ASIDES]
        return len(said) < 2 or all(piece in self._known and self._known[piece].field == key for piece in said)

    @staticmethod
    def _parts(text: str) -> Iterator[str]:
        """What may be the heading proper in `HP (max)`, `Name:`, `MaxHP`, `체력 (HP)` or `名前 / Name`."""
        yield _BRACKET.sub(" ", text)  # `HP (current)` is not HP
        bare = without_asides(text).strip(" *#:：.?")
        yield bare
        yield _WORD_WITHIN.sub(" ", bare)
        if not text.isascii():  # in two languages
            yield from re.split(r"[/／()（）\n]", text)
