"""The traits of the optional books, and our own, played."""

import pytest

from tests.model.konsei.library.arena import POST, next_round, of, questions


@pytest.fixture
def given(play):
    """Aoi attacks at +2 with a katana, and acts first."""

    def start(trait, *lines):
        play("add Aoi side=ally courage=1 swordsmanship=trained gear=Katana", f"equip Aoi {trait}", f"add Post {POST}")
        play(*lines, "start")
        return play

    return start


def test_fearless_heart_costs_2_for_attack_plus_3_and_defense_minus_2(given):
    play = given("Fearless Heart")
    play("use Fearless Heart")
    assert (play.unit("Aoi")["energy"], play.unit("Aoi")["defense"]) == (8, 8)
    next_round(play)
    assert play("attack Post with=Cut dice=3,4")["total"] == 12


def test_swordmaster_breath_costs_1_for_attack_plus_1_and_replaces_another_stance(given):
    play = given("Swordmaster Breath", "equip Aoi Fearless Heart")
    play("use Fearless Heart", "use Swordmaster Breath")
    assert (play.unit("Aoi")["energy"], play.unit("Aoi")["defense"]) == (7, 10)
    assert play("attack Post with=Cut dice=3,4")["total"] == 10


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("attack Post with=Cut dice=3,4", 1),
        ("attack Post with=Thrust dice=3,4", 2),
        ("reserve Parry", 1),
        ("attack Post dice=3,4", 2),
        ("use Checking Stance", 2),
    ],
)
def test_sword_saint_breath_takes_1_off_sword_techniques_but_leaves_1(given, line, cost):
    play = given("Sword-Saint Breath")
    play(line)
    assert play.unit("Aoi")["energy"] == 10 - cost


def test_talisman_shuriken_is_a_kata_at_plus_3_and_2_more_against_yoma(given):
    play = given("Talisman Shuriken", "summon Oni energy=2")
    assert play("attack Post with=Talisman dice=3,4")["total"] == 11
    assert play.unit("Aoi")["energy"] == 7
    play("next")
    assert "round" in play.refused("attack Oni with=Talisman dice=3,4")
    next_round(play)
    assert play("attack Oni with=Talisman dice=3,4")["total"] == 13


def test_regeneration_heals_1_in_each_lull_but_does_not_raise_the_fallen(given):
    play = given("Regeneration")
    play("wound Aoi 2")
    for wounds in (2, 3, 3):
        next_round(play)
        assert play.unit("Aoi")["wounds"] == wounds
    play("wound Aoi 3")
    next_round(play)
    assert play.unit("Aoi")["wounds"] == 0


def test_hellfire_burns_in_each_lull_until_physique_makes_13(given):
    play = given("Hellfire", "set Post physique=2")
    play("use Hellfire on=Post")
    next_round(play, "dice=4,6")
    assert (play.unit("Post")["wounds"], play.unit("Post")["conditions"]) == (19, ["Hellfire"])
    next_round(play, "dice=5,6")
    assert (play.unit("Post")["wounds"], play.unit("Post")["conditions"]) == (18, [])


@pytest.mark.parametrize("water", ["move ally-rear", "use Douse"])
def test_water_ends_hellfire(given, water):
    play = given("Water gourd", "set-zone ally-rear hazards=Swamp")
    play("condition Aoi Hellfire", water)
    assert play.unit("Aoi")["conditions"] == []


def test_long_breath_makes_room_for_a_third_cut(given):
    play = given("Breath training")
    play("use Long breath", *["attack Post with=Cut dice=1,2"] * 3)
    assert play.unit("Aoi")["energy"] == 3


def test_an_ambusher_takes_the_first_breath(given):
    assert given("Ambusher's instinct", "set Post energy=12").active == "Aoi"


def test_returning_blade_is_offered_when_a_parry_stops_a_hit(given):
    play = given("Returning blade", "set Post energy=9")
    play("reserve Parry", "act Post", "attack Aoi dice=5,6,5,7")
    assert questions(play) == ["Returning blade"]
    play("apply dice=4,5")
    assert of(play, "wounds", "Aoi", "Post") + of(play, "energy", "Aoi") == [3, 19, 7]


def test_returning_blade_does_not_reach_an_archer(given):
    play = given("Returning blade", "set Post energy=9 archery=novice gear=Yumi zone=enemy-rear")
    assert play("reserve Parry", "act Post", "attack Aoi with=Loose dice=5,6,5,7")["defended"]
    assert questions(play) == []
