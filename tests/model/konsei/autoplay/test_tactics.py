"""What the forecast's units choose to do, read from the log of a breath played with given faces."""

import random
from itertools import chain, repeat

import pytest

from gm_companion.model.abilities.records import TARGET, Ability, Adjust
from gm_companion.model.autoplay.playout import LITTLE_PATIENCE, PATIENCE
from gm_companion.model.dice.source import Dice
from gm_companion.model.konsei.autoplay.playout import Playout
from gm_companion.model.konsei.autoplay.tactics import Tactics
from gm_companion.model.konsei.fight import Fight
from tests.model.konsei.gear import arm, attack, defence, unit_of

PARRY = defence("Parry", modifier=2)


def faces(*given):
    """These, and then plain misses."""
    upcoming = chain(given, chain.from_iterable(repeat((1, 2))))
    return lambda: (next(upcoming) - 0.5) / 10


def breath(play, *given):
    fight = Fight(play.campaign.state, dice=Dice(faces(*given)))
    tactics = Tactics(Fight(play.campaign.state))
    tactics.begin(fight)
    tactics.go_on()
    assert not fight.step.overridden and not fight.encounter.prompts
    fight.blows = [
        (each.actor.name, each.target.name, each.what) for each in fight.log.entries if each.event == "attack"
    ]
    return fight


def ending(play, chance=None):
    return Playout(play.campaign.state).play(chance or random.Random(1).random, bool)


def test_a_unit_attacks_as_often_as_its_breath_allows(duel):
    fight = breath(duel)
    assert fight.blows == [("Aoi", "Oni", "Basic attack")] * 2
    assert fight.energy(fight.units[unit_of(duel, "Aoi").id]) == 8


def test_only_what_is_left_of_a_breath_is_played(duel):
    duel("spend 3")
    assert len(breath(duel).blows) == 1


def test_the_target_is_in_reach_with_the_fewest_wounds_and_then_the_lowest_defense(duel):
    duel('add Far wounds=1 zone="Enemy Rear"', "add Hard wounds=2 defense=13")
    duel("add Soft wounds=2 defense=12 hidden=yes")
    assert breath(duel).blows[0][1] == "Soft"
    duel("condition Hard Defenseless")
    assert breath(duel).blows[0][1] == "Hard"


def test_a_fallen_target_is_followed_by_the_next(duel):
    duel("add Imp wounds=1")
    assert [blow[1] for blow in breath(duel, 9, 8).blows] == ["Imp", "Oni"]


def test_the_best_attack_is_the_best_for_its_energy_which_is_not_frittered_on_a_worse_one(duel):
    arm(duel, "Aoi", attack("Heavy", cost=5, wounds=2), attack("Thrust", cost=3, pierce=4, modifier=2))
    assert [blow[2] for blow in breath(duel).blows] == ["Thrust"]
    duel("set Aoi energy-left=5", "rule evasion=no")
    assert [blow[2] for blow in breath(duel).blows] == ["Thrust", "Basic attack"]


def test_a_disarmed_unit_falls_back_on_the_basic_attack(duel):
    arm(duel, "Aoi", attack("Cut", modifier=3))
    duel("condition Aoi Disarmed disarmed=1")
    assert {blow[2] for blow in breath(duel).blows} == {"Basic attack"}


def test_a_free_attack_does_not_go_on_for_ever(duel):
    arm(duel, "Aoi", attack("Flick", cost=0))
    assert len(breath(duel).blows) == 5


def test_with_nobody_in_reach_a_unit_moves_and_then_attacks(duel):
    duel('place Aoi "Ally Rear"')
    fight = breath(duel)
    assert fight.zones[fight.units[unit_of(duel, "Aoi").id].zone].name == "Ally Front"
    assert len(fight.blows) == 1


def test_an_archer_keeps_its_distance_with_breath_to_spare(duel):
    duel('place Aoi "Ally Rear"')
    arm(duel, "Aoi", attack("Loose", cost=3, reach="far"))
    fight = breath(duel)
    assert (len(fight.blows), fight.units[unit_of(duel, "Aoi").id].zone) == (1, unit_of(duel, "Aoi").zone)


def test_a_unit_that_can_do_nothing_passes(duel):
    duel("set Aoi energy-left=1")
    fight = breath(duel)
    assert (fight.blows, fight.energy(fight.units[unit_of(duel, "Aoi").id])) == ([], 0)


def test_a_commander_orders_each_squad_once_where_that_is_worth_more_than_its_own_attack(duel):
    duel("set Aoi wisdom=2 breath=7", "add Yari side=ally rank=minion members=4 copies=2")
    assert [blow[0] for blow in breath(duel).blows] == ["Yari 1", "Yari 2", "Aoi", "Aoi"]


def test_a_squad_is_left_to_its_own_commander_while_that_one_stands(duel):
    duel("add Kenji side=ally", "add Yari side=ally rank=minion members=4 courage=5 commander=Kenji")
    assert [blow[0] for blow in breath(duel).blows] == ["Aoi", "Aoi"]
    duel("wound Kenji 9")
    assert [blow[0] for blow in breath(duel).blows] == ["Yari", "Aoi"]


def test_a_squad_out_of_reach_is_ordered_forward(duel):
    duel("set Aoi wisdom=2", 'add Yari side=ally rank=minion members=4 courage=5 zone="Ally Rear"')
    assert breath(duel).units[unit_of(duel, "Yari").id].zone == unit_of(duel, "Aoi").zone


