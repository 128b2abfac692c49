import pytest

from gm_companion.model.abilities.records import (
    TARGET,
    Ability,
    AbilityTest,
    Avoid,
    Clause,
    Conceal,
    Condition,
    Cost,
    FollowUp,
    Give,
    Harm,
    Heal,
    Lift,
    Modifier,
    Summon,
    Who,
)
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.konsei.commands import Wound
from tests.model.abilities.playing import questions, teach, wounds
from tests.model.konsei.gear import PARRY, attack, modifiers, unit_of

RIPOSTE = attack("Riposte", when="defended", who=TARGET, cost=2)
THORNS = Ability("Thorns", when="wounded", who=TARGET, effects=(Harm(),))
PARRIED = ("attack Oni dice=5,4 hold=yes", "defend Parry dice=9,8")


def test_a_trigger_with_no_cost_happens_and_is_logged(melee):
    teach(melee, "Oni", THORNS)
    melee("attack Oni dice=9,8")
    assert wounds(melee, "Aoi", "Oni") == [2, 3]
    assert "Oni's Thorns takes effect" in melee.log()
    assert "Thorns" not in str(melee("show players"))


def test_one_with_a_cost_is_offered_and_paid_for_only_if_taken(melee):
    teach(melee, "Oni", PARRY, RIPOSTE)
    melee(*PARRIED)
    assert [(each.title, each.text) for each in questions(melee)] == [("Riposte", "Oni may use it on Aoi (2 Energy).")]
    melee("apply dice=9,8")
    assert (wounds(melee, "Aoi"), melee.unit("Oni")["energy"]) == ([2], 9 - 2 - 2)


@pytest.mark.parametrize("line", ["next", "pass", "set Oni energy-left=1", "wound Aoi 9", "remove Aoi", "finish"])
def test_an_offer_goes_when_its_moment_has_passed(melee, line):
    teach(melee, "Oni", PARRY, RIPOSTE)
    melee(*PARRIED, line)
    assert "Riposte" not in [each.title for each in questions(melee)]


def test_a_counter_that_was_set_in_advance_is_free(melee):
    teach(melee, "Oni", PARRY, RIPOSTE)
    melee("act Oni", "reserve Riposte", "act Aoi", *PARRIED, "apply dice=9,8")
    assert [melee.unit("Oni")[key] for key in ("energy", "reserved")] == [9 - 2 - 2, ()]


def test_a_follow_up_offers_the_units_own_attacks(melee):
    teach(
        melee,
        "Oni",
        PARRY,
        attack("Club", cost=3),
        Ability("Answer", when="defended", who=TARGET, effects=(FollowUp(),)),
    )
    melee(*PARRIED)
    assert questions(melee)[0].choices == ("Club (3 Energy, 64%)", "Basic attack (2 Energy, 64%)")
    melee("apply Club dice=9,8")
    assert (wounds(melee, "Aoi"), melee.unit("Oni")["energy"]) == ([2], 4)


def test_a_trigger_can_watch_what_befalls_others(melee):
    teach(melee, "Oni", Ability("Trap", when="entered", watch=Who("all", reach="zone"), who=TARGET, effects=(Harm(),)))
    melee('move "Ally Rear"')
    assert wounds(melee, "Aoi") == [3]
    melee("undo", 'move "Enemy Front" dice=9,8')
    assert wounds(melee, "Aoi") == [2]


def test_a_condition_can_harm_each_lull_until_a_check_ends_it(melee):
    burns = Ability(when="lull", effects=(Harm(),))
    ends = Ability("Beat it out", when="lull", test=AbilityTest("check", "physique", number=13), effects=(Lift(),))
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, Condition("Aflame", abilities=(burns, ends))))
    melee("pass all dice=1,2", "next", "pass all dice=9,8", "next", "pass all", "next")
    assert [melee.unit("Oni")[key] for key in ("wounds", "conditions")] == [3, []]


def test_leaving_a_stance_sets_off_what_it_carries(melee):
    open_guard = Ability(
        when="ends", effects=(Give(Condition("Open", modifiers=modifiers(defense=-2), ends="breath")),)
    )
    teach(melee, "Aoi", Ability("Sen", when="stance", abilities=(open_guard,)))
    melee("use Sen", 'use "Checking Stance"')
    assert melee.unit("Aoi")["defense"] == 8


def test_one_that_is_healed_as_it_is_about_to_fall_has_not_fallen(melee):
    melee("add Yari side=ally rank=minion members=4")
    teach(melee, "Kenji", Ability("Undying", when="falling", effects=(Heal(2),)))
    melee("wound Kenji 9")
    assert (wounds(melee, "Kenji"), melee.unit("Yari")["cohesion"]) == ([2], 3)


@pytest.mark.parametrize(("answer", "left", "cohesion"), [("apply", 1, 3), ("dismiss", 0, 2), ("next", 0, 2)])
def test_a_fall_waits_on_an_offer_that_could_prevent_it(melee, answer, left, cohesion):
    melee("add Yari side=ally rank=minion members=4")
    teach(melee, "Kenji", Ability("Last stand", when="falling", cost=Cost(uses=1, per="fight"), effects=(Heal(),)))
    melee("wound Kenji 9")
    assert melee.unit("Yari")["cohesion"] == 3
    melee(answer)
    assert (wounds(melee, "Kenji"), melee.unit("Yari")["cohesion"]) == ([left], cohesion)


