"""Edits a creature on its sheet, or a battlefield on its map, where it stands in the library. It saves as it goes."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.entry_editing import BENCH_UNIT
from gm_companion.model.names import brief
from gm_companion.model.records import Template
from gm_companion.ui.actions.zones import new_zones
from gm_companion.ui.core.action import fill
from gm_companion.ui.core.panel import Panel
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.panels.library.bench import BenchCampaign
from gm_companion.ui.panels.library.operations import ask_new_name
from gm_companion.ui.panels.sheet.panel import SheetFrame
from gm_companion.ui.widgets.controls import Item, button, popup
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label

_HOW_TO_MAP = "Double-click to edit, drag to move or link, right-click for more."
_COPIES_STAY = "Saved as you go. Copies that are already in encounters stay as they are."
_GONE = "This entry is no longer in the library. To save your edits, bring it back from the Edit menu."


class EntryDialog(Dialog):
    usual_height = 560

    def __init__(self, parent: QWidget, session: Session, entry: Template, *, naming: bool = False) -> None:
        """With `naming`, a new creature's name is selected, to be typed over."""
        super().__init__(parent, "")
        self.real = session
        self.entry = entry
        self._is_gone = False
        self._campaign = BenchCampaign(session, entry)
        self.session = Session(self._campaign, session.ui, session.host)
        self.session.actions = session.actions
        self._mirrored: list[object] = []  # the places of its unsaved texts, as the real session lists them
        self.panel = self._sheet() if entry.character else self._map()
        self._hint = _COPIES_STAY if entry.character else f"{_HOW_TO_MAP} {_COPIES_STAY}"
        self.status = label(self._hint, "dim", wrap=True)
        self.addActions([session.actions["undo"], session.actions["redo"]])
        self.session.changed.connect(self.panel.refresh)
        self.session.noticed.connect(self._tell)
        self.session.troubled.connect(session.troubled)
        session.changed.connect(self._follow)
        session.flushing.connect(self._flush)
        self._show_title()
        self.panel.refresh(None)
        self.present(self.panel, self.status, width=760, extra=() if entry.character else self._map_buttons())
        self._items.setStretchFactor(self.panel, 1)
        if naming and isinstance(self.panel, SheetFrame):
            self.panel.start_naming()

    def _sheet(self) -> Panel:
        self.session.selected = BENCH_UNIT
        sheet = self.session.ui.sheet(self.session)
        assert isinstance(sheet, SheetFrame)
        for of_a_unit in (sheet.another, sheet.field("hidden"), sheet.field("party"), sheet.field("own-dice")):
            of_a_unit.hide()
        return sheet

    def _map(self) -> Panel:
        panel = self.session.host.another_panel("board", self.session)
        for widget in panel.findChildren(QWidget):
            widget.setAcceptDrops(False)  # what is dragged from the library belongs in an encounter
        return panel

    def _map_buttons(self) -> tuple[Item, ...]:
        self.add = button(f"Add {self.session.game.zone_word}", self._offer_zones)
        return self.add, button("Rename…", lambda: ask_new_name(self, self.real, self.entry))

    def _offer_zones(self) -> None:
        menu = QMenu(self)
        fill(menu, self.session, new_zones(self.session))
        popup(menu, self.add.mapToGlobal(self.add.rect().bottomLeft()))

    def _show_title(self) -> None:
        self.setWindowTitle(f"{brief(self.entry.name)} in the Library")

    def _tell(self, notice: Notice | None) -> None:
        if notice and notice.offers:  # only the window's own notice has buttons
            self.real.noticed.emit(notice)
            return
        self.refuse(notice.text if notice and notice.refusal else "")
        self.status.setText(notice.text if notice and not notice.refusal else self._hint)

    def _follow(self, update: Update) -> None:
        entry = self.real.campaign.state.of(Template).get(self.entry.id)
        if entry is None or entry.gear or bool(entry.character) != bool(self.entry.character):
            self._lose_entry()
            return
        if self._is_gone:
            self._is_gone = False
            self._warn("")
        self.entry = entry
        self._show_title()
        self._campaign.follow(update, entry)

    def _lose_entry(self) -> None:
        """It stays open for as long as an editor that was opened from here has edits to lose."""
        if any(editor.has_edits() for editor in self.findChildren(DraftDialog) if editor.isVisible()):
            self._is_gone = True
            self._warn(_GONE)
        else:
            self._leave(Dialog.DialogCode.Rejected)

    def _warn(self, words: str) -> None:
        for dialog in (self, *self.findChildren(DraftDialog)):
            dialog.refuse(words)

    def _flush(self) -> None:
        """What the disk would not take is listed in the real session too, so that the window does not close on it."""
        if self.entry.character:
            self.panel.flush()
        self.session.flushing.emit()
        self.session.unsaved.try_again()
        listed = self.real.unsaved.by_place
        for place in self._mirrored:
            listed.pop(place, None)
        own = self.session.unsaved.by_place
        mirrored = {(self.entry.id, place): replace(text, destination=None) for place, text in own.items()}
        listed.update(mirrored.items())
        self._mirrored = list(mirrored)

    def done(self, result: int) -> None:
        """An editor that was opened from here saves its draft, or else stays to say why it cannot, and so does this."""
        self._flush()
        if all([child.close() for child in self.findChildren(Dialog)]):  # noqa: C419, since each of them must be asked
            self._leave(result)

    def _leave(self, result: int) -> None:
        if self.isVisible():
            self.real.changed.disconnect(self._follow)
            self.real.flushing.disconnect(self._flush)
            self.destroyed.connect(partial(Session.deleteLater, self.session))
        super().done(result)
