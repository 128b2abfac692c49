"""A row with effects waits to be applied, on any table of either game."""

import pytest

from gm_companion import content
from gm_companion.model.abilities.records import SELF, Condition, Give
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.records import RollTable, Row

ROWS = (
    Row(1, 1, "Rockfall", "Stones come down.", (Give(Condition("Buried")), Give(Condition("Dusty"), who=SELF))),
    Row(2, 2, "Silence"),
)


@pytest.fixture(params=content.GAMES)
def cave(request, new_play):
    play = new_play(request.param)
    play.campaign.run(SaveRecord(RollTable(name="Cave", rows=ROWS, dice="d2")))
    play("add Aoi party=yes", "add Oni")
    return play


def borne(play):
    return [unit["conditions"] for unit in play("show")["units"]]


def test_a_row_does_nothing_until_it_is_applied(cave):
    cave("table Cave on=Oni dice=1")
    assert (cave("show")["questions"], borne(cave)) == (["Rockfall: Oni: Stones come down."], [[], []])
    cave.reopen()
    cave("apply")
    assert borne(cave) == [[], ["Buried", "Dusty"]]


def test_its_roller_can_be_another_than_its_target(cave):
    cave("table Cave by=Aoi on=Oni dice=1", "apply")
    assert borne(cave) == [["Dusty"], ["Buried"]]


def test_rolled_for_nobody_it_asks_whom_it_befalls(cave):
    cave("table Cave dice=1")
    assert "Aoi, Oni" in cave.refused("apply")
    cave("apply Aoi")
    assert borne(cave) == [["Buried", "Dusty"], []]


def test_a_row_that_comes_up_twice_waits_twice(cave):
    cave(*["table Cave on=Oni dice=1"] * 2)
    assert len(cave("show")["questions"]) == 2


def test_it_can_be_dismissed_and_a_row_of_words_alone_leaves_nothing(cave):
    cave("table Cave on=Oni dice=1", "dismiss", "table Cave on=Oni dice=2")
    assert (cave("show")["questions"], borne(cave)) == ([], [[], []])


def test_one_that_waits_outside_a_fight_does_not_stop_a_rest(cave):
    cave("table Cave dice=1", "condition Aoi Incapacitated" if cave.campaign.game.id == "konsei" else "out Aoi")
    assert len(cave("rest", "show")["questions"]) == 1


def test_it_can_be_rolled_with_no_encounter_open(cave):
    cave("close", "table Cave on=Aoi dice=1", "apply")
    assert borne(cave) == [["Buried", "Dusty"]]


def test_what_a_secret_roll_does_is_kept_from_the_players(cave):
    cave("start", "table Cave on=Oni dice=1 secret=yes", "apply")
    assert "Rockfall" not in str(cave("show players"))
