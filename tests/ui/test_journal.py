"""Game nights, notes and the search, worked through the window."""

from datetime import date

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QImage, QInputMethodEvent, QTextDocument
from PySide6.QtWidgets import QApplication

from gm_companion.model import limits
from gm_companion.model.commands.keeping import WriteNote
from gm_companion.model.records import Night, Note
from gm_companion.storage.errors import Trouble
from gm_companion.ui.widgets.ask import Ask
from tests.ui.test_preparation import GAMES, more, pick, rows

SENTENCE = "The abbot lied about the bell"


def notes(desk):
    return [note.text for note in desk.session.table.file.load(Note.shelf, 0)]


def write(desk, text):
    """Types, and lets the timer that saves it run out."""
    editor = desk.panel("journal").notes.editor
    desk.focus(editor)
    desk.type(text)
    editor.soon.timeout.emit()
    return editor


def search(desk, query):
    journal = desk.panel("journal")
    journal.start_search()
    desk.settle()
    desk.type(query)
    return [(hit.kind, journal.results.listed(hit).title) for hit in journal.results.keys]


@pytest.mark.parametrize("game", GAMES)
def test_a_night_is_dated_today_and_keeps_its_own_notes_and_log(open_desk, game):
    desk = open_desk(game)
    journal = desk.panel("journal")
    write(desk, "Loose")
    desk.play("add Early")
    desk.press(journal, "+ Night")
    write(desk, "Tonight")
    desk.play("add Late")
    assert desk.session.table.state.of(Night)[journal.night()].date == date.today().isoformat()
    desk.click(journal.tabs, journal.tabs.tabRect(1).center())
    desk.play("add Later")
    assert (list(rows(journal.notes.list)), journal.log.view.toPlainText()) == (
        ["Tonight"],
        "Late is added\nLater is added",
    )
    pick(desk, journal.nights, "Before any night")
    assert (journal.night(), list(rows(journal.notes.list))) == (0, ["Loose"])
    assert journal.log.view.toPlainText() == "Early is added"


def test_a_date_that_does_not_exist_is_refused_beside_its_field(desk):
    journal = desk.panel("journal")
    desk.press(journal, "+ Night")
    more(desk, journal, "this night", "Rename")
    fields = desk.dialog(Ask).fields
    desk.type("첫 밤", into=fields["name"].editor)
    desk.type("2025-02-30", into=fields["date"].editor)
    desk.keys("Return")
    assert "1 to 28" in fields["date"].error.text()
    desk.type("２０２５-2-28", into=fields["date"].editor)
    desk.keys("Return")
    assert rows(journal.nights)["첫 밤"].detail == "2025-02-28"


def test_a_deleted_nights_notes_and_log_can_still_be_found(desk):
    journal = desk.panel("journal")
    desk.press(journal, "+ Night")
    write(desk, "Kept")
    desk.play("add Ferryman", "remove Ferryman")
    more(desk, journal, "this night", "Delete")
    assert (journal.night(), list(rows(journal.notes.list))) == (0, ["Kept"])
    search(desk, "ferryman added")
    desk.keys("Return")
    assert journal.log.view.textCursor().selectedText() == "Ferryman is added"


def test_a_burst_of_typing_is_saved_as_it_goes_and_is_one_undo_step(desk, qtbot):
    editor = write(desk, "One")
    desk.type(" two")
    qtbot.waitUntil(lambda: notes(desk) == ["One two"])
    editor.pause.timeout.emit()
    write(desk, " three")
    desk.trigger("undo")
    assert (notes(desk), editor.text()) == (["One two"], "One two")
    desk.keys("Ctrl+Z")  # the field has nothing of its own to take back
    assert (notes(desk), editor.text()) == ([], "")
    desk.keys("Ctrl+Shift+Z")
    assert editor.text() == "One two"


def test_a_note_being_typed_has_the_fields_own_undo(desk):
    desk.play("add Oni")
    editor = write(desk, SENTENCE)
    desk.keys("Ctrl+A", "Backspace", "Ctrl+Z")
    assert editor.text() == SENTENCE
    assert desk.id_of("Oni")


@pytest.mark.parametrize("keys", [("Ctrl+A", "Backspace"), ("Backspace",) * 22])
@pytest.mark.parametrize("saved", [True, False])
def test_undo_brings_back_text_that_was_typed_and_deleted_in_one_burst(desk, keys, saved):
    editor = write(desk, SENTENCE * saved)
    desk.type(SENTENCE * (not saved))
    for key in keys:
        desk.keys(key)
        if saved:
            editor.soon.timeout.emit()
    desk.type("x")
    desk.trigger("undo")
    assert notes(desk) == [SENTENCE]


def test_quitting_with_a_half_typed_note_loses_nothing(desk, open_desk):
    path = desk.session.table.file.path
    desk.type("Half a\xa0thou", into=desk.panel("journal").notes.editor)
    desk.window.close()
    assert open_desk(path=path).panel("journal").notes.editor.text() == "Half a\xa0thou"


def test_play_does_not_disturb_a_note_being_typed(sample):
    journal = sample.panel("journal")
    sample.press(journal, "+ Note")
    sample.type("Before")
    sample.play("start", "note Aside")
    sample.type(" and after")
    sample.window.flush()
    assert notes(sample)[-2:] == ["Aside", "Before and after"]


