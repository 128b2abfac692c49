"""Editing entries where they stand, and the offer to an older campaign, in the window."""

import shutil

import pytest

from gm_companion import content
from gm_companion.model.commands.library import SaveUnit
from gm_companion.model.records import Template
from gm_companion.ui.dialogs.stock import StockDialog
from gm_companion.ui.dialogs.zone import ZoneDialog
from gm_companion.ui.panels.library.entry_dialog import EntryDialog
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.file_chooser import FileChooser
from tests.storage.editions.make import HERE
from tests.ui.lists import pick, rows
from tests.ui.panels.test_library import entry, new


def edit(desk, name):
    panel = desk.panel("library")
    pick(desk, panel.list, name)
    desk.click(panel.edit)
    return desk.dialog(EntryDialog)


def test_a_creature_is_edited_on_its_own_sheet_and_undo_takes_it_back(desk):
    before = entry(desk, "Oni")
    dialog = edit(desk, "Oni")
    desk.type("5\n", into=dialog.panel.field("courage").editor)
    assert (entry(desk, "Oni").character.sheet.courage, desk.play.names()) == (5, [])
    desk.play("undo")
    assert entry(desk, "Oni") == before
    assert int(dialog.panel.field("courage").text()) == before.character.sheet.courage


@pytest.mark.parametrize("game", content.GAMES)
def test_a_new_creature_is_named_at_once_and_closing_saves_what_is_being_typed(open_desk, game):
    desk = open_desk(game)
    new(desk, desk.panel("library"), "New Creature")
    dialog = desk.dialog(EntryDialog)
    desk.type("Sea monk")
    desk.press(dialog, "Close")
    assert entry(desk, "Sea monk").character.name == "Sea monk"


def test_closing_an_entry_saves_the_draft_of_gear_that_was_opened_from_it(desk):
    dialog = edit(desk, "Oni")
    desk.click_tab(dialog.panel.tabs, "Gear")
    desk.press(dialog, "Edit…")
    editor = next(each for each in dialog.findChildren(Dialog) if each.isVisible())
    desk.type("Mast", into=editor.form.inputs["name"].editor)
    dialog.close()
    assert "Mast" in [item.name for item in entry(desk, "Oni").character.sheet.gear]


def test_a_battlefield_is_edited_on_its_own_map(desk):
    zones = dict(desk.session.scene.zones)
    dialog = edit(desk, "River bridge")
    board = dialog.panel.board
    ford = next(id for id, area in board.areas.items() if area.name == "Ford")
    desk.double_click(board, board.rects[ford].center())
    desk.type("Weir\n", into=desk.dialog(ZoneDialog).inputs["name"].editor)
    assert "Weir" in [zone.name for zone in entry(desk, "River bridge").zones]
    assert board.areas[ford].name == "Weir"
    assert desk.session.scene.zones == zones


def test_the_editor_closes_when_its_entry_is_undone(desk):
    new(desk, desk.panel("library"), "New Battlefield")
    desk.dialog(EntryDialog)
    desk.play("undo")
    desk.settle()
    assert not any(each.isVisible() for each in desk.window.findChildren(EntryDialog))


def test_an_entry_is_found_by_the_name_of_an_ability_and_shows_its_law(desk):
    panel = desk.panel("library")
    desk.type("horizontal cut", into=panel.search)
    desk.pick(panel.kind, "Weapons")
    assert "Katana" in rows(panel.list)
    pick(desk, panel.list, "Katana")
    assert "Horizontal Cut Technique, 2 Energy" in panel.preview.toPlainText()


@pytest.fixture
def old_path(tmp_path):
    return shutil.copyfile(HERE / "konsei-1.gmc", tmp_path / "old.gmc")


def test_an_older_campaign_is_told_once_and_the_offer_stays_in_the_library(open_desk, qtbot, old_path):
    desk = open_desk(path=old_path)
    qtbot.waitUntil(lambda: desk.window.notice.notice is not None)
    desk.press(desk.window.notice, "No thanks")
    assert desk.session.campaign.undo_title() is None
    desk.window.close()
    desk = open_desk(path=old_path)
    qtbot.wait(300)
    assert desk.window.notice.notice is None
    panel = desk.panel("library")
    count = len(desk.session.campaign.state.of(Template))
    desk.click(panel.news)
    dialog = desk.dialog(StockDialog)
    corrected = dialog.list.topLevelItem(0)
    desk.keys("Space")  # unticks all that is corrected
    katana = entry(desk, "Katana")
    assert corrected.text(0).startswith("Corrected")
    desk.press(dialog, "Update")
    assert len(desk.session.campaign.state.of(Template)) > count
    assert entry(desk, "Katana") == katana
    assert not panel.news.isVisible()


def test_a_number_typed_for_an_entrys_wounds_is_its_most(desk):
    dialog = edit(desk, "Oni")
    desk.type("6\n", into=dialog.panel.field("wounds-left").editor)
    assert entry(desk, "Oni").character.sheet.wounds == 6


def test_the_chosen_entry_is_exported_from_its_own_menu(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Oni")
    desk.click(panel.more)
    desk.click_entries("Export as JSON…")
    chooser = desk.dialog(FileChooser)
    assert chooser.selectedFiles()[0].endswith("Oni.json")
    desk.keys("Esc")


def test_gear_has_one_editor_so_that_a_forgotten_one_cannot_save_over_later_work(desk):
    panel = desk.panel("library")
    pick(desk, panel.list, "Katana")
    desk.click(panel.edit)
    first = desk.dialog(Dialog)
    desk.move_aside(first)
    desk.click(panel.edit)
    assert [each for each in desk.window.findChildren(Dialog) if each.isVisible()] == [first]


def test_a_draft_of_gear_outlasts_the_undoing_of_its_entry_and_is_saved_after_redo(desk):
    desk.play("add Wisp gear=Katana")
    desk.session.run(SaveUnit(desk.id_of("Wisp")))
    dialog = edit(desk, "Wisp")
    desk.click_tab(dialog.panel.tabs, "Gear")
    desk.press(dialog, "Edit…")
    editor = next(each for each in dialog.findChildren(Dialog) if each.isVisible())
    desk.type("Mast", into=editor.form.inputs["name"].editor)
    desk.play("undo")
    desk.settle()
    assert editor.isVisible() and "no longer in the library" in editor.error.text()
    desk.press(editor, "Save")
    assert editor.isVisible()
    desk.play("redo")
    assert not editor.error.isVisible()
    desk.press(editor, "Save")
    assert "Mast" in [item.name for item in entry(desk, "Wisp").character.sheet.gear]
