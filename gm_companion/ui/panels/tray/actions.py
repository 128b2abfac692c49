"""The Fight menu, which works the tray."""

from datetime import date
from functools import partial

from gm_companion.model import turns
from gm_companion.model.commands.fight import Finish, Next, Start
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.unit_fields import OWN_DICE
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.records import Night
from gm_companion.ui.actions.units import do_to
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.tray.panel import tray_of

_CHOICE_DIGITS = range(1, 10)


def _advance(session: Session) -> None:
    if session.scene.encounter.awaited:
        tray_of(session).take_focus()
    turns.need_no_awaited_dice(session.scene)
    if session.scene.encounter.phase != "setup":
        session.run(Next())
    elif session.ui.rolls_to_start:
        tray_of(session).throw(Start, partial(_offer_night, session))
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
    tray_of(session).throw(partial(Finish, hold=True))


def _ask_all(session: Session) -> None:
    entry = tray_of(session).entry
    entry.ask_all(on=not entry.asks_all)
    session.say("The next roll will ask for each unit's dice." if entry.asks_all else "The next roll is as usual.")


def _switch_own_dice(session: Session) -> None:
    """All who are selected follow the one whose tick the menu shows."""
    scene, units = session.whole_selection()
    has_own = _has_own_dice(session)
    if do_to(session, units, SetUnit(0, {OWN_DICE: "no" if has_own else "yes"})):
        who = f"{scene.name(units[0])} now rolls" if len(units) == 1 else f"{len(units)} units now roll"
        session.say(f"{who} {'in the app' if has_own else 'at the table'}.")


def _has_own_dice(session: Session) -> bool:
    scene = session.scene_at(session.selected_at)
    unit = scene.anyone(session.selected)
    return unit is not None and scene.characters[unit.character].rolls_at_table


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
            run=lambda session: tray_of(session).take_focus(),
            keys="F8",
            group=2,
        ),
        Action("ask-all", "Fight", "Ask for All Dice of the Next Roll", run=_ask_all, keys="Shift+F8", group=2),
        Action(
            "party-dice",
            "Fight",
            "The Party Rolls Its Own Dice",
            run=lambda session: tray_of(session).entry.switch_party(),
            group=2,
            checked=lambda session: session.scene.campaign.party_rolls_at_table,
        ),
        Action(
            "own-dice",
            "Unit",
            "Rolls Its Own Dice",
            run=_switch_own_dice,
            group=2,
            checked=_has_own_dice,
            for_several=True,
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
            "put-off",
            "Fight",
            "Put Off the Event",
            run=lambda session: tray_of(session).prompts.put_off(),
            keys="Ctrl+Shift+F9",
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
