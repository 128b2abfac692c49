"""Counters under the sheet and with the party, by mouse and keyboard."""

import pytest

from gm_companion import content
from gm_companion.ui.dialogs.counter import CounterDialog
from tests.model.commands.test_counters import ROAR, shelve
from tests.ui.driver import forms
from tests.ui.driver.hands import part_in_view
from tests.ui.driver.sheet import enter, sheet_of


@pytest.fixture(params=content.GAMES)
def desk(request, open_desk):
    desk = open_desk(request.param)
    desk.play("add Aoi party=yes", "add Oni", "add-counter Aoi Arrows full=20", "add-counter Oni Arrows full=20")
    return desk


def chip(strip, name):
    return next(each for each in strip.chips if each.reading.name == name)


def arrows(desk, name="Aoi"):
    return desk.play.unit(name)["counters"]["Arrows"]


def test_one_click_spends_or_gives_back_one_and_undo_takes_it_back(desk):
    quiver = chip(sheet_of(desk, "Aoi").counters, "Arrows")
    desk.double_click(quiver.less)
    desk.click(quiver.less)
    desk.click(quiver.more)
    assert (arrows(desk), quiver.number.text()) == (18, "18")
    desk.keys("Ctrl+Z")
    assert (arrows(desk), quiver.number.text()) == (17, "17")


def test_a_number_or_a_change_is_typed_and_the_arrow_keys_step_it(desk):
    quiver = chip(sheet_of(desk, "Aoi").counters, "Arrows")
    desk.click(quiver.number.line)
    desk.type("12\n-5\n")
    desk.keys("Down", "Down", "Up")
    assert (arrows(desk), quiver.number.text()) == (6, "6")


def test_a_refused_number_stays_with_its_reason_until_escape(desk):
    quiver = chip(sheet_of(desk, "Aoi").counters, "Arrows")
    desk.type("21\n", into=quiver.number.line)
    assert "more than 20" in quiver.number.error.text() and quiver.number.error.isVisible()
    assert (arrows(desk), quiver.number.text()) == (20, "21")
    desk.keys("Escape")
    assert (quiver.number.text(), quiver.number.error.isVisible()) == ("20", False)


def test_what_is_typed_for_one_unit_is_never_saved_to_the_next(desk):
    desk.type("7", into=chip(sheet_of(desk, "Aoi").counters, "Arrows").number.line)
    desk.keys("Alt+Down")
    desk.type("3\n")
    assert (arrows(desk), arrows(desk, "Oni")) == (7, 20)


def test_a_counter_is_made_renamed_and_deleted(desk):
    strip = sheet_of(desk, "Oni").counters
    desk.click(strip.add)
    dialog = desk.dialog(CounterDialog)
    desk.type("R&D <b>")
    forms.choose(desk, dialog, refill="Each fight")
    desk.click(dialog.go)
    assert "refilled to" in dialog.inputs["full"].error.text()
    forms.fill(desk, dialog, full="3")
    desk.click(dialog.go)
    desk.click(chip(strip, "R&D <b>").editor)
    dialog = desk.dialog(CounterDialog)
    desk.play('counter Oni "R&D <b>" -1')
    forms.fill(desk, dialog, name="Grit")
    desk.keys("Return")
    assert desk.play.unit("Oni")["counters"]["Grit"] == 2
    desk.click(chip(strip, "Grit").editor)
    desk.press(desk.dialog(CounterDialog), "Delete")
    assert "Grit" not in desk.play.unit("Oni")["counters"]


def test_an_abilitys_uses_are_spent_and_given_back_the_same_way(desk):
    shelve(desk.play, "Horn", ROAR)
    desk.play("equip Aoi Horn", "start", "refill Aoi Roar left=0")
    desk.click(chip(sheet_of(desk, "Aoi").counters, "Roar").more)
    assert desk.play.unit("Aoi")["uses"]["Roar"] == 1


def test_the_partys_are_with_the_party_on_each_allys_sheet_and_under_the_count(desk):
    assert not desk.panel("count").counters.isVisible()
    strip = desk.panel("encounters").party.counters
    desk.click(strip.add)
    desk.type("Rice")
    forms.fill(desk, desk.dialog(CounterDialog), value="9")
    desk.keys("Return")
    desk.click(chip(strip, "Rice").less)
    desk.play("start")
    desk.click(chip(desk.panel("count").counters, "Rice").less)
    desk.click(chip(sheet_of(desk, "Aoi").counters, "Party's Rice").less)
    assert desk.play("show")["party_counters"] == {"Rice": 6}
    assert not any("Rice" in each.reading.name for each in sheet_of(desk, "Oni").counters.chips)


def test_an_absent_members_counters_are_its_own(desk):
    desk.play("remove Aoi")
    desk.click_row(desk.panel("encounters").party.list, 0)
    desk.click(chip(sheet_of(desk).counters, "Arrows").less)
    desk.play("join")
    assert arrows(desk) == 19


def test_many_counters_scroll_and_leave_the_sheet_its_room(desk):
    desk.play(*(f"add-counter Aoi Charm number {number} full=3" for number in range(20)))
    sheet = sheet_of(desk, "Aoi")
    assert sheet.counters.height() <= sheet.height() // 5
    last = chip(sheet.counters, "Charm number 19")
    assert part_in_view(last).isEmpty()
    desk.click(desk.scroll_to(last.less))
    assert desk.play.unit("Aoi")["counters"]["Charm number 19"] == 2


def test_the_unit_menu_makes_a_counter_and_refills_it(desk):
    desk.select("Oni")
    desk.from_menu("new-counter")
    dialog = desk.dialog(CounterDialog)
    forms.fill(desk, dialog, name="Breath", full="2", value="0")
    forms.choose(desk, dialog, refill="On a Rest")
    desk.click(dialog.go)
    assert desk.play.unit("Oni")["counters"]["Breath"] == 0
    desk.from_menu("refill")
    assert desk.play.unit("Oni")["counters"]["Breath"] == 2


def test_a_change_of_theme_keeps_what_was_typed(desk):
    desk.play("add-counter party Rice value=9")
    strip = desk.panel("encounters").party.counters
    desk.type("4", into=chip(strip, "Rice").number.line)
    desk.from_menu("theme-paper")
    desk.click(chip(strip, "Rice").less)
    assert desk.play("show")["party_counters"] == {"Rice": 3}


def test_tags_are_typed_in_the_margin(desk):
    enter(desk, sheet_of(desk, "Oni"), "tags", "yoma,  giant")
    assert desk.play.unit("Oni")["tags"] == ["yoma", "giant"]
