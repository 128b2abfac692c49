from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from gm_companion import content
from gm_companion.ui.dialogs.shortcuts import ShortcutsDialog, reaches_from_any_field
from gm_companion.ui.display.window import display_of, open_display
from gm_companion.ui.widgets import keyboard
from tests.ui.driver.hands import ALT, CTRL, part_in_view


@pytest.fixture
def sheet(sample):
    sample.from_menu("shortcuts")
    dialog = sample.dialog(ShortcutsDialog)
    sample.type("start the fight\n", into=dialog.search)
    return dialog


def test_a_shortcut_is_rebound_and_kept(sample, sheet, open_desk):
    sample.keys("F12")
    sample.window.close()
    again = open_desk(path=sample.play.path)
    again.keys("F5")
    assert again.play("show")["round"] == 0
    again.keys("F12")
    assert again.play("show")["round"] == 1


def test_a_clash_is_reported_and_changes_nothing_until_it_is_taken_over(sample, sheet):
    def bound():
        return [sample.session.actions[id].shortcut().toString() for id in ("next", "roll")]

    sample.keys("F6")
    assert "already belongs to “Roll" in sheet.message.text()
    assert bound() == ["F5", "F6"]
    sample.press(sheet, "Take it over")
    assert bound() == ["F6", ""]
    sample.press(sheet, "Reset all")
    assert bound() == ["F5", "F6"]


def test_a_bare_letter_is_refused(sample, sheet):
    sample.keys("N")
    assert "swallowed" in sheet.message.text()


@pytest.fixture
def mac(monkeypatch):
    """Chooses the platform for the keyboard alone, since the rest of the app must still use this system's files."""
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="darwin"))


def bound_keys(desk):
    return [action.shortcut() for action in desk.session.actions.values() if not action.shortcut().isEmpty()]


@pytest.mark.parametrize("game", content.GAMES)
@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_default_shortcuts_do_not_clash_and_all_reach_from_a_text_field(open_desk, monkeypatch, game, platform):
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform=platform))
    desk = open_desk(game)
    keys = bound_keys(desk)
    assert len({each.toString() for each in keys}) == sum(
        bool(action.keys) for action in desk.window.session.action_list
    )
    assert all(map(reaches_from_any_field, keys))


@pytest.mark.parametrize("game", content.GAMES)
def test_a_mac_needs_no_option_key_no_fn_and_none_of_the_systems_keys(mac, open_desk, game):
    systems = {"Ctrl+H", "Ctrl+M", "Ctrl+W", "Ctrl+Space", "Ctrl+Tab", "Ctrl+,", "Ctrl+Meta+F", "Ctrl+Meta+Q"}
    systems |= {f"Meta+{key}" for key in ("Up", "Down", "Left", "Right", "Space", *"ABDEFHKNOPV")}
    for keys in bound_keys(open_desk(game)):
        assert not keys[0].keyboardModifiers() & ALT, keys
        assert not Qt.Key.Key_F1 <= keys[0].key() <= Qt.Key.Key_F35 and keys[0].key() != Qt.Key.Key_Delete, keys
        assert keys not in map(QKeySequence, systems)


def test_a_fight_is_played_by_a_macs_keys_which_the_tray_shows(mac, open_desk):
    desk = open_desk(sample=True)
    desk.keys("Ctrl+G", "Ctrl+T")
    assert desk.panel("dice").choice_keys(2) == keyboard.as_shown(QKeySequence("Meta+2"))
    desk.keys("Ctrl+J")
    desk.type("9 7")
    desk.keys("Meta+2")
    assert desk.session.campaign.undo_title() == "attack on Gaki"
    desk.select("Oni")
    desk.keys("Ctrl+Backspace")
    assert "Oni" not in [unit["name"] for unit in desk.play("show")["units"]]


def test_a_mac_refuses_a_shortcut_on_option(mac, sample, sheet):
    sample.keys("Alt+K")
    assert "Add Command or Control" in sheet.message.text()


@pytest.mark.parametrize(
    ("platform", "key", "text", "modifiers"),
    [
        ("darwin", Qt.Key.Key_3, "#", ALT),
        ("darwin", Qt.Key.Key_S, "ś", ALT),
        ("linux", Qt.Key.Key_S, "ś", ALT),
        ("win32", Qt.Key.Key_S, "ś", ALT | CTRL),
        ("win32", Qt.Key.Key_1, "", ALT | Qt.KeyboardModifier.KeypadModifier),
    ],
)
@pytest.mark.parametrize("floating", [False, True])
def test_a_character_typed_with_alt_fires_no_shortcut(open_desk, monkeypatch, platform, key, text, modifiers, floating):
    desk = open_desk(sample=True)  # with the keys on Alt, as a GM may have them on any platform
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform=platform))
    desk.play("start")
    tray, line, step = desk.panel("dice"), desk.panel("dice").entry.faces, desk.session.campaign.file.step
    if floating:
        desk.press(desk.window.docks["dice"].header, "Float")
    desk.click(line)
    desk.strike(key, text, modifiers)
    assert (line.text(), desk.session.campaign.file.step, tray.entry.secret.isChecked()) == (text, step, False)


