from gm_companion.model.abilities.records import TARGET, Ability, Condition, Give, Harm, Heal
from tests.model.abilities.playing import teach, wounds
from tests.model.konsei.gear import PARRY

UNDYING = Ability("Undying", when="falling", effects=(Heal(),))


def test_a_minion_that_is_healed_as_it_is_about_to_fall_does_not(melee):
    melee("add Gaki rank=minion")
    teach(melee, "Gaki", UNDYING)
    melee("attack Gaki dice=9,8")
    assert wounds(melee, "Gaki") == [1]


def test_one_who_does_not_fall_keeps_what_it_reserved(melee):
    teach(melee, "Aoi", PARRY, UNDYING)
    melee("reserve Parry", "wound Aoi 3")
    assert melee.unit("Aoi")["reserved"] == ("Parry",)


def test_a_fall_that_waited_on_an_offer_is_still_the_attackers_doing(melee):
    offered = Ability("Undying", when="falling", optional=True, effects=(Heal(),))
    teach(melee, "Oni", offered, Ability("Death curse", when="fallen", who=TARGET, effects=(Harm(),)))
    teach(melee, "Aoi", Ability("Glory", when="felled", effects=(Give(Condition("Proud")),)))
    melee("wound Oni 3", "attack Oni dice=9,8", "dismiss")
    assert [melee.unit("Aoi")[key] for key in ("wounds", "conditions")] == [2, ["Proud"]]
