"""Working the character sheet."""


def sheet_of(desk, name="", page=""):
    if name:
        desk.select(name)
    sheet = desk.panel("sheet")
    if page:
        desk.click_tab(sheet.tabs, page)
    return sheet


def character(desk, name):
    return next(each for each in desk.session.scene.characters.values() if each.name == name)


def enter(desk, sheet, name, text):
    desk.type(text, sheet.field(name).editor)
    desk.keys("Return")
