"""Making a Konsei character through the window."""

from PySide6.QtCore import QPoint

from tests.ui.driver.sheet import character, enter, sheet_of
from tests.ui.making_characters import derived, new_character, train


def test_a_samurai_is_built_from_nothing_and_raised_to_dan_2(desk):
    sheet = new_character(desk, "Hana")
    limits = sheet.identity.limits
    assert sheet.page.points.text() == "4 points left"
    desk.pick(sheet.field("class").editor, "Samurai")
    desk.pick(sheet.field("armour").editor, "Heavy")
    for field, value in (("courage", "2"), ("finesse", "1"), ("physique", "1")):
        enter(desk, sheet, field, value)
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
    tile = sheet.page.tiles["defense"]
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
