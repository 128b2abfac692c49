"""What a loss does to a squad, and what the fallen let go of."""

import pytest

from tests.model.konsei.gear import PARRY, arm, stance


@pytest.mark.parametrize(("size", "left", "cohesion"), [(4, 3, 3), (4, 2, 2), (4, 1, 2), (5, 3, 3), (5, 2, 2)])
def test_a_squad_loses_cohesion_once_on_coming_down_to_half_its_size(duel, size, left, cohesion):
    duel(f"add Gaki rank=minion members={size}", *["wound Gaki 1"] * (size - left))
    assert (duel.unit("Gaki")["members"], duel.unit("Gaki")["cohesion"]) == (left, cohesion)


@pytest.mark.parametrize("lines", [["use Guard"], ["reserve Parry"], ["use Guard", "reserve Parry"]])
@pytest.mark.parametrize("fall", ["wound Aoi 9", "condition Aoi Incapacitated", "set Aoi wounds-left=0"])
def test_the_fallen_lose_their_stance_and_reservations(duel, lines, fall):
    arm(duel, "Aoi", PARRY, stance("Guard", guard=2))
    duel(*lines)
    assert duel.unit("Aoi")["stance"] or duel.unit("Aoi")["reserved"]
    duel(fall, "heal Aoi 1")
    assert (duel.unit("Aoi")["stance"], duel.unit("Aoi")["reserved"], duel.unit("Aoi")["defense"]) == (None, (), 10)
