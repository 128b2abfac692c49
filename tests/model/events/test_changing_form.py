"""What a change of form leaves behind, and one that comes late."""

import pytest

from gm_companion.console.matching import units_by_name
from gm_companion.model.abilities.records import Ability, Condition, Heal
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.events.table import Table


@pytest.mark.parametrize(("first", "then"), [(3, ["wound Boss 3"]), (6, [])])
def test_a_boss_does_not_fall_while_its_change_of_form_is_put_off(play, first, then):
    table = Table(play)
    table("add Spears rank=minion members=6", "add Wrath form-of=Boss", "event Rage down=Boss to=3 form=Boss")
    table("objective fell Boss", "start")
    cohesion = play.unit("Spears")["cohesion"]
    table(f"wound Boss {first}", "postpone Rage", *then)
    assert not table("show")["objective"]["met"]
    table.to_round(2)
    table("apply")
    assert play.unit("Spears")["cohesion"] == cohesion and "Wrath" in table.in_order()


def test_a_leader_who_fights_on_in_another_form_has_not_been_felled(table):
    table("give-form Boss", "objective fell Boss", "start", "condition Boss Dead", "transform Boss")
    assert table("finish")["aftermath"]["winner"] is None


def test_the_old_forms_offer_lapses_with_it(table):
    table("give-form Boss name=Wrath", "start")
    campaign = table.play.campaign
    stand = Ability("Stand", when="falling", optional=True, effects=(Heal(),))
    campaign.run(GiveCondition(units_by_name(campaign.scene)["Boss"], Condition("Grit", abilities=(stand,))))
    table("wound Boss 6" if table.is_konsei else "hit Boss damage=9")
    assert "Stand" in table.asked()
    table("happen Wrath")
    assert table.asked() == []


def test_a_boss_in_the_wings_changes_form_there_unseen(table):
    table("add Wrath form-of=Boss", "set Boss arrives=2", "event Rite round=1 form=Boss", "start")
    seen = table("show players")
    table("apply")
    assert table("show players") == seen
    table.to_round(2)
    assert "Wrath" in table.in_order()
