"""What the editors of a record have in common."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_companion.content import GAMES
from gm_companion.model.records import Template
from tests.ui.driver.forms import fill, open_gear


@pytest.mark.parametrize("game", GAMES)
def test_editing_one_field_leaves_the_rest_of_any_library_gear_as_it_was(open_desk, game):
    desk = open_desk(game)
    library = [each.gear for each in desk.session.campaign.state.of(Template).values() if each.gear]
    saved = []
    assert library
    for gear in library:
        open_gear(desk, gear, saved.append)
        desk.type("Mine\n")
    assert saved == [replace(gear, name="Mine") for gear in library]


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
