"""The import preview's table with its tools: all that the GM can say about columns, rows and cells."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.exchange.reading import WHOLE_ROW, Choices, Place, Reading
from gm_companion.exchange.roster.columns import GATHERING
from gm_companion.exchange.roster.vocabulary import folded
from gm_companion.exchange.spreadsheets.cells import letter
from gm_companion.model.fields import Choice, Flag, Several
from gm_companion.model.names import brief
from gm_companion.ui.core.session import Session
from gm_companion.ui.exchange.importing.choices import column_menu
from gm_companion.ui.exchange.importing.grid import CellGrid
from gm_companion.ui.widgets.controls import button, column, popup, row
from gm_companion.ui.widgets.text import label, literal, tip

_MOST_OPTIONS_IN_A_MENU = 20
_HINT = "Click the box over a column to say what it is, untick a row to skip it, or type in a cell to mend it."


class Mending(QWidget):
    columns_changed = Signal()
    cells_changed = Signal()  # the table shows the change already, and the rows must be read again

    def __init__(self, session: Session, choices: Choices) -> None:
        super().__init__()
        self.session = session
        self.choices = choices
        self.view = CellGrid(self._options)
        self.cells = self.view.cells
        self._alike: dict[Place, str] = {}  # the last mending, for the other cells that were written the same
        self.column_button = button("Column Is…", lambda: self._open_column_menu(self._under(self.column_button)))
        self.edit_button = button("Edit Cell", self._edit)
        self.row_button = button("Skip Row", self._toggle_row)
        self.alike_button = button("Mend the Rest Alike", lambda: self._mend(self._alike))
        self.empty_button = button("Empty Bad Cells", lambda: self._mend(dict.fromkeys(self._bad_cells(), "")))
        self.column_button.setToolTip(tip("Say what this column is, or skip it. In the table: Alt+Down"))
        self.edit_button.setToolTip(tip("Your file is not changed. In the table: type, or double-click"))
        self.row_button.setToolTip(tip("In the table: Space"))
        self.empty_button.setToolTip(tip("Each then takes its default"))
        self.tools = QWidget()
        tools = self.column_button, self.edit_button, self.row_button, None, self.alike_button, self.empty_button
        row(*tools, on=self.tools)
        self.hint = label(_HINT, role="dim", wrap=True)
        column(self.hint, self.view, self.tools, on=self).setStretch(1, 1)
        self.cells.typed.connect(self._type)
        self.view.column_chosen.connect(lambda: self._open_column_menu(self.view.under_column()))
        self.view.row_toggled.connect(self._toggle_row)
        self.view.menu_wanted.connect(self._open_cell_menu)
        self.view.moved.connect(self._update_tools)

    def show_reading(self, reading: Reading, bad: Mapping[Place, str]) -> None:
        had_bad_cells = bool(self.cells.bad)
        if self.cells.show(reading, bad, self.choices):
            self.view.size_cells()
            self.view.setCurrentIndex(self.cells.index(0, 0))
            had_bad_cells = False
        self.view.refresh()
        self.hint.setVisible(reading.spreadsheet is not None)
        self.tools.setVisible(reading.spreadsheet is not None)
        if bad and not had_bad_cells and not self.view.hasFocus():
            self.view.go_to(self.cells.index_of(next(iter(bad))))
        self._update_tools()

    def start_afresh(self, choices: Choices) -> None:
        """For other rows, to which nothing that was said of these applies."""
        self._alike = {}
        self.choices = replace(choices, columns={}, rows={}, mended={})

    def fields_by_heading(self) -> dict[str, str]:
        """What was remembered, and then what the GM has said of these columns."""
        said = self.choices.columns
        chosen = {folded(each.heading): said[each.index] for each in self.cells.columns if each.index in said}
        chosen.pop("", None)
        # A heading that has just lost its field to another must not win it back the next time.
        here = {folded(each.heading) for each in self.cells.columns}
        taken = set(chosen.values()) - {"", *GATHERING}
        earlier = {
            title: field
            for title, field in self.choices.remembered.items()
            if title not in chosen and not (title in here and field in taken)
        }
        return earlier | chosen

    def _choose(self, choices: Choices) -> None:
        self.choices = self.cells.choices = choices
        self.view.refresh()
        self._update_tools()
        self.cells_changed.emit()

    def _update_tools(self) -> None:
        index = self.view.currentIndex()
        for each in (self.column_button, self.edit_button, self.row_button):
            each.setEnabled(index.isValid())
        if index.isValid():
            number, at = self.cells.place(index)
            self.column_button.setText(f"Column {letter(at)} Is…")
            self.row_button.setText(
                f"Keep Row {number}" if self.cells.is_skipped(index.row()) else f"Skip Row {number}"
            )
        self.alike_button.setText(f"Mend {len(self._alike):,} More Alike")
        for each, wanted in ((self.alike_button, self._alike), (self.empty_button, self._bad_cells())):
            if each.hasFocus() and not wanted:
                self.view.setFocus()
            each.setVisible(bool(wanted))

    def _bad_cells(self) -> list[Place]:
        """Those that emptying would mend, which a name is not."""
        names = [each.index for each in self.cells.columns if each.field == "name"]
        return [(number, at) for number, at in self.cells.bad if at not in (WHOLE_ROW, *names)]

    def _options(self, name: str) -> Sequence[str]:
        fields = self.cells.spreadsheet.fields if self.cells.spreadsheet else {}
        return fields[name].form.choices(self.session.scene) if name in fields else ()

    @staticmethod
    def _under(widget: QWidget) -> QPoint:
        return widget.mapToGlobal(widget.rect().bottomLeft())

    def _column_menu(self) -> QMenu:
        assert self.cells.spreadsheet
        current = self.cells.columns[self.view.currentIndex().column()]
        ticked = None if current.is_second_name else current.field
        return column_menu(self, self.cells.spreadsheet.fields, ticked, partial(self._set_column, current.index))

    def _open_column_menu(self, where: QPoint) -> None:
        if self.view.currentIndex().isValid():
            popup(self._column_menu(), where)

    def _open_cell_menu(self, where: QPoint) -> None:
        assert self.cells.spreadsheet
        index = self.view.currentIndex()
        menu = QMenu(self)
        field = self.cells.spreadsheet.fields.get(self.cells.columns[index.column()].field)
        if field and isinstance(field.form, Choice | Flag) and not isinstance(field.form, Several):
            for option in self._options(field.name)[:_MOST_OPTIONS_IN_A_MENU]:
                menu.addAction(literal(brief(option)), partial(self._type, *self.cells.place(index), option))
            menu.addSeparator()
        menu.addAction("Edit Cell", self._edit)
        menu.addAction("Empty Cell", partial(self._type, *self.cells.place(index), ""))
        menu.addAction(self.row_button.text(), self._toggle_row)
        menu.addAction(self.column_button.text(), lambda: self._open_column_menu(where))
        popup(menu, where)

    def _set_column(self, index: int, field: str) -> None:
        chosen = self.choices.columns
        if field and field not in GATHERING:  # only one column can be it, so an earlier choice gives way
            chosen = {at: each for at, each in chosen.items() if each != field}
        self.choices = replace(self.choices, columns=chosen | {index: field})
        self.columns_changed.emit()

    def _toggle_row(self) -> None:
        index = self.view.currentIndex()
        comes_in = self.cells.is_skipped(index.row())
        self._choose(replace(self.choices, rows=self.choices.rows | {self.cells.number_of(index.row()): comes_in}))

    def _edit(self) -> None:
        self.view.setFocus()
        self.view.scrollTo(self.view.currentIndex())
        self.view.edit(self.view.currentIndex())

    def _type(self, number: int, at: int, text: str) -> None:
        index = self.cells.index_of((number, at))
        self._alike = {}
        if self.cells.fault(index) or self.cells.remark(index):
            written = self.cells.written(index)
            for other, cells in self.cells.rows:
                is_alike = at < len(cells) and cells[at] == written
                if is_alike and other != number and (other, at) not in self.choices.mended:
                    self._alike[other, at] = text
        self._choose(replace(self.choices, mended=self.choices.mended | {(number, at): text}))

    def _mend(self, cells: dict[Place, str]) -> None:
        self._alike = {}
        self._choose(replace(self.choices, mended=self.choices.mended | cells))
