"""At most one button of the tray is gold, and it is the one that Enter takes."""

import pytest
from PySide6.QtWidgets import QPushButton

from gm_companion.ui.widgets.choices import ChoiceButton


def gold(desk):
    tray = desk.panel("dice")
    choices = [each.look.title for each in tray.findChildren(ChoiceButton) if each.isVisible() and each.is_gold]
    return choices + [
        each.text() for each in tray.findChildren(QPushButton) if each.isVisible() and each.property("primary")
    ]


@pytest.fixture
def hit(sample):
    sample.play("start", "act Oni", "attack Aoi dice=9,7 hold=yes force=yes")
    sample.keys("F8")
    return sample


@pytest.mark.parametrize("key", ["Return", "F6"])
def test_the_gold_follows_the_arrow_keys_to_a_defence(hit, key):
    assert gold(hit) == ["Take the hit"]
    hit.keys("Shift+Tab", "Shift+Tab", "Up")
    assert gold(hit) == ["Evade"]
    hit.keys(key)
    assert any("attack with Evade" in line for line in hit.play.log()) or "Evade" in hit.panel("dice").waiting_roll()[0]
    assert hit.panel("dice").entry.faces.hasFocus()


def test_typed_dice_turn_the_defence_that_they_are_for_gold(hit):
    hit.type("2 3")
    assert gold(hit) == ["Parry"]
    hit.keys("Ctrl+A", "Backspace")
    assert gold(hit) == ["Take the hit"]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_a_check_has_one_gold_button_which_enter_takes_from_its_number(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.keys("Alt+G")
    assert gold(desk) == ["Roll for all"]
    desk.keys("Return")
    assert desk.session.campaign.undo_title().startswith("group ")


def test_a_card_is_gold_only_once_enter_would_apply_it(sample):
    sample.play("own-dice on", "start", "wound Aoi 9", "finish hold=yes")
    sample.keys("F8")
    assert gold(sample) == []
    sample.type("9 8")
    assert gold(sample) == [sample.panel("dice").prompts.go.text()]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_enter_does_not_start_a_finished_fight_again(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.play("start", "finish")
    desk.keys("F8", "Return")
    assert gold(desk) == [] and "This fight is over" in desk.notice
