"""A call for dice in words, and how what is typed for it is being read."""

from gm_companion.model.commands.awaited import GiveDice, dice_given
from gm_companion.model.dice.answers import is_a_total
from gm_companion.model.dice.calls import Answered, Call, Rolled
from gm_companion.model.dice.d100 import percentile
from gm_companion.model.dice.throwing import roller_name
from gm_companion.model.log import signed
from gm_companion.model.names import brief
from gm_companion.model.scene import Scene

_LONGEST_NAME = 40
_MOST_FACES_SHOWN = 12


def dice_words(call: Call) -> str:
    return f"{call.dice} {signed(call.modifier)}" if call.modifier else call.dice


def heading(scene: Scene, call: Call) -> str:
    name = brief(roller_name(scene, call), _LONGEST_NAME)
    if call.called is not None:
        return f"{name} called {call.called}, and Fate could turn it"
    return f"{name} rolls {brief(call.what, _LONGEST_NAME)}: {dice_words(call)}"


def shot_words(call: Call) -> str:
    return call.shot.in_words if call.shot else ""


def short_name(scene: Scene, call: Call) -> str:
    """For its button in a group. The shots of a burst are told apart, as `Wren 2/3`."""
    name = roller_name(scene, call)
    return f"{name} {call.shot.earlier + 1}/{call.shot.of}" if call.shot and call.shot.of > 1 else name


def stakes(call: Call) -> str:
    """For the GM alone."""
    need = "" if call.against is None else f"needs {call.against}"
    reason = f"“{brief(call.reason, 2 * _LONGEST_NAME)}”" if call.reason else ""
    words = ", ".join(filter(None, (reason, shot_words(call), brief(call.about, 2 * _LONGEST_NAME), need)))
    return words[:1].upper() + words[1:]


def placeholder(call: Call) -> str:
    if call.is_percentile:
        return "The number rolled"
    if call.called is not None or call.needs_faces:
        return "The faces"
    return "The face, or = and the total" if call.count == 1 else "The faces, or the total"


def if_left_empty(call: Call) -> str:
    if call.called is not None:
        return "With no faces, Enter lets it stand."
    damage = f"The {call.damage[0]}d{call.damage[1]} of damage may follow the face. " if call.damage else ""
    return f"{damage}With no dice, Enter has the app roll."


def _faces(rolled: Rolled) -> str:
    shown = "".join(f"[{face}]" for face in rolled.faces[:_MOST_FACES_SHOWN])
    return shown if len(rolled.faces) <= _MOST_FACES_SHOWN else f"{shown}…"


def given(answer: Answered) -> str:
    """Such as `✓ 9 8` or `✓ 4 damage`, on the button of one who has rolled."""
    dice = f"✓ {brief(dice_given(answer), _LONGEST_NAME)}"
    return f"{dice} damage" if answer.call.purpose == "damage" else dice


def if_left_as_given(answer: Answered) -> str:
    who = "Given" if answer.rolled.typed else "The app rolled"
    return f"{who}: {brief(dice_given(answer), _LONGEST_NAME)}. Type the dice again to correct that."


def reading(giving: GiveDice, answers: list[Answered]) -> str:
    """Such as `Faces [9][8] +2 = 19`. `answers` are what `giving` comes to."""
    call = answers[0].call
    rolled, *damage = (each.rolled for each in answers)
    if call.is_percentile:
        return f"The d100 shows {percentile(rolled.faces)}"
    if call.purpose == "table":
        return f"Faces {_faces(rolled)}" if rolled.faces else f"A total of {rolled.pips}"
    critical = next((each for low, high, each in call.criticals if low <= rolled.pips <= high), None)
    modifier = call.modifier if critical is None else critical
    notes = []
    if critical is not None:
        notes.append("a critical")
    if call.has_doubles and rolled.double:
        notes.append("a double")
    notes += [f"then {_faces(each)} for damage" for each in damage]
    if giving.called and is_a_total(call, giving.called):
        if call.has_doubles and rolled.called and rolled.pips % 2 == 0 and call.can_show(rolled.pips):
            notes.append(f"no double ({giving.called.total}d is one)")
        words = f"A total of {giving.called.total}, so {_faces(rolled) or f'{rolled.pips} on the dice'}"
    else:
        added = f" {signed(modifier)}" if modifier else ""
        words = f"{'Face' if call.count == 1 else 'Faces'} {_faces(rolled)}{added} = {rolled.pips + modifier}"
    return ", ".join((words, *notes))
