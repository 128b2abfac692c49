"""The reference as it reads in one campaign: finding an entry, and laying out its paragraphs."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from gm_companion.model.abilities import reference as of_abilities
from gm_companion.model.names import fold_for_search
from gm_companion.model.scene import Scene
from gm_companion.model.views import HouseRule
from gm_companion.reference import written
from gm_companion.reference.entry import LONGEST_NAME, WORD, Block, Entry, Kind, Rows, bare
from gm_companion.reference.facts import Chances, facts_of
from gm_companion.reference.own import OwnPages

_PARAGRAPH_BREAK = r"\n\n|\n(?=- )"  # a blank line, or the start of a list's item
_MOST_WORDS = 8  # in a name
_MARKS: dict[str, Kind] = {"Ours: ": "ours", "= ": "formula", "- ": "item", "@": "table", "": "text"}


class Book:
    """It is for one moment, and is made anew when the campaign changes."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.game = scene.game
        self.source = written.source(self.game)
        self.own = OwnPages(scene)
        self._facts = facts_of(self.game)

    @cached_property
    def entries(self) -> list[Entry]:
        """The game's, then the campaign's conditions and hazards. Its gear and abilities are found by name."""
        return [*self.source.entries, *self.own.conditions()]

    @cached_property
    def _own_aliases(self) -> Mapping[str, Entry]:
        index = written.index(self.game)
        return {bare(name): index[bare(term)] for name, term in self._facts.own_aliases(self.scene).items()}

    def linked(self, name: str) -> Entry | None:
        """The game's own entry of this name."""
        return written.index(self.game).get(bare(name))

    def find(self, name: str) -> Entry | None:
        if not bare(name):
            return None
        return self.linked(name) or self.own.find(name) or self._own_aliases.get(bare(name))

    def within(self, text: str, position: int | None = None) -> Entry | None:
        """The entry with the longest name in these words or, given a `position`, the longest that lies across it.

        Of two as long, the campaign's own is the more particular: in `Reserve Parry`, it is the Parry.
        """
        start = max(0, (position or 0) - LONGEST_NAME // 2)
        words = list(WORD.finditer(text, start, start + LONGEST_NAME))
        for size in range(_MOST_WORDS, 0, -1):
            spans = [(first.start(), last.end()) for first, last in zip(words, words[size - 1 :], strict=False)]
            names = [text[begin:end] for begin, end in spans if position is None or begin <= position <= end]
            if found := list(filter(None, map(self.find, names))):
                return next((entry for entry in found if entry.own), found[0])
        return None

    def search(self, typed: str) -> list[Entry]:
        """Entries with all these words: those named so first, then those that only mention them."""
        words = fold_for_search(typed).split()
        by_term, by_alias, by_text = (
            [entry for entry, places in self._searched if all(word in places[rank] for word in words)]
            for rank in range(3)
        )
        exact = filter(None, (self.find(typed), self.own.find(typed)))
        found = (*exact, *by_term, *by_alias, *self.own.search(words), *by_text)
        return list({id(entry): entry for entry in found}.values())

    @cached_property
    def _searched(self) -> list[tuple[Entry, tuple[str, ...]]]:
        """With each one's term, all its names, and all that it says."""
        found = []
        for entry in self.entries:
            names = " ".join((entry.term, *entry.aliases))
            body = [cell for block in self.blocks(entry) for row in ((block.text,), *block.rows) for cell in row]
            found.append((entry, tuple(map(fold_for_search, (entry.term, names, " ".join((names, *map(str, body))))))))
        return found

    def setting(self, rule: HouseRule) -> str:
        return rule.in_words(self.scene.rule(rule.id))

    @cached_property
    def _grids(self) -> Mapping[str, Rows]:
        settings = [(rule.label, self.setting(rule), rule.help) for rule in self.game.house_rules]
        labels = of_abilities.modifier_labels(self.game)
        modifiers = [(label, f"{self.source.modifiers.get(what, '')} ({what})") for what, label in labels.items()]
        return {
            **self.source.grids,
            **of_abilities.grids(self.scene),
            **self._facts.grids(self.scene),
            "house_rules": [("House rule", "Here", "What it does"), *settings],
            "modifiers": [("Changes", "Which means (and how it is typed)"), *modifiers],
        }

    def _grid(self, name: str) -> Rows:
        """The reminders take a walk through the whole library, which no other page should wait for."""
        return of_abilities.reminders(self.scene) if name == "reminders" else self._grids[name]

    def blocks(self, entry: Entry) -> Iterator[Block]:
        yield from entry.own
        if entry.text:
            yield from self._paragraphs(entry)
            yield from self.own.namesakes((entry.term, *entry.aliases))

    def _paragraphs(self, entry: Entry) -> Iterator[Block]:
        for paragraph in filter(None, re.split(_PARAGRAPH_BREAK, entry.text)):
            mark = next(mark for mark in _MARKS if paragraph.startswith(mark))
            text = paragraph.removeprefix(mark).replace("\n", " ")
            if _MARKS[mark] == "table":
                yield Block("table", rows=self._grid(text))
            else:
                yield Block(_MARKS[mark], text)

    def house_rules(self, entry: Entry) -> list[HouseRule]:
        return [rule for rule in self.game.house_rules if rule.id in entry.house_rules]

    def chances(self, *dials: int) -> Chances:
        return self._facts.chances(self.scene, *dials)
