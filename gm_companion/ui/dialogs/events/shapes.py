"""The common shapes that a new event starts from."""

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Condition, Harm, Hazard
from gm_companion.model.events.records import ON_CALL, Cue, Event
from gm_companion.model.names import Namer
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.events.event import EventForm, open_event


def _begun(form: EventForm, name: str) -> Event:
    """Under a name that is free, for the next round."""
    free = Namer(event.name for event in form.stage.encounter.events).next(name)
    return form.with_moment(Event(name=free), "round")


def new_wave(session: Session) -> None:
    """Of the selected units that wait for a call or, with none, of all who do and whom no event brings."""
    form = EventForm(session)
    stage = form.stage
    brought = {id for event in stage.encounter.events if not event.is_over for id in event.arrivals}
    on_call = [id for id, unit in stage.wings.items() if unit.arrives == ON_CALL and not unit.form_of]
    arrivals = list(filter(session.is_selected, on_call)) or [id for id in on_call if id not in brought]
    open_event(form, replace(_begun(form, "Wave"), arrivals=tuple(arrivals)))


def _does_harm(hazard: Condition) -> bool:
    return any(isinstance(effect, Harm) for ability in hazard.abilities for effect in ability.effects)


def new_hazard(session: Session) -> None:
    form = EventForm(session)
    ready = conditions.known(form.stage, terrain=True).values()
    hazard = max(ready, key=_does_harm, default=Condition("New hazard"))
    event = replace(_begun(form, "Hazard"), effects=(Hazard(condition=hazard),), zone=form.likely.zone)
    open_event(form, event)


def new_reminder(session: Session) -> None:
    form = EventForm(session)
    open_event(form, _begun(form, "Reminder"))
    form.ask_for("note")


def new_for_clock(session: Session, clock: int) -> None:
    form = EventForm(session)
    open_event(form, replace(_begun(form, "Time is up"), cue=Cue("clock", clock=clock)))
