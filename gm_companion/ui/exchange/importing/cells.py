"""What the import preview's table holds: each cell as it was written, and what became of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont

from gm_companion.exchange.reading import WHOLE_ROW, Choices, Column, Place, Reading, Remark, Spreadsheet
from gm_companion.exchange.roster.columns import APP_DATA, COPIES, SKILLS, VISIBLE
from gm_companion.exchange.spreadsheets.cells import Row, is_blank, unguard
from gm_companion.model.names import brief
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.text import tip

Role = Qt.ItemDataRole

OTHER_LABELS = {COPIES: "Copies", SKILLS: "List of skills", VISIBLE: "Visible", APP_DATA: "App data"}
"""For what a column can be besides a key."""
SKIPPED = "Skipped"
UNSETTLED = "Choose…"


class Cells(QAbstractTableModel):
    typed = Signal(int, int, str)  # a row's number, a column and its new text

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.spreadsheet: Spreadsheet | None = None  # none for what can only be looked at
        self.columns: Sequence[Column] = ()
        self.rows: Sequence[Row] = ()
        self.bad: Mapping[Place, str] = {}
        self.choices = Choices()  # the latest, which a long roster shows before it is read again
        self._read_with = self.choices

    def show(self, reading: Reading, bad: Mapping[Place, str], choices: Choices) -> bool:
        """Returns whether it is laid out anew, which loses the current cell."""
        if sheet := reading.spreadsheet:
            columns, rows = sheet.columns, sheet.rows
        else:
            columns = [Column(index, title, title) for index, title in enumerate(reading.columns)]
            rows = list(enumerate(reading.rows, 1))
        headings = [[(column.index, column.heading) for column in each] for each in (columns, self.columns)]
        is_new = headings[0] != headings[1] or len(rows) != len(self.rows)
        if is_new:
            self.beginResetModel()
        self.spreadsheet, self.columns, self.rows, self.bad = sheet, columns, rows, bad
        self.choices = self._read_with = choices
        if is_new:
            self.endResetModel()
        return is_new

    def place(self, index: Index) -> Place:
        return self.rows[index.row()][0], self.columns[index.column()].index

    def index_of(self, place: Place) -> Index:
        row = next((row for row, (number, _) in enumerate(self.rows) if number == place[0]), 0)
        return self.index(row, next((at for at, column in enumerate(self.columns) if column.index == place[1]), 0))

    def written(self, index: Index) -> str:
        (number, cells), column = self.rows[index.row()], self.columns[index.column()].index
        return self.choices.mended.get((number, column), str(cells[column]) if column < len(cells) else "")

    def is_skipped(self, row: int) -> bool:
        number = self.rows[row][0]
        if number in self.choices.rows:
            return not self.choices.rows[number]
        return self.spreadsheet is not None and number in self.spreadsheet.skipped

    def _is_as_read(self, index: Index) -> bool:
        place = self.place(index)
        return not self.is_skipped(index.row()) and self.choices.mended.get(place) == self._read_with.mended.get(place)

    def remark(self, index: Index) -> Remark | None:
        return self.spreadsheet.remarks.get(self.place(index)) if self.spreadsheet and self._is_as_read(index) else None

    def label_of(self, column: Column) -> str:
        if column.is_second_name:
            return UNSETTLED
        key = column.field
        fields = self.spreadsheet.keys if self.spreadsheet else {}
        return fields[key].label if key in fields else OTHER_LABELS.get(key, SKIPPED)

    def fault(self, index: Index) -> str:
        number, column = self.place(index)
        fault = self.bad.get((number, column)) or self.bad.get((number, WHOLE_ROW), "")
        return fault if self._is_as_read(index) else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.spreadsheet:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
        return Qt.ItemFlag.ItemIsEnabled

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            if not 0 <= section < len(self.rows) or (role != Role.DisplayRole and not self.spreadsheet):
                return None
            number = self.rows[section][0]
            said = f"Row {number} is skipped" if self.is_skipped(section) else f"Row {number} comes in"
            return str(number) if role == Role.DisplayRole else said
        if not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.DisplayRole or not self.spreadsheet:
            return brief(column.heading)
        said = f"Column {column.place}: {self.label_of(column)}"
        return tip(said, str(column.reason or "")) if role == Role.ToolTipRole else said

    def _shown(self, index: Index) -> str:
        text = " ".join(brief(unguard(self.written(index)), 200).splitlines()).strip()
        if self.fault(index):
            return f"✕ {text}"
        remark = self.remark(index)
        if not remark:
            return text
        return f"{text} → {remark.read_as}" if remark.read_as else f"※ {text}"

    def _note(self, index: Index) -> str:
        remark = self.remark(index)
        return str(remark.note) if remark and remark.note else ""

    def _colours(self, index: Index) -> tuple[QColor, QColor | None]:
        now = theme.now
        if self.fault(index):
            return now.on_fill, now.enemy_fill
        if self.is_skipped(index.row()) or not self.columns[index.column()].field or is_blank(self.written(index)):
            return now.dim, None
        if self._note(index):
            return now.text, theme.mix(now.panel, now.gold_fill, 0.2)
        return now.good if self.place(index) in self.choices.mended else now.text, None

    def _font(self, index: Index) -> QFont:
        font = QFont(theme.now.font().font)
        font.setStrikeOut(self.is_skipped(index.row()))
        font.setItalic(self.place(index) in self.choices.mended)
        return font

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        match role:
            case Role.DisplayRole:
                return self._shown(index)
            case Role.EditRole:
                return self.written(index)
            case Role.ToolTipRole | Role.AccessibleDescriptionRole:
                return tip(brief(self.written(index), 1000), self.fault(index) or self._note(index))
            case Role.ForegroundRole:
                return self._colours(index)[0]
            case Role.BackgroundRole:
                return self._colours(index)[1]
            case Role.FontRole:
                return self._font(index)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.written(index):
            self.typed.emit(*self.place(index), value)
        return True
