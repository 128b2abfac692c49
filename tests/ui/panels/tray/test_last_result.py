"""The top of the tray shows the latest step that rolled dice or did harm, however the tray came to be drawn."""

import pytest

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.roll_row import tile_widths
from tests.ui.driver.painted import shown_whole


def result(desk):
    return desk.panel("dice").result.accessibleName()


@pytest.fixture
def shot(open_desk):
    """An attack, and then many turns in which nothing is rolled."""
    desk = open_desk("exigency")
    desk.play("add Vey side=ally gear=Knife", "add Thug hp=90", "start dice=9,1", "attack Thug dice=80,20,2,1")
    desk.play(*["next"] * 20)
    return desk


def choke(desk, name, copies):
    """A roll, and then a Lull in which a hazard wounds every copy."""
    desk.play(f'add "{name}" copies={copies} rank=elite wounds=4', 'set-zone "Enemy Front" hazards="Poison fog"')
    desk.play("start", "roll 2d6", "pass all", "next")


def test_it_outlasts_a_change_of_theme_with_what_came_of_it(shot):
    before = result(shot)
    assert "Vey attacks Thug" in before and "Thug loses" in before
    shot.from_menu("theme-paper")
    assert result(shot) == before


def test_it_outlasts_an_undo_of_something_else_and_a_restart(shot, open_desk):
    before = result(shot)
    shot.keys("Ctrl+Z")
    assert result(shot) == before
    shot.window.close()
    assert result(open_desk(path=shot.play.path)) == before


def test_undoing_a_roll_brings_back_the_one_before_and_redo_returns(shot):
    before = result(shot)
    shot.play("hit Thug damage=5 dice=1")
    after = result(shot)
    assert "Thug loses 5 HP" in after
    shot.play("undo")
    assert result(shot) == before
    shot.play("redo")
    assert result(shot) == after


def test_harm_without_dice_outlasts_larger_text(desk):
    choke(desk, "Oni", 2)
    before = result(desk)
    assert before == "Oni 1 takes 1 Wound (Poison fog) · Oni 2 takes 1 Wound (Poison fog)"
    desk.keys("Ctrl+=")
    assert result(desk) == before


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize(("name", "listed"), [("Oni", 3), ("Ashigaru Deserter of the Northern Pass", 1)])
def test_those_that_it_has_no_room_for_are_counted(open_desk, name, listed, text_size):
    desk = open_desk(text_size=text_size)
    choke(desk, name, 6)
    shown = shown_whole(desk.panel("dice").result)
    assert shown.count("takes 1 Wound") == listed
    assert shown.endswith(f"and {6 - listed} more")


def test_harm_that_needs_no_dice_is_shown_in_place_of_the_last_roll(open_desk):
    desk = open_desk("exigency")
    desk.play("add Thug hp=20", "roll 2d6")
    desk.select("Thug")
    tray = desk.panel("dice")
    desk.click_tab(tray.tabs, "Harm")
    desk.press(tray.page, "Save fails")
    desk.type("6\n", into=tray.page.amount)
    assert "Thug loses 6 HP" in tray.result.accessibleName()


@pytest.mark.parametrize("size", [100, 150])
@pytest.mark.parametrize("count", [4, 13])
def test_each_tile_of_a_group_has_room_for_its_verdict(open_desk, size, count):
    desk = open_desk("exigency", text_size=size)
    desk.play(f"add Rat copies={count}", f"group VIT vs=50 side=enemy dice=99,2{',60' * (count - 2)}")
    desk.settle()
    view = desk.panel("dice").result
    widths = tile_widths(view.width(), view.several)
    font = theme.now.font(10, "bold")
    assert len(widths) >= 3 and sum(widths) <= view.width()
    assert all(font.width(roll.throw.verdict) < width for roll, width in zip(view.several, widths, strict=False))
