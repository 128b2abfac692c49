"""The library's entries as a list that can be searched, and dragged from."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QTableView

from gm_companion.model.names import fold_for_search, spelt_as
from gm_companion.model.records import Template
from gm_companion.search import folded_library, words_of
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.panels.library import LIBRARY_ENTRY

_NO_MATCH = "Nothing matches. Try fewer letters, or another kind."
_NO_ENTRIES = "The library is empty. Select a unit, and save it here from More."


def _usual_order(entry: Template) -> tuple[bool, bool, str]:
    """Characters, then gear, then battlefields, and each by name."""
    return entry.character is None, entry.gear is None, fold_for_search(entry.name)


class EntryList(Listing[int]):
    def __init__(self, session: Session, listed: Callable[[int], Listed]) -> None:
        super().__init__(session, "Library entries", listed)
        self.shelf: Mapping[int, Template] = {}
        self._in_order: list[Template] = []
        self._folded = folded_library()
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setDragEnabled(True)

    def current_entry(self) -> Template | None:
        return self.shelf.get(self.current() or 0)

    def read_shelf(self) -> None:
        shelf = self.session.campaign.state.of(Template)
        if shelf is not self.shelf:
            self.shelf = shelf
            self._in_order = sorted(shelf.values(), key=_usual_order)
        self.empty = _NO_MATCH if shelf else _NO_ENTRIES

    def matching(self, query: str) -> list[Template]:
        """The entries that have all its words. Exact names come first, and then names that hold its first word."""
        words = words_of(query)
        if not words:
            return self._in_order
        found = {entry.id for entry in self._folded.find(self.shelf, words)}
        entries = [entry for entry in self._in_order if entry.id in found]
        exact = spelt_as(query, (entry.name for entry in entries))
        return sorted(entries, key=lambda entry: (entry.name not in exact, words[0] not in fold_for_search(entry.name)))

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
