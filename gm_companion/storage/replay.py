"""Playing steps again, in memory, with the commands and dice that they had."""

from collections.abc import Iterator

from gm_companion import content
from gm_companion.model.command import Command, Outcome, execute
from gm_companion.model.dice.source import Rolled, as_before
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State
from gm_companion.storage import stored_commands
from gm_companion.storage.faults import changes_to
from gm_companion.storage.reader import Reader


def state_before(reader: Reader, step: int) -> State:
    with reader.reading():
        return State(reader.game, reader.load).after(changes_to(reader, step - 1))


def replay(reader: Reader, first: int) -> Iterator[tuple[int, Command, tuple[Rolled, ...], Outcome]]:
    """Each command from that step to the last in force, with its step, its dice and what comes of it."""
    state, kinds = state_before(reader, first), content.command_types(reader.game.id)
    for number in range(first, reader.step + 1):
        with reader.reading():
            step = reader.read_step(number)
            if not step.commands:
                raise Refusal(f'"{step.title}" was saved by an earlier version, which kept no commands to play again.')
            moves = stored_commands.read_moves(step.commands)
        for move in moves:
            with reader.reading():
                command = stored_commands.command_of(move, state, kinds)
            outcome = execute(state, command, as_before(move.rolls))
            state = state.after(outcome.changes)
            yield number, command, move.rolls, outcome
