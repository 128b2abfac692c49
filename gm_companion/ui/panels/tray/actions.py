"""The Fight menu."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from gm_companion.model import turns
from gm_companion.model.commands.fight import Finish, Next, Start
from gm_companion.model.commands.keeping import Keep
from gm_companion.model.records import Night
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.tray.panel import tray_of

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def _advance(window: "Window") -> None:
    session = window.session
    if session.scene.encounter.phase != "setup":
        session.run(Next())
    elif session.parts.starting:
        tray = tray_of(session)
        tray.throw(lambda: Start(dice=tray.entry.dice()), session.parts.starting, partial(_offer_night, session))
    else:
        session.run(Start(), then=partial(_offer_night, session))


def _offer_night(session: Session) -> None:
    nights, today = session.table.state.of(Night), date.today().isoformat()
    night = nights.get(session.scene.campaign.night)
    if night is None or "" < night.date < today:
        begin = partial(session.run, Keep(Night(name=f"Night {len(nights) + 1}", date=today)))
        session.noticed.emit(Notice("The journal has no game night for today.", offers=(("Begin one", begin),)))


def _finish(window: "Window") -> None:
    session = window.session
    turns.need_fight(session.scene)
    tray = tray_of(session)
    tray.throw(lambda: Finish(hold=True, dice=tray.entry.dice()), session.parts.turn(session.scene).finishing)


def _choice(number: int) -> Action:
    return Action(
        f"choice-{number}",
        "",
        f"Tray Choice {number}",
        lambda window: tray_of(window.session).choose(number),
        f"Alt+{number}",
    )


def actions(session: Session) -> list[Action]:
    return [
        Action("next", "Fight", f"Start the Fight, or End the {session.game.turn_word.title()}", _advance, "F5"),
        Action(
            "roll",
            "Fight",
            "Roll, or Take the Tray's First Choice",
            lambda window: tray_of(window.session).roll(),
            "F6",
            2,
        ),
        Action("target", "Fight", "Next Target", lambda window: tray_of(window.session).next_target(), "F7", 2),
        Action(
            "type-dice", "Fight", "Type Real Dice", lambda window: tray_of(window.session).entry.take_focus(), "F8", 2
        ),
        Action(
            "real-dice",
            "Fight",
            "Always Ask for Real Dice",
            lambda window: tray_of(window.session).entry.real.toggle(),
            group=2,
            checked=lambda window: window.session.settings.flag("real-dice"),
        ),
        Action(
            "apply-prompt",
            "Fight",
            "Apply What Waits for the GM",
            lambda window: tray_of(window.session).prompts.apply(),
            "F9",
            3,
        ),
        Action(
            "dismiss-prompt",
            "Fight",
            "Dismiss It",
            lambda window: tray_of(window.session).prompts.dismiss(),
            "Shift+F9",
            3,
        ),
        Action(
            "finish",
            "Fight",
            "Finish the Fight",
            _finish,
            "Ctrl+F5",
            9,
            "Finish",
        ),
        Action(
            "secret",
            "Fight",
            "Roll in Secret",
            lambda window: tray_of(window.session).entry.secret.toggle(),
            "Alt+S",
            2,
        ),
        *map(_choice, range(1, 10)),
    ]
