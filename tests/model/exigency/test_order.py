import pytest

from tests.model.exigency.looking import order


@pytest.fixture
def fight(play):
    play("add Ann side=ally", "add Bob", "add Cat", "start dice=9,6,3")
    return play


def turns(play, count):
    return [(reply["round"], reply["active"]) for reply in (play("next") for _ in range(count))]


def test_the_order_is_d10_plus_reactions_highest_first_and_holds_for_the_fight(play):
    play("add Ann", "add Bob agi=6 reactions=2", "add Cat")
    assert play("start dice=7,4,0") == {"round": 1, "phase": "count", "active": "Cat"}
    assert [unit["initiative"] for unit in play("show")["units"]] == [8, 9, 11]
    assert turns(play, 4) == [(1, "Bob"), (1, "Ann"), (2, "Cat"), (2, "Bob")]


def test_ties_go_to_higher_wil_then_to_the_unit_added_first(play):
    play("add Ann", "add Bob wil=3", "add Cat", "start dice=5,5,5")
    assert order(play) == ["Bob", "Ann", "Cat"]


def test_start_needs_a_face_for_each_unit_the_fallen_too(play):
    play("add Ann", "add Bob", "add Cat", "out Ann")
    assert "Too few dice" in play.refused("start dice=5,5")
    assert play("start dice=9,1,2")["active"] == "Cat"


def test_a_latecomer_rolls_on_joining(fight):
    fight("add Dan reactions=20")
    assert 22 <= fight.unit("Dan")["initiative"] <= 31
    assert fight.active == "Ann"


def test_a_latecomer_whose_place_has_gone_by_waits_for_the_next_round(fight):
    fight("next", "add Dan initiative=8", "add Eve initiative=5")
    assert turns(fight, 5) == [(1, "Eve"), (1, "Cat"), (2, "Ann"), (2, "Dan"), (2, "Bob")]


def test_a_change_of_order_gives_and_costs_nobody_a_turn(fight):
    fight("next", "set Ann initiative=0", "set Cat initiative=20")
    assert fight.active == "Bob"
    assert turns(fight, 4) == [(1, "Cat"), (2, "Cat"), (2, "Bob"), (2, "Ann")]


@pytest.mark.parametrize("line", ["remove {}", "out {}", "set {} vit=0 str=0 agi=0"])
def test_when_the_acting_unit_goes_the_next_turn_begins_once(fight, line):
    fight(line.format("Ann"))
    assert fight.active == "Bob"
    fight("next", line.format("Cat"))
    assert (fight("show")["round"], fight.active) == (2, "Bob")


def test_one_who_is_back_after_their_place_waits_for_the_next_round(fight):
    fight("out Bob", "next", "out Bob off")
    assert turns(fight, 2) == [(2, "Ann"), (2, "Bob")]


def test_with_nobody_standing_the_fight_waits_for_someone(fight):
    fight("out Bob", "out Cat", "out Ann")
    assert (fight("show")["round"], fight.active) == (1, None)
    assert "Nobody is left" in fight.refused("next")
    fight("add Dan")
    assert (fight("show")["round"], fight.active) == (1, "Dan")


def test_the_round_goes_on_from_a_corrected_turn(fight):
    fight("next", "next", "act Ann")
    assert turns(fight, 3) == [(1, "Bob"), (1, "Cat"), (2, "Ann")]


def test_the_upcoming_unit_is_the_one_that_next_gives(fight):
    for _ in range(4):
        upcoming = fight.campaign.game.upcoming(fight.campaign.scene)
        fight("next")
        assert fight.campaign.scene.encounter.active == upcoming


def test_conditions_run_on_the_shared_timers(fight):
    fight("condition Cat Rattled", "condition Cat Marked until=Bob", "condition Cat Pinned until=Ann", "out Ann")
    assert fight.unit("Cat")["conditions"] == ["Rattled", "Pinned"]
    turns(fight, 2)
    assert fight.unit("Cat")["conditions"] == ["Rattled"]
    turns(fight, 2)
    assert fight.unit("Cat")["conditions"] == []


def test_the_next_fight_rolls_again(fight):
    fight("finish")
    assert fight.unit("Ann")["initiative"] is None
    assert "when the fight starts" in fight.refused("set Ann initiative=5")
    assert fight("start dice=1,2,3")["active"] == "Cat"


def test_a_move_is_plain(fight):
    fight("move far")
    assert (fight.log()[-1], fight.active) == ("Ann moves to Far side", "Ann")
    assert "already in" in fight.refused("move far")
    assert not fight.campaign.game.control(fight.campaign.scene)
