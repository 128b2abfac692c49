"""The Fight menu, which works the tray."""

from datetime import date
from functools import partial

from gm_companion.model import turns
from gm_companion.model.commands.fight import Finish, Next, Start
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.records import Night
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.tray.panel import tray_of

_CHOICE_DIGITS = range(1, 10)


def _advance(session: Session) -> None:
    if session.scene.encounter.phase != "setup":
        session.run(Next())
    elif session.ui.starting:
        tray = tray_of(session)
        tray.throw(lambda: Start(dice=tray.entry.dice()), session.ui.starting, partial(_offer_night, session))
    else:
        session.run(Start(), then=partial(_offer_night, session))


def _offer_night(session: Session) -> None:
    nights = session.campaign.state.of(Night)
    today = date.today().isoformat()
    night = nights.get(session.scene.campaign.night)
    if night is None or (night.date and night.date < today):
        begin = partial(session.run, SaveRecord(Night(name=f"Night {len(nights) + 1}", date=today)))
        session.noticed.emit(Notice("The journal has no game night for today.", offers=(("Begin one", begin),)))


def _finish(session: Session) -> None:
    turns.need_fight(session.scene)
    tray = tray_of(session)
    tray.throw(lambda: Finish(hold=True, dice=tray.entry.dice()), session.ui.turn(session).finishing)


def _choice(number: int) -> Action:
    return Action(
        f"choice-{number}",
        "",  # in no menu
        f"Tray Choice {number}",
        run=lambda session: tray_of(session).choose(number),
        keys=f"Alt+{number}",
    )


def actions(session: Session) -> list[Action]:
    return [
        Action(
            "next", "Fight", f"Start the Fight, or End the {session.game.turn_word.title()}", run=_advance, keys="F5"
        ),
        Action(
            "roll",
            "Fight",
            "Roll, or Take the Tray's First Choice",
            run=lambda session: tray_of(session).roll(),
            keys="F6",
            group=2,
        ),
        Action(
            "target", "Fight", "Next Target", run=lambda session: tray_of(session).next_target(), keys="F7", group=2
        ),
        Action(
            "type-dice",
            "Fight",
            "Type Real Dice",
            run=lambda session: tray_of(session).entry.take_focus(),
            keys="F8",
            group=2,
        ),
        Action(
            "real-dice",
            "Fight",
            "Always Ask for Real Dice",
            run=lambda session: tray_of(session).entry.real.toggle(),
            group=2,
            checked=lambda session: session.settings.flag("real-dice"),
        ),
        Action(
            "apply-prompt",
            "Fight",
            "Apply What Waits for the GM",
            run=lambda session: tray_of(session).prompts.apply(),
            keys="F9",
            group=3,
        ),
        Action(
            "dismiss-prompt",
            "Fight",
            "Dismiss It",
            run=lambda session: tray_of(session).prompts.dismiss(),
            keys="Shift+F9",
            group=3,
        ),
        Action(
            "next-prompt",
            "Fight",
            "Show the Next That Waits",
            run=lambda session: tray_of(session).prompts.show_another(),
            keys="Ctrl+F9",
            group=3,
        ),
        Action(
            "finish",
            "Fight",
            "Finish the Fight",
            run=_finish,
            keys="Ctrl+F5",
            group=9,
            short="Finish",
        ),
        Action(
            "secret",
            "Fight",
            "Roll in Secret",
            run=lambda session: tray_of(session).entry.secret.toggle(),
            keys="Alt+S",
            group=2,
        ),
        *map(_choice, _CHOICE_DIGITS),
    ]


def tab_action(index: int, text: str, keys: str) -> Action:
    return Action(
        f"tray-{index}",
        "Fight",
        f"Tray: {text}",
        run=lambda session: tray_of(session).show_tab(index),
        keys=keys,
        group=4,
    )
