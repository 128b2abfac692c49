"""Typed lines: a verb, names and `key=value` options."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.command import Command
from gm_companion.model.keys import Key
from gm_companion.model.names import brief, fold, fold_text, listing, match, read_flag, read_number, slug
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_QUOTED = r'["＂]((?:[^"＂]|""|＂＂)*+)["＂]'
_TOKEN = re.compile(rf'(?:([^\s"＂=＝]++)[=＝])?((?:[^\s"＂]++|{_QUOTED})*+)')
_OPTION = re.compile(r"(?<!\S)([A-Za-zＡ-Ｚａ-ｚ]{2,30})[=＝]((?:\S|(?<=[,，、]) )*+)")
_BARE = {"hidden", "party", "side", "copies"}  # options that could be taken for part of a name


class Verb(Struct, Generic[T_co], frozen=True):
    name: str
    usage: str  # also declares the options: every `word=` in it is one
    help: str
    build: Callable[["Args"], T_co]
    keys: Callable[[Any], Mapping[str, Key]] | None = None
    raw: bool = False  # the rest of the line is text, and needs no quotes

    def options(self, scene: Scene) -> dict[str, str]:
        named = {name: name for name in re.findall(r"([a-z-]+)=", self.usage)}
        keys = self.keys(scene) if self.keys else {}
        return {scene.game.word(name): key.name for name, key in keys.items()} | named | {"force": "force"}


def quote(name: str) -> str:
    """A name as one word of a line."""
    if name and not re.search(r'[\s"＂=＝]', name):
        return name
    return '"' + re.sub(r'["＂]', r"\g<0>\g<0>", name) + '"'


def _unquote(text: str) -> str:
    return re.sub(_QUOTED, lambda quoted: quoted[1].replace('""', '"').replace("＂＂", "＂"), text)


def tokens(text: str) -> list[tuple[str, str, int]]:
    """Each word as (key, value, where it starts); the key is empty for a plain word."""
    found = []
    end = 0
    for token in _TOKEN.finditer(text):
        if text[end : token.start()].strip():
            break
        if token[0]:
            found.append((token[1] or "", _unquote(token[2]), token.start()))
        end = token.end()
        if len(found) > limits.LIST_LENGTH:
            raise Refusal(f"A line holds at most {limits.LIST_LENGTH:,} words. Put a long text in double quotes.")
    if text[end:].strip():
        raise Refusal("A double quote is opened and never closed.")
    return found


def read_dice(text: str) -> tuple[int, ...]:
    faces = [face for face in re.split(r"[,、\s]+", fold_text(text)) if face]
    if not 0 < len(faces) <= 4 * limits.UNITS:
        raise Refusal("dice needs the faces that were rolled, such as dice=4,5.", key="dice")
    return tuple(read_number(face, "dice", 0) for face in faces)


class Args:
    """What follows the verb. Asking for a word that is not there is refused with what could stand there."""

    def __init__(self, scene: Any, verb: Verb[Any], rest: str, *, in_window: bool = False) -> None:
        self.scene = scene
        self.verb = verb
        self.in_window = in_window
        self.words: list[str] = []
        self.values: dict[str, str] = {}
        self.text = rest
        if verb.raw:
            self._read_raw()
        else:
            self._read(tokens(rest))

    def _read(self, found: Iterable[tuple[str, str, int]]) -> None:
        options = None
        for key, value, _ in found:
            if not key:
                self.words.append(value)
                continue
            options = options or self.verb.options(self.scene)
            self._give(match(key, options, "key", key), value)

    def _give(self, key: str, value: str) -> None:
        if key in self.values:
            raise Refusal(f"{key} is given twice.", key=key)
        self.values[key] = value

    def _read_raw(self) -> None:
        """An option counts wherever it stands: taken for a label, `secret=yes` would publish the roll."""
        if "=" in self.verb.usage:
            quoted = re.match(_QUOTED, self.text)
            head, rest = self.text[: quoted.end()] if quoted else "", self.text[quoted.end() if quoted else 0 :]
            self._read((option[1], _unquote(option[2]), 0) for option in _OPTION.finditer(rest))
            self.text = (head + _OPTION.sub("", rest)).strip()
        if re.fullmatch(_QUOTED, self.text):
            self.text = _unquote(self.text)

    def word(self, noun: str, candidates: Iterable[str] = (), *, last: bool = False) -> str:
        """The next word. The `last` name of a line needs no quotes."""
        if not self.words:
            names = list(candidates)
            among = f" Choose from: {listing(names)}." if names else ""
            usage = f"{self.verb.name} {self.verb.usage}"
            raise Refusal(f"The {noun} is missing: {usage}.{among}", candidates=names)
        count = len(self.words) if last else 1
        if count > 1 and self.verb.keys:  # `add Oni hidden` must not make a unit of that name, in plain sight
            keys = self.verb.options(self.scene)
            if stray := next(
                (word for word in self.words[1:] if word[:1] in "=＝" or fold(word) in _BARE & keys.keys()), ""
            ):
                raise Refusal(
                    f'"{brief(stray)}" looks like an option. Write key=value with no spaces, or quote the name.'
                )
        word, self.words = " ".join(self.words[:count]), self.words[count:]
        return word

    def pick(self, noun: str, choices: Mapping[str, T], *, last: bool = False) -> T:
        return match(self.word(noun, choices, last=last), choices, noun)

    def among(self, noun: str, *words: str) -> str:
        return self.pick(noun, {word: word for word in words})

    def unit(self, *, last: bool = False) -> int:
        return self.pick("unit", units_by_name(self.scene), last=last)

    def zone(self, *, last: bool = False) -> int:
        return self.pick(self.scene.game.zone_word, zones_by_name(self.scene), last=last)

    def amount(self, noun: str, low: int = 1) -> int:
        return read_number(self.word(noun), noun, low)

    def option(self, key: str, choices: Mapping[str, T], default: T) -> T:
        return match(self.values.pop(key), choices, f"value for {key}", key) if key in self.values else default

    def string(self, key: str) -> str:
        return self.values.pop(key, "")

    def maybe_number(self, key: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int | None:
        return read_number(self.values.pop(key), key, low, high) if key in self.values else None

    def number(self, key: str, default: int | None = None, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
        number = self.maybe_number(key, low, high)
        if number is not None:
            return number
        if default is None:
            raise Refusal(f"{key}= is missing: {self.verb.name} {self.verb.usage}.", key=key)
        return default

    def flag(self, key: str, default: bool = False) -> bool:
        return read_flag(self.values.pop(key), key) if key in self.values else default

    def keys(self) -> dict[str, str]:
        """All the options not yet asked for, as a unit's or zone's keys."""
        kept: dict[str, str] = {key: self.values.pop(key) for key in ("force", "dice") if key in self.values}
        values, self.values = self.values, kept
        return values

    def build(self) -> Any:
        built = self.verb.build(self)
        force = self.flag("force")
        if isinstance(built, Command):
            dice = read_dice(self.values.pop("dice")) if "dice" in self.values else ()
            built = replace(built, force=force, dice=dice, secret=self.flag("secret"))
        if unused := [*self.words, *(f"{key}=" for key in self.values)]:
            raise Refusal(f'"{brief(" ".join(unused))}" does not belong here: {self.verb.name} {self.verb.usage}.')
        return built


def units_by_name(scene: Scene) -> dict[str, int]:
    return {scene.characters[unit.character].name: id for id, unit in scene.units.items()}


def zones_by_name(scene: Scene) -> dict[str, int]:
    return {zone.name: id for id, zone in scene.zones.items()}


def parse(line: str, scene: Scene, verbs: Mapping[str, Verb[T]], *, in_window: bool = False) -> T:
    if len(line) > limits.TEXT_LENGTH:
        raise Refusal(f"A line holds at most {limits.TEXT_LENGTH:,} characters.")
    try:
        line.encode()
    except UnicodeError:
        raise Refusal("The line is not valid UTF-8 text.") from None
    name, *rest = line.strip().split(maxsplit=1) or [""]
    built: T = Args(scene, match(name, verbs, "verb"), "".join(rest), in_window=in_window).build()
    return built


def complete(line: str, scene: Scene, verbs: Mapping[str, Verb[Any]]) -> list[str]:
    """Whole lines that finish the word being typed. The verb's own parser says what may stand there."""
    if len(line) > limits.TEXT_LENGTH:
        return []
    in_quotes = (line.count('"') + line.count("＂")) % 2
    try:
        found = tokens(line + '"' * in_quotes)
        if not line or (line[-1].isspace() and not in_quotes):
            found.append(("", "", len(line)))
        key, typed, start = found[-1]
        names, options = _candidates(line[:start], key, scene, verbs) if len(found) > 1 else (list(verbs), [])
    except Refusal:
        return []
    head, typed = line[:start] + (f"{key}=" if key else ""), slug(brief(typed, limits.NAME_LENGTH + 1))
    words = [quote(name) + " " for name in names if slug(name).startswith(typed)]
    words += [f"{option}=" for option in options if option.startswith(typed)]
    return [head + word for word in words]


def _candidates(head: str, key: str, scene: Scene, verbs: Mapping[str, Verb[Any]]) -> tuple[Sequence[str], list[str]]:
    name, *rest = head.split(maxsplit=1)
    verb = match(name, verbs, "verb")
    if verb.raw:
        return (), []
    args = Args(scene, verb, "".join(rest))
    options = [
        scene.game.word(option) for option in dict.fromkeys(verb.options(scene).values()) if option not in args.values
    ]
    optional = False
    if key:
        key = match(key, verb.options(scene), "key")
        keys = verb.keys(scene) if verb.keys else {}
        if key in keys:
            return keys[key].form.choices(scene), []
        args.values[key] = "\0"  # matches nothing, so the refusal lists what would
    elif verb.usage.startswith("[") and not args.words and "=" not in verb.usage.split()[0]:
        optional = True
        args.words.append("\0")  # an optional name is asked for only if a word is there
    try:
        args.build()
    except Refusal as refusal:
        if refusal.candidates and refusal.key == key:
            return refusal.candidates, options if optional else []
    return (), [] if key else options
