import ctypes
import json
import os
import random
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from statistics import median_low
from threading import Event

import pytest
from msgspec.structs import replace

from gm_companion import forecast
from gm_companion.forecast import Forecast, Tally, Workers, set_up, words
from gm_companion.forecast.tally import dice_of
from gm_companion.model.abilities.records import Summon
from gm_companion.model.commands.events import SaveEvent
from gm_companion.model.refusal import Refusal

DUEL = (
    "add Aoi side=ally courage=2 finesse=1 energy=4 wounds=3 defense=13",
    "add Oni rank=elite courage=3 energy=4 wounds=4 defense=14",
)


def played(play, fights=200, seed=1, **how):
    """In this process, which is quicker to start."""
    setup = set_up(play.campaign.state, **how)
    return Forecast(setup, seed, forecast.play(setup.playout(), seed, range(fights)), 1)


def test_a_seed_gives_one_answer_on_any_number_of_cores(play):
    play(*DUEL, "add Gaki rank=minion members=3")
    for count in (1, 3):
        with closing(Workers(count)) as workers:
            *_, last = workers.forecast(set_up(play.campaign.state), 300, 5)
            assert (last.tally, last.progress, len(workers.processes)) == (played(play, 300, 5).tally, 1, count)
    assert last.tally != played(play, 300, 6).tally != played(play, 300, -6).tally


def test_the_typed_line_touches_neither_the_campaign_nor_the_dice(play):
    play(*DUEL, "add Onibi rank=mob", "add Tengu hidden=yes", "start", "act Aoi", "attack Oni dice=7,4 hold=yes")

    def kept():
        return play.records(), play.campaign.file.step, play.campaign.chance.__self__.getstate(), random.getstate()

    before = kept()
    reply = play("forecast fights=60")
    assert kept() == before
    assert reply == play(f"forecast fights=60 seed={reply['seed']}")
    assert reply["fights"] == sum(each["fights"] for each in reply["rounds"]) == 60
    assert [each["name"] for each in reply["falls"]] == ["Aoi", "Oni", "Onibi", "Tengu"]
    assert reply["never_acted"] == ["Onibi"]
    assert "Never got to act: Onibi. Onibi: a Mob does not fight." in reply["notes"]


def test_an_encounter_with_a_side_missing_is_refused(play):
    assert "Add an ally" in play.refused("forecast")
    play(DUEL[0])
    assert "Add an enemy" in play.refused("forecast")


def test_from_set_up_forgets_the_fight_so_far(play):
    play(*DUEL)
    before = played(play)
    play("start", "wound Oni 3", "condition Oni Cursed defense=-5", "pass all", "next")
    assert played(play, afresh=True).tally == before.tally
    assert min(played(play).tally.rounds) == 2 and played(play).allies_win > 0.95


def test_what_cannot_change_a_fight_does_not_change_the_setup(play):
    play(*DUEL)
    before = set_up(play.campaign.state)
    play("note Remember the letter", "roll 1d6", 'set Oni scent="Red"')
    assert set_up(play.campaign.state) == before
    play("rule defenseless-penalty=9")
    assert set_up(play.campaign.state) != before


def test_a_wave_is_played_and_from_set_up_is_back_in_the_wings(play):
    play(*DUEL, "add Wolf rank=elite arrives=2", "add Reborn form-of=Oni", "event Rebirth falling=Oni form=Oni")
    play("clock Alarm steps=3 each-round=yes", "objective survive rounds=9")
    before = played(play, 40)
    assert [each.name for each in before.setup.fighters] == ["Aoi", "Oni", "Wolf"] and not before.never_acted
    play("start", "happen Rebirth", "arrive Wolf", "tick Alarm 2", "pass all", "next")
    assert played(play, 40, afresh=True).tally == before.tally != played(play, 40).tally
    play("finish")
    assert played(play, 40, afresh=True).tally == before.tally


