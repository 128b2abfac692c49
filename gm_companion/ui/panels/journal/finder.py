"""The journal's search box, and its list of what was found."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gm_companion.search import MOST, Hit, Search, words_of
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.forms.search_line import SearchLine
from gm_companion.ui.panels.journal.hits import listed_hit
from gm_companion.ui.widgets.second_click import drop_second_click

_READ_AHEAD = 0.006  # seconds at a time


def _heading(hits: list[Hit]) -> str:
    is_cut_short = MOST in Counter(hit.kind for hit in hits).values()
    return f"The latest {len(hits)} found. Add a word." if is_cut_short else f"{len(hits)} found"


class Finder(QObject):
    """While the box has the focus it reads the campaign ahead, in slices, so that the first search is quick."""

    found = Signal(str)  # a heading for the results
    cleared = Signal()  # the box has been emptied
    chosen = Signal(object)  # a Hit

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.search = Search(session.campaign)
        self.words: list[str] = []
        self._slices: Iterator[None] = iter(())
        self._reading = QTimer(self)
        self._reading.timeout.connect(self._read_ahead)
        self.results: Listing[Hit] = Listing(session, "Search results", self._listed, "Nothing has all those words.")
        self.results.used.connect(self._choose)
        self.results.clicked.connect(self._clicked)
        self.line = SearchLine("Search notes, units and the log", "Search", self.results)
        self.line.searched.connect(self._typed)
        self.line.installEventFilter(self)

    def refresh(self) -> None:
        hits = self.session.guarded(partial(self.search.find, self.words)) or []
        self.results.show_ids(hits)
        if self.words:
            self.found.emit(_heading(hits))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._slices = self.search.warming()
            self._reading.start()
            if self.words:
                self.refresh()
        elif event.type() == QEvent.Type.FocusOut:
            self._reading.stop()
        return False

    def _read_ahead(self) -> None:
        more_to_read = self.session.guarded(self._read_for_a_moment)
        if not more_to_read:
            self._reading.stop()

    def _read_for_a_moment(self) -> bool:
        """True if the time ran out before the slices did."""
        until = perf_counter() + _READ_AHEAD
        return any(perf_counter() > until for _ in self._slices)

    def _typed(self) -> None:
        self.words = words_of(self.line.query())
        self.refresh()
        self.results.choose(next(iter(self.results.ids), None))
        if not self.words:
            self.cleared.emit()

    def _listed(self, hit: Hit) -> Listed:
        return listed_hit(self.session, hit, self.words)

    def _choose(self) -> None:
        if hit := self.results.current():
            self.chosen.emit(hit)

    def _clicked(self) -> None:
        drop_second_click(self.results)  # it would land on whatever takes the place of the results
        self._choose()