def test_alt_with_a_plain_key_is_still_a_shortcut_in_a_text_field(sample):
    sample.click(sample.window.command_bar.line)
    sample.strike(Qt.Key.Key_S, "s", ALT)
    assert (sample.window.command_bar.line.text(), sample.panel("dice").entry.secret.isChecked()) == ("", True)


@pytest.mark.parametrize("where", ["command bar", "note", "sheet"])
def test_deleting_a_word_removes_no_unit(sample, where):
    sample.select("Oni")
    if where == "command bar":
        field = sample.window.command_bar.line
    elif where == "note":
        field = sample.panel("journal").notes.editor
    else:
        field = sample.panel("sheet").field("alias").editor
    sample.type("red ogre", into=field)
    sample.keys("Home", "Ctrl+Del")
    assert (field.text(), sample.play.unit("Oni")["name"]) == ("ogre", "Oni")


def test_a_space_typed_after_a_click_does_not_press_the_button_again(sample):
    sample.press(sample.window.turn_bar, "Start the fight")
    step = sample.session.campaign.file.step
    sample.type("5 4")
    assert sample.session.campaign.file.step == step


def test_typing_never_goes_on_in_a_panel_that_has_gone_behind_a_tab(sample):
    editor = sample.panel("journal").notes.editor
    sample.type("Seen", into=editor)
    header = sample.window.docks["journal"].header
    sample.click(header, header.tabs[0][1].center())
    sample.type(" unseen")
    assert editor.text() == "Seen"


def test_tab_goes_round_the_window_and_stops_only_in_sight(sample):
    sample.play("start")
    for key in ("journal", "library", "free-dice", "board", "count", "dice"):
        sample.panel(key)
    sample.keys("Ctrl+L")
    stops = []
    while not stops or stops[-1] is not sample.window.command_bar.line:
        sample.keys("Tab")
        stops.append(QApplication.focusWidget())
    assert not [stop for stop in stops if part_in_view(stop).isEmpty()]
    tray = sample.panel("dice")
    in_tray = [stop for stop in stops if tray.isAncestorOf(stop)]
    assert (in_tray[:3], in_tray[-1]) == ([tray.tabs, tray.page.doer, tray.page.target], tray.entry.secret)
    sample.keys("Shift+Backtab")
    assert QApplication.focusWidget() is stops[-2]


def test_the_arrows_go_through_a_docks_tabs(sample):
    sample.keys("Ctrl+1", "Shift+Backtab", "Shift+Backtab", "Shift+Backtab", "Right")
    assert sample.window.docks["encounters"].in_sight and sample.window.docks["encounters"].header.hasFocus()


def test_tab_reaches_buttons_whatever_the_system_prefers(desk):
    assert QApplication.styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls


def test_a_writers_keys_in_a_note_write_and_do_nothing_to_the_fight(sample):
    sample.select("Aoi")
    units, note = len(sample.session.scene.units), sample.panel("journal").notes.editor
    QApplication.clipboard().setText(" lies")
    sample.type("The ", into=note)
    sample.keys("Ctrl+B")
    sample.type("abbot")
    sample.keys("Ctrl+B", "Ctrl+Shift+V", "Ctrl+D", "Ctrl+U", "Ctrl+A", "Ctrl+I")
    assert (note.text(), note.hasFocus()) == ("*The **abbot** lies*", True)
    assert (len(sample.session.scene.units), sample.session.blank) == (units, False)


def test_the_key_that_removes_a_unit_does_nothing_in_a_list_of_other_things(sample):
    sample.select("Aoi")
    sample.click_row(sample.panel("tables").view, 0, 1)
    step = sample.session.campaign.file.step
    sample.keys("Ctrl+Del")
    assert sample.session.campaign.file.step == step


def test_from_a_note_the_display_is_blanked_and_never_unblanked(sample):
    open_display(sample.session, None)
    sample.move_aside(display_of(sample.window.session))
    note = sample.panel("journal").notes.editor
    sample.type("The ", into=note)
    sample.keys("Ctrl+B")
    assert (sample.session.blank, note.text()) == (True, "The ")
    sample.keys("Ctrl+B")
    assert (sample.session.blank, note.text()) == (True, "The **")
