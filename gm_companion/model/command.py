"""The one way through the model: a state, a command and dice give changes and log entries, or a refusal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic

import msgspec
from msgspec import Struct

from gm_companion.model import bulk, turns
from gm_companion.model.dice import foresight
from gm_companion.model.dice.calls import Call, CalledOut, DiceWanted, Rolled
from gm_companion.model.dice.source import Chance, NotedDice
from gm_companion.model.log import Entry, Log
from gm_companion.model.messages import Message, in_sentences
from gm_companion.model.refusal import Refusal, RuleRefusal
from gm_companion.model.scene import Scene, SceneT
from gm_companion.model.state import Change, State
from gm_companion.model.step import Step

Reply = dict[str, Any]


class Command(Struct, Generic[SceneT], frozen=True, kw_only=True):
    """The campaign file stores each command by the names of its class and its fields: see docs/format.md.

    One that every game shares is a plain `Command`. One of a game's own is a `Command[Fight]`.
    """

    query: ClassVar[bool] = False  # a query changes nothing and is no undo step
    backstage: ClassVar[bool] = False  # see `is_backstage`
    at: int = 0  # the encounter to act in, if not the open one
    force: bool = False  # the GM overrides whatever the rules object to
    secret: bool = False
    asks: bool = False  # it waits for a player's dice, and wherever a trigger's roll leaves a choice, as in the window
    dice: tuple[int, ...] = ()  # the faces of the GM's real dice
    called: CalledOut | None = None  # a total that a player called out for its first roll
    asks_all: bool = False  # it waits for the dice of every unit, and not only of those who roll at the table
    revealed: tuple[int, ...] = ()  # units that were hidden when it began to wait for dice, and are not now
    thread: str = ""  # saves that share one, such as a field's while it is typed in, are one undo step

    @property
    def is_backstage(self) -> bool:
        """Whether it prepares or corrects, and so reaches the units that wait in the wings."""
        return self.backstage

    # A `Command[Fight]` passes for a `Command`, which is safe since `execute` always makes the game's own scene.
    def run(self, scene: SceneT, /) -> Reply | None:  # type: ignore[misc]
        """Carries it out, and gives `scene.step` its title."""
        raise NotImplementedError


class Outcome(Struct, frozen=True):
    """What a command did, not yet saved. `title`, `continues` and `leaves_open` are its `Step`'s."""

    title: str
    changes: list[Change]
    entries: list[Entry]
    reply: Reply
    continues: str = ""
    leaves_open: str = ""
    rolls: tuple[Rolled, ...] = ()
    calls: dict[int, Call] = {}  # what each of the rolls answered, if anything, by its place


def look(state: State, at: int = 0, *, force: bool = False, silent: bool = False, backstage: bool = False) -> Scene:
    """A scene for reading, or for trying things on, since nothing done to it is saved.

    With `force`, planning a roll collects the rules' objections in `step.overridden`. A `silent` one keeps no log.
    """
    scene: Scene = state.game.scene_type(state, at, step=Step(force=force), log=Log(kept=not silent))
    scene.set_backstage(backstage=backstage)
    return scene


def _dice_for(command: Command, chance: Chance, earlier: Sequence[Rolled] = ()) -> NotedDice:
    return NotedDice(chance, command.dice, earlier, called=command.called, asks_all=command.asks_all)


def _scene_for(state: State, command: Command, dice: NotedDice, *, force: bool) -> Scene:
    step = Step(force=force, secret=command.secret, asks=command.asks, thread=command.thread)
    step.keep_unseen(command.revealed)
    scene: Scene = state.game.scene_type(state, command.at, dice, step=step)
    scene.set_backstage(backstage=command.is_backstage)
    return scene


def objections_to(state: State, command: Command) -> tuple[Message, ...]:
    """All that the GM would override by forcing it. It is tried on a copy, without rolling the campaign's dice."""
    scene = _scene_for(state, command, _dice_for(command, lambda: 0.5), force=True)
    with suppress(Refusal, DiceWanted):  # one that cannot be overridden is reported when the GM does force the command
        command.run(scene)
    return scene.step.overridden


