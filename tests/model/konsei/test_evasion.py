import pytest

from tests.model.konsei.gear import arm, defence


@pytest.fixture
def ambush(play):
    """An Oni (+2) is acting. Aoi is of the party, with Finesse 1, Energy 11, 3 Wounds and no Fate left."""
    play("add Aoi party=yes finesse=1 fate-uses=0", "add Oni rank=elite courage=2 energy=14", "start")
    return play


def test_evade_answers_a_held_hit_with_finesse_at_three_energy_improvised(ambush):
    reply = ambush("attack Aoi dice=6,5 hold=yes", "defend Evade dice=7,5")
    assert (reply["defence_total"], reply["defended"]) == (13, True)
    assert [ambush.unit("Aoi")[key] for key in ("wounds", "energy")] == [3, 8]


def test_a_reserved_evade_costs_two_and_answers_by_itself(duel):
    duel("reserve Evade", "pass")
    assert duel("attack Aoi dice=6,5,9,8")["defended"]


def test_the_window_stops_for_an_improvised_evade_only_on_a_party_member(ambush):
    ambush.console.in_window = True
    assert ambush("attack Aoi dice=6,5")["waiting_for"] == "defence"
    ambush("accept", "pass")
    assert not ambush("attack Oni dice=6,5")["held"]


def test_anyone_can_be_made_to_evade_a_hit_that_is_held(duel):
    assert duel("attack Oni dice=9,8 hold=yes", "defend Evade dice=10,9")["defended"]


@pytest.mark.parametrize("setting", ["rule evasion=no", "set Oni rank=veteran"])
def test_only_lords_and_elites_evade_and_only_by_that_house_rule(duel, setting):
    duel(setting, "attack Oni dice=9,8 hold=yes")
    assert "Evade" in duel.refused("defend Evade dice=10,9")


def test_a_units_own_evade_takes_the_place_of_everyones(duel):
    arm(duel, "Oni", defence("Evade", modifier=5))
    assert duel("attack Oni dice=9,8 hold=yes", "defend Evade dice=1,2")["defence_total"] == 8
