"""The list of what an encounter has in store. A row has buttons for what is done to it most."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from gm_companion.model.abilities.words.grammar import spaced
from gm_companion.model.events.records import Clock, Event, Objective
from gm_companion.ui.actions.units import unit_menu
from gm_companion.ui.core.action import Entries
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.listed import Listed, paint_listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.panels.events.deeds import EMPTY, FILL, PLAY, Deed, deeds_for, edit, removal
from gm_companion.ui.panels.events.items import Item, Key
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.dial import paint_dial, paint_pennant, paint_spark

_KEYS = (
    "Space plays an event, brings in a wave or fills a step of a clock, and Minus empties one. "
    "Left and Right select one of a wave. Enter edits, and the Menu key has the rest."
)
_SIGNS_BY_KEY: dict[int, tuple[str, ...]] = {
    Qt.Key.Key_Space: (PLAY, FILL),
    Qt.Key.Key_Plus: (FILL,),
    Qt.Key.Key_Equal: (FILL,),
    Qt.Key.Key_Minus: (EMPTY,),
}
_SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_MARK, _BUTTON = 28, 22
_LONGEST_DETAIL = 300


class ItemList(Listing[Key]):
    """Choosing a row selects the units that wait for it."""

    def __init__(self, session: Session, name: str, *, roomy: bool, empty: str = "") -> None:
        super().__init__(session, name, self._listed, empty)
        self.items: dict[Key, Item] = {}
        self._roomy = roomy
        self._pressed: tuple[Key, str] | None = None  # the row's button that the last press was on
        self.entries = self._entries
        self.setAccessibleDescription(_KEYS)
        self.picked.connect(self._select_units)
        self.used.connect(self._edit)
        self.deleted.connect(self._delete)

    @property
    def item(self) -> Item | None:
        key = self.current()
        return self.items[key] if key else None

    def show_items(self, items: Sequence[Item]) -> None:
        """The rows that go are known until the list has let go of them."""
        fresh = {item.key: item for item in items}
        self.items |= fresh
        self.show_ids(list(fresh))
        self.items = fresh

    def follow_selection(self) -> None:
        """A row of units is lit only while one of them is selected."""
        selected, item = self.session.selected, self.item
        if item and (selected in item.units or (item.record and self.hasFocus())):
            return
        own = next((key for key, each in self.items.items() if selected in each.units), None)
        if not self._roomy:  # it does not scroll, or the objective and the clocks would leave the Count's foot
            self.choose_several([own] if own else [])
        elif own or not (item and item.record):
            self.choose(own)

    def _listed(self, key: Key) -> Listed:
        item = self.items[key]
        is_due = isinstance(item.record, Event) and item.record.stage == "due"
        if self._roomy:
            detail = spaced(item.cue, item.more[:_LONGEST_DETAIL], by=" — ")
            return Listed(item.title, detail, item.state, lit=is_due, tip=item.more[_LONGEST_DETAIL:])
        return Listed(item.title, item.cue, item.state, lit=is_due, tip=item.more)

    def _entries(self) -> Entries:
        return [(deed.text, deed.run) for deed in deeds_for(self.session, self.item)] if self.item else []

    def _select_units(self) -> None:
        if self.item and self.item.units:
            self.session.select_several(self.item.units)

    def _edit(self) -> None:
        if item := self.item:
            self.session.guarded(lambda: edit(self.session, item))

    def _delete(self) -> None:
        if self.item:
            self.session.run(removal(self.item))

    def _do(self, deed: Deed) -> None:
        self.session.host.flush()
        self.session.guarded(deed.run)

    def buttons(self, key: Key) -> list[tuple[QRect, Deed]]:
        """From the right."""
        rect = self.visualRect(self.model().index(self.ids.index(key), 0))
        px = theme.now.px
        deeds = [deed for deed in deeds_for(self.session, self.items[key]) if deed.sign]
        first = QRect(rect.right() - px(_BUTTON + 5), rect.center().y() - px(_BUTTON) // 2, px(_BUTTON), px(_BUTTON))
        return [(first.translated(-place * px(_BUTTON + 3), 0), deed) for place, deed in enumerate(deeds)]

    def _button_at(self, point: QPoint) -> tuple[Key, Deed] | None:
        index = self.indexAt(point)
        if not index.isValid():
            return None
        key = self.ids[index.row()]
        for rect, deed in self.buttons(key):
            is_on_dial = deed.sign == FILL and point.x() < theme.now.px(_MARK + 8)
            if is_on_dial or rect.adjusted(-1, -4, 1, 4).contains(point):
                return key, deed
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self._button_at(event.position().toPoint()) if event.button() == Qt.MouseButton.LeftButton else None
        self._pressed = (found[0], found[1].sign) if found else None
        if found:
            self._do(found[1])
        else:
            super().mousePressEvent(event)
            self._select_units()  # also for a row that was chosen already

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._pressed and event.buttons()):
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first half may have played a row, and so moved another under the pointer."""
        found = self._button_at(event.position().toPoint())
        if self._pressed is None:
            super().mouseDoubleClickEvent(event)
        elif found and (found[0], found[1].sign) == self._pressed and found[0].kind == "clock":
            self._do(found[1])

    def viewportEvent(self, event: QEvent) -> bool:
        is_tip = event.type() == QEvent.Type.ToolTip
        if is_tip and isinstance(event, QHelpEvent) and (found := self._button_at(event.pos())):
            QToolTip.showText(event.globalPos(), found[1].text, self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.item and self.item.record is None:
            if self.session.selected not in self.item.units:
                self._select_units()
            unit_menu(self.session, self, event.globalPos())
        elif self.item:
            super().contextMenuEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item, key = self.item, event.key()
        if item is None and key in (Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Up) and self.ids:
            self.choose(self.ids[max(0, self.currentIndex().row())])
            self.picked.emit()
        elif item and key in _SIGNS_BY_KEY:
            deeds = [deed for deed in deeds_for(self.session, item) if deed.sign in _SIGNS_BY_KEY[key]]
            if deeds and not event.isAutoRepeat():
                self._do(deeds[0])
        elif item and item.units and key in _SIDEWAYS:
            self._select_one_of(item.units, _SIDEWAYS[key])
        else:
            super().keyPressEvent(event)

    def _select_one_of(self, units: tuple[int, ...], way: int) -> None:
        session = self.session
        is_on_one = len(session.selected_units) == 1 and session.selected in units
        session.select(units[(units.index(session.selected) + way) % len(units)] if is_on_one else units[0])

    def paint_contents(self, painter: QPainter, rect: QRect, id: Key, row: Listed) -> None:
        colours, px = theme.now, theme.now.px
        mark = QRect(rect.x() + px(9), rect.center().y() - px(_MARK) // 2, px(_MARK), px(_MARK))
        self._paint_mark(painter, mark, self.items[id])
        words = rect.adjusted(px(_MARK + 9), 0, 0, 0)
        for place, deed in self.buttons(id):
            paint.box(painter, place, colours.raised, colours.line, radius=px(5))
            font = colours.font(9 if deed.sign == PLAY else 14)
            paint.text(painter, place, deed.sign, font, colours.gold if row.lit else colours.text, align=paint.CENTRE)
            words.setRight(place.left() + px(3))
        paint_listed(painter, words, row, self.session.portrait)

    def _paint_mark(self, painter: QPainter, rect: QRect, item: Item) -> None:
        colours = theme.now
        match item.record:
            case Objective(is_met=is_met):
                paint_pennant(painter, rect, colours.good if is_met else colours.gold, filled=is_met)
            case Clock(filled=filled, steps=steps):
                paint_dial(painter, rect, filled=filled, steps=steps)
            case Event(stage=stage):
                paint_spark(
                    painter, rect, colours.dim if item.is_over else colours.gold, filled=stage in ("due", "done")
                )
            case None:
                paint.token(painter, rect, self.session.waiting_cards()[item.units[0]], self.session.portrait)
