"""The rules at hand: a searchable list of terms beside the page of the one chosen."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gm_companion.campaign import Update
from gm_companion.model.names import brief
from gm_companion.reference import Book, Entry
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.rules.page import HOUSE_RULES, OddsChart, Page
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import column, row, scrolling, tool_button
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.item_models import Index
from gm_companion.ui.widgets.text import Line, label

_SCENT = "rules/scent"
_BROWSING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Term(QStyledItemDelegate):
    """A row that cannot be chosen is a chapter's heading."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, theme.now.px(22))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, px, rect = theme.now, theme.now.px, option.rect
        if not index.flags() & Qt.ItemFlag.ItemIsEnabled:
            paint.text(
                painter, rect.adjusted(px(4), px(4), 0, 0), index.data(), colours.font(12, "serif"), colours.gold
            )
            return
        if option.state & QStyle.StateFlag.State_Selected:
            paint_highlight(painter, rect, focused=bool(option.state & QStyle.StateFlag.State_HasFocus))
        paint.text(painter, rect.adjusted(px(12), 0, -px(2), 0), index.data(), colours.font(), colours.text)


class RulesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.book = Book(session.scene)
        self.entry = self.book.entries[0]
        self._rows: list[Entry | str] = []  # a str is a chapter
        self._trail: list[Entry] = []
        self.search = Line("Search the rules", "Search", passing=True)
        self.terms = QListWidget()
        self.terms.setAccessibleName("Terms")
        self.terms.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.terms.setUniformItemSizes(True)
        self.terms.setItemDelegate(_Term(self.terms))
        self.nothing = label("No rule has those words. Try fewer.", "dim", wrap=True)
        self.back = tool_button("← Back", self.go_back, "Back to the last page")
        layers = self.book.source.layers
        self.scent = tool_button(layers[1], None, f"{layers[1]}: show it after the {layers[0]}") if layers else None
        self.page = Page()
        self.chart = OddsChart(self.book.source.chart)

        self.contents = QWidget()
        column(self.search, self.nothing, self.terms, row(self.back, None, self.scent), on=self.contents, spacing=4)
        leaf = QWidget()  # where the chart would leave the page no room, the two scroll together
        parts = column(self.page, self.chart, on=leaf, spacing=0)
        for part in (self.page, self.chart):
            parts.setStretchFactor(part, 1)
        row(self.contents, scrolling(leaf), on=self, margin=6, spacing=8)
        self.setFocusProxy(self.search)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self.page.setFocus)
        self.terms.currentRowChanged.connect(self._chosen)
        self.page.anchorClicked.connect(self._follow)
        if self.scent:
            self.scent.setChecked(session.settings.flag(_SCENT))
            self.scent.toggled.connect(self._show_scent)

    def refresh(self, update: Update | None) -> None:
        if touches(update, "campaign", "condition", "table", "encounter"):
            self.book = Book(self.session.scene)
            if self.entry.own:  # the GM may have edited or deleted it
                same = (each for each in self.book.entries if each.own and each.term == self.entry.term)
                self.entry = next(same, None) or self.book.find(self.entry.term) or self.book.entries[0]
            if update is None or touches(update, "condition", "table"):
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
            self._trail = [*self._trail[-50:], self.entry]
            self.entry = entry
        self._show()

    def _show(self) -> None:
        self.page.show_entry(self.book, self.entry, scent=bool(self.scent and self.scent.isChecked()))
        self.chart.setVisible(self.entry.chart)
        if self.entry.chart:
            self.chart.show_odds(self.book)
        self.back.setEnabled(bool(self._trail))
        with QSignalBlocker(self.terms):
            self.terms.setCurrentRow(self._rows.index(self.entry) if self.entry in self._rows else -1)

    def _list(self) -> None:
        rows: list[Entry | str] = []
        if typed := brief(self.search.text().strip(), 200):
            rows += self.book.search(typed)
        else:
            chapter = ""
            for entry in self.book.entries:
                rows += [entry] if entry.chapter == chapter else [entry.chapter, entry]
                chapter = entry.chapter
        self.nothing.setVisible(not rows)
        if rows != self._rows:
            self._rows = rows
            with QSignalBlocker(self.terms):
                self.terms.clear()
                for each in rows:
                    item = QListWidgetItem(each if isinstance(each, str) else each.term, self.terms)
                    if isinstance(each, str):
                        item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _searched(self) -> None:
        self._list()
        if self._rows and isinstance(best := self._rows[0], Entry):
            self.entry = best
        self._show()

    def _chosen(self, number: int) -> None:
        if number >= 0 and isinstance(entry := self._rows[number], Entry):
            self._open(entry)

    def _follow(self, link: QUrl) -> None:
        if link.toString() == HOUSE_RULES:
            self.session.host.open_panel("house-rules")
        elif entry := self.book.linked(link.path()):
            self._open(entry)

    def _show_scent(self, on: bool) -> None:
        self.session.settings.set(_SCENT, on)
        self._show()
        if on:
            self.page.scrollToAnchor("scent")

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
