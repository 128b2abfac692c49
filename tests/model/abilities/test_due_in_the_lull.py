"""Harm that recurs in each Lull is one thing to a GM, however it is stored."""

import pytest

from gm_companion.model.abilities.records import Ability, Condition, Formula, Harm, Modifier, Who
from gm_companion.model.commands.fight import Next
from gm_companion.model.commands.unit_conditions import GiveCondition
from gm_companion.model.konsei import lull
from gm_companion.model.wording import in_words
from tests.model.abilities.playing import teach, trait, wounds
from tests.model.konsei.gear import unit_of


def rot(amount):
    return Condition("Rot", abilities=(Ability(when="lull", effects=(Harm(amount),)),), ends="rounds", rounds=1)


@pytest.mark.parametrize("condition", [rot(1), Condition("Rot", modifiers=(Modifier("lull-wounds"),))])
def test_it_is_listed_in_the_lull_and_strikes_as_that_ends(melee, condition):
    oni = unit_of(melee, "Oni").id
    melee.campaign.run(GiveCondition(oni, condition))
    melee("pass all")
    assert (wounds(melee, "Oni"), lull.due(melee.campaign.scene)[0]) == ([4], lull.Due(oni, "Rot", 1))
    melee("next")
    assert wounds(melee, "Oni") == [3]


def test_dice_are_listed_as_dice(melee):
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, rot(Formula(1, 2))))
    melee("pass all")
    assert lull.due(melee.campaign.scene)[0].formula == Formula(1, 2)


def test_the_log_says_what_changed_the_wounds(melee):
    teach(melee, "Oni", trait(Modifier("harm-taken", 1), name="Frail"))
    melee.campaign.run(GiveCondition(unit_of(melee, "Oni").id, rot(1)))
    melee("pass all")
    (entry,) = [each.entry for each in melee.campaign.run(Next()).logged if each.entry.event == "wound"]
    assert (entry.amount, in_words(entry.remarks)) == (2, "Rot, 1 more for Frail")


def test_a_trigger_with_nobody_in_reach_is_not_told(melee):
    roar = Ability("Roar", when="round", who=Who("all", reach="zone"), effects=(Harm(),))
    teach(melee, "Oni", roar)
    melee("pass all")
    assert "Roar" not in [each.entry.what for each in melee.campaign.run(Next()).logged]


def test_being_barred_stops_a_units_own_trigger_and_not_what_it_suffers(melee):
    oni = unit_of(melee, "Oni").id
    teach(melee, "Oni", Ability("Frenzy", when="lull", effects=(Harm(2),)))
    melee.campaign.run(GiveCondition(oni, rot(1)))
    melee("condition Oni Sealed barred=1", "pass all")
    assert [each.cause for each in lull.due(melee.campaign.scene) if each.wounds] == ["Rot"]
    melee("next")
    assert wounds(melee, "Oni") == [3]
