import shutil

from gm_companion.model.commands.house_rules import SetRules
from gm_companion.model.records import Note
from gm_companion.storage.database import journal
from gm_companion.ui.dialogs.bring_back import BringBackDialog
from gm_companion.ui.shell import window
from gm_companion.ui.shell.window import OPEN, first_window
from tests.storage.mishaps import journal_of, opened
from tests.ui.driver.desk import Desk


def notes(desk):
    return [note.text for note in desk.session.campaign.state.of(Note).values()]


def opened_dialog(desk):
    desk.from_menu("bring-back")
    return desk.dialog(BringBackDialog)


def test_an_overwritten_note_is_found_previewed_and_brought_back_by_keyboard_as_one_step(desk):
    desk.play("add Oni", "remove Oni", "note <b>The abbot</b> lies", "undo", "roll 1d6")
    dialog = opened_dialog(desk)
    assert len(dialog.list.ids) == 2
    desk.type("abbot")
    assert dialog.preview.toPlainText() == "<b>The abbot</b> lies"
    desk.keys("Return")
    assert notes(desk) == ["<b>The abbot</b> lies"]
    assert "is back in the journal" in desk.notice
    desk.from_menu("undo")
    assert notes(desk) == []


def test_a_unit_is_brought_back_by_mouse(desk):
    desk.play("add Oni courage=2", "remove Oni", "add Gaki", "remove Gaki")
    dialog = opened_dialog(desk)
    desk.click_row(dialog.list, 1)
    assert "Courage: 2" in dialog.preview.toPlainText()
    desk.press(dialog, "Bring back")
    assert [unit["name"] for unit in desk.play("show")["units"]] == ["Oni"]


def test_a_house_rules_earlier_value_is_found_by_its_label(desk):
    before = desk.session.campaign.state.campaign.rules
    desk.session.run(SetRules({"commander-only": 1 - before["commander-only"]}))
    opened_dialog(desk)
    desk.type("heed their commander\n")
    assert desk.session.campaign.state.campaign.rules == before
    assert "is back among the house rules" in desk.notice


def test_the_list_follows_play_and_keeps_its_choice(desk):
    dialog = opened_dialog(desk)
    assert not dialog.go.isEnabled()
    desk.play("add Oni", "remove Oni", "add Gaki", "remove Gaki")
    desk.settle()
    assert len(dialog.list.ids) == 2
    assert "Oni" in dialog.preview.toPlainText()


def test_an_evening_that_was_replaced_is_opened_from_the_message(desk, tmp_path, qtbot):
    path = desk.play.path
    older = shutil.copyfile(path, tmp_path / "older.gmc")
    desk.play("note The whole evening")
    desk.from_menu("quit")
    with opened(older) as play:
        play("note Theirs")
    shutil.copyfile(older, path)

    desk = Desk(first_window(path))
    qtbot.waitUntil(lambda: "Another computer's edit" in desk.notice)
    assert notes(desk) == ["Theirs"]
    desk.press(desk.window.notice, "Open what was lost")
    (window,) = OPEN
    assert notes(Desk(window)) == ["The whole evening"]


def test_a_journal_that_is_set_aside_during_play_is_told(sample, qtbot):
    # Or the window's own first look at the file might meet the journal, and F5 would then clear its notice.
    qtbot.wait(2 * window._SETTLED_MS)
    stale = journal_of(sample.play, "add Lost")
    sample.play("add Tengu", "add Kitsune")
    sample.session.campaign.backups.wait()
    journal(sample.play.path).write_bytes(stale)
    sample.keys("F5")
    assert "set aside" in sample.notice
