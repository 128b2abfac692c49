"""The Unit menu's entries for waiting in the wings, and for forms."""

from functools import partial

from gm_companion.model import limits
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.events import Arrive, ChangeForm
from gm_companion.model.commands.several import for_each
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.events import wings
from gm_companion.model.fields import Whole, setting
from gm_companion.model.refusal import Refusal
from gm_companion.ui.actions.units import do_to, on_selected, the_one_selected
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.session import Session

_ROUNDS_OFFERED = 4


def _ask_round(session: Session, first: int) -> None:
    from gm_companion.ui.forms.ask import Ask

    scene, units = session.whole_selection()
    ids, at = [unit.id for unit in units], scene.encounter.id
    Ask(
        parent=session.host.window(),
        session=session,
        title="Wait in the Wings",
        asked=[(setting("round", "Until round", Whole(1, limits.ROUNDS)), str(first))],
        build=lambda values: for_each(SetUnit(0, {"arrives": str(values["round"])}, at=at), ids),
    )


def arrivals(session: Session) -> Entries:
    """When the selected units could arrive."""
    from gm_companion.ui.dialogs.events.likely import next_rounds

    scene, units = session.whole_selection()
    need_encounter(scene)

    def arriving(when: str) -> partial[object]:
        return partial(do_to, session, units, SetUnit(0, {"arrives": when}))

    rounds = next_rounds(scene.encounter.round, _ROUNDS_OFFERED)
    for round in rounds:
        yield f"Until Round {round}", arriving(str(round))
    yield "Until Another Round…", partial(_ask_round, session, rounds.stop)
    yield "Until I Call", arriving("call")
    if scene.encounter.phase == "setup" and any(unit.arrives for unit in units):
        yield "Not at All: There from the Start", arriving("start")


def _bring_in(session: Session) -> None:
    waiting = [unit for unit in session.whole_selection()[1] if unit.waits and not unit.form_of]
    if not waiting:
        raise Refusal("Select a unit that waits in the wings first.")
    do_to(session, waiting, Arrive(0))


def _give_form(session: Session) -> None:
    from gm_companion.ui.dialogs.events.next_form import ask_next_form

    scene, unit = the_one_selected(session)
    need_encounter(scene)
    if session.selected_at:
        raise Refusal(f"Open {scene.encounter.name} first.")
    ask_next_form(session, unit.id)


def _any_can_arrive(session: Session) -> bool:
    return any(unit.waits and not unit.form_of for unit in session.whole_selection()[1])


def _is_no_form(session: Session) -> bool:
    return not any(unit.form_of for unit in session.whole_selection()[1])


def _could_have_forms(session: Session) -> bool:
    scene, unit = session.selection()
    return not scene.in_party(unit)


def _has_a_form_to_take(session: Session) -> bool:
    scene, unit = session.selection()
    return not unit.waits and bool(wings.forms_of(scene, unit.id))


ACTIONS = (
    Action(
        "bring-in",
        "Unit",
        "Bring In Now",
        run=_bring_in,
        keys="Ctrl+Shift+B",
        group=3,
        for_several=True,
        suits=_any_can_arrive,
    ),
    Action("wings", "Unit", "Wait in the Wings", group=3, entries=arrivals, for_several=True, suits=_is_no_form),
    Action("give-form", "Unit", "Give It a Next Form…", run=_give_form, group=3, suits=_could_have_forms),
    Action(
        "take-form",
        "Unit",
        "Take Its Next Form",
        run=on_selected(lambda unit: ChangeForm(unit.id)),
        group=3,
        suits=_has_a_form_to_take,
    ),
)
