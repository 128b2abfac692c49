"""A d100 table's rows, edited in place, and a strip that shows how they cover 1 to 100."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QEvent, QObject, QRect, QSize, Qt, Signal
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
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gm_companion.model.names import read_name, read_text
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.table_rows import coverage, effect_text, next_row, range_text, read_range, spread
from gm_companion.ui import theme
from gm_companion.ui.keyboard import is_delete
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.cards import ROOT, Index
from gm_companion.ui.widgets.controls import restyle
from gm_companion.ui.widgets.highlight import paint_highlight
from gm_companion.ui.widgets.text import Line, tip

RANGE, TITLE, TEXT, EFFECTS = range(4)
_HEADS = ("Roll", "Title", "Text", "Effects")
_HINTS = ("", "Type a title", "", "Add effects…")
_ROLE = Qt.ItemDataRole

Cell = tuple[int, str, int]
"""A table's id, a row's range and a column. Unlike a row's number, it outlasts the adding of rows above."""


def cell_text(row: Row, column: int) -> str:
    if column == EFFECTS:
        return ", ".join(map(effect_text, row.effects))
    return (range_text(row), row.title, row.text)[column]


def with_cell(row: Row, column: int, text: str) -> Row:
    if column == RANGE:
        low, high = read_range(text)
        return replace(row, low=low, high=high)
    if column == TITLE:
        return replace(row, title=text.strip() and read_name(text))
    return replace(row, text=read_text(text))


def filled(table: RollTable, number: int, column: int, lines: Sequence[str]) -> tuple[Row, ...]:
    """With a line in each row from that cell down, and as many more rows as that takes. A tab moves a cell right."""
    rows, count = table.rows, number + len(lines)
    if count > max(100, len(rows)):
        raise Refusal(f"That would make {count:,} rows, and a d100 has room for 100.")
    even = not table.role and len(rows) < count and rows == spread(rows)  # the rules' own odds are left alone
    while len(rows) < count:
        rows += (next_row(rows)[1],)
    made = list(spread(rows) if even else rows)
    for at, line in enumerate(lines, number):
        for place, text in enumerate(line.split("\t", TEXT - column), column):
            made[at] = with_cell(made[at], place, text) if text else made[at]
    return tuple(made)


def _pasted(event: QEvent) -> list[str]:
    pasting = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
    text = QGuiApplication.clipboard().text() if pasting else ""
    return [line for line in text.splitlines() if line.strip()]


class _Model(QAbstractTableModel):
    rows: tuple[Row, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_HEADS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return _HEADS[section] if role == 0 and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = 0) -> str | None:
        row, column = self.rows[index.row()], index.column()
        if role == _ROLE.ToolTipRole:
            odds = f"{max(0, row.high - row.low + 1)} rolls in 100."
            return tip(odds if column == RANGE else cell_text(row, column), "Double-click or type to edit.")
        return cell_text(row, column) if role in (_ROLE.EditRole, _ROLE.AccessibleTextRole) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        enabled = Qt.ItemFlag.ItemIsEnabled
        return enabled if index.column() == EFFECTS else enabled | Qt.ItemFlag.ItemIsEditable


