import ctypes
import json
import os
import random
import subprocess
import sys
from collections import Counter
from contextlib import closing
from fractions import Fraction
from itertools import pairwise, product
from threading import Event

import pytest

from gm_companion import forecast
from gm_companion.forecast import Forecast, Tally, Workers, set_up
from gm_companion.model.refusal import Refusal

DUEL = (
    "add Aoi side=ally courage=2 finesse=1 energy=4 wounds=3 defense=13",
    "add Oni rank=elite courage=3 energy=4 wounds=4 defense=14",
)


def played(play, fights=200, seed=1, **how):
    """In this process, which is quicker to start."""
    setup = set_up(play.campaign.state, **how)
    return Forecast(setup, seed, forecast.play(setup.playout(), seed, range(fights)), 1)


def blow(modifier, defense, fate):
    """From the rulebook, sharing no code with the app: (Wounds, fumbled, Fate left) with its chance."""
    found = Counter()
    for one, other in product(range(1, 11), repeat=2):
        short = defense - modifier - one - other
        if short <= 0:
            found[1 + (one == other), False, fate] += Fraction(1, 100)
        elif short == 1 and fate:
            found[1 + (abs(one - other) == 1), False, 0] += Fraction(1, 100)
        else:
            found[0, one == other, fate] += Fraction(1, 100)
    return found


def breath(modifier, defense, fate):
    """Two attacks."""
    found = Counter()
    for (first, slipped, left), chance in blow(modifier, defense, fate).items():
        for (second, fumbled, kept), then in blow(modifier, defense, left).items():
            found[first + second, slipped or fumbled, kept] += chance * then
    return found


def exact_duel():
    """Aoi's chance to win, and the chance that it ends in each round. She breathes first, then the Oni."""
    hers = {(exposed, fate): breath(2, 14 - 4 * exposed, fate) for exposed in (False, True) for fate in (0, 1)}
    its = {exposed: breath(3, 13 - 4 * exposed, 0) for exposed in (False, True)}
    going, win, ends = {(3, 4, 1, False): Fraction(1)}, Fraction(0), {}
    for number in range(1, 21):
        before, going = going, Counter()
        for (aoi, oni, fate, exposed), chance in before.items():
            for (dealt, fumbled, left), first in hers[exposed, fate].items():
                if dealt >= oni:
                    win += chance * first
                    continue
                for (taken, slipped, _), second in its[fumbled].items():
                    if taken < aoi:
                        going[aoi - taken, oni - dealt, left, slipped] += chance * first * second
        ends[number] = sum(before.values()) - sum(going.values())
    assert sum(going.values()) < 1e-12
    return win, ends


def test_a_duel_comes_out_at_its_exact_odds(play):
    play(*DUEL)
    fights, (win, ends) = 20_000, exact_duel()
    found = played(play, fights)
    aoi, oni = found.setup.fighters

    def near(share, chance):
        return abs(share - chance) <= 3.5 * (chance * (1 - chance) / fights) ** 0.5

    assert near(found.allies_win, win) and found.undecided == 0
    assert near(found.falls(oni), win) and near(found.falls(aoi), 1 - win)
    assert all(near(found.tally.rounds[number] / fights, ends[number]) for number in range(1, 6))
    assert found.margin == pytest.approx(1.96 * (win * (1 - win) / fights) ** 0.5, rel=0.02)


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


def test_an_encounter_with_a_side_missing_is_refused(play):
    assert "Add an ally" in play.refused("forecast")
    play(DUEL[0])
    assert "Add an enemy" in play.refused("forecast")


def test_a_game_with_no_forecast_is_refused(new_play):
    with pytest.raises(Refusal, match="Exigency has no forecast"):
        set_up(new_play("exigency").campaign.state)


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
