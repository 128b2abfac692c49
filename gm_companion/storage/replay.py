"""Playing steps again, in memory, with the commands and dice that they had."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_companion import content
from gm_companion.model.command import Command, Outcome, execute
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State
from gm_companion.storage import stored_commands
from gm_companion.storage.faults import changes_to
from gm_companion.storage.reader import Reader


class Replayed(NamedTuple):
    step: int
    command: Command
    rolls: tuple[Rolled, ...]
    outcome: Outcome


def _no_more_dice() -> float:
    raise Refusal("This step now needs more dice than were rolled for it.")


def state_before(reader: Reader, step: int) -> State:
    with reader.reading():
        return State(reader.game, reader.load).after(changes_to(reader, step - 1))


def replay(reader: Reader, first: int) -> Iterator[Replayed]:
    """Each command from that step to the last in force."""
    state = state_before(reader, first)
    kinds = content.command_types(reader.game.id)
    for number in range(first, reader.step + 1):
        with reader.reading():
            step = reader.read_step(number)
            if not step.commands:
                raise Refusal(f'"{step.title}" was saved by an earlier version, which kept no commands to play again.')
            moves = stored_commands.read_moves(step.commands)
        for move in moves:
            with reader.reading():
                command = stored_commands.command_of(move, state, kinds)
            outcome = execute(state, command, _no_more_dice, move.rolls)
            state = state.after(outcome.changes)
            yield Replayed(step=number, command=command, rolls=move.rolls, outcome=outcome)
