import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6 import QtGui
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from gm_companion import content
from gm_companion.ui.dialogs.campaigns import NewCampaignDialog
from gm_companion.ui.exchange.importing.preview import ImportDialog
from gm_companion.ui.shell import startup
from gm_companion.ui.shell.window import OPEN, first_window
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.dialog import Dialog
from tests.ui.driver.desk import Desk
from tests.ui.driver.hands import SHIFT, mime_of
from tests.ui.driver.sheet import sheet_of

GAMES = pytest.mark.parametrize("game", content.GAMES)
AWKWARD = '<b>Oni</b> & "Co"'


@GAMES
def test_every_menu_entry_runs_or_says_why_not(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.play("start")
    for action in desk.window.session.action_list:
        if action.menu and action.id != "quit":
            if desk.session.scene.units and desk.window.docks["roster"].isVisible():
                desk.select(desk.play("show")["units"][0]["name"])
            desk.from_menu(action.id)
            if action.entries:
                desk.click_entries(desk.menu_entries()[-1])
            desk.keys("Escape", "Escape", "Escape")  # a menu, a dialog or the display, and a notice
    desk.from_menu("quit")
    assert not OPEN


def test_the_first_run_opens_a_sample_ready_to_start_and_the_next_resumes_it(open_desk):
    desk = Desk(first_window(None))
    desk.keys("F5", "F6")
    before = desk.play("show")
    desk.window.close()
    assert before["round"] == 1
    assert Desk(first_window(None)).play("show") == before


def test_panels_close_float_come_back_and_keep_their_layout(desk, open_desk):
    desk.press(desk.window.docks["log"].header, "Close Log")
    desk.press(desk.window.docks["roster"].header, "Float or dock Roster")
    desk.window.close()
    again = open_desk(path=desk.play.path)
    assert (again.window.docks["log"].isVisible(), again.window.docks["roster"].isFloating()) == (False, True)
    again.play("add Oni")
    again.move_aside(again.window.docks["roster"])
    again.from_menu("show-log")
    assert "Oni is added" in again.window.docks["log"].panel.view.toPlainText()
    again.from_menu("reset-layout")
    assert not again.window.docks["roster"].isFloating()


def test_a_panel_that_is_docked_again_is_in_front_of_its_tabs(desk):
    roster = desk.window.docks["roster"]
    desk.press(roster.header, "Float or dock Roster")
    desk.press(roster.header, "Float or dock Roster")
    assert (roster.isFloating(), roster.in_sight, desk.window.docks["forecast"].in_sight) == (False, True, False)


def test_a_file_is_taken_by_a_floating_panel_too(desk, tmp_path):
    (tmp_path / "band.csv").write_text("Name\nScout\n")
    roster = desk.window.docks["roster"]
    desk.press(roster.header, "Float or dock Roster")
    assert desk.drop(mime_of(tmp_path / "band.csv"), roster.panel, modifiers=SHIFT) == Qt.DropAction.CopyAction
    assert desk.dialog(ImportDialog)


def test_a_panel_left_on_a_monitor_that_is_gone_comes_back(desk, open_desk):
    desk.press(desk.window.docks["log"].header, "Float or dock Log")
    desk.window.docks["log"].move(9000, 9000)
    desk.window.close()
    log = open_desk(path=desk.play.path).window.docks["log"]
    assert not log.isFloating() or QApplication.screenAt(log.pos())


def test_a_click_on_a_tab_brings_its_panel_forward_up_to_date(desk):
    desk.panel("library")
    desk.play("add Oni")
    header = desk.window.docks["library"].header
    desk.click(header, header.tabs[0][1].center())
    assert [row.card.name for row in desk.window.docks["count"].panel.list.rows.rows] == ["Oni"]


@pytest.mark.parametrize("kind", ["not a", "newer", "open elsewhere"])
def test_a_file_that_cannot_be_opened_is_refused_and_left_untouched(desk, new_play, kind):
    other = new_play()
    if kind != "open elsewhere":
        other.campaign.close()
    if kind == "not a":
        other.path.write_text("a shopping list, which is long enough to be taken for a database" * 20)
    elif kind == "newer":
        with closing(sqlite3.connect(other.path)) as db:
            db.execute("PRAGMA user_version=999")
    before = other.path.stat().st_mtime_ns
    desk.drop(mime_of(other.path), desk.window.turn_bar)
    assert kind in desk.notice
    assert (OPEN, other.path.stat().st_mtime_ns) == ([desk.window], before)


def test_new_save_a_copy_and_open_recent(sample, tmp_path):
    sample.from_menu("save-copy")
    sample.choose_file(tmp_path / "copy.gmc")
    sample.from_menu("new")
    dialog = sample.dialog(NewCampaignDialog)
    sample.type(str(tmp_path), into=dialog.folder)
    sample.type("copy", into=dialog.name)
    sample.keys("Return")
    assert "already exists" in dialog.error.text()
    sample.type("Stars", into=dialog.name)
    sample.pick(dialog.game, "Exigency")
    sample.press(dialog, "Create")
    (window,) = OPEN
    assert (window.session.game.id, window.windowTitle()) == ("exigency", "Stars – GM Companion")
    Desk(window).from_menu("recent", sample.play.path.stem)
    assert [each.session.campaign.file.path for each in OPEN] == [sample.play.path]


def test_the_command_bar_completes_runs_recalls_and_keeps_a_refused_line(sample):
    line = sample.window.command_bar.line
    sample.keys("Ctrl+L")
    sample.type("wou")
    sample.keys("Tab")
    sample.type("ya")
    sample.keys("Tab")
    sample.type("2")
    sample.keys("Return")
    assert (sample.play.unit("Yari squad")["members"], line.text()) == (3, "")
    sample.keys("Up")
    assert line.text() == 'wound "Yari squad" 2'
    sample.type("wound nobody 1", into=line)
    sample.keys("Return")
    assert ("Unknown unit" in sample.notice, line.text()) == (True, "wound nobody 1")
    sample.type("odds tn=11", into=line)
    sample.keys("Return")
    assert "11/20" in sample.notice
    sample.keys("Ctrl+Z")
    assert sample.play.unit("Yari squad")["members"] == 5


def test_a_name_still_being_composed_is_taken_whole(desk, monkeypatch):
    line = desk.window.command_bar.line
    desk.type("add 도깨", into=line)
    desk.compose("비")

    def commit():  # what a real input method does when it is asked to
        monkeypatch.undo()
        desk.compose("", "비")

    monkeypatch.setattr(type(QApplication.inputMethod()), "commit", lambda self: commit())
    desk.keys("Return")
    assert [unit["name"] for unit in desk.play("show")["units"]] == ["도깨비"]


@GAMES
def test_a_name_is_text_in_every_panel(open_desk, game):
    desk = open_desk(game)
    desk.play(
        'add "<b>Oni</b> & ""Co"""',
        "add Aoi side=ally",
        "start",
        "wound <b> 1" if game == "konsei" else "hit <b> damage=1",
    )
    desk.select(AWKWARD)
    for key in desk.window.docks:
        desk.panel(key)
    for label in desk.window.findChildren(QLabel):
        assert AWKWARD not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
    assert not [widget for widget in desk.window.findChildren(QWidget) if QtGui.Qt.mightBeRichText(widget.toolTip())]
    assert AWKWARD in desk.panel("log").view.toPlainText()
    assert desk.session.actions["undo"].text().endswith('<b>Oni</b> && "Co"')
    words = desk.panel("roster").list.rows.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert AWKWARD in words.replace("\u2060", "") and not QtGui.Qt.mightBeRichText(words)


def test_a_bug_in_one_panel_is_logged_and_shown_and_play_goes_on(desk, monkeypatch, user_folders):
    monkeypatch.setattr(sys, "excepthook", startup.show_bug)
    monkeypatch.setattr(desk.panel("count"), "refresh", lambda update: 1 / 0)
    desk.play("add Oni")
    assert "ZeroDivisionError" in desk.notice
    assert "ZeroDivisionError" in (user_folders / "bugs.log").read_text()
    assert [row.card.name for row in desk.panel("roster").list.rows.rows] == ["Oni"]


def test_the_theme_and_text_size_are_kept(desk):
    desk.from_menu("theme-paper")
    desk.keys("Ctrl+=")
    desk.window.close()
    theme.apply("ink")
    first_window(None)
    assert (theme.now.name, theme.now.size) == ("paper", 110)


def luminance(colour: QColor):
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in colour.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("name", theme.NAMES)
def test_text_contrast_is_at_least_four_and_a_half(name):
    colours = theme.Theme(name)
    pairs = [
        (ink, ground)
        for ink in ("text", "dim", "ally", "enemy", "gold", "good")
        for ground in ("desk", "panel", "raised", "hover")
    ]
    for pair in (
        *pairs,
        ("on_fill", "ally_fill"),
        ("on_fill", "enemy_fill"),
        ("on_gold", "gold_fill"),
        ("on_die", "die"),
    ):
        dark, light = sorted(luminance(getattr(colours, role)) for role in pair)
        assert light / dark >= 4.5, pair


@GAMES
def test_reset_layout_resets_after_large_text(open_desk, game):
    desk = open_desk(game, sample=True)
    docks = desk.window.docks

    def places():
        return {key: dock.geometry() for key, dock in docks.items() if dock.in_sight}

    desk.from_menu("reset-layout")
    before = places()
    desk.keys(*["Ctrl+="] * 5)
    for key in docks:
        desk.panel(key)
        assert docks["count"].width() > 250
    desk.keys("Ctrl+0")
    desk.from_menu("reset-layout")
    assert places() == before


@pytest.mark.parametrize("onto", ["the map", "the command bar", "a note", "a number"])
def test_a_file_dragged_in_with_shift_is_copied_and_never_moved(sample, tmp_path, onto):
    (tmp_path / "band.csv").write_text("Name\nScout\n")
    sample.select("Aoi")
    places = {
        "the map": lambda: sample.board,
        "the command bar": lambda: sample.window.command_bar.line,
        "a note": lambda: sample.panel("journal").notes.editor,
        "a number": lambda: sample.panel("sheet").field("courage").editor,
    }
    assert sample.drop(mime_of(tmp_path / "band.csv"), places[onto](), modifiers=SHIFT) == Qt.DropAction.CopyAction
    assert sample.dialog(ImportDialog).cells.rows == [(2, ["Scout"])]


def test_another_campaign_is_not_opened_over_an_edit_that_cannot_be_saved(sample, new_play):
    other = new_play()
    other.campaign.close()
    sample.press(sheet_of(sample, "Aoi", "Gear").page, "Edit…")
    dialog = sample.dialog(Dialog)
    sample.type("", into=dialog.form.inputs["name"].editor)
    sample.move_aside(dialog)
    sample.drop(mime_of(other.path), sample.window.turn_bar)
    assert (OPEN, "A name cannot be empty" in dialog.error.text()) == ([sample.window], True)
    sample.press(dialog, "Cancel")
