"""A roll table's rows, edited in place."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gm_companion.model.dice.source import round_half_up
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.dice import results_of
from gm_companion.model.tables.ranges import range_text
from gm_companion.model.tables.rows import chances, coverage, effect_text
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.autosave import Autosave
from gm_companion.ui.panels.tables.edits import CHANCE, EFFECTS, HEADS, RANGE, TEXT, TITLE, cell_destination
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import restyle
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.keyboard import is_delete
from gm_companion.ui.widgets.text import Line, tip

_HINTS = ("", "Type a title", "", "Add effects…", "")
_ROLE = Qt.ItemDataRole

Cell = tuple[int, str, int]
"""A table's id, a row's range and a column. Unlike a row's number, it outlasts the adding of rows above."""


class Keeper(Protocol):
    """What saves the edits. Each that gives a flag says whether the edit was taken."""

    session: Session
    table: RollTable

    def save_cell(self, number: int, column: int, text: str) -> bool: ...
    def fill(self, number: int, column: int, lines: Sequence[str]) -> bool: ...
    def take_pasted_table(self, text: str) -> bool: ...


def chance_text(chance: Fraction) -> str:
    """To a tenth, since a row of 3d6 may be well under 1%. Never 0% or 100% unless it is so."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{round_half_up(chance * 1000) / 10:g}%"


def _pasted(event: QEvent) -> str:
    pasting = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
    return QGuiApplication.clipboard().text() if pasting else ""


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


class _Model(QAbstractTableModel):
    rows: tuple[Row, ...] = ()
    chances: Sequence[Fraction] = ()

    def text(self, index: Index) -> str:
        row, column = self.rows[index.row()], index.column()
        if column == CHANCE:
            return chance_text(self.chances[index.row()])
        if column == EFFECTS:
            return ", ".join(map(effect_text, row.effects))
        return (range_text(row), row.title, row.text)[column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(HEADS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return HEADS[section] if role == 0 and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == _ROLE.ToolTipRole and index.column() == CHANCE:
            chance = self.chances[index.row()]
            return tip(f"{chance.numerator:,} in {chance.denominator:,}" if chance else "It never comes up.")
        if role == _ROLE.ToolTipRole:
            return tip(self.text(index), "Double-click or type to edit.")
        return self.text(index) if role in (_ROLE.EditRole, _ROLE.AccessibleTextRole) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() == CHANCE:  # so that the arrow keys pass over it
            return Qt.ItemFlag.NoItemFlags
        enabled = Qt.ItemFlag.ItemIsEnabled
        return enabled if index.column() == EFFECTS else enabled | Qt.ItemFlag.ItemIsEditable


class _Cell(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self.view = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor, number = Line(HEADS[index.column()]), index.row()
        editor.setParent(parent)
        if index.column() == RANGE:
            editor.textEdited.connect(lambda text: self.view.typing.emit(number, text))
        else:
            destination = cell_destination(self.view.keeper.session, self.view.keeper.table, number, index.column())
            Autosave(self.view.keeper.session, editor, lambda: destination)
        self.view.editor, self.view.past_end = editor, False
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Only on opening. Qt asks again whenever the row changes, which would wipe what is being typed."""
        assert isinstance(editor, Line)
        if not editor.property("filled"):
            editor.setProperty("filled", True)
            editor.setText(self.view.drafts.get(self.view.cell_of(index), index.data(_ROLE.EditRole)))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and len(_lines(text := _pasted(event))) > 1:
            self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.RevertModelCache)
            self.view.paste(text)
            return True
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel):
            self.view.drafts.pop(self.view.cell_of(self.view.currentIndex()), None)
            if event.type() == QEvent.Type.KeyPress and (autosave := editor.findChild(Autosave)):
                autosave.take_back()
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Line)
        text, cell = editor.typed(), self.view.cell_of(index)
        if autosave := editor.findChild(Autosave):
            autosave.finish()
        saved = text == index.data(_ROLE.EditRole) or self.view.keeper.save_cell(index.row(), index.column(), text)
        restyle(editor, refused=not saved)
        if saved:
            self.view.drafts.pop(cell, None)
        else:
            self.view.drafts[cell] = text

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, view, rect, column = theme.now, self.view, option.rect, index.column()
        lit = index.row() == view.lit
        if lit:
            painter.fillRect(rect, theme.mix(colours.panel, colours.gold_fill, 0.22))
            if column == RANGE:
                painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colours.gold_fill)
        if index.row() == view.currentIndex().row():
            whole_row = QRect(0, rect.y(), view.viewport().width(), rect.height())
            painter.save()
            painter.setClipRect(rect)
            paint_highlight(painter, whole_row, focused=False)
            painter.restore()
        if view.hasFocus() and index == view.currentIndex():
            paint.box(painter, rect, None, colours.gold, 3)
        words, font = index.data(_ROLE.EditRole)[:300].replace("\n", " "), colours.font(13 if column < TEXT else 12)
        colour = colours.text if lit or (words and column < TEXT) else colours.dim
        if column == RANGE and view.is_flawed(index.row()):
            colour, font = colours.enemy, colours.font(13, "bold")
        if (draft := view.drafts.get(view.cell_of(index))) is not None:
            words, colour = f"{draft[:300]} ⚠", colours.enemy
        paint.text(painter, rect.adjusted(7, 0, -4, 0), words or _HINTS[column], font, colour)


