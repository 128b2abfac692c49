"""Making a roll from the tray, with whatever the GM typed for it."""

import re
from functools import partial
from typing import Literal, TypeVar

from msgspec.structs import replace

from gm_companion.model.command import objections_to
from gm_companion.model.konsei.ability_odds import place_of
from gm_companion.model.konsei.commands import Defend, GroupCheck, Rolling
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import called_modifier
from gm_companion.model.konsei.options import Option, roll_option
from gm_companion.model.konsei.resolution import Throwing, one_short
from gm_companion.model.names import fold
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.tray.abilities import rolls_amounts
from gm_companion.ui.panels.tray.panel import Tray

R = TypeVar("R", bound=Rolling | Defend)
_Reading = Literal["total", "face", "d100"]
"""What a number that is typed by itself stands for."""

# A total as a player calls it out, and then a mark if it was a double: "14", "total 14", "=14", "14d" or "14!".
_CALLED = re.compile(r"(?:total|=)?\s*(?P<total>-?\d{1,4})\s*(?P<double>d[a-z]*|!)?")


def dice_wanted(option: Option) -> str:
    """Names the dice that taking it rolls. Empty if it rolls none."""
    if option.kind == "move":
        return f"Into {option.name}" if option.odds else ""
    if option.known is None or option.begins or option.kind in ("defence", "counter"):
        return ""
    test = option.maneuver.test
    if test is None:
        return option.name if rolls_amounts(option.maneuver) else ""
    if test.kind == "chance":
        return f"{option.name}, the d100"
    rolls = place_of(option.attempt)[1] if option.attempt and option.kind != "answer" else 1
    faces = "four faces, the user's first" if test.kind == "opposed" else "two faces"
    if rolls > 1:
        return f"{option.name}, {rolls} rolls of {faces}"
    if test.kind == "opposed":
        return f"{option.name}, {faces}"
    return option.name if option.odds else ""


def take(tray: Tray[Fight], option: Option) -> None:
    """Takes an option that may need a roll: a maneuver, a move or the answer to a hit."""
    assert isinstance(option.command, Rolling | Defend)
    test = option.maneuver.test if option.known else None
    reading: _Reading = "total"
    if test and test.kind == "chance":
        reading = "d100"
    elif option.known and test is None:
        reading = "face"
    throw(tray, option.command, dice_wanted(option), option.obstacle, reading)


def _as_typed(tray: Tray[Fight], command: R, reading: _Reading = "total") -> R:
    """Two numbers are faces. One is a total as called out, with `d` after it for a double."""
    entry = tray.entry
    called = _CALLED.fullmatch(fold(entry.faces.typed().strip()))
    if called and reading == "d100" and 1 <= int(called["total"]) <= 100:
        faces = divmod(int(called["total"]) % 100, 10)
        typed = replace(command, how=Throwing(hold="choice"), dice=faces, mod=entry.mod.value())
    elif called and reading == "total":
        how = Throwing(total=int(called["total"]), double=bool(called["double"]), hold="choice")
        typed = replace(command, how=how, dice=(), mod=entry.mod.value())
    else:
        typed = replace(command, how=Throwing(hold="choice"), dice=entry.dice(), mod=entry.mod.value())
    state = tray.session.campaign.state
    if command.force and not set(objections_to(state, typed)) <= set(objections_to(state, command)):
        return replace(typed, force=False)  # the GM has not been told of an objection to what they typed
    return typed


def throw(tray: Tray[Fight], command: R, ask: str, objection: str = "", reading: _Reading = "total") -> None:
    """`ask` names the roll, and is empty where none is made."""
    session = tray.session
    if objection:  # settled first, so that the dice are asked for only if the roll is made
        anyway = partial(throw, tray, replace(command, force=True), ask, reading=reading)
        session.noticed.emit(Notice(objection, refusal=True, offers=(("Do it anyway", anyway),)))
        return
    typed = session.guarded(partial(_as_typed, tray, command, reading))
    if typed and _fate_needs_faces(session, typed):
        tray.entry.faces.setText("")
        faces_or_total = partial(_with_faces_if_typed, tray, command, typed)
        tray.ask(faces_or_total, "One short, and Fate could turn it", otherwise="it stands")
    elif typed:
        tray.throw(partial(_as_typed, tray, command, reading), ask)


def _fate_needs_faces(session: Session[Fight], typed: Rolling | Defend) -> bool:
    if not isinstance(typed, Rolling) or isinstance(typed, GroupCheck) or typed.how.total is None or typed.how.double:
        return False
    fight = session.planning()
    attempt = roll_option(fight, typed).attempt
    return attempt is not None and place_of(attempt)[1] == 1 and one_short(fight, attempt, typed.how.total)


def _with_faces_if_typed(tray: Tray[Fight], command: R, called: R) -> R:
    """The roll with the faces that the GM has now typed, which must make the called total. With none, as called."""
    if not tray.entry.has_dice():
        return called
    typed = _as_typed(tray, command)
    fight = tray.session.planning()
    attempt = roll_option(fight, called).attempt if isinstance(called, Rolling) else None
    if attempt and typed.dice:
        pips = sum(face or 10 for face in typed.dice[:2])  # a d10 shows its ten as 0
        total = pips + called_modifier(fight, attempt.roll)
        if total != called.how.total:
            raise Refusal(f"Those faces make {total}, not the {called.how.total} that was called.")
    return typed
