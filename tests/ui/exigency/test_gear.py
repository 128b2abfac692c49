"""Exigency's editor of gear."""

import pytest

from gm_companion.model.abilities.records import Ability, Heal
from gm_companion.model.exigency.records import Gear
from gm_companion.ui.forms.draft_dialog import DraftDialog
from tests.model.exigency.looking import left, plan
from tests.ui.driver.forms import choose, fill, open_gear
from tests.ui.driver.sheet import character, sheet_of
from tests.ui.gear import give_to


def test_an_exigency_weapon_made_in_the_dialog_is_used_in_a_fight(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally str=3", "add Guard hp=40 armour=4")
    dialog = open_gear(desk, None, give_to(desk, "Imre"))
    fill(desk, dialog.form, name="Maul", double="a lot", **{"double-pierce": "3"})
    desk.press(dialog, "Save")
    assert "number or dice" in dialog.form.inputs["double"].error.text()
    fill(desk, dialog.form, double="1d8+STR")
    desk.click(desk.scroll_to(dialog.form.nested["effects"].adder))
    desk.type("Stunned")
    desk.keys("Return")
    desk.press(dialog, "Save")
    desk.play("start", "act Imre")
    assert desk.play("attack Guard with=Maul double=yes dice=80,20,8,1")["damage"] == 8 + 3 - (4 - 3)
    assert desk.play.unit("Guard")["conditions"] == ["Stunned"]


def test_a_stimulant_made_from_its_shape_goes_by_its_name_and_is_used_up(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally")
    dialog = open_gear(desk, None, give_to(desk, "Imre"))
    choose(desk, dialog.form, kind="Stimulant")
    assert not dialog.form.inputs["accuracy"].isVisible()
    desk.press(dialog, "Stim")
    fill(desk, dialog.form, name="Fury", quantity="2")
    desk.press(dialog, "Save")
    desk.play("use Fury by=Imre")
    assert (left(desk.play, "Imre", "Fury"), plan(desk.play, "check Imre str vs=0").roller.succeeds_from) == (1, 93)


def test_opening_and_saving_gear_changes_nothing_and_the_sheet_shows_what_is_left(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally gear=Redline,Flamer,Intrusion,Incendiary", "use Redline by=Imre")
    desk.select("Imre")
    page = sheet_of(desk, page="Gear").page
    rows = [[page.list.topLevelItem(row).text(column) for column in range(4)] for row in range(3)]
    assert [row[:3] for row in rows] == [
        ["Redline", "×1", ""],
        ["Flamer", "×3", "Ranged +20"],
        ["Intrusion deck", "", ""],
    ]
    assert "Burning" in rows[1][3] and "Tech" in rows[2][3]
    for gear in character(desk, "Imre").sheet.gear:
        dialog = open_gear(desk, gear, give_to(desk, "Imre"))
        assert dialog.form.read() == gear
        desk.discard(dialog)


def test_an_ability_follows_a_correction_of_its_new_gears_name(open_desk):
    desk, saved = open_desk("exigency"), []
    dialog = open_gear(desk, None, saved.append)
    choose(desk, dialog.form, kind="Stimulant")
    fill(desk, dialog.form, name="Fruy")
    desk.press(dialog, "Stim")
    fill(desk, dialog.form, name="Fury")
    desk.press(dialog, "Save")
    assert (saved[0].abilities[0].name, saved[0].quantity) == ("Fury", 1)


def test_the_editor_opens_on_the_ability_that_was_chosen(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally")
    abilities = tuple(Ability(name=name, effects=(Heal(),)) for name in ("Patch", "Suture"))
    give_to(desk, "Imre")(Gear("Scalpel", abilities=abilities))
    page = sheet_of(desk, "Imre", page="Gear").page
    desk.double_click(page.list.viewport(), page.list.visualItemRect(page.list.topLevelItem(0).child(1)).center())
    form = desk.dialog(DraftDialog).form.tabs.abilities.form
    assert form.isVisible() and form.draft().name == "Suture"


def test_the_sheet_says_in_full_what_the_chosen_gear_is_and_does_and_who_pays_for_it(open_desk):
    desk = open_desk("exigency")
    desk.play('add Wren side=ally gear="Hold still, Stim tab"')
    page = sheet_of(desk, "Wren", page="Gear").page
    assert page.list.topLevelItem(0).text(3) == "Paralysed · costs 3 MP"
    desk.click_row(page.list, 1)
    assert page.law.text().startswith("Stim tab: Stimulant.") and "(critical range +3) for 3 rounds" in page.law.text()


@pytest.mark.parametrize(
    ("kind", "shape", "quantity"),
    [("Equipment", "Grenade", "1"), ("Equipment", "Stim", "1"), ("Equipment", "Heal", ""), ("Aspect", "Stim", "")],
)
def test_what_is_used_up_starts_at_one_and_its_law_line_says_so(open_desk, kind, shape, quantity):
    desk = open_desk("exigency")
    dialog = open_gear(desk, None, lambda gear: None)
    fill(desk, dialog.form, name="Flask")
    choose(desk, dialog.form, kind=kind)
    desk.press(dialog, shape)
    law = dialog.form.tabs.abilities.reading.words
    assert (dialog.form.inputs["quantity"].text(), "1 × Flask" in law.text()) == (quantity, bool(quantity))
    fill(desk, dialog.form, quantity="3")
    assert "1 × Flask" in law.text()
    fill(desk, dialog.form, quantity="0")
    assert "×" not in law.text()


def test_what_is_always_on_is_not_called_an_action(open_desk):
    desk = open_desk("exigency")
    dialog = open_gear(desk, Gear("Deck", kind="equipment"), lambda gear: None)
    desk.press(dialog, "Bonus")
    assert dialog.form.tabs.abilities.form.inputs["kind"].picker.currentText() == "Always on"
