"""The campaign's encounters, the open one's notes, and the party."""

from functools import partial

from gm_companion.campaign import Update
from gm_companion.model.commands.encounters import (
    CopyEncounter,
    Display,
    OpenEncounter,
    RemoveEncounter,
    SetEncounter,
)
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Encounter
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.panels.encounters import ask_new_encounter
from gm_companion.ui.panels.encounters.party import Party
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.snug_row import SnugRow

_ROW_HEIGHT = 38
_NOTES_HINT = "Your notes on the open encounter. The players never see them."
_NONE_OPEN = "No encounter is open: this is a scene with the party alone."


def _progress(encounter: Encounter, *, is_open: bool) -> str:
    if encounter.phase == "setup":
        return "Fought" if encounter.fought else "Being prepared"
    return f"In round {encounter.round}" if is_open else f"Paused in round {encounter.round}"


class EncountersPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._open = 0
        self.list: Listing[int] = Listing(session, "Encounters", self._listed, "No encounters yet. Choose + New.")
        self.list.entries = self._entries
        self.list.used.connect(self._open_chosen)
        self.list.renamed.connect(self._rename)
        self.list.deleted.connect(self._delete)
        self.notes = NoteEdit(
            session,
            "Notes on the open encounter",
            read=self._notes_of,
            write=lambda id, text, thread: SetEncounter(id, notes=text, thread=thread),
        )
        self.party = Party(session)
        tools = SnugRow(
            tool_button("+ New", partial(ask_new_encounter, self), "New encounter"),
            tool_button("Open", self._open_chosen, "Open the highlighted encounter, and pause whatever is open now"),
            tool_button("Close", self._close, "Close the open encounter, for a scene with the party alone"),
            self.list.menu_button("More for this encounter"),
        )
        notes = row(self.notes, margin=4)
        body = column(tools, self.list, notes, self.party, on=self, spacing=0)
        body.setStretchFactor(self.list, 3)
        body.setStretchFactor(notes, 2)
        body.setStretchFactor(self.party, 4)
        self.setFocusProxy(self.list)

    def show_encounter(self, id: int) -> None:
        """Selects it, without opening it."""
        self.list.choose(None if id == PARTY else id)

    def _notes_of(self, id: int) -> str | None:
        encounter = self.session.campaign.state.of(Encounter).get(id)
        return encounter.notes if encounter else None

    def _listed(self, id: int) -> Listed:
        state = self.session.campaign.state
        encounter = state.of(Encounter)[id]
        is_open = id == state.campaign.open
        detail = _progress(encounter, is_open=is_open)
        if id == state.campaign.shown:
            detail += " · on the players' display"
        return Listed(
            encounter.name, detail, tag="open" if is_open else "", lit=is_open, tip=brief(encounter.notes, 400)
        )

    def refresh(self, update: Update | None) -> None:
        if touches(update, "encounter", "campaign"):
            self._show_encounters()
        if touches(update, "unit", "character", "zone", "campaign"):
            self.party.refresh()

    def _show_encounters(self) -> None:
        state = self.session.campaign.state
        self.list.show_ids([id for id in state.of(Encounter) if id != PARTY])
        if self._open != state.campaign.open:
            self._open = state.campaign.open
            if self._open != PARTY:
                self.list.choose(self._open)
        self.notes.show_id(self._open)
        self.notes.setReadOnly(self._open == PARTY)
        self.notes.setPlaceholderText(_NONE_OPEN if self._open == PARTY else _NOTES_HINT)
        self.notes.viewport().update()  # Qt repaints only the first line of a hint that has changed
        self.list.setMaximumHeight(theme.now.px(_ROW_HEIGHT) * max(2, len(self.list.ids)))

    def show_selection(self) -> None:
        self.party.show_selection()

    def flush(self) -> None:
        self.notes.flush()
        self.party.counters.flush()

    def _open_chosen(self) -> None:
        id = self.list.current()
        if id is None:
            self.session.say("Choose an encounter first, or make one with + New.")
        elif id != self._open:
            self.flush()
            self.session.run(OpenEncounter(id))

    def _close(self) -> None:
        if self._open == PARTY:
            self.session.say("No encounter is open.")
        else:
            self.flush()
            self.session.run(OpenEncounter())

    def _rename(self) -> None:
        if id := self.list.current():
            Ask(
                parent=self,
                session=self.session,
                title="Rename Encounter",
                asked=[(NAME, self.session.campaign.state.of(Encounter)[id].name)],
                build=lambda values: SetEncounter(id, values["name"]),
            )

    def _delete(self) -> None:
        if id := self.list.current():
            self.session.run(RemoveEncounter(id))

    def _entries(self) -> Entries:
        self.flush()
        run = self.session.run
        if id := self.list.current():
            if id == self._open:
                yield "Close", self._close
                yield "Rewards and Aftermath", partial(self.session.host.focus_panel, "aftermath")
            else:
                yield "Open", self._open_chosen
            if id == self.session.scene.campaign.shown:
                yield "Take Off the Players' Display", partial(run, Display(shown=False))
            elif id == self._open:
                yield "Put on the Players' Display", partial(run, Display())
            yield "Duplicate", partial(run, CopyEncounter(id))
            yield "Rename…", self._rename
            yield "Delete", self._delete
        yield "New Encounter…", partial(ask_new_encounter, self)
