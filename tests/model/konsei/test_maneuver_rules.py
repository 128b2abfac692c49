"""What the rulebook says of each kind of maneuver, and of the weapons that make them."""

import pytest

from gm_companion.model.abilities.records import SELF, Ability, Condition, Cost, Harm, Heal, Move
from tests.model.konsei.gear import arm, attack, defence, modifiers


def test_a_kata_is_used_once_a_round_and_a_free_one_twice(duel):
    arm(duel, "Aoi", attack("Form", kind="kata", cost=1), attack("Flick", kind="kata", cost=0))
    duel("attack Oni with=Form dice=1,2", "attack Oni with=Flick dice=1,2", "attack Oni with=Flick dice=1,2")
    assert "one use for this round" in duel.refused("attack Oni with=Form dice=1,2")
    assert "2 uses for this round" in duel.refused("attack Oni with=Flick dice=1,2")
    assert duel("pass all", "next", "attack Oni with=Form dice=1,2")["total"] == 5


def test_a_kata_may_say_otherwise(duel):
    arm(duel, "Aoi", Ability("Form", kind="kata", cost=Cost(1, uses=0)))
    duel("use Form", "use Form", "use Form")
    assert duel.unit("Aoi")["energy"] == 9


def test_each_upkeep_is_used_once_in_a_lull(duel):
    arm(duel, "Aoi", Ability("Bind", kind="upkeep", cost=Cost(1), effects=(Heal(),)))
    duel("wound Aoi 2", "pass all", "upkeep Aoi Bind")
    assert "one use" in duel.refused("upkeep Aoi Bind")
    assert duel("next", "pass all", "upkeep Aoi Bind") and duel.unit("Aoi")["wounds"] == 3


@pytest.mark.parametrize(("kind", "energy"), [("technique", 10), ("kata", 8), ("tactic", 8)])
def test_a_squads_kata_or_tactic_costs_its_commander_that_maneuvers_energy(duel, kind, energy):
    duel("add Yari side=ally rank=minion members=5")
    arm(duel, "Yari", attack("Push", kind=kind, cost=4))
    duel("order Yari attack Oni with=Push dice=1,2")
    assert duel.unit("Aoi")["energy"] == energy


def test_veterans_start_with_one_more_cohesion(play):
    play("add Old rank=veteran members=3", "add Raw rank=minion members=3")
    assert [play.unit(name)["cohesion"] for name in ("Old", "Raw")] == [4, 3]


@pytest.mark.parametrize(
    ("family", "edge"), [("yari", 1), ("nodachi", 1), ("naginata", 1), ("tanto", -1), ("unarmed", -1), ("katana", 0)]
)
def test_a_side_that_blockades_a_narrow_path_attacks_there_by_the_length_of_its_weapon(duel, family, edge):
    duel("add-zone Pass narrow=2", "place Aoi Pass", "place Oni Pass")
    arm(duel, "Aoi", attack("It", cost=1), family=family)
    assert duel("attack Oni with=It dice=1,2")["total"] == 5 + edge
    assert duel("set-zone Pass narrow=6", "attack Oni with=It dice=1,2")["total"] == 5


@pytest.mark.parametrize(("stage", "against"), [("untrained", 10), ("novice", 10), ("licensed", 12)])
def test_an_incorporeal_attack_is_rolled_against_ten_and_the_targets_exorcism(duel, stage, against):
    duel(f"set Oni exorcism={stage}", "condition Oni Warded guard=3")
    arm(duel, "Aoi", attack("Chill", modifiers=modifiers(incorporeal=1)))
    duel("attack Oni with=Chill dice=1,2")
    assert f"against {against}:" in duel.log()[-1]


def test_break_makes_a_pierce_last_beyond_the_fight_and_pierce_stops_at_ten_all_the_same(duel):
    arm(duel, "Aoi", attack("Crush", modifiers=modifiers(pierce=3, **{"break": 1})))
    duel("attack Oni with=Crush dice=9,8")
    assert duel.unit("Oni")["defense"] == 11
    duel("attack Oni with=Crush dice=1,2")
    assert "against 10:" in duel.log()[-1]
    assert duel("finish") and duel.unit("Oni")["defense"] == 11


def test_a_defence_that_is_free_to_reserve_is_held_one_at_a_time(duel):
    arm(duel, "Aoi", defence("Parry"), defence("Sway", cost=0))
    duel("reserve Parry", "reserve Parry", "reserve Sway")
    assert "one at a time" in duel.refused("reserve Sway")


def test_one_that_is_saved_from_falling_still_bears_the_rest_of_the_blow(duel):
    arm(
        duel,
        "Aoi",
        attack("Crush", wounds=9, gives=(Condition("Dazed"),), modifiers=modifiers(pierce=3, **{"break": 1})),
    )
    arm(duel, "Oni", Ability("Last stand", when="falling", cost=Cost(uses=1, per="fight"), effects=(Heal(),)))
    duel("attack Oni with=Crush dice=9,8", "apply")
    assert [duel.unit("Oni")[key] for key in ("wounds", "conditions")] == [1, ["Armour broken", "Dazed"]]


def test_a_charge_is_a_melee_attack_however_far_it_reaches():
    assert attack("Shot", reach="near").is_ranged
    assert not attack("Charge", reach="near", effects=(Harm(), Move("target", who=SELF))).is_ranged
    assert not attack("Lunge", reach="near", tags=("melee",)).is_ranged
