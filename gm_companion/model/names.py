"""Reading, matching and numbering what the GM types."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeVar

from gm_companion.model import limits
from gm_companion.model.refusal import Refusal

T = TypeVar("T")

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")  # Gaki 2
_ROOM_FOR_A_NUMBER = 8  # characters
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:\.[0-9]{1,15})?e\+0[0-9]")  # a spreadsheet's 5.00E+00
_WHOLE = re.compile(r"([+-]?[0-9]{1,30})(?:[.,]0{1,2})?")  # 5, 5.0 or 5,00
# Matches at a place in a slug that is inside a number, whether Arabic, kanji or Roman.
_WITHIN_A_NUMBER = re.compile(
    r"(?<=[0-9])[.,]?[0-9]"
    r"|(?<=[〇一二三四五六七八九十百])[〇一二三四五六七八九十百]"
    r"|(?:(?<=-[ivx])|(?<=-[ivx]{2})|(?<=-[ivx]{3}))[ivx]+(?:$|-)"
)
# Normalising a run of accents takes quadratic time, so a long run of what may be accents is cut up.
_ACCENTS = re.compile(r"([\Wﾞﾟ]{100})")
# Latin and Greek letters with marks, loose accents and curly apostrophes. In other scripts a mark makes another letter.
_MARKED = re.compile("[\u00c0-\u024f\u02bc\u0300-\u03ff\u1e00-\u1fff\u2018\u2019]")
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_PLAIN |= dict.fromkeys("\u02bc\u2018\u2019", "'")
MINUS_SIGNS = str.maketrans("−–‐ー", "----")  # the last is what a Japanese keyboard's minus key gives
RAISED_FIGURES = re.compile("[⁰¹²³⁴-⁹]")  # a footnote's mark, which folding would make a digit: 12¹ as 121
_OTHER_QUOTES = tuple("'‘’“”„«「『")
_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")
_SPACES_AND_CONTROLS = re.compile(r"[\x00-\x20\x7f\x85\xa0\u2028\u2029]+")


def fold_text(text: str) -> str:
    """Text with case and width taken out, for comparing."""
    pieces = _ACCENTS.split(text) if len(text) > limits.NAME_LENGTH else (text,)
    return "".join([unicodedata.normalize("NFKC", piece) for piece in pieces]).casefold()


fold = lru_cache(maxsize=8192)(fold_text)


@cache
def _without_marks(letter: str) -> str:
    decomposed = unicodedata.normalize("NFD", letter)
    return "".join(_PLAIN.get(each, each) for each in decomposed if not unicodedata.combining(each))


def fold_for_search(text: str) -> str:
    """As `fold_text`, and without accents: for finding a name, never for telling whether two names are the same."""
    if text.isascii():
        return text.lower()
    return _MARKED.sub(lambda marked: _without_marks(marked[0]), fold_text(text))


def slug(name: str) -> str:
    return fold(name).replace(" ", "-").replace("−", "-")


@lru_cache(maxsize=8192)
def plain_slug(name: str) -> str:
    """All that matters in a name when one is looked for."""
    return slug(fold_for_search(name))


def begins(name: str, prefix: str) -> bool:
    """A prefix never cuts a number: `gaki-1` does not begin `gaki-10`, nor `gaki-ii` `gaki-iii`."""
    return name.startswith(prefix) and not _WITHIN_A_NUMBER.match(name, len(prefix))


def brief(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def listing(names: Iterable[str], most: int = 60) -> str:
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(brief, names[:most])) + more


class Ambiguous(Refusal):
    """What was typed fits several names."""


def spelt_as(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` spells in full. The closest spelling wins, so Onryo and Onryō can both be named."""
    typed = brief(typed.strip(), 2 * limits.NAME_LENGTH)
    wanted = plain_slug(typed)
    alike = [name for name in names if plain_slug(name) == wanted]
    return (
        [name for name in alike if fold(name) == fold(typed)]
        or [name for name in alike if slug(name) == slug(typed)]
        or alike
    )


