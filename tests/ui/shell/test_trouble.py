from gm_companion.model.records import Note
from gm_companion.storage import backups
from gm_companion.storage.errors import Unsaved
from gm_companion.ui.dialogs.restore import RestoreDialog
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.shell.window import OPEN, first_window
from tests.systems import moves_an_open_file
from tests.ui.driver.desk import Desk


def choose(desk, path):
    desk.choose_file(path)
    (window,) = OPEN
    return Desk(window)


@moves_an_open_file
def test_a_deleted_file_refuses_the_action_and_play_carries_on_in_a_copy(sample, tmp_path):
    sample.keys("F5")
    note = next(each for each in sample.panel("journal").findChildren(NoteEdit) if each.isVisible())
    sample.type("", into=note)
    sample.play.path.unlink()
    sample.type("the last words")
    sample.keys("F5")
    assert "deleted" in sample.notice
    assert sample.window.turn_bar.view.status.turn.headline == "Aoi's breath"
    sample.press(sample.window.notice, "Carry on in a copy…")
    again = choose(sample, tmp_path / "rescued.gmc")
    again.keys("F5")
    assert again.play.active == "Suzu"
    assert "the last words" in [note.text for note in again.session.campaign.state.of(Note).values()]


def test_a_full_disk_refuses_the_action_and_play_carries_on_in_a_copy(sample, tmp_path, monkeypatch):
    def full(*_):
        raise Unsaved("The disk is full.")

    sample.keys("F5")
    monkeypatch.setattr(sample.session.campaign.file, "commit", full)
    sample.keys("F5")
    assert "full" in sample.notice
    sample.press(sample.window.notice, "Carry on in a copy…")
    again = choose(sample, tmp_path / "rescued.gmc")
    assert again.play.active == "Aoi"
    again.keys("F5")
    assert again.play.active == "Suzu"


def test_a_damaged_file_is_kept_and_its_backup_is_offered_shown_and_restored(sample, tmp_path):
    sample.play("start")
    sample.session.campaign.backups.wait()
    sample.session.campaign.backups.start()
    sample.from_menu("quit")
    broken = sample.play.path.read_bytes()[:9000]
    sample.play.path.write_bytes(broken)

    desk = Desk(first_window(sample.play.path))
    assert "damaged" in desk.notice
    desk.press(desk.window.notice, "Restore a backup…")
    dialog = desk.dialog(RestoreDialog)
    assert dialog.list.currentItem().text(1) == "start the fight"
    assert all(words in dialog.holds.text() for words in ("Aoi", "The toll bridge"))
    desk.press(dialog, "Restore to a new file…")
    assert choose(desk, tmp_path / "restored.gmc").play("show")["round"] == 1
    assert sample.play.path.read_bytes() == broken


def test_the_window_makes_the_opening_backup_once_it_is_up(open_desk, qtbot, user_folders):
    first_window(None)
    qtbot.waitUntil(lambda: bool(list(user_folders.glob("backups/*/0*.gmc"))))
    assert len(list(user_folders.glob("backups/*/0*.gmc"))) == 1


@moves_an_open_file
def test_quitting_with_the_file_gone_warns_once_and_backs_up_the_evening(sample):
    sample.play("add Keeper")
    sample.play.path.unlink()
    sample.from_menu("quit")
    assert sample.window in OPEN
    assert ("deleted" in sample.notice, "Not saving" in sample.window.command_bar.status.text()) == (True, True)
    sample.from_menu("quit")
    assert not OPEN
    assert backups.contents(backups.newest_good(sample.play.path)).last_action == "add Keeper"


@moves_an_open_file
def test_a_file_that_a_sync_client_replaced_can_be_opened_again(sample, tmp_path):
    sample.session.campaign.file.save_copy(tmp_path / "synced.gmc")
    sample.play("add Keeper")
    (tmp_path / "synced.gmc").replace(sample.play.path)
    sample.from_menu("open")
    assert choose(sample, sample.play.path).play("add Keeper")["added"] == ["Keeper"]
