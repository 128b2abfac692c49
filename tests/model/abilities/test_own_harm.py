import pytest

from gm_companion.model.abilities.records import (
    TARGET,
    Ability,
    Condition,
    Harm,
    Modifier,
)
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.abilities.playing import teach, trait, wounds
from tests.model.konsei.gear import unit_of


@pytest.mark.parametrize(
    "ability", [trait(Modifier("harm-dealt", 1)), Ability("Thorns", when="wounded", who=TARGET, effects=(Harm(),))]
)
def test_a_unit_is_not_the_attacker_in_its_own_poisoning(melee, ability):
    teach(melee, "Oni", ability)
    poison = Condition("Poison", abilities=(Ability(when="lull", effects=(Harm(),)),))
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, poison))
    melee("pass all")
    melee("next")
    assert wounds(melee, "Oni") == [3]
