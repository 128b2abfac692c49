"""What is being typed outlives a crash, and the window does not close on text that is saved nowhere."""

import shutil

import pytest

from gm_companion.campaign import OpenCampaign
from gm_companion.model import limits
from gm_companion.model.abilities.records import Condition
from gm_companion.model.commands.saving import SaveRecord
from gm_companion.model.commands.units import WriteUnitNotes
from gm_companion.model.records import ConditionKind, Note, RollTable
from gm_companion.storage.errors import Unsaved
from gm_companion.ui.dialogs.zone import ZoneDialog
from gm_companion.ui.forms import autosave
from gm_companion.ui.forms.note_edit import NoteEdit
from gm_companion.ui.panels.tables.edits import TITLE
from gm_companion.ui.shell.unsaved_dialog import UnsavedDialog
from gm_companion.ui.shell.window import OPEN
from tests.ui.driver.hands import mime_of


@pytest.fixture
def pause(qtbot, monkeypatch):
    monkeypatch.setattr(autosave, "_PAUSE", 30)
    return lambda: qtbot.wait(80)


@pytest.fixture
def after_a_crash(desk, tmp_path):
    """Reads a value as the next launch would find it, if the app were killed now."""

    def read(value):
        copy = tmp_path / f"crash{len(list(tmp_path.glob('crash*')))}.gmc"
        shutil.copy(desk.play.path, copy)
        with OpenCampaign(copy, backups=False) as campaign:
            return value(campaign)

    return read


def names(desk):
    return [unit["name"] for unit in desk.play("show")["units"]]


def oni(campaign):
    return next(iter(campaign.scene.characters.values()))


# Each of these puts the cursor in an empty field, and returns a function that reads its value from a campaign.


def on_the_sheet(desk, field="name"):
    desk.select("Oni")
    desk.type("", into=desk.panel("sheet").field(field).editor)
    return lambda campaign: getattr(oni(campaign), field)


def in_the_roster(desk):
    desk.select("Oni")
    desk.keys("Return", "Ctrl+A")
    return lambda campaign: oni(campaign).name


def the_campaigns_name(desk):
    desk.type("", into=desk.panel("house-rules").name.editor)
    return lambda campaign: campaign.state.campaign.name


def a_zones_name(desk):
    zone = desk.id_of("Enemy Rear")
    desk.double_click(desk.board, desk.zone("Enemy Rear"))
    desk.type("", into=desk.dialog(ZoneDialog).inputs["name"].editor)
    return lambda campaign: campaign.scene.zones[zone].name


def a_conditions_name(desk):
    rules = desk.panel("house-rules")
    desk.click_tab(rules.tabs, "Conditions")
    desk.press(rules, "New condition")
    desk.keys("Backspace")
    return lambda campaign: [*campaign.state.of(ConditionKind).values()][-1].condition.name


def a_table_cell(desk):
    panel = desk.panel("tables")
    desk.press(panel, "New table")
    desk.keys("Return")
    desk.click_row(panel.view, 0, TITLE)
    return lambda campaign: [*campaign.state.of(RollTable).values()][-1].rows[0].title


def a_units_description(desk):
    desk.select("Oni")
    sheet = desk.panel("sheet")
    desk.click_tab(sheet.tabs, "Notes")
    desk.click(sheet.page.notes["scent"])
    return lambda campaign: oni(campaign).scent


def in_a_note(desk):
    desk.type("", into=next(each for each in desk.panel("journal").findChildren(NoteEdit) if each.isVisible()))
    return lambda campaign: "".join(note.text for note in campaign.state.of(Note).values())


LINES = [on_the_sheet, in_the_roster, the_campaigns_name, a_zones_name, a_conditions_name, a_table_cell]
PLACES = [*LINES, a_units_description, in_a_note]


@pytest.mark.parametrize("begin", LINES)
def test_half_typed_words_outlive_a_crash_and_finished_ones_are_one_undo_step(pause, desk, after_a_crash, begin):
    desk.play("add Oni")
    value = begin(desk)
    campaign = desk.session.campaign
    before, step = value(campaign), campaign.file.step
    desk.type("Red Ogre")
    pause()
    assert (after_a_crash(value), value(campaign)) == ("Red Ogre", before)
    desk.keys("Home")
    desk.type("Old ")
    pause()
    desk.type("Big ")
    desk.keys("Tab")
    assert (value(campaign), campaign.file.step) == ("Old Big Red Ogre", step + 1)
    desk.play("undo")
    assert value(campaign) == after_a_crash(value) == before


