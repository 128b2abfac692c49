"""Making an Exigency character through the window."""

import pytest

from tests.ui.driver.sheet import character, enter, sheet_of
from tests.ui.making_characters import derived, new_character, train


def test_an_exigency_character_is_built_from_nothing(open_desk):
    desk = open_desk("exigency")
    sheet = new_character(desk, "Vey")
    for field, value in (("vit", "3"), ("str", "3"), ("armour", "medium"), ("hp-left", "7")):
        enter(desk, sheet, field, value)
    train(desk, sheet.page.saves["Resistance"], 2)
    assert derived(sheet, "hp", "mp", "base-resistance") == ["9", "6", "4"]
    assert sheet.field("armour").text() == "4"

    melee = sheet_of(desk, page="Specialities").page.rows["Melee"]
    train(desk, melee, 4)
    assert "Melee 4 is above its attribute" in sheet.identity.limits.text()
    assert "failure on 1 or less, success on 92 or more" in melee.toolTip()

    enter(desk, sheet_of(desk, page="Character"), "str", "5")
    assert sheet.identity.limits.text() == ""
    assert "+50" in sheet.page.tiles["str"].toolTip()
    enter(desk, sheet, "injured-str", "1")
    assert (desk.play.unit("Vey")["str"], sheet.page.tiles["str"].title) == (4, "STR: now 4")
    enter(desk, sheet, "agi", "=-1")
    assert "from 0" in sheet.field("agi").error.text()

    page = sheet_of(desk, page="Gear").page
    desk.pick(page.library, "Hammer")
    assert [page.list.topLevelItem(0).text(index) for index in (2, 3)] == ["Melee +60", "1d6+4, pierce 1"]
    assert page.list.topLevelItem(0).child(0).text(3) == "1d8+8, pierce 3"


def test_a_speciality_is_declared_ranked_and_deleted(open_desk):
    desk = open_desk("exigency")
    new_character(desk, "Vey")
    page = sheet_of(desk, page="Specialities").page
    desk.type("Armour", page.name)
    desk.keys("Return")
    assert ("already means something" in page.error.text(), page.name.text()) == (True, "Armour")
    desk.pick(page.attribute, "AGI")
    desk.type("Piloting", page.name)
    desk.keys("Return")
    train(desk, page.rows["Piloting"], 2)
    assert character(desk, "Vey").sheet.ranks == {"Piloting": 2}
    train(desk, page.rows["Piloting"], 1)
    train(desk, page.rows["Piloting"], 1)
    desk.press(page, "Delete Piloting")
    assert "Piloting" not in page.rows


@pytest.mark.parametrize("text_size", [100, 150])
def test_no_number_on_a_sheet_is_cut_short(open_desk, text_size):
    desk = open_desk("exigency", text_size=text_size, height=700)
    desk.play("add Thug hp=120 hp-left=-105")
    desk.select("Thug")
    sheet = desk.panel("sheet")
    for line in (sheet.field("hp-left").line, sheet.field("hp").line, sheet.field("mp").line):
        assert 0 < line.fontMetrics().horizontalAdvance(line.text() or line.placeholderText()) <= line.width() - 6
