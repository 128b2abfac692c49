"""Making a character of each game through the window."""

import pytest
from PySide6.QtCore import QPoint

from tests.ui.driver.sheet import character, enter, sheet_of


def new_character(desk, name):
    sheet = sheet_of(desk)
    desk.press(sheet, "New Character")
    desk.type(name)
    desk.keys("Return")
    return sheet


def train(desk, pips, level):
    desk.click(pips, pips.pip(level))


def derived(sheet, *keys):
    return [sheet.field(key).editor.placeholderText() for key in keys]


def test_a_samurai_is_built_from_nothing_and_raised_to_dan_2(desk):
    sheet = new_character(desk, "Hana")
    limits = sheet.identity.limits
    assert sheet.page.points.text() == "4 points left"
    desk.pick(sheet.field("class").editor, "Samurai")
    desk.pick(sheet.field("armour").editor, "Heavy")
    for key, value in (("courage", "2"), ("finesse", "1"), ("physique", "1")):
        enter(desk, sheet, key, value)
    desk.click(sheet.field("presence").editor)
    desk.keys("Down")
    assert derived(sheet, "energy", "wounds", "defense", "fate-uses") == ["11", "4", "14", "1"]
    assert (sheet.page.points.text(), limits.text()) == ("1 point left", "")

    skills = sheet_of(desk, page="Skills").page
    assert (len(skills.rows), skills.points.text()) == (36, "4 skill points left")
    sword = skills.rows["Swordsmanship"]
    assert (sword.training.figure, sword.training.marked) == ("+3", True)
    train(desk, sword, 4)
    train(desk, skills.rows["Archery"], 3)
    for flag in ("Master needs Dan 2", "Licensed cap", "Skill points: 1 too many"):
        assert flag in limits.text()

    desk.press(sheet_of(desk, page="Character"), "Raise Dan")
    assert desk.notice == "Hana is Dan 2: 2 attribute points left, 1 skill point left."
    assert limits.text() == ""
    desk.from_menu("undo")
    assert "Master needs Dan 2" in limits.text()


def test_a_stage_is_set_by_one_key_and_a_second_click_takes_a_pip_back(sample):
    archery = sheet_of(sample, "Aoi", "Skills").page.rows["Archery"]
    sample.click(archery, QPoint(20, 8))
    for key, stage in (("3", "licensed"), ("Left", "trained"), ("5", "saint"), ("Right", "saint")):
        sample.keys(key)
        assert character(sample, "Aoi").sheet.skills["Archery"] == stage
    train(sample, archery, 5)
    assert character(sample, "Aoi").sheet.skills["Archery"] == "master"


def test_a_derived_value_is_explained_overridden_and_given_back_to_the_rules(sample):
    sheet = sheet_of(sample, "Aoi")
    tile = sheet.page.tiles["Defense"]
    assert "14 heavy armour" in tile.toolTip()
    enter(sample, sheet, "defense", "17")
    assert (sample.play.unit("Aoi")["defense"], tile.caption) == (17, "set by the GM")
    enter(sample, sheet, "defense", "")
    sample.play("condition Aoi Defenseless")
    assert (sample.play.unit("Aoi")["defense"], tile.caption) == (10, "now 10")


def test_the_gm_fills_in_a_class_that_the_app_only_names(desk):
    new_character(desk, "Seimei")
    sheet = sheet_of(desk, page="Class")
    desk.pick(sheet.field("class").editor, "Onmyoji")
    desk.click(sheet.field("class-trained").editor)
    desk.click_entries("Sorcery", "Done")
    desk.click(sheet.field("class-novice").editor)
    desk.click_entries("Archery", "Disguise", "Medicine", "Disguise", "Done")
    assert character(desk, "Seimei").sheet.character_class.novice == ("Archery", "Medicine")
    training = sheet_of(desk, page="Skills").page.rows["Sorcery"].training
    assert (training.level, training.marked) == (2, True)


def test_a_squad_has_members_cohesion_and_a_commander(sample):
    sheet = sheet_of(sample, "Yari squad")
    enter(sample, sheet, "members-left", "3")
    enter(sample, sheet, "cohesion", "4")
    sample.pick(sheet.field("commander").editor, "Kenji")
    shown = sample.play.unit("Yari squad")
    assert (shown["members"], shown["cohesion"]) == (3, 4)
    assert sample.session.selection()[1].commander == sample.id_of("Kenji")
    assert not sheet_of(sample, "Aoi").field("commander").isVisible()


def test_an_exigency_character_is_built_from_nothing(open_desk):
    desk = open_desk("exigency")
    sheet = new_character(desk, "Vey")
    for key, value in (("vit", "3"), ("str", "3"), ("armour", "medium"), ("hp-left", "7")):
        enter(desk, sheet, key, value)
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

    page = sheet_of(desk, page="Weapons").page
    desk.pick(page.library, "Hammer")
    assert [page.list.topLevelItem(0).text(index) for index in (1, 4)] == ["Melee +60", "1d8+8, pierce 3"]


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