class Interrupted(Exception):
    """A command has come to a player's roll, and nothing of it is done. `awaited_dice.py` keeps it until then."""

    def __init__(self, scene: Scene, calls: tuple[Call, ...], rolls: tuple[Rolled, ...]) -> None:
        super().__init__(calls)
        self.scene = scene  # as far as it got
        self.calls = calls
        self.rolls = rolls


def execute(
    state: State, command: Command, chance: Chance, earlier: Sequence[Rolled] = (), *, was_awaited: bool = False
) -> Outcome:
    """`earlier` are the dice of an earlier run of the same command, which it uses again wherever they fit."""
    dice = _dice_for(command, chance, earlier)
    scene = _scene_for(state, command, dice, force=command.force)
    if was_awaited:
        scene.edit(scene.encounter, awaited=None)
    try:
        return _outcome(state, command, scene, dice)
    except DiceWanted as wanted:
        raise Interrupted(scene, wanted.calls, (*dice.rolled, *dice.earlier)) from None


def calls_to_come(state: State, command: Command, stop: Interrupted) -> list[Call]:
    """The next roll of each other unit, where the command will come to it whatever the dice show until then."""
    asked = {call.unit for call in stop.calls}
    rollers = [unit.id for unit in stop.scene.units.values() if stop.scene.characters[unit.character].rolls_at_table]
    if asked.issuperset(rollers) and not command.asks_all:
        return []
    trials = (_asked_in_trial(state, command, stop.rolls, luck) for luck in foresight.EXTREMES)
    calls = [call for call in next(trials).values() if call.unit not in asked]
    while calls and (trial := next(trials, None)) is not None:
        calls = foresight.in_both(calls, trial)
    return calls


def _asked_in_trial(
    state: State, command: Command, earlier: Sequence[Rolled], luck: tuple[float, float]
) -> dict[int, Call]:
    dice = foresight.SupposedDice(luck, command.dice, earlier, called=command.called, asks_all=command.asks_all)
    scene = _scene_for(state, command, dice, force=command.force)
    scene.edit(scene.encounter, awaited=None)
    with suppress(Refusal):  # the GM is told of it if the real dice lead there
        command.run(scene)
        turns.settle(scene)
    return dice.asked


def _outcome(state: State, command: Command, scene: Scene, dice: NotedDice) -> Outcome:
    try:
        reply = command.run(scene) or {}
    except RuleRefusal as first:
        raise RuleRefusal(in_sentences(objections_to(state, command)) or str(first)) from None
    if command.query:
        return Outcome(title="", changes=[], entries=[], reply=reply)
    for objection in scene.step.overridden:
        scene.say("overridden", message=objection)
    turns.settle(scene)
    if scene.step.leaves_open:
        scene.game.keep_early_dice(scene, dice)
    if scene.encounter.id != scene.campaign.open:  # a party member edited elsewhere may be fighting here
        scene.enter(scene.campaign.open)
        turns.settle(scene)
    changes = scene.changes()
    try:
        bulk.need_modest_growth(changes)
        for change in changes:
            _need_readable(change)
    except UnicodeError:
        raise Refusal("That text holds a character that is not valid Unicode.") from None
    return Outcome(
        title=scene.step.title,
        changes=changes,
        entries=scene.log.entries,
        reply=reply,
        continues=scene.step.continues,
        leaves_open=scene.step.leaves_open,
        rolls=tuple(dice.rolled),
        calls=dice.calls,
    )


def _need_readable(change: Change) -> None:
    """Nothing is saved that could not be read back."""
    if change.after is not None:
        try:
            msgspec.json.decode(msgspec.json.encode(change.after), type=type(change.after))
        except msgspec.ValidationError as error:
            raise Refusal(f"That {change.after.shelf} cannot be saved: {error}.") from None
