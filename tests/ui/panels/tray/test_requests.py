"""With Ask on, the dice go to what they were asked for, or to nothing."""

import pytest

from tests.model.konsei.gear import arm, attack
from tests.ui.driver.hands import SHIFT


def accept_what_waits(desk):
    while desk.play("show")["held"]:
        desk.play("accept")


def test_a_free_roll_leaves_the_request_for_dice_standing(sample):
    sample.keys("F5")
    sample.press(sample.panel("dice"), "Ask")
    sample.choose("Thrust")
    sample.type("d20\n", into=sample.panel("free-dice").expression)
    sample.type("9 8\n", into=sample.panel("dice").entry.faces)
    accept_what_waits(sample)
    assert any("with Thrust" in line for line in sample.play.log())


def test_the_request_for_dice_ends_with_the_check_that_it_was_for_or_a_new_turn(desk):
    desk.play("add Aoi side=ally")
    desk.select("Aoi")
    tray = desk.panel("dice")
    desk.press(tray.entry, "Ask")
    desk.click_tab(tray.tabs, "Check")
    desk.choose("Roll")
    desk.type("11 5\n")
    assert "no face 11" in desk.notice
    assert tray.asking.isVisible()
    desk.type("9 5\n", into=tray.entry.faces)
    assert not tray.asking.isVisible()
    desk.choose("Roll")
    assert tray.asking.isVisible()
    desk.play("start")
    desk.settle()
    assert not tray.asking.isVisible()


def asking(desk):
    tray = desk.panel("dice")
    desk.press(tray.entry, "Ask")
    return tray


def test_dice_that_were_asked_for_go_to_the_target_number_that_is_shown_by_then(desk):
    desk.play("add Oni")
    desk.select("Oni")
    tray = asking(desk)
    desk.click_tab(tray.tabs, "Check")
    desk.choose("Roll")
    desk.press(tray.page.named, "Hard")
    desk.type("5 6\n", into=tray.entry.faces)
    assert "against 13" in desk.play.log()[-1]


@pytest.mark.parametrize("dice", ["9 2", ""])
@pytest.mark.parametrize(("clicked", "target"), [("Enkai", "Oni"), ("Gaki", "Gaki")])
def test_they_go_to_the_chosen_maneuver_whoever_is_selected_meanwhile(sample, clicked, target, dice):
    sample.keys("F5")
    tray = asking(sample)
    sample.choose("Basic attack")
    sample.select(clicked)
    sample.type(f"{dice}\n", into=tray.entry.faces)
    accept_what_waits(sample)
    assert any(f"attacks {target} with Basic attack" in line for line in sample.play.log())


def test_they_go_to_a_double_action_with_the_modifier_that_was_set_meanwhile(open_desk):
    desk = open_desk("exigency")
    desk.play("add Vey side=ally", "add Thug", "start dice=9,1")
    tray = asking(desk)
    desk.keys("Alt+2")
    desk.type("30", into=tray.page.other_mod)
    desk.type("80 20\n", into=tray.entry.faces)
    attack = next(line for line in desk.play.log() if "attacks" in line)
    assert "+30 situation" in attack
    assert "double" in attack.lower()


def test_they_go_to_the_chosen_maneuver_after_a_look_at_another_tab(sample):
    sample.keys("F5")
    tray = asking(sample)
    sample.choose("Basic attack")
    sample.click_tab(tray.tabs, "Check")
    assert not tray.asking.isVisible()
    sample.click_tab(tray.tabs, "Act")
    sample.type("9 2\n", into=tray.entry.faces)
    accept_what_waits(sample)
    assert any("with Basic attack" in line for line in sample.play.log())


def test_they_go_to_the_chosen_maneuver_after_a_token_is_placed(sample):
    sample.keys("F5")
    tray = asking(sample)
    sample.choose("Basic attack")
    sample.drag(sample.board, sample.token("Enkai"), sample.zone("Ally Front"), SHIFT)
    assert sample.play.unit("Enkai")["zone"] == "Ally Front"
    sample.type("9 2\n", into=tray.entry.faces)
    accept_what_waits(sample)
    assert any("with Basic attack" in line for line in sample.play.log())


def test_the_enter_that_answers_a_lapsed_request_rolls_nothing_and_keeps_the_dice(sample):
    sample.keys("F5")
    arm(sample.play, "Kenji", attack("Overreach", cost=30))
    sample.play("act Kenji force=yes")
    tray = asking(sample)
    sample.scroll_to(sample.choice("Overreach"))
    sample.choose("Overreach")
    sample.press(sample.window.notice, "Do it anyway")
    sample.select("Gaki")
    log = sample.play.log()
    sample.type("3 8\n", into=tray.entry.faces)
    assert (sample.play.log(), sample.play("show")["held"], tray.entry.faces.text()) == (log, False, "3 8")
    assert sample.notice.startswith("Nothing was rolled")


def test_a_choice_that_needs_no_dice_ends_the_request_for_another(sample):
    sample.keys("F5")
    tray = asking(sample)
    sample.choose("Basic attack")
    sample.choose("Reserve Parry")
    assert not tray.asking.isVisible()
    log = sample.play.log()
    sample.type("\n", into=tray.entry.faces)
    assert sample.play.log() == log
    assert tray.asking.text().startswith("Horizontal Cut")


def test_a_new_amount_of_harm_asks_for_its_own_dice(open_desk):
    desk = open_desk("exigency")
    desk.play("add Vey side=ally", "add Thug")
    tray = asking(desk)
    desk.select("Thug")
    desk.click_tab(tray.tabs, "Harm")
    desk.type("6\n", into=tray.page.amount)
    desk.click_tab(tray.tabs, "Check")
    desk.select("Vey")
    desk.click_tab(tray.tabs, "Harm")
    log = desk.play.log()
    desk.type("9\n", into=tray.page.amount)
    assert desk.play.log() == log
    desk.type("2\n")
    assert any("Vey loses 9 HP" in line for line in desk.play.log())


def test_a_request_left_on_a_tab_does_not_let_the_app_roll_for_a_players_life(sample):
    sample.play("start", "wound Aoi 9")
    sample.press(sample.window.turn_bar, "Finish")
    tray = asking(sample)
    sample.click_tab(tray.tabs, "Check")
    sample.choose("Roll")
    sample.click_tab(tray.tabs, "Act")
    sample.click_tab(tray.tabs, "Check")
    log = sample.play.log()
    sample.click(tray.prompts.go)
    assert (sample.play.log(), sample.play("show")["held"]) == (log, False)
    assert tray.asking.text().startswith("Aoi's life or death")
    sample.click(tray.prompts.go)
    accept_what_waits(sample)
    assert any("Aoi lies between life and death" in line for line in sample.play.log()[len(log) :])
    sample.type("9 8\n", into=tray.entry.faces)
    assert not sample.notice.startswith("Nothing was rolled")


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_no_two_choices_share_an_id(open_desk, game):
    desk = open_desk(game)
    desk.play("add Aoi side=ally", "add Oni", "start")
    desk.settle()
    ids = [look.id for look, _ in desk.panel("dice").page.choices.choices]
    assert len(set(ids)) == len(ids) > 1