def test_they_outlive_a_crash_after_another_action_too(pause, desk, after_a_crash):
    desk.play("add Oni")
    value = on_the_sheet(desk)
    desk.type("Red Ogre")
    pause()
    desk.play("roll 1d6")
    pause()
    assert after_a_crash(value) == "Red Ogre"


@pytest.mark.parametrize("kept", ["[]", "{", '[["Unknown"]]', '[["Correct",{"unit":2,"key":"none","text":"x"}]]'])
def test_a_campaign_opens_whatever_is_wrong_with_the_typing_that_it_kept(play, kept, tmp_path):
    play.campaign.file.keep_typing(kept)
    play.path = shutil.copy(play.path, tmp_path / "crashed.gmc")
    play.reopen()
    assert [news.text for news in play.campaign.take_news()] == [
        "What you were typing when the app stopped could not be saved."
    ]
    play.reopen()
    assert (play.campaign.take_news(), play("add Oni")["added"]) == ([], ["Oni"])


def test_the_next_launch_says_what_it_saved_once_and_undo_takes_it_back(pause, desk, open_desk, qtbot, tmp_path):
    desk.play("add Oni")
    on_the_sheet(desk)
    desk.type("Ogre")
    pause()
    again = open_desk(path=shutil.copy(desk.play.path, tmp_path / "crashed.gmc"))
    qtbot.waitUntil(lambda: "What you were typing" in again.notice)
    assert names(again) == ["Ogre"]
    again.play("undo")
    assert (names(again), again.session.campaign.file.position.typing) == (["Oni"], "")


@pytest.mark.parametrize("begin", [on_the_sheet, in_the_roster, a_table_cell])
def test_escape_takes_back_what_a_crash_would_have_kept(pause, desk, after_a_crash, begin):
    desk.play("add Oni")
    value = begin(desk)
    before = value(desk.session.campaign)
    desk.type("Ogre")
    pause()
    desk.keys("Escape")
    pause()
    assert value(desk.session.campaign) == after_a_crash(value) == before


def test_neither_the_players_nor_the_log_get_half_of_an_alias(pause, desk, after_a_crash):
    desk.play("add Oni alias=Stranger", "add Aoi side=ally", "start")
    seen, log = desk.play("show players"), desk.play.log()
    value = on_the_sheet(desk, "alias")
    pause()
    assert after_a_crash(value) == "Stranger"
    for piece in ("Gaki", " Lord"):
        desk.type(piece)
        pause()
        assert (desk.play("show players"), desk.play.log()) == (seen, log)
    desk.keys("Return")
    assert len(desk.play.log()) == len(log) + 1


@pytest.mark.parametrize("begin", [on_the_sheet, in_the_roster])
def test_a_name_that_is_taken_leaves_no_fragment(pause, desk, after_a_crash, begin):
    desk.play("add Oni", "add Gaki")
    value = begin(desk)
    for piece in ("Gak", "i"):
        desk.type(piece)
        pause()
    assert desk.notice == ""
    desk.keys("Return", "Escape")
    assert value(desk.session.campaign) == after_a_crash(value) == "Oni"


@pytest.mark.parametrize("begin", [on_the_sheet, a_units_description])
def test_the_rest_of_a_sentence_never_goes_to_the_unit_that_a_new_turn_selects(desk, begin):
    desk.play("add Oni", "add Aoi side=ally", "start")
    value = begin(desk)
    desk.type("The")
    desk.keys("F5")
    assert desk.session.selected == desk.id_of("Aoi")
    desk.type(" Stranger\n")
    desk.window.flush()
    assert value(desk.session.campaign) == "The"
    assert not any("Stranger" in each.name + each.scent for each in desk.session.scene.characters.values())


