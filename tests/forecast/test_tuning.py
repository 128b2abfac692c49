"""The edits that tuning may make, and a whole search on the real rules."""

import random
from contextlib import closing
from threading import Event

import pytest

from gm_companion.console.forecasts import line_for
from gm_companion.forecast import Workers, set_up
from gm_companion.forecast.setup import detached
from gm_companion.forecast.tuning.edits import as_one, edited, possible_edits
from gm_companion.forecast.tuning.tuner import Tuner

UNFOLDING = (
    'add "Gaki, the ""Big""" copies=2 arrives=3',
    "add Wolf",
    'add "Wolf 2" arrives=call',
    'event "The horn = doom" round=2 arrive="Wolf 2"',
    "add Reborn form-of=Wolf",
    "event Rebirth falling=Wolf form=Wolf",
)
DUEL = ("add Aoi side=ally courage=3 defense=14 wounds=5", "add Oni rank=elite courage=3 wounds=6 defense=14")


def offered(play, **how):
    return [edit.words for edit in possible_edits(play.campaign.state, **how)]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
@pytest.mark.parametrize("begun", [False, True])
def test_the_lines_and_the_click_both_give_the_encounter_that_was_measured(new_play, game, begun):
    play, chance = new_play(game, sample=True), random.Random(1)
    play(*UNFOLDING, *(["start"] if begun else []))
    campaign = play.campaign
    possible = possible_edits(detached(campaign.state))
    assert {edit.kind for edit in possible} == {"numbers", "health", "defence", "timing"}
    chance.shuffle(possible)
    possible.sort(key=lambda edit: edit.kind != "timing")
    for first in possible[:18]:
        edits = {(first.group, first.lever): first}
        for edit in chance.sample(possible, 4):
            if not any(map(edit.clashes_with, edits.values())):
                edits.setdefault((edit.group, edit.lever), edit)
        edits = tuple(edits.values())
        before, measured = set_up(campaign.state), set_up(edited(detached(campaign.state), edits))
        campaign.run(as_one(edits))
        assert set_up(campaign.state) == measured != before
        play("undo")
        assert set_up(campaign.state) == before
        measured = set_up(edited(detached(campaign.state), edits))
        lines = [line_for(each, campaign.scene) for each in as_one(edits).edits]
        play(*lines)
        assert set_up(campaign.state) == measured
        play(*["undo"] * len(lines))


def test_only_the_enemy_side_is_edited(play):
    play(*DUEL, "add Yari side=ally rank=minion members=4", "add Turncoat party=yes", "set Turncoat side=enemy")
    assert all("Oni" in words for words in offered(play))


def test_nobody_that_the_story_hangs_on_is_removed_and_the_leader_is_not_doubled(play):
    play(*DUEL, "add Mark", "add Herald", "add Extra", "objective fell Mark", "event Cry falling=Herald remind=Run")
    assert [words for words in offered(play) if words.startswith("Without")] == ["Without Extra"]
    assert {words for words in offered(play) if words.startswith("1 more")} == {"1 more like Extra"}


def test_copies_are_edited_alike(play):
    play(*DUEL, "add Imp copies=3 wounds=2")
    assert {"Each Imp: Wounds 2 → 1", "Without Imp 3", "1 more like Imp 3"} <= set(offered(play))


def test_no_edit_fells_a_hurt_enemy_or_sets_off_its_event(play):
    play(*DUEL, "start", "wound Oni 4")
    assert [words for words in offered(play) if "Wounds" in words][-1] == "Oni: Wounds 6 → 5"
    play("heal Oni 4", "event Rage down=Oni to=4 remind=Roar")
    assert [words for words in offered(play) if "Wounds" in words][-1] == "Oni: Wounds 6 → 5"


def test_a_wave_moves_together_and_never_into_a_round_that_has_begun(play):
    play(*DUEL, "add Imp arrives=3", "add Hag arrives=3", "start")
    assert [words for words in offered(play) if "round" in words] == [
        f"The wave of round 3 comes in round {round}" for round in (2, 4, 5)
    ]


def test_one_more_of_an_events_wave_comes_with_it_when_it_is_moved(play):
    play(*DUEL, "add Imp", "event Horn round=2 arrive=Imp")
    wanted = ("1 more like Imp", "Horn: round 2 → 3")
    play.campaign.run(as_one(tuple(edit for edit in possible_edits(play.campaign.state) if edit.words in wanted)))
    (event,) = play.campaign.scene.encounter.events
    assert (event.cue.round, len(event.arrivals)) == (3, 2)


def test_a_form_that_is_about_to_be_left_is_edited_only_from_set_up(play):
    play(*DUEL, "give-form Oni name=Dragon", "start", "wound Oni 6")
    assert {words.split(":")[0] for words in offered(play)} == {"Dragon"}
    assert any("Oni" in words for words in offered(play, afresh=True))


def test_the_fallen_are_edited_only_from_set_up(play):
    play(*DUEL, "add Imp rank=elite", "wound Imp 9")
    assert not any("Imp" in words for words in offered(play))
    assert any("Imp" in words for words in offered(play, afresh=True))


def test_the_line_changes_nothing_and_its_best_proposal_holds_on_other_dice(play):
    play(*DUEL)
    before = play.records(), play.campaign.file.step
    reply = play("tune win=0.85 seed=1")
    assert (play.records(), play.campaign.file.step) == before
    assert reply["reached"]
    best = reply["proposals"][0]
    assert [each["name"] for each in best["falls"]] == ["Aoi"]
    play(*best["lines"])
    checked = play("forecast fights=1000 seed=2")["allies_win"]
    assert checked == pytest.approx(0.85, abs=0.05) and checked == pytest.approx(best["allies_win"], abs=0.05)


def test_it_says_so_when_no_small_edit_gets_there(play):
    play("add Aoi side=ally wounds=1 defense=2", "add Oni wounds=40 courage=9")
    reply = play("tune win=0.9 seed=1")
    assert (reply["reached"], reply["proposals"]) == (
        False,
        [],
    ) and "No small edit gets the party's chance to 90%" in reply["verdict"]


def test_a_search_that_is_stopped_gives_no_last_answer(play):
    play(*DUEL)
    stop, answers = Event(), []
    with closing(Workers(1)) as workers:
        for answer in Tuner(play.campaign.state, 0.9, 1).run(workers, stop):
            answers.append(answer)
            stop.set()
    assert len(answers) == 1 and answers[0].progress < 1


def test_a_crowd_is_refused(play):
    play(DUEL[0], "add Imp copies=60")
    assert "at most 60 units" in play.refused("tune win=0.5")


def test_fewer_members_do_not_set_off_a_squads_event(play):
    play(*DUEL, "add Spears rank=minion members=6", "event Horn down=Spears to=4 remind=Rally")
    assert [words for words in offered(play) if "members" in words][-1] == "Spears: members 6 → 5"


def test_fewer_wounds_do_not_have_a_form_give_way_as_it_is_taken(play):
    play(*DUEL, "add Dragon wounds=8 form-of=Oni", "add Ghost wounds=8 form-of=Oni")
    play("event First falling=Oni form=Oni", "event Second down=Oni to=5 form=Oni")
    least = {words.split(":")[0]: words[-1] for words in offered(play) if "Wounds" in words}
    assert least == {"Oni": "3", "Dragon": "6", "Ghost": "4"}


def test_a_fallen_squad_can_be_made_smaller_from_set_up(play):
    play(*DUEL, "add Spears rank=minion members=6", "start", "wound Spears 6")
    assert "Spears: members 6 → 5" in offered(play, afresh=True)
