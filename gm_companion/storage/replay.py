"""Going through the story again, in memory: the campaign before each step, and the step's commands and dice."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.command import Command, Outcome, execute, look
from gm_companion.model.commands.awaited import WithdrawRoll
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.dice.source import Chance
from gm_companion.model.log import Entry
from gm_companion.model.records import Record
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import Change, State
from gm_companion.storage import stored_commands, story
from gm_companion.storage.patches import Fields, patched, read_patches, record_of
from gm_companion.storage.reader import Reader
from gm_companion.storage.rows import Step


class Touch(NamedTuple):
    """What a step did to one record, as JSON. None is a record that does not exist."""

    id: int
    shelf: str
    before: Fields | None
    after: Fields | None


class PastStep(NamedTuple):
    step: Step
    touches: list[Touch]


class Lived(NamedTuple):
    """A step, with the campaign on either side of it."""

    step: Step
    before: State
    changes: list[Change]
    after: State


class Given(NamedTuple):
    """One of a step's commands, with its dice and the campaign as it found it."""

    command: Command
    rolls: tuple[Rolled, ...]
    state: State


class Replayed(NamedTuple):
    step: int
    command: Command
    rolls: tuple[Rolled, ...]
    outcome: Outcome


def _no_more_dice() -> float:
    raise Refusal("This step now needs more dice than were rolled for it.")


def backwards(reader: Reader) -> Iterator[PastStep]:
    """The story from its end. It must be gone through within `reader.reading()`."""
    bodies: dict[int, Fields | None] = {}
    for step in story.latest_first(reader):
        touches = []
        for patch in read_patches(step.patches):
            after = bodies[patch.id] if patch.id in bodies else reader.body(patch.id)
            bodies[patch.id] = before = patched(after, patch.undo)
            if before != after:
                touches.append(Touch(patch.id, patch.shelf, before, after))
        yield PastStep(step, touches)


def _record(reader: Reader, shelf: str, body: Fields | None) -> Record | None:
    return record_of(body, reader.kind(shelf))


def rewound(reader: Reader, past: Sequence[PastStep]) -> list[Change]:
    """What takes the campaign back to before these steps, which are the story's last, oldest first."""
    first: dict[int, Touch] = {}
    last: dict[int, Touch] = {}
    for touch in (touch for each in past for touch in each.touches):
        first.setdefault(touch.id, touch)
        last[touch.id] = touch
    with reader.reading():
        return [
            Change(_record(reader, touch.shelf, last[id].after), _record(reader, touch.shelf, touch.before))
            for id, touch in first.items()
            if touch.before or last[id].after
        ]


def relive(reader: Reader, start: State, past: Sequence[PastStep]) -> Iterator[Lived]:
    """The steps as they went, by their patches. `start` is the campaign before the first."""
    state = start
    for step, touches in past:
        changes = []
        with reader.reading():
            for touch in touches:
                home = touch.before.get("home", 0) if touch.before else 0
                before = state.of(reader.kind(touch.shelf), home).get(touch.id) if touch.before else None
                changes.append(Change(before, _record(reader, touch.shelf, touch.after)))
        lived = Lived(step, state, changes, state.after(changes))
        state = lived.after
        yield lived


def need_commands(step: Step) -> None:
    if not step.commands:
        raise Refusal(
            f'"{step.title}" was saved by an earlier version, which kept no commands to play again,'
            " so it cannot be amended."
        )


def _with_its_ids(lived: Lived) -> State:
    """The campaign before the step, about to give out the ids that the step had. An amendment can leave gaps."""
    campaign = lived.before.campaign
    first = min((change.record.id for change in lived.changes if not change.before), default=0)
    if first <= campaign.next_id:
        return lived.before
    return lived.before.after([Change(campaign, replace(campaign, next_id=first))])


def commands_of(reader: Reader, lived: Lived) -> list[Given]:
    """Each but the last is run again, to find the campaign as the next one found it."""
    need_commands(lived.step)
    with reader.reading():
        moves = stored_commands.read_moves(lived.step.commands)
    found: list[Given] = []
    state = _with_its_ids(lived)
    for move in moves:
        if found:
            state = state.after(run_again(found[-1]).changes)
        with reader.reading():
            command = stored_commands.command_of(move, state, content.command_types(reader.game.id))
        found.append(Given(command, move.rolls, state))
    return found


def run_again(given: Given, chance: Chance = _no_more_dice) -> Outcome:
    """The wait for a player's dice is not played again, so of withdrawing one there may be only the log entry."""
    if isinstance(given.command, WithdrawRoll):
        if look(given.state, given.command.at).encounter.awaited:
            return execute(given.state, given.command, chance)
        return Outcome(title="withdraw the roll", changes=[], entries=[Entry(event="cancel")], reply={})
    return execute(given.state, given.command, chance, given.rolls, was_awaited=True)


def _since(reader: Reader, first: int) -> tuple[State, list[PastStep]]:
    with reader.reading():
        past = list(takewhile(lambda each: each.step.id >= first, backwards(reader)))[::-1]
    return State(reader.game, reader.load).after(rewound(reader, past)), past


def state_before(reader: Reader, step: int) -> State:
    return _since(reader, step)[0]


def replay(reader: Reader, first: int) -> Iterator[Replayed]:
    """Each command of the story from that step on."""
    for lived in relive(reader, *_since(reader, first)):
        for given in commands_of(reader, lived):
            yield Replayed(step=lived.step.id, command=given.command, rolls=given.rolls, outcome=run_again(given))
