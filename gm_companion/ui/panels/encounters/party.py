"""The party, under the list of encounters."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gm_companion.model.command import look
from gm_companion.model.commands.party import Join, Rest
from gm_companion.model.commands.units import AddUnit, RemoveUnit
from gm_companion.model.records import PARTY, Unit
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.listing import Listed, Listing
from gm_companion.ui.panels import sheet
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.controls import column, tool_button
from gm_companion.ui.widgets.keyboard import LISTS_UNITS
from gm_companion.ui.widgets.snug_row import SnugRow
from gm_companion.ui.widgets.text import label

if TYPE_CHECKING:
    pass


class Party(QWidget):
    """Its rows are the members' characters."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._own: dict[int, int] = {}  # each member's unit in the party itself
        self._here: dict[int, int] = {}  # and in the open encounter
        empty = "No characters yet. Choose + New, or add a ready one from the Library."
        self.list: Listing[int] = Listing(session, "The party", self._listed, empty)
        self.list.setProperty(LISTS_UNITS, True)
        self.list.entries = self._entries
        self.list.picked.connect(self._select)
        self.list.used.connect(self._open_sheet)
        self.list.renamed.connect(self._rename)
        self.list.deleted.connect(self._remove)
        heading = label("Party", "heading")
        heading.setContentsMargins(6, 0, 0, 0)
        tools = SnugRow(
            tool_button("+ New", self._new, "New Character"),
            tool_button("Bring in", self._bring, "Bring in the highlighted member, or with none, all who are absent"),
            tool_button("Rest", partial(session.run, Rest()), "Rest the party"),
            self.list.menu_button("More for this member"),
        )
        column(heading, tools, self.list, on=self, spacing=0).setStretchFactor(self.list, 1)

    def _listed(self, member: int) -> Listed:
        session = self.session
        if member in self._here:
            card = session.cards()[self._here[member]]
        else:
            scene = look(session.campaign.state, PARTY)
            card = session.game.card(scene, scene.units[self._own[member]])
        where = "absent"
        if member in self._here:
            where = "hidden" if card.hidden else "here"
        numbers = zip(session.game.columns, card.meters, strict=True)
        return Listed(
            card.name,
            ", ".join(card.conditions) or card.caption,
            "" if session.scene.encounter.id == PARTY else where,
            card=card,
            health=True,
            tip=" · ".join(f"{head.label} {paint.in_figures(shown)}" for head, shown in numbers if shown.most),
        )

    def refresh(self) -> None:
        own = {unit.character: id for id, unit in self.session.campaign.state.of(Unit, PARTY).items()}
        self._own = own
        self._here = {unit.character: id for id, unit in self.session.scene.units.items() if unit.character in own}
        self.list.show_ids(list(own))
        self.show_selection()

    def show_selection(self) -> None:
        members = {unit: member for units in (self._own, self._here) for member, unit in units.items()}
        self.list.choose(members.get(self.session.selected))

    def _select(self) -> None:
        if member := self.list.current():
            self._select_member(member)

    def _select_member(self, member: int) -> None:
        if member in self._here:
            self.session.select(self._here[member])
        else:
            self.session.select(self._own[member], at=PARTY)

    def _open_sheet(self) -> None:
        self._select()
        self.session.host.open_panel("sheet")

    def _new(self) -> None:
        if self.session.run(AddUnit("New character", {"party": "yes"}, at=PARTY)):
            self.session.select(max(self.session.campaign.state.of(Unit, PARTY)), at=PARTY)
            self._start_naming()

    def _rename(self) -> None:
        self._select()
        self._start_naming()

    def _start_naming(self) -> None:
        sheet.start_naming(self.session)

    def _bring(self) -> None:
        member = self.list.current()
        if self.session.scene.encounter.id == PARTY:
            self.session.say("Open an encounter first, to bring the party into it.")
        elif member is not None and member in self._here:
            anyone_absent = len(self._here) < len(self._own)
            offers = (("Bring in everyone", partial(self.session.run, Join())),) if anyone_absent else ()
            self.session.noticed.emit(Notice(f"{self._listed(member).title} is here already.", offers=offers))
        else:
            self.session.run(Join(member or 0))

    def _remove(self) -> None:
        if member := self.list.current():
            self.session.run(RemoveUnit(self._own[member], at=PARTY))

    def _entries(self) -> Entries:
        run, member = self.session.run, self.list.current()
        if member:
            yield "Open Sheet", self._open_sheet
            yield "Rename", self._rename
            if member not in self._here:
                yield "Bring In", self._bring
            elif self.session.scene.encounter.id != PARTY:
                yield "Leave Out of This Encounter", partial(run, RemoveUnit(self._here[member]))
            yield "Remove from the Party", self._remove
        if len(self._here) < len(self._own):
            yield "Bring In Everyone", partial(run, Join())
        yield "New Character", self._new