@pytest.mark.parametrize("text", ["a\u00a0b", "a\u2028b", "a\u2029b"])
def test_looking_at_a_text_that_qt_would_alter_writes_nothing(desk, text):
    desk.play("add Oni", "add Gaki")
    desk.session.run(WriteUnitNotes(desk.id_of("Oni"), "scent", text))
    desk.session.run(SaveRecord(ConditionKind(condition=Condition("Cursed", law=text))))
    step = desk.session.campaign.file.step
    a_units_description(desk)
    desk.select("Gaki")
    rules = desk.panel("house-rules")
    desk.click_tab(rules.tabs, "Conditions")
    desk.keys("Ctrl+Z")
    assert desk.session.campaign.file.step == step - 1


def test_a_description_that_is_typed_over_can_be_undone_to(desk):
    desk.play("add Oni")
    value = a_units_description(desk)
    desk.type("He smells of iron and of old rain.")
    desk.keys("Ctrl+A")
    desk.type("x")
    desk.from_menu("undo")
    assert value(desk.session.campaign) == "He smells of iron and of old rain."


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
    file = desk.session.campaign.file
    write = file._write

    class Disk:
        full = False

    def write_if_there_is_room(*args):
        if Disk.full:
            raise Unsaved("The disk is full.")
        write(*args)

    monkeypatch.setattr(file, "_write", write_if_there_is_room)
    return Disk


@pytest.fixture
def stuck(desk, disk):
    """The dialog that quitting gives, with a note that the disk will not take."""
    in_a_note(desk)
    disk.full = True
    desk.type("The abbot lies")
    desk.from_menu("quit")
    return desk.dialog(UnsavedDialog)


@pytest.mark.parametrize("begin", PLACES)
@pytest.mark.parametrize("leaving", ["quit", "open"])
def test_the_window_stays_open_and_shows_text_that_could_not_be_saved(desk, disk, new_play, begin, leaving):
    other = new_play()
    other.campaign.close()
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


def test_a_full_disk_is_told_while_the_typing_goes_on(pause, desk, disk):
    desk.play("add Oni")
    on_the_sheet(desk)
    disk.full = True
    desk.type("Ogre")
    pause()
    assert "The disk is full." in desk.notice


def test_text_past_the_limit_holds_the_window_open_too(desk, monkeypatch):
    desk.play("add Oni")
    a_units_description(desk)
    monkeypatch.setattr(limits, "TEXT_LENGTH", 10)
    desk.type("He smells of iron")
    desk.from_menu("quit")
    assert "He smells of iron" in desk.dialog(UnsavedDialog).texts.toPlainText()


def test_text_is_not_forgotten_when_the_sheet_turns_to_another_unit(desk, disk):
    desk.play("add Oni", "add Gaki")
    a_units_description(desk)
    disk.full = True
    desk.type("Smells of iron")
    desk.select("Gaki")
    desk.from_menu("quit")
    assert desk.dialog(UnsavedDialog).texts.toPlainText() == "Scent of Oni:\nSmells of iron"
    desk.keys("Escape")
    desk.select("Oni")
    assert desk.panel("sheet").page.notes["scent"].text() == "Smells of iron"


def test_a_new_note_that_could_not_be_saved_at_first_is_still_one_note(desk, disk):
    in_a_note(desk)
    disk.full = True
    desk.type("The abbot")
    desk.window.flush()
    disk.full = False
    desk.window.flush()
    desk.type(" lies")
    desk.window.flush()
    assert [note.text for note in desk.session.campaign.state.of(Note).values()] == ["The abbot lies"]


def change_theme_with_an_unsaved_description(desk, disk):
    desk.play("add Oni", "add Gaki")
    value = a_units_description(desk)
    disk.full = True
    desk.type("Smells of iron")
    desk.select("Gaki")
    desk.close_notice()
    desk.from_menu("theme-paper")
    desk.close_notice()
    return value


def test_text_that_could_not_be_saved_is_tried_again_after_a_change_of_theme(desk, disk, after_a_crash):
    value = change_theme_with_an_unsaved_description(desk, disk)
    disk.full = False
    desk.from_menu("quit")
    assert not OPEN
    assert after_a_crash(value) == "Smells of iron"


def test_it_goes_into_a_copy_after_a_change_of_theme(desk, disk, tmp_path):
    value = change_theme_with_an_unsaved_description(desk, disk)
    desk.from_menu("quit")
    desk.press(desk.dialog(UnsavedDialog), "Carry on in a copy…")
    desk.choose_file(tmp_path / "rescued.gmc")
    (window,) = OPEN
    assert value(window.session.campaign) == "Smells of iron"


