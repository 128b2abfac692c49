"""What a drop on the window lands on."""

from functools import partial

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QWidget

from gm_companion.ui.core.session import Session
from gm_companion.ui.exchange.drops import accepts, is_picture, take
from gm_companion.ui.panels.map.board import Board
from gm_companion.ui.panels.units.unit_list import UnitList


def _unit_at(main: QWidget, point: QPoint) -> int:
    """The unit whose token or row is there, or 0."""
    widget = main.childAt(point)
    if widget is None:
        return 0
    point, units = widget.mapFrom(main, point), widget.parent()
    if isinstance(widget, Board) and (card := widget.card_at(point)):
        return card.id
    if isinstance(units, UnitList) and widget is units.viewport() and (index := units.indexAt(point)).isValid():
        return units.card_of(units.rows.rows[index.row()]).id
    return 0


def dropped(session: Session, mime: QMimeData, point: QPoint) -> None:
    """A picture that lands on a unit is for that one, and otherwise for the selected one."""
    if not accepts(mime):
        return
    if is_picture(mime) and (unit := _unit_at(session.host.window(), point)):
        session.select(unit)
    session.guarded(partial(take, session, mime, "the dropped text"))
