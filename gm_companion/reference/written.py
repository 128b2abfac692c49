"""A game's own entries: resources/GAME/reference.toml and the shared resources/reference.toml, filled in.

An entry's text is paragraphs. One that begins `Ours: ` is our ruling, `= ` a formula, `- ` an item of a list, and
`@name` a grid. `{name}` is a figure from the game's rules data, and `[term]` or `[words|term]` links to an entry.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion import content
from gm_companion.model.abilities import reference as of_abilities
from gm_companion.model.game import Game
from gm_companion.reference.entry import Entry, bare
from gm_companion.reference.facts import facts_of

_MODIFIERS_GRID = "@modifiers"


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
    shared_after: str  # the chapter that the shared entries follow
    modifiers: dict[str, str]  # what each one means, by its id
    grids: dict[str, tuple[tuple[str, ...], ...]] = {}  # of figures that no rule of the app uses
    layers: tuple[str, str] | None = None  # what the game calls an entry's text and its scent, if it has both


class _Shared(Struct, frozen=True, forbid_unknown_fields=True):
    entries: tuple[Entry, ...]
    modifiers: dict[str, str]


def _with_shared(written: Source) -> Source:
    shared = msgspec.convert(content.toml("reference.toml"), _Shared)
    own = written.entries
    place = 1 + max(index for index, entry in enumerate(own) if entry.chapter == written.shared_after)
    merged = (*own[:place], *shared.entries, *own[place:])
    return replace(written, entries=merged, modifiers=shared.modifiers | written.modifiers)


@cache
def source(game: Game[Any]) -> Source:
    """The game's reference, with its figures and aliases filled in."""
    written = _with_shared(msgspec.convert(content.toml(f"{game.id}/reference.toml"), Source))
    facts = facts_of(game)
    figures = {**asdict(game.rules), **of_abilities.figures(game), **facts.figures(game.rules)}
    aliases = facts.aliases(game.rules)
    labels = {rule.id: rule.label for rule in game.house_rules}
    terms = {entry.term for entry in written.entries}
    taken = {bare(name) for entry in written.entries for name in (entry.term, *entry.aliases)}
    taken |= {bare(name) for names in aliases.values() for name in names} | set(map(bare, labels.values()))
    unexplained = [label for label in of_abilities.modifier_labels(game).values() if bare(label) not in taken]

    def filled(entry: Entry) -> Entry:
        names = [*entry.aliases, *aliases.get(entry.term, ()), *(labels[id] for id in entry.house_rules)]
        if _MODIFIERS_GRID in entry.text:
            names += unexplained
        others = tuple(name for name in dict.fromkeys(names) if name not in terms)
        return replace(entry, text=entry.text.format_map(figures), aliases=others)

    meanings = {what: text.format_map(figures) for what, text in written.modifiers.items()}
    return replace(written, entries=tuple(map(filled, written.entries)), modifiers=meanings)


def entries(game: Game[Any]) -> Sequence[Entry]:
    """Every entry, in reading order. Each has a `term` and its `aliases`."""
    return source(game).entries


@cache
def index(game: Game[Any]) -> Mapping[str, Entry]:
    """By bare name. An entry's term wins over another's alias."""
    by_alias = {bare(alias): each for each in entries(game) for alias in each.aliases}
    return by_alias | {bare(each.term): each for each in entries(game)}
