import json

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QApplication

from gm_companion.new_campaign import create_campaign
from gm_companion.ui.exchange.drops import accepts
from gm_companion.ui.exchange.importing.preview import ImportDialog
from gm_companion.ui.shell.window import OPEN
from tests.ui.driver.hands import mime_of
from tests.ui.exchange.previews import drop, names, paste, remarks, shown

ODD = '<b>Oni</b> & "Co"'


def link(address):
    mime = QMimeData()
    mime.setUrls([QUrl(address)])
    return mime


def test_a_chosen_file_is_previewed_and_comes_in_as_one_step(desk, tmp_path):
    (path := tmp_path / "foes.csv").write_text("Name,Rank,Copies,Loot\nGaki,minion,2,rice\n오니,elite,,\n", "utf-8")
    desk.keys("Ctrl+I")
    desk.choose_file(path)
    dialog = desk.dialog(ImportDialog)
    assert shown(dialog) == [["Gaki", "minion", "2", "rice"], ["오니", "elite", "", ""]]
    assert (dialog.heading.text(), remarks(dialog)[0]) == ("3 units from foes.csv", "Ignored: Loot.")
    assert names(desk) == []
    desk.press(dialog, "Import")
    assert (len(names(desk)), desk.notice) == (3, "Imported 3 units from foes.csv.")
    desk.from_menu("undo")
    assert names(desk) == []


def test_a_bad_cell_is_named_and_marked_until_the_file_is_mended(desk, tmp_path):
    rows = "A title\n\nLoot,Name,Courage\n" + "".join(f"x,Gaki {n},1\n" for n in range(200))
    (path := tmp_path / "foes.csv").write_text(rows + "x,Oni,lots\n")
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    assert remarks(dialog)[0].startswith("✕ Row 204, column C (Courage):")
    assert shown(dialog)[-1] == ["x", "Oni", "✕ lots"]
    assert dialog.cells.headerData(200, Qt.Orientation.Vertical) == "204"
    assert dialog.view.viewport().rect().contains(dialog.view.visualRect(dialog.cells.index(200, 2)).center())
    desk.press(dialog, "Import")
    assert names(desk) == []
    path.write_text(rows + "x,Oni,3\n")
    desk.press(dialog, "Read Again")
    assert not dialog.error.isVisible()
    desk.press(dialog, "Import")
    assert len(names(desk)) == 201


def test_a_date_in_a_workbook_is_marked_like_any_bad_cell(desk, tmp_path):
    import datetime

    import openpyxl

    book = openpyxl.Workbook()
    for cells in (["Name", "Courage"], ["Oni", datetime.date(2024, 3, 1)]):
        book.active.append(cells)
    book.save(path := tmp_path / "foes.xlsx")
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    assert list(dialog.cells.bad) == [(2, 1)]
    assert "Row 2, column B (Courage): the cell holds a date" in remarks(dialog)[0]


def test_pasted_cells_read_as_typed_and_enter_imports_them(desk):
    paste(desk, f"Name\tSide\n{ODD}\tally\n")
    dialog = desk.dialog(ImportDialog)
    assert shown(dialog) == [[ODD, "ally"]]
    desk.click_row(dialog.view, 0)
    desk.keys("Return")
    assert names(desk) == [ODD]


def test_a_text_field_keeps_its_own_paste(desk):
    QApplication.clipboard().setText("Name")
    desk.keys("Ctrl+L", "Ctrl+V")
    assert QApplication.focusWidget().text() == "Name"
    assert (desk.window.findChildren(ImportDialog), desk.notice) == ([], "")


@pytest.mark.parametrize(("text", "said"), [("", "nothing to paste"), ("Dear diary", "no header has a Name column")])
def test_a_paste_that_is_no_roster_says_why(desk, text, said):
    paste(desk, text)
    assert said in desk.notice
    assert not desk.window.findChildren(ImportDialog)


@pytest.mark.parametrize(("game", "name"), [("konsei", "Aoi"), ("exigency", "Wren")])
def test_a_character_copied_for_ccfolia_pastes_into_another_campaign(open_desk, game, name):
    source = open_desk(game, sample=True)
    source.select(name)
    source.from_menu("copy-ccfolia")
    text = QApplication.clipboard().text()
    assert json.loads(text)["data"]["name"] == name
    source.window.close()
    target = open_desk(game)
    paste(target, text)
    target.press(target.dialog(ImportDialog), "Import")
    assert names(target) == [name]


