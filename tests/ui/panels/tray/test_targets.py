"""What the tray, the turn bar and the shortcuts act on, and what stays put under the pointer."""

import pytest
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from gm_companion import content
from tests.ui.driver.hands import SHIFT, part_in_view
from tests.ui.panels.tray.test_fight import looks, roll

GAMES = pytest.mark.parametrize("game", content.GAMES)


def highlighted(desk):
    """The one name that the Count, the Roster and the bar all show as selected."""
    rows = [row for key in ("count", "roster") for row in desk.panel(key).list.rows.rows if row.selected]
    (name,) = {row.card.name for row in rows} | {desk.window.command_bar.selected.words}
    return name


@GAMES
def test_each_turn_selects_its_target_and_a_shortcut_hits_that_one(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.keys("F5", "F7")
    for _ in range(5):
        desk.keys("F5")
        assert highlighted(desk) == desk.panel("dice").page.target.currentText()
    name, before = highlighted(desk), desk.play("show")["units"]
    desk.keys("Alt+W" if game == "konsei" else "Alt+X")
    assert [unit["name"] for unit in desk.play("show")["units"] if unit not in before] == [name]


@GAMES
def test_a_target_picked_in_the_tray_is_selected_and_marked(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.keys("F5")
    picker = desk.panel("dice").page.target
    for name in (picker.itemText(1), picker.itemText(picker.count() - 1)):
        desk.pick(picker, name)
        assert (highlighted(desk), picker.currentText()) == (name, name)
    desk.select(desk.play.active)
    assert [row.card.name for row in desk.panel("count").list.rows.rows if row.target] == [name]


def test_putting_the_acting_unit_out_leaves_it_selected_so_that_the_same_key_brings_it_back(open_desk):
    desk = open_desk("exigency", sample=True)
    desk.keys("F5")
    desk.select(name := desk.play.active)
    desk.keys("Alt+X", "Alt+X")
    assert not any(unit["conditions"] for unit in desk.play("show")["units"]) and highlighted(desk) == name


def test_removing_the_acting_unit_selects_nobody(sample):
    sample.keys("F5")
    sample.select(sample.play.active)
    sample.keys("Ctrl+Del", "Ctrl+Del")
    assert (len(sample.play("show")["units"]), sample.notice) == (8, "Select a unit first.")


@pytest.mark.parametrize(
    ("game", "keys", "switches", "title"),
    [
        ("exigency", "Alt+W", ["save_fails", "mind"], "Hit"),
        ("exigency", "Alt+A", ["save_fails"], ""),
        ("exigency", "Alt+C", ["flat", "open"], "Compare"),
        ("exigency", "Alt+O", ["flat"], "Compare"),
        ("konsei", "Alt+C", ["open"], "Roll"),
    ],
)
@pytest.mark.parametrize("ended_by", ["the roll", "the turn"])
def test_a_switch_holds_for_one_roll(open_desk, game, keys, switches, title, ended_by):
    desk = open_desk(game, sample=True)
    desk.keys("F5", keys)
    page = desk.panel("dice").page
    if title == "Hit":
        desk.type("3")
    for name in switches:
        desk.click(getattr(page, name))
        assert getattr(page, name).isChecked()
    desk.choose(title) if ended_by == "the roll" else desk.keys("F5")
    assert not [name for name in switches if getattr(page, name).isChecked()]


@pytest.mark.parametrize(("text_size", "height"), [(100, 768), (100, 700), (150, 768), (150, 700)])
def test_a_card_that_appears_leaves_the_button_under_the_pointer_where_it_was(open_desk, text_size, height):
    desk = open_desk("exigency", text_size=text_size, height=height)
    desk.play("add Drone hp=10")
    desk.keys("Alt+W")
    desk.type("40")
    tray = desk.panel("dice")
    desk.choose("Hit")
    assert tray.prompts.isVisible()
    assert QApplication.widgetAt(QCursor.pos()) is tray.page.choices.button("Hit")
    desk.press(tray.prompts, "Dismiss")
    assert not desk.play("show")["questions"]


def test_a_card_goes_to_its_usual_place_once_the_pointer_has_left(sample):
    sample.play("start", "set Aoi courage=9")
    tray = sample.panel("dice")
    roll(sample, "10 10", "To Core")
    assert tray.prompts.geometry().intersects(tray.result.geometry())
    sample.point_at(sample.board)
    sample.settle()
    assert tray.prompts.y() > tray.result.geometry().bottom()


def test_a_double_click_does_not_press_what_its_first_half_brought_up(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1", "add Oni rank=elite defense=14")
    desk.double_click(desk.window.turn_bar.advance)
    assert desk.session.campaign.undo_title() == "start the fight"
    desk.type("6 4", into=desk.panel("dice").entry.faces)
    desk.double_click(desk.panel("dice").page.choices.button("Basic attack"))
    assert desk.play("show")["held"]


def test_no_button_of_play_moves_when_a_stance_is_taken_or_scraps_are_left(sample):
    sample.play("start")
    bar, titles = sample.window.turn_bar, list(looks(sample))
    sample.choose("Checking Stance")
    assert list(looks(sample)) == titles
    places = [each.pos() for each in (bar.extras["spend"], bar.extras["pass"], bar.advance)]
    sample.play("set Oni energy-left=1 gear=none", "remove Gaki")
    sample.settle()
    assert bar.extras["pass-scraps"].isVisible()
    assert [each.pos() for each in (bar.extras["spend"], bar.extras["pass"], bar.advance)] == places


def test_a_refusal_covers_neither_the_pointer_nor_the_dice_to_be_mended(open_desk):
    desk = open_desk(sample=True, text_size=150, height=700)
    desk.play("start")
    roll(desk, "11 4", "To Enemy Front")
    assert "no face 11" in desk.notice
    roll(desk, "9 4", "To Enemy Front")
    assert desk.play.unit("Aoi")["zone"] == "Enemy Front"


@GAMES
def test_at_large_text_every_page_has_its_roll_in_sight(open_desk, game):
    desk = open_desk(game, sample=True, height=700)
    desk.keys("F5", *["Ctrl+="] * 5)
    tray = desk.panel("dice")
    for index in range(tray.tabs.count()):
        desk.click_tab(tray.tabs, tray.tabs.tabText(index))
        first = tray.page.choices.buttons[0]
        assert part_in_view(first) == first.rect(), tray.tabs.tabText(index)


@GAMES
def test_finish_stands_apart_from_the_other_buttons(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.keys("F5")
    bar = desk.window.turn_bar
    others = [each for each in (bar.advance, bar.undo, *bar.extras.values()) if each.isVisible()]
    assert min(each.x() for each in others) - bar.finish.geometry().right() > 250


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


def test_leaving_an_encounter_says_what_became_of_its_waiting_roll(sample):
    sample.play("start", "attack Oni dice=6,4 hold=yes")
    sample.press(sample.panel("encounters"), "Close")
    assert sample.notice == "Aoi's waiting attack is withdrawn, and nothing is spent."


def test_a_refusal_does_not_cover_the_tray_at_large_text(open_desk):
    desk = open_desk("exigency", sample=True, text_size=150, height=700)
    tray = desk.panel("dice")
    desk.click_tab(tray.tabs, "Harm")
    desk.click(tray.page.amount)
    desk.choose("Hit")
    assert desk.notice.endswith("such as 7 or 2d6+1.")
    assert not desk.window.notice.geometry().intersects(desk.window.docks["dice"].geometry())


def test_harm_that_needs_no_dice_is_shown_in_place_of_the_last_roll(open_desk):
    desk = open_desk("exigency")
    desk.play("add Thug hp=20", "roll 2d6")
    desk.select("Thug")
    tray = desk.panel("dice")
    desk.click_tab(tray.tabs, "Harm")
    desk.press(tray.page, "Save fails")
    desk.type("6\n", into=tray.page.amount)
    assert "Thug loses 6 HP" in tray.result.accessibleName()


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
    sample.play("act Kenji force=yes")
    tray = asking(sample)
    sample.choose("Heron strikes")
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
    assert tray.asking.text().startswith("Cut")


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
