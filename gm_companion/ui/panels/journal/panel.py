"""Game nights with their notes and logs, and one search over the whole campaign."""

from datetime import date
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.encounters import OpenEncounter
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.dates import read_date
from gm_companion.model.fields import Label, record_field
from gm_companion.model.names import Namer
from gm_companion.model.records import PARTY, Encounter, Night, Note
from gm_companion.model.scene import Scene
from gm_companion.search import Hit
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.panels import encounters, library
from gm_companion.ui.panels.journal.finder import Finder
from gm_companion.ui.panels.journal.hits import NO_NIGHT, night_of, unit_of
from gm_companion.ui.panels.journal.night_log import LogPage
from gm_companion.ui.panels.journal.notes import NotesPage
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.elided import Elided

_NOTES_TAB, _LOG_TAB = range(2)


class _Date(Label, frozen=True):
    def read(self, text: str, name: str, scene: Scene) -> str:
        return read_date(text) if text.strip() else ""


_DATE = record_field("date", "Date", _Date())


def _note_undone_or_redone(update: Update | None) -> Note | None:
    if update is None or update.kind == "do":
        return None
    return next((change.after for change in update.changes if isinstance(change.after, Note)), None)


class JournalPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._current = session.campaign.state.campaign.night  # the night to which the log is being written
        self._night = self._current  # the night that is shown
        self.nights: Listing[int] = Listing(session, "Game nights", self._listed)
        self.nights.entries = self._entries
        self.nights.picked.connect(self._picked)
        self.nights.used.connect(self._edit)
        self.nights.renamed.connect(self._edit)
        self.nights.deleted.connect(self._delete)
        self.finder = Finder(self, session)
        self.finder.found.connect(self._show_results)
        self.finder.cleared.connect(self._leave_results)
        self.finder.chosen.connect(self._go_to_result)
        self.title = Elided("heading")
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setAccessibleName("Notes or log")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabs.insertTab(_NOTES_TAB, "Notes")
        self.tabs.insertTab(_LOG_TAB, "Log")
        self.notes = NotesPage(session)
        self.log = LogPage(session)
        self.pages = QStackedWidget()
        for page in (self.notes, self.log, self.finder.results):
            self.pages.addWidget(page)
        self.tabs.currentChanged.connect(self._show_page)
        self.tabs.tabBarClicked.connect(self._leave_results)
        self._lay_out()

    def _lay_out(self) -> None:
        self.side = QWidget()
        tools = row(
            tool_button("+ Night", self._new, "New game night"),
            None,
            self.nights.menu_button("More for this night"),
            spacing=0,
        )
        column(self.finder.line, self.nights, tools, on=self.side, spacing=3)
        head = row(self.title, self.tabs)
        head.setStretchFactor(self.title, 1)
        main = column(head, self.pages, spacing=3)
        body = row(self.side, main, on=self, margin=6, spacing=6)
        body.setStretchFactor(self.side, 1)
        body.setStretchFactor(main, 3)
        self.setFocusProxy(self.pages)
        self.pages.setFocusProxy(self.notes)

    def night(self) -> int:
        """The night that is shown, or 0 for the time before any."""
        return self._night

    def start_search(self) -> None:
        self.activateWindow()
        self.finder.line.setFocus()
        self.finder.line.selectAll()

    def flush(self) -> None:
        self.notes.editor.flush()

    def _listed(self, id: int) -> Listed:
        night = night_of(self.session, id)
        is_current = id == self._current
        tip = "The log is kept here now." if is_current else ""
        if not id:
            return Listed(night.name, "Loose notes, early log", lit=is_current, tip=tip)
        return Listed(night.name, night.date, tag="now" if is_current else "", lit=is_current, tip=tip)

    def refresh(self, update: Update | None) -> None:
        if self.notes.editor.saving:
            return
        if touches(update, "night", "note") or self._current != self.session.campaign.state.campaign.night:
            self._follow_nights(update)
        if update and self.pages.currentWidget() is self.log:
            if update.kind != "do":
                self.log.reload()
            elif update.logged:
                self.log.follow(update.logged)
        if self._shows_results():
            self.finder.refresh()

    def _follow_nights(self, update: Update | None) -> None:
        """It turns to a night that has just begun, and to a note that undo or redo has changed."""
        state = self.session.campaign.state
        nights = state.of(Night)
        shown_before = self._night
        was_deleted = self._night and self._night not in nights
        if was_deleted or self._current != state.campaign.night:
            self._night = state.campaign.night
        self._current = state.campaign.night
        note = _note_undone_or_redone(update)
        if note:
            self._night = note.night
            self.tabs.setCurrentIndex(_NOTES_TAB)
        self.side.setMaximumWidth(theme.now.px(170))
        latest_first = sorted(nights, key=lambda id: (nights[id].date, id), reverse=True)
        self.nights.show_ids([*latest_first, 0])
        self._show_night(self._night, note.id if note else 0, afresh=update is None or shown_before != self._night)

    def _show_night(self, id: int, note: int = 0, *, afresh: bool = True) -> None:
        self._night = self.log.night = id
        self.nights.choose(id)
        self.notes.show_night(id, note)
        if not self._shows_results():
            self._show_title()
        if afresh and self.pages.currentWidget() is self.log:
            self.log.reload()

    def _show_title(self) -> None:
        night = night_of(self.session, self._night)
        self.title.setText(" · ".join(filter(None, (night.name, night.date))))

    def _show_page(self) -> None:
        page = self.log if self.tabs.currentIndex() == _LOG_TAB else self.notes
        self.pages.setCurrentWidget(page)
        self.pages.setFocusProxy(page)
        self._show_title()
        if page is self.log:
            self.log.reload()

    def _shows_results(self) -> bool:
        return self.pages.currentWidget() is self.finder.results

    def _show_results(self, heading: str) -> None:
        self.pages.setCurrentWidget(self.finder.results)
        self.title.setText(heading)

    def _leave_results(self) -> None:
        if self._shows_results():
            self._show_page()

    def _picked(self) -> None:
        night = self.nights.current() or 0  # before the flush, which refreshes the list
        self.flush()
        self._show_night(night)
        self._leave_results()

    def _new(self) -> None:
        self.flush()
        names = [night.name for night in self.session.campaign.state.of(Night).values()]
        name = Namer(names).exact(f"Night {len(names) + 1}")
        if self.session.run(SaveRecord(Night(name=name, date=date.today().isoformat()))):
            self.tabs.setCurrentIndex(_NOTES_TAB)
            self._show_page()
            self.notes.begin()

    def _edit(self) -> None:
        if self._night:
            night = night_of(self.session, self._night)
            Ask(
                parent=self,
                session=self.session,
                title="Game Night",
                asked=[(NAME, night.name), (_DATE, night.date)],
                build=lambda values: SaveRecord(replace(night, name=values["name"], date=values["date"])),
            )

    def _delete(self) -> None:
        self.flush()
        if self._night and self.session.run(DeleteRecord(night_of(self.session, self._night))):
            self.session.say(f"The night is deleted. Its notes are under {NO_NIGHT}, and its log under Every night.")

    def _entries(self) -> Entries:
        if self._night:
            yield "Rename or Change the Date…", self._edit
            yield "Delete", self._delete
        yield "New Game Night", self._new

    def _go_to_result(self, hit: Hit) -> None:
        self.go_to(hit, self.finder.words)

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
            self.tabs.setCurrentIndex(_NOTES_TAB)
            self._show_page()
            self.notes.show_words(words)
        else:
            night = self.finder.search.night_of(hit.id)
            self.log.every_night.setChecked(night is None)
            self._show_night(night or 0)
            self.tabs.setCurrentIndex(_LOG_TAB)
            self._leave_results()
            self.log.show_entry(hit.id)

    def _go_to_unit(self, hit: Hit) -> None:
        """Its sheet is shown without opening its encounter, which would pause the fight."""
        session = self.session
        unit = unit_of(session, hit)
        session.select(unit.id, at=unit.home)
        session.host.open_panel("sheet")
        if unit.home not in (session.scene.encounter.id, PARTY):
            name = session.campaign.state.of(Encounter)[unit.home].name
            offer = ("Open it", partial(session.run, OpenEncounter(unit.home)))
            session.noticed.emit(Notice(f"{hit.title} is in {name}, which is not open.", offers=(offer,)))
