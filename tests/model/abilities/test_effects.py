import pytest

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import (
    SELF,
    Ability,
    AbilityTest,
    Adjust,
    Condition,
    Cost,
    Counter,
    Formula,
    Give,
    Harm,
    Hazard,
    Heal,
    Lift,
    LoseTurn,
    Move,
    Remind,
    Summon,
    Who,
)
from gm_companion.model.refusal import Refusal
from tests.model.abilities.playing import questions, teach, use, wounds
from tests.model.konsei.gear import PARRY, attack, modifiers, unit_of

FLURRY = attack("Flurry", test=AbilityTest(rolls=3), effects=(Harm(), Harm(2, on="all")))
BLAST = Ability(
    "Blast",
    cost=Cost(3),
    who=Who("zones", reach="far"),
    test=AbilityTest("save", number=11, against="finesse"),
    effects=(Harm(2), Harm(1, on="failure")),
)


@pytest.mark.parametrize(("dice", "taken"), [("9,8,9,8,9,8", 5), ("9,8,1,2,9,8", 2), ("1,2,1,2,1,2", 0)])
def test_an_attack_of_several_rolls_takes_all_their_faces_and_is_paid_for_once(melee, dice, taken):
    melee("set Oni wounds=9")
    teach(melee, "Aoi", FLURRY)
    assert melee(f"attack Oni with=Flurry dice={dice}")["wounds"] == taken
    assert (wounds(melee, "Oni"), melee.unit("Aoi")["energy"]) == ([9 - taken], 10)


def test_too_few_faces_for_several_rolls_are_refused(melee):
    teach(melee, "Aoi", FLURRY)
    assert "Too few dice" in melee.refused("attack Oni with=Flurry dice=9,8,9,8")


def test_each_roll_can_wait_for_a_defence_and_all_are_one_undo_step(melee):
    teach(melee, "Aoi", FLURRY)
    teach(melee, "Oni", PARRY)
    before = melee.records()
    assert use(melee, "Flurry", "Oni", dice=(9, 8, 9, 8, 9, 8), hold="choice")["held"]
    melee("defend Parry dice=10,9")
    melee.reopen()
    assert melee("accept", "accept")["wounds"] == 2
    melee("undo")
    assert melee.records() == before


def test_the_later_rolls_are_not_made_once_the_target_has_fallen(melee):
    teach(melee, "Aoi", FLURRY)
    assert melee("wound Oni 3", "attack Oni with=Flurry dice=9,8,1,1,1,1")["wounds"] == 1
    assert melee.unit("Aoi")["conditions"] == []


def test_each_enemy_in_a_zone_makes_its_own_save(melee):
    teach(melee, "Aoi", BLAST)
    assert use(melee, "Blast", zones=("Enemy Front",), dice=(1, 2, 9, 8))["wounds"] == 3
    assert (wounds(melee, "Oni", "Tengu"), melee.unit("Aoi")["energy"]) == ([2, 3], 9)


def test_a_hazard_is_laid_even_on_a_zone_that_is_empty(melee):
    fire = Condition("Embers", modifiers=modifiers(lull_wounds=1))
    teach(melee, "Aoi", attack("Fireball", who=Who("zones", reach="far"), effects=(Harm(), Hazard(fire, on="always"))))
    use(melee, "Fireball", zones=("Enemy Rear",))
    melee('place Oni "Enemy Rear"', "pass all", "next")
    assert wounds(melee, "Oni", "Tengu") == [3, 4]
    melee("finish", "start", "pass all", "next")
    assert wounds(melee, "Oni") == [3]


def test_more_targets_than_it_reaches_are_objected_to(melee):
    teach(melee, "Aoi", Ability("Bless", who=Who("several", "any", count=2), effects=(Heal(),)))
    with pytest.raises(Refusal, match="2 at most"):
        use(melee, "Bless", "Aoi", "Kenji", "Oni")


def test_an_opposed_check_can_cost_the_loser_its_round(melee):
    illusion = Ability(
        "Illusion", who=Who(), test=AbilityTest("opposed", "presence", against="courage"), effects=(LoseTurn(),)
    )
    teach(melee, "Aoi", illusion)
    use(melee, "Illusion", "Oni", dice=(9, 8, 1, 2))
    melee("pass", "pass")
    assert melee.active == "Tengu"
    melee("pass", "next", "pass", "pass")
    assert melee.active == "Oni"


def test_a_maneuver_of_two_breaths_is_begun_in_one_and_finished_in_a_later_one(melee):
    great = Ability("Great", cost=Cost(1, later=2, counter="Slots"), who=Who(), effects=(Harm(2),))
    teach(melee, "Aoi", great, counters=(Counter("Slots", 1, "rest"),))
    melee("use Great")
    assert "later one" in melee.refused("use Great on=Oni")
    melee("next", "use Great on=Oni")
    aoi = melee.unit("Aoi")
    assert (aoi["energy"], aoi["stance"], wounds(melee, "Oni")) == (9, None, [2])
    assert "Needs 1 Slots" in melee.refused("use Great")


