from gm_companion.model.abilities.records import Clause, Formula, Harm, Modifier
from tests.model.abilities.playing import teach, trait
from tests.model.konsei.gear import attack


def forecast_with(melee, harm):
    teach(melee, "Aoi", attack("Blow", effects=(harm,)))
    reply = melee("forecast fights=40 seed=1")
    melee("undo")
    return reply


def test_an_amount_that_is_worked_out_counts_as_a_plain_one_does(melee):
    assert forecast_with(melee, Harm(Formula(bonus=2, attribute="courage"))) == forecast_with(melee, Harm(4))


def test_nobody_goes_on_using_fire_on_those_who_are_immune(melee):
    for name in ("Oni", "Tengu"):
        teach(melee, name, trait(Modifier("immune", only=(Clause("tag", ("fire",)),))))
    assert forecast_with(melee, Harm(2, tags=("fire",))) == melee("forecast fights=40 seed=1")
