"""The editors of gear, tables, house rules and conditions."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_companion.model.commands.units import SetSheet
from gm_companion.model.konsei.records import Kit, Maneuver
from gm_companion.model.records import ConditionKind, RollTable, Template
from gm_companion.model.refusal import Refusal
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.panels.tables.edits import EFFECTS, RANGE, TEXT, TITLE
from tests.ui.driver.forms import add, add_change, choose, fill, open_gear, open_kinds, tick

ODD = '<b>Oni</b> & "Co"'


def arming(desk, name):
    def save(gear):
        done = desk.session.attempt(SetSheet(desk.id_of(name), gear=(gear,)))
        return done if isinstance(done, Refusal) else None

    return save


def step(desk):
    return desk.session.campaign.file.step


def undo(desk):
    desk.from_menu("undo")


def test_a_weapon_made_in_the_dialog_is_used_in_a_fight(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1", "add Oni rank=elite wounds=5 defense=14")
    before, dialog = step(desk), open_gear(desk, None, arming(desk, "Aoi"))
    fill(desk, dialog.form, name=ODD)
    form = dialog.form.maneuvers.form
    fill(desk, form, name="Cleave", cost="3", modifier="+1", wounds="2", pierce="2")
    condition = add(desk, form.gives, "A new one")
    fill(desk, condition, name="Split")
    fill(desk, add_change(desk, condition, "Defense"), amount="-3")
    desk.press(dialog, "Save")
    assert step(desk) == before + 1

    desk.keys("F5")
    desk.click_token("Oni")
    desk.play("set Aoi fate-left=0")
    desk.type("5 3", into=desk.panel("dice").entry.faces)  # 12, which hits only with the modifier and the Pierce
    desk.choose("Cleave")
    oni = desk.play.unit("Oni")
    assert (oni["wounds"], oni["defense"], desk.play.unit("Aoi")["energy"]) == (3, 11, 8)


def test_a_maneuver_shows_only_the_fields_of_its_kind_and_hidden_ones_stop_working(desk):
    saved = []
    dialog = open_gear(desk, Kit("Herbs", maneuvers=(Maneuver("Salve", use="other", heals=2),)), saved.append)
    form = dialog.form.maneuvers.form

    def shown():
        return {name for name, cell in form.cells.items() if cell.isVisible()} - {"name", "kind", "scent", "law"}

    assert shown() == {"use", "cost", "skill", "reach", "heals", "conditions"}
    choose(desk, form, use="Defence", skill="Swordsmanship")
    assert shown() == {"use", "cost", "attribute", "skill", "stage", "modifier"}
    choose(desk, form, kind="Aptitude", skill="None")
    assert shown() == {"skill", "modifiers"}
    choose(desk, form, kind="Stance")
    fill(desk, add_change(desk, form, "Domination"), amount="2")
    assert not dialog.form.cells["skill"].isVisible()
    choose(desk, dialog.form, kind="School")
    choose(desk, dialog.form, skill="Swordsmanship")
    desk.press(dialog, "Save")
    stance = Maneuver("Salve", "stance", "other", modifiers={"domination": 2})
    assert saved == [Kit("Herbs", kind="school", skill="Swordsmanship", maneuvers=(stance,))]


def test_maneuvers_are_added_copied_and_removed_and_a_bad_one_cannot_be_left(desk):
    saved = []
    dialog = open_gear(desk, None, saved.append)
    maneuvers = dialog.form.maneuvers
    fill(desk, maneuvers.form, wounds="3")
    desk.press(dialog, "Copy maneuver")
    desk.press(dialog, "Add maneuver")
    fill(desk, maneuvers.form, cost="many")
    desk.click_row(maneuvers.list, 1)
    cost = maneuvers.form.inputs["cost"]
    assert (maneuvers.list.current(), cost.text()) == (2, "many")
    assert "whole number" in cost.error.text()
    fill(desk, maneuvers.form, cost="4")
    desk.click_row(maneuvers.list, 2)
    desk.keys("Up", "Up", "Delete")
    desk.press(dialog, "Save")
    assert saved[0].maneuvers == (Maneuver("Strike 2", wounds=3), Maneuver("New maneuver", cost=4))


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_editing_one_field_leaves_the_rest_of_any_library_gear_as_it_was(open_desk, game):
    desk = open_desk(game)
    library = [each.gear for each in desk.session.campaign.state.of(Template).values() if each.gear]
    saved = []
    assert library
    for gear in library:
        open_gear(desk, gear, saved.append)
        desk.type("Mine\n")
    assert saved == [replace(gear, name="Mine") for gear in library]


def test_an_exigency_weapon_made_in_the_dialog_is_used_in_a_fight(open_desk):
    desk = open_desk("exigency")
    desk.play("add Imre side=ally str=3", "add Guard hp=40 armour=4")
    dialog = open_gear(desk, None, arming(desk, "Imre"))
    fill(desk, dialog.form, name="Maul", double="a lot", **{"double-pierce": "3"})
    desk.press(dialog, "Save")
    assert "number or dice" in dialog.form.inputs["double"].error.text()
    fill(desk, dialog.form, double="1d8+STR")
    add(desk, dialog.form.nested["effects"], "Stunned")
    desk.press(dialog, "Save")
    desk.play("start", "act Imre")
    assert desk.play("attack Guard with=Maul double=yes dice=80,20,8,1")["damage"] == 8 + 3 - (4 - 3)
    assert desk.play.unit("Guard")["conditions"] == ["Stunned"]


def edit_cell(desk, view, number, column, text, *keys):
    desk.click_row(view, number, column)
    desk.keys("Return", "Ctrl+A")
    desk.type(text)
    desk.keys(*keys)


def test_a_mandate_row_that_the_gm_fills_in_is_applied(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1 fate-left=0", "add Oni rank=elite wounds=9")
    panel, before = desk.panel("tables"), step(desk)
    desk.click_row(panel.view, 9, EFFECTS)
    desk.keys("Return")
    dialog = desk.dialog(DraftDialog)
    fill(desk, dialog.form, title="Thunderclap")
    effects = dialog.form.nested["effects"]
    wounds = add(desk, effects, "Deal Wounds")
    fill(desk, wounds, amount="-3")
    desk.press(dialog, "Save")
    assert "from 1 to" in wounds.inputs["amount"].error.text()
    fill(desk, wounds, amount="3")
    choose(desk, add(desk, effects, "Give Shaken"), who="Roller")
    desk.press(dialog, "Save")
    assert step(desk) == before + 1
    assert [each.title for each in panel.table.rows[8:]] == ["A boon", "Thunderclap"]

    desk.play("start", "attack Oni dice=10,10,9,5")
    left, prompts = desk.play.unit("Oni")["wounds"], desk.panel("dice").prompts
    assert prompts.title.text() == "Thunderclap"
    desk.press(prompts, "Apply")
    assert desk.play.unit("Oni")["wounds"] == left - 3
    assert desk.play.unit("Aoi")["conditions"] == ["Shaken"]


def test_gaps_and_overlaps_are_flagged_as_they_are_typed(desk):
    panel = desk.panel("tables")
    edit_cell(desk, panel.view, 1, RANGE, "13-25")
    assert "Gap at 11-12, Overlap at 21-25" in panel.flaws.text()
    desk.keys("Esc")
    assert "Covers 1 to 100" in panel.flaws.text()
    edit_cell(desk, panel.view, 1, RANGE, "25-13", "Return")
    assert "runs upward" in panel.error.text()
    assert QApplication.focusWidget().text() == "25-13"
    desk.keys("Ctrl+A")
    desk.type("13 - 25")
    desk.keys("Return")
    assert "Gap at 11-12, Overlap at 21-25" in panel.flaws.text()
    desk.press(panel, "Add row")
    assert (panel.table.rows[1].low, panel.table.rows[1].high) == (11, 12)
    desk.press(panel, "Spread evenly")
    assert "Covers 1 to 100" in panel.flaws.text()
    assert {each.high - each.low + 1 for each in panel.table.rows} == {9, 10}


def test_a_table_is_made_filled_rolled_on_renamed_and_deleted(open_desk):
    desk = open_desk("exigency")
    panel = desk.panel("tables")
    desk.press(panel, "New table")
    desk.type("Loot", into=desk.dialog(Ask).first.editor)
    desk.keys("Return")
    edit_cell(desk, panel.view, 1, TITLE, ODD, "Tab")
    desk.type("Still warm.")
    desk.keys("Return")
    assert panel.view.isColumnHidden(EFFECTS)
    desk.type("101", into=panel.dice)
    desk.keys("Return")
    assert ("no face 101" in panel.error.text(), panel.dice.text()) == (True, "101")
    desk.type("47", into=panel.dice)
    desk.keys("Return")
    assert (panel.view.lit, panel.result.text()) == (1, f"47 · {ODD} · Still warm.")
    undo(desk)
    assert panel.view.lit == -1
    desk.press(panel, "Roll")
    lit = panel.table.rows[panel.view.lit]
    assert lit.low <= panel.rolled <= lit.high
    desk.press(panel, "Rename table")
    desk.type("Spoils", into=desk.dialog(Ask).first.editor)
    desk.keys("Return")
    assert panel.picker.currentText() == "Spoils"
    for _ in range(3):
        desk.press(panel, "Delete table")
    assert not desk.session.campaign.state.of(RollTable)
    assert "+ New" in panel.view.empty


def test_undo_brings_back_the_table_and_the_row_that_it_changed(desk):
    panel = desk.panel("tables")
    desk.pick(panel.picker, "Karmic Retribution")
    rows = panel.table.rows
    desk.click_row(panel.view, 4, TEXT)
    desk.keys("Delete")
    assert "Gap at 41-50" in panel.flaws.text()
    desk.pick(panel.picker, "Heavenly Mandate")
    desk.press(panel, "Delete table")
    assert "not deleted" in desk.notice
    desk.panel("board")
    undo(desk)
    assert panel.isVisible()
    assert (panel.view.rows, panel.view.currentIndex().row()) == (rows, 4)


def test_a_half_typed_cell_outlasts_play_and_is_saved_on_closing(open_desk):
    desk = open_desk()
    panel, path = desk.panel("tables"), desk.session.campaign.file.path
    edit_cell(desk, panel.view, 0, TITLE, "Half")
    desk.play("add Oni")
    desk.type("way")
    desk.window.close()
    assert open_desk(path=path).panel("tables").table.rows[0].title == "Halfway"


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_every_house_rule_is_switched_marked_and_undone(open_desk, game):
    desk = open_desk(game)
    panel = desk.panel("house-rules")
    for rule in desk.session.game.house_rules:
        view, before = panel.rules[rule.id], step(desk)
        assert not view.changed.isVisible()
        desk.click(desk.scroll_to(view.title))
        desk.keys("Space" if rule.most == 1 else "Up")
        wanted = 1 - rule.default if rule.most == 1 else rule.default + 1
        assert (desk.session.scene.rule(rule.id), view.changed.isVisible(), step(desk)) == (wanted, True, before + 1)
        desk.click(desk.scroll_to(view.changed))
        assert desk.session.scene.rule(rule.id) == rule.default
        undo(desk)
        assert (view.control.isChecked() if rule.most == 1 else view.control.value()) == wanted


def test_the_campaign_is_renamed(desk):
    name = desk.panel("house-rules").name
    old = name.text()
    desk.type("", into=name.editor)
    desk.keys("Return")
    assert "cannot be empty" in name.error.text()
    desk.type(ODD)
    desk.keys("Return")
    assert desk.window.windowTitle().startswith(ODD)
    undo(desk)
    assert name.text() == old


def test_a_condition_of_the_gms_own_changes_a_roll(desk):
    desk.play("add Aoi side=ally courage=3")
    page, before = open_kinds(desk, "Conditions"), step(desk)
    desk.press(page, "New condition")
    desk.type("Cursed")
    desk.keys("Return")
    fill(desk, add_change(desk, page.form, "Every 2d10 roll"), amount="-4")
    choose(desk, page.form, ends="For some rounds")
    fill(desk, page.form, rounds="2", law="Ill luck.")
    tick(desk, page.form, "secret")
    assert step(desk) == before + 8
    made = page.kind.condition
    assert (made.ends, made.rounds, made.law, made.secret) == ("rounds", 2, "Ill luck.", True)
    desk.play("condition Aoi Cursed")
    assert desk.play("check Aoi courage tn=11 dice=4,6")["total"] == 10 + 3 - 4


def test_a_hazard_is_edited_deleted_and_brought_back(desk):
    page = open_kinds(desk, "Hazards")
    fill(desk, page.form, name="Swamp")
    name = page.form.inputs["name"]
    assert (name.text(), "already" in name.error.text()) == ("Swamp", True)
    fill(desk, page.form, name="Defenseless")
    assert "already a condition called Defenseless" in name.error.text()
    fill(desk, page.form, name="Blaze")
    desk.press(page, "Remove modifier")
    desk.press(page, "Delete hazard")
    assert "Blaze" not in [kind.condition.name for kind in desk.session.campaign.state.of(ConditionKind).values()]
    open_kinds(desk, "Rules")
    undo(desk)
    undo(desk)
    assert page.isVisible()
    assert (name.text(), page.form.read().modifiers) == ("Blaze", {"lull-wounds": 1})


def new_table(desk):
    panel = desk.panel("tables")
    desk.press(panel, "New table")
    desk.press(desk.dialog(Ask), desk.dialog(Ask).go.text())
    desk.click_row(panel.view, 2, TITLE)
    return panel


def test_enter_moves_down_a_row_and_typing_past_the_last_adds_one(desk):
    panel = new_table(desk)
    for title in ("Gold", "Silk", "Jade"):
        desk.type(title)
        desk.keys("Return")
    assert [each.title for each in panel.table.rows] == ["", "", "Gold", "Silk", "Jade"]
    assert "Covers 1 to 100" in panel.flaws.text()


@pytest.mark.parametrize("keys", [("Ctrl+V",), ("Return", "Ctrl+V")])
def test_pasted_lines_fill_rows_downward_in_one_step(desk, keys):
    panel = new_table(desk)
    before = step(desk)
    QApplication.clipboard().setText("Gold\r\nSilk\nJade\tCold\n")
    desk.keys(*keys)
    assert [each.title for each in panel.table.rows] == ["", "", "Gold", "Silk", "Jade"]
    assert (panel.table.rows[-1].text, panel.table.rows[-1].low, step(desk)) == ("Cold", 81, before + 1)
    QApplication.clipboard().setText("Rice\n" * 99)
    desk.keys(*keys)
    assert ("101 rows" in panel.error.text(), step(desk)) == (True, before + 1)


def test_new_gear_has_its_name_selected_and_a_refusal_has_the_rows_width(desk):
    dialog = open_gear(desk, None, lambda gear: None)
    assert QApplication.focusWidget().selectedText() == "New weapon"
    form = dialog.form.maneuvers.form
    fill(desk, form, cost="-1")
    desk.press(dialog, "Save")
    error = form.inputs["cost"].error
    assert error.isVisible()
    assert error.width() > form.width() * 0.9
    desk.press(dialog, "Cancel")