def test_what_is_added_to_it_after_a_change_of_theme_is_saved_with_it(desk, disk, after_a_crash):
    value = change_theme_with_an_unsaved_description(desk, disk)
    desk.select("Oni")
    desk.click(desk.panel("sheet").page.notes["scent"])
    desk.keys("End")
    desk.type(" and rain")
    disk.full = False
    desk.from_menu("quit")
    assert not OPEN
    assert after_a_crash(value) == "Smells of iron and rain"


def quit_on_a_full_disk(desk, disk, begin):
    desk.play("add Oni", "add Gaki")
    value = begin(desk)
    disk.full = True
    desk.type("The abbot lies")
    for dialog in desk.window.findChildren(ZoneDialog):
        desk.press(dialog, "Close")
    desk.close_notice()
    desk.select("Gaki")
    desk.from_menu("quit")
    return value, desk.dialog(UnsavedDialog)


@pytest.mark.parametrize("begin", PLACES)
def test_trying_again_saves_it_and_quits_once_there_is_room(desk, disk, after_a_crash, begin):
    value, dialog = quit_on_a_full_disk(desk, disk, begin)
    desk.press(dialog, "Try again")
    assert (dialog.error.text(), OPEN) == ("It still cannot be saved.", [desk.window])
    disk.full = False
    desk.press(dialog, "Try again")
    assert not OPEN
    assert after_a_crash(value) == "The abbot lies"


def test_it_can_be_saved_as_a_text_file(desk, stuck, tmp_path):
    desk.press(stuck, "Save it as a text file…")
    desk.choose_file(tmp_path / "rescued.txt")
    assert not OPEN
    assert "The abbot lies" in (tmp_path / "rescued.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("begin", PLACES)
def test_it_goes_into_a_copy_that_play_carries_on_in(desk, disk, tmp_path, begin):
    value, dialog = quit_on_a_full_disk(desk, disk, begin)
    desk.press(dialog, "Carry on in a copy…")
    desk.choose_file(tmp_path / "rescued.gmc")
    (window,) = OPEN
    assert (window.session.campaign.file.path.name, value(window.session.campaign)) == ("rescued.gmc", "The abbot lies")


def fill_the_disk_in_the_middle_of_a_name(desk, disk, pause, begin):
    desk.play("add Oni", "add Gaki")
    value = begin(desk)
    before = value(desk.session.campaign)
    desk.type("The abb")
    pause()
    disk.full = True
    desk.type("ot lies")
    return value, before


@pytest.mark.parametrize("begin", LINES)
def test_the_start_of_a_name_that_was_dropped_does_not_come_back(pause, desk, disk, after_a_crash, begin):
    value, before = fill_the_disk_in_the_middle_of_a_name(desk, disk, pause, begin)
    desk.from_menu("quit")
    assert after_a_crash(value) == "The abb"
    desk.press(desk.dialog(UnsavedDialog), "Drop it and go")
    assert not OPEN
    with OpenCampaign(desk.play.path) as campaign:
        assert (value(campaign), campaign.take_news()) == (before, [])


def test_nor_does_one_that_was_taken_back_on_a_full_disk(pause, desk, disk, after_a_crash):
    value, before = fill_the_disk_in_the_middle_of_a_name(desk, disk, pause, on_the_sheet)
    desk.keys("Escape")
    assert after_a_crash(value) == before


@pytest.mark.parametrize("begin", [on_the_sheet, in_the_roster, a_table_cell])
def test_a_copy_is_given_the_whole_name_and_never_its_start(pause, desk, disk, tmp_path, begin):
    value, before = fill_the_disk_in_the_middle_of_a_name(desk, disk, pause, begin)
    desk.from_menu("quit")
    desk.press(desk.dialog(UnsavedDialog), "Carry on in a copy…")
    desk.choose_file(tmp_path / "rescued.gmc")
    campaign = OPEN[0].session.campaign
    assert value(campaign) == "The abbot lies"
    campaign.undo()
    assert value(campaign) == before


def test_only_dropping_it_knowingly_loses_it(desk, stuck):
    desk.keys("Escape")
    desk.from_menu("quit")
    desk.from_menu("quit")
    assert [desk.window] == OPEN
    desk.press(desk.dialog(UnsavedDialog), "Drop it and go")
    assert not OPEN
