"""The Unit menu, which is also every unit's context menu."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from gm_companion.model import conditions
from gm_companion.model.command import Command
from gm_companion.model.commands.counters import Refill
from gm_companion.model.commands.fight import Act
from gm_companion.model.commands.library import SaveUnit
from gm_companion.model.commands.party import Join, Rest
from gm_companion.model.commands.several import UnitCommand, for_each
from gm_companion.model.commands.unit_conditions import LiftCondition, SetCondition
from gm_companion.model.commands.units import CopyUnit, Hide, Place, RemoveUnit
from gm_companion.model.events import wings
from gm_companion.model.names import brief, fold
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.ui.core.action import Action, Entries, show_ticks, suited
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.controls import popup

_CONTEXT_GROUPS = range(1, 5)  # the groups of the Unit menu that act on the selection
_MOST_CONDITIONS = 60


def the_one_selected(session: Session) -> tuple[Scene, Unit]:
    """For what cannot be done to several at once, and must not be done to just one of them by surprise."""
    if (count := len(session.selected_units)) > 1:
        raise Refusal(f"That is done to one unit at a time, and {count} are selected.")
    return session.selection()


def on_selected(build: Callable[[Unit], Command]) -> Callable[[Session], object]:
    def run(session: Session) -> object:
        _, unit = the_one_selected(session)
        return session.run(replace(build(unit), at=session.selected_at))

    return run


def do_to(session: Session, units: Iterable[Unit], command: UnitCommand) -> object:
    """They are of the selection's encounter."""
    return session.run(for_each(replace(command, at=session.selected_at), [unit.id for unit in units]))


def on_all_selected(command: UnitCommand) -> Callable[[Session], object]:
    return lambda session: do_to(session, session.whole_selection()[1], command)


def _hide_or_reveal(session: Session) -> None:
    """A selection of both kinds is hidden, so that a slip reveals nobody."""
    _, units = session.whole_selection()
    in_sight = [unit for unit in units if not wings.is_hidden(unit)]
    do_to(session, in_sight or units, Hide(0, hidden=bool(in_sight)))


def _places(session: Session) -> Entries:
    scene, units = session.whole_selection()
    for zone in scene.zones.values():
        if elsewhere := [unit for unit in units if unit.zone != zone.id]:
            yield zone.name, partial(do_to, session, elsewhere, Place(0, zone.id))


def _ready_conditions(session: Session) -> Entries:
    """What any of them bears, to be lifted, and then each ready condition that any lacks."""
    scene, units = session.whole_selection()
    bearers = conditions.bearers(scene, units)
    for name, bearing in list(bearers.items())[:_MOST_CONDITIONS]:
        yield f"Lift {brief(name)}", partial(do_to, session, bearing, LiftCondition(0, name))
    for name in sorted(filter(None, conditions.known(scene)), key=fold)[:_MOST_CONDITIONS]:
        bearing_it = {unit.id for unit in bearers.get(name, ())}
        if lacking := [unit for unit in units if unit.id not in bearing_it]:
            yield brief(name), partial(do_to, session, lacking, SetCondition(0, name, exact=True))
    yield "Other…", partial(_conditions, session)


def waiting_in_view(scene: Scene) -> list[int]:
    """All who wait but the forms that have been left behind."""
    return [id for id, unit in scene.wings.items() if not unit.is_past]


def _select_neighbour(session: Session, by: int) -> None:
    ids = list(session.scene.units) + waiting_in_view(session.scene)
    if session.selected in ids:
        session.select(ids[(ids.index(session.selected) + by) % len(ids)])
    elif ids:
        session.select(ids[0])


def _groups_to_select(session: Session) -> Entries:
    scene = session.scene
    units = scene.units.values()
    groups = [
        ("Everyone", list(scene.units)),
        ("The Party", [unit.id for unit in units if scene.in_party(unit)]),
        ("The Allies", [unit.id for unit in units if unit.side == "ally"]),
        ("The Enemies", [unit.id for unit in units if unit.side == "enemy"]),
        ("The Hidden", [unit.id for unit in units if unit.hidden]),
        ("Those in the Wings", [id for id, unit in scene.wings.items() if not unit.form_of]),
        ("The Fallen", [unit.id for unit in units if not scene.standing(unit)]),
    ]
    for id, zone in scene.zones.items():
        groups.append((f"All in {zone.name}", [unit.id for unit in units if unit.zone == id]))
    for text, ids in groups:
        if ids:
            yield text, partial(session.select_several, ids)
    if session.selected:
        yield "Nobody", partial(session.select, 0)


def unit_menu(session: Session, parent: QWidget, where: QPoint) -> None:
    """With several selected, it holds only what can be done to them all."""
    menu = QMenu(parent)
    rows = suited(session, (row for row in session.action_list if row.menu == "Unit"))
    if (count := len(session.selected_units)) > 1:
        rows = [row for row in rows if row.for_several]
        menu.addAction(f"{count} units").setEnabled(False)
    show_ticks(session, rows)
    for group in _CONTEXT_GROUPS:
        menu.addSeparator()
        menu.addActions([session.actions[row.id] for row in rows if row.group == group])
    menu.addSeparator()
    menu.addAction(session.actions["select-units"])
    popup(menu, where)


def _add(session: Session) -> None:
    from gm_companion.ui.dialogs.add_unit import AddUnitDialog

    AddUnitDialog(session)


def _conditions(session: Session) -> None:
    from gm_companion.ui.dialogs.condition import ConditionDialog

    ConditionDialog(session)


def _new_counter(session: Session) -> None:
    from gm_companion.ui.dialogs.counter import CounterDialog

    scene, unit = the_one_selected(session)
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
    Action(
        "condition",
        "Unit",
        "Conditions…",
        run=_conditions,
        keys="Ctrl+Shift+C",
        group=1,
        short="Conditions",
        for_several=True,
    ),
    Action(
        "ready-condition",
        "Unit",
        "Give or Lift",
        group=1,
        short="Condition",
        entries=_ready_conditions,
        for_several=True,
    ),
    Action("new-counter", "Unit", "New Counter…", run=_new_counter, group=1),
    Action("refill", "Unit", "Refill Counters and Uses", run=on_all_selected(Refill(0)), group=1, for_several=True),
    Action("place-unit", "Unit", "Place In", group=3, short="Place", entries=_places, for_several=True),
    Action("act", "Unit", "Have It Act Now", run=on_selected(lambda unit: Act(unit.id)), keys="Ctrl+Shift+A", group=3),
    Action(
        "hide-unit",
        "Unit",
        "Hide or Reveal",
        run=_hide_or_reveal,
        keys="Ctrl+Shift+H",
        group=3,
        short="Hide",
        for_several=True,
    ),
    Action("copy-unit", "Unit", "Copy", run=on_selected(lambda unit: CopyUnit(unit.id)), keys="Ctrl+D", group=4),
    Action("save-unit", "Unit", "Save to the Library", run=on_selected(lambda unit: SaveUnit(unit.id)), group=4),
    Action(
        "remove-unit", "Unit", "Remove", run=on_all_selected(RemoveUnit(0)), keys="Ctrl+Del", group=4, for_several=True
    ),
    Action("select-units", "Unit", "Select", group=5, entries=_groups_to_select),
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
