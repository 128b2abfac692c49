"""The library: find an entry, read it, and drag it onto the map."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag, QResizeEvent
from PySide6.QtWidgets import QTableView

from gm_companion.campaign import Update
from gm_companion.model.commands.library import DeleteEntries, Equip, SaveMap, SaveTemplate, SaveUnit, UseMap
from gm_companion.model.commands.party import Join
from gm_companion.model.commands.units import AddUnit
from gm_companion.model.names import brief, fold_for_search, spelt_as
from gm_companion.model.records import PARTY, Character, Gear, Template
from gm_companion.model.refusal import Refusal
from gm_companion.search import folded_library, words_of
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.forms.library_entries import Describer, EntryPreview
from gm_companion.ui.forms.listing import Listed, Listing, SearchLine
from gm_companion.ui.panels.encounters.panel import ask_new_encounter
from gm_companion.ui.panels.library import LIBRARY_ENTRY
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, Stepper, button, column, row
from gm_companion.ui.widgets.text import literal, tip

_AROUND_LABEL = 48  # pixels of margin and padding, in the row of the button that uses an entry


class _Shelf(Listing[int]):
    def drag_data(self) -> QMimeData:
        data = QMimeData()
        data.setData(LIBRARY_ENTRY, str(self.current()).encode())
        return data

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self.current():
            self.session.host.open_panel("board")
            drag = QDrag(self)
            drag.setMimeData(self.drag_data())
            drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
            drag.exec(Qt.DropAction.CopyAction)


class LibraryPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.describer = Describer(session)
        self._folded = folded_library()
        self._sorted: list[Template] = []
        self._shelf: Mapping[int, Template] = {}
        self._previewed: tuple[object, ...] = ()
        self.list = _Shelf(session, "Library entries", self._listed)
        self.list.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.list.setDragEnabled(True)
        self.list.entries = self._entries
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
        self.copies = Stepper("Copies", 1, 99, 1, prefix="× ")
        self.go = button("Add", self._use_chosen)
        self.go.setMinimumWidth(1)  # its label is fitted to the panel, and not the panel to its label
        self.more = self.list.menu_button("More for the library")
        finding = row(self.search, self.kind, margin=6, spacing=4)
        finding.setStretchFactor(self.search, 1)
        finding.setStretchFactor(self.kind, 1)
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
        return self.describer.listed(self._shelf[id])

    def _entry(self) -> Template | None:
        return self._shelf.get(self.list.current() or 0)

    def refresh(self, update: Update | None) -> None:
        if update is None or self.describer.scene.campaign.rules != self.session.scene.campaign.rules:
            self.describer = Describer(self.session)
        elif not touches(update, "template"):
            self._label_button()  # the selected unit may be another, or have another name
            return
        if self._shelf is not (shelf := self.session.campaign.state.of(Template)):
            self._shelf = shelf
            self._sorted = sorted(
                shelf.values(), key=lambda each: (not each.character, not each.gear, fold_for_search(each.name))
            )
        self._filter()
        changed = [each.after.id for each in update.changes if isinstance(each.after, Template)] if update else []
        if len(changed) == 1:
            self.show_entry(changed[0])

    def _filter(self) -> None:
        entries, words, kind = self._sorted, words_of(self.search.query()), self.kind.value()
        if words:
            found = {entry.id for entry in self._folded.find(self._shelf, words)}
            entries = [entry for entry in entries if entry.id in found]
            exact = spelt_as(self.search.query(), (entry.name for entry in entries))
            entries.sort(key=lambda entry: (entry.name not in exact, words[0] not in fold_for_search(entry.name)))
        self.list.empty = (
            "Nothing matches. Try fewer letters, or another kind."
            if self._shelf
            else "The library is empty. Select a unit, and save it here from More."
        )
        self.list.show_ids([entry.id for entry in entries if not kind or self.describer.kind(entry) == kind])
        self._show_chosen()

    def _search(self) -> None:
        self._filter()
        self.list.choose(next(iter(self.list.ids), None))
        self.list.scrollToTop()

    def _show_chosen(self) -> None:
        entry = self._entry()
        self._label_button()
        if (shown := (entry, theme.now, self.describer.scene.campaign.rules)) == self._previewed:
            return
        self._previewed = shown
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
        return str(scene.name(unit))

    def _use_in_words(self, entry: Template | None) -> str:
        if entry is None or entry.character:
            return "Add"
        if not entry.gear:
            return "Lay out"
        name = self._selected_name()
        return f"Give to {name}" if name else "Give"

    def _label_button(self) -> None:
        entry = self._entry()
        words = self._use_in_words(entry)
        room = max(theme.now.px(60), self.width() - self.more.sizeHint().width() - _AROUND_LABEL)
        # The end of a name is kept, since it is what tells Gaki 1 from Gaki 2.
        self.go.setText(literal(theme.now.font().metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, room)))
        self.go.setAccessibleName(words)
        self.go.setToolTip(tip(words))
        self.go.setEnabled(entry is not None)
        self.copies.setVisible(entry is None or entry.character is not None)

    def use(self, id: int, zone: int, unit: int, at: int = 0) -> None:
        session = self.session
        scene = session.scene
        entry = scene.get(Template, id)
        if entry.gear:
            if not unit:
                raise Refusal(f"Drop {entry.name} on a token, or select a unit first, to say who takes it.")
            session.run(Equip(unit, id, at=at))
        elif scene.encounter.id == PARTY:  # where a new unit would be a party member
            if self.describer.kind(entry) != "Ready characters":
                raise Refusal(f"No encounter is open. Open one under Encounters to use {entry.name} there.")
            self._enlist(id)
        elif entry.zones:
            session.run(UseMap(id))
        else:
            values = {"zone": scene.zones[zone].name} if zone else {}
            add = AddUnit(values=values, copies=self.copies.value(), template=id)
            session.run(add, then=lambda: self.copies.setValue(1))

    def _use_chosen(self) -> None:
        session = self.session
        if id := self.list.current():
            session.guarded(partial(self.use, id, 0, session.selected, session.selected_at))

    def _enlist(self, id: int) -> None:
        session = self.session
        if update := session.run(AddUnit(values={"party": "yes"}, template=id, at=PARTY)):
            join = partial(session.run, Join(max(session.campaign.state.of(Character, PARTY))))
            offers = (("Bring in", join),) if session.scene.encounter.id != PARTY else ()
            session.noticed.emit(Notice(f"{update.reply['added'][0]} has joined the party.", offers=offers))

    def _rename(self) -> None:
        if id := self.list.current():
            Ask(
                self,
                self.session,
                "Rename Entry",
                [(NAME, self._shelf[id].name)],
                lambda values: SaveTemplate(replace(self.session.scene.get(Template, id), name=values["name"])),
            )

    def _delete(self) -> None:
        self.session.run(DeleteEntries(tuple(self.chosen())))

    def _edit_gear(self, entry: Template | None) -> None:
        session = self.session

        def save(gear: Gear) -> Refusal | None:
            # Once its numbers are changed it is the GM's own, and no longer what was published.
            source = entry.source if entry and entry.gear and replace(gear, name=entry.name) == entry.gear else ""
            template = session.game.template_type(id=entry.id if entry else 0, name=gear.name, source=source, gear=gear)
            done = session.attempt(SaveTemplate(template))
            return done if isinstance(done, Refusal) else None

        session.ui.edit_gear(self, session, entry.gear if entry else None, save)

    def _entries(self) -> Entries:
        session, entry, many = self.session, self._entry(), len(self.chosen())
        if many > 1:
            yield f"Delete These {many}", self._delete
        elif entry:
            if entry.character:
                yield "Add to the Encounter", self._use_chosen
                yield "Add to the Party", partial(self._enlist, entry.id)
            elif entry.gear:
                yield brief(self._use_in_words(entry), 40), self._use_chosen
                yield "Edit…", partial(self._edit_gear, entry)
            else:
                yield "Lay Out Here", self._use_chosen
                yield "New Encounter on It…", partial(ask_new_encounter, self, entry.name)
            yield "Rename…", self._rename
            yield "Duplicate", partial(session.run, SaveTemplate(replace(entry, id=0)))
            yield "Delete", self._delete
        if session.selected:
            name, save = brief(self._selected_name(), 30), SaveUnit(session.selected, at=session.selected_at)
            yield f"Save {name} as a New Entry", partial(session.run, save)
            if many == 1 and entry and entry.character:
                yield f"Save {name} over {brief(entry.name, 30)}", partial(session.run, replace(save, over=entry.id))
        if session.scene.zones:
            yield "Save the Map as a Battlefield", partial(session.run, SaveMap())
        yield "New Gear…", partial(self._edit_gear, None)
