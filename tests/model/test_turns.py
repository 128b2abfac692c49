"""Whose turn it is stays right, whoever comes, falls or is removed."""

import pytest


def breaths_begun(play):
    return sum("'s breath, at" in line for line in play.log())


@pytest.mark.parametrize(
    "line",
    ["remove Oni", "wound Oni 9", "add Tengu energy=30", "set Oni energy-left=30", "set Aoi energy-left=0", "hide Aoi"],
)
def test_the_turn_does_not_jump_when_the_order_changes(mid_breath, line):
    mid_breath(line)
    assert (mid_breath.active, breaths_begun(mid_breath), mid_breath.campaign.scene.encounter.spent) == ("Aoi", 1, 4)


GOES = ["remove Aoi", "wound Aoi 9", "set Aoi wounds-left=0", "condition Aoi Dead"]


@pytest.mark.parametrize("line", GOES)
def test_when_the_acting_unit_goes_the_next_breath_begins_once(mid_breath, line):
    mid_breath(line)
    assert (mid_breath.active, breaths_begun(mid_breath), mid_breath.campaign.scene.encounter.spent) == ("Oni", 2, 0)


@pytest.mark.parametrize("line", GOES)
def test_when_the_last_with_energy_goes_the_lull_begins_once(mid_breath, line):
    mid_breath("set Oni energy-left=0", "set Kenji energy-left=0", line, "note later")
    assert (mid_breath("show")["phase"], mid_breath("show")["round"], mid_breath.log().count("The Lull")) == (
        "lull",
        1,
        1,
    )


@pytest.mark.parametrize("line", ["remove Oni", "wound Oni 9", "remove Aoi", "wound Aoi 9"])
def test_a_held_roll_is_cancelled_when_a_participant_goes(mid_breath, line):
    mid_breath("attack Oni hold=yes force=yes", line)
    assert not mid_breath("show")["held"] and "No roll" in mid_breath.refused("accept")


def test_undo_across_a_rounds_end_gives_the_earlier_state_exactly(mid_breath):
    mid_breath("condition Oni Bleeding rounds=1", "condition Kenji Marked rounds=2", "condition Oni Shaken until=Aoi")
    before = mid_breath.records(), mid_breath.log()
    mid_breath("pass all", "next")
    after = mid_breath.records(), mid_breath.log()
    assert (mid_breath.unit("Oni")["conditions"], mid_breath.unit("Oni")["wounds"]) == ([], 2)
    mid_breath.reopen()
    mid_breath("undo", "undo")
    assert (mid_breath.records(), mid_breath.log()) == before
    mid_breath("redo", "redo")
    assert (mid_breath.records(), mid_breath.log()) == after


def test_a_fight_in_which_nobody_has_energy_goes_from_lull_to_lull(play):
    assert play("add Gaki rank=minion", "start") == {"round": 1, "phase": "lull", "active": None}
    assert play("next") == {"round": 2, "phase": "lull", "active": None}
