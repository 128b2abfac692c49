"""Guessing which key a column is from its heading, and which choice a word means."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache

import msgspec
from msgspec import Struct, field

from gm_companion import content
from gm_companion.exchange.columns import APP_DATA, COPIES, NOT_KEYS
from gm_companion.model.commands.unit_keys import unit_keys
from gm_companion.model.names import brief, fold_for_search
from gm_companion.model.scene import Scene

_ASIDE = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
_BRACKET = re.compile(r"[()\[\]【】（）]")
_ENDS_IN_NAME = re.compile(r"(?:-name|名前|이름)$")
_NOT_ITS_OWN_NAME = re.compile(r"player|user|file|weapon|skill|spell|item|attack|プレイヤー|플레이어")
_FOR_THE_GM = re.compile(
    r"secret|hidden|private|spoiler|confidential|master|unknown|unrevealed|(?<![a-z])(?:gm|dm|kp|keeper|referee)"
    r"|\b(?:hide|never|true|real|not|don.?t)\b|秘|非公開|裏|ネタバレ|シークレット|비밀|비공개|스포일러"
)
_WHAT_AN_ALIAS_IS_FOR = re.compile(r"\b(?:(?:if|when|while)-(?:\w+-){0,2}(?:unknown|unrevealed)|to-hide(?!-from))\b")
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
    key: str  # empty for a column that is skipped


class _Skills(Struct, frozen=True):
    groups: tuple[str, ...] = ()
    least: str = ""


class Vocabulary(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A headings.toml."""

    headings: Words = field(default_factory=dict)
    likely_headings: Words = field(default_factory=dict)
    values: dict[str, Words] = field(default_factory=dict)
    nearest_values: dict[str, Words] = field(default_factory=dict)
    fight_only: tuple[str, ...] = ()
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


class Headings:
    def __init__(self, scene: Scene, remembered: Mapping[str, str] | None = None) -> None:
        """`remembered` gives a key, or nothing for a column that is skipped, by `heading`."""
        keys = unit_keys(scene)
        exact = {heading(key.label): key.name for key in keys.values()}
        exact |= {heading(name): key.name for name, key in keys.items()} | {COPIES: COPIES, APP_DATA: APP_DATA}
        self._known = _usual(scene.game.key) | {name: Guess(Sureness.EXACT, 0, key) for name, key in exact.items()}
        # Another campaign of the game may have had a speciality that this one lacks.
        usable = {"", *NOT_KEYS, *exact.values()}
        self._remembered = {
            name: Guess(Sureness.REMEMBERED, 0, key) for name, key in (remembered or {}).items() if key in usable
        }

    def guess(self, text: str) -> Guess | None:
        name = heading(text)
        return self._remembered.get(name) or self.usual(text)

    def usual(self, text: str) -> Guess | None:
        """What it would be taken for with nothing remembered."""
        name = heading(text)
        if not name or name in self._known:
            return self._known.get(name)
        for part in self._parts(brief(text, 100)):
            if known := self._known.get(heading(part)):
                key = "law" if self._is_for_the_gm(known.key, text) else known.key
                return Guess(Sureness.LIKELY, 100 + known.sureness, key)
        if _ENDS_IN_NAME.search(name) and name.count("-") < 4 and not _NOT_ITS_OWN_NAME.search(name):
            return Guess(Sureness.LIKELY, 200, "name")
        return None

    def _is_for_the_gm(self, key: str, text: str) -> bool:
        """The players see both. A doubtful description is withheld, but to withhold an alias shows them the name."""
        if key == "alias":
            return bool(_FOR_THE_GM.search(_WHAT_AN_ALIAS_IS_FOR.sub("", heading(text))))
        return key == "scent" and not self._says_only(key, text)

    def _says_only(self, key: str, text: str) -> bool:
        """`説明 (Description)` does. An unknown aside, as in `Description (Keeper only)`, may forbid showing it."""
        pieces = [heading(piece.strip(" *#:：.?")) for piece in re.split(r"[/／()（）\[\]【】\n]", brief(text, 100))]
        said = [piece for piece in pieces if piece and piece not in _HARMLESS_ASIDES]
        return len(said) < 2 or all(piece in self._known and self._known[piece].key == key for piece in said)

    @staticmethod
    def _parts(text: str) -> Iterator[str]:
        """What may be the heading proper in `HP (max)`, `Name:`, `MaxHP`, `체력 (HP)` or `名前 / Name`."""
        yield _BRACKET.sub(" ", text)  # `HP (current)` is not HP
        bare = without_asides(text).strip(" *#:：.?")
        yield bare
        yield re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
        if not text.isascii():  # in two languages
            yield from re.split(r"[/／()（）\n]", text)
