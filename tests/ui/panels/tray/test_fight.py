"""What holds for the tray of either game."""

import pytest


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_a_whole_fight_is_played_by_keys_alone(open_desk, game):
    desk = open_desk(game, sample=True)
    before = desk.play("show")["units"]
    desk.keys("F5")
    for _ in range(200):
        if desk.play("show")["round"] > 2:
            break
        desk.keys("F7", "F6")
        while desk.play("show")["held"]:
            desk.keys("Alt+2")
        desk.keys("F9", "Shift+F9", "F5")
    desk.keys("Ctrl+F5")
    assert desk.play("show")["phase"] == "setup"
    assert sum(" attacks " in line for line in desk.play.log()) > 8
    assert desk.play("show")["units"] != before
