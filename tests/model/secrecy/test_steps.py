"""Secrecy belongs to the step, and goes with whatever the step leaves waiting."""

import pytest

from gm_companion.model.commands.fight import Finish
from tests.model.konsei.gear import PARRY, arm


@pytest.fixture
def fight(play):
    play("add Aoi party=yes fate=2", "add Oni rank=elite finesse=2 wounds=9", "start")
    arm(play, "Aoi", PARRY)
    return play


def rolls_told(play):
    return [line["text"] for line in play("show players")["log"] if line["rolls"]]


def rolls_made(play):
    return [logged.entry.event for logged in play.campaign.file.log() if logged.entry.throws]


def test_a_secret_defence_is_kept_from_them_and_the_attack_that_they_saw_is_not(fight):
    fight("attack Aoi dice=9,8 hold=yes", "defend Parry dice=9,7 secret=yes")
    fight.reopen()
    assert fight("show players")["last_roll"]["faces"] == (9, 8)
    fight("fate 2+")
    assert (rolls_made(fight), rolls_told(fight)) == (["attack", "defend"], ["Oni attacks Aoi"])


def test_a_secret_attack_keeps_its_defence_and_its_d100_secret_through_a_restart(fight):
    fight("attack Aoi dice=10,10 hold=yes secret=yes")
    fight.reopen()
    fight("defend Parry dice=1,3", "omen")
    assert (rolls_made(fight), rolls_told(fight)) == (["attack", "defend", "mandate", "mandate"], [])
    assert fight("show players")["log"][-1]["text"] == "Aoi takes 2 Wounds"


@pytest.mark.parametrize(
    ("overload", "save", "told"),
    [("", "", ["Oni rolls"]), ("secret=yes", "", []), ("", "secret=yes", [])],
)
def test_an_overload_save_is_as_secret_as_its_own_step_or_the_one_that_caused_it(fight, overload, save, told):
    fight("spend 4")
    before = len(rolls_told(fight)) + (not overload)
    fight(f"attack Aoi dice=1,2 force=yes {overload}")
    fight.reopen()
    fight(f"apply dice=4,5 {save}")
    assert rolls_made(fight)[-1] == "check" and rolls_told(fight)[before:] == told


def test_a_life_or_death_check_in_a_secret_finish_is_secret(fight):
    fight("wound Aoi 9", "finish dice=1,2 secret=yes", "apply Dies")
    assert (rolls_made(fight), rolls_told(fight)) == (["survival"], [])
    assert fight("show players")["log"][-1]["text"] == "The fight is over"


def test_a_life_or_death_check_that_waits_for_its_dice_is_still_secret(fight):
    fight("wound Aoi 9")
    fight.campaign.run(Finish(hold=True, secret=True))
    fight.reopen()
    fight("apply dice=9,8")
    assert (rolls_made(fight), rolls_told(fight)) == (["survival"], [])


def test_a_secret_roll_that_is_left_waiting_stands_in_secret(fight):
    fight("check Aoi courage tn=11 dice=4,5 hold=yes secret=yes", "close")
    assert (rolls_made(fight), rolls_told(fight)) == (["check"], [])


def test_revealing_a_unit_does_not_publish_the_roll_that_it_left_waiting(fight):
    fight("hide Oni", "attack Aoi dice=1,2 hold=yes", "reveal Oni")
    assert fight("show players")["last_roll"] is None
    fight("accept")
    assert (rolls_made(fight), rolls_told(fight)) == (["attack"], [])


def test_the_gms_log_marks_each_secret_roll(new_play):
    play = new_play("exigency")
    play("add Aoi side=ally", "add Thug gear=Knife", "start", "attack Aoi by=Thug dice=80,20,1,1 secret=yes")
    assert ["(secret)" in line for line in play.log()[-4:]] == [True, True, True, False]


@pytest.mark.parametrize(("display", "is_secret"), [("display on", False), ("display off", True)])
def test_the_question_on_a_d100_is_secret_if_the_players_were_not_told_of_the_d100(play, display, is_secret):
    play("add Aoi side=ally initiative=9", "add Oni", "start", display, "attack Oni dice=10,10,4,5")
    assert [(each.kind, each.secret) for each in play.campaign.scene.encounter.prompts] == [("mandate", is_secret)]
