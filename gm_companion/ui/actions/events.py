"""The Fight menu's entries for events, clocks and the objective."""

from functools import partial

from gm_companion.model.commands.events import Tick
from gm_companion.model.names import brief
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.session import Session


def _shapes(session: Session) -> Entries:
    from gm_companion.ui.dialogs.events import next_form, shapes

    yield "A Wave…", partial(shapes.new_wave, session)
    yield "A Second Form…", partial(next_form.ask_next_form, session)
    yield "A Hazard…", partial(shapes.new_hazard, session)
    yield "A Reminder, or Anything Else…", partial(shapes.new_reminder, session)


def _new_clock(session: Session) -> None:
    from gm_companion.ui.dialogs.events.clock import edit_clock

    edit_clock(session)


def _objective(session: Session) -> None:
    from gm_companion.ui.dialogs.events.objective import edit_objective

    edit_objective(session)


def _clocks_to_fill(session: Session) -> Entries:
    for clock in session.scene.encounter.clocks:
        yield f"{brief(clock.name)} ({clock.filled} of {clock.steps})", partial(session.run, Tick(clock.id))
    yield "New Clock…", partial(_new_clock, session)


ACTIONS = (
    Action("new-event", "Fight", "New Event", group=5, short="+ Event", entries=_shapes),
    Action("new-clock", "Fight", "New Clock…", run=_new_clock, group=5, short="+ Clock"),
    Action("fill-clock", "Fight", "Fill a Step Of", group=5, entries=_clocks_to_fill),
    Action("objective", "Fight", "Objective…", run=_objective, group=5, short="Objective"),
)
