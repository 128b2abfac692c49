"""Every unit's running numbers, corrected in place."""

from msgspec import Struct
from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from gm_companion.campaign import Update
from gm_companion.model.commands.corrections import Correct
from gm_companion.model.commands.unit_fields import unit_fields
from gm_companion.model.log import explain
from gm_companion.model.views import Card, Column, Meter
from gm_companion.ui.actions.units import waiting_in_view
from gm_companion.ui.core.panel import Panel, touches_fight
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.autosave import Autosave, field_of_unit
from gm_companion.ui.panels.units.tips import waiting_in_words
from gm_companion.ui.panels.units.unit_list import UnitList
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import column, is_enter
from gm_companion.ui.widgets.item_models import Index
from gm_companion.ui.widgets.keyboard import pointing_key
from gm_companion.ui.widgets.text import tip
from gm_companion.ui.widgets.text_fields import Line

_WIDTHS = {"name": 156, "pips": 82, "bar": 64, "diamonds": 48, "number": 50, "zone": 100, "conditions": 110}
_NARROW_WIDTHS = {"name": 100, "pips": 56, "bar": 46, "diamonds": 32, "number": 30, "zone": 70, "conditions": 70}
_LEAST_NAME = 64
_PADDING, _HEADING_PADDING = 10, 15  # both sides together
_SIGNS = ("+", "-", "=", "＋", "－")


class Entry(Struct, frozen=True):
    card: Card
    zone: str
    acting: bool
    selected: bool
    known_as: str
    rolls_at_table: bool
    waiting: str  # what it waits for, if it is in the wings


def _is_derived(meter: Meter) -> bool:
    """Such as Defense. What the GM edits is then its first term: the base, before conditions."""
    return meter.most is None and bool(meter.terms)


def _chips(row: Entry) -> list[str]:
    chips = [row.waiting] if row.waiting else []
    if row.card.hidden:
        chips.append("Hidden")
    chips += row.card.conditions
    if row.known_as:
        chips.append(f"Seen as {row.known_as}")
    return chips


def _paint_die(painter: QPainter, token: QRect) -> None:
    """On the corner of the token of one who rolls at the table, where it takes no room from anything."""
    side = theme.now.px(9)
    die = QRect(token.right() - side + 2, token.bottom() - side + 1, side, side)
    paint.box(painter, die, theme.now.text, theme.now.panel, radius=2)
    paint.pip(painter, die.x() + side / 2, die.y() + side / 2, side / 12, theme.now.panel, filled=True)


class _CellLine(Line):
    def __init__(self, name: str, unit: int) -> None:
        super().__init__(name)
        self.unit = unit  # and not its row, since rows may shift while it is open
        self.is_filled = False
        self.is_saved = False


class _Editor(QStyledItemDelegate):
    def __init__(self, roster: "RosterList") -> None:
        super().__init__(roster)
        self.roster = roster

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        card = self.roster.rows.rows[index.row()].card
        editor = _CellLine(self.roster.rows.heads[index.column()], card.id)
        editor.setParent(parent)
        if index.column() == 0:
            session = self.roster.session
            name = field_of_unit(session, card.id, session.scene.encounter.id, unit_fields(session.scene)["name"])
            Autosave(session, editor, lambda: name)
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Cancel)
        if is_escape and event.type() == QEvent.Type.KeyPress and (autosave := editor.findChild(Autosave)):
            autosave.take_back()
        return super().eventFilter(editor, event)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, _CellLine)
        if not editor.is_filled:  # Qt would fill it again, over the typing, whenever its row changes
            editor.is_filled = True
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, _CellLine)
        text = editor.typed()
        autosave = editor.findChild(Autosave)
        if autosave and autosave.finish():
            editor.is_saved = True
        if editor.is_saved or text == index.data(Qt.ItemDataRole.EditRole):
            return
        editor.is_saved = True  # a change such as -6 must be made once, however often Qt asks
        if not self.roster.correct(editor.unit, index.column(), text) and editor.hasFocus():
            QTimer.singleShot(0, self, lambda: self.roster.edit_with(text))  # what was typed stays


