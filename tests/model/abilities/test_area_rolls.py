import pytest

from gm_companion.model.abilities import faults
from gm_companion.model.abilities.records import (
    Ability,
    AbilityTest,
    Condition,
    Harm,
    Hazard,
    Who,
)
from tests.model.abilities.playing import teach, use


def blast(*effects):
    test = AbilityTest("save", number=11, against="physique")
    return Ability("Blast", who=Who("zones", reach="near"), test=test, effects=effects)


@pytest.mark.parametrize("dice", [(9, 8, 1, 2), (1, 2, 9, 8), (1, 2, 1, 2)])
def test_a_hazard_is_laid_once_whichever_target_fails_its_save(melee, dice):
    teach(melee, "Aoi", blast(Hazard(Condition("Fire"))))
    use(melee, "Blast", zones=("Enemy Front",), dice=dice)
    assert melee.log().count("Fire in Enemy Front") == 1


def test_harm_cannot_be_shared_among_targets_that_each_have_their_own_roll(melee):
    scene = melee.campaign.scene
    assert [each.path for each in faults.of_ability(scene, blast(Harm(3, shared=True)))] == [("effects", 0, "shared")]
    assert not faults.of_ability(scene, blast(Harm(3, shared=True, on="always")))
