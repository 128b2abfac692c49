"""The words that people use in rosters, from the common headings.toml and each game's own."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

import msgspec
from msgspec import Struct, field

from gm_companion import content
from gm_companion.model.names import brief, fold_for_search

LONGEST_HEADING = 600
_ASIDE = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
_WORD = re.compile(
    r"[^\s_\-\ufeff\u200b\ufe0e\ufe0f]+"
)  # the last four are invisible, and come with web text and emoji

Words = dict[str, list[str]]
"""For each field or choice, the words that mean it."""


class Skills(Struct, frozen=True):
    groups: tuple[str, ...] = ()
    least: str = ""


class Disguise(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    phrases: tuple[str, ...] = ()
    alone: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    qualifiers: tuple[str, ...] = ()
    beside_a_name: tuple[str, ...] = ()


class Hiding(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    hiding: tuple[str, ...] = ()
    showing: tuple[str, ...] = ()
    hiding_alone: tuple[str, ...] = ()
    showing_alone: tuple[str, ...] = ()
    for_the_gm: tuple[str, ...] = ()
    other_things: tuple[str, ...] = ()
    cells: Words = field(default_factory=dict)


class Vocabulary(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A headings.toml, whose comments say what each of these is for."""

    headings: Words = field(default_factory=dict)
    likely_headings: Words = field(default_factory=dict)
    values: dict[str, Words] = field(default_factory=dict)
    nearest_values: dict[str, Words] = field(default_factory=dict)
    fight_only: tuple[str, ...] = ()
    disguise: Disguise = Disguise()
    hiding: Hiding = Hiding()
    no_second_name: tuple[str, ...] = ()
    unknown_name: tuple[str, ...] = ()
    true_name_headings: tuple[str, ...] = ()
    secret_headings: tuple[str, ...] = ()
    skills: Skills = Skills()


@cache
def common_vocabulary() -> Vocabulary:
    return msgspec.convert(content.toml("headings.toml"), Vocabulary)


@cache
def game_vocabulary(game: str) -> Vocabulary:
    return msgspec.convert(content.toml(f"{game}/headings.toml"), Vocabulary)


@lru_cache(maxsize=4096)
def _hyphenated(text: str) -> str:
    return "-".join(_WORD.findall(fold_for_search(text)))


def folded(text: str) -> str:
    """The form in which words are compared: `Fighting  Spirit` is `fighting-spirit`, at any width, with any accents."""
    return _hyphenated(brief(text, LONGEST_HEADING))


@cache
def hiding_words() -> Mapping[str, str]:
    """What each word or mark is under Hidden or Visible: tick, cross, yes, no, hidden or shown."""
    return {folded(word): kind for kind, words in common_vocabulary().hiding.cells.items() for word in words}


def without_asides(text: str) -> str:
    """Without what stands in brackets."""
    return _ASIDE.sub(" ", text.replace("（", "(").replace("）", ")")).strip()


@cache
def other_words(game: str, field_name: str, *, nearest: bool = False) -> Mapping[str, str]:
    """The choice that each word means or, with `nearest`, is closest to. Any yes-or-no field goes by "flag"."""
    choices: dict[str, str] = {}
    for vocabulary in (common_vocabulary(), game_vocabulary(game)):
        by_field = vocabulary.nearest_values if nearest else vocabulary.values
        for choice, words in by_field.get(field_name, {}).items():
            choices |= {folded(word): choice for word in words}
    return choices
