"""Each step keeps its commands and dice, so that play can be run again from any step."""

import random
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import pytest

from gm_companion import content
from gm_companion.model.abilities.records import Ability, Condition, Formula, Give, Harm
from gm_companion.model.command import Command, Outcome
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.commands.library import SaveTemplate
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.records import Gear, Record, Sheet, Template
from gm_companion.model.refusal import Refusal
from gm_companion.new_campaign import first_state
from gm_companion.storage.errors import Damaged
from gm_companion.storage.replay import replay, state_before
from gm_companion.storage.stored_commands import command_of, move_of, read_moves, with_move
from tests.model.konsei.gear import unit_of
from tests.storage.mishaps import forge, opened
from tests.storage.random_lines import MACHINES, drawn


def not_waiting(record):
    """A wait for a player's dice is not played again."""
    return msgspec.structs.replace(record, awaited=None) if record.shelf == "encounter" else record


def without_waits(entries):
    """Only the log tells of a wait for dice that lapsed, or that was left behind."""
    return [entry for entry in entries if entry.event not in ("cancel", "left-waiting")]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", MACHINES)
def test_playing_again_from_any_step_gives_the_same_records_and_log(new_play, game, seed):
    play, machine, rng = new_play(game), MACHINES[game], random.Random(seed)
    file = play.campaign.file
    file.db.execute("PRAGMA synchronous=OFF")
    for step in machine.SETUP:
        step(play) if callable(step) else play(step)
    moves = [line for line in machine.LINES if not line.startswith(("amend", "strike"))]  # see tests/amending/
    while file.step < 60:
        try:
            play(drawn(rng.choice(moves), machine.VOCABULARY, rng))
        except Refusal:
            continue
    play.reopen()
    file, records = play.campaign.file, {id: not_waiting(record) for id, record in play.records().items()}
    log = [logged.entry for logged in file.log()]
    for first in range(1, file.step + 1):
        state, entries = state_before(file, first), []
        for *_, outcome in replay(file, first):
            state = state.after(outcome.changes)
            entries += outcome.entries
        assert without_waits(entries) == without_waits(log[file.read_step(first).log_start :])
        assert {record.id: not_waiting(record) for record in state.records()}.items() <= records.items()
        assert all(not_waiting(state.of(type(record), record.home)[id]) == record for id, record in records.items())


def test_a_step_keeps_each_of_its_commands_and_which_dice_were_typed(play):
    play("add Aoi side=ally fate=1", 'add Oni zone="Ally Front"', "start", "act Aoi")
    first = play.campaign.file.step + 1
    play("attack Oni dice=5,4 hold=yes", "fate 1+", "roll 3d6")
    attack, fate, roll = [
        (step, type(command).__name__, rolls) for step, command, rolls, _ in replay(play.campaign.file, first)
    ]
    aoi, oni = unit_of(play, "Aoi").id, unit_of(play, "Oni").id
    assert (attack, fate) == (
        (first, "Attack", (Rolled(10, (5, 4), typed=True, unit=aoi, purpose="attack", other=oni),)),
        (first, "UseFate", ()),
    )
    assert [(each.sides, len(each.faces), each.typed) for each in roll[2]] == [(6, 3, False)]


def test_saves_of_a_long_note_store_only_what_was_typed(play):
    text = "The abbot lies. " * 5000
    note = play.campaign.run(WriteNote(text)).reply["id"]
    typed = [text + "word " * count for count in range(1, 11)]
    for each in typed:
        play.campaign.run(WriteNote(each, note, thread="typing"))
    file = play.campaign.file
    assert len(file.read_step(file.step).commands) < 2000
    assert [command.text for _, command, _, _ in replay(file, file.step)] == typed


def test_an_edit_of_a_large_record_stores_only_the_difference(play):
    entry = max(play.campaign.state.of(Template).values(), key=lambda each: len(repr(each)))
    command = SaveTemplate(msgspec.structs.replace(entry, source="Changed"))
    play.campaign.run(command)
    assert len(play.campaign.file.read_step(1).commands) < 200
    assert next(replay(play.campaign.file, 1))[1] == command


ENDLESS = {
    Message: message("about", subject="鬼", note=listed(["Oni", message("gap", span="3"), "Gaki"], 2)),
    Ability: Ability("鬼", when="lull", effects=(Harm(amount=Formula(1)), Give(condition=Condition("Oni")))),
}
"""An example of each kind that can hold others of its kind without end."""


def example(annotation, game, state):
    """A value that is no default, and of the game's own class where it has one."""
    origin, members = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return example(members[0], game, state)
    if origin is Literal:
        return members[-1]
    if origin in (Union, UnionType):
        return example([each for each in members if each is not NoneType][-1], game, state)
    if origin is dict:
        return {example(members[0], game, state): example(members[1], game, state)}
    if origin:
        return origin(example(each, game, state) for each in members if each is not Ellipsis)
    if annotation in (plain := {int: 3, str: "鬼", bool: True, float: 0.5, Any: "any"}):
        return plain[annotation]
    if annotation in ENDLESS:
        return ENDLESS[annotation]
    entries = state.of(Template).values()
    if annotation in (Gear, Sheet):
        found = (each.gear if annotation is Gear else each.character and each.character.sheet for each in entries)
        return max(filter(None, found), key=lambda each: len(repr(each)))
    if issubclass(annotation, Record):
        kind = game.record_types[getattr(annotation, "shelf", "note")]
        return max(entries, key=lambda each: len(repr(each))) if issubclass(kind, Template) else kind(id=3)
    kind = {Command: SaveTemplate}.get(annotation, annotation)
    hints = get_type_hints(kind, include_extras=True)
    return kind(**{name: example(hints[name], game, state) for name in kind.__struct_fields__})


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


@pytest.mark.parametrize("game", content.GAMES)
def test_every_command_can_be_stored_and_read_back(game):
    state, kinds = first_state(game, "Test"), content.command_types(game)
    for kind in kinds.values():
        command = example(kind, state.game, state)
        (move,) = read_moves(with_move("[]", move_of(command, Outcome("", [], [], {}))))
        assert move.name == kind.__name__
        assert command_of(move, state, kinds) == command


def test_no_command_is_kept_where_the_file_would_not_find_it():
    found = {kind for game in content.GAMES for kind in content.command_types(game).values()}
    ours = {kind for kind in subclasses(Command) if kind.__module__.startswith("gm_companion.")}
    assert {kind.__name__ for kind in ours - found} <= {"_Stock"}  # it only ever starts a campaign


@pytest.mark.parametrize(
    "stored",
    [
        '[["os.system",{"command":"true"}]]',
        '[["Next",{"colour":1}]]',
        '[["Act",{"unit":"Oni"}]]',
        '[["Act"]]',
        '[["WriteNote",{},[],{"text":["note",0,9999,[],{}]}]]',
        "[[",
    ],
)
def test_a_stored_command_that_is_none_of_ours_is_damage(closed, stored):
    forge(closed, f"UPDATE steps SET commands = '{stored}'")
    with opened(closed) as play, pytest.raises(Damaged):
        list(replay(play.campaign.file, 1))
