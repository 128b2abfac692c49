"""Saying which column is what, skipping and mending in the import preview."""

import pytest
from PySide6.QtCore import QPoint, Qt

from gm_companion.model.records import Template
from gm_companion.ui.exchange.importing.preview import ImportDialog
from tests.exchange.spreadsheets import xlsx
from tests.ui.driver.crawler import Crawler
from tests.ui.exchange.previews import drop, names, paste, remarks, shown

FOREIGN = "Who\tGuts\tLoot\nAoi\t2\trice\nOni\t3\tgold\n"
BAD = "Name\tCourage\nAoi\t1\nOni\tlots\nGaki\tlots\nKappa\tsome\n"


def previewed(desk, text):
    paste(desk, text)
    return desk.dialog(ImportDialog)


def columns(dialog):
    return [dialog.cells.label_of(column) for column in dialog.cells.columns]


def click_column(desk, dialog, section):
    top = dialog.view.top
    desk.click(top.viewport(), QPoint(top.sectionViewportPosition(section) + 20, top.height() * 2 // 3))


def click_tick(desk, dialog, section):
    side = dialog.view.side
    desk.click(side.viewport(), QPoint(8, side.sectionViewportPosition(section) + 10))


def courage(desk):
    return {each.name: each.sheet.courage for each in desk.session.scene.characters.values()}


def test_a_click_over_a_column_says_what_it_is(desk):
    dialog = previewed(desk, FOREIGN)
    assert columns(dialog) == ["Name", "Skipped", "Skipped"]
    click_column(desk, dialog, 1)
    desk.click_entries("Attributes", "Courage")
    click_column(desk, dialog, 2)
    desk.click_entries("GM notes")
    assert columns(dialog) == ["Name", "Courage", "GM notes"]
    assert dialog.cells.headerData(1, Qt.Orientation.Horizontal, Qt.ItemDataRole.AccessibleTextRole).endswith("Courage")
    desk.press(dialog, "Import")
    assert courage(desk) == {"Aoi": 2, "Oni": 3}
    assert [each.law for each in desk.session.scene.characters.values()] == ["Loot: rice", "Loot: gold"]


def test_a_field_moves_to_the_column_that_was_last_given_it(desk):
    dialog = previewed(desk, "Name\tNick\nOni\tRed\n")
    for section, labels in ((1, ["Skipped", "Name"]), (0, ["Name", "Skipped"])):
        click_column(desk, dialog, section)
        desk.click_entries("Name")
        assert columns(dialog) == labels


def test_with_no_name_column_it_says_so_and_imports_nothing(desk):
    dialog = previewed(desk, "Name\tCourage\nOni\t1\n")
    click_column(desk, dialog, 0)
    desk.click_entries("Skip This Column")
    assert dialog.error.text().startswith("No column is the Name") and not dialog.go.isEnabled()


@pytest.mark.parametrize(("button", "next_time"), [("Import", ["Name", "Courage"]), ("Cancel", ["Name", "Skipped"])])
def test_the_columns_of_an_import_are_remembered_by_heading(desk, button, next_time):
    dialog = previewed(desk, FOREIGN)
    click_column(desk, dialog, 1)
    desk.click_entries("Attributes", "Courage")
    desk.press(dialog, button)
    assert columns(previewed(desk, "Name\tGUTS\nKappa\t1\n")) == next_time


def test_a_row_is_skipped_by_its_tick_and_a_cell_is_mended_by_a_double_click(desk):
    dialog = previewed(desk, BAD)
    for section in (0, 2, 3, 0):
        click_tick(desk, dialog, section)
    desk.double_click(dialog.view.viewport(), desk.row_point(dialog.view, 1, 1))
    desk.type("4\n")
    assert names(desk) == []  # that Enter only ended the typing
    desk.press(dialog, "Import")
    assert courage(desk) == {"Aoi": 1, "Oni": 4}


def test_the_keyboard_alone_mends_skips_and_chooses_a_column(desk):
    dialog = previewed(desk, "Name\tCourage\tQ\nAoi\tlots\t2\nOni\t?\t1\nGaki\t?\t1\n")
    desk.type("3\n")
    desk.keys("Down", "Space", "Down", "Delete", "Right", "Alt+Down", "Down", "Down", "Down", "Return")
    assert columns(dialog) == ["Name", "Courage", "Copies"]
    desk.keys("Return")
    assert courage(desk) == {"Aoi 1": 3, "Aoi 2": 3, "Gaki": 0}


def test_escape_leaves_a_cell_as_it_was_and_the_preview_open(desk):
    dialog = previewed(desk, BAD)
    desk.type("9")
    desk.keys("Escape")
    assert dialog.isVisible() and shown(dialog)[1] == ["Oni", "✕ lots"]


def test_what_is_still_being_typed_goes_in_with_the_import(desk):
    dialog = previewed(desk, "Name\tCourage\nOni\t1\n")
    desk.click_row(dialog.view, 0, 1)
    desk.type("3")
    desk.press(dialog, "Import")
    assert courage(desk) == {"Oni": 3}


def test_one_mending_serves_for_the_cells_written_alike_and_the_rest_are_emptied(desk):
    dialog = previewed(desk, BAD)
    desk.type("3\n")
    desk.press(dialog, "Mend 1 More Alike")
    desk.press(dialog, "Empty Bad Cells")
    desk.press(dialog, "Import")
    assert courage(desk) == {"Aoi": 1, "Oni": 3, "Gaki": 3, "Kappa": 0}


def test_a_cells_menu_offers_its_columns_choices(desk):
    dialog = previewed(desk, "Name\tPosition\nOni\tCellar\n")
    assert shown(dialog) == [["Oni", "※ Cellar"]]
    desk.right_click(dialog.view.viewport(), desk.row_point(dialog.view, 0, 1))
    desk.click_entries("Enemy Rear")
    desk.press(dialog, "Import")
    assert desk.play.unit("Oni")["zone"] == "Enemy Rear"


def test_a_note_leads_to_its_cell_which_shows_how_it_was_read(desk):
    dialog = previewed(desk, "Name\tCourage\n" + "Gaki\t1\n" * 60 + "Oni\t2 (brave)\n")
    desk.click_row(dialog.remarks, 0)
    assert dialog.view.currentIndex().data() == "2 (brave) → 2"
    assert dialog.view.viewport().rect().contains(dialog.view.visualRect(dialog.view.currentIndex()).center())


def test_a_row_with_too_many_cells_is_settled_by_saying_what_the_last_is(desk):
    dialog = previewed(desk, "Name,Notes\nOni,brave, but rash\n")
    assert shown(dialog) == [["Oni", "brave", "✕ but rash"]]
    desk.press(dialog, "Column C Is…")
    desk.click_entries("GM notes")
    assert dialog.go.isEnabled()


def test_a_total_is_unticked_and_can_be_kept(desk):
    dialog = previewed(desk, "Name,Courage\nOni,1\nTotal,1\n")
    assert dialog.cells.is_skipped(1)
    click_tick(desk, dialog, 1)
    desk.press(dialog, "Import")
    assert names(desk) == ["Oni", "Total"]


def test_rows_go_to_the_library(desk):
    dialog = previewed(desk, "Name\tCopies\nFerryman\t3\n")
    desk.press(dialog, "Into the library")
    assert (columns(dialog), dialog.heading.text()[:15]) == (["Name", "Skipped"], "1 library entry")
    desk.press(dialog, "Allies")
    desk.press(dialog, "Import")
    assert names(desk) == []
    assert [each.side for each in desk.session.scene.of(Template).values() if each.name == "Ferryman"] == ["ally"]


def test_a_guessed_encoding_is_named_above_the_names_and_can_be_changed(desk, tmp_path):
    (path := tmp_path / "foes.csv").write_bytes("Name,Courage\nRené,lots\n".encode("cp1252"))
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    assert dialog.encoding.picker.currentText() == "Western (Windows)"
    desk.type("2\n")
    desk.pick(dialog.encoding.picker, "Unicode (UTF-8)")
    assert "not utf-8 text" in dialog.error.text() and not dialog.go.isEnabled()
    desk.pick(dialog.encoding.picker, "Cyrillic")
    desk.press(dialog, "Import")
    assert courage(desk) == {"Renй": 2}


def test_unicode_has_no_picker(desk, tmp_path):
    (path := tmp_path / "foes.csv").write_text("Name\n鬼\n", "utf-8")
    drop(desk, path)
    assert not desk.dialog(ImportDialog).encoding.isVisible()


def test_an_edited_file_keeps_the_choice_for_a_heading_and_no_mending_of_a_cell(desk, tmp_path):
    (path := tmp_path / "foes.csv").write_text("Name,Guts\nOni,lots\n")
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    click_column(desk, dialog, 1)
    desk.click_entries("Attributes", "Courage")
    desk.type("3\n")
    path.write_text("Guts,Name\n1,Aoi\n2,Oni\n")
    desk.press(dialog, "Read Again")
    desk.press(dialog, "Import")
    assert courage(desk) == {"Aoi": 1, "Oni": 2}


def test_the_gm_picks_the_sheet_and_its_header(desk, tmp_path):
    (path := tmp_path / "foes.xlsx").write_bytes(xlsx(Gate=[["Name"], ["Oni"]], Bridge=[["Folk"], ["Kappa"]]))
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    desk.pick(dialog.sheet.picker, "Bridge")
    assert shown(dialog) == [["Folk"], ["Kappa"]]
    desk.pick(dialog.header.picker, "Row 1")
    assert not any("Only the sheet" in line for line in remarks(dialog))
    desk.press(dialog, "Import")
    assert names(desk) == ["Kappa"]


def test_a_long_roster_shows_each_correction_at_once_and_imports_the_latest(desk, qtbot):
    dialog = previewed(desk, "Name\tCourage\nOni\tlots\nKappa\t1\n" + "Gaki\t1\n" * 200)
    desk.type("3\n")
    assert shown(dialog)[0] == ["Oni", "3"]
    qtbot.waitUntil(dialog.go.isEnabled)
    desk.keys("Down", "Space")
    assert dialog.cells.is_skipped(1)
    desk.keys("Return")
    assert courage(desk)["Oni"] == 3 and "Kappa" not in names(desk)


def test_a_last_correction_that_is_bad_stops_the_import_of_a_long_roster(desk):
    dialog = previewed(desk, "Name\tCourage\n" + "Gaki\t1\n" * 200)
    desk.click_row(dialog.view, 0, 1)
    desk.type("lots\n\n")
    assert (names(desk), shown(dialog)[0]) == ([], ["Gaki", "✕ lots"])


@pytest.mark.parametrize("work", [("4", "Return"), ("Space",), ("Alt+Down", "Down", "Return")])
def test_escape_warns_once_before_it_drops_the_gms_work(desk, work):
    dialog = previewed(desk, BAD)
    desk.keys(*work, "Escape")
    assert dialog.isVisible() and "Cancel drops them" in dialog.error.text()
    desk.keys("Escape")
    assert not previews(desk) and names(desk) == []


def previews(desk):
    return [each for each in desk.window.findChildren(ImportDialog) if each.isVisible()]


def test_work_that_is_done_after_the_warning_is_warned_of_again(desk):
    previewed(desk, BAD)
    desk.keys("Space", "Escape", "Down", "Space", "Escape")
    assert previews(desk)


def test_escape_closes_an_untouched_preview_and_cancel_any(desk):
    previewed(desk, BAD)
    desk.keys("Escape")
    assert not previews(desk)
    dialog = previewed(desk, BAD)
    desk.type("4\n")
    desk.press(dialog, "Cancel")
    assert not previews(desk)


def test_a_mended_preview_does_not_hold_the_campaign_open(desk):
    previewed(desk, BAD)
    desk.type("4\n")
    assert desk.window.close()


def test_a_click_on_import_ends_the_mending_of_the_last_bad_cell(desk):
    dialog = previewed(desk, "Name\tCourage\nOni\tone\nAoi\t2\n")
    assert not dialog.go.isEnabled()
    desk.click_row(dialog.view, 0, 1)
    desk.type("1")
    desk.press(dialog, "Import")
    assert courage(desk) == {"Oni": 1, "Aoi": 2}


def test_a_cell_that_is_opened_and_left_bad_still_stops_the_import(desk):
    dialog = previewed(desk, "Name\tCourage\nOni\tone\nAoi\t2\n")
    desk.click_row(dialog.view, 0, 1)
    desk.type("1")
    desk.keys("Escape")
    desk.press(dialog, "Import")
    assert (courage(desk), dialog.go.isEnabled()) == ({}, False)


def test_the_preview_asks_which_of_two_names_the_players_see_and_remembers(desk):
    dialog = previewed(desk, "Name\tAlias (when hidden)\nOni\tA monk\n")
    assert dialog.error.text().startswith("Which name do the players see?") and not dialog.go.isEnabled()
    assert columns(dialog) == ["Name", "Choose…"]
    click_column(desk, dialog, 1)
    desk.click_entries("Alias")
    desk.press(dialog, "Import")
    assert [each.alias for each in desk.session.scene.characters.values()] == ["A monk"]
    assert previewed(desk, "Name\tAlias (when hidden)\nNue\tA cat\n").go.isEnabled()


def test_a_roll_table_comes_along_with_a_roster_unless_it_is_unticked(desk):
    dialog = previewed(desk, "| Name |\n|-|\n| Oni |\n\n| d6 | Sky |\n|-|-|\n| 1-3 | Fog |\n| 4-6 | Rain |\n")
    assert "1 unit and 1 roll table" in dialog.heading.text()
    desk.click(dialog.with_tables)
    assert "roll table" not in dialog.heading.text()


def test_the_preview_fits_a_laptop_at_large_text_with_all_its_settings(open_desk, tmp_path):
    desk = open_desk(text_size=150, height=700)
    text = (
        "| Name | Poses as |\n|-|-|\n| Oni | José |\n\n| d6 | Sky |\n|-|-|\n| 1-6 | Fog |\n\n| Name |\n|-|\n| Nue |\n"
    )
    (path := tmp_path / "night.md").write_bytes(text.encode("cp1252"))
    drop(desk, path)
    dialog, crawler = desk.dialog(ImportDialog), Crawler(desk)
    assert all(each.isVisible() for each in (dialog.encoding, dialog.sheet, dialog.with_tables))
    crawler.audit(dialog, "Import")
    assert not crawler.faults, crawler.report()
    assert dialog.width() <= 1366
