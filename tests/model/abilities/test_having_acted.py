from gm_companion.model.abilities.records import Ability, LoseTurn, Who
from tests.model.abilities.playing import teach, use
from tests.model.konsei.gear import PARRY, unit_of


def test_one_who_has_only_parried_loses_this_round(melee):
    teach(melee, "Oni", PARRY)
    teach(melee, "Aoi", Ability("Daze", who=Who(), effects=(LoseTurn(),)))
    melee("attack Oni dice=5,4 hold=yes", "defend Parry dice=9,8")
    use(melee, "Daze", "Oni")
    assert not unit_of(melee, "Oni").conditions[0].waits
