"""Reading what follows a verb: names, numbers and `key=value` options."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Generic, TypeVar

from msgspec.structs import replace

from gm_companion.console import matching, slips, unit_lists
from gm_companion.console.matching import COMMA, units_by_name
from gm_companion.console.verb import Verb
from gm_companion.console.words import QUOTED, Word, in_quotes, joined, quote, tokens, unquote
from gm_companion.model import limits
from gm_companion.model.abilities.records import Amount
from gm_companion.model.command import Command
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.zones import zones_by_name
from gm_companion.model.dice.faces import read_dice
from gm_companion.model.names import (
    Ambiguous,
    brief,
    fold,
    fold_text,
    listing,
    match,
    read_flag,
    read_number,
    spelt_as,
)
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene, SceneT

T = TypeVar("T")

# An option in a raw line, such as `secret=yes`. Its value runs on past a space after a comma: `dice=3, 4`.
_OPTION = re.compile(r"(?<!\S)([A-Za-zＡ-Ｚａ-ｚ]{2,30})[=＝]((?:\S|(?<=[,，、]) )*+)")
# `dice=3 4`, at the end of the line or before another option.
_SPACED_FACES = re.compile(r"(?<!\S)dice=([0-9,]*[0-9](?:\s+[0-9]+)+)(?=\s*$|\s+[a-z]+=)")
_LONGEST_QUOTED_LINE = 200  # characters of a line that a refusal repeats

CURSOR = "\0"
"""Stands for the word that is being completed. It matches no name."""


class Missing(Refusal):
    """The line ends where a word is needed."""

    def __init__(self, noun: str, verb: Verb[object, Scene], candidates: Sequence[str]) -> None:
        among = f" Choose from: {listing(candidates)}." if candidates else ""
        super().__init__(f"The {noun} is missing: {verb.synopsis}.{among}", candidates=candidates)
        self.noun = noun


def _refuse_spaced_faces(text: str) -> None:
    if spaced := _SPACED_FACES.search(fold_text(text)):
        faces = ",".join(spaced[1].replace(",", " ").split())
        raise Refusal(f"Write the faces with commas and no spaces: dice={brief(faces)}.", field="dice")


class Args(Generic[SceneT]):
    """What follows the verb. Asking for a word that is not there is refused with what could stand there.

    A name of several words needs no quotes, so a line may have several readings: in `wound Gaki 2 1` the unit is
    Gaki or Gaki 2. An `Args` is one reading. `sizes` says how many words each such name takes, in order. Where
    `sizes` runs out it takes the most, and lists in `others` the `sizes` that would give the shorter readings.
    """

    def __init__(
        self, scene: SceneT, verb: Verb[T, Scene], rest: str, *, in_window: bool = False, sizes: tuple[int, ...] = ()
    ) -> None:
        self.scene = scene
        self.verb: Verb[object, Scene] = verb
        self.in_window = in_window
        self.text = rest
        self.words: list[Word] = []  # the plain words that are still to be read
        self.values: dict[str, str] = {}  # likewise the options, by key
        self.others: list[tuple[int, ...]] = []
        self.clipped = False  # a name of several words stops in the middle of its last
        self.invented = False  # a name was taken as typed, and is none that the campaign knows
        self.absent = ""  # a name and the number after it, such as Gaki 3, that is none of the choices
        self._planned = list(sizes)
        self._chosen: tuple[int, ...] = ()
        self._doubted: list[Sequence[Word]] = []  # the names that could have had another size
        self._in_full: dict[Word, str] = {}  # a doubted name that was not typed exactly, by its first word
        self._last_name: Sequence[Word] = ()
        self._last_choices: Iterable[str] = ()
        self._options: dict[str, Word] = {}
        self._all: list[Word] = []
        if verb.raw:
            self._read_raw()
        else:
            self._all = tokens(rest)
            self._read(self._all)

    def _read(self, found: Iterable[Word]) -> None:
        options = None
        for word in found:
            if not word.option:
                self.words.append(word)
                continue
            options = options or self.verb.options(self.scene)
            key = match(word.option, options, "key", word.option)
            if key in self.values:
                raise Refusal(f"{key} is given twice.", field=key)
            self.values[key] = word.text
            self._options[key] = word

    def _read_raw(self) -> None:
        """An option counts wherever it stands: taken for a label, `secret=yes` would publish the roll."""
        if self.verb.has_own_options and ("=" in self.text or "＝" in self.text):
            quoted = re.match(QUOTED, self.text)
            head = quoted[0] if quoted else ""
            rest = self.text[len(head) :]
            _refuse_spaced_faces(rest)
            self._read(
                Word(option=found[1], text=unquote(found[2]), start=found.start(), end=found.end(), quoted=True)
                for found in _OPTION.finditer(rest)
            )
            self.text = (head + _OPTION.sub("", rest)).strip()
        if re.fullmatch(QUOTED, self.text):
            self.text = unquote(self.text)

    def _run_from(self, first: Word) -> list[Word]:
        """This word and those after it, up to the next option: a name never has an option in its middle."""
        run = [first]
        for word in self._all[self._all.index(first) + 1 :]:
            if word.option or word.text == CURSOR:
                break
            run.append(word)
        return run

    def _unread_run(self, noun: str, candidates: Iterable[str]) -> list[Word]:
        if not self.words or self.words[0].text == CURSOR:
            raise Missing(noun, self.verb, list(candidates))
        unread = set(self.words)
        return [word for word in self._run_from(self.words[0]) if word in unread]

    def _take(self, words: Sequence[Word]) -> str:
        taken = set(words)
        self.words = [word for word in self.words if word not in taken]
        self._last_name = words
        return joined(words)

    def _name_in(self, run: Sequence[Word], names: Iterable[str]) -> Sequence[Word]:
        """The words at the start of the run that this reading takes for a name."""
        if len(run) == 1:
            return run
        sizes = matching.name_sizes(list(takewhile(lambda word: not word.quoted, run)), names)
        if len(sizes) == 1:
            return run[:1]
        if self._planned:
            size = self._planned.pop(0)
        else:
            *shorter, size = sizes
            self.others += [(*self._chosen, each) for each in shorter]
        self._chosen += (size,)
        self._doubted.append(run[:size])
        self.clipped |= sizes[size]
        return self._doubted[-1]

    def _match(self, words: Sequence[Word], choices: Mapping[str, T], noun: str, key: str = "") -> T:
        chosen = match(joined(words), choices, noun, key, quoted=words[0].quoted)
        if self._doubted and self._doubted[-1] is words and joined(words) not in choices:
            self._in_full[words[0]] = next(name for name, value in choices.items() if value == chosen)
        return chosen

    def _refuse_bare_option(self, words: Sequence[Word]) -> None:
        """`add Oni hidden` must not make a unit of that name, in plain sight."""
        if len(words) < 2 or not self.verb.fields or any(word.quoted for word in words):
            return
        unused = {typed for typed, key in self.verb.options(self.scene).items() if key not in self._options}
        texts = [word.text for word in words]
        if stray := slips.option_in_name(texts, unused, self.verb.fields(self.scene), self.scene):
            raise Refusal(
                f'"{brief(stray)}" looks like an option. Write key=value with no spaces, or quote the name:'
                f" {self.verb.synopsis}."
            )

    def spelt_out(self) -> str:
        """The line with quotes that leave only this reading."""
        text = self.text
        for words in sorted(self._doubted, key=lambda words: -words[0].start):
            key = f"{words[0].option}=" if words[0].option else ""
            name = self._in_full.get(words[0], joined(words))
            text = text[: words[0].start] + key + in_quotes(name) + text[words[-1].end :]
        return brief(f"{self.verb.name} {text}", _LONGEST_QUOTED_LINE)

    def word(self, noun: str, *, count: int = 1, last: bool = False) -> str:
        """The next `count` words, whatever they are, or with `last` all that follow."""
        run = self._unread_run(noun, ())
        words = run if last else run[:count]
        self._refuse_bare_option(words)
        return self._take(words)

    def any_name(self, noun: str, known: Iterable[str]) -> str:
        """The last name of a line, which may be a new one. One that is `known` is given in its own spelling."""
        known = list(known)
        name_before = self._last_name
        words = self._unread_run(noun, known)
        typed = self._take(words)
        same = spelt_as(typed, known)
        if len(same) == 1:
            return same[0]
        self._refuse_bare_option(words)
        self.invented = True
        if words[0].quoted:
            return typed
        if_new = f"If the {noun} is a new one, write {in_quotes(brief(typed))}."
        if matching.runs_on(name_before, self._last_choices, words, known):
            self.absent = ""
            raise Refusal(f'There is no "{brief(joined([*name_before, words[0]]))}". {if_new}')
        if meant := slips.garbled(typed, known):
            raise Refusal(f"Write {quote(meant)} alone: {self.verb.synopsis}. {if_new}")
        return typed

    def switch(self, *switches: str, unless_in: Iterable[str] = ()) -> str:
        """Takes a closing word such as `off`, unless it is quoted or ends one of these names."""
        if not self.words or self.words[-1].quoted or fold(brief(self.words[-1].text)) not in switches:
            return ""
        if spelt_as(joined(self.words), unless_in):
            return ""
        return fold(self.words.pop().text)

    def pick(self, noun: str, choices: Mapping[str, T], *, last: bool = False) -> T:
        """One of the choices. The `last` name of a line is all the words that are left, unless it is in quotes."""
        run = self._unread_run(noun, choices)
        words = run if last and not run[0].quoted else self._name_in(run, choices)
        self._take(words)
        self._last_choices = choices
        # If `wound Gaki 3 1` is refused, the likeliest reason is that there is no Gaki 3.
        if numbered := matching.absent_number(run, len(words), choices):
            self.absent = f'{noun} "{numbered}"'
        try:
            return self._match(words, choices, noun)
        except Refusal:
            self._refuse_bare_option(words)
            raise

    def among(self, noun: str, *words: str) -> str:
        return self.pick(noun, {word: word for word in words})

    def unit(self, *, last: bool = False) -> int:
        return self.pick("unit", units_by_name(self.scene), last=last)

    def units(self, *, last: bool = False) -> tuple[int, ...]:
        """One unit, or several with commas between."""
        present = units_by_name(self.scene)
        run = self._unread_run("unit", present)
        start, end = run[0].start, run[-1].end
        listed: list[int] = []
        for comma in [start + at for at in unit_lists.separators(self.text[start:end], present)]:
            if len(listed) == limits.UNITS:
                raise Refusal(f"A list holds at most {limits.UNITS:,} names.")
            name = tokens(self.text[start:comma])
            if not name:
                raise Refusal(f'A name is missing beside a comma in "{brief(joined(run))}".')
            listed.append(match(joined(name), present, "unit", quoted=name[0].quoted))
            start = comma + 1
        if listed:
            self._cut_again(run, start)
        return tuple(dict.fromkeys((*listed, self.pick("unit", present, last=last))))

    def _cut_again(self, run: Sequence[Word], start: int) -> None:
        """Of these words, only what stands from `start` on is still to be read."""
        left = tokens(self.text[start : run[-1].end])
        left = [replace(word, start=word.start + start, end=word.end + start) for word in left]
        for words in (self.words, self._all):
            at = words.index(run[0])
            words[at : at + len(run)] = left

    def zone(self, *, last: bool = False) -> int:
        return self.pick(self.scene.game.zone_word, zones_by_name(self.scene), last=last)

    def amount(self, noun: str, low: int = 1) -> int:
        return read_number(self.word(noun), noun, low)

    def number_or_dice(self, noun: str) -> Amount:
        """It ends the line, so dice may have spaces in them: `1d4 + 1`."""
        run = self._unread_run(noun, ())
        has_dice = "d" in fold(brief(run[0].text))
        return read_number_or_dice(self.word(noun, last=has_dice), self.scene, noun)

    def option(self, key: str, choices: Mapping[str, T], default: T) -> T:
        """One of the choices. Its name may run on into the next words, as in `until=Gaki 2`."""
        if key not in self.values:
            return default
        del self.values[key]
        words = self._name_in(self._run_from(self._options[key]), choices)
        if not set(words[1:]) <= set(self.words):
            raise Ambiguous(f"Put the value of {key} in quotes: {key}={in_quotes(brief(joined(words)))}.", field=key)
        self._take(words)
        return self._match(words, choices, f"value for {key}", key)

    def several(self, noun: str, choices: Mapping[str, T]) -> tuple[T, ...]:
        """The last name of a line, or several with commas between."""
        run = self._unread_run(noun, choices)
        if not COMMA.search(joined(run)):
            return (self.pick(noun, choices, last=True),)
        return matching.listed(self._take(run), choices, noun)

    def several_in(self, key: str, choices: Mapping[str, T]) -> tuple[T, ...]:
        """An option's name, or several with commas between. None, if it is not given."""
        if key not in self.values:
            return ()
        first, *following = self._run_from(self._options[key])
        run = [first, *takewhile(lambda word: word in self.words, following)]
        if not COMMA.search(joined(run)):
            return self.option(key, {name: (value,) for name, value in choices.items()}, ())
        del self.values[key]
        return matching.listed(self._take(run), choices, f"value for {key}", key)

    def names_a_choice(self, key: str) -> bool:
        """For an option that takes a number or a name, as `vs=50` or `vs=hard`: whether a name stands there."""
        typed = self.values.get(key, "")
        return fold(typed[:1]).isalpha() or typed == CURSOR

    def need(self, key: str) -> None:
        if key not in self.values:
            raise Refusal(f"{key}= is missing: {self.verb.synopsis}.", field=key)

    def string(self, key: str) -> str:
        return self.values.pop(key, "")

    def maybe_number(self, key: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int | None:
        return read_number(self.values.pop(key), key, low, high) if key in self.values else None

    def number(self, key: str, default: int | None = None, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
        """With no `default`, it must be given."""
        if default is not None and key not in self.values:
            return default
        self.need(key)
        return read_number(self.values.pop(key), key, low, high)

    def flag(self, key: str, *, default: bool = False) -> bool:
        return read_flag(self.values.pop(key), key) if key in self.values else default

    def fields(self) -> dict[str, str]:
        """Takes all the options not yet asked for, as fields of a unit or zone. Two are left for `finish`."""
        return {key: self.values.pop(key) for key in list(self.values) if key not in ("force", "dice")}

    def finish(self, built: T) -> T:
        """Gives a command the options that every command takes, and refuses whatever is left of the line."""
        force = self.flag("force")
        if isinstance(built, Command):
            dice = read_dice(self.values.pop("dice")) if "dice" in self.values else ()
            built = replace(built, force=force, dice=dice, secret=self.flag("secret"))
        unused = [word.text for word in self.words] + [f"{key}=" for key in self.values]
        if unused:
            _refuse_spaced_faces(self.text)
            stray = brief(" ".join(unused))
            raise Refusal(f'"{stray}" does not belong here: {self.verb.synopsis}.{self._advice_on_quotes()}')
        return built

    def _advice_on_quotes(self) -> str:
        for key, option in self._options.items():
            if not self.words or fold(brief(option.text)) in ("yes", "no"):
                continue
            run = self._run_from(option)
            if self.words[0] in run:
                return f" A value with spaces needs quotes: {key}={in_quotes(brief(joined(run)))}."
        return ""