class RowsView(QTableView):
    typing = Signal(int, str)  # a row's range, as it is being typed
    left = Signal()  # an editor has closed
    opened = Signal()  # the effects are asked for
    deleted = Signal()

    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        self.keeper = keeper
        self.past_end = False  # Enter was pressed in the last row, so typing on begins another
        self._entering = False  # Enter has just ended a cell, so Backspace is a slip of the typist's and deletes no row
        self.lit = -1
        self._counts: list[int] = []
        self.editor: Line | None = None
        self.drafts: dict[Cell, str] = {}  # typed, refused and then left, which stays until it is mended or given up
        self.empty = ""
        self._table = RollTable()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Cell(self))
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
        self.horizontalHeader().moveSection(CHANCE, 1)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.doubleClicked.connect(lambda index: self.opened.emit() if index.column() == EFFECTS else None)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._model.rows

    def size_to_text(self) -> None:
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.now.px(22))
        self._share_width()

    def show_effects(self, shown: bool) -> None:
        self.setColumnHidden(EFFECTS, not shown)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """The text takes what the others leave."""
        px = theme.now.px
        longest = max((range_text(row) for row in self.rows), key=len, default="")
        ranges, odds = max(px(62), theme.now.font(13, "bold").width(longest) + 14), px(64)
        third = (self.viewport().width() - ranges - odds) // 3
        widths = {RANGE: ranges, CHANCE: odds, TITLE: min(px(160), third + px(14)), EFFECTS: min(px(170), third)}
        if self.isColumnHidden(EFFECTS) and not any(row.text for row in self.rows):
            widths[TITLE] = 2 * third
        for column, width in widths.items():
            self.setColumnWidth(column, width)

    def cell_of(self, index: Index) -> Cell:
        return self._table.id, range_text(self.rows[index.row()]), index.column()

    def is_flawed(self, number: int) -> bool:
        """It shares a result with another row, or has none."""
        places = results_of(self._table.dice).within(self.rows[number])
        return max(self._counts[places.start : places.stop], default=0) != 1

    def show_table(self, table: RollTable) -> None:
        """While the table is the same, the cursor and the scroll stay."""
        rows, before, afresh = table.rows, self.rows, table.id != self._table.id
        old_chances, self._model.chances = self._model.chances, chances(table)
        self._table, self._counts = table, coverage(table)
        if afresh or len(rows) != len(before):
            number, scroll = (0, 0) if afresh else (self.currentIndex().row(), self.verticalScrollBar().value())
            self._model.beginResetModel()
            self._model.rows, self.editor = rows, None
            self._model.endResetModel()
            self.updateGeometries()
            self.verticalScrollBar().setValue(scroll)
            self.go_to(number)
        else:
            self._model.rows = rows
            for number, row in enumerate(rows):
                if row != before[number] or self._model.chances[number] != old_chances[number]:
                    self._model.dataChanged.emit(self._model.index(number, RANGE), self._model.index(number, CHANCE))
        self._share_width()
        self.viewport().update()

    def go_to(self, number: int) -> None:
        self.setCurrentIndex(self._model.index(min(max(0, number), len(self.rows) - 1), TITLE))

    def light(self, number: int) -> None:
        self.lit = number
        self.scrollTo(self._model.index(number, RANGE))
        self.viewport().update()

    def flush(self) -> None:
        if editor := self.editor:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.RevertModelCache)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        giving_up = hint == QAbstractItemDelegate.EndEditHint.RevertModelCache
        if editor is self.editor and (giving_up or not (editor.property("refused") and editor.hasFocus())):
            self.editor = None
            super().closeEditor(editor, hint)
            self.left.emit()
            if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # Enter
                index = self.currentIndex()
                below = index.siblingAtRow(index.row() + 1)
                self.setCurrentIndex(below if below.isValid() else index)
                self.past_end, self._entering = not below.isValid(), True

    def paste(self, text: str) -> None:
        """Lines that bring their own ranges keep them. Any others go into the cells from the cursor down."""
        if not self.keeper.take_pasted_table(text):
            self._fill_from(max(0, self.currentIndex().row()) + self.past_end, _lines(text))

    def _fill_from(self, number: int, lines: Sequence[str]) -> bool:
        column = self.currentIndex().column() if self.rows else TITLE
        done = column != EFFECTS and self.keeper.fill(number, column, lines)
        if done:
            self.setCurrentIndex(self._model.index(number, column))
        return done

    def _may_type(self) -> bool:
        return not self.past_end or self._fill_from(len(self.rows), [""])

    def event(self, event: QEvent) -> bool:
        # With no table to paste into, the window's own paste makes one.
        if event.type() == QEvent.Type.ShortcutOverride and self._table.id and _pasted(event).strip():
            event.accept()
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if not (event.commitString() or event.preeditString()) or self._may_type():
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.past_end = self._entering = False
        super().mousePressEvent(event)
        if (index := self.indexAt(event.position().toPoint())).column() == CHANCE:
            self.go_to(index.row())

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.past_end = self._entering = False
        super().currentChanged(current, previous)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if not self.editor and self._table.id and (text := _pasted(event)).strip():
            self.paste(text)
        elif self.editor or not index.isValid():
            event.accept()  # the editor's own Enter comes here too
        elif is_delete(event):
            if not (event.isAutoRepeat() or (self._entering and event.key() == Qt.Key.Key_Backspace)):
                self.deleted.emit()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not (event.text() and event.text().isprintable()) or self._may_type():
                super().keyPressEvent(event)
        elif index.column() == EFFECTS:
            self.opened.emit()
        else:
            self.edit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                paint.hint(painter, self.viewport().rect(), self.empty)