def test_an_event_that_is_due_is_played(play):
    play(*DUEL, "add Wolf rank=elite", "event Howl round=1 arrive=Wolf", "start")
    found = played(play, 20)
    assert found.setup.fighters[2].id in found.tally.acted


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_the_copy_plays_just_as_the_whole_campaign_would(new_play, game):
    state = new_play(game, sample=True).campaign.state
    whole, copy = state.game.playout(state), set_up(state).playout()
    for number in range(3):
        assert events_of(whole, number) == events_of(copy, number)


def events_of(playout, number):
    return [(entry.event, entry.what, entry.amount) for entry in playout.tell(dice_of(1, number)).entries]


def test_an_event_can_summon_from_the_library(play):
    play(*DUEL, "event Horn round=1 remind=Toot")
    (event,) = play.campaign.scene.encounter.events
    play.campaign.run(SaveEvent(replace(event, effects=(Summon(entry="Kappa", side="enemies"),))))
    told = set_up(play.campaign.state).playout().tell(dice_of(1, 0)).entries
    assert any(entry.actor and entry.actor.name == "Kappa" for entry in told)


def test_wins_are_told_apart_by_objective_and_rout(play):
    play(*DUEL)
    assert words.manner(played(play, 50)) == ""
    play("objective survive rounds=1")
    reply = play("forecast fights=100 seed=1")
    assert reply["wins"]["objective"] > reply["wins"]["rout"]
    assert sum(reply["wins"].values()) == round(100 * reply["allies_win"])
    assert any("by the objective" in note for note in reply["notes"])


def test_the_rounds_stand_beside_the_rulebooks_yardsticks(play):
    play(*DUEL)
    found = Forecast(set_up(play.campaign.state), 1, Tally(100, 50, rounds={2: 20, 3: 40, 5: 30, 7: 6, 9: 4}), 1)
    assert words.length(found) == (
        "Usually ends in round 3–5. By the rulebook: easy 2–3, normal 3–5, against a Lord 5–8."
        " 10% reach round 7, which it calls too long."
    )


def test_exigency_says_when_a_unit_is_out_and_claims_no_yardsticks(new_play):
    reply = new_play("exigency", sample=True)("forecast fights=20 seed=1")
    assert "A unit counts as out at 0 HP or MP." in reply["notes"]
    assert reply["yardsticks"] == [] and "rulebook" not in " ".join(reply["notes"])


def test_one_who_waits_for_the_gms_call_is_named_as_left_out_and_not_as_idle(play):
    play(*DUEL, "add Wolf arrives=call")
    found = played(play, 10)
    assert found.never_acted == [] and "only your call brings them in: Wolf." in words.left_out(found, 3)


@pytest.mark.parametrize("defeat", [False, True])
def test_a_typical_fight_has_the_result_and_its_median_length(play, defeat):
    play(*DUEL, "set Aoi wounds=6")
    found = played(play)
    playout = found.setup.playout()
    endings = [playout.play(dice_of(1, number), bool) for number in range(200)]
    winner = "enemy" if defeat else "ally"
    shown = playout.tell(dice_of(1, found.typical(defeat=defeat))).ending
    assert (shown.winner, shown.round) == (winner, median_low(each.round for each in endings if each.winner == winner))


def test_the_typed_line_tells_one_fight_or_says_that_there_was_no_defeat(play):
    play("add Aoi side=ally courage=5 defense=40 wounds=50", "add Oni rank=elite")
    reply = play("forecast fights=20 seed=1 show=typical")
    assert reply["result"].startswith("The party wins in round") and any("Oni" in line for line in reply["log"])
    reply = play("forecast fights=20 seed=1 show=defeat")
    assert (reply["result"], reply["log"]) == ("The party lost none of 20 fights.", [])


def test_a_stalemate_is_undecided(play):
    play("add Aoi side=ally defense=40", "add Oni defense=40")
    found = played(play, 20)
    assert (found.undecided, found.allies_win, found.tally.rounds, found.verdict) == (1, 0, {}, "A stalemate")


