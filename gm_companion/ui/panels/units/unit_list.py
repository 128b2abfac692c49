"""Lists of units: what the Count and the Roster have in common."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QRect, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from gm_companion.model.views import Card
from gm_companion.ui.actions.units import unit_menu
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.units.tips import card_tip
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import is_enter
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.keyboard import mark_as_unit_list
from gm_companion.ui.widgets.pick_badge import paint_pick_badge

Row = TypeVar("Row")
_CHOOSING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_CTRL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class Rows(QAbstractTableModel, Generic[Row]):
    def __init__(self, view: "UnitList[Row]", heads: Sequence[str]) -> None:
        super().__init__(view)
        self.view = view
        self.heads = heads
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.heads)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return self.heads[section] if role == 0 and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.view.cell_text(self.rows[index.row()], index.column(), editing=False)
        if role == Qt.ItemDataRole.EditRole:
            return self.view.cell_text(self.rows[index.row()], index.column(), editing=True)
        if role == Qt.ItemDataRole.ToolTipRole:
            return self.view.cell_tip(self.rows[index.row()], index.column())
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self.view.cell_flags(index.row(), index.column())

    def show(self, rows: list[Row]) -> None:
        """Repaints only the rows that differ, and so keeps the scroll and any open editor."""
        old = self.rows
        if len(rows) > len(old):
            self.beginInsertRows(ROOT, len(old), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < len(old):
            self.beginRemoveRows(ROOT, len(rows), len(old) - 1)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows
        for number, (before, after) in enumerate(zip(old, rows, strict=False)):
            if before != after:
                self.dataChanged.emit(self.index(number, 0), self.index(number, len(self.heads) - 1))


class UnitList(QTableView, Generic[Row]):
    """Selecting a row selects that unit everywhere. Rows are painted whole, which is far faster than by cell.

    The selection is the session's, so Qt's own is off and the usual Ctrl and Shift gestures are read here.
    """

    empty = ""

    def __init__(self, session: Session, name: str, heads: Sequence[str]) -> None:
        super().__init__()
        self.session = session
        self.rows: Rows[Row] = Rows(self, heads)
        self._following = False  # the cursor is being moved to match the session, and not by the GM
        self._selected = 0  # as last shown
        self._aimed_at = 0  # the unit that was under a click which is still on its way here
        self._anchor = 0  # the unit from which Shift extends the selection
        self._roaming = False  # Ctrl and an arrow have taken the cursor off the selected unit
        self.setModel(self.rows)
        self.setAccessibleName(name)
        mark_as_unit_list(self)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        session.picks_changed.connect(self._show_picks)

    def card_of(self, row: Row) -> Card:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, row: Row, number: int) -> None:
        raise NotImplementedError

    def cell_text(self, row: Row, column: int, *, editing: bool) -> str:
        raise NotImplementedError

    def cell_tip(self, row: Row, column: int) -> str:
        return card_tip(self.session, self.card_of(row))

    def cell_flags(self, row: int, column: int) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled

    def show_rows(self, rows: list[Row], height: int) -> None:
        self._following = True
        if height != self.verticalHeader().defaultSectionSize():  # setting it repaints every row
            self.verticalHeader().setDefaultSectionSize(height)
        self._note_what_is_being_clicked(rows)
        self.rows.show(rows)
        selected = self.session.selected
        number = next((number for number, row in enumerate(rows) if self.card_of(row).id == selected), -1)
        self._roaming &= selected == self._selected
        if number != self.currentIndex().row() and not self._roaming:
            self.setAutoScroll(False)
            self.setCurrentIndex(self.rows.index(number, max(0, self.currentIndex().column())))
            self.setAutoScroll(True)
            if selected != self._selected:  # a row that only moved is not chased
                self.scroll_to_selected()
        self._selected = selected
        self._following = False

    def _note_what_is_being_clicked(self, rows: list[Row]) -> None:
        """A click first takes the focus from a field, whose save can sort the rows anew before the click is read."""
        if self._aimed_at or not QApplication.mouseButtons():
            return
        point = self.viewport().mapFromGlobal(QCursor.pos())
        number = self.indexAt(point).row()
        if not (self.viewport().rect().contains(point) and 0 <= number < len(rows)):
            return
        was = self.card_of(self.rows.rows[number]).id
        if was != self.card_of(rows[number]).id:
            self._aimed_at = was
            QTimer.singleShot(0, self, self._forget_aim)

    def _forget_aim(self) -> None:
        self._aimed_at = 0

    def unit_at(self, index: Index) -> int:
        return self.card_of(self.rows.rows[index.row()]).id if index.isValid() else 0

    def _ids(self) -> list[int]:
        return [self.card_of(row).id for row in self.rows.rows]

    def held_keys(self, event: QMouseEvent) -> Qt.KeyboardModifier:
        """Those that bear on what a click selects."""
        return event.modifiers()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_left = event.button() == Qt.MouseButton.LeftButton
        if self.session.picking and is_left:
            self._pick(index)
            return
        unit = self._aimed_at if self.session.card(self._aimed_at) else self.unit_at(index)
        if not self._aimed_at:
            self._following = True
            super().mousePressEvent(event)
            self._following = False
        held = self.held_keys(event)
        if not unit:
            return
        if is_left and held & _SHIFT:
            self._extend_to(unit, adding=bool(held & _CTRL))
        elif is_left and held & _CTRL:
            self._toggle(unit)
        elif not is_left and self.session.is_selected(unit):  # its menu is for all who are selected
            self.session.select_several(self.session.selected_units, last=unit)
        else:
            self._select(unit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Qt's would take the cursor along, and so a slip in a Ctrl+click would lose the selection."""
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif event.buttons() & Qt.MouseButton.LeftButton and not (self.session.picking or event.modifiers()):
            unit = self.unit_at(self.indexAt(event.position().toPoint()))
            if unit and unit != self.session.selected and self.state() != QTableView.State.EditingState:
                self._extend_to(unit)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.session.picking:  # its first half has picked
            return
        if self.held_keys(event) & (_CTRL | _SHIFT):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def _select(self, unit: int) -> None:
        self._anchor = unit
        self._roaming = False
        self.session.select(unit)

    def _toggle(self, unit: int) -> None:
        self._anchor = unit
        self.session.toggle(unit)

    def _extend_to(self, unit: int, *, adding: bool = False) -> None:
        session, ids = self.session, self._ids()
        if not (self._anchor in ids and session.is_selected(self._anchor)):
            self._anchor = session.selected if session.selected in ids else unit
        start, end = ids.index(self._anchor), ids.index(unit)
        span = ids[start : end + 1] if start <= end else ids[end : start + 1][::-1]
        self._roaming = False
        session.select_several((*session.selected_here(), *span) if adding else span, last=unit)

    def _pick(self, index: Index) -> None:
        if index.isValid():
            self.session.pick(self.unit_at(index))

    def _show_picks(self) -> None:
        self.viewport().update()

    def _paint_pick(self, painter: QPainter, rect: QRect, card: Card) -> None:
        picking = self.session.picking
        if picking and (number := picking.number_of(card.zone if picking.of_zones else card.id)):
            paint.box(painter, rect, None, theme.now.gold, radius=4, width=2)
            paint_pick_badge(painter, rect.topLeft(), number)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scroll_after_resizing()

    def scroll_after_resizing(self) -> None:
        self.scroll_to_selected()

    def scroll_to_selected(self) -> None:
        if self.session.selected and self.currentIndex().isValid():
            self.scroll_to_row(self.currentIndex().row())

    def scroll_to_row(self, number: int) -> None:
        self.scrollTo(self.rows.index(number, max(0, self.columnAt(0))))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._following and current.row() != previous.row() and self.hasFocus() and previous.isValid():
            self._choose(current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On getting the focus with nobody selected, Qt puts its cursor on the first row, which is not highlighted."""
        index = self.currentIndex()
        unlit = index.isValid() and self.unit_at(index) != self.session.selected
        if self.session.picking and is_enter(event):
            self.session.picks_confirmed.emit()
        elif self.session.picking and event.key() == Qt.Key.Key_Space:
            self._pick(index)
        elif self._selects_several(event):
            event.accept()
        elif not unlit:
            self.take_key(event)
        elif event.key() in _CHOOSING:
            self._choose(index)
        else:
            event.ignore()

    def _selects_several(self, event: QKeyEvent) -> bool:
        """Acts on a key that does, and says whether it was one."""
        session, held = self.session, event.modifiers()
        if not self.rows.rows or self.state() == QTableView.State.EditingState:
            return False
        if event.matches(QKeySequence.StandardKey.SelectAll):
            session.select_several(self._ids(), last=session.selected)
        elif event.key() == Qt.Key.Key_Escape and len(session.selected_units) > 1:
            session.select(session.selected, session.selected_at)
        elif event.key() == Qt.Key.Key_Space and (held & _CTRL or self._roaming) and self.currentIndex().isValid():
            self._toggle_under_cursor()
        elif held & (_CTRL | _SHIFT) and (row := self._row_reached_by(event.key())) is not None:
            index = self.rows.index(row, max(0, self.currentIndex().column()))
            if held & _SHIFT:
                self._extend_to(self.unit_at(index))
            else:
                self._roam_to(index)
        else:
            return False
        return True

    def _row_reached_by(self, key: int) -> int | None:
        row, last = self.currentIndex().row(), len(self.rows.rows) - 1
        rows: dict[int, int] = {
            Qt.Key.Key_Up: row - 1,
            Qt.Key.Key_Down: row + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: last,
        }
        return max(0, min(rows[key], last)) if key in rows else None

    def _toggle_under_cursor(self) -> None:
        index = self.currentIndex()
        self._toggle(self.unit_at(index))
        self._roam_to(index)

    def _roam_to(self, index: Index) -> None:
        self._following = True
        self.setCurrentIndex(index)
        self._following = False
        self._roaming = True
        self.viewport().update()

    def take_key(self, event: QKeyEvent) -> None:
        """One that is pressed on the selected unit's row."""
        super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would move the selection on any stray letter."""

    def _choose(self, index: Index) -> None:
        if index.isValid():
            self._select(self.unit_at(index))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            if not (by_mouse or self.session.is_selected(self.unit_at(index))):  # a press has selected it already
                self._choose(index)
            unit_menu(self.session, self, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = self.rows.rows
        height = self.verticalHeader().defaultSectionSize()
        width = self.viewport().width()
        offset = self.verticalOffset()
        region = event.region()
        with paint.smooth(self.viewport()) as painter:
            if not rows:
                paint.hint(painter, self.viewport().rect(), self.empty)
            for number in range(offset // height, min(len(rows), (offset + self.viewport().height()) // height + 1)):
                rect = QRect(0, number * height - offset, width, height)
                if region.intersects(rect):
                    self.paint_row(painter, rect, rows[number], number)
                    self._paint_pick(painter, rect, self.card_of(rows[number]))
                    if self._roaming and self.hasFocus() and number == self.currentIndex().row():
                        paint.box(painter, rect.adjusted(2, 2, -2, -2), None, theme.now.gold, radius=3)
            self.paint_over(painter)

    def paint_over(self, painter: QPainter) -> None:
        """After the rows."""

    def paint_background(self, painter: QPainter, rect: QRect, *, acting: bool, selected: bool) -> None:
        colours = theme.now
        if acting or selected:
            base = colours.hover if selected else colours.panel
            painter.fillRect(rect, theme.mix(base, colours.gold_fill, 0.14) if acting else base)
        if selected:
            paint.box(painter, rect, None, colours.text, radius=4, width=1.5)
        if acting:
            painter.fillRect(rect.x(), rect.y(), 4, rect.height(), colours.gold_fill)
