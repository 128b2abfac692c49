import pytest

from gm_companion.model.abilities.records import (
    SELF,
    Ability,
    AbilityTest,
    Cost,
    Harm,
    Who,
)
from tests.model.abilities.playing import teach, use, wounds
from tests.model.konsei.gear import PARRY


@pytest.mark.parametrize("line", ["remove Tengu", "wound Tengu 9"])
def test_a_maneuver_that_is_paid_for_goes_on_when_one_target_is_gone(melee, line):
    melee("add Kappa rank=elite")
    teach(melee, "Tengu", PARRY)
    price = Harm(on="always", who=SELF, sure=True)
    teach(melee, "Aoi", Ability("Sweep", cost=Cost(3), who=Who("all"), test=AbilityTest(), effects=(Harm(), price)))
    use(melee, "Sweep", dice=(9, 8, 5, 4, 9, 8), hold="choice")
    melee(line)
    assert wounds(melee, "Aoi", "Oni", "Kappa") == [2, 3, 2]


def test_a_roll_can_be_accepted_after_its_zone_is_removed(melee):
    splash = Harm(who=Who("all", reach="near", around="target"))
    test = AbilityTest("check", "courage", number=5)
    teach(melee, "Aoi", Ability("Blast", who=Who("zones", reach="far"), test=test, effects=(splash,)))
    use(melee, "Blast", zones=("Ally Rear",), dice=(9, 8), hold="always")
    melee('remove-zone "Ally Rear"', "accept")
    assert not melee("show")["held"]
