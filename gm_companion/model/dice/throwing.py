"""Whose dice: getting each call its roll, from what was typed ahead, from its player or from the app."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.dice import answers
from gm_companion.model.dice.calls import ONLY_SHOT, Call, Rolled
from gm_companion.model.dice.source import NotedDice
from gm_companion.model.messages import message

if TYPE_CHECKING:
    from gm_companion.model.records import Character
    from gm_companion.model.scene import Scene


def roller_of(scene: "Scene", call: Call) -> "Character | None":
    unit = scene.units.get(call.unit)
    return scene.characters.get(unit.character if unit else call.unit)


def roller_name(scene: "Scene", call: Call) -> str:
    roller = roller_of(scene, call)
    return roller.name if roller else "Someone"


def _as_kept(scene: "Scene", call: Call) -> Call:
    """A unit that this very command adds is not there while it waits, so a party member's call names its character."""
    if call.shot is None and scene.shot != ONLY_SHOT:
        call = replace(call, shot=scene.shot)
    unit = scene.units.get(call.unit)
    first_new = scene.state.campaign.next_id
    if unit and unit.character < first_new <= unit.id:
        call = replace(call, unit=unit.character)
    return replace(call, secret=True) if scene.step.blind else call


def _can_wait(scene: "Scene", call: Call) -> bool:
    is_new = call.unit >= scene.state.campaign.next_id
    return scene.step.asks_for_dice and not is_new and roller_of(scene, call) is not None


def _is_theirs(scene: "Scene", call: Call) -> bool:
    """A roll that the GM or a condition keeps secret is never a player's to make."""
    roller = roller_of(scene, call)
    return roller is not None and roller.rolls_at_table and not call.secret


def _need_possible(scene: "Scene", call: Call, rolled: Rolled) -> None:
    total = rolled.pips + call.modifier
    if rolled.called and rolled.double:
        scene.refuse(message("no-such-double", modifier=call.modifier, total=total))
    elif rolled.called and not call.can_show(rolled.pips):
        scene.refuse(message("no-such-total", modifier=call.modifier, total=total))


def _take_total(scene: "Scene", dice: NotedDice, call: Call) -> None:
    """A total that came with the command is for its first roll."""
    said = dice.called
    if said and answers.is_a_total(call, said):
        dice.drop_called()
        read = answers.overridden_double if answers.is_impossible_double(call, said) else answers.from_total
        dice.first = replace(read(call, said), asked=False)
        _need_possible(scene, call, dice.first)  # now, and not when the rest of a group have rolled
    dice.called = None


def _with_faces(scene: "Scene", dice: NotedDice, calls: Sequence[Call], rolls: Sequence[Rolled]) -> list[Rolled]:
    """Where a total was called at which the faces matter, they are asked for next. That may be declined."""
    lacking = {}
    for place, (call, rolled) in enumerate(zip(calls, rolls, strict=True)):
        if not rolled.called:
            continue
        total = rolled.pips + call.modifier
        _need_possible(scene, call, rolled)
        if not rolled.double and total in call.needs_faces_at and _can_wait(scene, call):
            lacking[place] = replace(call, purpose="faces", called=total)
    found = dict(zip(lacking, dice.faces_behind(list(lacking.values())), strict=True))
    return [found.get(place, rolled) for place, rolled in enumerate(rolls)]


def throw(scene: "Scene", calls: Sequence[Call], *, main: bool) -> list[Rolled]:
    dice = scene.dice
    if not (calls and isinstance(dice, NotedDice)):
        return dice.answer(calls, main=main)
    calls = [_as_kept(scene, call) for call in calls]
    if main and dice.real and scene.step.asks_for_dice:  # the dice that were not typed are their owners'
        calls = [replace(call, takes_some_faces=True) for call in calls]
        main = False
    if dice.called and dice.called.alone:
        calls = [replace(calls[0], needs_faces_at=()), *calls[1:]]
    _take_total(scene, dice, calls[0])
    asked = {call.unit for call in calls if _can_wait(scene, call) and (dice.asks_all or _is_theirs(scene, call))}
    return _with_faces(scene, dice, calls, dice.answer(calls, main=main, at_table=asked))