def _begun_by(typed: str, names: Iterable[str]) -> list[str]:
    typed = brief(typed.strip(), 2 * limits.NAME_LENGTH)
    wanted = plain_slug(typed)
    begun = [name for name in names if wanted and begins(plain_slug(name), wanted)]
    if slug(typed) == wanted:
        return begun
    # An accent that was left out says nothing, but one that was typed was meant.
    return [name for name in begun if slug(name).startswith(slug(typed))] or begun


def match(typed: str, choices: Mapping[str, T], noun: str, field: str = "", *, quoted: bool = False) -> T:
    """The choice that `typed` names in full or, failing that, by unique prefix. A `quoted` Gaki is never Gaki 2."""
    if typed in choices:
        return choices[typed]
    found = spelt_as(typed, choices)
    if not found:
        found = _begun_by(typed, choices)
        if quoted:
            found = [name for name in found if not spelt_as(typed, [split_number(name)[0]])]
    if found and all(choices[name] == choices[found[0]] for name in found):
        return choices[found[0]]
    if found:
        raise Ambiguous(f'The {noun} "{brief(typed)}" is ambiguous: {listing(found)}.', field=field, candidates=found)
    known = f"Choose from: {listing(choices)}." if choices else "There is none to choose from."
    if typed.startswith(_OTHER_QUOTES):
        known = f'Only straight double quotes (") group words. {known}'
    raise Refusal(f'Unknown {noun} "{brief(typed)}". {known}', field=field, candidates=list(choices))


def read_name(text: str, field: str = "name") -> str:
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"A name holds at most {limits.NAME_LENGTH} characters.", field=field)
    name = _SPACES_AND_CONTROLS.sub(" ", text).strip()
    if not name:
        raise Refusal("A name cannot be empty.", field=field)
    return name


def read_reason(text: str) -> str:
    """What a check is for: one line, or nothing."""
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"What a check is for is said in at most {limits.NAME_LENGTH} characters.", field="for")
    return _SPACES_AND_CONTROLS.sub(" ", text).strip()


def read_text(text: str, field: str = "text") -> str:
    if len(text) > limits.TEXT_LENGTH:
        raise Refusal(f"A text holds at most {limits.TEXT_LENGTH:,} characters.", field=field)
    return text


