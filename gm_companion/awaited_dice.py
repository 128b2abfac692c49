"""Running a command that may have to wait for a player's dice.

Nothing of such a command is done meanwhile. It is kept with all that has been rolled for it, and when the dice come in
it is run again from its start with those rolls. So any roll, however deep in the rules, can wait across a restart.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model import turns
from gm_companion.model.command import Command, Interrupted, Outcome, calls_to_come, execute, look
from gm_companion.model.commands.awaited import THREAD, AwaitDice, GiveDice, awaited_in
from gm_companion.model.dice.calls import Answered, Awaited
from gm_companion.model.dice.source import Chance, Dice
from gm_companion.model.log import Entry
from gm_companion.model.records import Prompt
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.steps import unseen_among
from gm_companion.model.state import State
from gm_companion.model.step import Step
from gm_companion.storage.errors import BadRow
from gm_companion.storage.rows import as_json, checksum
from gm_companion.storage.stored_commands import Move, command_of, whole_move


class Played(NamedTuple):
    command: Command | None  # the one that was done, for the history. None if it still waits
    outcome: Outcome


def play(state: State, command: Command, chance: Chance) -> Played:
    if isinstance(command, GiveDice):
        return _resume(state, command, chance)
    try:
        return Played(command, execute(state, command, chance))
    except Interrupted as stop:
        turns.need_no_awaited_dice(look(state, stop.scene.encounter.id))
        return _wait(state, command, stop, chance, answered=(), continues=stop.scene.step.continues == THREAD)


def _checksums(prompts: Iterable[Prompt]) -> list[str]:
    return [str(checksum(as_json(prompt))) for prompt in prompts]


def _questions_answered(state: State, command: Command, scene: Scene) -> tuple[str, ...]:
    """Its own first, then any like it that it has taken along, as with several checks for life or death."""
    place: int | None = getattr(command, "prompt", None)
    if place is None:
        return ()
    before = look(state, scene.encounter.id).encounter.prompts
    own = before[place]
    along = [each for each in reversed(before) if each.kind == own.kind and each not in scene.encounter.prompts]
    return tuple(dict.fromkeys(_checksums((own, *along))))


def _for_its_question(state: State, command: Command, questions: Sequence[str]) -> Command:
    asked = _checksums(look(state, command.at).encounter.prompts)
    for question in questions:
        if question in asked:
            return replace(command, prompt=asked.index(question))
    raise Refusal("The question that this roll answers is no longer asked. Withdraw the roll.")


def _wait(
    state: State, command: Command, stop: Interrupted, chance: Chance, *, answered: Sequence[Answered], continues: bool
) -> Played:
    here = stop.scene.encounter.id
    awaited = Awaited(
        command=as_json(whole_move(command)),
        calls=(*stop.calls, *calls_to_come(state, command, stop)),
        rolls=stop.rolls,
        questions=_questions_answered(state, command, stop.scene),
        answered=tuple(answered),
        unseen=unseen_among(stop.scene, stop.scene.units),
    )
    waiting = AwaitDice(awaited, title=stop.scene.step.title, continues=continues, at=here)
    return Played(None, execute(state, waiting, chance))


def waiting_command(state: State, awaited: Awaited) -> Command:
    try:
        move = msgspec.json.decode(awaited.command, type=Move)
        command = command_of(move, state, content.command_types(state.game.id))
    except (msgspec.DecodeError, BadRow):
        raise Refusal("The roll that waits can no longer be read. Withdraw it.") from None
    units = look(state, command.at).units
    command = replace(command, revealed=tuple(id for id in awaited.unseen if id in units and not units[id].hidden))
    return _for_its_question(state, command, awaited.questions) if awaited.questions else command


def _resume(state: State, giving: GiveDice, chance: Chance) -> Played:
    scene = state.game.scene_type(state, giving.at, Dice(chance), step=Step(force=giving.force))
    awaited = giving.added_to(scene)
    command = waiting_command(state, awaited)
    command = replace(command, force=command.force or giving.force)
    try:
        outcome = execute(state, command, chance, awaited.rolls, was_awaited=True)
    except Interrupted as stop:
        return _wait(state, command, stop, chance, answered=awaited.answered, continues=True)
    return Played(command, replace(outcome, continues=THREAD))


def story_so_far(state: State, at: int = 0) -> list[Entry]:
    """What the command that waits would have logged by now. None of it is in the log yet."""
    awaited = awaited_in(look(state, at))
    try:
        execute(state, waiting_command(state, awaited), lambda: 0.5, awaited.rolls, was_awaited=True)
    except Interrupted as stop:
        return stop.scene.log.entries
    except Refusal:  # something has changed meanwhile, which the GM is told on giving the dice
        pass
    return []
