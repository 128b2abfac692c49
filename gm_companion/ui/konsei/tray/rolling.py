"""Making a roll from the tray, with the modifier that the GM has set for it."""

from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from gm_companion.model.command import objections_to
from gm_companion.model.konsei.commands import Defend, Rolling
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import Option
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.ui.core.session import Notice
from gm_companion.ui.panels.tray.abilities import rolls_amounts
from gm_companion.ui.panels.tray.panel import Tray

R = TypeVar("R", bound=Rolling | Defend)


def rolls_dice(option: Option) -> bool:
    if option.kind == "move":
        return bool(option.odds)
    if option.known is None or option.begins or option.kind in ("defence", "counter"):
        return False
    test = option.maneuver.test
    if test is None:
        return rolls_amounts(option.maneuver)
    return test.kind in ("chance", "opposed") or bool(option.odds)


def take(tray: Tray[Fight], option: Option) -> None:
    """Takes an option that may need a roll: a maneuver, a move or the answer to a hit."""
    assert isinstance(option.command, Rolling | Defend)
    if option.obstacle:
        anyway = partial(throw, tray, replace(option.command, force=True))
        tray.session.noticed.emit(Notice(option.obstacle, refusal=True, offers=(("Do it anyway", anyway),)))
    else:
        throw(tray, option.command)


def _as_set(tray: Tray[Fight], command: R) -> R:
    made = replace(command, how=Throwing(hold="choice"), mod=tray.entry.mod.value())
    state = tray.session.campaign.state
    if command.force and not set(objections_to(state, tray.entry.given_to(made))) <= set(objections_to(state, command)):
        return replace(made, force=False)  # the GM has not been told of an objection to what they typed
    return made


def throw(tray: Tray[Fight], command: R) -> None:
    tray.throw(partial(_as_set, tray, command))