class _Cell(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self.view = view

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor, number = Line(_HEADS[index.column()]), index.row()
        editor.setParent(parent)
        if index.column() == RANGE:
            editor.textEdited.connect(lambda text: self.view.typing.emit(number, text))
        self.view.editor, self.view.past_end = editor, False
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Only on opening. Qt asks again whenever the row changes, which would wipe what is being typed."""
        assert isinstance(editor, Line)
        if not editor.property("filled"):
            editor.setProperty("filled", True)
            editor.setText(self.view.drafts.get(self.view.cell_of(index), index.data(_ROLE.EditRole)))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and len(lines := _pasted(event)) > 1:
            self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.RevertModelCache)
            self.view.paste(lines)
            return True
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel):
            self.view.drafts.pop(self.view.cell_of(self.view.currentIndex()), None)
        return super().eventFilter(editor, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Line)
        text, cell = editor.typed(), self.view.cell_of(index)
        saved = text == index.data(_ROLE.EditRole) or self.view.save(index.row(), index.column(), text)
        restyle(editor, refused=not saved)
        if saved:
            self.view.drafts.pop(cell, None)
        else:
            self.view.drafts[cell] = text

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, view, rect, column = theme.now, self.view, option.rect, index.column()
        row, lit = view.rows[index.row()], index.row() == view.lit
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
        words, font = cell_text(row, column)[:300].replace("\n", " "), colours.font(13 if column < TEXT else 12)
        colour = colours.text if lit or (words and column < TEXT) else colours.dim
        if column == RANGE and any(count > 1 for count in view.counts[row.low - 1 : row.high]):
            colour, font = colours.enemy, colours.font(13, "bold")
        if (draft := view.drafts.get(view.cell_of(index))) is not None:
            words, colour = f"{draft[:300]} ⚠", colours.enemy
        paint.text(painter, rect.adjusted(7, 0, -4, 0), words or _HINTS[column], font, colour)


class RowsView(QTableView):
    typing = Signal(int, str)  # a row's range, as it is being typed
    left = Signal()  # an editor has closed
    opened = Signal()  # the effects are asked for
    deleted = Signal()

    def __init__(self, save: Callable[[int, int, str], bool], fill: Callable[[int, int, Sequence[str]], bool]) -> None:
        super().__init__()
        self.save, self.fill = save, fill
        self.past_end = False  # Enter was pressed in the last row, so typing on begins another
        self._entering = False  # Enter has just ended a cell, so Backspace is a slip of the typist's and deletes no row
        self.lit = -1
        self.counts: list[int] = []
        self.editor: Line | None = None
        self.drafts: dict[Cell, str] = {}  # typed, refused and then left, which stays until it is mended or given up
        self.empty = ""
        self._table = 0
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
        third = (self.viewport().width() - px(62)) // 3
        for column, width in ((RANGE, px(62)), (TITLE, min(px(160), third + px(14))), (EFFECTS, min(px(170), third))):
            self.setColumnWidth(column, width)

    def cell_of(self, index: Index) -> Cell:
        return self._table, range_text(self.rows[index.row()]), index.column()

    def show_rows(self, rows: tuple[Row, ...], *, table: int) -> None:
        """While the table is the same, the cursor and the scroll stay."""
        before, afresh, self._table = self.rows, table != self._table, table
        self.counts = coverage(rows)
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
            for number in [number for number, row in enumerate(rows) if row != before[number]]:
                self._model.dataChanged.emit(self._model.index(number, RANGE), self._model.index(number, EFFECTS))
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

    def paste(self, lines: Sequence[str]) -> None:
        self._fill_from(self.currentIndex().row() + self.past_end, lines)

    def _fill_from(self, number: int, lines: Sequence[str]) -> bool:
        column = self.currentIndex().column()
        done = column != EFFECTS and self.fill(number, column, lines)
        if done:
            self.setCurrentIndex(self._model.index(number, column))
        return done

    def _may_type(self) -> bool:
        return not self.past_end or self._fill_from(len(self.rows), [""])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _pasted(event):  # or the window would paste units
            event.accept()
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if not (event.commitString() or event.preeditString()) or self._may_type():
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.past_end = self._entering = False
        super().mousePressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        self.past_end = self._entering = False
        super().currentChanged(current, previous)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if self.editor or not index.isValid():
            event.accept()  # the editor's own Enter comes here too
        elif is_delete(event):
            if not (event.isAutoRepeat() or (self._entering and event.key() == Qt.Key.Key_Backspace)):
                self.deleted.emit()
        elif lines := _pasted(event):
            self.paste(lines)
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


class Coverage(QWidget):
    """A block for each row. A gap is an empty outline, an overlap stands taller, and a diamond marks the roll."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: tuple[Row, ...] = ()
        self.rolled = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tip("How the rows cover 1 to 100. Gaps are hollow, and overlaps stand taller."))

    def sizeHint(self) -> QSize:
        return QSize(100, theme.now.px(12))

    def show_rows(self, rows: tuple[Row, ...], rolled: int) -> None:
        self.rows, self.rolled = rows, rolled
        self.update()

    def _span(self, low: int, high: int) -> QRect:
        left, inset = self.width() * (low - 1) // 100, self.height() // 4
        return QRect(left, inset, self.width() * high // 100 - left - 2, self.height() - 2 * inset)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.now
        with paint.smooth(self) as painter:
            for row in self.rows:
                if row.low <= row.high:
                    paint.box(
                        painter, self._span(row.low, row.high), theme.mix(colours.panel, colours.ally, 0.6), None, 2
                    )
            for number, count in enumerate(coverage(self.rows), 1):
                cell = self._span(number, number)
                if count > 1:
                    painter.fillRect(cell.x(), 0, cell.width() + 2, self.height(), colours.enemy)
                elif not count:
                    paint.box(painter, cell, None, colours.enemy, 1)
            if self.rolled:
                x, y = self._span(self.rolled, self.rolled).center().x(), self.height() / 2
                paint.pip(painter, x, y, y * 0.7, colours.gold, filled=True, diamond=True)
