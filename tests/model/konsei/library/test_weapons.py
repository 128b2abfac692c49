"""The stock weapons, played."""

import pytest

from tests.model.konsei.library.arena import POST, left, next_round, of

SKILLED = "swordsmanship=novice spearmanship=novice archery=novice"


@pytest.fixture
def armed(play):
    def start(weapon, post=""):
        play(f"add Aoi side=ally courage=2 {SKILLED} gear={weapon}", f"add Post {POST}")
        play(*[f"set Post {post}"] if post else [], "start")
        return play

    return start


@pytest.mark.parametrize("name", ['"Horizontal Cut"', "Cut", "hor"])
def test_the_horizontal_cut_costs_2_and_is_also_called_cut(armed, name):
    play = armed("Katana")
    reply = play(f"attack Post with={name} dice=4,6")
    assert (reply["total"], reply["wounds"], play.unit("Aoi")["energy"]) == (12, 1, 8)


def test_a_katanas_parry_costs_1_and_stops_a_hit_that_it_equals(armed):
    play = armed("Katana", "energy=9")
    play("reserve Parry")
    assert play.unit("Aoi")["energy"] == 9
    assert play("act Post", "attack Aoi dice=6,7,5,6")["defended"]
    assert play.unit("Aoi")["wounds"] == 3


def test_a_set_yari_adds_1_domination_in_a_front_only(armed):
    play = armed("Yari")
    play('use "Set spear"')
    assert play.zone("Ally Front")["allies"] == 3
    play("place Aoi ally-rear")
    assert play.zone("Ally Rear")["allies"] == 2


def test_a_naginata_attacks_at_plus_1_from_a_blockade(armed):
    play = armed("Naginata")
    assert play("attack Post with=Wheeling dice=3,4")["total"] == 9
    assert play("set-zone ally-front narrow=2", "attack Post with=Wheeling dice=3,4")["total"] == 10


def test_a_gun_fires_for_3_through_all_armour(armed):
    play = armed("Teppo", "defense=auto armour=o-yoroi shield=yes")
    assert play("attack Post with=Fire dice=3,5")["wounds"] == 1
    assert play.unit("Aoi")["energy"] == 7


def test_a_gun_does_not_pierce_cover(armed):
    play = armed("Teppo")
    assert play("set-zone enemy-front hazards=Cover", "attack Post with=Fire dice=4,5")["outcome"] == "failure"


def test_a_gun_must_be_reloaded_for_2_even_after_a_miss(armed):
    play = armed("Teppo")
    play.refused("use Reload")
    play("attack Post with=Fire dice=1,2")
    next_round(play)
    assert "Shot" in play.refused("attack Post with=Fire dice=5,6")
    assert "Shot" in play.refused("attack Post with=Hasty dice=5,6")
    assert play("use Reload", "attack Post with=Fire dice=5,6")["wounds"] == 1
    assert play.unit("Aoi")["energy"] == 5


def test_a_gun_has_no_defence_and_is_loaded_again_after_the_fight(armed):
    play = armed("Teppo")
    assert "Choose from: Evade." in play.refused("reserve Barrel")
    play("attack Post with=Fire dice=1,2", "finish", "start")
    assert left(play, "Aoi", "Shot") == 1


def test_a_squad_of_gunners_needs_an_order_to_reload(play):
    play("add Aoi side=ally", 'summon "Teppo squad" side=ally', f"add Post {POST}", "start")
    assert play("order Teppo attack Post with=Fire dice=4,6")["wounds"] == 1
    play("next")
    assert "Shot" in play.refused("order Teppo attack Post with=Fire dice=4,6")
    play("order Teppo use Reload", "next", "order Teppo attack Post with=Fire dice=4,6")
    assert of(play, "energy", "Aoi") + of(play, "wounds", "Post") == [4, 18]


def test_a_bow_needs_no_reloading(armed):
    play = armed("Yumi")
    play("attack Post with=Loose dice=5,6", "next", "attack Post with=Loose dice=5,6")
    assert play.unit("Post")["wounds"] == 18


def test_the_six_rings_harm_only_yoma(armed):
    play = armed("Shakujo")
    play("summon Oni", "set Aoi exorcism=novice")
    play.refused("attack Post with=Ring dice=8,9")
    assert play("attack Oni with=Ring dice=8,9")["wounds"] == 1
