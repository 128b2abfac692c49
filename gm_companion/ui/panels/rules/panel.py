"""The rules at hand: a searchable list of terms beside the page of the one chosen."""

from PySide6.QtCore import QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QToolButton,
    QWidget,
)

from gm_companion.campaign import Update
from gm_companion.model.names import brief
from gm_companion.reference import Book, Entry
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.rules.odds_chart import OddsChart
from gm_companion.ui.panels.rules.page import HOUSE_RULES, Page
from gm_companion.ui.panels.rules.terms import TermList, under_chapters
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row, scrolling, toggle_button, tool_button
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.text_fields import Line

_SCENT_SETTING = "rules/scent"
_LONGEST_TRAIL = 50
_BROWSING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class RulesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.book = Book(session.scene)
        self.entry = self.book.entries[0]
        self._trail: list[Entry] = []  # what Back returns to, the latest last
        self.search = Line("Search the rules", "Search", passing=True)
        self.terms = TermList()
        self.nothing = label("No rule has those words. Try fewer.", "dim", wrap=True)
        self.back = tool_button("← Back", self.go_back, "Back to the last page")
        self.scent: QToolButton | None = None
        if self.book.source.layers:
            text_name, scent_name = self.book.source.layers
            self.scent = toggle_button(scent_name, f"{scent_name}: show it after the {text_name}")
        self.page = Page()
        self.chart = OddsChart(self.book.source.chart)

        self.contents = QWidget()
        column(self.search, self.nothing, self.terms, row(self.back, None, self.scent), on=self.contents, spacing=4)
        reading = QWidget()  # where the chart would leave the page no room, the two scroll together
        layout = column(self.page, self.chart, on=reading, spacing=0)
        layout.setStretchFactor(self.page, 1)
        layout.setStretchFactor(self.chart, 1)
        row(self.contents, scrolling(reading), on=self, margin=6, spacing=8)
        self.setFocusProxy(self.search)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self.page.setFocus)
        self.terms.chosen.connect(self._open)
        self.page.anchorClicked.connect(self._follow)
        if self.scent:
            self.scent.setChecked(session.settings.flag(_SCENT_SETTING))
            self.scent.toggled.connect(self._scent_toggled)

    def refresh(self, update: Update | None) -> None:
        if touches(update, "campaign", "condition", "table", "encounter", "template", "character"):
            self.book = Book(self.session.scene)
            if self.entry.own:  # the GM may have edited or deleted it
                self.entry = self.book.own.spelt(self.entry.term) or self.book.entries[0]
            if touches(update, "condition", "table", "template"):
                self._list()
            self._show()
        if update is None:
            self._fit()

    def look_up(self, term: str) -> None:
        """Opens the entry with this term or alias. Failing that, it searches for the words."""
        self.book = Book(self.session.scene)
        entry = self.book.find(term)
        self.activateWindow()
        if entry:
            self._open(entry)
            self.search.clear()
            self.terms.scrollToItem(self.terms.currentItem(), QListWidget.ScrollHint.PositionAtCenter)
            self.page.setFocus()
        else:
            self.search.setText(brief(term))
            self.search.setFocus()

    def go_back(self) -> None:
        if self._trail:
            self.entry = self._trail.pop()
            self._show()

    def _open(self, entry: Entry) -> None:
        if entry != self.entry:
            self._trail = [*self._trail[-_LONGEST_TRAIL:], self.entry]
            self.entry = entry
        self._show()

    def _show(self) -> None:
        self.page.show_entry(self.book, self.entry, scent=self._shows_scent())
        self.chart.setVisible(self.entry.chart)
        if self.entry.chart:
            self.chart.show_odds(self.book)
        self.back.setEnabled(bool(self._trail))
        self.terms.highlight(self.entry)

    def _list(self) -> None:
        typed = brief(self.search.text().strip(), 200)
        rows = list(self.book.search(typed)) if typed else under_chapters(self.book.entries)
        self.nothing.setVisible(not rows)
        self.terms.show_rows(rows)

    def _searched(self) -> None:
        self._list()
        first = next(iter(self.terms.rows), None)
        if isinstance(first, Entry):  # the best match; with nothing typed it is a chapter, and the page stays
            self.entry = first
        self._show()

    def _follow(self, link: QUrl) -> None:
        if link.toString() == HOUSE_RULES:
            self.session.host.open_panel("house-rules")
        elif entry := self.book.linked(link.path()):
            self._open(entry)

    def _scent_toggled(self) -> None:
        self.session.settings.set(_SCENT_SETTING, self._shows_scent())
        self._show()
        if self._shows_scent():
            self.page.scrollToAnchor("scent")

    def _shows_scent(self) -> bool:
        return self.scent is not None and self.scent.isChecked()

    def _fit(self) -> None:
        wanted = min(theme.now.px(176), self.width() // 3)
        self.contents.setFixedWidth(max(wanted, self.contents.minimumSizeHint().width()))
        self.page.setMinimumHeight(theme.now.px(110))
        self.terms.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows go through the list while the search keeps the focus."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _BROWSING:
                return QApplication.sendEvent(self.terms, event)
            if event.key() == Qt.Key.Key_Escape:
                self.search.clear()
        return False
