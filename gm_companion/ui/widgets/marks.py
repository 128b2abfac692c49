"""The letters on tokens. Within one encounter, no two names share them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from gm_companion.model.names import split_number
from gm_companion.model.views import Card

_TITLES = frozenset(("the", "a", "an", "dr", "mr", "mrs", "ms", "sir", "dame", "lord", "lady"))
_FIRST_WIDE_LETTER = "\u1100"  # from Hangul on, one letter fills a token
_PUNCTUATION = re.compile(r"[\W_]")


def _is_title(word: str) -> bool:
    """Such as Lady, or any shortened word but an initial: Capt. is one, and J. is not."""
    return word.casefold() in _TITLES or (word.endswith(".") and len(word) > 2)


def _words(stem: str) -> list[str]:
    """Without punctuation, or a title in front, which would say nothing of who it is: Dr. Quill is Quill."""
    words = stem.split()
    while len(words) > 1 and _is_title(words[0]):
        del words[0]
    bare = [_PUNCTUATION.sub("", word) for word in words]
    return [word for word in bare if word] or ["?"]


def _plain_mark(words: list[str]) -> str:
    """BC for Bandit Chief, Ya for Yari squad, and 鬼 for 鬼火."""
    first = words[0][0].upper()
    if first >= _FIRST_WIDE_LETTER:
        return first
    if len(words) > 1 and words[-1][0].isupper():
        return first + words[-1][0]
    return first + "".join(words)[1:2]


def _other_marks(words: list[str], rival: list[str]) -> Iterator[str]:
    """Best first. Beside Oni, Onibi is Ob: b is the first letter in which the two differ."""
    letters = "".join(words)
    first = words[0][0].upper()
    shared = 0
    for own, rivals in zip(letters.lower(), "".join(rival).lower(), strict=False):
        if own != rivals:
            break
        shared += 1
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


class _Marker:
    """Gives out marks, and never the same one twice."""

    def __init__(self) -> None:
        self._owners: dict[str, list[str]] = {}  # the words of the name that has each mark
        self._stem_marks: dict[str, str] = {}
        self._numbered_stems: dict[str, str] = {}  # by letter: Gaki has G once its copy is G2, so a Guard is Gu2

    def _of_stem(self, stem: str) -> str:
        if stem not in self._stem_marks:
            words = _words(stem)
            mark = _plain_mark(words)
            if rival := self._owners.get(mark.casefold()):
                mark = next(other for other in _other_marks(words, rival) if other.casefold() not in self._owners)
            self._owners[mark.casefold()] = words
            self._stem_marks[stem] = mark
        return self._stem_marks[stem]

    def mark(self, name: str) -> str:
        stem, number = split_number(name)
        stem_mark = self._of_stem(stem)
        if not number:
            return stem_mark
        letter = stem_mark[0]
        has_the_letter = self._numbered_stems.setdefault(letter, stem) == stem
        if has_the_letter and f"{letter}{number}".casefold() not in self._owners:
            mark = f"{letter}{number}"
        elif stem_mark[-1].isdigit() or len(stem_mark) == 1:
            mark = f"{stem_mark}-{number}"
        else:
            mark = f"{stem_mark}{number}"
        self._owners[mark.casefold()] = [stem]
        return mark


@lru_cache(maxsize=8)
def distinct_marks(names: tuple[str, ...]) -> dict[str, str]:
    """Earlier names choose first, so a newcomer changes nobody's mark."""
    marker = _Marker()
    return {name: marker.mark(name) for name in dict.fromkeys(names)}


def _in_order_of_choosing(cards: Iterable[Card]) -> tuple[str, ...]:
    """The hidden choose last, so the others read as on the display."""
    return tuple(card.name for card in sorted(cards, key=lambda card: card.hidden))


def marked(cards: Mapping[int, Card], *, after: Iterable[Card] = ()) -> dict[int, Card]:
    """One encounter's cards, each with its own mark. They choose `after` those others have."""
    marks = distinct_marks(_in_order_of_choosing(after) + _in_order_of_choosing(cards.values()))
    return {
        id: card if marks[card.name] == mark_of(card) else replace(card, mark=marks[card.name])
        for id, card in cards.items()
    }


def mark_of(card: Card) -> str:
    return card.mark or initials(card.name)