def test_a_note_that_could_not_be_saved_is_kept_until_it_can_be(desk, monkeypatch):
    def full(*_):
        raise Trouble("The disk is full.")

    write(desk, "First")
    journal, told = desk.panel("journal"), []
    desk.session.troubled.disconnect()
    desk.session.troubled.connect(told.append)
    with monkeypatch.context() as patch:
        patch.setattr(desk.session.table.file, "commit", full)
        write(desk, " and more")
        desk.press(journal, "+ Note")
    assert told
    desk.window.flush()
    assert notes(desk) == ["First and more"]


def test_a_paste_past_the_limit_is_refused(desk):
    editor = write(desk, "Short")
    QApplication.clipboard().setText("x" * (limits.TEXT_LENGTH + 1))
    desk.keys("Ctrl+V")
    assert ("at most" in desk.notice, editor.text()) == (True, "Short")
    QApplication.clipboard().clear()


def test_a_note_is_shared_and_deleted_and_undo_shows_it_again(desk):
    journal = desk.panel("journal")
    write(desk, "# Recap")
    desk.focus(journal.notes.shared)
    desk.keys("Space")
    assert rows(journal.notes.list)["Recap"].tag == "shared"
    desk.press(journal, "Delete the note")
    assert notes(desk) == []
    desk.press(journal, "+ Night")
    desk.panel("board")
    desk.trigger("undo")
    desk.trigger("undo")
    assert desk.window.docks["journal"].in_sight
    assert (journal.notes.editor.text(), journal.notes.shared.isChecked()) == ("# Recap", True)


@pytest.mark.parametrize("form", ["![map]({path})", "![map]({url})", "![map][a]\n\n[a]: {path}", '<img src="{path}">'])
def test_markdown_reads_no_picture_and_shows_html_as_typed(desk, tmp_path, form):
    path, picture = tmp_path / "secret.png", QImage(60, 60, QImage.Format.Format_RGB32)
    picture.fill(QColor("#00ff00"))
    assert picture.save(str(path))
    desk.session.run(WriteNote("**Bold** <b>Oni</b> " + form.format(path=path.as_posix(), url=path.as_uri())))
    desk.press(desk.panel("journal"), "Preview")
    view = desk.panel("journal").notes.view
    shown = view.grab().toImage()
    grid = [(x, y) for x in range(0, shown.width(), 10) for y in range(0, shown.height(), 10)]
    assert "#00ff00" not in {shown.pixelColor(x, y).name() for x, y in grid}
    assert view.toPlainText().startswith("Bold <b>Oni</b>")
    assert not any(style.isImageFormat() for style in view.document().allFormats())
    assert view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(path.as_uri())).width() == 1
    assert not view.openLinks()


@pytest.mark.parametrize("word", ["검", "鬼"])
def test_one_character_finds_notes_units_of_every_encounter_the_library_and_the_log(desk, word):
    desk.play(f"add 赤{word}대", f"note 그{word}が")
    desk.trigger("save-unit")
    desk.play("new-encounter Later")
    assert [kind for kind, _ in search(desk, word)] == ["note", "unit", "library", "log", "log"]


def test_the_search_follows_a_syllable_that_is_still_being_composed(desk):
    desk.play("note 검은")
    search(desk, "")
    journal = desk.panel("journal")
    QApplication.sendEvent(journal.search, QInputMethodEvent("검", []))
    assert list(rows(journal.results)) == ["검은"]


def test_the_search_keeps_up_with_the_campaign(desk):
    assert search(desk, "ｚｅｂ") == []
    desk.play("add Zebra")
    assert list(rows(desk.panel("journal").results)) == ["Zebra", "Zebra is added"]
    desk.trigger("undo")
    assert desk.panel("journal").results.keys == []


def test_choosing_a_result_goes_to_it(sample):
    sample.play("note Xylophone", "add Quartermaster", *["roll 1d6"] * 70, "night Next")
    journal, opened = sample.panel("journal"), sample.session.scene.encounter.id
    search(sample, "xylo")
    sample.keys("Return")
    assert (journal.notes.editor.text(), journal.notes.editor.hasFocus()) == ("Xylophone", True)
    search(sample, "quartermaster added")
    sample.keys("Return")
    assert journal.log.view.textCursor().selectedText() == "Quartermaster is added"
    search(sample, "shakujo")
    pick(sample, journal.results, "Shakujo")
    assert sample.panel("library").preview.toPlainText().startswith("Shakujo")
    search(sample, "gonzo")
    pick(sample, journal.results, "Gonzo")
    scene, unit = sample.session.selection()
    assert (scene.name(unit), sample.session.scene.encounter.id) == ("Gonzo", opened)
    sample.press(sample.window.notice, "Open it")
    assert sample.session.scene.encounter.name == "The toll bridge"


def test_the_preview_keeps_a_single_line_break(desk):
    page = desk.panel("journal").notes
    write(desk, "x").setPlainText("Gold\nSilk\n\n- one\n- two\n\n|a|b|\n|-|-|\n|1|2|")
    desk.press(page, "Preview")
    assert page.view.toPlainText().splitlines()[:4] == ["Gold", "Silk", "one", "two"]
    assert "<table" in page.view.toHtml()
