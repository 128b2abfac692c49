"""Game nights with their notes and logs, and one search over the whole campaign."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.encounters import OpenEncounter
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.dates import read_date
from gm_companion.model.fields import Label, record_field
from gm_companion.model.names import Namer
from gm_companion.model.records import PARTY, Encounter, Night, Note
from gm_companion.model.scene import Scene
from gm_companion.search import MOST, Hit, Search, words_of
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.forms.listing import Listed, Listing, SearchLine
from gm_companion.ui.panels import encounters, library
from gm_companion.ui.panels.journal.hits import NO_NIGHT, listed_hit, night_of, unit_of
from gm_companion.ui.panels.journal.pages import LogPage, NotesPage
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.elided import Elided
from gm_companion.ui.widgets.second_click import drop_second_click

_READ_AHEAD = 0.006  # seconds at a time


class _Date(Label, frozen=True):
    def read(self, text: str, key: str, scene: Scene) -> str:
        return read_date(text) if text.strip() else ""


_DATE = record_field("date", "Date", _Date())


class JournalPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._night = self._current = session.campaign.state.campaign.night
        self._search = Search(session.campaign)
        self._words: list[str] = []
        self._warming: Iterator[None] = iter(())
        self.warm = QTimer(self)
        self.warm.timeout.connect(self._read_ahead)
        self.nights: Listing[int] = Listing(session, "Game nights", self._listed)
        self.nights.entries = self._entries
        self.nights.picked.connect(self._picked)
        self.nights.used.connect(self._edit)
        self.nights.renamed.connect(self._edit)
        self.nights.deleted.connect(self._delete)
        self.results: Listing[Hit] = Listing(
            session, "Search results", self._listed_hit, "Nothing has all those words."
        )
        self.results.used.connect(self._go_to_chosen)
        self.results.clicked.connect(self._go_to_clicked)
        self.search = SearchLine("Search notes, units and the log", "Search", self.results)
        self.search.searched.connect(self._find)
        self.search.installEventFilter(self)
        self.title = Elided("heading")
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setAccessibleName("Notes or log")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.notes, self.log, self.pages = NotesPage(session), LogPage(session), QStackedWidget()
        for name, page in (("Notes", self.notes), ("Log", self.log)):
            self.tabs.addTab(name)
            self.pages.addWidget(page)
        self.pages.addWidget(self.results)
        self.tabs.currentChanged.connect(self._show_page)
        self.tabs.tabBarClicked.connect(self._leave_results)
        self.side = QWidget()
        tools = row(
            tool_button("+ Night", self._new, "New game night"),
            None,
            self.nights.menu_button("More for this night"),
            spacing=0,
        )
        column(self.search, self.nights, tools, on=self.side, spacing=3)
        head = row(self.title, self.tabs)
        head.setStretchFactor(self.title, 1)
        body = row(self.side, column(head, self.pages, spacing=3), on=self, margin=6, spacing=6)
        body.setStretch(0, 1)
        body.setStretch(1, 3)
        self.setFocusProxy(self.pages)
        self.pages.setFocusProxy(self.notes)

    def night(self) -> int:
        """The night that is shown, or 0 for the time before any."""
        return self._night

    def start_search(self) -> None:
        self.activateWindow()
        self.search.setFocus()
        self.search.selectAll()

    def flush(self) -> None:
        self.notes.editor.flush()

    def _listed(self, id: int) -> Listed:
        night, current = night_of(self.session, id), id == self._current
        tip = "The log is kept here now." if current else ""
        if not id:
            return Listed(night.name, "Loose notes, early log", lit=current, tip=tip)
        return Listed(night.name, night.date, "now" if current else "", lit=current, tip=tip)

    def refresh(self, update: Update | None) -> None:
        if self.notes.editor.saving:
            return
        state, note = self.session.campaign.state, 0
        if touches(update, "night", "note") or self._current != state.campaign.night:
            nights, before = state.of(Night), self._night
            if self._current != state.campaign.night or (self._night and self._night not in nights):
                self._night = state.campaign.night
            self._current = state.campaign.night
            for change in reversed(update.changes) if update and update.kind != "do" else ():
                if isinstance(change.after, Note):
                    self._night, note = change.after.night, change.after.id
                    self.tabs.setCurrentIndex(0)
            self.side.setMaximumWidth(theme.now.px(170))
            self.nights.show_ids([*sorted(nights, key=lambda id: (nights[id].date, id), reverse=True), 0])
            self._show_night(self._night, note, afresh=update is None or before != self._night)
        if update and self.pages.currentWidget() is self.log:
            if update.kind != "do":
                self.log.reload()
            elif update.logged:
                self.log.follow(update.logged)
        if self.pages.currentWidget() is self.results:
            self._show_results()

    def _show_night(self, id: int, note: int = 0, *, afresh: bool = True) -> None:
        self._night = self.log.night = id
        self.nights.choose(id)
        self.notes.show_night(id, note)
        if self.pages.currentWidget() is not self.results:
            self._show_title()
        if afresh and self.pages.currentWidget() is self.log:
            self.log.reload()

    def _show_title(self) -> None:
        night = night_of(self.session, self._night)
        self.title.setText(" · ".join(filter(None, (night.name, night.date))))

    def _show_page(self) -> None:
        self.pages.setCurrentIndex(self.tabs.currentIndex())
        self.pages.setFocusProxy(self.log if self.tabs.currentIndex() else self.notes)
        self._show_title()
        if self.pages.currentWidget() is self.log:
            self.log.reload()

    def _leave_results(self) -> None:
        if self.pages.currentWidget() is self.results:
            self._show_page()

    def _picked(self) -> None:
        night = self.nights.current() or 0
        self.flush()
        self._show_night(night)
        self._leave_results()

    def _new(self) -> None:
        self.flush()
        names = [night.name for night in self.session.campaign.state.of(Night).values()]
        name = Namer(names).exact(f"Night {len(names) + 1}")
        if self.session.run(SaveRecord(Night(name=name, date=date.today().isoformat()))):
            self.tabs.setCurrentIndex(0)
            self._show_page()
            self.notes.begin()

    def _edit(self) -> None:
        if id := self._night:
            night = night_of(self.session, id)
            asked = [(NAME, night.name), (_DATE, night.date)]
            Ask(self, self.session, "Game Night", asked, lambda values: SaveRecord(replace(night, **values)))

    def _delete(self) -> None:
        self.flush()
        if self._night and self.session.run(DeleteRecord(night_of(self.session, self._night))):
            self.session.say(f"The night is deleted. Its notes are under {NO_NIGHT}, and its log under Every night.")

    def _entries(self) -> Entries:
        if self._night:
            yield "Rename or Change the Date…", self._edit
            yield "Delete", self._delete
        yield "New Game Night", self._new

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._warming = self._search.warming()
            self.warm.start()
            if self._words:
                self._show_results()
        elif event.type() == QEvent.Type.FocusOut:
            self.warm.stop()
        return False

    def _read_ahead(self) -> None:
        until = perf_counter() + _READ_AHEAD
        if not self.session.guarded(lambda: any(perf_counter() > until for _ in self._warming)):
            self.warm.stop()

    def _find(self) -> None:
        self._words = words_of(self.search.query())
        self._show_results()
        self.results.choose(next(iter(self.results.ids), None))
        if not self._words:
            self._leave_results()

    def _show_results(self) -> None:
        hits = self.session.guarded(partial(self._search.find, self._words)) or []
        self.results.show_ids(hits)
        if self._words:
            self.pages.setCurrentWidget(self.results)
            kinds = [hit.kind for hit in hits]
            cut = any(kinds.count(kind) == MOST for kind in set(kinds))
            self.title.setText(f"The latest {len(hits)} found. Add a word." if cut else f"{len(hits)} found")

    def _listed_hit(self, hit: Hit) -> Listed:
        return listed_hit(self.session, hit, self._words)

    def _go_to_chosen(self) -> None:
        if hit := self.results.current():
            self.go_to(hit, self._words)

    def _go_to_clicked(self) -> None:
        drop_second_click(self.results)  # what was found takes the place of the results
        self._go_to_chosen()

    def go_to(self, hit: Hit, words: list[str]) -> None:
        """Shows what a search for those words found, here or in the panel where it is kept."""
        session = self.session
        if hit.kind == "library":
            library.show_entry(session, hit.id)
        elif hit.kind == "encounter":
            encounters.show_encounter(session, hit.id)
        elif hit.kind == "unit":
            self._go_to_unit(hit)
        elif hit.kind == "note":
            self._show_night(hit.home, hit.id)
            self.tabs.setCurrentIndex(0)
            self._show_page()
            self.notes.show_words(words)
        else:
            night = self._search.night_of(hit.id)
            self.log.whole.setChecked(night is None)
            self._show_night(night or 0)
            self.tabs.setCurrentIndex(1)
            self._leave_results()
            self.log.show_entry(hit.id)

    def _go_to_unit(self, hit: Hit) -> None:
        """Its sheet is shown without opening its encounter, which would pause the fight."""
        session, here = self.session, self.session.scene.encounter.id
        unit = unit_of(session, hit)
        session.select(unit.id, at=unit.home)
        session.host.open_panel("sheet")
        if unit.home not in (here, PARTY):
            name = session.campaign.state.of(Encounter)[unit.home].name
            offer = ("Open it", partial(session.run, OpenEncounter(unit.home)))
            session.noticed.emit(Notice(f"{hit.title} is in {name}, which is not open.", offers=(offer,)))
