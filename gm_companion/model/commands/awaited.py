"""Waiting for a player's dice, and taking them."""

from gm_companion.model.command import Command, Reply
from gm_companion.model.dice import answers
from gm_companion.model.dice.calls import Awaited, Call, CalledOut, Rolled
from gm_companion.model.dice.throwing import roller_name
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Character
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


def why_play_waits(scene: Scene) -> str:
    """Such as `waiting for Aoi's Evade`. Empty if no dice are awaited."""
    if scene.encounter.awaited is None:
        return ""
    first, *others = scene.encounter.awaited.calls
    more = f", and {len(others)} more" if others else ""
    return f"waiting for {brief(roller_name(scene, first))}'s dice: {brief(first.what)}{more}"


class AwaitDice(Command, frozen=True):
    """Only `awaited_dice.py` makes one."""

    awaited: Awaited
    title: str = ""
    continues: bool = False

    def run(self, scene: Scene) -> Reply:
        call = self.awaited.calls[0]
        scene.edit(scene.encounter, awaited=self.awaited)
        scene.step.set_title(self.title or f"{roller_name(scene, call)}'s {call.what}")
        if self.continues:
            scene.step.continue_thread(THREAD, leave_open=True)
        scene.step.leave_open(THREAD)
        return {"held": True, "waiting_for": "dice", "calls": calls_told(scene, self.awaited)}


class GiveDice(Command, frozen=True):
    """Answers one of the calls with the faces in `dice`, with a `called` total, or with neither by having the app roll.

    `awaited_dice.py` then runs the command that waits.
    """

    call: int = 0  # which, by its place among them
    all: bool = False  # the app rolls for every call that waits

    def answers(self, scene: Scene) -> list[Rolled]:
        calls = awaited_in(scene).calls
        if not 0 <= self.call < len(calls):
            raise Refusal(f"There is no roll {self.call + 1} waiting.")
        call = calls[self.call]
        if self.called and self.dice:
            raise Refusal("Give the faces or a total, and not both.", field="total")
        if self.called:
            return [answers.from_total(call, self.called)]
        if call.damage and len(self.dice) > call.count:
            damage = Call(unit=call.unit, purpose="damage", what="Damage", count=call.damage[0], sides=call.damage[1])
            own, rest = self.dice[: call.count], self.dice[call.count :]
            return [answers.from_faces(call, own), answers.from_faces(damage, rest)]
        if self.dice:
            return [answers.from_faces(call, self.dice)]
        return [_by_the_app(scene, each) for each in (calls if self.all else (call,))]


def _by_the_app(scene: Scene, call: Call) -> Rolled:
    """A total that has been called is not rolled again. It stands without its faces."""
    if call.called is not None:
        return answers.from_total(call, CalledOut(call.called))
    faces = scene.dice.follow_up(call.count, call.sides)
    return Rolled(call.sides, faces, typed=False, unit=call.unit, purpose=call.purpose)


class WithdrawRoll(Command, frozen=True):
    """The command that waits for dice is dropped, and nothing of it is done."""

    def run(self, scene: Scene) -> None:
        awaited_in(scene)
        scene.edit(scene.encounter, awaited=None)
        scene.step.set_title("withdraw the roll")
        scene.step.continue_thread(THREAD, leave_open=scene.game.waiting(scene))
        scene.say("cancel")


class SetPartyDice(Command, frozen=True):
    """For every party member, and for whoever joins the party later."""

    at_table: bool

    def run(self, scene: Scene) -> None:
        scene.edit(scene.campaign, party_rolls_at_table=self.at_table)
        for member in scene.of(Character, PARTY).values():
            scene.edit(member, rolls_at_table=self.at_table)
        scene.step.set_title("have the party roll its own dice" if self.at_table else "have the app roll for the party")
