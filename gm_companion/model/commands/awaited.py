"""Waiting for a player's dice, and taking them."""

from msgspec.structs import replace

from gm_companion.model.command import Command, Reply
from gm_companion.model.dice import answers
from gm_companion.model.dice.calls import Answered, Awaited, Call, CalledOut, Rolled
from gm_companion.model.dice.d100 import percentile
from gm_companion.model.dice.throwing import roller_name
from gm_companion.model.messages import message
from gm_companion.model.names import brief, possessive
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

THREAD = "held roll"
"""Makes a roll and all that settles it one undo step."""


def awaited_in(scene: Scene) -> Awaited:
    if scene.encounter.awaited is None:
        raise Refusal("Nobody's dice are being waited for.")
    return scene.encounter.awaited


def calls_told(scene: Scene, awaited: Awaited | None) -> list[Reply]:
    """For a reply."""
    told = []
    for call in awaited.calls if awaited else ():
        each = {"unit": roller_name(scene, call), "what": call.what, "dice": call.dice, "modifier": call.modifier}
        told.append(each if call.called is None else each | {"called": call.called})
    return told


def dice_given(answer: Answered) -> str:
    """As they could be typed again, such as `9 8` or `=17`."""
    call, rolled = answer.call, answer.rolled
    if call.is_percentile:
        return str(percentile(rolled.faces))
    return f"={rolled.pips + call.modifier}" if rolled.called else " ".join(map(str, rolled.faces))


def answers_told(scene: Scene, awaited: Awaited | None) -> list[Reply]:
    """For a reply."""
    return [
        {"unit": roller_name(scene, each.call), "what": each.call.what, "dice": dice_given(each)}
        for each in (awaited.answered if awaited else ())
    ]


def why_play_waits(scene: Scene) -> str:
    """Such as `waiting for Aoi's Evade`. Empty if no dice are awaited."""
    if scene.encounter.awaited is None:
        return ""
    first, *others = scene.encounter.awaited.calls
    more = f", and {len(others)} more" if others else ""
    return f"waiting for {possessive(brief(roller_name(scene, first)))} dice: {brief(first.what)}{more}"


class AwaitDice(Command, frozen=True):
    """Only `awaited_dice.py` makes one."""

    awaited: Awaited
    title: str = ""
    continues: bool = False

    def run(self, scene: Scene) -> Reply:
        call = self.awaited.calls[0]
        scene.edit(scene.encounter, awaited=self.awaited)
        scene.step.set_title(self.title or f"{possessive(roller_name(scene, call))} {call.what}")
        if self.continues:
            scene.step.continue_thread(THREAD, leave_open=True)
        scene.step.leave_open(THREAD)
        calls, given = calls_told(scene, self.awaited), answers_told(scene, self.awaited)
        return {"held": True, "waiting_for": "dice", "calls": calls, "given": given}


class GiveDice(Command, frozen=True):
    """Answers one of the calls with the faces in `dice`, with a `called` total, or with neither by having the app roll.

    `awaited_dice.py` then runs the command that waits.
    """

    call: int = 0  # which, by its place among them
    all: bool = False  # the app rolls for every call that waits
    again: bool = False  # it corrects an answer, and `call` is a place among those

    def _call_in(self, awaited: Awaited) -> Call:
        calls = [each.call for each in awaited.answered] if self.again else awaited.calls
        if not 0 <= self.call < len(calls):
            raise Refusal(f"There is no roll {self.call + 1} {'to correct' if self.again else 'waiting'}.")
        return calls[self.call]

    def answers(self, scene: Scene) -> list[Answered]:
        call = self._call_in(awaited_in(scene))
        if self.called and self.dice:
            raise Refusal("Give the faces or a total, and not both.", field="total")
        if self.called:
            return [Answered(call, answers.from_total(call, self.called))]
        if len(self.dice) == 1 and answers.can_only_be_a_total(call, self.dice[0]):
            return [Answered(call, answers.from_total(call, CalledOut(self.dice[0])))]
        if call.damage and len(self.dice) > call.count and not self.again:
            count, sides = call.damage
            # Its modifier is not known before the hit, so no total could be read for it.
            damage = Call(unit=call.unit, purpose="damage", what="Damage", count=count, sides=sides, needs_faces=True)
            damage = replace(damage, other=call.other, shot=call.shot)
            parts = ((call, self.dice[: call.count]), (damage, self.dice[call.count :]))
            return [Answered(each, answers.from_faces(each, faces)) for each, faces in parts]
        if self.dice:
            return [Answered(call, answers.from_faces(call, self.dice))]
        if self.again:
            raise Refusal("That roll has been made. To correct it, give its faces or its total.", field="dice")
        return [Answered(each, _by_the_app(scene, each)) for each in (awaited_in(scene).calls if self.all else (call,))]

    def added_to(self, scene: Scene) -> Awaited:
        """What waits, with these dice in it."""
        awaited, given = awaited_in(scene), self.answers(scene)
        call, rolled = given[0].call, given[0].rolled
        if self.called and call.called is None and not call.can_show(rolled.pips):  # its roll may come much later
            scene.refuse(message("no-such-total", modifier=call.modifier, total=self.called.total))
        if self.again:
            return _corrected(awaited, self.call, given[0])
        listed = [each for each in given if each.call.called is None]  # faces behind a total belong to its answer
        rolls = (*awaited.rolls, *(each.rolled for each in given))
        return replace(awaited, rolls=rolls, answered=(*awaited.answered, *listed))


def _corrected(awaited: Awaited, place: int, new: Answered) -> Awaited:
    """The new dice take the very place of the old, since a unit's like rolls take their dice in order."""
    answered, rolls = list(awaited.answered), list(awaited.rolls)
    old = answered[place].rolled
    alike_before = sum(each.rolled == old for each in answered[:place])
    places = [at for at, each in enumerate(rolls) if each == old][alike_before:]
    if not places:
        raise Refusal("Those dice are no longer part of the roll that waits.")
    answered[place], rolls[places[0]] = new, new.rolled
    return replace(awaited, rolls=tuple(rolls), answered=tuple(answered))


def _by_the_app(scene: Scene, call: Call) -> Rolled:
    """A total that has been called is not rolled again. It stands without its faces."""
    if call.called is not None:
        return answers.from_total(call, CalledOut(call.called))
    faces = scene.dice.follow_up(call.count, call.sides)
    return Rolled.for_slot(call.slot, faces, typed=False)


class WithdrawRoll(Command, frozen=True):
    """The command that waits for dice is dropped, and nothing of it is done.

    It is a step of its own, so that Undo brings back the wait with all the dice that had been given.
    """

    def run(self, scene: Scene) -> None:
        awaited_in(scene)
        scene.edit(scene.encounter, awaited=None)
        scene.step.set_title("withdraw the roll")
        scene.say("cancel")
