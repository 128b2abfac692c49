"""What the editors of a record have in common."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_companion.content import GAMES
from gm_companion.model.records import Template
from tests.ui.driver.forms import fill, open_gear


def unnamed(gear):
    """In Exigency, an ability that is named for its gear is renamed with it."""
    return replace(gear, name="", abilities=tuple(replace(each, name="") for each in gear.abilities))


@pytest.mark.parametrize("game", GAMES)
def test_editing_one_field_leaves_the_rest_of_each_kind_of_gear_as_it_was(open_desk, game):
    desk = open_desk(game)
    stock = [each.gear for each in desk.session.campaign.state.of(Template).values() if each.gear]
    library = list({(type(gear), getattr(gear, "kind", "")): gear for gear in stock}.values())
    saved = []
    assert library
    for gear in library:
        open_gear(desk, gear, saved.append)
        desk.type("Mine\n")
    assert [unnamed(gear) for gear in saved] == [unnamed(gear) for gear in library]
    assert {gear.name for gear in saved} == {"Mine"}


def test_new_gear_has_its_name_selected_and_a_refusal_has_the_rows_width(desk):
    dialog = open_gear(desk, None, lambda gear: None)
    assert QApplication.focusWidget().selectedText() == "New weapon"
    desk.press(dialog, "Strike")
    form = dialog.form.maneuvers.form
    fill(desk, form, **{"cost.energy": "-1"})
    desk.press(dialog, "Save")
    error = form.inputs["cost.energy"].error
    assert error.isVisible()
    assert error.width() > form.width() * 0.9
    desk.discard(dialog)
