"""The stock items, played."""

import pytest

from tests.model.konsei.library.arena import POST, left, next_round, of, questions


@pytest.fixture
def carrying(play):
    """Aoi acts first, across the Fronts from a Post and an Oni."""

    def start(item, *lines):
        play("add Aoi party=yes", f"equip Aoi {item}", f"add Post {POST}", "summon Oni energy=6", *lines, "start")
        return play

    return start


def test_a_sealing_talisman_binds_a_yoma_and_is_written_again_on_a_rest(carrying):
    play = carrying("Paper talismans")
    play("use Sealing on=Oni dice=7,8,5,6")
    assert (play.unit("Oni")["conditions"], play.unit("Oni")["energy"]) == (["Bound"], 4)
    assert left(play, "Aoi", "Talismans") == 2
    play("finish", "rest")
    assert left(play, "Aoi", "Talismans") == 3


def test_a_warding_talisman_counts_against_one_attack_of_a_yoma(carrying):
    play = carrying("Paper talismans", "set Post energy=2")
    assert play("use Warding", "act Post", "attack Aoi dice=4,6")["wounds"] == 1
    play("act Oni")
    assert [play("attack Aoi dice=4,5")["wounds"] for _ in range(2)] == [0, 1]


def test_an_omamori_spares_its_bearer_once(carrying):
    play = carrying("Omamori")
    play("wound Aoi 3", "apply")
    assert play.unit("Aoi")["wounds"] == 1
    play("wound Aoi 1")
    assert (play.unit("Aoi")["wounds"], questions(play)) == (0, [])


def test_salt_shakes_each_yoma_that_fails_its_save(carrying):
    play = carrying("Purifying salt", "summon Gaki")
    play("use Scatter dice=4,6,4,6")
    assert of(play, "conditions", "Oni", "Gaki", "Post") == [[], ["Shaken"], []]


def test_binding_wounds_heals_in_the_lull(carrying):
    play = carrying("Medicine box", "set Aoi medicine=novice")
    play("wound Aoi 2", "pass all", 'upkeep Aoi "Bind wounds" on=Aoi', "next")
    assert (play.unit("Aoi")["wounds"], play.unit("Aoi")["energy"]) == (2, 6)


def test_pills_cure_and_heal_and_are_used_up(carrying):
    play = carrying("Pills")
    play("condition Aoi Poisoned", "wound Aoi 2", "use Antidote", "use Restorative")
    assert (play.unit("Aoi")["conditions"], play.unit("Aoi")["wounds"]) == ([], 2)
    play("finish", "rest")
    assert left(play, "Aoi", "Pills") == 1


def test_smoke_hides_a_zone_for_two_rounds(carrying):
    play = carrying("Smoke bombs", "set Aoi infiltration=novice")
    play("use Throw smoke zone=ally-front")
    for total in (10, 7):
        next_round(play)
        assert play("check Aoi Infiltration tn=11 dice=3,4")["total"] == total


def test_a_fire_pot_harms_friend_and_foe_who_fail_to_save(carrying):
    play = carrying("Fire pots", "add Pal side=ally energy=1 zone=enemy-front")
    play("use Hurl zone=enemy-front dice=4,6,5,6,4,6")
    assert of(play, "wounds", "Post", "Oni", "Pal", "Aoi") == [19, 4, 2, 3]


@pytest.mark.parametrize(("dice", "wounds"), [("4,6", 3), ("5,6", 4)])
def test_caltrops_harm_whoever_enters_and_fails_a_check(carrying, dice, wounds):
    play = carrying("Caltrops")
    play("use Strew", "place Aoi ally-rear", "act Oni", f"move ally-front dice={dice}")
    assert play.unit("Oni")["wounds"] == wounds


def test_venom_poisons_with_one_hit(carrying):
    play = carrying("Blade venom", "set Aoi poisoncraft=novice")
    play("use Envenom", "attack Post dice=6,7", "attack Oni dice=7,8")
    assert of(play, "conditions", "Post", "Oni", "Aoi") == [["Poisoned"], [], []]


def test_a_conch_heartens_every_squad_once_a_fight(carrying):
    play = carrying("War conch", "summon Yari-squad side=ally zone=ally-rear", "summon Gaki")
    play("use Sound")
    assert of(play, "cohesion", "Yari squad", "Gaki") == [4, 3]
    assert "fight" in play.refused("use Sound")


@pytest.mark.parametrize(
    ("item", "skill", "bonus"), [("Grappling hook", "Lightness", 2), ("Dark lantern", "Scouting", 1)]
)
def test_a_tool_helps_with_its_own_skill(carrying, item, skill, bonus):
    play = carrying(item)
    assert [play(f"check Aoi {each} tn=11 dice=3,4")["total"] for each in (skill, "Disable")] == [5 + bonus, 5]
