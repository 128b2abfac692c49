from gm_companion.model.abilities.records import Ability, Condition, Give, Harm, Modifier, Who
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.abilities.playing import teach, use, wounds
from tests.model.konsei.gear import unit_of


def giving(condition):
    return Ability("Hex", who=Who(), effects=(Give(condition),))


def poison(amount):
    return Condition("Poison", abilities=(Ability(when="lull", effects=(Harm(amount),)),))


def test_a_weaker_poison_does_not_replace_a_stronger(melee):
    teach(melee, "Aoi", giving(poison(1)))
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, poison(3)))
    use(melee, "Hex", "Oni")
    melee("pass all", "next")
    assert wounds(melee, "Oni") == [1]


def test_one_that_is_given_again_in_the_lull_still_counts_in_that_lull(melee):
    rot = Condition("Rot", modifiers=(Modifier("lull-wounds", 1),), ends="rounds", rounds=1)
    teach(melee, "Aoi", Ability("Miasma", when="lull", who=Who("all"), effects=(Give(rot),)))
    melee(*["pass all", "next"] * 3)
    assert wounds(melee, "Oni") == [2]


def test_one_that_lasts_until_lifted_can_start_next_round(melee):
    teach(melee, "Aoi", giving(Condition("Curse", modifiers=(Modifier("defense", -2),), ends="lifted", waits=True)))
    use(melee, "Hex", "Oni")
    melee("pass all", "next")
    assert melee.unit("Oni")["defense"] == 8
