"""The library: find an entry, read it, and drag it onto the map."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from gm_companion import content
from gm_companion.campaign import Update
from gm_companion.model.commands.library import CopyEntry, DeleteEntries, Equip, SaveMap, SaveUnit, UseMap
from gm_companion.model.commands.rolled_amounts import read_number_or_dice
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Template
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.action import Entries, fill
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.library_entries import Describer, EntryKind, EntryPreview
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.search_line import SearchLine
from gm_companion.ui.panels.encounters import ask_new_encounter
from gm_companion.ui.panels.library import offer_stock
from gm_companion.ui.panels.library.editing import edit, new_entries
from gm_companion.ui.panels.library.entry_list import EntryList
from gm_companion.ui.panels.library.operations import add_to_party, ask_new_name
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, button, column, popup, row, tool_button
from gm_companion.ui.widgets.text import literal, tip
from gm_companion.ui.widgets.text_fields import Line

_MOST_COPIES = 99
_AROUND_LABEL = 48  # pixels of margin and padding, in the row of the button that uses an entry


class LibraryPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.describer = Describer(session)
        self._previewed: tuple[object, ...] = ()  # the entry, theme and house rules that the preview was made with
        self.list = EntryList(session, self._listed)
        self.list.entries = self._menu
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        self.list.used.connect(self._use_chosen)
        self.list.renamed.connect(self._rename)
        self.list.deleted.connect(self._delete)
        self.search = SearchLine("Search the library", "Search", self.list)
        self.search.searched.connect(self._search)
        self.kind = Picker("Kind of entry")
        self.kind.offer([("Everything", ""), *((kind, kind) for kind in self.describer.kinds())])
        self.kind.activated.connect(self._search)
        self.preview = EntryPreview()
        self.copies = Line("Copies", "× 1", passing=True)
        self.copies.setToolTip(tip("How many to add: a number, or dice such as 1d4."))
        self.copies.setMaximumWidth(theme.now.px(64))
        self.copies.returnPressed.connect(self._use_chosen)
        self.go = button("Add", self._use_chosen)
        self.go.setMinimumWidth(1)  # its label is fitted to the panel, and not the panel to its label
        self.more = self.list.menu_button("More for the library")
        self.edit = tool_button("Edit", self._edit, "Edit the entry")
        self.new = tool_button("New", self._offer_new, "New entry")
        self.news = button("Update the library…", partial(offer_stock, session))
        self.news.setMinimumWidth(1)
        kinds = row(self.kind, self.edit, self.new, spacing=2)
        kinds.setStretchFactor(self.kind, 1)
        finding = column(self.search, kinds, self.news, margin=6, spacing=4)
        using = row(self.go, self.copies, None, self.more, margin=6, spacing=4)
        body = column(finding, self.list, using, self.preview, on=self, spacing=0)
        body.setStretchFactor(self.list, 3)
        body.setStretchFactor(self.preview, 2)
        self.setFocusProxy(self.search)

    def chosen(self) -> list[int]:
        """The ids of the entries that are selected."""
        return self.list.chosen()

    def show_entry(self, id: int) -> None:
        """Selects it, lifting any search or filter that would hide it."""
        if id not in self.list.ids:
            self.kind.setCurrentIndex(0)
            self.search.clear()
            self._filter()
        self.list.choose(id)
        self._show_chosen()

    def _listed(self, id: int) -> Listed:
        return self.describer.listed(self.list.shelf[id])

    def refresh(self, update: Update | None) -> None:
        self.news.setVisible(content.has_newer_stock(self.session.campaign.state))
        if update is None or self.describer.scene.campaign.rules != self.session.scene.campaign.rules:
            self.describer = Describer(self.session)
        elif not touches(update, "template"):
            self._label_button()  # the selected unit may be another, or have another name
            return
        self.list.read_shelf()
        self._filter()
        changes = update.changes if update else ()
        saved = [change.after.id for change in changes if isinstance(change.after, Template)]
        if len(saved) == 1:
            self.show_entry(saved[0])

    def _filter(self) -> None:
        entries = self.list.matching(self.search.query())
        if kind := self.kind.value():
            entries = [entry for entry in entries if self.describer.kind(entry) == kind]
        self.list.show_ids([entry.id for entry in entries])
        self._show_chosen()

    def _search(self) -> None:
        self._filter()
        self.list.choose(next(iter(self.list.ids), None))
        self.list.scrollToTop()

    def _show_chosen(self) -> None:
        entry = self.list.current_entry()
        self._label_button()
        wanted = (entry, theme.now, self.describer.scene.campaign.rules)
        if wanted == self._previewed:
            return
        self._previewed = wanted
        if entry:
            self.preview.show_entry(entry, self.describer)
        else:
            self.preview.show_hint()

    def show_selection(self) -> None:
        self._label_button()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_button()

    def _selected_name(self) -> str:
        if not self.session.selected:
            return ""
        scene, unit = self.session.selection()
        return scene.name(unit)

    def _use_in_words(self, entry: Template | None) -> str:
        if entry is None or entry.character:
            return "Add"
        if not entry.gear:
            return "Lay out"
        name = self._selected_name()
        return f"Give to {name}" if name else "Give"

    def _label_button(self) -> None:
        entry = self.list.current_entry()
        words = self._use_in_words(entry)
        room = max(theme.now.px(60), self.width() - self.more.sizeHint().width() - _AROUND_LABEL)
        # Only giving names anyone, and its tooltip does so where the button cannot.
        self.go.setText(literal(words if theme.now.font().width(words) <= room else "Give"))
        self.go.setAccessibleName(words)
        self.go.setToolTip(tip(words))
        self.go.setEnabled(entry is not None)
        self.edit.setEnabled(entry is not None)
        self.copies.setVisible(entry is None or entry.character is not None)

    def use(self, id: int, *, zone: int, unit: int, at: int = 0) -> None:
        """Gear goes to the unit, which is in the encounter `at`. A creature goes into the zone. 0 names none."""
        session = self.session
        scene = session.scene
        entry = scene.get(Template, id)
        if entry.gear:
            if not unit:
                raise Refusal(f"Drop {entry.name} on a token, or select a unit first, to say who takes it.")
            session.run(Equip(unit, id, at=at))
        elif scene.encounter.id == PARTY:  # where a new unit would be a party member
            if self.describer.kind(entry) != EntryKind.READY_CHARACTER:
                raise Refusal(f"No encounter is open. Open one under Encounters to use {entry.name} there.")
            add_to_party(session, id)
        elif entry.zones:
            session.run(UseMap(id))
        else:
            values = {"zone": scene.zones[zone].name} if zone else {}
            copies = read_number_or_dice(self.copies.typed().strip() or "1", session.scene, "Copies", _MOST_COPIES)
            session.run(AddUnit(values=values, copies=copies, template=id), then=self.copies.clear)

    def _use_chosen(self) -> None:
        session = self.session
        if id := self.list.current():
            session.guarded(partial(self.use, id, zone=0, unit=session.selected, at=session.selected_at))

    def _rename(self) -> None:
        if entry := self.list.current_entry():
            ask_new_name(self, self.session, entry)

    def _edit(self) -> None:
        if entry := self.list.current_entry():
            edit(self, entry)

    def _offer_new(self) -> None:
        menu = QMenu(self)
        fill(menu, self.session, new_entries(self))
        popup(menu, self.new.mapToGlobal(self.new.rect().bottomLeft()))

    def _delete(self) -> None:
        self.session.run(DeleteEntries(tuple(self.chosen())))

    def _export(self) -> None:
        from gm_companion.ui.exchange.exporting import export_library  # it is not needed at launch

        export_library(self.session, self.chosen())

    def _menu(self) -> Entries:
        session = self.session
        entry = self.list.current_entry()
        count = len(self.chosen())
        if count > 1:
            yield f"Delete These {count}", self._delete
        elif entry:
            yield from self._menu_for(entry)
        if count:
            yield "Export as JSON…", self._export
        if session.selected:
            name = brief(self._selected_name(), 30)
            save = SaveUnit(session.selected, at=session.selected_at)
            yield f"Save {name} as a New Entry", partial(session.run, save)
            if count == 1 and entry and entry.character:
                yield f"Save {name} over {brief(entry.name, 30)}", partial(session.run, replace(save, over=entry.id))
        if session.scene.zones:
            yield "Save the Map as a Battlefield", partial(session.run, SaveMap())
        yield "Update the Library…", partial(offer_stock, session)

    def _menu_for(self, entry: Template) -> Entries:
        if entry.character:
            yield "Add to the Encounter", self._use_chosen
            yield "Add to the Party", partial(add_to_party, self.session, entry.id)
        elif entry.gear:
            yield brief(self._use_in_words(entry), 40), self._use_chosen
        else:
            yield "Lay Out Here", self._use_chosen
            yield "New Encounter on It…", partial(ask_new_encounter, self, entry.name)
        yield "Edit…", self._edit
        yield "Rename…", self._rename
        yield "Duplicate", partial(self.session.run, CopyEntry(entry.id))
        yield "Delete", self._delete
