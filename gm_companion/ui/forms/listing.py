"""A list of two-line rows. Only those in sight are ever put into words, so thousands cost nothing."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import (
    QAbstractListModel,
    QElapsedTimer,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QRect,
    Qt,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QToolButton

from gm_companion.model import limits
from gm_companion.model.names import brief, fold_for_search
from gm_companion.model.views import Card
from gm_companion.ui.core.action import Entries, fill
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import popup, tool_button
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.keyboard import is_delete
from gm_companion.ui.widgets.text import Line, tip

K = TypeVar("K", bound=Hashable)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock, Qt.Key.Key_Alt, Qt.Key.Key_AltGr)
_TYPING_PAUSE = 1500  # milliseconds, after which typing begins another title


def _is_typing(event: QKeyEvent) -> bool:
    held = event.modifiers()
    # Windows gives AltGr as Ctrl with Alt.
    is_command = held & Qt.KeyboardModifier.ControlModifier and not held & Qt.KeyboardModifier.AltModifier
    return bool(event.text()) and event.text().isprintable() and not is_command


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
        return 0 if parent.isValid() else len(self.view.ids)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = 0) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.view.listed(self.view.ids[index.row()])
        lines = (row.title, row.detail, row.tag, row.tip)
        return tip(*lines) if role == Qt.ItemDataRole.ToolTipRole else ", ".join(filter(None, lines))


class Listing(QTableView, Generic[K]):
    picked = Signal()  # the GM has moved to a row
    used = Signal()  # Enter or a double click
    renamed = Signal()  # F2, which a Mac lacks, so its menu must offer the same
    deleted = Signal()  # the delete key

    def __init__(self, session: Session, name: str, listed: Callable[[K], Listed], empty: str = "") -> None:
        super().__init__()
        self.session = session
        self.listed = listed
        self.empty = empty
        self.ids: Sequence[K] = ()
        self.entries: Callable[[], Entries] | None = None  # its menu
        self.search: SearchLine | None = None  # takes whatever is typed in the list
        self._typed: str | None = None  # without a search, the start of a title, until the GM moves on from typing
        self._since_typed = QElapsedTimer()
        self._painted: dict[int, Listed] = {}  # by row, as last seen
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
        return [self.ids[row] for row in sorted(rows)]

    def current(self) -> K | None:
        """The chosen row that the cursor is on, or else the first that is chosen."""
        if self.selectionModel().isSelected(self.currentIndex()):
            return self.ids[self.currentIndex().row()]
        return next(iter(self.chosen()), None)

    def show_ids(self, keys: Sequence[K]) -> None:
        """Keeps the scroll, and what is chosen if it is still there."""
        self.verticalHeader().setDefaultSectionSize(theme.now.px(38))
        if keys != self.ids:
            chosen, current, scroll = set(self.chosen()), self.current(), self.verticalScrollBar().value()
            self._following = True
            self._model.beginResetModel()
            self.ids = keys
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
        else:
            self._signal_changes()
        self._painted.clear()
        self.viewport().update()

    def _signal_changes(self) -> None:
        """For a screen reader. Rows that have not been in sight are put into words only when it asks."""
        for number, before in list(self._painted.items()):
            if self.listed(self.ids[number]) != before:
                self._model.dataChanged.emit(self._model.index(number), self._model.index(number))

    def choose(self, key: K | None) -> None:
        """Chooses that row alone, without `picked`."""
        if self.chosen() == [key]:
            return
        self._following = True
        if key in self.ids:
            index = self._model.index(self.ids.index(key))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.scrollTo(index)
        else:
            self.clearSelection()
        self._following = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        super().selectionChanged(selected, deselected)
        if self.selectionModel().hasSelection() and not self._following:
            self.picked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._typed = None
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            super().mouseDoubleClickEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._typed = None
        super().focusOutEvent(event)

    def _signal_for(self, event: QKeyEvent) -> SignalInstance | None:
        if event.key() in _ENTER:
            return self.used
        if event.key() == Qt.Key.Key_F2:
            return self.renamed
        return self.deleted if is_delete(event) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        signal = self._signal_for(event)
        if _is_typing(event):
            self._type(event.text())
        elif event.key() == Qt.Key.Key_Backspace and self._typed is not None:
            self._typed = self._typed[:-1]  # on a Mac it would otherwise delete the row
        elif signal is None:
            if event.key() not in _MODIFIERS:
                self._typed = None
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._act(signal)

    def _act(self, signal: SignalInstance) -> None:
        """Words that were meant for a field, and ended with Enter, must not act on whichever row is highlighted."""
        typed, self._typed, key = self._typed, None, self.current()
        if typed and (key is None or not self._begins(key, typed)):
            self.session.say(f"Nothing in this list begins with “{brief(typed)}”.")
        elif key is not None:
            signal.emit()

    def _begins(self, key: K, typed: str) -> bool:
        return fold_for_search(self.listed(key).title).startswith(fold_for_search(typed))

    def _type(self, text: str) -> None:
        if self.search:
            self.search.begin_with(text)
            return
        if self._typed is None or self._since_typed.hasExpired(_TYPING_PAUSE):
            self._typed = ""
        self._since_typed.start()
        self._typed += text
        self.keyboardSearch(self._typed)

    def keyboardSearch(self, search: str) -> None:
        """Moves to the first row whose title begins so."""
        number = next((number for number, key in enumerate(self.ids) if self._begins(key, search)), None)
        if number is not None:
            flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.selectionModel().setCurrentIndex(self._model.index(number), flag)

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
        if area == self.viewport().rect():
            self._painted.clear()
        with paint.smooth(self.viewport()) as painter:
            if not self.ids:
                paint.hint(painter, self.viewport().rect(), self.empty)
            last = min(len(self.ids) - 1, (offset + area.bottom()) // height)
            for number in range((offset + area.top()) // height, last + 1):
                rect = QRect(0, number * height - offset, self.viewport().width(), height)
                self._paint_row(painter, rect, number)

    def _paint_row(self, painter: QPainter, rect: QRect, number: int) -> None:
        colours, px, row = theme.now, theme.now.px, self.listed(self.ids[number])
        self._painted[number] = row
        if row.lit:
            painter.fillRect(rect, theme.mix(colours.panel, colours.gold_fill, 0.1))
            painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colours.gold_fill)
        has_cursor = self.hasFocus() and number == self.currentIndex().row()
        if self.selectionModel().isSelected(self._model.index(number)):
            paint_highlight(painter, rect, focused=has_cursor)
        elif has_cursor:
            paint.box(painter, rect, None, colours.line, 4)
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
        super().__init__(name, placeholder, passing=True)
        self.found = found
        found.search = self
        self._composing = ""
        self.setMaxLength(limits.NAME_LENGTH)
        self.textChanged.connect(self.searched)

    def begin_with(self, text: str) -> None:
        self.setFocus()
        self.setText(text.lstrip() or self.text())

    def query(self) -> str:
        text, at = self.text(), self.cursorPosition()
        return text[:at] + self._composing + text[at:]

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing, before = event.preeditString(), self.text()
        super().inputMethodEvent(event)
        if self.text() == before:
            self.searched.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, *_ENTER):
            self.found.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)
