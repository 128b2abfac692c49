"""When a roll waits for Fate, and what becomes of it when its encounter is left."""

import pytest

from tests.model.konsei.arts import FLURRY
from tests.model.konsei.gear import arm


@pytest.fixture
def fight(play):
    play("add Aoi side=ally finesse=1 gear=Katana swordsmanship=novice", "add Ken side=ally", "add Oni rank=elite")
    play("new-encounter Elsewhere", "open Encounter", "start")
    return play


@pytest.mark.parametrize("leave", ["close", "open Elsewhere", "new-encounter Next"])
def test_a_waiting_check_stands_as_it_lay_when_the_encounter_is_left(fight, leave):
    fight("group courage tn=11 dice=6,4,7,3 hold=yes", leave)
    assert [line.split(": ")[-1] for line in fight.log() if " tries " in line] == ["failure", "failure"]
    assert "The waiting roll for Courage stands as it lay." in fight.log()
    fight("undo")
    assert fight("show")["held"]
    fight("redo", "open Encounter")
    assert (fight("show")["held"], fight.unit("Aoi")["fate"]) == (False, 1)


def test_a_waiting_attack_is_withdrawn(fight):
    before = fight("show")
    fight("attack Oni dice=9,4 hold=yes", "close", "open Encounter")
    assert fight("show") == before
    assert "Aoi's waiting attack is withdrawn, and nothing is spent." in fight.log()


def test_a_maneuver_that_is_paid_for_is_not_said_to_have_cost_nothing(fight):
    arm(fight, "Aoi", FLURRY)
    fight("set Oni defense=14", "set Aoi courage=0")
    fight("attack Oni with=Flurry dice=1,4,9,8,1,4 hold=yes", "accept", "close")
    assert fight.log()[-1] == "The rest of Aoi's Flurry is dropped. Its earlier rolls stand."


def test_a_secret_check_stays_secret_as_it_is_left(fight):
    fight("check Aoi courage tn=11 dice=6,4 hold=yes secret=yes", "close")
    assert "Courage" not in str(fight("show players"))


@pytest.mark.parametrize(("faces", "waits"), [("1,1", True), ("10,9", True), ("2,2", False), ("9,8", False)])
def test_a_defence_waits_for_fate_only_where_it_would_change_what_happens(fight, faces, waits):
    fight("reserve Parry", "act Oni", "attack Aoi dice=9,5 hold=yes")
    assert fight(f"defend Parry dice={faces}")["held"] is waits
