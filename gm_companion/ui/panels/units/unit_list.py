"""Lists of units: what the Count and the Roster have in common."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QRect, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QCursor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from gm_companion.model import conditions
from gm_companion.model.views import Card
from gm_companion.ui.actions.units import unit_menu
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import is_enter
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.keyboard import mark_as_unit_list
from gm_companion.ui.widgets.pick_badge import paint_pick_badge
from gm_companion.ui.widgets.text import tip

Row = TypeVar("Row")
_CHOOSING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def card_tip(session: Session, card: Card) -> str:
    scene = session.scene
    unit = scene.units[card.id]
    character = scene.characters[unit.character]
    numbers = zip(session.game.columns, card.meters, strict=True)
    hidden = " (hidden from the players)" if card.hidden else ""
    known_as = session.known_as().get(card.id, character.alias)
    return tip(
        f"{card.name}, {card.caption}{hidden}",
        f"The players know it as {known_as}" if known_as else "",
        " · ".join(f"{column.label} {paint.in_figures(shown)}" for column, shown in numbers if shown.value is not None),
        ", ".join(card.conditions),
        *(f"{each.name}, {conditions.duration(scene, each)}. {each.law}" for each in conditions.borne(scene, unit)),
        character.law,
    )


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
    """Selecting a row selects that unit everywhere. Rows are painted whole, which is far faster than by cell."""

    empty = ""

    def __init__(self, session: Session, name: str, heads: Sequence[str]) -> None:
        super().__init__()
        self.session = session
        self.rows: Rows[Row] = Rows(self, heads)
        self._following = False  # the cursor is being moved to match the session, and not by the GM
        self._selected = 0  # as last shown
        self._aimed_at = 0  # the unit that was under a click which is still on its way here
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
        self.pressed.connect(self._choose)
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
        if number != self.currentIndex().row():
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

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.session.picking and event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.indexAt(event.position().toPoint()))
        elif self._aimed_at in self.session.scene.units:
            self.session.select(self._aimed_at)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.session.picking:  # or else its first half has picked
            super().mouseDoubleClickEvent(event)

    def _pick(self, index: Index) -> None:
        if index.isValid():
            self.session.pick(self.card_of(self.rows.rows[index.row()]).id)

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
        unlit = index.isValid() and self.card_of(self.rows.rows[index.row()]).id != self.session.selected
        if self.session.picking and is_enter(event):
            self.session.picks_confirmed.emit()
        elif self.session.picking and event.key() == Qt.Key.Key_Space:
            self._pick(index)
        elif not unlit:
            self.take_key(event)
        elif event.key() in _CHOOSING:
            self._choose(index)
        else:
            event.ignore()

    def take_key(self, event: QKeyEvent) -> None:
        """One that is pressed on the selected unit's row."""
        super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would move the selection on any stray letter."""

    def _choose(self, index: Index) -> None:
        if index.isValid():
            self.session.select(self.card_of(self.rows.rows[index.row()]).id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            if not by_mouse:  # whose press has selected the unit that was under it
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

    def paint_background(self, painter: QPainter, rect: QRect, *, acting: bool, selected: bool) -> None:
        colours = theme.now
        if acting or selected:
            base = colours.hover if selected else colours.panel
            painter.fillRect(rect, theme.mix(base, colours.gold_fill, 0.14) if acting else base)
        if selected:
            paint.box(painter, rect, None, colours.text, radius=4, width=1.5)
        if acting:
            painter.fillRect(rect.x(), rect.y(), 4, rect.height(), colours.gold_fill)
