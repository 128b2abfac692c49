"""Waiting for a player's dice, and taking them."""

from msgspec.structs import replace

from gm_companion.model.command import Command, Reply
from gm_companion.model.dice.calls import Awaited, Call, Called, Rolled
from gm_companion.model.dice.source import read_face
from gm_companion.model.messages import message
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

THREAD = "held roll"
"""Makes a roll and all that settles it one undo step."""


def awaited_in(scene: Scene) -> Awaited:
    if scene.encounter.awaited is None:
        raise Refusal("Nobody's dice are being waited for.")
    return scene.encounter.awaited


def told(scene: Scene, call: Call) -> Reply:
    return {
        "unit": scene.name(scene.units[call.unit]),
        "what": call.what,
        "dice": "d100" if call.is_percentile else f"{call.count}d{call.sides}",
        "modifier": call.modifier,
    }


class AwaitDice(Command, frozen=True):
    """Only `awaited_dice.py` makes one."""

    awaited: Awaited
    title: str = ""
    continues: bool = False

    def run(self, scene: Scene) -> Reply:
        call = self.awaited.calls[0]
        scene.edit(scene.encounter, awaited=self.awaited)
        scene.step.set_title(self.title or f"{scene.name(scene.units[call.unit])}'s {call.what}")
        if self.continues:
            scene.step.continue_thread(THREAD, leave_open=True)
        scene.step.leave_open(THREAD)
        return {"held": True, "waiting_for": "dice", "calls": [told(scene, each) for each in self.awaited.calls]}


class GiveDice(Command, frozen=True):
    """Answers one of the calls with the faces in `dice`, with a `total`, or with neither by having the app roll.

    `awaited_dice.py` then runs the command that waits.
    """

    call: int = 0  # which, by its place among them
    total: int | None = None  # called out by the player, modifier included
    double: bool = False
    all: bool = False  # the app rolls for every call that waits

    def answers(self, scene: Scene) -> list[Rolled]:
        calls = awaited_in(scene).calls
        if not 0 <= self.call < len(calls):
            raise Refusal(f"There is no roll {self.call + 1} waiting.")
        call = calls[self.call]
        if self.total is not None and self.dice:
            raise Refusal("Give the faces or a total, and not both.", field="total")
        if self.total is not None:
            return [_from_total(scene, call, self.total, double=self.double)]
        if self.dice:
            return [_typed(call, _faces(call, self.dice))]
        return [_by_the_app(scene, each) for each in (calls if self.all else (call,))]


def _by_the_app(scene: Scene, call: Call) -> Rolled:
    faces = scene.dice.follow_up(call.count, call.sides)
    return Rolled(call.sides, faces, typed=False, unit=call.unit, purpose=call.purpose)


def _typed(call: Call, faces: tuple[int, ...]) -> Rolled:
    return Rolled(call.sides, faces, typed=True, unit=call.unit, purpose=call.purpose, asked=True)


def _faces(call: Call, given: tuple[int, ...]) -> tuple[int, ...]:
    if call.is_percentile and len(given) == 1:
        tens, ones = divmod(read_face(given[0], 100) % 100, 10)
        return tens or 10, ones or 10
    if len(given) != call.count:
        raise Refusal(f"{call.what} takes {call.count} d{call.sides}, and {len(given)} are given.", field="dice")
    return tuple(read_face(face, call.sides) for face in given)


def _from_total(scene: Scene, call: Call, total: int, *, double: bool) -> Rolled:
    pips = total - call.modifier
    if call.is_percentile:
        return _typed(call, _faces(call, (total,)))
    if not call.count <= pips <= call.count * call.sides:
        dice = f"{call.count}d{call.sides}"
        raise Refusal(f"{dice} with a modifier of {call.modifier:+} cannot total {total}.", field="total")
    if double and not (call.has_doubles and pips % 2 == 0):
        raise Refusal(f"A double with a modifier of {call.modifier:+} cannot total {total}.", field="total")
    if call.count == 1 or double or pips in (call.count, call.count * call.sides):  # the total tells the faces
        return _typed(call, (pips // call.count,) * call.count)
    if total in call.needs_faces_at:
        scene.refuse(message("faces-matter", total=total))
    return replace(_typed(call, ()), called=Called(call.count, pips))


class WithdrawRoll(Command, frozen=True):
    """The command that waits for dice is dropped, and nothing of it is done."""

    def run(self, scene: Scene) -> None:
        awaited_in(scene)
        scene.edit(scene.encounter, awaited=None)
        scene.step.set_title("withdraw the roll")
        scene.step.continue_thread(THREAD, leave_open=scene.game.waiting(scene))
        scene.say("cancel")