@pytest.mark.parametrize("as_new", [True, False])
def test_an_encounter_comes_in_as_new_or_into_the_open_one(sample, open_desk, tmp_path, as_new):
    sample.play(f'export "{(path := tmp_path / "gate.json")}"')
    exported, its_name = names(sample), sample.session.scene.encounter.name
    sample.window.close()
    desk = open_desk()
    desk.play("add Kappa")
    before = desk.session.scene.encounter.name
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    if not as_new:
        desk.press(dialog, f"Into “{before}”")
    desk.press(dialog, "Import")
    assert names(desk) == (exported if as_new else ["Kappa", *exported])
    assert desk.session.scene.encounter.name == (its_name if as_new else before)


def test_the_preview_follows_play_behind_it(desk, qtbot):
    paste(desk, "Name,Rank,Commander\nYari,minion,Aoi\n")
    dialog = desk.dialog(ImportDialog)
    assert not dialog.go.isEnabled()
    desk.play("add Aoi")
    qtbot.waitUntil(dialog.go.isEnabled)
    assert not dialog.cells.bad


def test_dropped_text_is_previewed_and_cancel_changes_nothing(desk):
    mime = QMimeData()
    mime.setText("Name\nOni")
    desk.drop(mime, desk.window.turn_bar)
    desk.press(desk.dialog(ImportDialog), "Cancel")
    assert names(desk) == []


def test_a_dropped_campaign_opens(desk, tmp_path):
    create_campaign(path := tmp_path / "other.gmc", "exigency").close()
    drop(desk, path)
    assert [window.session.game.id for window in OPEN] == ["exigency"]


def test_only_local_files_are_accepted(tmp_path):
    assert accepts(mime_of(tmp_path / "a.csv"))
    assert not accepts(link("https://example.invalid/a.csv"))
    assert not accepts(link("file://example.invalid/a.csv"))
    assert not accepts(QMimeData())


@pytest.mark.parametrize(
    ("files", "said"), [(["a.zip"], "cannot be imported"), (["gone.csv"], "cannot be read"), (["a", "b"], "one at a")]
)
def test_a_drop_that_cannot_be_read_says_why(desk, tmp_path, files, said):
    drop(desk, *(tmp_path / name for name in files))
    assert said in desk.notice
    assert not desk.window.notice.notice.offers


def test_every_bad_cell_is_marked_and_none_that_only_follows_from_one(desk):
    rows = "Name,Rank,Members,Courage,Commander\nOni,lrod,,lots,\nGaki,minon,5,1,Oni\nYari,minion,5,1,Nobody\n"
    paste(desk, rows)
    dialog = desk.dialog(ImportDialog)
    assert [cell for row in shown(dialog) for cell in row if "✕" in cell] == ["✕ lrod", "✕ lots", "✕ minon", "✕ Nobody"]
    assert [line.split(":")[0] for line in remarks(dialog)[:4]] == [
        "✕ Row 2, column B (Rank)",
        "✕ Row 2, column D (Courage)",
        "✕ Row 3, column B (Rank)",
        "✕ Row 4, column E (Commander)",
    ]
    assert dialog.error.text().startswith("4 cells cannot be read")


@pytest.mark.parametrize("text", ['{"kind": "character", "data": {"name": "Aoi"}}', "Name,Side\nAoi,\nOni,enemy"])
@pytest.mark.parametrize(
    ("choice", "side", "member"),
    [("Enemies", "enemy", False), ("Allies", "ally", False), ("Party members", "ally", True)],
)
def test_the_gm_chooses_the_side_that_the_source_does_not_give(desk, text, choice, side, member):
    paste(desk, text)
    desk.press(dialog := desk.dialog(ImportDialog), choice)
    desk.press(dialog, "Import")
    scene = desk.session.scene
    first, *others = [(unit.side, scene.in_party(unit)) for unit in scene.units.values()]
    assert first == (side, member)
    assert set(others) <= {("enemy", False)}


def test_a_library_that_is_all_here_already_says_so(desk, tmp_path):
    desk.play(f'export "{(path := tmp_path / "own.json")}" what=library')
    drop(desk, path)
    dialog = desk.dialog(ImportDialog)
    assert dialog.heading.text().endswith("library entries from own.json are all here already")
    assert not dialog.go.isEnabled()


def test_a_file_on_a_share_is_taken_from_explorer_and_not_from_a_web_page():
    mime = QMimeData()
    mime.setUrls([QUrl("file://nas/games/campaign.gmc")])
    assert not accepts(mime)
    mime.setData('application/x-qt-windows-mime;value="Shell IDList Array"', b"1")
    assert accepts(mime)
