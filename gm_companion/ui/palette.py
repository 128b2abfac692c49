"""Ctrl+K: finds any action, unit, encounter or rule."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QTreeWidgetItem

from gm_companion.model.commands.encounters import OpenEncounter, encounters_by_name
from gm_companion.model.commands.party import absent
from gm_companion.model.names import brief, fold_text
from gm_companion.model.records import PARTY, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.reference import entries
from gm_companion.ui import theme
from gm_companion.ui.game_parts import lazy
from gm_companion.ui.tray import Tray
from gm_companion.ui.widgets.controls import column, flat_list
from gm_companion.ui.widgets.text import Line
from gm_companion.ui.window import Window

_SHOWN = 12
_CLOSE_ENOUGH = 60


class Found(Struct, frozen=True):
    text: str
    kind: str
    run: Callable[[], object]
    also: str = ""  # other words that find it


def _everything(window: Window) -> Iterator[Found]:
    session, scene = window.session, window.session.scene
    for action in window.action_table:
        made = session.actions[action.id]
        if action.entries:
            with suppress(Refusal):
                yield from [Found(f"{action.text}: {text}", action.menu, run) for text, run in action.entries(window)]
        elif action.menu and action.id != "palette":
            yield Found(action.text, made.shortcut().toString() or action.menu, made.trigger, action.menu)
    if isinstance(tray := window.docks["dice"].panel, Tray) and tray.isVisible():
        yield from (Found(look.title, "Tray", run, look.tip[:30]) for look, run in tray.page.choices.choices)
    for id, unit in scene.units.items():
        yield Found(scene.name(unit), "Unit", partial(session.select, id), scene.characters[unit.character].alias)
    away = {member.id: member.name for member in absent(scene)}
    for id, unit in scene.of(Unit, PARTY).items():
        if unit.character in away:
            yield Found(away[unit.character], "Party", partial(_open_sheet, window, id))
    for name, id in encounters_by_name(scene).items():
        yield Found(name, "Encounter", partial(session.run, OpenEncounter(id)))
    for entry in entries(session.game):
        yield Found(entry.term, "Rule", partial(_look_up, window, entry.term), " ".join(entry.aliases))
    for id, template in session.table.state.of(Template).items():
        yield Found(template.name, "Library", partial(_show_entry, window, id))


def _open_sheet(window: Window, unit: int) -> None:
    window.session.select(unit, PARTY)
    window.open_panel("sheet")


def _look_up(window: Window, term: str) -> None:
    lazy("panels.rules:RulesPanel.look_up")(window.open_panel("rules"), term)


def _show_entry(window: Window, id: int) -> None:
    lazy("panels.library:LibraryPanel.show_entry")(window.open_panel("library"), id)


class Palette(QFrame):
    """It lies over the window and is not a popup, since input methods do not always reach those."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.session = window.session
        self._before = QApplication.focusWidget()
        self._all = list(_everything(window))
        self._names = [fold_text(found.text) for found in self._all]
        self._words = [f" {name} {fold_text(found.also)}" for name, found in zip(self._names, self._all, strict=True)]
        self.found: list[Found] = []
        self.setObjectName("notice")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.line = Line("Find anything", "Find an action, unit, encounter or rule")
        self.list = flat_list("Found", theme.now.px(130))
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemClicked.connect(self._take)
        self.line.textChanged.connect(self._search)
        self.line.returnPressed.connect(self._take)
        self.line.installEventFilter(self)
        column(self.line, self.list, on=self, margin=8)
        width = min(window.width(), theme.now.px(580))
        self.setGeometry((window.width() - width) // 2, theme.now.px(70), width, theme.now.px(300))
        self._search("")
        self.show()
        self.raise_()
        window.activateWindow()
        self.line.setFocus()

    def _search(self, typed: str) -> None:
        query = fold_text(brief(typed.strip(), 100))
        hits = range(len(self._all)) if not query else self._matches(query)
        self.found = [self._all[index] for index in hits[:_SHOWN]]
        self.list.clear()
        self.list.addTopLevelItems([QTreeWidgetItem([found.text, found.kind]) for found in self.found])
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def _matches(self, query: str) -> list[int]:
        """Those that hold every word, closest first; failing that, those that are spelled nearly so."""
        names, hits = self._names, list(range(len(self._all)))
        for word in query.split():
            hits = [index for index in hits if word in self._words[index]]
        if hits:
            # The start of a word counts for most, or "move" would find Remove first.
            return sorted(
                hits,
                key=lambda at: (f" {query}" not in self._words[at], not names[at].startswith(query), len(names[at])),
            )
        from rapidfuzz import fuzz, process

        return [
            index
            for _, _, index in process.extract(
                query, names, scorer=fuzz.WRatio, limit=_SHOWN, score_cutoff=_CLOSE_ENOUGH
            )
        ]

    def _take(self) -> None:
        self.line.typed()
        if self.found:
            found = self.found[self.list.currentIndex().row()]
            self._leave()
            self.session.guarded(found.run)

    def _leave(self) -> None:
        self.line.removeEventFilter(self)
        if self._before:
            self._before.setFocus()
        self.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and QApplication.activePopupWidget() is None:
            self.close()
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._leave()
            return True
        elif isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.list, event)
            return True
        return False
