"""What the palette can find, and which of it best answers what was typed."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from gm_companion.model.commands.encounters import OpenEncounter, encounters_by_name
from gm_companion.model.names import brief, fold, fold_for_search
from gm_companion.model.records import PARTY, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.reference import Book, entries
from gm_companion.search import words_of
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels import journal, library, rules
from gm_companion.ui.panels.journal.hits import listed_hit
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.keyboard import as_shown

MOST = 30
_CLOSE_ENOUGH = 80
_MENUS_THAT_ONLY_SHOW = ("View", "Help")
_THEME_WORDS = {"theme-paper": "light", "theme-ink": "dark"}


class Found(Struct, frozen=True, kw_only=True):
    text: str
    kind: str
    run: Callable[[], object]
    also: str = ""  # other words that find it
    acts: bool = False  # it changes something, so only its own words find it and never a near miss


def _actions(session: Session, action: Action) -> Iterator[Found]:
    acts = action.menu not in _MENUS_THAT_ONLY_SHOW
    made = session.actions[action.id]
    if action.entries:
        with suppress(Refusal):
            for text, run in list(action.entries(session)):
                yield Found(text=f"{action.text}: {text}", kind=action.menu, run=run, acts=acts)
    elif action.menu and action.id != "palette":
        kind = as_shown(made.shortcut()) or action.menu
        yield Found(text=action.text, kind=kind, run=made.trigger, also=_THEME_WORDS.get(action.id, ""), acts=acts)


def _rules(session: Session) -> Iterator[Found]:
    for entry in entries(session.game):
        yield Found(
            text=entry.term, kind="Rule", run=partial(rules.look_up, session, entry.term), also=" ".join(entry.aliases)
        )
    noun = session.game.mechanics.vocabulary.ability.capitalize()
    for name in Book(session.scene).own.ability_names():
        yield Found(text=name, kind=noun, run=partial(rules.look_up, session, name))


def _everything(session: Session, tray: Tray | None) -> Iterator[Found]:
    scene = session.scene
    for action in session.action_list:
        yield from _actions(session, action)
    if tray:
        for look, run in tray.page.choices.choices:
            yield Found(text=look.title, kind="Tray", run=run, acts=True)
    for id, unit in scene.everyone.items():
        alias = scene.characters[unit.character].alias
        kind = "In the wings" if unit.waits else "Unit"
        yield Found(text=scene.name(unit), kind=kind, run=partial(session.select, id), also=alias)
    present = {unit.character for unit in scene.everyone.values()}
    for id, unit in scene.of(Unit, PARTY).items():
        if unit.character not in present:
            yield Found(text=scene.name(unit), kind="Party", run=partial(_open_sheet, session, id))
    for name, id in encounters_by_name(scene).items():
        yield Found(text=name, kind="Encounter", run=partial(session.run, OpenEncounter(id)), acts=True)
    yield from _rules(session)
    for id, template in session.campaign.state.of(Template).items():
        yield Found(text=template.name, kind="Library", run=partial(library.show_entry, session, id))


def _open_sheet(session: Session, unit: int) -> None:
    session.select(unit, PARTY)
    session.host.open_panel("sheet")


def _by_words(text: str) -> str:
    """With a space before each word, so that the start of one can be looked for."""
    return " " + re.sub(r"[\W_]+", " ", fold_for_search(text)).strip()


class _Indexed(NamedTuple):
    """Something to find, with its name and its other words as `_by_words` gives them."""

    found: Found
    name: str
    others: str

    @classmethod
    def of(cls, found: Found) -> "_Indexed":
        return cls(found, _by_words(found.text), _by_words(found.also) if found.also else "")

    def has_words_that_begin(self, words: list[str]) -> bool:
        return all(f" {word}" in self.name + self.others for word in words)


def _best_first(entries: Iterable[_Indexed], typed: str) -> list[Found]:
    query = _by_words(typed)
    exactly = fold(typed)  # which tells Onryo from Onryō

    def rank(entry: _Indexed) -> tuple[bool, bool, bool, int, bool]:
        """Each False is the better."""
        return (
            entry.name != query,
            not entry.name.startswith(query),
            entry.found.acts,
            len(entry.name),
            exactly not in fold(entry.found.text),
        )

    return [entry.found for entry in sorted(entries, key=rank)]


class Finder:
    def __init__(self, session: Session, tray: Tray | None) -> None:
        """The choices of the `tray` are found too, if it is in sight."""
        self.session = session
        self._all = [_Indexed.of(found) for found in _everything(session, tray)]

    def find(self, typed: str) -> list[Found]:
        """Names whose words begin as typed, then names and texts that hold them, and failing all, near spellings."""
        typed = brief(typed.strip(), 100)
        if not typed:
            return [entry.found for entry in self._all[:MOST]]
        words = _by_words(typed).split()
        written = self._written(words_of(typed))
        holding = [*self._all, *map(_Indexed.of, written)] if words else []
        for word in words:
            holding = [entry for entry in holding if word in entry.name or word in entry.others]
        beginning = _best_first((entry for entry in holding if entry.has_words_that_begin(words)), typed)
        harmless = [entry.found for entry in holding if not entry.found.acts]
        once_each = {id(found): found for found in (*beginning[:MOST], *harmless[:MOST], *written)}
        return list(once_each.values())[:MOST] or self._near(_by_words(typed))

    def _written(self, words: list[str]) -> list[Found]:
        """Notes, and the units of encounters that are closed, by any of their text."""
        session = self.session
        listed_already = (PARTY, session.scene.encounter.id)
        hits = session.search.find(words, log=False)
        wanted = (hit for hit in hits if hit.kind == "note" or (hit.kind == "unit" and hit.home not in listed_already))
        found = []
        for hit in islice(wanted, 2 * MOST):
            row = listed_hit(session, hit, words)
            found.append(Found(text=row.title, kind=row.tag, run=partial(journal.go_to, session, hit, words)))
        return found

    def _near(self, query: str) -> list[Found]:
        from rapidfuzz import fuzz, process

        harmless = {index: entry.name for index, entry in enumerate(self._all) if not entry.found.acts}
        near = process.extract(query, harmless, scorer=fuzz.ratio, limit=MOST, score_cutoff=_CLOSE_ENOUGH)
        return [self._all[index].found for _, _, index in near]
