import pytest

from gm_companion.model.abilities.records import (
    Condition,
    Modifier,
)
from gm_companion.model.commands.unit_conditions import GiveCondition
from tests.model.konsei.gear import unit_of


@pytest.mark.parametrize(
    ("name", "what", "ends", "line"),
    [
        ("Oni", "guard", "lifted", "attack Oni dice=1,2"),
        ("Oni", "harm-taken", "lifted", "attack Oni dice=9,8"),
        ("Aoi", "harm-dealt", "lifted", "attack Oni dice=9,8"),
        ("Aoi", "discount", "lifted", "attack Oni dice=9,8"),
        ("Oni", "immune", "fight", "attack Oni dice=9,8"),
        ("Aoi", "move", "fight", 'move "Ally Rear"'),
    ],
)
def test_what_is_good_once_is_used_up(melee, name, what, ends, line):
    charm = Condition("Charm", modifiers=(Modifier(what, once=True),), ends=ends)
    melee.campaign.run(GiveCondition(unit_of(melee, name).id, charm))
    melee(line)
    assert melee.unit(name)["conditions"] == []
