"""The campaign's encounters, the open one's notes, and the party."""

from functools import partial

from gm_companion.campaign import Update
from gm_companion.model.commands.encounters import (
    CopyEncounter,
    Display,
    NewEncounter,
    OpenEncounter,
    RemoveEncounter,
    SetEncounter,
    encounters_by_name,
)
from gm_companion.model.commands.library import templates_by_name
from gm_companion.model.fields import Choice, Flag, record_field
from gm_companion.model.names import Namer, brief
from gm_companion.model.records import PARTY, Encounter
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.forms.listing import Listed, Listing
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.panels.encounters.party import Party
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, tool_button
from gm_companion.ui.widgets.snug_row import SnugRow

_PLAIN_MAP = "The usual map"
_BATTLEFIELD = record_field(
    "battlefield", "Battlefield", Choice(lambda scene: {_PLAIN_MAP: 0} | templates_by_name(scene, "zones"))
)
_WITH_PARTY = record_field("party", "With the party", Flag())


def ask_new_encounter(parent: Panel, battlefield: str = "") -> None:
    session = parent.session
    name = Namer(encounters_by_name(session.scene)).exact(battlefield or "Encounter")
    Ask(
        parent=parent,
        session=session,
        title="New Encounter",
        asked=[(NAME, name), (_BATTLEFIELD, battlefield or _PLAIN_MAP), (_WITH_PARTY, "yes")],
        build=lambda values: NewEncounter(values["name"], values["battlefield"], with_party=values["party"]),
        go="Create",
    )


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
            self._notes_of,
            lambda id, text, thread: SetEncounter(id, notes=text, thread=thread),
        )
        self.party = Party(session)
        tools = SnugRow(
            tool_button("+ New", partial(ask_new_encounter, self), "New encounter"),
            tool_button("Open", self._open_chosen, "Open the highlighted encounter, and pause whatever is open now"),
            tool_button("Close", self._close, "Close the open encounter, for a scene with the party alone"),
            self.list.menu_button("More for this encounter"),
        )
        body = column(tools, self.list, row(self.notes, margin=4), self.party, on=self, spacing=0)
        for part, share in ((1, 3), (2, 2), (3, 4)):
            body.setStretch(part, share)
        self.setFocusProxy(self.list)

    def show_encounter(self, id: int) -> None:
        """Selects it, without opening it."""
        self.list.choose(None if id == PARTY else id)

    def _notes_of(self, id: int) -> str | None:
        encounter = self.session.campaign.state.of(Encounter).get(id)
        return encounter.notes if encounter else None

    def _listed(self, id: int) -> Listed:
        state = self.session.campaign.state
        encounter, is_open = state.of(Encounter)[id], id == state.campaign.open
        if encounter.phase != "setup":
            detail = f"{'In' if is_open else 'Paused in'} round {encounter.round}"
        else:
            detail = "Fought" if encounter.fought else "Being prepared"
        if id == state.campaign.shown:
            detail += " · on the players' display"
        return Listed(encounter.name, detail, "open" if is_open else "", lit=is_open, tip=brief(encounter.notes, 400))

    def refresh(self, update: Update | None) -> None:
        if touches(update, "encounter", "campaign"):
            state = self.session.campaign.state
            self.list.show_ids([id for id in state.of(Encounter) if id != PARTY])
            if self._open != state.campaign.open:
                self._open = state.campaign.open
                if self._open != PARTY:
                    self.list.choose(self._open)
            self.notes.show_id(self._open)
            self.notes.setReadOnly(self._open == PARTY)
            self.notes.setPlaceholderText(
                "No encounter is open: this is a scene with the party alone."
                if self._open == PARTY
                else "Your notes on the open encounter. The players never see them."
            )
            self.notes.viewport().update()  # Qt repaints only the first line of a hint that has changed
            self.list.setMaximumHeight(theme.now.px(38) * max(2, len(self.list.ids)))
        if touches(update, "unit", "character", "zone", "campaign"):
            self.party.refresh()

    def show_selection(self) -> None:
        self.party.show_selection()

    def flush(self) -> None:
        self.notes.flush()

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
            asked = [(NAME, self.session.campaign.state.of(Encounter)[id].name)]
            Ask(self, self.session, "Rename Encounter", asked, lambda values: SetEncounter(id, values["name"]))

    def _delete(self) -> None:
        if id := self.list.current():
            self.session.run(RemoveEncounter(id))

    def _entries(self) -> Entries:
        self.flush()
        run = self.session.run
        if id := self.list.current():
            yield ("Close", self._close) if id == self._open else ("Open", self._open_chosen)
            if id == self.session.scene.campaign.shown:
                yield "Take Off the Players' Display", partial(run, Display(shown=False))
            elif id == self._open:
                yield "Put on the Players' Display", partial(run, Display())
            yield "Duplicate", partial(run, CopyEncounter(id))
            yield "Rename…", self._rename
            yield "Delete", self._delete
        yield "New Encounter…", partial(ask_new_encounter, self)