@pytest.mark.parametrize(
    ("wins", "falls", "verdict"),
    [
        (100, 0, "An easy fight"),
        (96, 50, "A win, at a price"),
        (80, 50, "A fair fight"),
        (50, 50, "It could go either way"),
        (20, 80, "A deadly fight"),
        (0, 100, "A massacre"),
    ],
)
def test_the_verdict_is_plain_and_the_margin_is_never_nothing(play, wins, falls, verdict):
    play(*DUEL)
    setup = set_up(play.campaign.state)
    found = Forecast(setup, 1, Tally(100, wins, falls={setup.fighters[0].id: falls}), 1)
    assert found.verdict == verdict and 0.03 < found.margin < 0.11


def test_the_samples_grow_harder_from_a_fair_first_fight(new_play):
    play, found = new_play(sample=True), []
    for name in ("The shrine gate", "The toll bridge", "The Iron General"):
        play(f"open {name}")
        found.append(played(play, 150))
    assert found[0].verdict == "A fair fight"
    assert all(first.allies_win > second.allies_win > 0 for first, second in pairwise(found))


def test_a_thousand_units_show_progress_and_stop_before_a_fight_has_ended(play):
    play("add Hero side=ally copies=500 wounds=9", "add Oni copies=500 wounds=9")
    stop = Event()
    with closing(Workers(1)) as workers:
        for answer in workers.forecast(set_up(play.campaign.state), 10, 1, stop):
            if answer.progress:
                stop.set()
        assert (answer.tally.fights, workers.processes) == (0, {})


def test_a_lost_worker_is_reported_and_replaced(play):
    play(*DUEL)
    setup = set_up(play.campaign.state)
    with closing(Workers(1)) as workers:
        with pytest.raises(Refusal, match="lost a worker"):
            for _ in workers.forecast(setup, 100_000, 1):
                for process in workers.processes.values():
                    process.kill()
        assert list(workers.forecast(setup, 10, 1))[-1].tally.fights == 10


def test_polite_workers_yield_to_the_window(play):
    play(*DUEL)
    with closing(Workers(1, polite=True)) as workers:
        list(workers.forecast(set_up(play.campaign.state), 10, 1))
        (process,) = workers.processes.values()
        if sys.platform == "win32":
            priority = ctypes.windll.kernel32.GetPriorityClass(ctypes.c_void_p(process.sentinel))
            assert priority == subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)


def test_workers_load_no_qt(play, tmp_path, monkeypatch):
    (tmp_path / "PySide6.py").write_text("raise SystemExit('A worker imported Qt.')")
    monkeypatch.syspath_prepend(tmp_path)  # which a worker inherits
    play(*DUEL)
    with closing(Workers(1)) as workers:
        assert list(workers.forecast(set_up(play.campaign.state), 10, 1))[-1].tally.fights == 10


def test_do_answers_with_a_forecast(play):
    play(*DUEL)
    expected = played(play, 50, 3).allies_win
    play.campaign.close()
    command = [sys.executable, "-m", "gm_companion", "do", play.path, "--json", "forecast fights=50 seed=3"]
    done = subprocess.run(command, capture_output=True, check=True)
    play.reopen()
    assert (json.loads(done.stdout)["allies_win"], done.stderr) == (expected, b"")


_LONG_FORECAST = """
import sys
from pathlib import Path
from gm_companion.forecast import Workers, set_up
from gm_companion.campaign import OpenCampaign

for answer in Workers(2).forecast(set_up(OpenCampaign(Path(sys.argv[1])).state), 100, 1):
    print("playing", flush=True)
"""


def test_workers_die_with_a_parent_that_is_killed(play):
    play("add Hero side=ally copies=500 wounds=99", "add Oni copies=500 wounds=99")
    play.campaign.close()
    with subprocess.Popen([sys.executable, "-c", _LONG_FORECAST, play.path], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"playing"
        parent.kill()
        parent.communicate(timeout=30)  # the workers share its output, which ends only when they have all gone
    play.reopen()
