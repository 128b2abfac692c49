"""A roll table's rows as Qt's views and screen readers are given them."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from gm_companion.model.abilities.words import Words
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.records import Row
from gm_companion.model.tables.ranges import range_text
from gm_companion.ui.panels.tables.edits import CHANCE, EFFECTS, HEADS, RANGE, TITLE
from gm_companion.ui.widgets.item_models import ROOT, Index
from gm_companion.ui.widgets.text import tip

_ROLE = Qt.ItemDataRole


def chance_text(chance: Fraction) -> str:
    """To a tenth, since a row of 3d6 may be well under 1%. Never 0% or 100% unless it is so."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{round_half_up(chance * 1000) / 10:g}%"


class RowModel(QAbstractTableModel):
    rows: tuple[Row, ...] = ()
    chances: Sequence[Fraction] = ()

    def __init__(self, parent: QObject, words: Words) -> None:
        super().__init__(parent)
        self._words = words

    def reset(self, rows: tuple[Row, ...], chances: Sequence[Fraction]) -> None:
        self.beginResetModel()
        self.rows, self.chances = rows, chances
        self.endResetModel()

    def change(self, rows: tuple[Row, ...], chances: Sequence[Fraction]) -> None:
        """For the same number of rows as before. It signals only those that differ."""
        old_rows, old_chances = self.rows, self.chances
        self.rows, self.chances = rows, chances
        for number, row in enumerate(rows):
            if row != old_rows[number] or chances[number] != old_chances[number]:
                self.dataChanged.emit(self.index(number, RANGE), self.index(number, CHANCE))

    def text(self, index: Index) -> str:
        row, column = self.rows[index.row()], index.column()
        if column == RANGE:
            return range_text(row)
        if column == CHANCE:
            return chance_text(self.chances[index.row()])
        if column == EFFECTS:
            return self._words.effects(row.effects)
        return row.title if column == TITLE else row.text

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(HEADS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> str | None:
        return HEADS[section] if role == _ROLE.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> str | None:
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
