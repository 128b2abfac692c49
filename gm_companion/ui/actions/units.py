"""The Unit menu, which is also every unit's context menu."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.model.command import Command
from gm_companion.model.commands.counters import Refill
from gm_companion.model.commands.fight import Act
from gm_companion.model.commands.library import SaveUnit
from gm_companion.model.commands.party import Join, Rest
from gm_companion.model.commands.units import CopyUnit, Hide, Place, RemoveUnit
from gm_companion.model.records import Unit
from gm_companion.ui.actions import exchange
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import popup

_CONTEXT_GROUPS = range(1, 5)  # the groups of the Unit menu that act on one unit


def on_selected(build: Callable[[Unit], Command]) -> Callable[[Session], object]:
    def run(session: Session) -> object:
        _, unit = session.selection()
        return session.run(replace(build(unit), at=session.selected_at))

    return run


def _places(session: Session) -> Entries:
    scene, unit = session.selection()
    for zone in scene.zones.values():
        if zone.id != unit.zone:
            yield zone.name, partial(session.run, Place(unit.id, zone.id))


def _select_neighbour(session: Session, by: int) -> None:
    ids = list(session.scene.units)
    if session.selected in ids:
        session.select(ids[(ids.index(session.selected) + by) % len(ids)])
    elif ids:
        session.select(ids[0])


def unit_menu(session: Session, parent: QWidget, where: QPoint) -> None:
    menu = QMenu(parent)
    rows = [row for row in (*session.ui.actions, *ACTIONS, *exchange.ACTIONS) if row.menu == "Unit"]
    for group in _CONTEXT_GROUPS:
        menu.addSeparator()
        menu.addActions([session.actions[row.id] for row in rows if row.group == group])
    popup(menu, where)


def _add(session: Session) -> None:
    from gm_companion.ui.dialogs.add_unit import AddUnitDialog

    AddUnitDialog(session)


def _conditions(session: Session) -> None:
    from gm_companion.ui.dialogs.condition import ConditionDialog

    ConditionDialog(session)


def _new_counter(session: Session) -> None:
    from gm_companion.ui.dialogs.counter import CounterDialog

    scene, unit = session.selection()
    CounterDialog(session.host.window(), session, None, whose=unit.id, at=scene.encounter.id)


ADD = Action("add-unit", "Unit", "Add Unit…", run=_add, keys="Ctrl+U", short="+ Add")
ACTIONS = (
    Action("join", "Unit", "Bring In the Party", run=lambda session: session.run(Join())),
    Action("rest", "Unit", "Rest the Party", run=lambda session: session.run(Rest())),
    Action(
        "open-sheet",
        "Unit",
        "Open Sheet",
        run=lambda session: session.host.focus_panel("sheet"),
        keys="Ctrl+E",
        group=1,
    ),
    Action("condition", "Unit", "Conditions…", run=_conditions, keys="Ctrl+Shift+C", group=1, short="Conditions"),
    Action("new-counter", "Unit", "New Counter…", run=_new_counter, group=1),
    Action("refill", "Unit", "Refill Counters and Uses", run=on_selected(lambda unit: Refill(unit.id)), group=1),
    Action("place-unit", "Unit", "Place In", group=3, entries=_places),
    Action("act", "Unit", "Have It Act Now", run=on_selected(lambda unit: Act(unit.id)), keys="Ctrl+Shift+A", group=3),
    Action(
        "hide-unit",
        "Unit",
        "Hide or Reveal",
        run=on_selected(lambda unit: Hide(unit.id, hidden=not unit.hidden)),
        keys="Ctrl+Shift+H",
        group=3,
        short="Hide",
    ),
    Action("copy-unit", "Unit", "Copy", run=on_selected(lambda unit: CopyUnit(unit.id)), keys="Ctrl+D", group=4),
    Action("save-unit", "Unit", "Save to the Library", run=on_selected(lambda unit: SaveUnit(unit.id)), group=4),
    Action(
        "remove-unit", "Unit", "Remove", run=on_selected(lambda unit: RemoveUnit(unit.id)), keys="Ctrl+Del", group=4
    ),
    Action(
        "next-unit",
        "Unit",
        "Select the Next Unit",
        run=lambda session: _select_neighbour(session, 1),
        keys="Alt+Down",
        group=5,
    ),
    Action(
        "previous-unit",
        "Unit",
        "Select the Previous Unit",
        run=lambda session: _select_neighbour(session, -1),
        keys="Alt+Up",
        group=5,
    ),
)
