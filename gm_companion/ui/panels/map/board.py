"""The GM's map under the mouse and the keyboard. Each can do all that the other does."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QApplication, QToolTip

from gm_companion.model.commands.zones import WAYS, shift_zone
from gm_companion.ui.actions.units import unit_menu
from gm_companion.ui.actions.zones import edit_zone
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.library import LIBRARY_ENTRY, use_entry
from gm_companion.ui.panels.map.band import Band
from gm_companion.ui.panels.map.drag import Drag
from gm_companion.ui.panels.map.picks import paint_picks
from gm_companion.ui.panels.map.stops import Stop, all_stops, next_stop, stop_at, stops_in, title_of
from gm_companion.ui.panels.map.zones import ground_menu, zone_menu, zone_tip
from gm_companion.ui.panels.units.tips import card_tip
from gm_companion.ui.widgets import paint, theme
from gm_companion.ui.widgets.controls import popup
from gm_companion.ui.widgets.drag_and_drop import take_as_copy
from gm_companion.ui.widgets.map.areas import token_in_words
from gm_companion.ui.widgets.map.view import MapView

_KEYS = (
    "Arrows go between zones and tokens. Enter opens one, the Menu key gives its menu and ? its details. "
    "Space picks up a token to move it, or a zone to link it. Shift and an arrow moves a zone. "
    "From a token, Shift and an arrow selects the next as well. Ctrl and an arrow passes over tokens, and Ctrl+Space "
    "adds one, or all in a zone, to the selection. Ctrl+A selects everyone. "
    "While picking for an ability, Space picks and Enter plays it."
)
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: WAYS["Left"],
    Qt.Key.Key_Right: WAYS["Right"],
    Qt.Key.Key_Up: WAYS["Up"],
    Qt.Key.Key_Down: WAYS["Down"],
}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _has_shift(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def _has_ctrl(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def _has_moved(start: QPoint, point: QPoint) -> bool:
    return (point - start).manhattanLength() >= QApplication.startDragDistance()


class Board(MapView):
    went_to = Signal(QRect)  # the keyboard has moved there, so it should be in view

    def __init__(self, session: Session) -> None:
        super().__init__(session.portrait)
        self.session = session
        self.drag: Drag | None = None
        self.on_zone = 0  # the zone that the keyboard is on, where it is not on the selected unit
        self.on_unit = 0  # likewise the token, where Ctrl and an arrow have taken it off the selected one
        self.band: Band | None = None
        self._pressed: Stop | None = None  # under a press that is a click unless it becomes a drag
        self._by_keys = False
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")
        self.setAccessibleDescription(_KEYS)

    @property
    def here(self) -> Stop | None:
        """Where the keyboard is: on a zone, or else on the selected unit, or else on the first zone."""
        if self.on_zone in self.areas:
            return title_of(self, self.on_zone)
        units = self.session.backstage().units
        unit = units.get(self.on_unit) or units.get(self.session.selected)
        if unit and unit.zone in self.areas:
            stops = stops_in(self, unit.zone)
            return next((stop for stop in stops if stop.card and stop.card.id == unit.id), stops[0])
        return title_of(self, self.reading_order()[0]) if self.areas else None

    def show_place(self) -> None:
        """A screen reader speaks the new name of whatever has the focus, so the name says where the keyboard is."""
        words = ""
        if self.drag and self.drag.by_keys:
            words = ". ".join(self.drag.lines)
        elif self.hasFocus() and (here := self.here):
            area = self.areas[here.area]
            words = f"{token_in_words(here.card, area)} in {area.name}" if here.card else self.words[area.id]
            picking = self.session.picking
            if picking and (here.card.id if here.card and not picking.of_zones else here.area) in picking.picked:
                words = f"Picked. {words}"
        name = f"Map: {words}" if words else "Map"
        if name != self.accessibleName():
            self.setAccessibleName(name)
        if self._by_keys:
            self.update()

    def show_picks(self) -> None:
        self.end_drag()
        self.show_place()
        self.update()

    def _pick(self, stop: Stop) -> None:
        self.session.pick(stop.card.id if stop.card else stop.area)

    def _go_to(self, stop: Stop) -> None:
        if stop.card:
            self.session.select(stop.card.id)
        self._pass_to(stop)

    def _pass_to(self, stop: Stop) -> None:
        """Takes the keyboard there, and selects nobody."""
        self.on_zone = 0 if stop.card else stop.area
        self.on_unit = stop.card.id if stop.card and stop.card.id != self.session.selected else 0
        self.show_place()

    def _toggle(self, stop: Stop) -> None:
        """A token, or all in a zone."""
        if cards := (stop.card,) if stop.card else self.areas[stop.area].cards:
            self.session.toggle(*(card.id for card in cards))
        self._pass_to(stop)

    def _take_hold_of(self, stop: Stop) -> None:
        """To carry it or for its menu. One that is among the selected brings the others along."""
        if stop.card and self.session.is_selected(stop.card.id):
            self.session.select_several(self.session.selected_units, last=stop.card.id)
            self._pass_to(stop)
        else:
            self._go_to(stop)

    def _open(self, stop: Stop) -> None:
        if stop.card:
            self._take_hold_of(stop)
            self.session.actions["open-sheet"].trigger()
        else:
            edit_zone(self.session, stop.area, over=self)

    def _show_menu(self, stop: Stop | None, point: QPoint) -> None:
        where = self.mapToGlobal(point)
        if stop is None:
            popup(ground_menu(self, self.session, self.place_at(point)), where)
        elif stop.card:
            unit_menu(self.session, self, where)
        else:
            popup(zone_menu(self, self.session, stop.area), where)

    def _show_menu_here(self) -> None:
        if not QApplication.activePopupWidget():  # some systems send the key, and then an event for the menu too
            here = self.here
            if here:
                self._take_hold_of(here)
            self._show_menu(here, (here.rect if here else self.rect()).center())

    def _show_tip(self, stop: Stop | None, point: QPoint) -> None:
        words = ""
        if stop:
            words = card_tip(self.session, stop.card) if stop.card else self.area_tip(stop.area)
        QToolTip.showText(self.mapToGlobal(point), words, self)

    def area_tip(self, id: int) -> str:
        return zone_tip(self.session, id, self.areas[id].control)

    def end_drag(self) -> None:
        drag, band = self.drag, self.band
        self.drag = self.band = self._pressed = None
        if band and band.rect:
            self.update()
        if drag and drag.at is not None:
            self.update()
            self.show_place()

    def _let_go(self, drag: Drag, point: QPoint, *, placing: bool) -> None:
        drag.move_to(point, placing=placing)
        self.end_drag()
        drag.let_go()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self.end_drag()
        if self._by_keys:
            self._by_keys = False
            self.update()
        stop = stop_at(self, point)
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and self.session.picking:
            if stop:
                self._pick(stop)
            return
        adds = is_left and (_has_ctrl(event) or _has_shift(event))
        if stop and not adds:
            self._take_hold_of(stop)
        if not is_left:
            return
        self._pressed = stop
        if stop and stop.rect.contains(point) and (stop.card or not adds):  # a token, or a zone by its title
            self.drag = Drag(self, self.session, point, stop.card, by_keys=False)
        else:
            self.band = Band(self, point, self.session.selected_here() if adds else ())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.session.picking:  # its first half has picked
            return
        if _has_ctrl(event) or _has_shift(event):
            self.mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton and (stop := stop_at(self, event.position().toPoint())):
            self._open(stop)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, band, point = self.drag, self.band, event.position().toPoint()
        if band and (band.rect or _has_moved(band.start, point)):
            self._pressed = None
            band.stretch_to(point)
            if tuple(dict.fromkeys(caught := band.units())) != self.session.selected_units:
                self.session.select_several(caught)
        elif drag and not drag.by_keys and (drag.at is not None or _has_moved(drag.start, point)):
            if pressed := self._pressed:
                self._pressed = None
                self._take_hold_of(pressed)
            drag.move_to(point, placing=_has_shift(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed
        if self.drag and self.drag.at is not None:
            self._let_go(self.drag, event.position().toPoint(), placing=_has_shift(event))
            return
        self.end_drag()
        if clicked and (_has_ctrl(event) or _has_shift(event)):
            self._toggle(clicked)
        elif clicked and len(self.session.selected_units) > 1:
            self._go_to(clicked)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._show_menu(stop_at(self, event.pos()), event.pos())
        else:
            self._show_menu_here()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        here = self.here
        if self.drag:
            self._key_while_carrying(event, self.drag)
        elif key == Qt.Key.Key_Menu or (key == Qt.Key.Key_F10 and _has_shift(event)):
            self._show_menu_here()
        elif here and key in _ARROWS:
            self._arrow(here, event)
        elif self.session.picking and key in _ENTER:
            self.session.picks_confirmed.emit()
        elif self.session.picking and here and key == Qt.Key.Key_Space:
            self._pick(here)
        elif here and key in _ENTER:
            self._open(here)
        elif self._selects_several(event, here):
            event.accept()
        elif here and key == Qt.Key.Key_Space:
            self._take_hold_of(here)
            self.drag = Drag(self, self.session, here.rect.center(), here.card, by_keys=True)
            self._carry_to(self.drag, here.rect.center())
        elif here and key == Qt.Key.Key_Question:
            self._show_tip(here, here.rect.center())
        else:
            super().keyPressEvent(event)

    def _selects_several(self, event: QKeyEvent, here: Stop | None) -> bool:
        """Acts on a key that does, and says whether it was one."""
        session = self.session
        if event.matches(QKeySequence.StandardKey.SelectAll):
            session.select_several(session.scene.units, last=session.selected)
        elif event.key() == Qt.Key.Key_Escape and len(session.selected_units) > 1:
            session.select(session.selected, session.selected_at)
        elif here and event.key() == Qt.Key.Key_Space and (_has_ctrl(event) or _has_shift(event)):
            self._toggle(here)
        else:
            return False
        return True

    def _arrow(self, here: Stop, event: QKeyEvent) -> None:
        way = _ARROWS[event.key()]
        self._by_keys = True
        if _has_shift(event) and here.card:  # it passes over titles, where the next press would move a zone
            reached = next_stop([stop for stop in all_stops(self) if stop.card], here, way).card
            assert reached
            self.on_unit = 0
            self.session.select_several((*self.session.selected_here(), here.card.id, reached.id), last=reached.id)
        elif _has_shift(event):
            self.on_zone = here.area  # or, once it is no longer the first zone, the next press would move another
            self.session.run(shift_zone(self.session.scene, here.area, way))
        elif _has_ctrl(event):
            self._pass_to(next_stop(all_stops(self), here, way))
        else:
            self._go_to(next_stop(all_stops(self), here, way))
        if now := self.here:
            self.went_to.emit(now.rect)

    def _key_while_carrying(self, event: QKeyEvent, drag: Drag) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self.end_drag()
        elif drag.by_keys and key in _ARROWS:
            titles = [title_of(self, area) for area in self.reading_order()]
            area = next_stop(titles, title_of(self, drag.over or drag.area), _ARROWS[key]).area
            self.went_to.emit(self.rects[area])
            self._carry_to(drag, self.rects[area].center())
        elif drag.by_keys and drag.at is not None and key in (*_ENTER, Qt.Key.Key_Space):
            self._let_go(drag, drag.at, placing=_has_shift(event))

    def _carry_to(self, drag: Drag, point: QPoint) -> None:
        drag.move_to(point, placing=False)
        self.show_place()

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        if event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason, reason.ShortcutFocusReason):
            self._by_keys = True
        self.show_place()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.drag and self.drag.by_keys:
            self.end_drag()
        self.show_place()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._show_tip(stop_at(self, event.pos()), event.pos())
            return True
        return super().event(event)

    def paint_over(self, painter: QPainter) -> None:
        if self.session.picking:
            paint_picks(painter, self, self.session.picking)
        if self.band:
            self.band.paint(painter)
        elif self.drag:
            self.drag.paint(painter)
        elif self._by_keys and self.hasFocus():
            here = self.here
            painter.setPen(QPen(theme.now.gold, 2, Qt.PenStyle.DotLine))
            painter.setBrush(paint.NO_BRUSH)
            if here is None:
                outline = self.rect().adjusted(2, 2, -2, -2)
            elif here.card:
                outline = here.rect.adjusted(-1, -3, 1, 2)
            else:
                outline = self.rects[here.area]
            painter.drawRoundedRect(outline, self.px(8), self.px(8))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if event.mimeData().hasFormat(LIBRARY_ENTRY):
            take_as_copy(event)
        else:
            event.ignore()  # which leaves a file to the window

    def dropEvent(self, event: QDropEvent) -> None:
        if not event.mimeData().hasFormat(LIBRARY_ENTRY):
            event.ignore()
            return
        point = event.position().toPoint()
        entry = int(bytes(event.mimeData().data(LIBRARY_ENTRY).data()))
        area, card = self.area_at(point), self.card_at(point)
        self.session.guarded(partial(use_entry, self.session, entry, area, card.id if card else 0))
        take_as_copy(event)
