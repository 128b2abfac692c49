"""What the palette can find, and which of it best answers what was typed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec import Struct

from gm_companion.model.commands.encounters import OpenEncounter, encounters_by_name
from gm_companion.model.names import brief, fold, fold_for_search
from gm_companion.model.records import PARTY, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.reference import entries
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
    acts, made = action.menu not in _MENUS_THAT_ONLY_SHOW, session.actions[action.id]
    if action.entries:
        with suppress(Refusal):
            for text, run in list(action.entries(session)):
                yield Found(text=f"{action.text}: {text}", kind=action.menu, run=run, acts=acts)
    elif action.menu and action.id != "palette":
        kind = as_shown(made.shortcut()) or action.menu
        yield Found(text=action.text, kind=kind, run=made.trigger, also=_THEME_WORDS.get(action.id, ""), acts=acts)


def _everything(session: Session, tray: Tray | None) -> Iterator[Found]:
    scene = session.scene
    for action in session.action_list:
        yield from _actions(session, action)
    if tray:
        for look, run in tray.page.choices.choices:
            yield Found(text=look.title, kind="Tray", run=run, acts=True)
    for id, unit in scene.units.items():
        alias = scene.characters[unit.character].alias
        yield Found(text=scene.name(unit), kind="Unit", run=partial(session.select, id), also=alias)
    present = {unit.character for unit in scene.units.values()}
    for id, unit in scene.of(Unit, PARTY).items():
        if unit.character not in present:
            yield Found(text=scene.name(unit), kind="Party", run=partial(_open_sheet, session, id))
    for name, id in encounters_by_name(scene).items():
        yield Found(text=name, kind="Encounter", run=partial(session.run, OpenEncounter(id)), acts=True)
    for entry in entries(session.game):
        yield Found(
            text=entry.term, kind="Rule", run=partial(rules.look_up, session, entry.term), also=" ".join(entry.aliases)
        )
    for id, template in session.campaign.state.of(Template).items():
        yield Found(text=template.name, kind="Library", run=partial(library.show_entry, session, id))


def _open_sheet(session: Session, unit: int) -> None:
    session.select(unit, PARTY)
    session.host.open_panel("sheet")


def _by_words(text: str) -> str:
    """With a space before each word, so that the start of one can be looked for."""
    return " " + re.sub(r"[\W_]+", " ", fold_for_search(text)).strip()


class Finder:
    def __init__(self, session: Session, tray: Tray | None) -> None:
        """The choices of the `tray` are found too, if it is in sight."""
        self.session = session
        self._all = list(_everything(session, tray))
        self._names = [_by_words(found.text) for found in self._all]
        self._others = [_by_words(found.also) if found.also else "" for found in self._all]

    def find(self, typed: str) -> list[Found]:
        """Names whose words begin as typed, then names and texts that hold them, and failing all, near spellings."""
        typed = brief(typed.strip(), 100)
        if not typed:
            return self._all[:MOST]
        query = _by_words(typed)
        words = query.split()
        written = self._written(words_of(typed))
        named = [*zip(self._all, self._names, self._others, strict=True)]
        named += [(found, _by_words(found.text), "") for found in written]
        for word in words:
            named = [each for each in named if word in each[1] or word in each[2]]
        begun = [each for each in named if words and all(f" {word}" in each[1] + each[2] for word in words)]
        begun.sort(key=lambda each: fold(typed) not in fold(each[0].text))  # between Onryo and Onryō
        begun.sort(key=lambda each: (each[1] != query, not each[1].startswith(query), each[0].acts, len(each[1])))
        within = [found for found, _, _ in named if words and not found.acts]
        ranked = {id(found): found for found in (*(each[0] for each in begun[:MOST]), *within[:MOST], *written)}
        return list(ranked.values())[:MOST] or self._near(query)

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

        harmless = {index: name for index, name in enumerate(self._names) if not self._all[index].acts}
        near = process.extract(query, harmless, scorer=fuzz.ratio, limit=MOST, score_cutoff=_CLOSE_ENOUGH)
        return [self._all[index] for _, _, index in near]
