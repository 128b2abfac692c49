"""A roll table's rows, edited in place."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from gm_companion.model.abilities.words import Words
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.dice import results_of
from gm_companion.model.tables.ranges import range_text
from gm_companion.model.tables.rows import chances, coverage
from gm_companion.ui.panels.tables.cells import CellDelegate, CellEditor
from gm_companion.ui.panels.tables.edits import CHANCE, EFFECTS, RANGE, TEXT, TITLE
from gm_companion.ui.panels.tables.pasting import pasted_text, written_lines
from gm_companion.ui.panels.tables.row_model import RowModel
from gm_companion.ui.panels.tables.saver import TableSaver
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.item_models import Index
from gm_companion.ui.widgets.keyboard import is_delete

_GIVEN_UP = QAbstractItemDelegate.EndEditHint.RevertModelCache
_ENTERED = QAbstractItemDelegate.EndEditHint.SubmitModelCache


class Cell(NamedTuple):
    """Its row is named by its range, which unlike its number outlasts the adding of rows above."""

    table: int
    range: str
    column: int


class RowsView(QTableView):
    range_typed = Signal(int, str)  # a row's number, and its range as typed so far
    editor_closed = Signal()
    effects_wanted = Signal()
    deleted = Signal()

    def __init__(self, saver: TableSaver) -> None:
        super().__init__()
        self.saver = saver
        self.past_end = False  # Enter was pressed in the last row, so typing on begins another
        self._just_entered = False  # Enter has just ended a cell, so Backspace is a slip and deletes no row
        self.lit = -1  # the number of the row that was rolled, if any
        self._coverage: list[int] = []
        self.editor: CellEditor | None = None
        self.drafts: dict[Cell, str] = {}  # refused texts that the GM has left, kept until mended or given up
        self.empty = ""  # what it says when there are no rows
        self._table = RollTable()
        self._model = RowModel(self, Words(saver.session.game))
        self.setModel(self._model)
        self.setItemDelegate(CellDelegate(self))
        self.setAccessibleName("Rows")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(40)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(TEXT, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().moveSection(CHANCE, RANGE + 1)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.doubleClicked.connect(self._double_clicked)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._model.rows

    def size_to_text(self) -> None:
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.now.px(22))
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """The Text column takes what the others leave."""
        px = theme.now.px
        longest_range = max((range_text(row) for row in self.rows), key=len, default="")
        range_width = max(px(62), theme.now.font(13, "bold").width(longest_range) + 14)
        chance_width = px(64)
        third = (self.viewport().width() - range_width - chance_width) // 3
        only_titles = self.isColumnHidden(EFFECTS) and not any(row.text for row in self.rows)
        self.setColumnWidth(RANGE, range_width)
        self.setColumnWidth(CHANCE, chance_width)
        self.setColumnWidth(TITLE, 2 * third if only_titles else min(px(160), third + px(14)))
        self.setColumnWidth(EFFECTS, third)

    def cell_of(self, index: Index) -> Cell:
        return Cell(self._table.id, range_text(self.rows[index.row()]), index.column())

    def is_flawed(self, number: int) -> bool:
        """It shares a result with another row, or has none."""
        places = results_of(self._table.dice).within(self.rows[number])
        return max(self._coverage[places.start : places.stop], default=0) != 1

    def show_table(self, table: RollTable) -> None:
        """While the table is the same, the cursor and the scroll stay."""
        is_another = table.id != self._table.id
        self._table = table
        self._coverage = coverage(table)
        self.setColumnHidden(EFFECTS, not any(row.effects for row in table.rows))
        if is_another:
            self._reset(cursor=0, scroll=0)
        elif len(table.rows) != len(self.rows):
            self._reset(cursor=self.currentIndex().row(), scroll=self.verticalScrollBar().value())
        else:
            self._model.change(table.rows, chances(table))
        self._share_width()
        self.viewport().update()

    def _reset(self, *, cursor: int, scroll: int) -> None:
        self.editor = None  # Qt drops it with the old rows
        self._model.reset(self._table.rows, chances(self._table))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scroll)
        self.go_to(cursor)

    def go_to(self, number: int) -> None:
        nearest = min(max(0, number), len(self.rows) - 1)
        self.setCurrentIndex(self._model.index(nearest, TITLE))

    def light(self, number: int) -> None:
        self.lit = number
        self.scrollTo(self._model.index(number, RANGE))
        self.viewport().update()

    def flush(self) -> None:
        if editor := self.editor:
            self.commitData(editor)
            self.closeEditor(editor, _GIVEN_UP)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if editor is not self.editor:
            return
        if hint != _GIVEN_UP and editor.property("refused") and editor.hasFocus():
            return  # it stays open to be mended
        self.editor = None
        super().closeEditor(editor, hint)
        self.editor_closed.emit()
        if hint == _ENTERED:
            index = self.currentIndex()
            below = index.siblingAtRow(index.row() + 1)
            self.setCurrentIndex(below if below.isValid() else index)
            self.past_end = not below.isValid()
            self._just_entered = True

    def paste(self, text: str) -> None:
        """Lines that bring their own ranges keep them. Any others go into the cells from the cursor down."""
        if self.saver.take_pasted_table(text):
            return
        number = max(0, self.currentIndex().row())
        if self.past_end:
            number += 1
        self._fill_from(number, written_lines(text))

    def _fill_from(self, number: int, lines: Sequence[str]) -> bool:
        column = self.currentIndex().column() if self.rows else TITLE
        if column == EFFECTS or not self.saver.save_lines(number, column, lines):
            return False
        self.setCurrentIndex(self._model.index(number, column))
        return True

    def _make_room_to_type(self) -> bool:
        """Past the last row, it adds a blank one. False if that is refused."""
        if self.past_end:
            return self._fill_from(len(self.rows), [""])
        return True

    def event(self, event: QEvent) -> bool:
        # It claims the paste shortcut from the window, whose own paste would make a new table.
        if event.type() == QEvent.Type.ShortcutOverride and self._table.id and pasted_text(event):
            event.accept()
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        is_typing = bool(event.commitString() or event.preeditString())
        if not is_typing or self._make_room_to_type():
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.past_end = self._just_entered = False
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.column() == CHANCE:
            self.go_to(index.row())

    def _double_clicked(self, index: Index) -> None:
        if index.column() == EFFECTS:
            self.effects_wanted.emit()

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.past_end = self._just_entered = False
        super().currentChanged(current, previous)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.editor:
            event.accept()  # the editor's own Enter comes here too
        elif self._table.id and (text := pasted_text(event)):
            self.paste(text)
        elif self.currentIndex().isValid():
            self._key_in_cell(event)
        else:
            event.accept()

    def _key_in_cell(self, event: QKeyEvent) -> None:
        if is_delete(event):
            is_slip = self._just_entered and event.key() == Qt.Key.Key_Backspace
            if not (is_slip or event.isAutoRepeat()):
                self.deleted.emit()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            is_typing = bool(event.text()) and event.text().isprintable()
            if not is_typing or self._make_room_to_type():
                super().keyPressEvent(event)
        elif self.currentIndex().column() == EFFECTS:
            self.effects_wanted.emit()
        else:
            self.edit(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                paint.hint(painter, self.viewport().rect(), self.empty)
