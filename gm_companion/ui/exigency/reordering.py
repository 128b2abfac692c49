"""Rearranging the order by hand."""

from functools import partial
from typing import cast

from gm_companion.model import turns
from gm_companion.model.exigency import order
from gm_companion.model.exigency.commands import Reorder
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.refusal import Refusal
from gm_companion.ui.actions.units import the_one_selected
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session


def reorder(session: Session[Fight], unit: int, other: int, *, after: bool) -> None:
    session.run(Reorder(unit, other, after=after), then=partial(_explain, session, unit, other))


def _explain(session: Session[Fight], id: int, other: int) -> None:
    """The list shows who is still to act first, so a unit does not always land beside the one it was put by."""
    fight = session.scene
    unit, now = fight.units[id], fight.encounter.round
    if id == fight.encounter.active:
        session.say(f"{fight.name(unit)} is acting now, so its new place counts from the next round.")
    elif unit.done == now and (fight.units[other].done != now or other == fight.encounter.active):
        session.say(f"{fight.name(unit)} has had this round's turn, so its new place counts from the next round.")
    elif unit.done != now and fight.units[other].done == now and other != fight.encounter.active:
        session.say(f"{fight.name(unit)} still has this round's turn. Its new place counts from the next round.")


def _shift(any_session: Session, by: int) -> None:
    session = cast(Session[Fight], any_session)
    _, unit = the_one_selected(session)
    fight = session.scene
    turns.need_fight(fight)
    ids = [each.id for each in order.standing_in_order(fight)]
    if unit.id not in ids:
        raise Refusal("That unit is not in the order.")
    to = ids.index(unit.id) + by
    if not 0 <= to < len(ids):
        raise Refusal(f"{fight.name(fight.units[unit.id])} goes {'first' if to < 0 else 'last'} in each round already.")
    reorder(session, unit.id, ids[to], after=by > 0)


ACTIONS = (
    Action("earlier", "Unit", "Earlier in the Order", run=partial(_shift, by=-1), keys="Ctrl+Shift+Up", group=3),
    Action("later", "Unit", "Later in the Order", run=partial(_shift, by=1), keys="Ctrl+Shift+Down", group=3),
)
