"""A list of two-line rows. Only those in sight are ever put into words, so thousands cost nothing."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractListModel, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QToolButton

from gm_companion.model import limits
from gm_companion.model.views import Card
from gm_companion.ui import theme
from gm_companion.ui.action import Entries, fill
from gm_companion.ui.session import Session
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.cards import ROOT, Index
from gm_companion.ui.widgets.controls import popup, tool_button
from gm_companion.ui.widgets.text import Line, tip

K = TypeVar("K", bound=Hashable)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class Listed(Struct, frozen=True):
    title: str
    detail: str = ""
    tag: str = ""  # at the right of the title
    lit: bool = False  # the one in play
    card: Card | None = None  # for its token
    health: bool = False  # shows the card's
    tip: str = ""


class _Keys(QAbstractListModel, Generic[K]):
    def __init__(self, view: "Listing[K]") -> None:
        super().__init__(view)
        self.view = view

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.view.keys)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = 0) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.view.listed(self.view.keys[index.row()])
        lines = (row.title, row.detail, row.tag, row.tip)
        return tip(*lines) if role == Qt.ItemDataRole.ToolTipRole else ", ".join(filter(None, lines))


class Listing(QTableView, Generic[K]):
    picked = Signal()  # the GM has moved to a row
    used = Signal()  # Enter or a double click
    renamed = Signal()  # F2
    deleted = Signal()  # Delete

    def __init__(self, session: Session, name: str, listed: Callable[[K], Listed], empty: str = "") -> None:
        super().__init__()
        self.session = session
        self.listed = listed
        self.empty = empty
        self.keys: Sequence[K] = ()
        self.entries: Callable[[], Entries] | None = None  # its menu
        self._following = False
        self._model = _Keys(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(60, 40)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.doubleClicked.connect(self.used)

    def chosen(self) -> list[K]:
        spans = self.selectionModel().selection()
        rows = {row for at in range(spans.count()) for row in range(spans.at(at).top(), spans.at(at).bottom() + 1)}
        return [self.keys[row] for row in sorted(rows)]

    def current(self) -> K | None:
        """The chosen row that the cursor is on, or else the first that is chosen."""
        if self.selectionModel().isSelected(self.currentIndex()):
            return self.keys[self.currentIndex().row()]
        return next(iter(self.chosen()), None)

    def show_keys(self, keys: Sequence[K]) -> None:
        """Keeps the scroll, and what is chosen if it is still there."""
        self.verticalHeader().setDefaultSectionSize(theme.now.px(38))
        if keys != self.keys:
            chosen, current, scroll = set(self.chosen()), self.current(), self.verticalScrollBar().value()
            self._following = True
            self._model.beginResetModel()
            self.keys = keys
            self._model.endResetModel()
            selection = QItemSelection()
            for row in [row for row, key in enumerate(keys) if key in chosen]:
                selection.select(self._model.index(row), self._model.index(row))
                if keys[row] == current:
                    self.selectionModel().setCurrentIndex(
                        self._model.index(row), QItemSelectionModel.SelectionFlag.NoUpdate
                    )
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
            self.updateGeometries()
            self.verticalScrollBar().setValue(scroll)
            self._following = False
        self.viewport().update()

    def choose(self, key: K | None) -> None:
        """Chooses that row alone, without `picked`."""
        if self.chosen() == [key]:
            return
        self._following = True
        if key in self.keys:
            index = self._model.index(self.keys.index(key))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.scrollTo(index)
        else:
            self.clearSelection()
        self._following = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if self._following:
            return
        super().selectionChanged(selected, deselected)
        if self.selectionModel().hasSelection():
            self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        signals = {keys.Key_Return: self.used, keys.Key_Enter: self.used}
        signal = (signals | {keys.Key_F2: self.renamed, keys.Key_Delete: self.deleted}).get(keys(event.key()))
        if signal is None:
            super().keyPressEvent(event)
        elif self.current() is not None:
            signal.emit()

    def keyboardSearch(self, search: str) -> None:
        """Qt's would ask every row for its text."""

    def _menu(self, where: QPoint) -> None:
        if self.entries:
            menu = QMenu(self)
            fill(menu, self.session, self.entries())
            popup(menu, where)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu(event.globalPos())

    def menu_button(self, name: str) -> QToolButton:
        made = tool_button("More", lambda: self._menu(made.mapToGlobal(made.rect().bottomLeft())), name)
        return made

    def paintEvent(self, event: QPaintEvent) -> None:
        height, offset, area = self.verticalHeader().defaultSectionSize(), self.verticalOffset(), event.rect()
        with paint.smooth(self.viewport()) as painter:
            if not self.keys:
                paint.hint(painter, self.viewport().rect(), self.empty)
            last = min(len(self.keys) - 1, (offset + area.bottom()) // height)
            for number in range((offset + area.top()) // height, last + 1):
                rect = QRect(0, number * height - offset, self.viewport().width(), height)
                self._paint_row(painter, rect, number)

    def _paint_row(self, painter: QPainter, rect: QRect, number: int) -> None:
        colours, px, row = theme.now, theme.now.px, self.listed(self.keys[number])
        selected = self.selectionModel().isSelected(self._model.index(number))
        if selected or row.lit:
            base = colours.hover if selected else colours.panel
            painter.fillRect(rect, theme.mix(base, colours.gold_fill, 0.1) if row.lit else base)
            painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colours.gold_fill if row.lit else colours.dim)
        if self.hasFocus() and number == self.currentIndex().row():
            paint.box(painter, rect, None, colours.dim, 2)
        rect.adjust(px(9), px(2), -px(7), -px(2))
        if row.card:
            paint.token(
                painter, QRect(rect.x() - px(2), rect.y() + px(3), px(28), px(28)), row.card, self.session.portrait
            )
            rect.setLeft(rect.x() + px(31))
        top = QRect(rect.x(), rect.y(), rect.width(), px(19))
        bottom = QRect(rect.x(), top.bottom(), rect.width(), px(15))
        small = colours.font(11)
        tag = min(small.width(row.tag) + px(6), rect.width() // 2) if row.tag else 0
        colour = colours.gold if row.lit else colours.dim
        paint.text(painter, top.adjusted(top.width() - tag, 0, 0, 0), row.tag, small, colour, paint.RIGHT)
        paint.text(painter, top.adjusted(0, 0, -tag, 0), row.title, colours.font(), colours.text)
        if row.card and row.health:
            meter = QRect(bottom.x(), bottom.y(), px(64), bottom.height())
            health, colour = row.card.health, colours.of_side(row.card.side)
            if paint.pip_count(health, "pips", meter.width(), px(12)):
                paint.meter(painter, meter, health, "pips", colour)
            elif health.most:
                share = (health.value or 0) / health.most
                paint.bar(painter, QRect(meter.x(), meter.center().y() - 1, px(26), px(4)), share, colour)
                paint.text(painter, meter.adjusted(px(30), 0, px(6), 0), paint.in_figures(health), small, colours.text)
            bottom.setLeft(meter.right() + px(8))
        paint.text(painter, bottom, row.detail, small, colours.dim)


class SearchLine(Line):
    """Searches at each key, composed or not. The arrows and Enter work its list, and Escape clears it."""

    searched = Signal()

    def __init__(self, name: str, placeholder: str, found: Listing[Any]) -> None:
        super().__init__(name, placeholder)
        self.found = found
        self._composing = ""
        self.setMaxLength(limits.NAME_LENGTH)
        self.textChanged.connect(self.searched)

    def query(self) -> str:
        text, at = self.text(), self.cursorPosition()
        return text[:at] + self._composing + text[at:]

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing, before = event.preeditString(), self.text()
        super().inputMethodEvent(event)
        if self.text() == before:
            self.searched.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.found.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)
