"""What is being typed outlives a crash, and the window does not close on text that is saved nowhere."""

import pytest

from gm_companion.model.records import ConditionKind, Note
from gm_companion.storage.errors import Unsaved
from gm_companion.ui import autosave
from gm_companion.ui.dialogs.unsaved import UnsavedDialog
from gm_companion.ui.dialogs.zone import ZoneDialog
from gm_companion.ui.widgets.note_edit import NoteEdit
from gm_companion.ui.window import OPEN
from tests.ui.desk import Desk
from tests.ui.hands import mime_of


@pytest.fixture
def pause(qtbot, monkeypatch):
    monkeypatch.setattr(autosave, "_PAUSE", 30)
    return lambda: qtbot.wait(80)


def names(desk):
    return [unit["name"] for unit in desk.play("show")["units"]]


def on_the_sheet(desk, key="name"):
    desk.select("Oni")
    desk.type("", into=desk.panel("sheet").field(key).editor)
    return lambda: getattr(next(iter(desk.session.scene.characters.values())), key)


def in_the_roster(desk):
    desk.select("Oni")
    desk.keys("Return", "Ctrl+A")
    return lambda: names(desk)[0]


def the_campaigns_name(desk):
    desk.type("", into=desk.panel("house-rules").name.editor)
    return lambda: desk.session.scene.campaign.name


def a_zones_name(desk):
    zone = desk.id_of("Enemy Rear")
    desk.double_click(desk.board, desk.zone("Enemy Rear"))
    desk.type("", into=desk.dialog(ZoneDialog).fields["name"].editor)
    return lambda: desk.session.scene.zones[zone].name


def a_conditions_name(desk):
    rules = desk.panel("house-rules")
    desk.click_tab(rules.tabs, "Conditions")
    desk.press(rules, "New condition")
    desk.keys("Backspace")
    return lambda: [*desk.session.table.state.of(ConditionKind).values()][-1].condition.name


def a_units_description(desk):
    desk.select("Oni")
    sheet = desk.panel("sheet")
    desk.click_tab(sheet.tabs, "Notes")
    desk.type("", into=sheet.field("scent").editor)
    return lambda: next(iter(desk.session.scene.characters.values())).scent


PLACES = [on_the_sheet, in_the_roster, the_campaigns_name, a_zones_name, a_conditions_name, a_units_description]


@pytest.mark.parametrize("begin", PLACES)
def test_words_are_saved_at_each_pause_as_one_undo_step_and_the_cursor_stays(pause, desk, begin):
    desk.play("add Oni")
    saved = begin(desk)
    before, step = saved(), desk.session.table.file.step
    desk.type("Red Ogre")
    pause()
    assert saved() == "Red Ogre"
    desk.keys("Home")
    desk.type("Old")
    pause()
    desk.play("show")
    desk.type(" ")
    pause()
    desk.type("Big ")
    desk.keys("Tab")
    assert (saved(), desk.session.table.file.step) == ("Old Big Red Ogre", step + 1)
    desk.play("undo")
    assert saved() == before


@pytest.mark.parametrize("begin", [on_the_sheet, in_the_roster])
def test_escape_takes_back_what_the_pauses_saved(pause, desk, begin):
    desk.play("add Oni")
    saved = begin(desk)
    desk.type("Ogre")
    pause()
    desk.keys("Escape")
    pause()
    assert (saved(), desk.session.table.undo_title()) == ("Oni", "add Oni")


def test_a_pause_in_an_emptied_alias_does_not_show_the_players_the_name(pause, desk):
    desk.play("add Oni alias=Stranger")
    saved = on_the_sheet(desk, "alias")
    pause()
    assert saved() == "Stranger"
    desk.keys("Return")
    assert saved() == ""


def test_a_half_typed_name_that_is_taken_is_not_complained_of(pause, desk):
    desk.play("add Oni", "add Gaki")
    on_the_sheet(desk)
    desk.type("Gaki")
    pause()
    assert (names(desk), desk.notice) == (["Oni", "Gaki"], "")
    desk.type(" Lord\n")
    assert names(desk) == ["Gaki Lord", "Gaki"]


