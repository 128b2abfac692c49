"""Rearranging the order by hand."""

import random

import pytest

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


@pytest.fixture
def fight(play):
    play(*(f"add {name}" for name in NAMES), "start dice=9,7,7,4,2")
    return play


def rest_of_round(play):
    now, acted = play("show")["round"], []
    while (shown := play("show"))["round"] == now:
        acted.append(shown["active"])
        play("next")
    return acted


def test_a_unit_goes_just_where_it_is_put_even_inside_a_tie(fight):
    assert fight("reorder Ed after=Bo")["order"] == ["Ada", "Bo", "Ed", "Cy", "Di"]
    assert rest_of_round(fight) == rest_of_round(fight) == ["Ada", "Bo", "Ed", "Cy", "Di"]


@pytest.mark.parametrize("seed", range(8))
def test_no_rearranging_gives_or_costs_a_turn(fight, seed):
    chance, order, acted = random.Random(seed), list(NAMES), []
    while (shown := fight("show"))["round"] == 1:
        acted.append(shown["active"])
        unit, other = chance.sample(NAMES, 2)
        after = chance.randrange(2)
        order.remove(unit)
        order.insert(order.index(other) + after, unit)
        assert fight(f"reorder {unit} {('before', 'after')[after]}={other}")["order"] == order
        assert fight.active == acted[-1]
        fight("next")
    assert sorted(acted) == NAMES
    assert rest_of_round(fight) == order


def test_the_players_learn_nothing_from_a_move_past_a_hidden_unit(fight):
    fight("hide Di")
    before = fight("show players")
    fight("reorder Ed before=Di")
    assert fight("show players") == before


def test_what_makes_no_sense_is_refused(play):
    play("add Ada", "add Bo")
    assert "until the fight starts" in play.refused("reorder Ada after=Bo")
    play("start")
    assert "itself" in play.refused("reorder Ada after=Ada")
    assert "before= or after=" in play.refused("reorder Ada")
