"""The party, under the list of encounters."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.model.command import look
from gm_companion.model.commands.party import Join, Rest
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.units import AddUnit, RemoveUnit
from gm_companion.model.records import PARTY, Unit
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.panels import sheet
from gm_companion.ui.panels.sheet.counters import PartyCounters
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.controls import column, tool_button
from gm_companion.ui.widgets.keyboard import mark_as_unit_list
from gm_companion.ui.widgets.snug_row import SnugRow
from gm_companion.ui.widgets.text import label


class Party(QWidget):
    """A member is named by the id of its character, which its units in the party and in each encounter share."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._in_party: dict[int, int] = {}  # by member, its unit in the party itself
        self._here: dict[int, int] = {}  # by member, its unit in the open encounter, unless it is absent
        empty = "No characters yet. Choose + New, or add a ready one from the Library."
        self.list: Listing[int] = Listing(session, "The party", self._listed, empty)
        mark_as_unit_list(self.list)
        self.list.setSelectionMode(Listing.SelectionMode.ExtendedSelection)
        self.list.entries = self._entries
        self.list.picked.connect(self._select_chosen)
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
        self.counters = PartyCounters(session)
        column(heading, tools, self.list, self.counters, on=self, spacing=0).setStretchFactor(self.list, 1)

    def _listed(self, member: int) -> Listed:
        session = self.session
        if member in self._here:
            card = session.cards()[self._here[member]]
            where = "hidden" if card.hidden else "here"
        else:
            scene = look(session.campaign.state, PARTY)
            card = session.game.card(scene, scene.units[self._in_party[member]])
            where = "absent"
        meters = zip(session.game.columns, card.meters, strict=True)
        return Listed(
            title=card.name,
            detail=", ".join(card.conditions) or card.caption,
            tag="" if session.scene.encounter.id == PARTY else where,
            card=card,
            health=True,
            tip=" · ".join(f"{head.label} {paint.in_figures(meter)}" for head, meter in meters if meter.most),
        )

    def refresh(self) -> None:
        self._in_party = {unit.character: id for id, unit in self.session.campaign.state.of(Unit, PARTY).items()}
        units_here = self.session.scene.units
        self._here = {unit.character: id for id, unit in units_here.items() if unit.character in self._in_party}
        self.list.show_ids(list(self._in_party))
        self.counters.refresh()
        self.show_selection()

    def _anyone_absent(self) -> bool:
        return len(self._here) < len(self._in_party)

    def show_selection(self) -> None:
        members_by_unit = {unit: member for member, unit in (*self._in_party.items(), *self._here.items())}
        members = [members_by_unit[unit] for unit in self.session.selected_units if unit in members_by_unit]
        if len(members) > 1:
            self.list.choose_several(members)
        else:
            self.list.choose(members[0] if members else None)

    def _select_chosen(self) -> None:
        """With any who is absent among them, they are selected in the party itself."""
        members, current = self.list.chosen(), self.list.current() or 0
        are_here = all(member in self._here for member in members)
        units = self._here if are_here else self._in_party
        self.session.select_several(
            [units[each] for each in members], last=units.get(current, 0), at=0 if are_here else PARTY
        )

    def _select(self) -> None:
        member = self.list.current()
        if not member:
            return
        if member in self._here:
            self.session.select(self._here[member])
        else:
            self.session.select(self._in_party[member], at=PARTY)

    def _open_sheet(self) -> None:
        self._select()
        self.session.host.open_panel("sheet")

    def _new(self) -> None:
        if self.session.ui.guide_new_character(self, self.session, PARTY):
            return
        if self.session.run(AddUnit("New character", {"party": "yes"}, at=PARTY)):
            newest = max(self.session.campaign.state.of(Unit, PARTY))
            self.session.select(newest, at=PARTY)
            sheet.start_naming(self.session)

    def _rename(self) -> None:
        self._select()
        sheet.start_naming(self.session)

    def _bring(self) -> None:
        member = self.list.current()
        if self.session.scene.encounter.id == PARTY:
            self.session.say("Open an encounter first, to bring the party into it.")
        elif member is not None and member in self._here:
            bring_everyone = ("Bring in everyone", partial(self.session.run, Join()))
            offers = (bring_everyone,) if self._anyone_absent() else ()
            self.session.noticed.emit(Notice(f"{self._listed(member).title} is here already.", offers=offers))
        else:
            self.session.run(Join(member or 0))

    def _remove(self) -> None:
        if members := self.list.chosen():
            self.session.run(for_each(RemoveUnit(0, at=PARTY), [self._in_party[member] for member in members]))

    def _entries(self) -> Entries:
        run = self.session.run
        if len(members := self.list.chosen()) > 1:
            for action in self.session.action_list:
                if action.for_several and action.run and action.id != "remove-unit":
                    yield action.text, self.session.actions[action.id].trigger
            yield f"Remove These {len(members)} from the Party", self._remove
        elif member := self.list.current():
            yield "Open Sheet", self._open_sheet
            yield "Rename", self._rename
            if member not in self._here:
                yield "Bring In", self._bring
            elif self.session.scene.encounter.id != PARTY:
                yield "Leave Out of This Encounter", partial(run, RemoveUnit(self._here[member]))
            yield "Remove from the Party", self._remove
        if self._anyone_absent():
            yield "Bring In Everyone", partial(run, Join())
        yield "New Character", self._new
