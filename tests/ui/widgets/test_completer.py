"""A list of suggestions does not swallow the click that closes it."""

import pytest
from PySide6.QtWidgets import QApplication

from gm_companion.model.konsei.records import Kit
from tests.ui.driver.forms import open_gear

# QTest warns of a click outside the list's window, which is just what these tests are about.
pytestmark = pytest.mark.qt_log_ignore("Mouse event at .* occurs outside target window", extend=True)


def test_a_click_on_another_field_moves_the_cursor_there(desk):
    inputs = open_gear(desk, Kit(kind="class"), lambda kit: None).form.inputs
    desk.type("Surv", into=inputs["trained"].line)
    desk.click_beside_list(inputs["may_master"].line)
    desk.type("Barrier")
    assert (inputs["trained"].text(), inputs["may_master"].text()) == ("Surv", "Barrier")


def test_a_click_on_a_button_presses_it(desk):
    saved = []
    dialog = open_gear(desk, Kit(kind="class"), saved.append)
    desk.type("Surv", into=dialog.form.inputs["trained"].line)
    desk.click_beside_list(desk.button(dialog, "Save"))
    assert [kit.trained for kit in saved] == [("Survival",)]


def test_a_name_that_is_typed_out_leaves_no_list_over_the_next_field(desk):
    inputs = open_gear(desk, Kit(kind="class"), lambda kit: None).form.inputs
    desk.type("Bearing, Barrier", into=inputs["may_master"].line)
    desk.settle()
    assert QApplication.activePopupWidget() is None


def test_the_command_bars_list_lets_a_click_through_too(desk):
    search = desk.panel("library").search
    desk.type("ad", into=desk.window.command_bar.line)
    desk.click_beside_list(search)
    desk.type("Oni")
    assert search.text() == "Oni"
