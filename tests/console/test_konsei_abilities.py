"""Typed lines for maneuvers with several targets, zones, rolls or breaths."""

import random

import pytest

from tests.model.konsei.arts import BOLT, DREAD, FLURRY, GALE, HEX, MEND, RIPOSTE, STARE, SWEEP
from tests.model.konsei.gear import CUT, PARRY, arm, stance
from tests.play import Play

FOES = ("Oni", "Gaki 1", "Gaki 2", "Ito, the Elder")


@pytest.fixture
def camp(tmp_path):
    play = Play.create(tmp_path / "c.gmc", "konsei", random.Random(3).random)
    play("add Aoi side=ally energy=15 breath=15 wounds=9", "add Ken side=ally wounds=9")
    play(*(f'add "{name}" rank=elite wounds=9 defense=10' for name in FOES))
    arm(play, "Aoi", PARRY, FLURRY, SWEEP, GALE, DREAD, STARE, HEX, BOLT, MEND, RIPOSTE, stance("Guard", guard=1))
    arm(play, "Oni", CUT)
    yield play
    play.campaign.close()


@pytest.fixture
def fight(camp):
    camp("start", "act Aoi")
    return camp


def hurt(play):
    return [name for name in FOES if play.unit(name)["wounds"] < 9]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("use Sweep on=Oni,Gaki 2", ["Oni", "Gaki 2"]),
        ("use Sweep on=Gaki 1, Gaki 2", ["Gaki 1", "Gaki 2"]),
        ('use Sweep on="Gaki 1","Oni"', ["Oni", "Gaki 1"]),
        ("use on=Oni,Ito Sweep", ["Oni", "Ito, the Elder"]),
        ('use Sweep on="Ito, the Elder"', ["Ito, the Elder"]),
        ("attack Ito, the Elder,Gaki 1 with=Sweep", ["Gaki 1", "Ito, the Elder"]),
        ("attack Ito, the Elder", ["Ito, the Elder"]),
        ("attack Ito, the", ["Ito, the Elder"]),
        ("attack Oni、Gaki 2 with=Sweep", ["Oni", "Gaki 2"]),
        ("attack with=Gale zone=Enemy Front", list(FOES)),
        ("use Gale zone=Ally Front,Enemy Front", list(FOES)),
    ],
)
def test_targets_and_zones_are_listed_with_commas(fight, line, names):
    fight(f"{line} dice=9,8,9,8,9,8,9,8")
    assert hurt(fight) == names


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("use Sweep on=Oni,", "A name is missing"),
        ("use Sweep on=Oni,Tengu", 'Unknown value for on "Tengu"'),
        ("use Sweep on=Oni,Gaki", "ambiguous"),
        ("use Sweep on=Oni,Gaki 1,Gaki 2", "Sweep"),
        ("use Sweep zone=Enemy Front", "not aimed at a zone"),
        ("attack zone=Enemy Front", "not aimed at a zone"),
        ("use Gale", "which zone"),
        ("attack Oni with=Flurry dice=9,8", "Too few dice"),
        ("attack Ken with=Mend", "Unknown value for with"),
    ],
)
def test_a_bad_aim_is_refused_with_its_cause(fight, line, why):
    assert why in fight.refused(line)


def test_an_attack_of_several_rolls_takes_all_their_faces_and_sums_its_wounds(fight):
    assert fight("attack Oni with=Flurry dice=9,8,9,7,9,6")["wounds"] == 5


def test_attack_takes_any_hostile_maneuver(fight):
    assert fight("attack Oni with=Hex dice=2,0")["wounds"] == 1
    assert fight("attack Oni with=Stare dice=9,9,1,2")["wounds"] == 1
    assert fight("attack with=Dread dice=1,2,1,2,9,10,9,10")["wounds"] == 6


def test_outside_a_fight_the_line_names_the_user(camp):
    camp("wound Ken 5")
    assert "by=UNIT" in camp.refused("use Mend on=Ken")
    camp("use Mend by=Aoi on=Ken dice=3")
    assert camp.unit("Ken")["wounds"] == 7
    (mend,) = [each for each in camp("options Aoi")["maneuvers"] if each["name"] == "Mend"]
    assert (mend["cost"], mend["uses_left"]) == (0, 1)


def test_a_stance_is_left_and_a_begun_spell_given_up(fight):
    for name in ("Guard", "Bolt"):
        fight(f"use {name}")
        assert fight.unit("Aoi")["stance"] == name
        fight("leave")
        assert fight.unit("Aoi")["stance"] is None


def test_a_counter_is_reserved_and_its_offer_told_as_it_comes(fight):
    fight("reserve Parry", "reserve Riposte", "act Oni")
    words = fight.console.run("attack Aoi with=Cut dice=7,6,9,10").words()
    assert "Question 1. Riposte: Aoi may use it on Oni (reserved)" in words


def test_options_lists_cost_uses_odds_obstacle_and_law(fight):
    fight("attack Oni with=Flurry dice=1,2,1,2,1,2")
    answer = fight.console.run("options on=Gaki 1,Gaki 2")
    listed = {each["name"]: each for each in answer.reply["maneuvers"]}
    assert (listed["Flurry"]["cost"], listed["Flurry"]["uses_left"], listed["Flurry"]["rolls"]) == (3, 0, 3)
    assert listed["Flurry"]["obstacle"] == fight.refused("attack Gaki 1 with=Flurry")
    assert listed["Sweep"]["each"] == {"Gaki 1": "16/25", "Gaki 2": "16/25"}
    assert listed["Riposte"]["law"].endswith("A quick return.")
    assert "Sweep: 2 Energy, 64% on Gaki 1, 64% on Gaki 2, all 2 rolls 41%" in answer.words()
