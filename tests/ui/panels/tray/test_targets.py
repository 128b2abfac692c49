"""What the tray, the turn bar and the shortcuts act on, and what stays put under the pointer."""

import pytest
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from gm_companion import content
from tests.ui.driver.hands import part_in_view
from tests.ui.panels.tray.choosing import looks, roll

GAMES = pytest.mark.parametrize("game", content.GAMES)


def highlighted(desk):
    """The one name that the Count, the Roster and the bar all show as selected."""
    rows = [row for key in ("count", "roster") for row in desk.panel(key).list.rows.rows if row.selected]
    (name,) = {row.card.name for row in rows} | {desk.window.command_bar.selected.words}
    return name


def marked(desk):
    """Those that the Count tags as the target."""
    return [row.card.name for row in desk.panel("count").list.rows.rows if row.target]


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
    assert marked(desk) == [name]


@pytest.mark.parametrize("defender", ["Oni", "Tengu"])
def test_whoever_a_waiting_attack_is_on_is_marked_even_after_a_restart(desk, open_desk, defender):
    desk.play("add Aoi side=ally initiative=9", "add Oni", "add Tengu", "start")
    desk.play(f"attack {defender} dice=9,8 hold=yes")
    assert marked(desk) == [defender]
    desk.window.close()
    again = open_desk(path=desk.play.path)
    assert (marked(again), highlighted(again)) == ([defender], defender)


def test_a_foe_clicked_while_an_attack_waits_is_the_next_target(desk):
    desk.play("add Aoi side=ally initiative=9", "add Oni", "add Tengu", "start", "attack Oni dice=9,8 hold=yes")
    desk.select("Tengu")
    desk.choose("Cancel the roll")
    assert (marked(desk), highlighted(desk)) == (["Tengu"], "Tengu")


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
    if ended_by == "the roll":
        desk.choose(title)
    else:
        desk.keys("F5")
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
    assert QApplication.widgetAt(QCursor.pos()) is desk.choice("Hit")
    desk.press(tray.prompts, "Dismiss")
    assert not desk.play("show")["questions"]


def test_a_card_goes_to_its_usual_place_once_the_pointer_has_left(open_desk):
    sample = open_desk(sample=True, height=680)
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
    desk.double_click(desk.choice("Basic attack"))
    assert desk.play("show")["held"]


def test_no_button_of_play_moves_when_a_stance_is_taken_or_scraps_are_left(sample):
    sample.play("start")
    bar, titles = sample.window.turn_bar, list(looks(sample))
    sample.choose("Checking Stance")
    assert list(looks(sample)) == [*titles, "Leave Checking Stance"]
    places = [each.pos() for each in (bar.extras["spend"], bar.extras["pass"], bar.advance)]
    sample.play("set Oni energy-left=1 gear=none", "remove Gaki")
    sample.settle()
    assert bar.extras["pass-scraps"].isVisible()
    assert [each.pos() for each in (bar.extras["spend"], bar.extras["pass"], bar.advance)] == places


def test_a_refusal_covers_neither_the_pointer_nor_the_dice_to_be_mended(open_desk):
    desk = open_desk(sample=True, text_size=150, height=700)
    desk.play("start")
    desk.scroll_to(desk.choice("To Enemy Front"))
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
