"""Konsei's editor of kits and their maneuvers."""

from gm_companion.model.abilities.records import Ability, Cost, Heal, Who
from gm_companion.model.konsei.records import Kit
from gm_companion.ui.forms.draft_dialog import DraftDialog
from tests.ui.driver.forms import add, add_change, choose, fill, open_gear, start, tick
from tests.ui.driver.sheet import sheet_of
from tests.ui.gear import give_to

ODD_NAME = '<b>Oni</b> & "Co"'


def test_gear_on_a_sheet_has_one_editor(desk):
    desk.play("add Aoi side=ally gear=Katana")
    desk.select("Aoi")
    page = sheet_of(desk, page="Gear").page
    for _ in range(2):
        desk.press(page, "Edit…")
        desk.move_aside(desk.dialog(DraftDialog))
    assert len(desk.window.findChildren(DraftDialog)) == 1


def test_a_weapon_made_in_the_dialog_is_used_in_a_fight(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1", "add Oni rank=elite wounds=5 defense=14 armour=heavy")
    before = desk.session.campaign.file.step
    dialog = open_gear(desk, None, give_to(desk, "Aoi"))
    fill(desk, dialog.form, name=ODD_NAME)
    desk.press(dialog, "Strike")
    form = dialog.form.maneuvers.form
    fill(desk, form, name="Cleave", **{"cost.energy": "3", "test.modifier": "+1"})
    fill(desk, form.nested["effects"].editors[0], amount="2")
    fill(desk, add_change(desk, form, "Pierce"), amount="2")
    condition = add(desk, form.nested["effects"], "Give a condition").nested["condition"]
    fill(desk, add_change(desk, condition, "Defense"), amount="-3")
    desk.press(dialog, "Save")
    assert desk.session.campaign.file.step == before + 1

    desk.keys("F5")
    desk.play("set Aoi fate-left=0", "set Oni energy-left=0")
    desk.play("attack Oni with=Cleave dice=5,3")  # 12, which hits only with the bonus and the Pierce
    oni = desk.play.unit("Oni")
    assert (oni["wounds"], oni["defense"], desk.play.unit("Aoi")["energy"]) == (3, 11, 8)


def test_a_kit_shows_the_fields_of_its_kind_and_hidden_ones_stop_working(desk):
    saved = []
    dialog = open_gear(desk, Kit("Blade", family="katana"), saved.append)
    form = dialog.form
    choose(desk, form, kind="Class")
    assert not form.cells["family"].isVisible()
    desk.click_tab(form.tabs.tabBar(), "Skills")
    fill(desk, form, trained="swords", novice="Footwork, surv")
    tick(desk, form, "free_entry")
    desk.press(dialog, "Save")
    novice = ("Footwork", "Survival")
    assert saved == [Kit("Blade", kind="class", trained=("Swordsmanship",), novice=novice, free_entry=True)]


def test_a_new_maneuver_takes_after_its_kit(desk):
    saved = []
    for kit in (Kit("Ryu", kind="school", skill="Archery"), Kit("Salve", kind="item")):
        dialog = open_gear(desk, kit, saved.append)
        start(desk, "heal", "Mend")
        desk.press(dialog, "Save")
    taught, carried = (kit.abilities[0] for kit in saved)
    assert (taught.skill, taught.stage) == ("Archery", "licensed")
    assert carried.cost == Cost(2, counter="Salve")


def test_maneuvers_are_added_copied_and_removed_and_an_unreadable_one_cannot_be_left(desk):
    saved = []
    salve = Ability("Salve", who=Who(side="allies"), effects=(Heal(2),))
    dialog = open_gear(desk, Kit("Herbs", abilities=(salve,)), saved.append)
    maneuvers = dialog.form.maneuvers
    desk.press(dialog, "Copy maneuver")
    desk.press(dialog, "Add maneuver")
    desk.click_entries("Stance")
    fill(desk, maneuvers.form, **{"cost.energy": "many"})
    desk.click_row(maneuvers.list, 1)
    cost = maneuvers.form.inputs["cost.energy"]
    assert (maneuvers.list.current(), cost.text(), cost.editor.hasFocus()) == (2, "many", True)
    assert "whole number" in cost.error.text()
    desk.type("4")
    desk.click_row(maneuvers.list, 2)
    desk.keys("Up", "Up", "Delete")
    desk.press(dialog, "Save")
    assert [(each.name, each.cost.energy) for each in saved[0].abilities] == [("Salve 2", 0), ("Stance", 4)]


def test_a_new_item_that_is_named_after_its_maneuver_was_added_spends_itself(desk):
    saved = []
    dialog = open_gear(desk, Kit(kind="item"), saved.append)
    start(desk, "heal", "Drink")
    fill(desk, dialog.form, name="Tonic")
    desk.press(dialog, "Save")
    assert saved[0].abilities[0].cost.counter == "Tonic"


def test_the_editor_opens_on_the_maneuver_that_was_chosen_and_the_choice_outlasts_saving(desk):
    desk.play("add Aoi side=ally gear=Katana")
    page = sheet_of(desk, "Aoi", page="Gear").page
    first, second, *_ = (each.name for each in page.gear[0].abilities)

    def point(row):
        return page.list.visualItemRect(page.list.topLevelItem(0).child(row)).center()

    desk.double_click(page.list.viewport(), point(1))
    dialog = desk.dialog(DraftDialog)
    assert dialog.form.maneuvers.form.draft().name == second
    fill(desk, dialog.form.maneuvers.form, name="Turn aside")
    desk.press(dialog, "Save")
    desk.press(page, "Edit…")
    dialog = desk.dialog(DraftDialog)
    assert dialog.form.maneuvers.form.draft().name == "Turn aside"
    desk.move_aside(dialog)
    desk.double_click(page.list.viewport(), point(0))
    assert dialog.form.maneuvers.form.draft().name == first


def test_the_editor_opens_on_the_trait_that_was_chosen(desk):
    desk.play('add Aoi side=ally background="Fallen Noble" dan=5')
    page = sheet_of(desk, "Aoi", page="Traits").page
    rows = [page.slots.topLevelItem(row).text(2) for row in range(page.slots.topLevelItemCount())]
    desk.click_row(page.slots, rows.index("● Summon Retainers"))
    desk.keys("Return")
    assert desk.dialog(DraftDialog).form.maneuvers.form.draft().name == "Summon Retainers"


def test_choosing_a_maneuver_leaves_the_list_as_it_lies_for_a_second_click(desk):
    desk.play("add Aoi side=ally gear=Katana,Teppo")
    page = sheet_of(desk, "Aoi", page="Gear").page
    before = page.list.geometry()
    desk.click(page.list.viewport(), page.list.visualItemRect(page.list.topLevelItem(0).child(1)).center())
    assert "Pierce 2" in page.law.text() and page.list.geometry() == before
