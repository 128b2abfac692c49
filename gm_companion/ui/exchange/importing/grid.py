"""The import preview's table, with a choice over each column and a tick beside each row."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, QPoint, QPointF, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCompleter,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gm_companion.exchange.spreadsheets.cells import letter
from gm_companion.model.names import brief
from gm_companion.ui.exchange.importing.cells import Cells
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.item_models import Index
from gm_companion.ui.widgets.keyboard import is_delete
from gm_companion.ui.widgets.scaling import follow_theme
from gm_companion.ui.widgets.text_fields import Line

_ROWS_MEASURED = 30
_COLUMNS_MEASURED = 100

# At 100% text.
_ROW_HEIGHT = 24
_WIDEST_COLUMN = 200
_LEAST_ROWS_IN_SIGHT = 3
_ARROW = ((-3, -1), (0, 2), (3, -1))
_TICK = ((3.5, 7.5), (6, 10), (10.5, 4.5))


def _stroke(painter: QPainter, pen: QPen, origin: QPoint, points: Sequence[tuple[float, float]]) -> None:
    scale = theme.now.size / 100
    painter.setPen(pen)
    painter.drawPolyline([QPointF(origin) + QPointF(x, y) * scale for x, y in points])


class _Header(QHeaderView):
    """A click on a section chooses for its whole row or column, and leaves the current cell to the table."""

    chosen = Signal(int)

    def __init__(self, orientation: Qt.Orientation, cells: Cells, parent: QWidget) -> None:
        super().__init__(orientation, parent)
        self.cells = cells

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_resizing = self.cursor().shape() == Qt.CursorShape.SplitHCursor
        super().mouseReleaseEvent(event)
        section = self.logicalIndexAt(event.position().toPoint())
        if self.cells.spreadsheet and section >= 0 and event.button() == Qt.MouseButton.LeftButton and not is_resizing:
            self.chosen.emit(section)


class _ColumnChoices(_Header):
    def sizeHint(self) -> QSize:
        return QSize(0, theme.now.px(50 if self.cells.spreadsheet else 26))

    def title(self, section: int) -> str:
        column = self.cells.columns[section]
        title = brief(" ".join(column.heading.split()))
        return f"{letter(column.index)}  {title}" if self.cells.spreadsheet else title

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        now = theme.now
        px = now.px
        painter.fillRect(rect, now.panel)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, now.line)
        top = QRect(rect.x() + px(4), rect.y(), rect.width() - px(8), px(22))
        paint.text(painter, top, self.title(section), now.font(12), now.dim)
        if not self.cells.spreadsheet:
            return
        column = self.cells.columns[section]
        box = QRect(rect.x() + 1, top.bottom(), min(rect.width() - px(6), px(190)), px(23))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if column.field:
            paint.box(painter, box, now.raised, now.gold_fill, radius=5)
            font = now.font(12, "bold")
            colour = now.text
        else:
            paint.box(painter, box, None, now.line, radius=5)
            font = now.font(12)
            colour = now.dim
        label = self.cells.label_of(column)
        paint.text(painter, box.adjusted(px(7), 0, -px(18), 0), label, font, colour)
        _stroke(painter, QPen(colour, 1.4), QPoint(box.right() - px(10), box.center().y()), _ARROW)


class _RowTicks(_Header):
    def sizeHint(self) -> QSize:
        last = self.cells.number_of(-1) if self.cells.rows else 0
        return QSize(theme.now.font(12).width(str(last)) + theme.now.px(34 if self.cells.spreadsheet else 14), 0)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        now = theme.now
        px = now.px
        painter.fillRect(rect, now.panel)
        number = rect.adjusted(px(24 if self.cells.spreadsheet else 4), 0, 0, 0)
        paint.text(painter, number, str(self.cells.number_of(section)), now.font(12), now.dim)
        if not self.cells.spreadsheet:
            return
        box = QRect(rect.x() + px(3), rect.center().y() - px(6), px(14), px(14))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.cells.is_skipped(section):
            paint.box(painter, box, None, now.dim, radius=3)
        else:
            paint.box(painter, box, now.gold_fill, None, radius=3)
            _stroke(painter, QPen(now.on_gold, 1.8), box.topLeft(), _TICK)


class _Editing(QStyledItemDelegate):
    def __init__(self, grid: "CellGrid") -> None:
        super().__init__(grid)
        self.grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index == self.grid.currentIndex() and self.grid.cells.spreadsheet:
            painter.save()
            paint.box(
                painter, self.grid.visualRect(index).adjusted(1, 1, -1, -1), None, theme.now.gold, radius=2, width=2
            )
            painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cells = self.grid.cells
        column = cells.columns[index.column()]
        line = Line(f"Row {cells.number_of(index.row())}, column {column.place}")
        line.setParent(parent)
        line.setStyleSheet("padding: 0 2px; border-radius: 2px;")
        if options := self.grid.options(column.field):
            completer = QCompleter(list(options), line)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            line.setCompleter(completer)
        self.grid.mending_begun.emit()
        return line

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Line)
        model.setData(index, editor.typed())


class CellGrid(QTableView):
    column_chosen = Signal()  # the GM wants to say what the current column is
    row_toggled = Signal()
    menu_wanted = Signal(QPoint)
    moved = Signal()
    mending_begun = Signal()

    def __init__(self, options: Callable[[str], Sequence[str]]) -> None:
        """`options` gives the choices for a field, if it has any."""
        super().__init__(wordWrap=False, cornerButtonEnabled=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self.options = options
        self.cells = Cells(self)
        self.top = _ColumnChoices(Qt.Orientation.Horizontal, self.cells, self)
        self.side = _RowTicks(Qt.Orientation.Vertical, self.cells, self)
        self.setHorizontalHeader(self.top)
        self.setVerticalHeader(self.side)
        self.setModel(self.cells)
        self.setItemDelegate(_Editing(self))
        self.setStyleSheet("QTableCornerButton::section { background: transparent; border: 0; }")
        self.setTabKeyNavigation(False)
        self.setAccessibleName("What was read")
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)  # a selection would cover a cell's mark
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.top.setStretchLastSection(True)
        self.top.chosen.connect(self._choose_column)
        self.side.chosen.connect(self._toggle_row)
        follow_theme(self, self.size_cells)

    def _width_of(self, section: int) -> int:
        now = theme.now
        cells = self.cells
        widths = [now.font(12).width(self.top.title(section)) + now.px(14)]
        if section < _COLUMNS_MEASURED:
            for row in range(min(len(cells.rows), _ROWS_MEASURED)):
                widths.append(now.font().width(brief(cells.index(row, section).data())) + now.px(16))
        if cells.spreadsheet:
            widths.append(now.font(12, "bold").width(cells.label_of(cells.columns[section])) + now.px(34))
        return min(now.px(_WIDEST_COLUMN), max(widths))

    def size_cells(self) -> None:
        self.side.setDefaultSectionSize(theme.now.px(_ROW_HEIGHT))
        self.setMinimumHeight(
            self.top.sizeHint().height() + theme.now.px(_ROW_HEIGHT * _LEAST_ROWS_IN_SIGHT + _ROW_HEIGHT // 2)
        )
        for section in range(len(self.cells.columns)):
            self.setColumnWidth(section, self._width_of(section))
        self.updateGeometries()

    def refresh(self) -> None:
        """After a change that leaves the rows and columns in place. The current column widens if it must."""
        section = self.currentIndex().column()
        if section >= 0 and self.columnWidth(section) < self._width_of(section):
            self.setColumnWidth(section, self._width_of(section))
        for view in (self, self.top, self.side):
            view.viewport().update()

    def go_to(self, index: Index) -> None:
        self.setCurrentIndex(index)
        # Once whatever has appeared around the table has taken its room.
        QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def under_column(self) -> QPoint:
        """On the screen, where the current column's menu opens."""
        left = max(0, self.columnViewportPosition(self.currentIndex().column()))
        return self.viewport().mapToGlobal(QPoint(left, 0))

    def _move_unseen(self, row: int, column: int) -> None:
        """Makes that cell the current one without scrolling to it, which would move things under the pointer."""
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(self.cells.index(row, column), QItemSelectionModel.SelectionFlag.NoUpdate)
        self.setAutoScroll(True)

    def _choose_column(self, section: int) -> None:
        self._move_unseen(max(0, self.currentIndex().row()), section)
        self.column_chosen.emit()

    def _toggle_row(self, section: int) -> None:
        self._move_unseen(section, max(0, self.currentIndex().column()))
        self.row_toggled.emit()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if is_editing or not (self.cells.spreadsheet and self.currentIndex().isValid()):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Space:
            self.row_toggled.emit()
        elif event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.column_chosen.emit()
        elif is_delete(event):
            self.cells.setData(self.currentIndex(), "")
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.cells.spreadsheet and self.currentIndex().isValid():
            self.menu_wanted.emit(event.globalPos())
