"""What the GM can do to each thing that an encounter has in store."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.model.command import Command
from gm_companion.model.commands import events
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.units import RemoveUnit
from gm_companion.model.events.records import Clock, Event, Objective
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.events.items import Item

PLAY, FILL, EMPTY = "▶", "+", "−"


class Deed(NamedTuple):
    text: str
    run: Callable[[], object]
    sign: str = ""  # of its button on the row itself, if it has one


def _doing(session: Session, text: str, command: Command, sign: str = "") -> Deed:
    return Deed(text, partial(session.run, command), sign)


def _showing(*, shown: bool) -> str:
    return "Hide from the Players" if shown else "Show to the Players"


def edit(session: Session, item: Item) -> None:
    from gm_companion.ui.dialogs.events import clock, event, objective

    match item.record:
        case Objective():
            objective.edit_objective(session)
        case Clock(id=id):
            clock.edit_clock(session, id)
        case Event(id=id):
            event.edit_event(session, id)
        case None:
            _open_sheet(session, session.selected if session.selected in item.units else item.units[0])


def removal(item: Item) -> Command:
    match item.record:
        case Objective():
            return events.SetObjective(None)
        case Clock(id=id):
            return events.RemoveClock(id)
        case Event(id=id):
            return events.RemoveEvent(id)
        case None:
            return for_each(RemoveUnit(0), item.units)


def _open_sheet(session: Session, unit: int) -> None:
    session.select(unit)
    session.host.focus_panel("sheet")


def _when_full(session: Session, clock: Clock) -> None:
    from gm_companion.ui.dialogs.events.shapes import new_for_clock

    new_for_clock(session, clock.id)


def _of_clock(session: Session, clock: Clock) -> Iterator[Deed]:
    yield _doing(session, "Fill a Step", events.Tick(clock.id), FILL)
    yield _doing(session, "Empty a Step", events.Tick(clock.id, -1), EMPTY)
    yield _doing(session, _showing(shown=clock.shown), events.SaveClock(replace(clock, shown=not clock.shown)))
    yield Deed("When It Is Full…", partial(_when_full, session, clock))


def _of_event(session: Session, event: Event) -> Iterator[Deed]:
    if event.is_over:
        yield _doing(session, "Restore", events.DropEvent(event.id, again=True))
        return
    if session.scene.encounter.phase != "setup":
        yield _doing(session, "Play Now", events.Happen(event.id), PLAY)
    if event.stage == "due":
        yield _doing(session, "Put Off", events.PutOff(event.id))
    yield _doing(session, "Drop", events.DropEvent(event.id))


def _of_waiting(session: Session, item: Item) -> Iterator[Deed]:
    """Before the fight the row has no button, whose slip would spoil what has been prepared."""
    scene = session.scene
    sign = PLAY if scene.encounter.phase != "setup" else ""
    if boss := scene.wings[item.units[0]].form_of:
        yield _doing(session, "Change Form Now", events.ChangeForm(boss), sign)
    else:
        yield _doing(session, "Bring In Now", for_each(events.Arrive(0), item.units), sign)


def deeds_for(session: Session, item: Item) -> list[Deed]:
    """The likeliest first."""
    match item.record:
        case Objective() as objective:
            switched = events.SetObjective(replace(objective, shown=not objective.shown))
            own = [_doing(session, _showing(shown=objective.shown), switched)]
        case Clock() as clock:
            own = list(_of_clock(session, clock))
        case Event() as event:
            own = list(_of_event(session, event))
        case None:
            own = list(_of_waiting(session, item))
    if item.record:
        own.append(Deed("Edit…", partial(edit, session, item)))
    if item.units:
        own.append(Deed("Open Sheet", partial(edit, session, replace(item, record=None))))
    return [*own, _doing(session, "Delete" if item.record else "Remove", removal(item))]
