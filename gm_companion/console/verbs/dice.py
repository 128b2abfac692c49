"""The typed lines for players' own dice."""

from gm_companion.console.line import Args
from gm_companion.console.verb import Verb
from gm_companion.model.command import Command
from gm_companion.model.commands.awaited import GiveDice, WithdrawRoll, awaited_in
from gm_companion.model.commands.party import SetPartyDice
from gm_companion.model.dice.calls import CalledOut
from gm_companion.model.dice.throwing import roller_name
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_OTHER_ANSWERS = ("roll", "rest", "withdraw")


def called_out(args: Args) -> CalledOut | None:
    total = args.maybe_number("total")
    double = args.flag("double")
    if total is None and double:
        raise Refusal("double goes with total, when a player calls out a roll.", field="double")
    return None if total is None else CalledOut(total, double)


def _whose(args: Args) -> int:
    """The place of the call that is meant. A unit's first, if it has several."""
    places: dict[str, int] = {}
    for place, call in enumerate(awaited_in(args.scene).calls):
        places.setdefault(roller_name(args.scene, call), place)
    return args.option("for", places, 0)


def _whose_again(args: Args) -> int:
    """The place of the answer that is meant: the latest, or that unit's latest."""
    answered = awaited_in(args.scene).answered
    if not answered:
        raise Refusal("No dice have been given yet, so there are none to correct.", field="again")
    places = {roller_name(args.scene, each.call): place for place, each in enumerate(answered)}
    return args.option("for", places, len(answered) - 1)


def _dice(args: Args) -> Command:
    again = args.flag("again")
    call = _whose_again(args) if again else _whose(args)
    if args.words and args.words[0].text[:1].isdigit():
        args.values["dice"] = args.word("faces", last=True)
    called = called_out(args)
    if called or "dice" in args.values:
        return GiveDice(call, again=again, called=called)
    answer = args.among("faces", *_OTHER_ANSWERS)
    return WithdrawRoll() if answer == "withdraw" else GiveDice(call, all=answer == "rest", again=again)


VERBS: tuple[Verb[Command, Scene], ...] = (
    Verb(
        "dice",
        "FACES|roll|rest|withdraw [total=N] [double=yes] [for=UNIT] [again=yes]",
        "Give the dice that are waited for, or have the app roll them",
        _dice,
    ),
    Verb(
        "own-dice",
        "on|off",
        "Have the whole party roll at the table, or in the app",
        lambda args: SetPartyDice(at_table=args.among("switch", "on", "off") == "on"),
    ),
)
