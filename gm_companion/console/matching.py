"""Matching the words of a line to the names of units and other things, which need no quotes around their spaces."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from gm_companion.console.words import Word, joined
from gm_companion.model import limits
from gm_companion.model.names import begins, brief, fold, match, plain_slug, spelt_as
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

T = TypeVar("T")

COMMAS = ",，、"
COMMA = re.compile(f"([{COMMAS}])")


def units_by_name(scene: Scene) -> dict[str, int]:
    return {scene.characters[unit.character].name: id for id, unit in scene.everyone.items()}


def name_sizes(words: Sequence[Word], names: Iterable[str]) -> dict[int, bool]:
    """How many of these words could be one name. Each size comes with whether it would be clipped.

    With a Big Oni among the names, `Big O 3` gives {1: False, 2: True}: "Big O" stops in the middle of a word.
    """
    sizes = {1: False}
    slugs: Iterable[str] = map(plain_slug, names)
    for size in range(2, len(words) + 1):
        typed = plain_slug(brief(joined(words[:size]), 2 * limits.NAME_LENGTH))
        slugs = [slug for slug in slugs if slug.startswith(typed)]
        begun = [slug for slug in slugs if begins(slug, typed)]
        if not begun:
            break
        sizes[size] = all(slug[len(typed) : len(typed) + 1].isalnum() for slug in begun)
    return sizes


def listed(text: str, choices: Mapping[str, T], noun: str, key: str = "") -> tuple[T, ...]:
    """The choices that a list with commas names. A name with commas of its own wins, and in a list is typed in full."""
    pieces = COMMA.split(text)  # with each comma kept, at the odd places
    if len(pieces) > 2 * limits.UNITS:
        raise Refusal(f"A list holds at most {limits.UNITS:,} names.", field=key)
    with_commas = {fold(name): name for name in choices if COMMA.search(name)}
    if any(plain_slug(name).startswith(plain_slug(text)) for name in with_commas.values()):
        return (match(text, choices, noun, key),)
    most = max((len(COMMA.split(name)) for name in with_commas.values()), default=1)
    found = []
    while pieces:
        spans = ((size, fold("".join(pieces[:size]).strip())) for size in range(min(most, len(pieces)), 1, -2))
        size, name = next(((size, with_commas[span]) for size, span in spans if span in with_commas), (1, pieces[0]))
        if not name.strip():
            raise Refusal(f'A name is missing beside a comma in "{brief(text)}".', field=key)
        found.append(match(name.strip(), choices, noun, key))
        pieces = pieces[size + 1 :]
    return tuple(found)


def runs_on(name: Sequence[Word], choices: Iterable[str], following: Sequence[Word], known: Iterable[str]) -> bool:
    """Whether the first of the following words was meant as the end of this name, which is one of the `choices`.

    With no Gaki 2 there, `condition Gaki 2 Prone` must not give Gaki "2 Prone".
    With no Big Oni there, `condition Big Oni Prone` must not give Big Ogre "Oni Prone".
    """
    if not name or name[-1].quoted:
        return False
    if following[0].text.lstrip("#").isdigit():
        return True
    is_unfinished = _is_unfinished(name, choices)
    if (is_unfinished or len(following) > 1) and spelt_as(joined([*name, following[0]]), choices):
        return True
    ends_in_known = len(following) > 1 and bool(spelt_as(following[-1].text, known))
    return ends_in_known and is_unfinished


def _is_unfinished(name: Sequence[Word], choices: Iterable[str]) -> bool:
    """Whether these are the first words of a choice, and not the whole of one."""
    first_words = plain_slug(joined(name)) + "-"
    begun = any(plain_slug(choice).startswith(first_words) for choice in choices)
    return begun and not spelt_as(joined(name), choices)


def absent_number(run: Sequence[Word], size: int, choices: Iterable[str]) -> str:
    """The name of this size with the number that follows it, if more words follow and no choice is called so."""
    if len(run) > size + 1 and run[size].text.isdigit() and not run[0].quoted:
        numbered = brief(joined(run[: size + 1]))
        if not any(begins(plain_slug(name), plain_slug(numbered)) for name in choices):
            return numbered
    return ""
