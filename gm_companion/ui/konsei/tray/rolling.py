"""Between the tray's buttons and Konsei's rolls: the odds beforehand, and what the GM typed."""

import re
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.command import objections_to
from gm_companion.model.konsei import plans
from gm_companion.model.konsei.commands import Defend, GroupCheck, Rolling
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Attempt
from gm_companion.model.konsei.resolution import Throwing, one_short
from gm_companion.model.log import signed_terms
from gm_companion.model.messages import in_sentences
from gm_companion.model.names import fold
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.widgets.choices import percent

R = TypeVar("R", Rolling, Defend)

_CALLED = re.compile(r"(?:total|=)?\s*(-?\d{1,4})\s*(d[a-z]*|!)?")


class Preview(Struct, frozen=True):
    attempt: Attempt | None
    objection: str = ""
    odds: str = ""  # empty where no roll is made
    with_fate: str = ""
    working: str = ""


def preview(fight: Fight, command: Rolling) -> Preview:
    """`fight` is a forced scene, which collects what the rules would object to."""
    fight.step.forget_overridden()
    try:
        attempt = command.plan(fight)
    except Refusal as refusal:
        return Preview(None, str(refusal))
    objection = in_sentences(fight.step.overridden)
    if attempt.tn is None and attempt.answer is None:
        return Preview(attempt, objection)
    odds, unit = plans.odds(attempt), fight.units.get(attempt.roll.unit)
    with_fate = f"{percent(odds.with_fate)} with Fate" if unit and fight.fate(unit) else ""
    terms = ", ".join(signed_terms(attempt.roll.terms))
    return Preview(attempt, objection, percent(odds.chance), with_fate, "\n".join(filter(None, (terms, with_fate))))


def _as_typed(tray: Tray[Fight], command: R) -> R:
    """Two numbers are faces. One is a total as called out, with `d` after it for a double."""
    entry = tray.entry
    called = _CALLED.fullmatch(fold(entry.faces.typed().strip()))
    how = Throwing(int(called[1]), bool(called[2]), hold="choice") if called else Throwing(hold="choice")
    typed = replace(command, how=how, dice=() if called else entry.dice(), mod=entry.mod.value())
    state = tray.session.campaign.state
    if command.force and not set(objections_to(state, typed)) <= set(objections_to(state, command)):
        return replace(typed, force=False)  # the GM has not been told of an objection to what they typed
    return typed


def throw(tray: Tray[Fight], command: R, ask: str, objection: str = "") -> None:
    """`ask` names the roll, and is empty where none is made."""
    session = tray.session
    if objection:  # settled first, so that the dice are asked for only if the roll is made
        anyway = partial(throw, tray, replace(command, force=True), ask)
        session.noticed.emit(Notice(objection, True, (("Do it anyway", anyway),)))
        return
    typed = session.guarded(partial(_as_typed, tray, command))
    if typed and _fate_needs_faces(session, typed):
        tray.entry.faces.setText("")
        faces_or_total = partial(_faces_or, tray, command, typed)
        tray.ask(faces_or_total, "One short, and Fate could turn it", otherwise="it stands")
    elif typed:
        tray.throw(partial(_as_typed, tray, command), ask)


def _fate_needs_faces(session: Session[Fight], typed: Rolling | Defend) -> bool:
    if not isinstance(typed, Rolling) or isinstance(typed, GroupCheck) or typed.how.total is None or typed.how.double:
        return False
    attempt = preview(fight := session.planning(), typed).attempt
    return attempt is not None and one_short(fight, attempt, typed.how.total)


def _faces_or(tray: Tray[Fight], command: R, called: R) -> R:
    if not tray.entry.faces.typed().strip():
        return called
    typed, fight = _as_typed(tray, command), tray.session.planning()
    action = preview(fight, called).attempt if isinstance(called, Rolling) else None
    if action and typed.dice:
        total = sum(face or 10 for face in typed.dice[:2]) + plans.called_modifier(fight, action.roll)
        if total != called.how.total:
            raise Refusal(f"Those faces make {total}, not the {called.how.total} that was called.")
    return typed
