"""Amending a history of every kind of line, typed as in the window, with players who roll their own dice."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from gm_companion.amending import amendments, comparison
from gm_companion.amending.draft import FreshDice
from gm_companion.amending.history import History
from gm_companion.amending.retelling import Rewrite, verdict_on
from gm_companion.amending.turning import turned
from gm_companion.model.command import Command
from gm_companion.model.commands.awaited import GiveDice, WithdrawRoll
from gm_companion.model.records import Favourite, Night, Note
from gm_companion.model.refusal import Refusal
from gm_companion.storage.faults import faults_in
from tests.amending.test_played_right import SEEDS
from tests.storage.random_lines import MACHINES, drawn


def settle(play, rng):
    campaign = play.campaign
    while campaign.scene.encounter.awaited or campaign.game.waiting(campaign.scene):
        with suppress(Refusal):
            if campaign.scene.encounter.awaited:
                campaign.run(WithdrawRoll() if rng.random() < 0.2 else GiveDice(all=True))
            else:
                play(rng.choice(["accept", "accept", "cancel", "fate 1+", "defend Parry"]))


def play_on(play, machine, rng, lines):
    for _ in range(lines):
        line = drawn(rng.choice(machine.LINES), machine.VOCABULARY, rng)
        if line.startswith(("finish", "remove-encounter")):
            continue
        with suppress(Refusal):
            parsed = play.console.parse(line)
            if isinstance(parsed, Command):
                play.campaign.run(replace(parsed, asks=True, asks_all=rng.random() < 0.3))
            else:
                parsed(play.console)
        if rng.random() < 0.7 or line.startswith("redo"):
            settle(play, rng)
    settle(play, rng)


def something_else(history, rng, dice):
    number = rng.choice(list(history.steps))
    commands = history.commands_of(number)
    dials = turned(commands, {}).dials
    rolls = verdict_on(history, number, Rewrite(commands), dice)[0].rolls
    if rolls and rng.random() < 0.5:
        roll = rng.choice(rolls)
        text = " ".join(str(rng.randint(1, roll.call.sides)) for _ in range(roll.call.count))
        retelling = amendments.change(history, number, commands, dice, {roll.key: text})
        now = {each.key: each.text for verdict in retelling.verdicts for each in verdict.rolls}
        assert now[roll.key] == text
        return retelling
    if not dials or rng.random() < 0.4:
        return rng.choice([amendments.strike, amendments.strike, amendments.undo_to])(history, number, dice)
    settings = {}
    for _ in range(rng.randint(1, 3)):
        dial = rng.choice(turned(commands, settings).dials)
        settings[dial.label] = rng.choice(dial.options)[1] if dial.options else rng.choice(["", "2", "3 4", "1d4"])
    return amendments.change(history, number, turned(commands, settings).commands, dice)


def lines_that_differ(campaign, retelling):
    """A wait for dice is not played again, so removing the unit that was to roll no longer cancels one."""
    lines = [line for step in comparison.in_the_log(campaign, retelling) for line in step.lines]
    return [line for line in lines if line[0] != "same" and line != ("gone", "The waiting roll is cancelled")]


def story(play):
    return play.records(), [each.entry for each in play.campaign.file.log()]


def writing(play):
    return [record for record in play.records().values() if isinstance(record, Note | Night | Favourite)]


@pytest.mark.parametrize("seed", range(SEEDS // 2))
@pytest.mark.parametrize("game", MACHINES)
def test_any_history_plays_again_as_it_was_and_any_amendment_of_it_can_be_undone(new_play, game, seed):
    play, machine, rng = new_play(game), MACHINES[game], random.Random(seed)
    campaign = play.campaign
    campaign.file.db.execute("PRAGMA synchronous=OFF")
    for step in machine.SETUP:
        step(play) if callable(step) else play(step)
    for _ in range(5):
        play_on(play, machine, rng, 30)
        with suppress(Refusal):
            play("open Encounter")
        settle(play, rng)
        history = History(campaign)
        if not history.steps or any(getattr(record, "awaited", None) for record in play.records().values()):
            continue
        first = min(history.steps)
        same = amendments.change(history, first, history.commands_of(first), FreshDice(pytest.fail))
        assert (same.dropped, same.changes, lines_that_differ(campaign, same)) == ([], [], [])

        before, written = story(play), writing(play)
        try:
            retelling = something_else(history, rng, FreshDice(rng.random))
        except Refusal as refusal:
            assert "hang together" not in str(refusal)
            continue
        comparison.in_the_log(campaign, retelling)
        comparison.in_the_end(campaign, retelling)
        amendments.confirm(campaign, retelling)
        after = story(play)
        assert writing(play) == written
        play("undo")
        assert story(play) == before
        play("redo")
        assert story(play) == after
    assert faults_in(campaign.file, steps=None) == []
