"""Making a Konsei character through the window."""

from PySide6.QtCore import QPoint

from gm_companion.ui.konsei.gear.dialog import GearDialog
from gm_companion.ui.konsei.sheet.making import MakingDialog
from tests.ui.driver.sheet import character, enter, sheet_of
from tests.ui.making_characters import derived, new_character, train


def learned(desk, name):
    profile = desk.session.game.profile(character(desk, name).sheet)
    return {each.name for each in profile.maneuvers.values() if each.learned}


def slots(page):
    items = map(page.slots.topLevelItem, range(page.slots.topLevelItemCount()))
    return [item.text(2) for item in items]


def test_the_guided_path_is_walked_by_keyboard_alone_and_is_one_step(desk):
    desk.from_menu("new-character")
    dialog = desk.dialog(MakingDialog)
    desk.type("Hana")
    desk.keys("Tab")
    desk.type("Mika")
    desk.keys("Tab", "Tab", "Tab", "Down", "Tab", "Down", "Return")  # Loyalty, a Ronin
    desk.keys("Down", "Down", "Return")  # Capital
    desk.keys("Down", "Return")  # the array
    assert dialog.steps.currentIndex() == 3
    desk.keys("Tab", "End", "Return", "Return")  # the last school
    made = character(desk, "Hana").sheet
    assert (made.player, made.heart, made.method) == ("Mika", "Loyalty", "array")
    assert (made.character_class.name, made.background.name) == ("Ronin", "Capital")
    assert "Muto" in learned(desk, "Hana")
    sheet = sheet_of(desk)
    assert (sheet.field("name").text(), sheet.identity.limits.text()) == ("Hana", "")
    desk.from_menu("undo")
    assert desk.play.names() == []


def test_escape_warns_before_it_drops_a_character_that_was_begun(desk):
    desk.from_menu("new-character")
    dialog = desk.dialog(MakingDialog)
    desk.type("Hana")
    desk.keys("Escape")
    assert dialog.isVisible() and "not been made" in dialog.error.text()
    desk.discard(dialog)
    assert desk.play.names() == []


def test_the_party_panel_makes_a_member_who_is_not_in_the_open_encounter(sample):
    sample.press(sample.panel("encounters"), "New Character")
    sample.type("Hana")
    sample.press(sample.dialog(MakingDialog), "Create")
    scene, unit = sample.session.selection()
    assert (scene.name(unit), scene.in_party(unit)) == ("Hana", True) and "Hana" not in sample.play.names()


def test_trait_slots_are_filled_overfilled_and_emptied(desk):
    new_character(desk, "Hana")
    desk.play("set Hana dan=5")
    sheet = sheet_of(desk, page="Traits")
    page = sheet.page
    assert slots(page)[:3] == ["● Immovable Formation", "● Family Name", "● Iron Nerve"]
    assert page.count.text() == "4 of 7 filled" and not page.remove.isEnabled()
    for name in ("Tough", "Lucky"):
        desk.click(page.add)
        desk.click_entries("General", name)
    assert slots(page)[-1] == "✕ Lucky: no slot left" and "Trait slots" in sheet.identity.limits.text()
    desk.click_row(page.slots, slots(page).index("● Summon Retainers"))
    desk.click(page.remove)
    assert (slots(page)[-1], sheet.identity.limits.text()) == ("● Lucky", "")
    desk.click(page.add)
    desk.click_entries("Background growth", "Summon Retainers")
    assert "Summon Retainers" in learned(desk, "Hana")


def test_items_are_typed_on_the_gear_page_and_a_maneuver_shows_its_law_and_uses(desk):
    desk.play("add Hana class=Scholar")
    sheet = sheet_of(desk, "Hana", "Gear")
    enter(desk, sheet, "items", "Rope, Ink x2")
    gear = sheet.page.list
    assert [gear.topLevelItem(row).text(0) for row in range(3)] == ["Scholar · class", "Rope ×1", "Ink ×2"]
    desk.click_row(gear, 0)
    desk.keys("Down")
    assert gear.currentItem().text(3) == "1/1" and "2 Energy" in sheet.page.law.text()


def test_a_samurai_is_built_from_nothing_and_raised_to_dan_2(desk):
    desk.play("add Hana party=yes")
    sheet = sheet_of(desk, "Hana")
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
    assert desk.notice == "Hana is Dan 2: 2 attribute points left, 1 skill point left, 2 trait slots left."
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


def test_a_class_that_the_app_only_names_is_filled_in_once_for_everybody(desk):
    desk.play("add Tora class=Merchant", "add Seimei")
    sheet = sheet_of(desk, "Seimei", "Traits")
    desk.pick(sheet.field("class").editor, "Merchant")
    assert "page was not available" in sheet.page.about["class"].text()
    desk.click(sheet.page.edit["class"])
    dialog = desk.dialog(GearDialog)
    desk.click_tab(dialog.form.tabs.tabBar(), "Skills")
    desk.click(dialog.form.inputs["trained"].editor)
    desk.type("Brib")
    desk.keys("Down", "Return")
    desk.press(dialog, "Save")
    desk.play("add Late class=Merchant")
    for name in ("Seimei", "Tora", "Late"):
        assert character(desk, name).sheet.skills == {"Bribery": "trained"}
    training = sheet_of(desk, "Seimei", "Skills").page.rows["Bribery"].training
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
