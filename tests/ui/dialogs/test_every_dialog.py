"""What all dialogs share: their size and place, how they close, and the names of their fields."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QToolButton

from gm_companion.model.abilities.records import Condition, Give, Modifier, plain_modifiers
from gm_companion.model.exigency.records import Gear
from gm_companion.model.konsei.records import Kit
from gm_companion.model.refusal import Refusal
from gm_companion.ui.dialogs.add_unit import AddUnitDialog
from gm_companion.ui.dialogs.campaigns import NewCampaignDialog
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.tab_order import tab_stops
from tests.model.konsei.gear import attack
from tests.ui.driver.forms import add, add_change, fill, open_gear, open_kinds
from tests.ui.driver.hands import obstacle, part_in_view

SORE = Condition("Sore", modifiers=plain_modifiers({"checks": -1}))
LONG_GEAR = {
    "konsei": Kit("Flail", abilities=(attack("Swing", gives=(SORE, SORE, SORE)),)),
    "exigency": Gear("Flail", effects=(Give(SORE),) * 3),
}


def is_open(desk):
    desk.settle()
    return any(dialog.isVisible() for dialog in desk.window.findChildren(Dialog))


def is_in_sight(widget):
    return part_in_view(widget) == widget.rect() and not obstacle(widget, widget.rect().center())


def test_units_are_added_copied_and_removed_and_a_bad_value_stays_beside_its_field(desk):
    desk.keys("Ctrl+U")
    dialog = desk.dialog(AddUnitDialog)
    desk.type("Tengu")
    desk.type("lots", into=dialog.inputs["wounds"])
    desk.keys("Return")
    assert (dialog.inputs["wounds"].text(), "whole number" in dialog.inputs["wounds"].error.text()) == ("lots", True)
    assert all(map(is_in_sight, (dialog.inputs["wounds"].error, dialog.inputs["copies"])))
    desk.type("5", into=dialog.inputs["wounds"])
    desk.keys("Return")
    desk.press(desk.window.docks["roster"].header, "Copy")
    assert [(unit["name"], unit["wounds"]) for unit in desk.play("show")["units"]] == [("Tengu", 5), ("Tengu 2", 5)]
    desk.press(desk.window.docks["roster"].header, "Remove")
    assert [unit["name"] for unit in desk.play("show")["units"]] == ["Tengu"]


@pytest.mark.parametrize("game", LONG_GEAR)
def test_tab_brings_each_control_of_a_long_form_into_sight_under_a_name_of_its_own(open_desk, game):
    desk = open_desk(game, text_size=150, height=700)
    dialog = open_gear(desk, LONG_GEAR[game], lambda gear: None)
    assert dialog.height() <= 700
    names = []
    for stop in tab_stops([dialog]):
        assert QApplication.focusWidget() is stop
        assert is_in_sight(stop) and is_in_sight(dialog.go)
        names.append(stop.accessibleName() or stop.text())
        desk.keys("Tab")
    assert len(set(names)) == len(names) > 30


def test_rows_are_numbered_afresh_when_one_is_removed(open_desk):
    desk = open_desk("exigency")
    dialog = open_gear(desk, LONG_GEAR["exigency"], lambda gear: None)
    effects = dialog.form.nested["effects"]
    desk.click(desk.scroll_to(desk.button(dialog, "Remove effect 1")))
    add(desk, effects, "Give a condition")
    names = [form.nested["condition"].name.accessibleName() for form in effects.editors]
    assert names == [f"Name, effect {n}" for n in (1, 2, 3)]


def test_a_dialog_opens_wholly_on_the_screen_when_its_window_is_half_off_it(desk):
    desk.window.move(500, 500)
    desk.keys("Ctrl+U")
    assert QApplication.primaryScreen().availableGeometry().contains(desk.dialog(Dialog).frameGeometry())


def test_an_open_dialog_follows_the_text_size_both_ways(desk):
    dialog = open_gear(desk, None, lambda gear: None)
    desk.move_aside(dialog)
    law, before = dialog.form.inputs["law"].area, dialog.size()
    height = law.height()
    desk.click(desk.window.command_bar.line)
    desk.keys("Ctrl+=")
    assert dialog.width() > before.width() and law.height() > height
    desk.keys("Ctrl+0")
    assert (dialog.size(), law.height()) == (before, height)


@pytest.mark.parametrize(
    ("action", "closer"),
    [("add-unit", "Cancel"), ("new", "Cancel"), ("condition", "Cancel"), ("about", "Close"), ("manual", "Close")],
)
def test_escape_does_what_cancel_or_close_does(sample, action, closer):
    sample.select("Aoi")
    before = sample.session.campaign.file.step
    for close in (lambda: sample.keys("Esc"), lambda: sample.press(sample.dialog(Dialog), closer)):
        sample.from_menu(action)
        sample.type("Bound")
        close()
        assert (is_open(sample), sample.session.campaign.file.step) == (False, before)


def test_cancel_and_escape_warn_before_they_drop_a_draft(desk):
    saved = []
    open_gear(desk, None, saved.append)
    desk.keys("Esc")
    assert not is_open(desk)
    dialog = open_gear(desk, Kit("Club"), saved.append)
    desk.type("Dropped")
    desk.press(dialog, "Cancel")
    assert is_open(desk) and "not saved" in dialog.error.text()
    desk.press(dialog, "Cancel")
    assert not is_open(desk)
    dialog = open_gear(desk, Kit("Club"), saved.append)
    for typed in ("Dropped", " as well"):  # each further edit earns another warning
        desk.type(typed)
        desk.keys("Esc")
        assert is_in_sight(dialog.error) and "not saved" in dialog.error.text()
    desk.keys("Esc")
    assert (is_open(desk), saved) == (False, [])


@pytest.mark.parametrize("quitting", [True, False])
def test_a_draft_is_saved_when_its_campaign_closes(desk, tmp_path, quitting):
    saved = []
    dialog = open_gear(desk, Kit("Club"), saved.append)
    desk.type("Kept")
    if quitting:
        desk.window.close()
    else:
        desk.move_aside(dialog)
        desk.from_menu("new")
        desk.type(str(tmp_path), into=desk.dialog(NewCampaignDialog).folder)
        desk.type("Other\n", into=desk.dialog(NewCampaignDialog).name)
    assert saved == [Kit("Kept")]


def test_edits_that_cannot_be_saved_hold_the_window_open_until_the_gm_is_told(desk):
    dialog = open_gear(desk, Kit("Club"), lambda gear: Refusal("That name is taken.", field="name"))
    fill(desk, dialog.form, name="Katana")
    assert not desk.window.close()
    assert dialog.form.inputs["name"].error.text() == "That name is taken."
    assert dialog.form.inputs["name"].text() == "Katana"
    assert "Closing now drops" in dialog.error.text()
    assert desk.window.close()


def test_a_click_on_a_caption_puts_the_cursor_in_its_field(open_desk):
    desk = open_desk("exigency")
    dialog = open_gear(desk, None, lambda gear: None)
    shown = {name: field for name, field in dialog.form.inputs.items() if field.isVisible()}
    assert len(shown) > 3
    for name, field in shown.items():
        desk.click(dialog.form.cells[name].findChild(QLabel), QPoint(4, 4))
        assert field.editor.hasFocus()


@pytest.mark.parametrize("tab", ["Conditions", "Hazards"])
def test_the_condition_editor_takes_the_panels_width_at_large_text(open_desk, tab):
    desk = open_desk(text_size=150, height=700)
    page = open_kinds(desk, tab)
    second = list(page.kinds.values())[1]
    desk.pick(page.picker, second.condition.name)
    assert page.form.width() > page.width() * 0.9
    assert is_in_sight(page.form.name) and page.form.name.text() == second.condition.name
    fill(desk, add_change(desk, page.form, "Defense"), amount="-3")
    assert page.kinds[second.id].condition.modifiers == (*second.condition.modifiers, Modifier("defense", -3))


def test_the_folder_of_a_new_campaign_is_chosen_without_stopping_the_app(desk, tmp_path):
    desk.from_menu("new")
    dialog = desk.dialog(NewCampaignDialog)
    desk.press(dialog, "Choose…")
    desk.choose_file(tmp_path)
    assert dialog.folder.text() == str(tmp_path)


def test_the_file_dialogs_arrows_take_the_colour_of_text(desk):
    desk.from_menu("open")
    arrow = desk.dialog(QFileDialog).findChild(QToolButton, "toParentButton").icon().pixmap(16).toImage()
    assert arrow.pixelColor(arrow.rect().center()).lightness() == pytest.approx(theme.now.text.lightness(), abs=5)
