from pathlib import Path

import pytest

from gm_companion.model.konsei.rules import HOUSE_RULES

SWITCHES = {
    "Evasion": {"evasion": 1},
    "The attribute of a skill": {"higher-attribute": 0},
    "Careful Preparation is a variant": {"careful-preparation": 0},
    "what an order buys, and from whom": {"one-order-per-breath": 1, "commander-only": 1},
    "Cohesion starts at 3 and asks at 0": {"cohesion": 1, "starting-cohesion": 3},
    "tied sides alternate": {"tied-allies-first": 0},
    "what Defenseless does, and how long": {"defenseless-penalty": 4, "defenseless-until-lull": 0},
    "Domination is rounded once": {"round-each-share": 0},
    "a failed Breakthrough arrives": {"failed-breakthrough-arrives": 1},
}


def test_every_changeable_ruling_has_a_switch_that_starts_in_its_usual_position(play):
    assert play.campaign.state.campaign.rules == {key: on for each in SWITCHES.values() for key, on in each.items()}


def test_house_rules_belong_to_one_campaign_and_are_saved_with_it(play, new_play):
    play("rule " + " ".join(f"{rule.id}={rule.most}" for rule in HOUSE_RULES))
    play.reopen()
    assert play.campaign.state.campaign.rules == {rule.id: rule.most for rule in HOUSE_RULES}
    assert new_play().campaign.state.campaign.rules["careful-preparation"] == 0


@pytest.mark.parametrize("line", ["rule", "rule starting-cohesion=6", "rule cohesion=2", "rule gravity=no"])
def test_a_house_rule_outside_its_range_is_refused(play, line):
    assert "cohesion" in play.refused(line)


def test_the_manual_names_every_house_rule():
    manual = (Path(__file__).parents[3] / "docs/konsei.md").read_text(encoding="utf-8")
    assert [rule.id for rule in HOUSE_RULES if f"`{rule.id}`" not in manual] == []
