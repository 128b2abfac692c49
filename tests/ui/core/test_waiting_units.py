"""The window with a unit selected that waits in the wings."""

import pytest
from pypdf import PdfReader

from gm_companion import content
from gm_companion.ui.dialogs.condition import ConditionDialog
from gm_companion.ui.shell.palette.view import Palette
from tests.ui.driver.sheet import enter, sheet_of


@pytest.fixture(params=content.GAMES)
def staged(open_desk, request):
    desk = open_desk(request.param)
    desk.play("add Aoi party=yes", "add Oni", "add Wolf arrives=3", "start")
    desk.keys("Ctrl+K")
    desk.type("Wolf")
    assert desk.window.findChild(Palette).found[0].kind == "In the wings"
    desk.keys("Return")
    return desk


def test_its_sheet_is_edited_like_any_other(staged):
    sheet = sheet_of(staged)
    enter(staged, sheet, "name", "Bear")
    for page in range(sheet.tabs.count()):
        staged.click_tab(sheet.tabs, sheet.tabs.tabText(page))
    assert staged.play.unit("Bear")["waiting"]


def test_it_is_given_a_condition_in_the_dialog(staged):
    staged.from_menu("condition")
    staged.type("Hungry", staged.dialog(ConditionDialog).search)
    staged.keys("Return")
    assert staged.play.unit("Wolf")["conditions"] == ["Hungry"]


def test_it_is_never_the_trays_target(staged):
    session = staged.session
    assert session.selected in session.scene.wings and session.target in session.scene.units
    staged.play("set Aoi arrives=2", "set Oni arrives=2")
    assert not session.target


def test_it_is_on_the_gms_cards_and_not_on_the_players_sheets(staged, tmp_path):
    staged.play("close", "remove Aoi", "open Encounter")
    for what, is_there in (("cards", True), ("sheets", False)):
        path = tmp_path / f"{what}.pdf"
        staged.play(f'export "{path}" what={what}')
        assert any("Wolf" in page.extract_text() for page in PdfReader(path).pages) == is_there
