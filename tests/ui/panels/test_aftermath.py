"""The Aftermath panel, and the turn bar's way to it."""

import pytest
from PySide6.QtWidgets import QApplication

from gm_companion.ui.forms.ask import Ask
from tests.ui.driver import audit
from tests.ui.driver.hands import part_in_view


@pytest.fixture
def won(desk):
    desk.play(
        "add Aoi party=yes finesse=3 courage=3", "add Kenji party=yes", "add Bandit rank=minion gold=7 gear=Katana"
    )
    desk.play("start", "wound Kenji 1", "attack Bandit dice=6,7")
    return desk


def in_sight(desk):
    desk.settle()
    return desk.window.docks["aftermath"].in_sight


def finished(desk):
    desk.keys("Ctrl+F5")
    assert in_sight(desk)
    return desk.window.docks["aftermath"].panel


def test_finish_is_the_gold_button_once_a_side_is_beaten(won):
    bar = won.window.turn_bar
    assert (bar.view.status.aside, bar.advance.property("primary")) == ("No enemy stands", False)
    won.click(bar.finish_now)
    assert in_sight(won)
    won.keys("Ctrl+Z", "Ctrl+Z")
    assert not in_sight(won)
    assert (bar.finish_now.isVisible(), bar.finish.isVisible(), bar.advance.property("primary")) == (False, True, True)


def test_it_tells_how_the_fight_went_and_can_be_dismissed_and_brought_back(won):
    panel = finished(won)
    assert (panel.headline.text(), panel.rounds.text()) == ("Victory", "1 round")
    assert "Aoi: Dealt 1, Taken 0, Crits 0, Fumbles 0, Fate 0. Felled Bandit." in panel.figures.accessibleDescription()
    assert panel.fallen["enemy"].text() == "Enemies · Dead: Bandit."
    assert QApplication.activeModalWidget() is None
    won.press(panel, "Done")
    won.play("heal Kenji 1")
    assert not in_sight(won)
    won.click(won.window.turn_bar.aftermath)
    assert in_sight(won)
    won.keys("Escape")
    assert not in_sight(won)
    won.keys("Ctrl+Shift+M")
    assert in_sight(won)


def test_what_is_owed_is_settled_in_place(won):
    won.play("condition Aoi Cursed lasts=lifted", "add-counter Aoi Arrows full=5 value=1", "wound Kenji 2")
    won.play("finish dice=1,2")
    panel = won.panel("aftermath")
    for text in ("Lives", "Lift: Aoi", "Refill: Aoi", "Heal 1: Kenji"):
        won.press(panel, text)
    aoi = won.play.unit("Aoi")
    assert (aoi["conditions"], aoi["counters"]["Arrows"], won.play.unit("Kenji")["wounds"]) == ([], 5, 1)
    won.press(panel, "Rest")
    assert panel.owed.note.text().startswith("Nothing.")


def test_a_life_or_death_check_is_rolled_in_place(won):
    won.play("wound Kenji 2")
    panel = finished(won)
    assert not [row for row in panel.owed.rows if row.isVisible()]
    won.press(panel, "Roll the check")
    if won.play("show")["held"]:
        assert "A roll waits" in panel.questions.rows[0].text.text()
        won.play("accept")
    assert any(line.startswith("Kenji lies between life and death") for line in won.play.log())
    assert not any("rolls 2d10" in row.text.text() for row in panel.questions.rows if row.isVisible())


def test_it_appears_at_once_and_the_players_dice_are_asked_for_there_together(won):
    won.play("wound Aoi,Kenji 9", "own-dice on", "set Aoi,Kenji fate=0")
    panel = finished(won)
    assert (won.play("show")["phase"], won.play("show")["calls"]) == ("setup", [])
    won.press(panel, "Ask them all")
    assert [call["unit"] for call in won.play("show")["calls"]] == ["Aoi", "Kenji"]
    assert "waiting for Aoi's dice" in panel.questions.rows[0].text.text()
    won.type("7 9\n")
    won.type("1 2\n")
    assert won.play("show")["questions"] == ["Life or death: Kenji failed the check. You decide."]
    assert panel.fallen["ally"].text() == "Allies · Stable: Aoi. Incapacitated: Kenji."


def test_dice_that_are_typed_ahead_go_to_the_one_check_on_show(won):
    won.play("wound Aoi,Kenji 9", "own-dice on", "set Aoi,Kenji fate=0")
    finished(won)
    won.keys("F8")
    won.type("7 9\n")
    shown = won.play("show")
    assert (shown["calls"], [each.split(" rolls")[0] for each in shown["questions"]]) == ([], ["Life or death: Kenji"])


def test_nothing_is_offered_to_the_dead(won):
    won.play("condition Kenji Dead")
    won.press(finished(won), "Give Katana")
    assert won.menu_entries() == ["Aoi"]


