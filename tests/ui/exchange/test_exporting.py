import json

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from gm_companion.model.commands.encounters import NewEncounter
from gm_companion.model.records import Template
from gm_companion.ui.exchange import clipboard


def choose(desk, text):
    desk.from_menu("export")
    desk.click_entries(next(entry for entry in desk.menu_entries() if text in entry))


def agree_to_replace(desk):
    desk.press(QApplication.activeModalWidget(), "&Yes")


def export(desk, text, path):
    choose(desk, text)
    if path.exists():
        when_asked(desk.dialog(QFileDialog), lambda: agree_to_replace(desk))
    desk.choose_file(path)
    return path


def when_asked(dialog, answer):
    """Qt's own question holds the key press that raised it, so the answer has to come from a timer."""
    timer = QTimer(dialog, interval=5)

    def look():
        if isinstance(QApplication.activeModalWidget(), QMessageBox):
            timer.stop()
            answer()

    timer.timeout.connect(look)
    timer.start()


@pytest.mark.parametrize(("text", "file"), [("Roster", "a.csv"), ("Encounter", "a.json")])
def test_an_export_says_where_it_went_and_imports_back(sample, new_play, tmp_path, text, file):
    path = export(sample, text, tmp_path / file)
    assert sample.notice == f"Saved as {path}"
    assert new_play()(f'import "{path}"')["added"] == [unit["name"] for unit in sample.play("show")["units"]]


def test_the_whole_library_is_exported(desk, tmp_path):
    entries = json.loads(export(desk, "Library as", tmp_path / "a.json").read_bytes())["entries"]
    assert len(entries) == len(desk.session.campaign.state.of(Template)) > 1


def test_the_entries_chosen_in_the_library_are_exported(desk, tmp_path):
    entry = next(iter(desk.session.campaign.state.of(Template).values()))
    library = desk.panel("library").list
    desk.click_row(library, library.ids.index(entry.id))
    entries = json.loads(export(desk, "Chosen", tmp_path / "a.json").read_bytes())["entries"]
    assert [each["name"] for each in entries] == [entry.name]


def test_the_recap_is_of_the_journals_night(desk, tmp_path):
    desk.play("night First", "roll 1d6 the ford")
    desk.panel("journal")
    desk.panel("board")
    desk.play("night Second", "roll 1d6 the gate")
    text = export(desk, "Recap of Second for the GM", tmp_path / "a.md").read_text("utf-8")
    assert "the gate" in text and "the ford" not in text


def test_with_nothing_to_export_no_name_is_asked_for(desk):
    for text, said in (("Chosen", "Choose some entries"), ("Roster", "empty"), ("Stat Cards", "nobody to print")):
        choose(desk, text)
        assert said in desk.notice
    assert not desk.window.findChildren(QFileDialog)


def test_only_the_gms_recap_has_secrets(desk, tmp_path):
    desk.play("roll 1d6 the open door", "roll 1d6 the ambush secret=yes")
    own, theirs = (export(desk, who, tmp_path / f"{who}.md").read_text("utf-8") for who in ("the GM", "the Players"))
    assert "open door" in own and "ambush" in own
    assert "open door" in theirs and "ambush" not in theirs


@pytest.mark.parametrize(
    ("text", "first"),
    [("Character Sheets for the Players", "Aoi"), ("Character Sheets for the GM", "Aoi"), ("Stat Cards", "Oni")],
)
def test_sheets_and_cards_are_saved_as_pdf(sample, tmp_path, text, first):
    assert first in PdfReader(export(sample, text, tmp_path / "a.pdf")).pages[0].extract_text()


def test_an_export_never_replaces_a_campaign(sample, tmp_path):
    sample.session.campaign.file.save_copy(disguised := tmp_path / "copy.csv")
    before = disguised.read_bytes()
    export(sample, "Roster", disguised)
    assert "never replaces" in sample.notice
    assert disguised.read_bytes() == before


def test_only_the_file_that_was_chosen_is_replaced(sample, tmp_path):
    (other := tmp_path / "St. Mary.csv").write_text("mine")
    export(sample, "Roster", tmp_path / "St. Mary")
    assert "already exists" in sample.notice
    assert other.read_text() == "mine"
    assert "Aoi" in export(sample, "Roster", other).read_text("utf-8")


def test_the_name_offered_is_one_that_a_file_can_have(desk):
    desk.session.run(NewEncounter("a/b: <c>?"))
    choose(desk, "Encounter")
    assert desk.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").text() == "a b c.json"


@pytest.mark.parametrize(("action", "mark"), [("copy-bbcode", "[i]"), ("copy-markdown", "  - ")])
def test_the_last_roll_is_copied_with_all_that_came_of_it(open_desk, action, mark):
    desk = open_desk("exigency", sample=True)
    desk.play("roll 1d6 earlier", "start", 'attack "Salvage boss" by="Imre Vance" dice=80,20', "note no dice here")
    desk.from_menu(action)
    text = QApplication.clipboard().text()
    assert "Imre Vance attacks Salvage boss" in text and "Damage to" in text and mark in text and "80" in text
    assert "earlier" not in text


def test_a_secret_roll_is_copied_only_on_request(desk):
    QApplication.clipboard().setText("before")
    desk.from_menu("copy-bbcode")
    assert "Nothing has been rolled" in desk.notice
    desk.play("roll 1d6 open", "roll 1d6 the ambush secret=yes")
    desk.from_menu("copy-bbcode")
    assert "may see none" in desk.notice
    assert QApplication.clipboard().text() == "before"
    desk.press(desk.window.notice, "Copy for the GM")
    assert "the ambush" in QApplication.clipboard().text()


def test_a_stretch_of_the_log_leaves_out_secrets_for_the_players(desk):
    desk.play("roll 1d6 the ambush secret=yes", "roll 1d6 the door")
    entries = [logged.entry for logged in desk.session.campaign.file.log()]
    clipboard.copy_log(desk.session, entries, "Markdown", players=True)
    assert "the door" in QApplication.clipboard().text() and "ambush" not in QApplication.clipboard().text()
    clipboard.copy_log(desk.session, entries[:1], "Markdown", players=True)
    assert "may see none" in desk.notice


def test_an_encounter_goes_without_the_party_and_whatever_points_at_them(desk, new_play, tmp_path):
    desk.play("add Aoi party=yes", "add Yari side=ally rank=minion members=5 commander=Aoi", "add Oni")
    path = export(desk, "without the Party", tmp_path / "a.json")
    assert "Aoi" not in path.read_text("utf-8")
    assert new_play()(f'import "{path}"')["added"] == ["Yari", "Oni"]