class RosterList(UnitList[Entry]):
    empty = (
        "Nobody is here yet. Choose + Add above, drag a creature from the Library, or paste cells from a spreadsheet."
    )

    def __init__(self, session: Session) -> None:
        self.columns = session.game.columns
        self.zone_column = 1 + len(self.columns)
        self.conditions_column = self.zone_column + 1
        self._field_names = ["name", *(each.field for each in self.columns), "zone"]
        heads = ["Unit", *(each.label for each in self.columns), session.game.zone_word.title(), "Conditions"]
        super().__init__(session, "Roster", heads)
        self._sized_for: tuple[object, ...] = ()
        self.setItemDelegate(_Editor(self))
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.doubleClicked.connect(self._open)

    def fit_columns(self) -> None:
        """All are in sight at once, and no number is cut. Where room is very short the zone is left to the map."""
        meters = [[row.card.meters[index] for row in self.rows.rows] for index in range(len(self.columns))]
        digits = [max(map(len, map(paint.in_figures, each)), default=0) for each in meters]
        room = self.viewport().width()
        if self._sized_for == (theme.now.size, room, digits):
            return
        self._sized_for = (theme.now.size, room, digits)
        headings = theme.now.font(12)
        widths = self._widths(_WIDTHS, headings, digits)
        if sum(widths) > room:
            headings = theme.now.font(10)
            widths = self._widths(_NARROW_WIDTHS, headings, digits)
            if sum(widths) > room:
                widths[self.zone_column] = 0
            spare = room - sum(widths)  # which names share with conditions, but any lack is the names' alone
            name = widths[0] + min(spare, spare * 2 // 3)
            widths[0] = max(theme.now.px(_LEAST_NAME), min(name, theme.now.px(_WIDTHS["name"])))
        for number, width in enumerate(widths):
            self.setColumnHidden(number, not width)
            self.setColumnWidth(number, width)
        # Last, since a lower header resizes the list. A font set with `setFont` would be lost at a change of theme.
        style = f"font-size: {headings.font.pixelSize()}px"
        if style != self.horizontalHeader().styleSheet():
            self.horizontalHeader().setStyleSheet(style)

    def _widths(self, least: dict[str, int], headings: theme.Font, digits: list[int]) -> list[int]:
        font = theme.now.font()
        kinds = ("name", *(each.style for each in self.columns), "zone", "conditions")
        figures = (0, *(font.width("0" * count) + _PADDING for count in digits), 0, 0)
        return [
            max(theme.now.px(least[kind]), headings.width(head) + _HEADING_PADDING, figure)
            for kind, head, figure in zip(kinds, self.rows.heads, figures, strict=True)
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_columns()
        super().resizeEvent(event)

    def card_of(self, row: Entry) -> Card:
        return row.card

    def _meter(self, row: Entry, column: int) -> tuple[Column, Meter] | None:
        return (self.columns[column - 1], row.card.meters[column - 1]) if 0 < column <= len(self.columns) else None

    def cell_text(self, row: Entry, column: int, *, editing: bool) -> str:
        if column == 0:
            return row.card.name
        if column == self.zone_column:
            return row.zone
        if column == self.conditions_column:
            return ", ".join(filter(None, (row.waiting, *row.card.conditions)))
        shown = row.card.meters[column - 1]
        if not editing:
            return paint.in_figures(shown)
        if _is_derived(shown):
            return str(shown.terms[0].value)
        return "" if shown.value is None else str(shown.value).replace("-", "−")

    def cell_tip(self, row: Entry, column: int) -> str:
        if not (found := self._meter(row, column)):
            return super().cell_tip(row, column)
        head, shown = found
        if shown.value is None:
            return ""
        how = f"Click it and type a number, or a change such as -2, then Enter. Or {pointing_key()}+click a pip."
        return tip(f"{head.label} {paint.in_figures(shown)}", explain(shown.terms), how)

    def cell_flags(self, row: int, column: int) -> Qt.ItemFlag:
        enabled = Qt.ItemFlag.ItemIsEnabled
        return enabled | Qt.ItemFlag.ItemIsEditable if column < self.conditions_column else enabled

    def correct(self, unit: int, column: int, text: str) -> bool:
        row = next((row for row in self.rows.rows if row.card.id == unit), None)
        base = 0
        if row and (found := self._meter(row, column)):
            _, meter = found
            if _is_derived(meter):
                base = meter.terms[0].value
        return self.session.run(Correct(unit, self._field_names[column], text, derived=base)) is not None

    def flush(self) -> None:
        for editor in self.viewport().findChildren(Line):
            if editor.isVisible():
                self.commitData(editor)
                self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def edit_with(self, text: str) -> None:
        self.edit(self.currentIndex())
        if isinstance(editor := self.focusWidget(), Line):
            editor.setText(text)
            if autosave := editor.findChild(Autosave):
                autosave.typed()

    def _open(self, index: Index) -> None:
        if index.column() == self.conditions_column:
            self.session.actions["condition"].trigger()

    def take_key(self, event: QKeyEvent) -> None:
        index, typed = self.currentIndex(), event.text()
        if not index.isValid() or self.state() == QTableView.State.EditingState:
            super().take_key(event)
        elif self._meter(self.rows.rows[index.row()], index.column()) and (typed.isdigit() or typed in _SIGNS):
            self.edit_with(typed)
        elif is_enter(event):
            if index.column() < self.conditions_column:
                self.edit(index)
            self._open(index)
        else:
            super().take_key(event)

    def held_keys(self, event: QMouseEvent) -> Qt.KeyboardModifier:
        return Qt.KeyboardModifier.NoModifier if self._pip_clicked(event) is not None else event.modifiers()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Ctrl and a click on a pip empties or fills up to it."""
        index = self.indexAt(event.position().toPoint())
        unit, value = self.unit_at(index), self._pip_clicked(event)
        super().mousePressEvent(event)
        if value is not None:
            self.correct(unit, index.column(), str(value))

    def _pip_clicked(self, event: QMouseEvent) -> int | None:
        """What a click with Ctrl would set the meter to. None if it is no such click on a pip."""
        index = self.indexAt(event.position().toPoint())
        if not (index.isValid() and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return None
        found = self._meter(self.rows.rows[index.row()], index.column())
        if found is None:
            return None
        head, meter = found
        cell = self._cell(self.visualRect(index), index.column())
        step = theme.now.px(paint.PIP_STEP)
        pip = int(event.position().x() - cell.x()) // step + 1
        if meter.value is None or not 0 < pip <= paint.pip_count(meter, head.style, cell.width(), step):
            return None
        return pip - 1 if pip <= meter.value else pip

    def _cell(self, rect: QRect, column: int) -> QRect:
        return QRect(
            self.columnViewportPosition(column) + 6, rect.y(), self.columnWidth(column) - _PADDING, rect.height()
        )

    def paint_row(self, painter: QPainter, rect: QRect, row: Entry, number: int) -> None:
        colours = theme.now
        px = theme.now.px
        card = row.card
        is_in_play = card.standing and not row.waiting
        self.paint_background(painter, rect, acting=row.acting, selected=row.selected)
        if row.selected and self.hasFocus() and number == self.currentIndex().row():
            paint.box(painter, self.visualRect(self.currentIndex()), None, colours.gold, radius=3, width=2)
        cell = self._cell(rect, 0)
        token = QRect(cell.x(), cell.y() + 1, cell.height() - 2, cell.height() - 2)
        paint.token(painter, token, card, self.session.portrait)
        if row.rolls_at_table:
            _paint_die(painter, token)
        cell.setLeft(cell.x() + cell.height() + 2)
        paint.text(painter, cell, card.name, colours.font(), colours.text if is_in_play else colours.dim)
        cell.setLeft(cell.x() + colours.font().width(card.name[:60]) + px(6))
        if colours.font(11).width(card.caption) < cell.width():
            paint.text(painter, cell, card.caption, colours.font(11), colours.dim)
        for index, (head, shown) in enumerate(zip(self.columns, card.meters, strict=True), 1):
            colour = colours.gold if head.style == "diamonds" else colours.of_side(card.side)
            paint.meter(painter, self._cell(rect, index), shown, head.style, colours.dim if row.waiting else colour)
        if not self.isColumnHidden(self.zone_column):
            paint.text(painter, self._cell(rect, self.zone_column), row.zone, colours.font(12), colours.dim)
        paint.chips(painter, self._cell(rect, self.conditions_column), _chips(row))


class RosterPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = RosterList(session)
        self.setFocusProxy(self.list)
        column(self.list, on=self)

    def refresh(self, update: Update | None) -> None:
        if not touches_fight(update):
            return
        session = self.session
        scene = session.backstage()
        waiting = session.waiting_cards()
        cards = session.cards() | {id: waiting[id] for id in waiting_in_view(scene)}
        zones, acting = scene.zones, scene.encounter.active
        known = session.known_as()
        rows = [
            Entry(
                card,
                zones[card.zone].name if card.zone else "",
                acting=id == acting,
                selected=session.is_selected(id),
                known_as=known.get(id, ""),
                rolls_at_table=scene.characters[scene.units[id].character].rolls_at_table,
                waiting=waiting_in_words(scene, scene.units[id]),
            )
            for id, card in cards.items()
        ]
        self.list.show_rows(rows, theme.now.px(24))
        self.list.fit_columns()

    def show_selection(self) -> None:
        self.refresh(None)

    def flush(self) -> None:
        self.list.flush()

    def term(self) -> str:
        return self.list.rows.heads[max(0, self.list.currentIndex().column())]
