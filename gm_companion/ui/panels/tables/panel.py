"""The campaign's roll tables: edited in place, and rolled on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.saving import DeleteRecord, SaveRecord
from gm_companion.model.commands.tables import RollOnTable
from gm_companion.model.dice.faces import read_dice
from gm_companion.model.names import Namer, brief, listing
from gm_companion.model.records import RollTable, Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables import rows as table_rows
from gm_companion.model.tables.dice import read_table_dice, results_of
from gm_companion.ui.core.action import fill
from gm_companion.ui.core.panel import Panel, touches
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.ask import NAME, Ask
from gm_companion.ui.panels.tables.coverage import Coverage
from gm_companion.ui.panels.tables.edits import RANGE, filled, with_cell
from gm_companion.ui.panels.tables.rows import RowsView
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Picker, button, column, popup, restyle, row, scrolling, tool_button
from gm_companion.ui.widgets.second_click import take_single_clicks
from gm_companion.ui.widgets.text import Line, label, tip
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

_FIRST_ROWS = table_rows.spread(RollTable(rows=(Row(),) * 4))
_ROOMY = 640  # pixels wide, at the usual text size
_MOST_FLAWS = 20
_NO_ROWS = "No rows yet. Choose + Row, or paste a table."
_NO_TABLES = "No tables yet. Choose + New, import a file, or paste a table from a book."
_OWN_DICE = "What this table is rolled with. Type any dice, such as d20, 2d6 or d66."
_FIXED_DICE = "The rules roll these dice on this table."


class TablesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tables: dict[int, RollTable] = {}
        self.table = RollTable()  # with no id, there is none to show
        self.rolled: int | None = None
        self._sized_for = 0
        self.picker = Picker("Table")
        self.dice = Line("Real dice", "Real dice")
        self.dice.setToolTip(tip("The number that you rolled, or each face. Left empty, the app rolls."))
        self.table_dice = Line("The table's dice")
        self.view, self.strip = RowsView(self), Coverage()
        self.result, self.error, self.flaws = label(wrap=True), label(role="error", wrap=True), label(wrap=True)
        # Its height is fixed, so that no row moves when there is something to say.
        messages = QWidget()
        column(self.error, self.result, self.flaws, None, on=messages, spacing=0)
        self.messages = scrolling(messages)
        self.effects = tool_button("Effects…", self._edit_effects, "Edit the row's effects")
        self.rename = tool_button("Rename", self._rename, "Rename table")
        self.delete = tool_button("Delete", self._delete, "Delete table")
        self.bring_in = tool_button("Import…", self._import, "Import tables")
        self.more = tool_button("More", self._show_more, "More for this table")
        roll, remove_row = button("Roll", self._roll, primary=True), tool_button("Remove row", self._remove_row)
        take_single_clicks(self.delete, remove_row)
        self.foot = Reflowing()
        tools = Wrapping(
            tool_button("+ Row", self._add_row, "Add row"),
            remove_row,
            tool_button("Spread evenly", self._spread, "Spread evenly over the dice"),
            self.effects,
            spacing=3,
        )
        column(tools, on=self.foot)
        self._for_a_table = (self.picker, self.table_dice, self.dice, roll, self.strip, self.messages, self.foot)
        new = tool_button("+ New", self._new, "New table")
        top = row(
            self.picker,
            new,
            self.bring_in,
            self.rename,
            self.delete,
            self.more,
            self.table_dice,
            self.dice,
            roll,
            spacing=3,
        )
        top.setStretchFactor(self.picker, 1)
        top.insertStretch(top.indexOf(self.table_dice), 0)
        body = column(top, self.strip, self.view, self.messages, self.foot, on=self, margin=5, spacing=2)
        body.setStretchFactor(self.view, 1)
        self._refuse("")
        self.setFocusProxy(self.view)
        self.picker.activated.connect(lambda: self._show(self.picker.value()))
        self.dice.returnPressed.connect(self._roll)
        self.table_dice.returnPressed.connect(self._save_dice)
        self.table_dice.installEventFilter(self)
        self.picker.installEventFilter(self)
        self.view.typing.connect(self._preview)
        self.view.left.connect(lambda: self._flag(self.table.rows))
        self.view.opened.connect(self._edit_effects)
        self.view.deleted.connect(self._remove_row)

    def refresh(self, update: Update | None) -> None:
        if self._sized_for != theme.now.size:
            self._sized_for = theme.now.size
            self.dice.setFixedWidth(theme.now.font().width(self.dice.placeholderText()) + 24)
            self._fit_dice()
            self.messages.setFixedHeight(2 * theme.now.font().metrics.lineSpacing() + 2)
            self.view.size_to_text()
        if self.rolled is not None and (update is None or update.kind != "do"):
            self._light(None)
        if not touches(update, "table"):
            return
        before, self.tables = self.tables, dict(self.session.campaign.state.of(RollTable))
        # Whatever changed comes into view, which is how undo shows its work.
        changed = [id for id, table in self.tables.items() if table != before.get(id)]
        self._show(next((id for id in (*changed, self.table.id, *self.tables) if id in self.tables), 0))
        if changed and changed[0] in before and not self.view.editor:
            old, new = before[changed[0]].rows, self.table.rows
            if old != new:
                self.view.go_to(next((at for at, each in enumerate(new) if old[at : at + 1] != (each,)), len(new)))

    def flush(self) -> None:
        self.view.flush()
        self._save_dice()

    def term(self) -> str:
        return self.table.name if self.table.role else ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """For the picker, which would search for any key's text, and for the box of the table's dice."""
        if watched is self.picker:
            return self._take_paste(event)
        if event.type() == QEvent.Type.FocusOut:
            self._save_dice()
        elif isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel):
            self._show_dice()
            self._refuse("")
        return False

    def event(self, event: QEvent) -> bool:
        return self._take_paste(event) or super().event(event)

    def _take_paste(self, event: QEvent) -> bool:
        """A paste that no text field has claimed goes to the rows. With no table, the window's own paste makes one."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste) and self.table.id):
            return False
        if not (text := QGuiApplication.clipboard().text()).strip():
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.view.setFocus()
            self.view.paste(text)
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """On a part that takes no focus of its own, so that the keyboard is then in this panel."""
        self.view.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tools()

    def _fit_tools(self) -> None:
        """In a narrow panel, Import, Rename and Delete go into a menu and leave their room to the table's name."""
        roomy, any_table = self.width() >= theme.now.px(_ROOMY), bool(self.table.id)
        self.bring_in.setVisible(roomy or not any_table)
        self.rename.setVisible(any_table and roomy)
        self.delete.setVisible(any_table and roomy)
        self.more.setVisible(any_table and not roomy)
        self.foot.reflow()

    def _fit_dice(self) -> None:
        font = theme.now.font()
        self.table_dice.setFixedWidth(max(font.width("d100"), font.width(brief(self.table.dice, 12))) + 22)

    def _show_more(self) -> None:
        menu = QMenu(self)
        fill(menu, self.session, [("Import…", self._import), ("Rename…", self._rename), ("Delete", self._delete)])
        popup(menu, self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _show(self, id: int) -> None:
        shown, self.table = self.table, self.tables.get(id, RollTable())
        self.picker.offer([(brief(table.name), id) for id, table in self.tables.items()], id)
        for widget in self._for_a_table:
            widget.setHidden(not id)
        has_effects = bool(self.table.role and self.session.game.effects)
        self.effects.setHidden(not has_effects)
        self._fit_tools()
        self.view.show_effects(has_effects)
        self.view.horizontalHeader().setHidden(not id)
        self.view.empty = _NO_ROWS if id else _NO_TABLES
        self.view.show_table(self.table)
        if (shown.id, shown.dice) != (id, self.table.dice):
            self._show_dice()
        self._refuse("")
        self._light(self.rolled if shown == self.table else None)

    def _show_dice(self) -> None:
        self.table_dice.setText(self.table.dice)
        self.table_dice.setReadOnly(bool(self.table.role))
        self.table_dice.setToolTip(tip(_FIXED_DICE if self.table.role else _OWN_DICE))
        restyle(self.table_dice, refused=False)
        self._fit_dice()

    def _flag(self, rows: tuple[Row, ...]) -> None:
        table = replace(self.table, rows=rows)
        flaws = list(map(str, table_rows.table_flaws(table)))
        self.flaws.setText(f"⚠ {listing(flaws, 3)}" if flaws else f"Covers {results_of(table.dice).span}")
        self.flaws.setToolTip(
            tip(*flaws[:_MOST_FLAWS], "Where rows overlap, the upper one is rolled.") if flaws else ""
        )
        restyle(self.flaws, role="error" if flaws else "dim")
        self.strip.show_table(table, self.rolled)

    def _preview(self, number: int, text: str) -> None:
        with suppress(Refusal):
            self._flag(self._with_cell(number, RANGE, text))

    def _light(self, rolled: int | None) -> None:
        self.rolled = rolled
        found = None if rolled is None else table_rows.row_for(self.table, rolled)
        self.result.setText(
            brief(" · ".join(filter(None, (str(rolled), found.title, found.text))), 300) if found else ""
        )
        self.result.setVisible(found is not None)
        self.view.light(self.table.rows.index(found) if found in self.table.rows else -1)
        self._flag(self.table.rows)

    def _refuse(self, reason: str) -> None:
        self.error.setText(brief(reason, 300))
        self.error.setVisible(bool(reason))
        self.messages.verticalScrollBar().setValue(0)

    def _roll(self) -> None:
        self.view.flush()
        if not self._save_dice():
            return
        typed = self.dice.typed().strip()
        try:
            done = self.session.attempt(RollOnTable(self.table.id, dice=read_dice(typed) if typed else ()))
        except Refusal as refusal:
            done = refusal
        self._refuse(str(done) if isinstance(done, Refusal) else "")
        restyle(self.dice, refused=isinstance(done, Refusal))
        if isinstance(done, Update):
            self.dice.setText("")
            self._light(done.reply["total"])
            if self.view.lit >= 0:  # so that the buttons act on the row that has been scrolled to
                self.view.go_to(self.view.lit)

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
            self,
            self.session,
            "Rename Table",
            [(NAME, self.table.name)],
            lambda values: SaveRecord(replace(self.session.scene.get(RollTable, id), name=values["name"])),
        )

    def _delete(self) -> None:
        self.flush()
        self.session.run(DeleteRecord(self.table))

    def _with(self, number: int, *rows: Row) -> tuple[Row, ...]:
        return (*self.table.rows[:number], *rows, *self.table.rows[number + 1 :])

    def _with_cell(self, number: int, column: int, text: str) -> tuple[Row, ...]:
        return self._with(number, with_cell(self.table, self.table.rows[number], column, text))

    def _keep(self, rows: tuple[Row, ...]) -> bool:
        return self._keep_typed(lambda: replace(self.table, rows=rows))

    def _keep_typed(self, read: Callable[[], RollTable]) -> bool:
        try:
            table = read()
            done = self.session.attempt(SaveRecord(table)) if table != self.table else None
        except Refusal as refusal:
            done = refusal
        self._refuse(str(done) if isinstance(done, Refusal) else "")
        return not isinstance(done, Refusal)

    def _save_dice(self) -> bool:
        typed = self.table_dice.typed()
        if not self.table.id or typed == self.table.dice:
            return True
        saved = self._keep_typed(lambda: table_rows.with_dice(self.table, read_table_dice(typed)))
        if saved or not self.table_dice.hasFocus():  # the box never names dice that Roll would not use
            self._show_dice()
        else:
            restyle(self.table_dice, refused=True)
        return saved

    def save_cell(self, number: int, column: int, text: str) -> bool:
        return self._keep_typed(lambda: replace(self.table, rows=self._with_cell(number, column, text)))

    def fill(self, number: int, column: int, lines: Sequence[str]) -> bool:
        return self._keep_typed(lambda: replace(self.table, rows=filled(self.table, number, column, lines)))

    def take_pasted_table(self, text: str) -> bool:
        """False if the text is no table. One table goes into this one, and several come in as new ones."""
        from gm_companion.exchange.tables import finding

        try:
            pasted = finding.pasted_tables(text)
            if len(pasted.tables) > 1:
                self.session.run(finding.reading_of(pasted, "").command)
            elif pasted.tables:
                table, notes = finding.pasted_into(self.table, pasted)
                if self._keep_typed(lambda: table):
                    self.session.say(". ".join((f"Pasted into {brief(table.name)}, on {table.dice}", *notes)))
        except Refusal as refusal:
            self._refuse(str(refusal))
            return True
        return bool(pasted.tables)

    def _add_row(self) -> None:
        self.flush()
        number, blank = table_rows.next_row(self.table)
        if self._keep((*self.table.rows[:number], blank, *self.table.rows[number:])):
            self.view.setFocus()

    def _remove_row(self) -> None:
        self.flush()
        if (number := self.view.currentIndex().row()) >= 0:
            self._keep(self._with(number))

    def _spread(self) -> None:
        self.flush()
        self.session.guarded(lambda: self._keep(table_rows.spread(self.table)))

    def _edit_effects(self) -> None:
        self.flush()
        if (number := self.view.currentIndex().row()) >= 0:
            save = partial(self._save_row, self.table, number)
            self.session.ui.edit_row(self, self.session, self.table, self.table.rows[number], save)

    def _save_row(self, then: RollTable, number: int, edited: Row) -> Refusal | None:
        """The table may have changed while the dialog was open, so the row is found again, by all but its range."""
        table, was = self.session.campaign.state.of(RollTable).get(then.id, RollTable()), then.rows[number]
        alike = [at for at, each in enumerate(table.rows) if replace(each, low=was.low, high=was.high) == was]
        if not alike:
            return Refusal("That row has been changed or removed in the meantime.")
        at = min(alike, key=lambda at: (table.rows[at] != was, abs(at - number)))
        edited = replace(edited, low=table.rows[at].low, high=table.rows[at].high)
        done = self.session.attempt(SaveRecord(replace(table, rows=(*table.rows[:at], edited, *table.rows[at + 1 :]))))
        return done if isinstance(done, Refusal) else None
