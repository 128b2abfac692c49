"""The rules reference: resources/GAME/reference.toml, filled in by model/GAME/reference.py.

An entry's text is paragraphs. One that begins `Ours: ` is our ruling, `= ` a formula, `- ` an item of a list, and
`@name` a grid. `{name}` is a figure from the game's rules data, and `[term]` or `[words|term]` links to an entry.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal, Protocol, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion import content
from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition
from gm_companion.model.game import Game
from gm_companion.model.log import signed
from gm_companion.model.names import fold, fold_for_search
from gm_companion.model.records import ConditionKind, Gear
from gm_companion.model.scene import Scene
from gm_companion.model.views import HouseRule

LINK = re.compile(r"\[([^]|]+)(?:\|([^]]+))?\]")
OWN_CHAPTER = "In this campaign"
_WORD = re.compile(r"\w+")
_PARAGRAPH_BREAK = r"\n\n|\n(?=- )"  # a blank line, or the start of a list's item
_MOST_WORDS = 8  # in a name
_LONGEST_NAME = 200  # characters

Rows = Sequence[Sequence[object]]
"""Of a grid on a page. The headings come first."""
Chances = Sequence[tuple[str, int, Fraction, Fraction | None]]
"""For the chart: a name, its number, the chance, and the chance with the game's means of bending a roll."""

Kind = Literal["text", "ours", "formula", "item", "plain", "table"]
_MARKS: dict[str, Kind] = {"Ours: ": "ours", "= ": "formula", "- ": "item", "@": "table", "": "text"}


class Block(Struct, frozen=True):
    """A paragraph or a grid. Grids and "plain" paragraphs may hold the GM's own words, so they have no links."""

    kind: Kind
    text: str = ""
    rows: Rows = ()


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    term: str
    chapter: str
    text: str = ""
    aliases: tuple[str, ...] = ()
    scent: str = ""
    house_rules: tuple[str, ...] = ()
    chart: bool = False
    own: tuple[Block, ...] = ()  # in place of `text`, for something that the campaign itself holds


class Dial(Struct, frozen=True):
    name: str
    low: int
    high: int
    value: int


class Chart(Struct, frozen=True):
    legend: str
    dials: tuple[Dial, ...]


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    chart: Chart
    entries: tuple[Entry, ...]
    layers: tuple[str, str] | None = None  # what the game calls an entry's text and its scent, if it has both


RulesT = TypeVar("RulesT", bound=Struct, contravariant=True)
S = TypeVar("S", bound=Scene, contravariant=True)
G = TypeVar("G", bound=Gear, contravariant=True)


class Facts(Protocol[RulesT, S, G]):
    """What a game's model/GAME/reference.py holds."""

    def figures(self, rules: RulesT, /) -> Mapping[str, object]:
        """What a `{name}` can stand for, besides the fields of the rules data."""

    def aliases(self, rules: RulesT, /) -> Mapping[str, Iterable[str]]:
        """More names for entries, by term. A name that has an entry of its own is left to that."""

    def own_aliases(self, scene: S, /) -> Mapping[str, str]:
        """Names from this campaign, each with the term that it leads to."""

    def gear(self, scene: S, item: G, /) -> tuple[Rows, Sequence[str]]:
        """Its grid, and the other names that lead to it."""

    def grids(self, scene: S, /) -> Mapping[str, Rows]:
        """What each `@name` stands for."""

    @property
    def chances(self) -> Callable[..., Chances]:
        """It takes the scene, and then the value of each of the chart's dials."""


def _facts(game: Game[Any]) -> Facts[Any, Any, Any]:
    """Imported here, so that a campaign loads its own game alone."""
    match game.id:
        case "konsei":
            from gm_companion.model.konsei import reference as konsei

            return konsei
        case "exigency":
            from gm_companion.model.exigency import reference as exigency

            return exigency
    raise LookupError(f"{game.id} has no reference.")


@cache
def source(game: Game[Any]) -> Source:
    """The game's reference, with its figures and aliases filled in."""
    written = msgspec.convert(content.toml(f"{game.id}/reference.toml"), Source)
    facts = _facts(game)
    figures = {**asdict(game.rules), **facts.figures(game.rules)}
    aliases = facts.aliases(game.rules)
    labels = {rule.id: rule.label for rule in game.house_rules}
    terms = {entry.term for entry in written.entries}

    def filled(entry: Entry) -> Entry:
        names = [*entry.aliases, *aliases.get(entry.term, ()), *(labels[id] for id in entry.house_rules)]
        others = tuple(name for name in dict.fromkeys(names) if name not in terms)
        return replace(entry, text=entry.text.format_map(figures), aliases=others)

    return replace(written, entries=tuple(map(filled, written.entries)))


def entries(game: Game[Any]) -> Sequence[Entry]:
    """Every entry, in reading order. Each has a `term` and its `aliases`."""
    return source(game).entries


def _bare(name: str) -> str:
    """A name without its case, width, accents, punctuation or plural."""
    return " ".join(_WORD.findall(fold_for_search(name[:_LONGEST_NAME]))).removesuffix("s")


def _index(found: Iterable[Entry]) -> dict[str, Entry]:
    """By bare name. An entry's term wins over another's alias."""
    found = list(found)
    by_alias = {_bare(alias): each for each in found for alias in each.aliases}
    return by_alias | {_bare(each.term): each for each in found}


@cache
def _game_index(game: Game[Any]) -> Mapping[str, Entry]:
    return _index(entries(game))


