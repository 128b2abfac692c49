"""What the import preview's table holds: each cell as it was written, and what became of it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont

from gm_companion.exchange.reading import WHOLE_ROW, Choices, Column, Place, Reading, Remark, Spreadsheet
from gm_companion.exchange.roster.columns import APP_DATA, COPIES, SKILLS, VISIBLE
from gm_companion.exchange.spreadsheets.cells import Row, cell_at, is_blank, unguard
from gm_companion.model.names import brief
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.text import tip

Role = Qt.ItemDataRole

OTHER_LABELS = {COPIES: "Copies", SKILLS: "List of skills", VISIBLE: "Visible", APP_DATA: "App data"}
"""For what a column can be besides a field."""
SKIPPED = "Skipped"
UNSETTLED = "Choose…"
_LONGEST_SHOWN = 200
_LONGEST_IN_A_TIP = 1000


class _Colours(NamedTuple):
    text: QColor
    fill: QColor | None = None


def _layout(columns: Sequence[Column]) -> list[tuple[int, str]]:
    return [(column.index, column.heading) for column in columns]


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
        sheet = reading.spreadsheet
        if sheet:
            columns = sheet.columns
            rows = sheet.rows
        else:
            columns = [Column(index=index, heading=title, field=title) for index, title in enumerate(reading.columns)]
            rows = list(enumerate(reading.rows, 1))
        is_new = _layout(columns) != _layout(self.columns) or len(rows) != len(self.rows)
        if is_new:
            self.beginResetModel()
        self.spreadsheet = sheet
        self.columns = columns
        self.rows = rows
        self.bad = bad
        self.choices = self._read_with = choices
        if is_new:
            self.endResetModel()
        return is_new

    def number_of(self, row: int) -> int:
        """In the spreadsheet, where blank rows count too."""
        number, _ = self.rows[row]
        return number

    def place(self, index: Index) -> Place:
        return self.number_of(index.row()), self.columns[index.column()].index

    def index_of(self, place: Place) -> Index:
        number, column_index = place
        row = next((row for row, (each, _) in enumerate(self.rows) if each == number), 0)
        section = next((section for section, column in enumerate(self.columns) if column.index == column_index), 0)
        return self.index(row, section)

    def written(self, index: Index) -> str:
        number, cells = self.rows[index.row()]
        column = self.columns[index.column()].index
        return self.choices.mended.get((number, column), str(cell_at(cells, column)))

    def is_skipped(self, row: int) -> bool:
        number = self.number_of(row)
        if number in self.choices.rows:
            return not self.choices.rows[number]
        return self.spreadsheet is not None and number in self.spreadsheet.skipped

    def _is_as_read(self, index: Index) -> bool:
        """False for a cell that has been skipped or mended since, whose marks are then out of date."""
        place = self.place(index)
        return not self.is_skipped(index.row()) and self.choices.mended.get(place) == self._read_with.mended.get(place)

    def remark(self, index: Index) -> Remark | None:
        if self.spreadsheet and self._is_as_read(index):
            return self.spreadsheet.remarks.get(self.place(index))
        return None

    def label_of(self, column: Column) -> str:
        if column.is_second_name:
            return UNSETTLED
        if self.spreadsheet and column.field in self.spreadsheet.fields:
            return self.spreadsheet.fields[column.field].label
        return OTHER_LABELS.get(column.field, SKIPPED)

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
            return self._row_header(section, role)
        return self._column_header(section, role)

    def _row_header(self, section: int, role: int) -> str | None:
        if not 0 <= section < len(self.rows):
            return None
        number = self.number_of(section)
        if role == Role.DisplayRole:
            return str(number)
        if not self.spreadsheet:
            return None
        return f"Row {number} is skipped" if self.is_skipped(section) else f"Row {number} comes in"

    def _column_header(self, section: int, role: int) -> str | None:
        if not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.DisplayRole or not self.spreadsheet:
            return brief(column.heading)
        said = f"Column {column.place}: {self.label_of(column)}"
        return tip(said, str(column.reason or "")) if role == Role.ToolTipRole else said

    def _shown(self, index: Index) -> str:
        text = " ".join(brief(unguard(self.written(index)), _LONGEST_SHOWN).splitlines()).strip()
        if self.fault(index):
            return f"✕ {text}"
        remark = self.remark(index)
        if not remark:
            return text
        return f"{text} → {remark.read_as}" if remark.read_as else f"※ {text}"

    def _note(self, index: Index) -> str:
        remark = self.remark(index)
        return str(remark.note) if remark and remark.note else ""

    def _colours(self, index: Index) -> _Colours:
        now = theme.now
        if self.fault(index):
            return _Colours(now.on_fill, now.enemy_fill)
        if self.is_skipped(index.row()) or not self.columns[index.column()].field or is_blank(self.written(index)):
            return _Colours(now.dim)
        if self._note(index):
            return _Colours(now.text, theme.mix(now.panel, now.gold_fill, 0.2))
        return _Colours(now.good if self.place(index) in self.choices.mended else now.text)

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
                return tip(brief(self.written(index), _LONGEST_IN_A_TIP), self.fault(index) or self._note(index))
            case Role.ForegroundRole:
                return self._colours(index).text
            case Role.BackgroundRole:
                return self._colours(index).fill
            case Role.FontRole:
                return self._font(index)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.written(index):
            self.typed.emit(*self.place(index), value)
        return True
