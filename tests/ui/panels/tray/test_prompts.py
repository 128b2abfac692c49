"""A player's roll waits on the tray's card for their dice."""

import pytest
from PySide6.QtWidgets import QPushButton

from tests.ui.panels.tray.choosing import looks


@pytest.fixture
def fallen(desk):
    """Two of the party and an enemy lie between life and death, and the fight has just been finished."""
    desk.play("add Aoi party=yes", "add Ken party=yes", "add Oni rank=elite wounds=1", "start")
    desk.play("wound Aoi 3", "wound Ken 3", "wound Oni 1")
    desk.press(desk.window.turn_bar, "Finish")
    return desk


def lives_rolled_for(desk):
    return [line.split()[0] for line in desk.play.log() if "between life and death" in line]


def test_a_party_members_life_waits_for_their_dice_even_across_a_restart(fallen, open_desk):
    assert lives_rolled_for(fallen) == ["Oni"]
    fallen.keys("Return")
    assert lives_rolled_for(fallen) == ["Oni"]
    fallen.type("9 4\n")
    assert fallen.play.log()[-1].endswith("[9][4] +0 Physique = 13 against 11: survives")
    fallen.window.close()
    again = open_desk(path=fallen.play.path)
    again.play("own-dice on")
    prompts = again.panel("dice").prompts
    again.press(prompts, "Roll the check")
    assert lives_rolled_for(again) == ["Oni", "Aoi"]
    again.keys("Return")
    while again.play("show")["held"]:
        again.keys("Alt+1")
    assert lives_rolled_for(again) == ["Oni", "Aoi", "Ken"]


def test_fate_is_offered_against_a_retribution_at_life_or_death(fallen):
    fallen.type("1 1\n")
    assert looks(fallen)["◆ 1 and 2"].detail == "Fails"
    fallen.choose("◆ 1 and 2")
    assert not any("Karmic" in line for line in fallen.play.log())


@pytest.mark.parametrize("text_size", [100, 150])
def test_several_mandates_never_widen_the_tray(open_desk, text_size):
    desk = open_desk("konsei", sample=True, text_size=text_size)
    tray = desk.panel("dice")
    desk.play("start", *(f"check Aoi courage tn=5 dice=10,10,{tens},5" for tens in range(1, 11)))
    for _ in range(10):
        desk.keys("Ctrl+F9")
        assert tray.width() <= desk.window.docks["dice"].width()
        shown = [each for each in tray.prompts.findChildren(QPushButton) if each.isVisible()]
        assert all(each.width() >= each.sizeHint().width() for each in shown)