class Book:
    """The reference as it reads in one campaign, at one moment."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.game = scene.game
        self.source = source(self.game)

    @cached_property
    def entries(self) -> list[Entry]:
        """The game's, then the campaign's own conditions and hazards."""
        own = [self._condition(kind.condition, terrain=kind.terrain) for kind in self.scene.of(ConditionKind).values()]
        return [*self.source.entries, *sorted(own, key=lambda entry: fold(entry.term))]

    def _condition(self, condition: Condition, *, terrain: bool) -> Entry:
        changes = [(self.game.modifiers.get(each.what, each.what), signed(each.amount)) for each in condition.modifiers]
        if terrain:
            about = f"A [hazard], which bears on everyone in its {self.game.zone_word}."
        elif condition.ends == "breath":
            about = f"A [condition] that lasts until a chosen unit's next [{self.game.turn_word}]."
        else:
            about = f"A [condition] that lasts {conditions.duration(self.scene, replace(condition, anchor=0))}."
        own = (Block("plain", condition.law), Block("table", rows=[("Changes", "By"), *changes]), Block("text", about))
        return Entry(condition.name, OWN_CHAPTER, own=own)

    def _gear(self, item: Gear) -> Entry:
        rows, names = _facts(self.game).gear(self.scene, item)
        own = (Block("plain", item.law), Block("table", rows=rows), Block("text", "See also [weapon]."))
        return Entry(item.name, OWN_CHAPTER, aliases=tuple(names), scent=item.scent, own=own)

    @cached_property
    def _own(self) -> list[Entry]:
        """The gear that the units here carry, and the campaign's conditions.

        Where two have gear of one name, the acting unit's is meant.
        """
        scene = self.scene
        carried: dict[str, Gear] = {}
        for unit in sorted(scene.units.values(), key=lambda unit: unit.id != scene.encounter.active):
            for item in scene.characters[unit.character].sheet.gear:
                carried.setdefault(item.name, item)
        return [*map(self._gear, reversed(carried.values())), *self.entries[len(self.source.entries) :]]

    @cached_property
    def _own_spellings(self) -> Mapping[str, Entry]:
        """Two of the GM's own may differ only by an accent."""
        return {fold(entry.term): entry for entry in self._own}

    @cached_property
    def _own_index(self) -> Mapping[str, Entry]:
        named = _facts(self.game).own_aliases(self.scene)
        aliases = {_bare(name): _game_index(self.game)[_bare(term)] for name, term in named.items()}
        return aliases | _index(self._own)

    def linked(self, name: str) -> Entry | None:
        """The game's own entry of this name."""
        return _game_index(self.game).get(_bare(name))

    def find(self, name: str) -> Entry | None:
        if not _bare(name):
            return None
        return (
            self.linked(name) or self._own_spellings.get(fold(name[:_LONGEST_NAME])) or self._own_index.get(_bare(name))
        )

    def within(self, text: str, position: int | None = None) -> Entry | None:
        """The entry with the longest name in these words or, given a `position`, the longest that lies across it."""
        start = max(0, (position or 0) - _LONGEST_NAME // 2)
        words = list(_WORD.finditer(text, start, start + _LONGEST_NAME))
        for size in range(_MOST_WORDS, 0, -1):
            for first, last in zip(words, words[size - 1 :], strict=False):
                if position is not None and not first.start() <= position <= last.end():
                    continue
                if found := self.find(text[first.start() : last.end()]):
                    return found
        return None

    def search(self, typed: str) -> list[Entry]:
        """Entries with all these words: those named so first, then those that only mention them."""
        words = fold_for_search(typed).split()
        named = self.find(typed)
        ranked = []
        for entry in self.entries:
            for rank, place in enumerate(self._searched(entry)):
                if all(word in place for word in words):
                    ranked.append((rank, entry))
                    break
        found = [entry for _, entry in sorted(ranked, key=lambda pair: pair[0]) if entry is not named]
        return [named, *found] if named else found

    def _searched(self, entry: Entry) -> tuple[str, str, str]:
        """Its term, all its names, and all that it says."""
        names = " ".join((entry.term, *entry.aliases))
        body = [cell for block in self.blocks(entry) for row in ((block.text,), *block.rows) for cell in row]
        return fold_for_search(entry.term), fold_for_search(names), fold_for_search(" ".join((names, *map(str, body))))

    def setting(self, rule: HouseRule) -> str:
        return rule.in_words(self.scene.rule(rule.id))

    @cached_property
    def _grids(self) -> Mapping[str, Rows]:
        settings = [(rule.label, self.setting(rule), rule.help) for rule in self.game.house_rules]
        modifiers = [(label, id) for id, label in self.game.modifiers.items()]
        return {
            **_facts(self.game).grids(self.scene),
            "house_rules": [("House rule", "Here", "What it does"), *settings],
            "modifiers": [("Changes", "Typed as"), *modifiers],
        }

    def blocks(self, entry: Entry) -> Iterator[Block]:
        yield from entry.own
        for paragraph in filter(None, re.split(_PARAGRAPH_BREAK, entry.text)):
            mark = next(mark for mark in _MARKS if paragraph.startswith(mark))
            text = paragraph.removeprefix(mark).replace("\n", " ")
            if _MARKS[mark] == "table":
                yield Block("table", rows=self._grids[text])
            else:
                yield Block(_MARKS[mark], text)

    def house_rules(self, entry: Entry) -> list[HouseRule]:
        return [rule for rule in self.game.house_rules if rule.id in entry.house_rules]

    def chances(self, *dials: int) -> Chances:
        return _facts(self.game).chances(self.scene, *dials)
