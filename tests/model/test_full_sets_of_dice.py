"""A full set of dice means the same whatever the result."""

import pytest

from tests.model.konsei.gear import PARRY, arm


def faces_of(play, event):
    return [logged.entry.throws[0].faces for logged in play.campaign.file.log() if logged.entry.event == event]


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        ("1d6", "80,10,1,9", (1,)),
        ("1d6", "96,10,1,9", (6,)),
        ("1d6", "96,10,9", (6,)),
        ("1d6", "50,1,1,9", (6,)),
        ("2d6", "96,10,1,2,9", (6, 6)),
        ("2d6", "96,10,9", (6, 6)),
    ],
)
def test_the_save_is_the_last_face_with_or_without_a_critical(new_play, weapon, dice, damage):
    play = new_play("exigency")
    play(f"weapon Pipe damage={weapon}", "add Aoi side=ally gear=Pipe", "add Thug hp=90", "start dice=9,1")
    play(f"attack Thug dice={dice}")
    assert (faces_of(play, "damage"), faces_of(play, "save")) == ([damage], [(9,)])


@pytest.mark.parametrize(
    ("dice", "omen"), [("10,10,2,3,4,5", "mandate"), ("1,1,2,3,4,5", "karma"), ("1,1,4,5", "karma")]
)
def test_the_d100_is_the_last_two_faces_whether_or_not_a_defence_is_made(play, dice, omen):
    play("add Oni finesse=2", "add Aoi side=ally")
    arm(play, "Oni", PARRY)
    play("start", "reserve Parry", "act Aoi", f"attack Oni dice={dice}")
    assert faces_of(play, omen) == [(4, 5)]