def read_number(text: str, field: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    figures = fold(brief(text.strip())).translate(MINUS_SIGNS)
    if _SCIENTIFIC.fullmatch(figures):
        figures = str(float(figures))
    whole = _WHOLE.fullmatch(figures)
    if not whole or RAISED_FIGURES.search(text):
        raise Refusal(f'{field} must be a whole number, not "{brief(text)}".', field=field)
    number = int(whole[1])
    if not low <= number <= high:
        raise Refusal(f"{field} must be from {low:,} to {high:,}, not {number:,}.", field=field)
    return number


def read_flag(text: str, field: str) -> bool:
    word = fold(brief(text.strip()))
    if word not in _YES + _NO:
        raise Refusal(f'{field} must be yes or no, not "{brief(text)}".', field=field, candidates=("yes", "no"))
    return word in _YES


def split_number(name: str) -> tuple[str, int]:
    """`Gaki 2` as ("Gaki", 2), and `Gaki` as ("Gaki", 0)."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 0)


@lru_cache(maxsize=8192)
def place_of(name: str) -> tuple[str, int]:
    """Its stem and its number. A plain Gaki holds the first place, just as Gaki 1 does."""
    stem, number = split_number(name)
    return fold(stem), number or 1


def by_stem(names: Iterable[str]) -> dict[str, dict[int, str]]:
    """The names of each stem, by number. Patrol 88 is also the first of its own stem, as Patrol 88 2 is the second."""
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for name in names:
        stem, number = place_of(name)
        found[stem][number] = name
        found[fold(name)].setdefault(1, name)
    return found


def counts_among(numbers: Collection[int]) -> set[int]:
    """Those of one stem's numbers that count namesakes: of 1, 2, 4, 5 and 88, all but 88."""
    counts: set[int] = set()
    for number in sorted(numbers):
        if number <= len(numbers) or number - 1 in counts:
            counts.add(number)
    return counts


def counted_without(going: Collection[str], names: Collection[str], counted: Collection[str]) -> tuple[str, ...]:
    """Those already `counted`, and those whose numbers only a name that is `going` shows to be counts."""
    following = set()
    for namesakes in by_stem(names).values():
        counts = counts_among(namesakes)
        for number, name in namesakes.items():
            if name in going and number + 1 in namesakes and (number + 1 in counts or name in counted):
                following.add(namesakes[number + 1])
    return tuple(name for name in names if (name in counted or name in following) and name not in going)


class NameRequest(NamedTuple):
    """The name that was asked for, and which of a `Namer`'s methods was asked."""

    name: str
    way: Literal["exact", "next", "numbered"]


class Namer:
    """Hands out distinct names: Gaki, then Gaki 2. Names already given never change."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.requests: dict[str, NameRequest] = {}  # by the name that each was given
        self._taken: set[str] = set()
        self._retired: set[str] = set()
        self._highest: dict[str, int] = {}
        for name in taken:
            self._take(name)

    def retire(self, names: Iterable[str]) -> None:
        """Their numbers are not given again while a namesake is left."""
        self._retired.update(map(fold, names))
        for stem, number in map(split_number, self._retired):
            if stem in self._highest:
                self._highest[stem] = max(self._highest[stem], number)

    def _take(self, name: str) -> str:
        stem, number = split_number(fold(name))
        self._taken.add(fold(name))
        self._highest[stem] = max(self._highest.get(stem, 0), number or 1)
        return name

    def stem(self, name: str) -> str:
        """Gaki for a Gaki 2 among other Gaki. Where nothing shows that a number counts, as in Patrol 88, it stays."""
        stem, number = split_number(name)
        if not number or fold(name) not in self._taken:
            return name
        kin = map(fold, (stem, f"{stem} 1", f"{stem} {number - 1}", f"{stem} {number + 1}"))
        return stem if any(each in self._taken or each in self._retired for each in kin) else name

    def _next_number(self, name: str) -> str:
        stem = self.stem(name)[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]
        default = 0 if self.is_free(stem) else 1  # Patrol 88 is the first of its own stem
        number = self._highest.get(fold(stem), default) + 1
        while fold(f"{stem} {number}") in self._taken:
            number += 1
        return f"{stem} {number}"

    def is_free(self, name: str) -> bool:
        return fold(name) not in self._taken

    def give(self, request: NameRequest) -> str:
        name, way = request
        has_kin = way == "next" and fold(name) in self._highest
        if way == "numbered" or has_kin or not self.is_free(name):
            name = self._next_number(name)
        self.requests[name] = request
        return self._take(name)

    def numbered(self, name: str) -> str:
        """With the next number, even if it is the first."""
        return self.give(NameRequest(name, "numbered"))

    def copies(self, name: str, count: int) -> list[str]:
        """Several are all numbered, and one only if its name is taken."""
        if count == 1:
            return [self.exact(name)]
        return [self.numbered(name) for _ in range(count)]

    def exact(self, name: str) -> str:
        """The name itself unless it is taken."""
        return self.give(NameRequest(name, "exact"))

    def next(self, name: str) -> str:
        """As `exact`, but a Gaki who joins Gaki 1 and Gaki 2 is Gaki 3."""
        return self.give(NameRequest(name, "next"))


def possessive_ending(name: str) -> str:
    """As in `Aoi's`, `Retainers'` and `the boss's`."""
    return "'" if name.endswith("s") and not name.endswith("ss") else "'s"


def possessive(name: str) -> str:
    return name + possessive_ending(name)


def with_possessives(template: str, names: Mapping[str, object]) -> str:
    """Gives each `{field}'s` in it the ending that suits the name which will fill it."""
    for field, name in names.items():
        if isinstance(name, str):
            slot = "{" + field + "}"
            template = template.replace(slot + "'s", slot + possessive_ending(name))
    return template