def test_it_fills_its_dock_at_every_text_size(won):
    panel = finished(won)
    dock = won.window.docks["aftermath"]
    for keys in ["Ctrl+="] * 5 + ["Ctrl+-"] * 5:
        won.keys(keys)
        assert dock.widget().width() == dock.width() >= panel.width() > dock.width() - 30


def test_rewards_are_split_and_given(won):
    panel = finished(won)
    won.press(panel, "Split Gold")
    won.press(panel, "Give Gold")
    won.click_entries("The party")
    won.press(panel, "Give Katana")
    assert won.menu_entries() == ["Aoi", "Kenji"]
    won.click_entries("Kenji")
    assert [row.detail.text() for row in panel.rewards.rows] == [
        "Loot · ✓ Aoi 3, Kenji 3, The party 1",
        "Loot · ✓ Kenji",
    ]
    assert not any(row.give.isVisible() for row in panel.rewards.rows)


def test_part_of_a_reward_is_given_and_too_much_is_refused_in_place(won):
    won.press(finished(won), "Give Gold")
    won.click_entries("Part of It")
    amount = won.dialog(Ask).inputs["amount"]
    won.type("8", into=amount.editor)
    won.keys("Return")
    assert "Only 7" in amount.error.text()
    won.type("4", into=amount.editor)
    won.keys("Return")
    assert won.play("show")["party_counters"] == {"Gold": 4}


def test_rewards_are_prepared_before_the_fight(desk):
    panel = desk.panel("aftermath")
    desk.press(panel, "+ Gold")
    desk.type("25")
    desk.keys("Return")
    desk.press(panel, "+ Item")
    desk.pick(desk.dialog(Ask).inputs["name"].editor, "Katana")
    desk.press(desk.dialog(Ask), "Add")
    desk.press(panel, "+ Text")
    desk.type("<b>A & B</b>")
    desk.keys("Return")
    desk.press(panel, "More for Gold")
    desk.click_entries("Change")
    desk.type("30")
    desk.keys("Return")
    assert [row.title.text() for row in panel.rewards.rows] == ["30 Gold", "Katana", "<b>A & B</b>"]


def test_dan_is_raised_for_those_ticked_and_only_once_by_a_second_press(won):
    panel = finished(won)
    aoi, kenji = panel.promotions.list.rows
    won.click(kenji.box)
    won.press(panel, "Raise Dan")
    won.press(panel, "Raise Dan")
    assert (aoi.box.text(), kenji.box.text()) == ("Aoi is now Dan 2", "Kenji, Dan 1")
    assert "Tick those" in won.notice
    won.close_notice()
    won.press(panel, "Sheet of Aoi")
    assert (won.session.selected, won.window.docks["sheet"].in_sight) == (won.id_of("Aoi"), True)


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_it_fits_a_laptop_at_large_text(open_desk, game):
    desk = open_desk(game, sample=True, text_size=150)
    desk.play("start")
    for unit in desk.play("show")["units"]:
        if unit["side"] == "enemy":
            desk.play(f'condition "{unit["name"]}" Dead')
    desk.play("add-reward " + "far too many words " * 20, f'condition "{desk.play.names()[0]}" Cursed lasts=lifted')
    panel = finished(desk)
    dock = desk.window.docks["aftermath"]
    faults = [*audit.names(dock), *audit.labels(dock), *audit.labels(desk.window.turn_bar)]
    faults += [fault for control in audit.controls(panel) for fault in audit.by_mouse(desk, control)]
    faults += audit.by_tab(desk, panel, audit.controls(panel))
    assert not faults
    assert panel.promotions.isVisible() == (game == "konsei")
    assert desk.window.width() == 1366


def test_the_rewards_a_rest_and_raising_dan_are_in_sight_together(open_desk):
    desk = open_desk("konsei", sample=True, height=700)
    desk.play("start", "wound Kenji,Suzu,Oni,Tengu 9", "wound Aoi 1", "finish dice=1,2,1,2,1,2,1,2")
    panel = desk.panel("aftermath")
    for button in (panel.rest, panel.promotions.go, *(row.give for row in panel.rewards.rows[:4])):
        assert part_in_view(button) == button.rect()


def test_the_dead_have_nothing_to_choose(sample):
    sample.play("start", "finish", "raise-dan", "condition Kenji Dead")
    rows = sample.panel("aftermath").promotions.list.rows
    assert [row.promotion.name for row in rows if row.to_choose.isHidden()] == ["Kenji"]


def test_what_is_owed_is_in_sight_on_a_laptop_before_how_it_went(open_desk):
    desk = open_desk("konsei", sample=True, height=700)
    desk.play("start", "wound Oni,Tengu 9", "wound Aoi,Kenji,Suzu,Enkai 1", "finish")
    rows = desk.panel("aftermath").owed.rows
    desk.settle()
    assert len(rows) >= 4
    assert all(part_in_view(row) == row.rect() for row in rows[:4])
