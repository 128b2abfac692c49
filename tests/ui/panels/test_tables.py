"""The Tables panel."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.records import RollTable
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.panels.tables.edits import CHANCE, EFFECTS, RANGE, TEXT, TITLE
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.forms import add, fill
from tests.ui.driver.hands import mime_of

ODD_NAME = '<b>Oni</b> & "Co"'


def new_table(desk):
    panel = desk.panel("tables")
    desk.press(panel, "New table")
    desk.keys("Return")
    return panel


def paste(desk, text):
    QApplication.clipboard().setText(text)
    desk.keys("Ctrl+V")


def shown(panel):
    model = panel.view.model()
    columns = (RANGE, CHANCE, TITLE)
    return [" ".join(model.text(model.index(row, column)) for column in columns) for row in range(model.rowCount())]


def retype(desk, field, text):
    desk.click(field)
    desk.keys("Ctrl+A")
    desk.type(text)


def edit_cell(desk, view, number, column, text, *keys):
    desk.click_row(view, number, column)
    desk.keys("Return", "Ctrl+A")
    desk.type(text)
    desk.keys(*keys)


def test_a_roll_and_a_refusal_move_no_row(desk):
    panel = desk.panel("tables")
    place = panel.view.geometry()
    for dice in ("5", "101"):
        desk.type(f"{dice}\n", into=panel.dice)
        assert panel.view.geometry() == place
    assert panel.messages.result.isVisible() and panel.messages.error.isVisible()


def test_the_row_that_was_rolled_is_the_one_that_buttons_act_on(desk):
    panel = desk.panel("tables")
    desk.type("95\n", into=panel.dice)
    desk.press(panel, "Remove row")
    assert "Gap at 91-100" in panel.messages.flaws.text()


def test_a_half_typed_range_outlasts_a_click_elsewhere_until_it_is_given_up(desk):
    view = desk.panel("tables").view
    desk.click_row(view, 1, RANGE)
    desk.type("25-1")
    desk.click_row(view, 3, TEXT)
    desk.click_row(view, 1, RANGE)
    desk.keys("Return")
    assert view.editor.text() == "25-1"
    desk.keys("Esc", "Return")
    assert view.editor.text() == "11–20"


def test_on_a_mac_backspace_deletes_a_row_but_not_straight_after_typing(desk, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.widgets.keyboard.on_mac", lambda: True)
    view = desk.panel("tables").view
    desk.click_row(view, 0, TITLE)
    desk.type("Thunder\n")
    desk.keys("Backspace")
    assert len(view.rows) == 10
    desk.click_row(view, 1, TITLE)
    desk.keys("Backspace")
    assert len(view.rows) == 9


def test_a_double_click_on_remove_row_removes_one(desk):
    panel = desk.panel("tables")
    desk.double_click(desk.button(panel, "Remove row"))
    assert len(panel.view.rows) == 9


def test_an_edited_row_is_signalled(desk):
    view, changed = desk.panel("tables").view, []
    view.model().dataChanged.connect(lambda first: changed.append(first.row()))
    desk.click_row(view, 2, TITLE)
    desk.type("Thunder\n")
    assert changed == [2]


def test_at_large_text_every_column_is_in_sight_and_the_table_is_deleted_from_a_menu(open_desk):
    desk = open_desk("exigency", text_size=150, height=700)
    panel = desk.panel("tables")
    assert panel.view.horizontalHeader().length() <= panel.view.viewport().width()
    shown = panel.table.id
    desk.press(panel, "More for this table")
    desk.click_entries("Delete")
    assert shown not in panel.tables


@pytest.mark.parametrize("between", ["\t", " "])
def test_a_pasted_table_keeps_its_ranges_and_shows_each_rows_chance(desk, between):
    panel = new_table(desk)
    paste(desk, "01–60 Calm\n61–99 Rain\n00 Typhoon\n".replace(" ", between))
    assert shown(panel) == ["1–60 60% Calm", "61–99 39% Rain", "100 1% Typhoon"]
    desk.keys("Ctrl+Z")
    assert len(panel.view.rows) == 4


def test_a_pasted_table_brings_its_dice_and_is_rolled_with_them(desk):
    panel = new_table(desk)
    paste(desk, "| 2d6 | Mood |\n|---|---|\n| 2 | Attacks |\n| 3-9 | Wary |\n| 10+ | Friendly |")
    assert (panel.table_dice.text(), panel.messages.flaws.text()) == ("2d6", "Covers 2 to 12")
    assert shown(panel) == ["2 2.8% Attacks", "3–9 80.6% Wary", "10+ 16.7% Friendly"]
    desk.type("6 5\n", into=panel.dice)
    assert panel.messages.result.text() == "11 · Friendly"
    desk.type("13\n", into=panel.dice)
    assert "2d6 cannot give 13" in panel.messages.error.text()


def test_pasted_words_that_begin_with_numbers_are_titles(desk):
    panel = new_table(desk)
    paste(desk, "2 goblins\n3 wolves\nA bear")
    assert [row.title for row in panel.view.rows] == ["2 goblins", "3 wolves", "A bear", ""]


def test_new_dice_carry_empty_rows_along_and_leave_written_ones_as_they_are(desk):
    panel = new_table(desk)
    retype(desk, panel.table_dice, "1D20\n")
    assert (panel.table_dice.text(), shown(panel)[0]) == ("d20", "1–5 25% ")
    desk.click_row(panel.view, 0, TITLE)
    desk.type("Fog\n")
    retype(desk, panel.table_dice, "d12\n")
    assert (shown(panel)[0], panel.messages.flaws.text()) == ("1–5 41.7% Fog", "⚠ 16–20 never comes up on d12")
    retype(desk, panel.table_dice, "dice\n")
    assert panel.messages.error.isVisible() and panel.table.dice == "d12"
    desk.click_row(panel.view, 1, CHANCE)
    assert (panel.table_dice.text(), panel.view.currentIndex().row()) == ("d12", 1)


def test_a_file_of_tables_is_imported_from_the_panel(desk, tmp_path):
    (tmp_path / "Omens.csv").write_text("No.,Name\n1,Crow\n2,Comet\n3,Fox\n4,Bell\n", encoding="utf-8")
    panel = desk.panel("tables")
    if panel.more.isVisible():
        desk.press(panel, "More for this table")
        desk.click_entries("Import…")
    else:
        desk.press(panel, "Import tables")
    desk.choose_file(tmp_path / "Omens.csv")
    desk.press(desk.dialog(Dialog), "Import")
    assert (panel.table.name, panel.table.dice, shown(panel)[1]) == ("Omens", "d4", "2 25% Comet")


def test_a_dropped_table_is_previewed_and_comes_into_view(desk, tmp_path):
    (tmp_path / "Road.txt").write_text("1-3 Nothing\n4-6 Monks\n", encoding="utf-8")
    desk.drop(mime_of(tmp_path / "Road.txt"), desk.panel("log"))
    desk.press(desk.dialog(Dialog), "Import")
    assert desk.panel("tables").table.name == "Road"
    assert not desk.session.scene.units


def test_a_new_table_is_ready_for_a_paste(desk):
    panel = new_table(desk)
    count = len(panel.tables)
    assert panel.view.hasFocus()
    paste(desk, "1-3 Fog\n4-6 Rain")
    assert (shown(panel), len(panel.tables)) == (["1–3 50% Fog", "4–6 50% Rain"], count)


@pytest.mark.parametrize(
    "go_there",
    [
        lambda desk, panel: desk.press(panel, "Roll"),
        lambda desk, panel: desk.press(panel, "Spread evenly over the dice"),
        lambda desk, panel: desk.pick(panel.picker, "New table"),
        lambda desk, panel: (desk.click(panel.dice), desk.click(panel.strip)),
        lambda desk, panel: (desk.click(panel.dice), desk.click(panel.messages.flaws)),
    ],
)
def test_a_paste_anywhere_in_the_panel_but_a_text_field_goes_into_the_table(desk, go_there):
    panel = new_table(desk)
    go_there(desk, panel)
    paste(desk, "1-3 Fog\n4-6 Rain")
    assert shown(panel) == ["1–3 50% Fog", "4–6 50% Rain"]
    desk.keys("Ctrl+Z")
    assert len(panel.view.rows) == 4


def test_a_paste_into_real_dice_stays_there(desk):
    panel = new_table(desk)
    desk.click(panel.dice)
    paste(desk, "42")
    assert (panel.dice.text(), panel.view.rows[0].title) == ("42", "")


def test_a_mandate_row_that_the_gm_fills_in_is_applied(desk):
    desk.play("add Aoi side=ally courage=3 finesse=1 fate-left=0", "add Oni rank=elite wounds=9")
    panel = desk.panel("tables")
    before = desk.session.campaign.file.step
    desk.click_row(panel.view, 9, EFFECTS)
    desk.keys("Return")
    dialog = desk.dialog(DraftDialog)
    fill(desk, dialog.form, title="Thunderclap")
    effects = dialog.form.nested["effects"]
    wounds = add(desk, effects, "Harm")
    fill(desk, wounds, amount="lots")
    desk.press(dialog, "Save")
    assert "number or dice" in wounds.inputs["amount"].error.text()
    fill(desk, wounds, amount="3")
    desk.click(effects.adder)
    desk.click_entries("Give a ready condition", "Shaken")
    desk.press(dialog, "Save")
    assert desk.session.campaign.file.step == before + 1
    assert [each.title for each in panel.table.rows[8:]] == ["A boon", "Thunderclap"]

    desk.play("start", "attack Oni dice=10,10,9,5")
    left, prompts = desk.play.unit("Oni")["wounds"], desk.panel("dice").prompts
    assert prompts.title.text() == "Thunderclap"
    desk.press(prompts, "Apply")
    assert desk.play.unit("Oni")["wounds"] == left - 3
    assert "Shaken" in desk.play.unit("Oni")["conditions"]


def test_gaps_and_overlaps_are_flagged_as_they_are_typed(desk):
    panel = desk.panel("tables")
    edit_cell(desk, panel.view, 1, RANGE, "13-25")
    assert "Gap at 11-12, Overlap at 21-25" in panel.messages.flaws.text()
    desk.keys("Esc")
    assert "Covers 1 to 100" in panel.messages.flaws.text()
    edit_cell(desk, panel.view, 1, RANGE, "25-13", "Return")
    assert "runs upward" in panel.messages.error.text()
    assert QApplication.focusWidget().text() == "25-13"
    desk.keys("Ctrl+A")
    desk.type("13 - 25")
    desk.keys("Return")
    assert "Gap at 11-12, Overlap at 21-25" in panel.messages.flaws.text()
    desk.press(panel, "Add row")
    assert (panel.table.rows[1].low, panel.table.rows[1].high) == (11, 12)
    desk.press(panel, "Spread evenly")
    assert "Covers 1 to 100" in panel.messages.flaws.text()
    assert {each.high - each.low + 1 for each in panel.table.rows} == {9, 10}


def test_a_table_is_made_filled_rolled_on_renamed_and_deleted(open_desk):
    desk = open_desk("exigency")
    panel = desk.panel("tables")
    desk.press(panel, "New table")
    desk.type("Loot", into=desk.dialog(Ask).first.editor)
    desk.keys("Return")
    edit_cell(desk, panel.view, 1, TITLE, ODD_NAME, "Tab")
    desk.type("Still warm.")
    desk.keys("Return")
    assert panel.view.isColumnHidden(EFFECTS)
    desk.type("101", into=panel.dice)
    desk.keys("Return")
    assert ("no face 101" in panel.messages.error.text(), panel.dice.text()) == (True, "101")
    desk.type("47", into=panel.dice)
    desk.keys("Return")
    assert (panel.view.lit, panel.messages.result.text()) == (1, f"47 · {ODD_NAME} · Still warm.")
    desk.from_menu("undo")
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
    assert "Gap at 41-50" in panel.messages.flaws.text()
    desk.pick(panel.picker, "Heavenly Mandate")
    desk.press(panel, "Delete table")
    assert "not deleted" in desk.notice
    desk.panel("board")
    desk.from_menu("undo")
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


def test_enter_moves_down_a_row_and_typing_past_the_last_adds_one(desk):
    panel = new_table(desk)
    desk.click_row(panel.view, 2, TITLE)
    for title in ("Gold", "Silk", "Jade"):
        desk.type(title)
        desk.keys("Return")
    assert [each.title for each in panel.table.rows] == ["", "", "Gold", "Silk", "Jade"]
    assert "Covers 1 to 100" in panel.messages.flaws.text()


@pytest.mark.parametrize("keys", [("Ctrl+V",), ("Return", "Ctrl+V")])
def test_pasted_lines_fill_rows_downward_in_one_step(desk, keys):
    panel = new_table(desk)
    desk.click_row(panel.view, 2, TITLE)
    before = desk.session.campaign.file.step
    QApplication.clipboard().setText("Gold\r\nSilk\nJade\tCold\n")
    desk.keys(*keys)
    assert [each.title for each in panel.table.rows] == ["", "", "Gold", "Silk", "Jade"]
    assert (panel.table.rows[-1].text, panel.table.rows[-1].low, desk.session.campaign.file.step) == (
        "Cold",
        81,
        before + 1,
    )
    QApplication.clipboard().setText("Rice\n" * 99)
    desk.keys(*keys)
    assert ("101 rows" in panel.messages.error.text(), desk.session.campaign.file.step) == (True, before + 1)


def test_a_rows_dialog_saves_to_that_row_after_one_above_it_has_gone(desk):
    panel = desk.panel("tables")
    desk.click_row(panel.view, 9, EFFECTS)
    desk.keys("Return")
    dialog = desk.dialog(DraftDialog)
    desk.session.run(SaveRecord(replace(panel.table, rows=panel.table.rows[1:])))
    fill(desk, dialog.form, title="Thunderclap")
    desk.press(dialog, "Save")
    assert [row.title for row in panel.table.rows[7:]] == ["A boon", "Thunderclap"]


@pytest.mark.parametrize("game", ["konsei", "exigency"])
def test_a_row_of_the_gms_own_table_is_given_an_effect_and_applied_to_the_selected_unit(open_desk, game):
    desk = open_desk(game)
    desk.play("add Aoi side=ally", "add Oni")
    desk.select("Oni")
    panel = new_table(desk)
    desk.press(panel, "Effects…")
    dialog = desk.dialog(DraftDialog)
    desk.click(dialog.form.nested["effects"].adder)
    desk.click_entries("Give a ready condition", "Bleeding")
    desk.press(dialog, "Save")
    model = panel.view.model()
    assert not panel.view.isColumnHidden(EFFECTS) and "Bleeding" in model.text(model.index(0, EFFECTS))
    desk.type("7\n", into=panel.dice)
    desk.press(desk.panel("dice").prompts, "Apply")
    assert [unit["conditions"] for unit in desk.play("show")["units"]] == [[], ["Bleeding"]]