@pytest.mark.parametrize(("answer", "left"), [("fate 1+", 1), ("accept", 0)])
def test_a_fall_waits_on_a_check_that_fate_could_turn(melee, answer, left):
    melee("add Yari side=ally rank=minion members=4", "set Kenji fate-uses=1")
    teach(
        melee,
        "Kenji",
        Ability("Grit", when="falling", test=AbilityTest("check", "physique", number=11), effects=(Heal(),)),
    )
    melee.campaign.run(Wound(unit_of(melee, "Kenji").id, 9, dice=(6, 4), asks=True))
    assert melee("show")["held"] and melee.unit("Yari")["cohesion"] == 3
    melee(answer)
    assert (wounds(melee, "Kenji"), melee.unit("Yari")["cohesion"]) == ([left], 2 + left)


@pytest.mark.parametrize(("reach", "d100", "left"), [("far", "5,10", 4), ("far", "5,1", 3), ("melee", "1,1", 3)])
def test_a_hit_can_be_avoided_by_chance(melee, reach, d100, left):
    wings = Ability(
        "Wings",
        when="struck",
        only=(Clause("tag", ("ranged",)),),
        test=AbilityTest("chance", number=50),
        effects=(Avoid(),),
    )
    teach(melee, "Tengu", wings)
    teach(melee, "Aoi", attack("It", reach=reach))
    melee(f"attack Tengu with=It dice=9,8,{d100}")
    assert wounds(melee, "Tengu") == [left]


def test_a_guard_can_take_a_hit_instead(melee):
    teach(
        melee,
        "Oni",
        Ability(
            "Guard", when="struck", watch=Who("all", "allies", "zone", not_self=True), effects=(Avoid(instead=True),)
        ),
    )
    melee("attack Tengu dice=9,8")
    assert wounds(melee, "Oni", "Tengu") == [3, 4]


def test_a_defence_with_no_roll_lessens_the_hit(melee):
    teach(melee, "Oni", Ability("Scales", when="defence", cost=Cost(2), modifiers=(Modifier("harm-taken", -2),)))
    teach(melee, "Aoi", attack("Maul", wounds=3))
    assert melee("attack Oni with=Maul dice=9,8 hold=yes", "defend Scales")["wounds"] == 1
    assert melee.unit("Oni")["energy"] == 6


def test_a_chain_of_triggers_ends(melee):
    for name in ("Aoi", "Oni"):
        melee(f"set {name} wounds=99")
        teach(melee, name, THORNS)
    melee("attack Oni dice=9,8")
    assert wounds(melee, "Aoi", "Oni") == [98, 97]


def test_so_does_one_that_keeps_bringing_new_units(melee):
    split = Ability("Split", when="fallen", effects=(Summon(entry="Slime"), Harm(9, who=Who("all", "allies", "zone"))))
    melee('add Slime zone="Enemy Rear"')
    teach(melee, "Slime", split)
    melee("save-unit Slime", "wound Slime 9")
    assert len(melee.names()) == 5 + 10


def test_a_fall_at_the_start_of_a_breath_begins_the_next_one(melee):
    for name in ("Kenji", "Oni"):
        teach(melee, name, Ability("Doom", when="turn-start", effects=(Harm(9),)))
    melee("pass")
    assert melee.active == "Tengu"


def test_a_secret_conditions_trigger_is_not_named_to_the_players(melee):
    curse = Condition("Curse", abilities=(Ability(when="turn-end", effects=(Harm(),)),), secret=True)
    melee.campaign.run(GiveCondition(unit_of(melee, "Aoi").id, curse))
    melee("next")
    assert wounds(melee, "Aoi") == [2] and "Curse" not in str(melee("show players"))


def test_a_counter_does_not_reach_an_archer_far_off(melee):
    teach(melee, "Aoi", attack("Shot", reach="far"))
    teach(melee, "Oni", PARRY, RIPOSTE)
    melee('place Aoi "Ally Rear"', "attack Oni with=Shot dice=5,4 hold=yes", "defend Parry dice=9,8")
    assert not questions(melee)


def test_one_that_leaves_a_zone_can_be_caught_as_it_goes(melee):
    teach(melee, "Oni", attack("Parting blow", when="leaving", watch=Who("all", reach="zone"), who=TARGET, cost=0))
    melee('place Oni "Ally Front"', 'move "Ally Rear" dice=9,8')
    assert (wounds(melee, "Aoi"), melee.unit("Aoi")["zone"]) == ([2], "Ally Rear")


def test_an_ambusher_strikes_harder_and_is_revealed(melee):
    ambush = Modifier("harm-dealt", 1, (Clause("hidden"),))
    teach(
        melee,
        "Aoi",
        attack("Ambush", modifiers=(ambush,), effects=(Harm(), Conceal(hidden=False, who=Who("self"), on="always"))),
    )
    melee("hide Aoi")
    assert [melee("attack Oni with=Ambush dice=9,8")["wounds"] for _ in range(2)] == [2, 1]


def test_an_ability_can_have_an_ally_attack(melee):
    teach(melee, "Aoi", Ability("Now!", who=Who(side="allies"), effects=(FollowUp(by_it=True),)))
    melee("use Now! on=Kenji", "apply Tengu dice=9,8")
    assert (wounds(melee, "Tengu"), melee.unit("Kenji")["energy"]) == ([3], 10)


def test_two_triggers_of_one_name_at_one_moment_befall_a_unit_once(melee):
    for name in ("Oni", "Tengu"):
        teach(melee, name, Ability("Roar", when="lull", who=Who("all"), effects=(Harm(),)))
    melee("pass all")
    assert wounds(melee, "Aoi") == [2]


def test_each_time_that_a_moment_comes_makes_an_offer_of_its_own(melee):
    teach(melee, "Oni", Ability("Fury", when="wounded", cost=Cost(1), effects=(Heal(),)))
    melee("attack Oni dice=9,8", "attack Oni dice=9,8", "apply", "apply")
    assert wounds(melee, "Oni") == [4]
