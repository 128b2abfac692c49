from gm_companion.model.abilities.records import Ability, Condition, Harm, Heal, Lift, Who
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.abilities.playing import teach, wounds
from tests.model.konsei.gear import unit_of


def test_one_trigger_of_a_condition_can_set_off_another(melee):
    bomb = Condition(
        "Bomb", abilities=(Ability(when="lull", effects=(Lift(),)), Ability(when="ends", effects=(Harm(2),)))
    )
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, bomb))
    melee("pass all")
    assert wounds(melee, "Oni") == [2]


def test_two_healers_of_one_name_heal_each_other_alike(melee):
    for name in ("Oni", "Tengu"):
        teach(
            melee, name, Ability("Chant", when="lull", who=Who("all", side="allies", reach="zone"), effects=(Heal(),))
        )
    melee("wound Oni 3", "wound Tengu 3", "pass all")
    assert wounds(melee, "Oni", "Tengu") == [2, 2]