def test_half_of_a_number_is_not_saved(pause, open_desk):
    desk = open_desk("exigency")
    desk.play("add Thug hp=20")
    desk.select("Thug")
    desk.type("-1", into=desk.panel("sheet").field("hp-left").editor)
    pause()
    desk.type("2\n")
    assert desk.play.unit("Thug")["hp"] == 8


@pytest.fixture
def disk(desk, monkeypatch):
    commit = desk.session.table.file.commit

    class Disk:
        full = False

    def commit_if_there_is_room(*args, **kwargs):
        if Disk.full:
            raise Unsaved("The disk is full.")
        return commit(*args, **kwargs)

    monkeypatch.setattr(desk.session.table.file, "commit", commit_if_there_is_room)
    return Disk


def in_a_note(desk):
    desk.type("", into=next(each for each in desk.panel("journal").findChildren(NoteEdit) if each.isVisible()))


@pytest.fixture
def stuck(desk, disk):
    """The dialog that quitting gives, with a note that the disk will not take."""
    in_a_note(desk)
    disk.full = True
    desk.type("The abbot lies")
    desk.from_menu("quit")
    return desk.dialog(UnsavedDialog)


@pytest.mark.parametrize("begin", [in_a_note, *PLACES])
@pytest.mark.parametrize("leaving", ["quit", "open"])
def test_the_window_stays_open_and_shows_text_that_could_not_be_saved(desk, disk, new_play, begin, leaving):
    other = new_play()
    other.table.close()
    desk.play("add Oni")
    begin(desk)
    disk.full = True
    desk.type("The abbot lies")
    if leaving == "quit":
        desk.from_menu("quit")
    else:
        desk.drop(mime_of(other.path), desk.window.command_bar)
    assert [desk.window] == OPEN
    dialog = desk.dialog(UnsavedDialog)
    assert "The abbot lies" in dialog.texts.toPlainText()
    assert "The disk is full." in dialog.reason.text()


def test_text_is_not_forgotten_when_the_sheet_turns_to_another_unit(desk, disk):
    desk.play("add Oni", "add Gaki")
    a_units_description(desk)
    disk.full = True
    desk.type("Smells of iron")
    desk.select("Gaki")
    desk.from_menu("quit")
    assert desk.dialog(UnsavedDialog).texts.toPlainText() == "Scent of Oni:\nSmells of iron"


def test_trying_again_saves_it_and_quits_once_there_is_room(desk, disk, stuck):
    desk.press(stuck, "Try again")
    assert (stuck.error.text(), OPEN) == ("It still cannot be saved.", [desk.window])
    disk.full = False
    desk.press(stuck, "Try again")
    assert not OPEN
    desk.play.reopen()
    assert [note.text for note in desk.play.table.state.of(Note).values()] == ["The abbot lies"]
    desk.play.table.close()


def test_it_can_be_saved_as_a_text_file(desk, stuck, tmp_path):
    desk.press(stuck, "Save it as a text file…")
    desk.choose_file(tmp_path / "rescued.txt")
    assert not OPEN
    assert "The abbot lies" in (tmp_path / "rescued.txt").read_text(encoding="utf-8")


def test_it_goes_into_a_copy_that_play_carries_on_in(desk, stuck, tmp_path):
    desk.press(stuck, "Carry on in a copy…")
    desk.choose_file(tmp_path / "rescued.gmc")
    (window,) = OPEN
    assert [note.text for note in Desk(window).session.table.state.of(Note).values()] == ["The abbot lies"]


def test_only_dropping_it_knowingly_loses_it(desk, stuck):
    desk.keys("Escape")
    desk.from_menu("quit")
    desk.from_menu("quit")
    assert [desk.window] == OPEN
    desk.press(desk.dialog(UnsavedDialog), "Drop it and go")
    assert not OPEN
