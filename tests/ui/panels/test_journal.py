"""Game nights, notes and the search, worked through the window."""

import sys
from datetime import date

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextDocument
from PySide6.QtWidgets import QApplication

from gm_companion.content import GAMES
from gm_companion.model import limits
from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.records import Night, Note
from gm_companion.storage.errors import Trouble
from gm_companion.ui.forms.ask import Ask
from tests.ui.driver.hands import SHIFT
from tests.ui.lists import more, pick, rows, spot

SENTENCE = "The abbot lied about the bell"
NEVER = 600_000  # milliseconds


def notes(desk):
    return [note.text for note in desk.session.campaign.file.load(Note.shelf, 0)]


@pytest.fixture(autouse=True)
def quick_saves(monkeypatch):
    """A note is saved at once, and no pause is long enough to end a burst of typing."""
    monkeypatch.setattr("gm_companion.ui.forms.note_edit._SAVE_AFTER", 0)
    monkeypatch.setattr("gm_companion.ui.forms.note_edit._PAUSE", NEVER)


@pytest.fixture
def slow_saves(quick_saves, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.forms.note_edit._SAVE_AFTER", NEVER)


def write(desk, text):
    """At the end of the note that is shown."""
    editor = desk.panel("journal").notes.editor
    desk.click(editor)
    desk.type(text)
    return editor


def search(desk, query):
    desk.keys("Ctrl+F")
    desk.type(query)
    journal = desk.panel("journal")
    return [(hit.kind, journal.finder.results.listed(hit).title) for hit in journal.finder.results.ids]


@pytest.mark.parametrize("game", GAMES)
def test_a_night_is_dated_today_and_keeps_its_own_notes_and_log(open_desk, game):
    desk = open_desk(game)
    journal = desk.panel("journal")
    write(desk, "Loose")
    desk.play("add Early")
    desk.press(journal, "+ Night")
    write(desk, "Tonight")
    desk.play("add Late")
    assert desk.session.campaign.state.of(Night)[journal.night()].date == date.today().isoformat()
    desk.click_tab(journal.tabs, "Log")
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
    fields = desk.dialog(Ask).inputs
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
    editor.pause.start(0)
    qtbot.waitUntil(lambda: not editor.pause.isActive())
    editor.pause.setInterval(NEVER)
    desk.type(" three")
    desk.from_menu("undo")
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
def test_undo_brings_back_text_that_was_typed_and_deleted_in_one_burst(desk, request, keys, saved):
    if not saved:
        request.getfixturevalue("slow_saves")
    write(desk, SENTENCE)
    assert bool(notes(desk)) == saved
    desk.keys(*keys)
    desk.type("x")
    desk.from_menu("undo")
    assert notes(desk) == [SENTENCE]


def test_quitting_with_a_half_typed_note_loses_nothing(slow_saves, desk, open_desk):
    path = desk.session.campaign.file.path
    desk.type("Half a\xa0thou", into=desk.panel("journal").notes.editor)
    desk.from_menu("quit")
    assert open_desk(path=path).panel("journal").notes.editor.text() == "Half a\xa0thou"


def test_play_does_not_disturb_a_note_being_typed(slow_saves, sample):
    journal = sample.panel("journal")
    sample.press(journal, "+ Note")
    sample.type("Before")
    sample.play("start", "note Aside")
    sample.type(" and after")
    sample.click(journal.finder.line)
    assert notes(sample)[-2:] == ["Aside", "Before and after"]


def test_a_note_that_could_not_be_saved_is_kept_until_it_can_be(desk, monkeypatch):
    def full(*_):
        raise Trouble("The disk is full.")

    write(desk, "First")
    journal = desk.panel("journal")
    with monkeypatch.context() as patch:
        patch.setattr(desk.session.campaign.file, "commit", full)
        write(desk, " and more")
        assert "disk is full" in desk.notice
        desk.close_notice()
        desk.press(journal, "+ Note")
    desk.click(journal.finder.line)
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
    desk.press(journal, "Shared")
    assert rows(journal.notes.list)["Recap"].tag == "shared"
    desk.press(journal, "Delete the note")
    assert notes(desk) == []
    desk.press(journal, "+ Night")
    desk.panel("board")
    desk.from_menu("undo")
    desk.from_menu("undo")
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
    desk.from_menu("save-unit")
    desk.play("new-encounter Later")
    assert [kind for kind, _ in search(desk, word)] == ["note", "unit", "library", "log", "log"]


def test_the_search_follows_a_syllable_that_is_still_being_composed(desk):
    desk.play("note 검은")
    search(desk, "")
    journal = desk.panel("journal")
    desk.compose("검")
    assert list(rows(journal.finder.results)) == ["검은"]


def test_the_search_keeps_up_with_the_campaign(desk):
    assert search(desk, "ｚｅｂ") == []
    desk.play("add Zebra")
    assert list(rows(desk.panel("journal").finder.results)) == ["Zebra", "Zebra is added"]
    desk.from_menu("undo")
    assert desk.panel("journal").finder.results.ids == []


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
    pick(sample, journal.finder.results, "Shakujo")
    assert sample.panel("library").preview.toPlainText().startswith("Shakujo")
    search(sample, "gonzo")
    pick(sample, journal.finder.results, "Gonzo")
    scene, unit = sample.session.selection()
    assert (scene.name(unit), sample.session.scene.encounter.id) == ("Gonzo", opened)
    sample.press(sample.window.notice, "Open it")
    assert sample.session.scene.encounter.name == "The toll bridge"


def test_the_preview_keeps_a_single_line_break(desk):
    page = desk.panel("journal").notes
    write(desk, "Gold\nSilk\n\n- one\n- two\n\n|a|b|\n|-|-|\n|1|2|")
    desk.press(page, "Preview")
    assert page.view.toPlainText().splitlines()[:4] == ["Gold", "Silk", "one", "two"]
    assert "<table" in page.view.toHtml()


def test_a_double_click_on_a_result_goes_to_it_and_no_further(desk):
    desk.play("note First", "note Second", "note Xylophone")
    search(desk, "xylo")
    journal = desk.panel("journal")
    desk.double_click(
        journal.finder.results.viewport(), QPoint(20, spot(desk, journal.finder.results, "Xylophone").y())
    )
    assert journal.notes.editor.text() == "Xylophone"
    desk.double_click(journal.notes.list.viewport(), spot(desk, journal.notes.list, "Second"))
    assert (journal.notes.editor.text(), journal.notes.editor.hasFocus()) == ("Second", True)


def test_a_double_click_on_delete_deletes_one_note(desk):
    desk.play("note First", "note Second")
    desk.double_click(desk.panel("journal").notes.delete)
    assert notes(desk) == ["First"]


def test_erasing_a_word_in_a_note_removes_no_unit(sample):
    sample.select("Oni")
    sample.press(sample.panel("journal"), "+ Note")
    sample.type("Old bell")
    sample.keys("Home", "Ctrl+Del")
    assert sample.id_of("Oni")
    if sys.platform != "darwin":  # where a word is erased with Option
        assert notes(sample)[-1] == "bell"


def test_a_drop_on_a_note_is_a_copy_even_with_shift(desk):
    data = QMimeData()
    data.setData("text/plain", SENTENCE.encode())
    editor = desk.panel("journal").notes.editor
    assert desk.drop(data, editor.viewport(), modifiers=SHIFT) == Qt.DropAction.CopyAction
    assert editor.text() == SENTENCE


def test_only_the_notes_in_sight_are_put_into_words(desk, monkeypatch):
    desk.play(*[f"note Number {number}" for number in range(200)])
    listing, asked = desk.panel("journal").notes.list, set()
    listed = listing.listed
    monkeypatch.setattr(listing, "listed", lambda id: asked.add(id) or listed(id))
    write(desk, " and more")
    assert 0 < len(asked) < 20


def test_a_note_is_listed_by_what_follows_its_front_matter(desk):
    notes = desk.panel("journal").notes
    desk.type("---\ntype: npc\n---\n# Ferryman Goro\nOwes money\n", into=notes.editor)
    desk.keys("Tab")
    listed = notes.list.listed(notes.list.current())
    assert (listed.title, listed.detail) == ("Ferryman Goro", "Owes money")
