"""The campaign's roll tables: edited in place, and rolled on."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu

from gm_companion.campaign import Update
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.commands.tables import RollOnTable
from gm_companion.model.dice.faces import read_dice
from gm_companion.model.names import Namer, brief
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.rows import next_row, row_for, spread
from gm_companion.ui.core.action import fill
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.panels.tables.coverage import Coverage
from gm_companion.ui.panels.tables.dice_line import DiceLine
from gm_companion.ui.panels.tables.edits import RANGE, with_cell
from gm_companion.ui.panels.tables.messages import Messages
from gm_companion.ui.panels.tables.pasting import pasted_text
from gm_companion.ui.panels.tables.rows import RowsView
from gm_companion.ui.panels.tables.saver import TableSaver
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, button, column, popup, restyle, row, tool_button
from gm_companion.ui.widgets.second_click import take_single_clicks
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.text_fields import Line
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

_FIRST_ROWS = spread(RollTable(rows=(Row(),) * 4))
_ROOM_FOR_ALL_TOOLS = 640  # pixels, at 100% text
_NO_ROWS = "No rows yet. Choose + Row, or paste a table."
_NO_TABLES = "No tables yet. Choose + New, import a file, or paste a table from a book."


def _first_difference(old: tuple[Row, ...], new: tuple[Row, ...]) -> int:
    for number, (was, now) in enumerate(zip(old, new, strict=False)):
        if was != now:
            return number
    return min(len(old), len(new))


class TablesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._awaited_on = 0  # the table that was rolled on, until its dice are in
        self.tables: dict[int, RollTable] = {}
        self.rolled: int | None = None  # the total of the last roll on the table that is shown
        self._text_size = 0
        self.messages = Messages()
        self.saver = TableSaver(session, self.messages.show_error)
        self.strip = Coverage()
        self.view = RowsView(self.saver)
        self.view.range_typed.connect(self._preview_range)
        self.view.editor_closed.connect(lambda: self._show_coverage(self.table))
        self.view.effects_wanted.connect(self._edit_effects)
        self.view.deleted.connect(self._remove_row)
        top = self._table_tools()
        self.foot = self._row_tools()
        body = column(top, self.strip, self.view, self.messages, self.foot, on=self, margin=5, spacing=2)
        body.setStretchFactor(self.view, 1)
        self.setFocusProxy(self.view)

    def _table_tools(self) -> QHBoxLayout:
        self.picker = Picker("Table")
        self.picker.activated.connect(lambda: self._show(self.picker.value()))
        self.picker.installEventFilter(self)
        new = tool_button("+ New", self._new, "New table")
        self.import_button = tool_button("Import…", self._import, "Import tables")
        self.rename = tool_button("Rename", self._rename, "Rename table")
        self.delete = tool_button("Delete", self._delete, "Delete table")
        take_single_clicks(self.delete)
        self.more = tool_button("More", self._show_more, "More for this table")
        self.table_dice = DiceLine(self.saver)
        self.dice = Line("Real dice", "Real dice")
        self.dice.setToolTip(tip("The number that you rolled, or each face. Left empty, the app rolls."))
        self.dice.returnPressed.connect(self._roll)
        self.roll = button("Roll", self._roll, primary=True)
        self.roll.setToolTip(tip("A row with effects waits in the Dice panel, to be applied to the selected unit."))
        managing = (self.picker, new, self.import_button, self.rename, self.delete, self.more)
        tools = row(*managing, self.table_dice, self.dice, self.roll, spacing=3)
        tools.setStretchFactor(self.picker, 1)
        tools.insertStretch(tools.indexOf(self.table_dice), 0)
        return tools

    def _row_tools(self) -> Reflowing:
        add = tool_button("+ Row", self._add_row, "Add row")
        remove = tool_button("Remove row", self._remove_row)
        take_single_clicks(remove)
        even_out = tool_button("Spread evenly", self._spread, "Spread evenly over the dice")
        self.effects = tool_button("Effects…", self._edit_effects, "Edit the row's effects")
        tools = Reflowing()
        column(Wrapping(add, remove, even_out, self.effects, spacing=3), on=tools)
        return tools

    @property
    def table(self) -> RollTable:
        """The one that is shown. Its id is 0 while the campaign has none."""
        return self.saver.table

    def refresh(self, update: Update | None) -> None:
        if self._text_size != theme.now.size:
            self._size_to_text()
        if self.rolled is not None and (update is None or update.kind != "do"):
            self._show_roll(None)
        if touches(update, "table"):
            self._follow_tables()
        if update:
            self._show_result(update)

    def _size_to_text(self) -> None:
        self._text_size = theme.now.size
        self.dice.setFixedWidth(theme.now.font().width(self.dice.placeholderText()) + 24)
        self.table_dice.fit_width()
        self.messages.size_to_text()
        self.view.size_to_text()

    def _follow_tables(self) -> None:
        """The table and the row that changed come into view, so that the GM sees what undo did."""
        before = self.tables
        self.tables = dict(self.session.campaign.state.of(RollTable))
        changed = next((id for id, table in self.tables.items() if table != before.get(id)), 0)
        if changed:
            self._show(changed)
        elif self.table.id in self.tables:
            self._show(self.table.id)
        else:
            self._show(next(iter(self.tables), 0))
        if changed in before and not self.view.editor and before[changed].rows != self.table.rows:
            self.view.go_to(_first_difference(before[changed].rows, self.table.rows))

    def flush(self) -> None:
        self.view.flush()
        self.table_dice.save()

    def term(self) -> str:
        return self.table.name if self.table.role else ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps a paste from the picker, which would treat it as a search for a table's name."""
        return self._take_paste(event)

    def event(self, event: QEvent) -> bool:
        return self._take_paste(event) or super().event(event)

    def _take_paste(self, event: QEvent) -> bool:
        """A paste that no text field has claimed goes to the rows. With no table, the window's own paste makes one."""
        text = pasted_text(event)
        if not (text and self.table.id):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.view.setFocus()
            self.view.paste(text)
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a label or the strip brings the keyboard here too, ready for a paste."""
        self.view.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tools()

    def _fit_tools(self) -> None:
        """In a narrow panel, Import, Rename and Delete go into a menu and leave their room to the table's name."""
        roomy = self.width() >= theme.now.px(_ROOM_FOR_ALL_TOOLS)
        any_table = bool(self.table.id)
        self.import_button.setVisible(roomy or not any_table)
        self.rename.setVisible(any_table and roomy)
        self.delete.setVisible(any_table and roomy)
        self.more.setVisible(any_table and not roomy)
        self.foot.reflow()

    def _show_more(self) -> None:
        menu = QMenu(self)
        fill(menu, self.session, [("Import…", self._import), ("Rename…", self._rename), ("Delete", self._delete)])
        popup(menu, self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _show(self, id: int) -> None:
        before = self.table
        self.saver.table = self.tables.get(id, RollTable())
        self.picker.offer([(brief(table.name), table.id) for table in self.tables.values()], id)
        for widget in (self.picker, self.table_dice, self.dice, self.roll, self.strip, self.messages, self.foot):
            widget.setHidden(not id)
        self._fit_tools()
        self.view.horizontalHeader().setHidden(not id)
        self.view.empty = _NO_ROWS if id else _NO_TABLES
        self.view.show_table(self.table)
        if before.id != id or before.dice != self.table.dice:
            self.table_dice.show_dice()
        self.messages.show_error("")
        self._show_roll(self.rolled if before == self.table else None)

    def _show_coverage(self, table: RollTable) -> None:
        self.messages.show_flaws(table)
        self.strip.show_table(table, self.rolled)

    def _preview_range(self, number: int, text: str) -> None:
        with suppress(Refusal):  # half typed
            self._show_coverage(with_cell(self.table, number, RANGE, text))

    def _show_roll(self, total: int | None) -> None:
        self.rolled = total
        lit = -1
        if total is None:
            self.messages.clear_result()
        else:
            found = row_for(self.table, total)
            self.messages.show_result(total, found)
            if found in self.table.rows:  # and not in a gap
                lit = self.table.rows.index(found)
        self.view.light(lit)
        self._show_coverage(self.table)

    def _roll(self) -> None:
        self.view.flush()
        if not self.table_dice.save():
            return
        typed = self.dice.typed().strip()
        try:
            dice = read_dice(typed) if typed else ()
            done = self.session.attempt(RollOnTable(self.table.id, self._rolled_for(), dice=dice))
        except Refusal as refusal:
            done = refusal
        self.messages.show_error(str(done) if isinstance(done, Refusal) else "")
        restyle(self.dice, refused=isinstance(done, Refusal))
        if isinstance(done, Update):
            self.dice.setText("")
            self._awaited_on = self.table.id
            self._show_result(done)

    def _show_result(self, update: Update) -> None:
        """Of the roll that was made here, which may first have waited for a player's dice."""
        if self._awaited_on == self.table.id and {"row", "text"} <= update.reply.keys():
            self._show_roll(update.reply["total"])
            if self.view.lit >= 0:  # so that the buttons act on the row that has been scrolled to
                self.view.go_to(self.view.lit)
        if not self.session.scene.encounter.awaited:
            self._awaited_on = 0

    def _rolled_for(self) -> int:
        """The selected unit, if it is in the open encounter, where the row will wait."""
        return self.session.selected if self.session.selected in self.session.scene.units else 0

    def _new(self) -> None:
        name = Namer(table.name for table in self.tables.values()).exact("New table")
        ask = Ask(
            parent=self,
            session=self.session,
            title="New Table",
            asked=[(NAME, name)],
            build=lambda values: SaveRecord(RollTable(name=values["name"], rows=_FIRST_ROWS)),
            go="Make",
        )
        ask.accepted.connect(self.view.setFocus)

    def _import(self) -> None:
        self.flush()
        self.session.actions["import-tables"].trigger()

    def _rename(self) -> None:
        id = self.table.id
        Ask(
            parent=self,
            session=self.session,
            title="Rename Table",
            asked=[(NAME, self.table.name)],
            build=lambda values: SaveRecord(replace(self.session.scene.get(RollTable, id), name=values["name"])),
        )

    def _delete(self) -> None:
        self.flush()
        self.session.run(DeleteRecord(self.table))

    def _add_row(self) -> None:
        self.flush()
        number, blank = next_row(self.table)
        if self.saver.save_rows((*self.table.rows[:number], blank, *self.table.rows[number:])):
            self.view.setFocus()

    def _remove_row(self) -> None:
        self.flush()
        number = self.view.currentIndex().row()
        if number >= 0:
            self.saver.save_rows((*self.table.rows[:number], *self.table.rows[number + 1 :]))

    def _spread(self) -> None:
        self.flush()
        self.session.guarded(lambda: self.saver.save_rows(spread(self.table)))

    def _edit_effects(self) -> None:
        self.flush()
        number = self.view.currentIndex().row()
        if number >= 0:
            self.saver.edit_in_dialog(self, number)
