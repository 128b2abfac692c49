"""The letters on tokens. Within one encounter, no two names share them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, takewhile

from msgspec.structs import replace

from gm_companion.model.names import split_number
from gm_companion.model.views import Card

_TITLES = frozenset(("the", "a", "an", "dr", "mr", "mrs", "ms", "sir", "dame", "lord", "lady"))
_FIRST_WIDE_LETTER = "\u1100"  # from Hangul on, one letter fills a token


def _words(stem: str) -> list[str]:
    """Without a title in front, which would say nothing of who it is: Dr. Quill is Quill."""
    words = stem.split()
    while len(words) > 1 and (words[0].casefold() in _TITLES or (words[0].endswith(".") and len(words[0]) > 2)):
        del words[0]
    return [letters for word in words if (letters := re.sub(r"[\W_]", "", word))] or ["?"]


def _plain_mark(words: list[str]) -> str:
    first = words[0][0].upper()
    if first >= _FIRST_WIDE_LETTER:
        return first
    if len(words) > 1 and words[-1][0].isupper():
        return first + words[-1][0]
    return first + "".join(words)[1:2]


def _other_marks(words: list[str], rival: list[str]) -> Iterator[str]:
    """Best first. Beside Oni, Onibi is Ob: b is the first letter in which the two differ."""
    letters, first = "".join(words), words[0][0].upper()
    pairs = zip(letters.lower(), "".join(rival).lower(), strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    for letter in letters[max(1, shared) :] + letters[1:]:
        yield first + letter
    for number in count(2):
        yield f"{first}·{number}"


@lru_cache(maxsize=2048)
def initials(name: str) -> str:
    """The mark of a name that stands alone."""
    stem, number = split_number(name)
    mark = _plain_mark(_words(stem))
    return f"{mark[0]}{number}" if number else mark


@lru_cache(maxsize=8)
def distinct_marks(names: tuple[str, ...]) -> dict[str, str]:
    """Earlier names choose first, so a newcomer changes nobody's mark."""
    owners: dict[str, list[str]] = {}  # the words of the name that has each mark
    of_stem: dict[str, str] = {}
    numbered: dict[str, str] = {}  # the stem that has each letter before its numbers, as Gaki has G in G2
    marks: dict[str, str] = {}
    for name in dict.fromkeys(names):
        stem, number = split_number(name)
        if stem not in of_stem:
            words = _words(stem)
            mark = _plain_mark(words)
            if rival := owners.get(mark.casefold()):
                mark = next(other for other in _other_marks(words, rival) if other.casefold() not in owners)
            owners[mark.casefold()], of_stem[stem] = words, mark
        mark = of_stem[stem]
        if number:
            short = f"{mark[0]}{number}"
            if numbered.setdefault(mark[0], stem) == stem and short.casefold() not in owners:
                mark = short
            else:
                mark = f"{mark}-{number}" if mark[-1].isdigit() or len(mark) == 1 else f"{mark}{number}"
            owners[mark.casefold()] = [stem]
        marks[name] = mark
    return marks


def marked(cards: Mapping[int, Card]) -> dict[int, Card]:
    """One encounter's cards, each with its own mark. The hidden choose last, so the others read as on the display."""
    marks = distinct_marks(tuple(card.name for card in sorted(cards.values(), key=lambda card: card.hidden)))
    return {
        id: card if marks[card.name] == mark_of(card) else replace(card, mark=marks[card.name])
        for id, card in cards.items()
    }


def mark_of(card: Card) -> str:
    return card.mark or initials(card.name)
