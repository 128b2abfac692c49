"""Steps on the sheet that the tests of both games take."""

from gm_companion.ui.konsei.sheet.making import MakingDialog
from tests.ui.driver.sheet import sheet_of


def new_character(desk, name):
    sheet = sheet_of(desk)
    desk.press(sheet, "New Character")
    desk.type(name)
    if desk.session.game.id == "konsei":
        desk.press(desk.dialog(MakingDialog), "Create")
    else:
        desk.keys("Return")
    return sheet


def train(desk, pips, level):
    desk.click(pips, pips.pip(level))


def derived(sheet, *fields):
    return [sheet.field(name).editor.placeholderText() for name in fields]