@pytest.mark.parametrize(("refill", "after"), [("round", [2, 2]), ("fight", [1, 2]), ("rest", [1, 1]), (None, [1, 1])])
def test_a_counter_is_refilled_when_its_period_is_over(melee, refill, after):
    teach(melee, "Aoi", Ability("Shoot", cost=Cost(counter="Shot")), counters=(Counter("Shot", 2, refill),))
    found = []
    for lines in (("use Shoot", "pass all", "next"), ("finish",)):
        melee(*lines)
        found.append(counters.left(melee.campaign.scene, unit_of(melee, "Aoi"), "Shot"))
    assert found == after


def test_a_move_with_several_ways_to_go_waits_for_the_gm(melee):
    teach(melee, "Aoi", attack("Throw", effects=(Harm(), Move(on="critical"))))
    melee("attack Oni with=Throw dice=9,8")
    assert not questions(melee)
    melee("attack Oni with=Throw dice=9,9")
    assert questions(melee)[0].choices == ("Ally Front", "Enemy Rear")
    melee('apply "Enemy Rear"')
    assert melee.unit("Oni")["zone"] == "Enemy Rear"


def test_an_amount_can_be_dice_and_an_attribute(melee):
    melee("set Kenji wounds=9", "wound Kenji 8")
    teach(melee, "Aoi", Ability("Mend", who=Who(side="allies"), effects=(Heal(Formula(1, 4, attribute="courage")),)))
    use(melee, "Mend", "Kenji", dice=(3,))
    assert wounds(melee, "Kenji") == [6]


def test_an_effect_can_befall_others_than_the_target(melee):
    drain = attack(
        "Drain", effects=(Harm(), Heal(who=SELF), Adjust("energy", -2, who=Who("all", around="target", reach="zone")))
    )
    teach(melee, "Aoi", drain)
    melee("wound Aoi 2", "attack Oni with=Drain dice=9,8")
    assert wounds(melee, "Aoi", "Oni") == [2, 3]
    assert [melee.unit(name)["energy"] for name in ("Oni", "Tengu")] == [7, 6]


def test_a_cure_lifts_conditions_by_their_tag(melee):
    venom = Condition("Venom", tags=("poison",))
    teach(
        melee,
        "Aoi",
        Ability("Taste", effects=(Give(venom), Give(Condition("Glad")))),
        Ability("Cure", effects=(Lift("poison"),)),
    )
    melee("use Taste", "use Cure")
    assert melee.unit("Aoi")["conditions"] == ["Glad"]


def test_the_summoned_arrive_beside_their_summoner_and_leave_with_the_fight(melee):
    teach(melee, "Aoi", Ability("Call", effects=(Summon("Imp", values={"rank": "minion", "energy": "3"}, copies=2),)))
    melee("use Call")
    assert [melee.unit("Imp 2")[key] for key in ("side", "zone", "energy")] == ["ally", "Ally Front", 3]
    melee("finish")
    assert melee.names() == ["Aoi", "Kenji", "Oni", "Tengu"]


def test_a_summons_of_what_the_library_lacks_is_objected_to_before_anything_is_paid(melee):
    teach(melee, "Aoi", Ability("Call", cost=Cost(2), effects=(Summon(entry="Nue"),)))
    assert "no creature called Nue" in melee.refused("use Call")


def test_what_cannot_be_played_is_told_to_the_gm_at_its_moment(melee):
    teach(melee, "Aoi", attack("Shame", effects=(Remind("It must bow."),)))
    assert melee("attack Oni with=Shame dice=1,2") and not questions(melee)
    melee("attack Oni with=Shame dice=9,8")
    assert [each.text for each in questions(melee)] == ["Aoi: It must bow."]


@pytest.mark.parametrize(("ends", "breaths"), [("turn-end", 1), ("next-turn-end", 2)])
def test_a_timer_can_end_as_a_breath_does(melee, ends, breaths):
    teach(melee, "Aoi", Ability("Focus", cost=Cost(1), effects=(Give(Condition("Focused", ends=ends)),)))
    melee("use Focus")
    for _ in range(breaths):
        assert melee.unit("Aoi")["conditions"] == ["Focused"]
        melee("next")
    assert melee.unit("Aoi")["conditions"] == []


def test_of_two_conditions_with_one_name_the_stronger_and_the_longer_count(melee):
    strong = Condition("Weak", modifiers=modifiers(defense=-3), ends="rounds", rounds=1)
    long = Condition("Weak", modifiers=modifiers(defense=-1), ends="rounds", rounds=2)
    teach(
        melee, "Aoi", Ability("A", who=Who(), effects=(Give(strong),)), Ability("B", who=Who(), effects=(Give(long),))
    )
    melee("use A on=Oni", "use B on=Oni", "pass all", "next")
    assert melee.unit("Oni")["defense"] == 7
    assert melee("pass all", "next") and melee.unit("Oni")["defense"] == 10
