"""Drops on the window or on a floating panel. What they need is imported at the first drag, to keep launch quick."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.drag_and_drop import take_as_copy


def hover(event: QDragMoveEvent) -> None:
    from gm_companion.ui.exchange.drops import accepts

    if accepts(event.mimeData()):
        take_as_copy(event)
    else:
        event.ignore()


def drop(session: Session, on: QWidget, event: QDropEvent) -> None:
    """A picture that lands on a unit is for that one, and otherwise for the selected one."""
    from gm_companion.ui.exchange.drops import accepts, is_picture, take

    mime = event.mimeData()
    if accepts(mime):
        if is_picture(mime) and (unit := _unit_at(on, event.position().toPoint())):
            session.select(unit)
        session.guarded(partial(take, session, mime, "the dropped text"))
    take_as_copy(event)


def _unit_at(window: QWidget, point: QPoint) -> int:
    """The unit whose token or row is there, or 0."""
    from gm_companion.ui.panels.map.board import Board
    from gm_companion.ui.panels.units.unit_list import UnitList

    widget = window.childAt(point)
    if widget is None:
        return 0
    point = widget.mapFrom(window, point)
    if isinstance(widget, Board):
        card = widget.card_at(point)
        return card.id if card else 0
    units = widget.parent()
    if isinstance(units, UnitList) and widget is units.viewport():
        index = units.indexAt(point)
        if index.isValid():
            return units.card_of(units.rows.rows[index.row()]).id
    return 0
