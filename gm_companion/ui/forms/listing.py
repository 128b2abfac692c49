"""A list of two-line rows. Only those in sight are ever put into words, so thousands cost nothing."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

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
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QToolButton

from gm_companion.model.names import brief, fold_for_search
from gm_companion.ui.core.action import Entries, fill
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed, paint_listed
from gm_companion.ui.forms.search_line import SearchLine
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import popup, tool_button
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.keyboard import is_delete
from gm_companion.ui.widgets.text import tip

K = TypeVar("K", bound=Hashable)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock, Qt.Key.Key_Alt, Qt.Key.Key_AltGr)
_ROW_HEIGHT = 38
_TYPING_PAUSE = 1500  # milliseconds, after which typing begins another title


def _is_typing(event: QKeyEvent) -> bool:
    held = event.modifiers()
    # Windows gives AltGr as Ctrl with Alt.
    is_command = held & Qt.KeyboardModifier.ControlModifier and not held & Qt.KeyboardModifier.AltModifier
    return bool(event.text()) and event.text().isprintable() and not is_command


class _Rows(QAbstractListModel, Generic[K]):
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
        # With no search line, typing goes to the row whose title begins so. None once the GM does anything else.
        self._typed: str | None = None
        self._since_typed = QElapsedTimer()
        self._painted: dict[int, Listed] = {}  # by row, as last seen
        self._following = False  # the selection is being moved by its owner, and not by the GM
        self._model = _Rows(self)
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
        selection = self.selectionModel().selection()
        rows: set[int] = set()
        for index in range(selection.count()):
            span = selection.at(index)
            rows.update(range(span.top(), span.bottom() + 1))
        return [self.ids[row] for row in sorted(rows)]

    def current(self) -> K | None:
        """The chosen row that the cursor is on, or else the first that is chosen."""
        if self.selectionModel().isSelected(self.currentIndex()):
            return self.ids[self.currentIndex().row()]
        return next(iter(self.chosen()), None)

    def show_ids(self, ids: Sequence[K]) -> None:
        """Keeps the scroll, and what is chosen if it is still there."""
        self.verticalHeader().setDefaultSectionSize(theme.now.px(_ROW_HEIGHT))
        if ids != self.ids:
            self._replace_rows(ids)
        else:
            self._signal_changes()
        self._painted.clear()
        self.viewport().update()

    def _replace_rows(self, ids: Sequence[K]) -> None:
        chosen = set(self.chosen())
        current = self.current()
        scroll = self.verticalScrollBar().value()
        self._following = True
        self._model.beginResetModel()
        self.ids = ids
        self._model.endResetModel()
        selection = QItemSelection()
        for row, id in enumerate(ids):
            if id in chosen:
                index = self._model.index(row)
                selection.select(index, index)
                if id == current:
                    self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scroll)
        self._following = False

    def _signal_changes(self) -> None:
        """For a screen reader. Rows that have not been in sight are put into words only when it asks."""
        for number, before in list(self._painted.items()):
            if self.listed(self.ids[number]) != before:
                self._model.dataChanged.emit(self._model.index(number), self._model.index(number))

    def choose(self, id: K | None) -> None:
        """Chooses that row alone, without `picked`."""
        if self.chosen() == [id]:
            return
        self._following = True
        if id in self.ids:
            index = self._model.index(self.ids.index(id))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.scrollTo(index)
        else:
            self.clearSelection()
        self._following = False

    def choose_several(self, ids: Sequence[K]) -> None:
        """Chooses just those rows, without `picked`."""
        wanted = set(ids)
        if set(self.chosen()) == wanted:
            return
        selection = QItemSelection()
        for row, id in enumerate(self.ids):
            if id in wanted:
                selection.select(self._model.index(row), self._model.index(row))
        self._following = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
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
        typed = self._typed
        self._typed = None
        current = self.current()
        if typed and (current is None or not self._begins(current, typed)):
            self.session.say(f"Nothing in this list begins with “{brief(typed)}”.")
        elif current is not None:
            signal.emit()

    def _begins(self, id: K, typed: str) -> bool:
        return fold_for_search(self.listed(id).title).startswith(fold_for_search(typed))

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
        number = next((number for number, id in enumerate(self.ids) if self._begins(id, search)), None)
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
        height = self.verticalHeader().defaultSectionSize()
        offset = self.verticalOffset()
        area = event.rect()
        if area == self.viewport().rect():
            self._painted.clear()
        with paint.smooth(self.viewport()) as painter:
            if not self.ids:
                paint.hint(painter, self.viewport().rect(), self.empty)
            first = (offset + area.top()) // height
            last = min(len(self.ids) - 1, (offset + area.bottom()) // height)
            for number in range(first, last + 1):
                rect = QRect(0, number * height - offset, self.viewport().width(), height)
                self._paint_row(painter, rect, number)

    def _paint_row(self, painter: QPainter, rect: QRect, number: int) -> None:
        colours = theme.now
        row = self.listed(self.ids[number])
        self._painted[number] = row
        if row.lit:
            painter.fillRect(rect, theme.mix(colours.panel, colours.gold_fill, 0.1))
            painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colours.gold_fill)
        has_cursor = self.hasFocus() and number == self.currentIndex().row()
        if self.selectionModel().isSelected(self._model.index(number)):
            paint_highlight(painter, rect, focused=has_cursor)
        elif has_cursor:
            paint.box(painter, rect, None, colours.line, radius=4)
        self.paint_contents(painter, rect, self.ids[number], row)

    def paint_contents(self, painter: QPainter, rect: QRect, id: K, row: Listed) -> None:
        paint_listed(painter, rect, row, self.session.portrait)