@pytest.mark.parametrize(("energy", "left"), [(2, 4), (1, 3)])
def test_a_defender_uses_a_defence_that_it_can_afford(duel, energy, left):
    arm(duel, "Oni", PARRY)
    duel(f"set Oni energy-left={energy}", "spend 2")
    assert breath(duel, 7, 6, 9, 8, 1, 2).wounds(unit_of(duel, "Oni")) == left


@pytest.mark.parametrize(
    ("rolled", "fate", "left"), [((7, 4), 0, 3), ((6, 5), 0, 2), ((7, 6), 1, 3), ((3, 3), 1, 4), ((7, 3), 1, 4)]
)
def test_fate_is_spent_only_to_turn_a_failure_into_a_success(duel, rolled, fate, left):
    fight = breath(duel, *rolled)
    assert (fight.fate(fight.units[unit_of(duel, "Aoi").id]), fight.wounds(unit_of(duel, "Oni"))) == (fate, left)


def test_a_defender_spends_fate_to_stop_a_hit(duel):
    arm(duel, "Oni", PARRY)
    duel("set Oni rank=lord")
    fight = breath(duel, 7, 6, 7, 5)
    assert (fight.fate(fight.units[unit_of(duel, "Oni").id]), fight.wounds(unit_of(duel, "Oni"))) == (0, 4)


def test_a_held_roll_is_settled_first(duel):
    duel("set Oni wounds-left=1", "attack Oni dice=7,4,57 hold=yes")
    ended = ending(duel, faces())
    assert (ended.winner, ended.round) == ("ally", 1)


def test_a_fight_goes_on_from_the_lull_and_what_falls_due_there_can_end_it(duel):
    duel("set Oni wounds-left=1", "condition Oni Burning lull-wounds=1", "pass all")
    ended = ending(duel, faces())
    assert (ended.winner, ended.round, ended.acted) == ("ally", 1, set())


def test_a_side_with_only_mobs_left_has_lost(duel):
    duel('add Rabble rank=mob members=9 zone="Enemy Rear"', "set Oni wounds-left=1")
    ended = ending(duel, faces(9, 8))
    assert (ended.winner, ended.fallen) == ("ally", [unit_of(duel, "Oni").id])


def test_a_fight_in_which_nothing_can_land_is_cut_off_soon(duel):
    duel("set Aoi defense=40", "set Oni defense=40")
    ended = ending(duel)
    assert (ended.winner, ended.round) == (None, LITTLE_PATIENCE)


def test_a_run_of_misses_is_given_longer(duel):
    ended = ending(duel, faces())
    assert (ended.winner, ended.round) == (None, PATIENCE)


def test_a_ward_that_runs_out_is_no_stalemate(duel):
    duel("set Aoi defense=40", "condition Oni Ward defense=30 rounds=5")
    ended = ending(duel)
    assert ended.winner == "ally" and ended.round > 5


def test_wounds_that_keep_healing_are_a_stalemate(duel):
    duel("set Aoi defense=40", "set Oni wounds=50", "condition Oni Regrowth lull-wounds=-50")
    ended = ending(duel)
    assert (ended.winner, ended.round) == (None, PATIENCE)


def events(fight):
    return [(each.event, each.what) for each in fight.log.entries]


def test_a_good_defence_is_reserved_while_the_enemy_has_blows_to_come(duel):
    arm(duel, "Aoi", defence("Parry", modifier=6))
    assert ("reserve", "Parry") in events(breath(duel))
    duel("set Oni energy-left=0")
    assert ("reserve", "Parry") not in events(breath(duel))


def test_a_counter_follows_a_defence_that_stops_a_hit(duel):
    arm(duel, "Oni", PARRY, attack("Riposte", cost=1, when="defended", who=TARGET))
    assert breath(duel, 7, 6, 9, 8).blows[:2] == [("Aoi", "Oni", "Basic attack"), ("Oni", "Aoi", "Riposte")]


def test_a_condition_that_hinders_is_shaken_off(duel):
    duel("condition Aoi Tangled attacks=-6 clear-cost=1", "condition Aoi Muddy clear-cost=1")
    assert [what for event, what in events(breath(duel)) if event == "clear"] == ["Tangled"]


def test_a_heavenly_mandate_and_its_row_are_applied(duel):
    assert {"mandate", "apply"} <= {event for event, _ in events(breath(duel, 10, 10, 1, 1))}


def test_a_squad_flees_at_no_cohesion(duel):
    duel("add Gaki rank=minion members=2 defense=5 cohesion=1", "set Oni defense=40")
    assert ("flee", "") in events(breath(duel, 7, 6))


def test_a_unit_steps_out_of_a_fire_to_where_it_can_still_strike(duel):
    zone = unit_of(duel, "Aoi").zone
    duel('set-zone "Ally Front" hazards=Fire')
    assert breath(duel, 9, 8).units[unit_of(duel, "Aoi").id].zone != zone


@pytest.mark.parametrize(("wounds", "defends"), [(4, False), (1, True)])
def test_a_dear_and_unlikely_defence_is_improvised_only_to_stay_standing(duel, wounds, defends):
    arm(duel, "Oni", defence("Flail", cost=3, modifier=-4))
    duel(f"set Oni wounds-left={wounds} courage=1", "spend 2", "rule evasion=no")
    assert (("defend", "Flail") in events(breath(duel, 7, 6))) == defends


def test_a_round_that_would_never_end_is_a_stalemate(duel):
    duel("set Aoi defense=40", "set Oni defense=40")
    arm(duel, "Aoi", Ability("Tireless", when="turn-end", effects=(Adjust("energy", 5),)))
    ended = ending(duel)
    assert (ended.winner, ended.round) == (None, 1)
