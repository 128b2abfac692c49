"""The worked examples in docs/abilities.md read and play as it says."""

import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from gm_companion import content
from gm_companion.model.abilities.records import Ability, Clause, Cost, Give, Harm, Heal, Modifier
from gm_companion.model.abilities.words import Words
from gm_companion.model.records import ConditionKind
from tests.model.konsei.gear import arm

MANUAL = Path(__file__).parents[3] / "docs" / "abilities.md"


@pytest.fixture(scope="module")
def examples():
    """Each is its shape, with the changes that the manual makes to it."""
    shapes = {each["title"]: each["ability"] for each in content.toml("konsei/shapes.toml")["shapes"]}
    kata, strike, trait, aura, blast, trigger = (
        msgspec.convert({**shapes[title], "name": title}, Ability)
        for title in ("Kata", "Strike", "Trait", "Aura", "Area blast", "Trigger")
    )
    ready = {each.condition.name: each.condition for each in content.stock("konsei") if isinstance(each, ConditionKind)}
    immune = Modifier("immune", only=(Clause("tag", ("fire",)),))
    weak = Modifier("harm-taken", 2, (Clause("tag", ("cold",)),))
    return [
        replace(kata, test=replace(kata.test, rolls=3), effects=(*kata.effects, Harm(2, on="all"))),
        replace(strike, cost=replace(strike.cost, uses=1), effects=(*strike.effects, Give(ready["Poisoned"]))),
        replace(trait, modifiers=(immune, weak)),
        aura,
        replace(blast, cost=replace(blast.cost, counter="Beats")),
        replace(trigger, when="falling", cost=Cost(uses=1, per="fight"), effects=(Heal(),)),
    ]


def test_each_quoted_line_is_the_one_that_the_editor_reads_back(examples):
    quoted = re.findall(r"^> (.*)$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert quoted == [Words(content.game("konsei")).law(each) for each in examples]


def test_three_blows_under_the_banner_deal_five_wounds_and_the_last_stand_is_offered(play, examples):
    blows, _, _, banner, _, last_stand = examples
    play("add Aoi side=ally finesse=2", "add Oni rank=elite wounds=5 defense=10")
    arm(play, "Aoi", blows, banner)
    arm(play, "Oni", last_stand)
    play("start")
    assert play("attack Oni with=Kata dice=4,5,4,5,4,5")["wounds"] == 5
    play("apply")
    oni = next(unit for unit in play("show")["units"] if unit["name"] == "Oni")
    assert (oni["wounds"], oni["conditions"], oni["uses"]) == (1, [], {"Trigger": 0})
