"""The view of a roll and its dice, as the tray shows it."""

import pytest

from gm_companion.model.commands.tables import AddTables
from gm_companion.model.records import RollTable, Row
from tests.ui.driver.painted import cut_short


@pytest.mark.parametrize(
    ("game", "lines", "shown"),
    [
        ("konsei", ["roll 2d6 dice=3,3"], [(6, "3", False), (6, "3", False)]),
        ("konsei", ["roll d4+d8+d20 secret=yes dice=1,2,3"], [(4, "1", False), (8, "2", False), (20, "3", False)]),
        ("konsei", ["add Oni", "check Oni courage tn=11 dice=7,7"], [(10, "7", True), (10, "7", True)]),
        ("exigency", ["add Drone", "hit Drone damage=2d6 critical-failure=yes"], [(6, "6", False), (6, "6", False)]),
    ],
)
def test_the_tray_draws_each_die_in_its_own_shape(open_desk, game, lines, shown):
    desk = open_desk(game)
    desk.play(*lines)
    assert [(die.sides, die.face, die.double) for die in desk.panel("dice").result.dice] == shown


@pytest.mark.parametrize("text_size", [100, 150])
def test_the_tray_tells_a_long_result_whole_and_keeps_its_height(open_desk, text_size):
    desk = open_desk(text_size=text_size, height=700)
    result = desk.panel("dice").result
    height = result.height()
    desk.play('add "Ryunosuke of the Eastern Gate" side=ally courage=3 finesse=3 fate-uses=0')
    desk.play('add "Onibi of the Marsh" wounds=1', "start", "attack Onibi dice=9,8")
    desk.settle()
    assert len(result.sequel) > 50 and result.sequel in result.accessibleName()
    assert (cut_short(result), result.height()) == ([], height)


def test_a_tables_dice_keep_their_shape_whatever_its_row_says(desk):
    table = RollTable(name="Road", dice="2d6", rows=(Row(low=2, high=12, title="1d4 wolves"),))
    desk.session.run(AddTables((table,)))
    desk.play("table Road dice=3,4")
    assert [(die.sides, die.face) for die in desk.panel("dice").result.dice] == [(6, "3"), (6, "4")]
