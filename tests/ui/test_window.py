import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QInputMethodEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QScrollArea, QWidget

from gm_companion import content
from gm_companion.ui import startup, theme
from gm_companion.ui.dialogs.campaigns import NewCampaignDialog
from gm_companion.ui.window import OPEN
from tests.ui.desk import Desk

GAMES = pytest.mark.parametrize("game", content.GAMES)
AWKWARD = '<b>Oni</b> & "Co"'


def close_extras(desk):
    for dialog in desk.window.findChildren(QDialog):
        dialog.close()
    desk.settle()


@GAMES
def test_every_action_runs_or_says_why_not(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.play("start")
    for action in desk.window.action_table:
        desk.session.select(next(iter(desk.session.scene.units), 0))
        made = desk.session.actions[action.id]
        if action.entries:
            made.menu().aboutToShow.emit()
            made.menu().actions()[-1].trigger()
        elif action.id != "quit":
            made.trigger()
        close_extras(desk)
    desk.trigger("quit")
    assert not OPEN


@GAMES
def test_default_shortcuts_do_not_clash_and_all_reach_from_a_text_field(open_desk, game):
    from gm_companion.ui.dialogs.shortcuts import reaches_from_any_field

    keys = [QKeySequence(action.keys) for action in open_desk(game).window.action_table if action.keys]
    assert len({each.toString() for each in keys}) == len(keys)
    assert all(map(reaches_from_any_field, keys))


@GAMES
def test_every_panel_fits_the_laptop_and_names_its_controls(open_desk, game):
    desk = open_desk(game, sample=True)
    desk.play("start")
    desk.session.select(desk.session.scene.encounter.active)
    for key in desk.window.docks:
        panel = desk.panel(key)
        assert (desk.window.width(), desk.window.height()) == (1366, 768), key
        for control in panel.findChildren(QWidget):
            tabbed = (
                control.isVisible() and control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy()
            )
            if tabbed and not isinstance(control, QScrollArea):
                assert control.accessibleName() or (isinstance(control, QAbstractButton) and control.text()), (
                    key,
                    control,
                )


def test_the_first_run_opens_a_sample_ready_to_start_and_the_next_resumes_it(open_desk):
    desk = Desk(startup.first_window(None))
    desk.keys("F5", "F6")
    before = desk.play("show")
    desk.window.close()
    assert before["round"] == 1
    assert Desk(startup.first_window(None)).play("show") == before


def test_panels_close_float_come_back_and_keep_their_layout(desk, open_desk):
    desk.press(desk.window.docks["log"].header, "Close Log")
    desk.press(desk.window.docks["roster"].header, "Float or dock Roster")
    desk.window.close()
    again = open_desk(path=desk.play.path)
    assert (again.window.docks["log"].isVisible(), again.window.docks["roster"].isFloating()) == (False, True)
    again.play("add Oni")
    again.trigger("show-log")
    assert "Oni is added" in again.window.docks["log"].panel.view.toPlainText()
    again.trigger("reset-layout")
    assert not again.window.docks["roster"].isFloating()


def test_a_panel_left_on_a_monitor_that_is_gone_comes_back(desk, open_desk):
    desk.window.docks["log"].setFloating(True)
    desk.window.docks["log"].move(9000, 9000)
    desk.window.close()
    log = open_desk(path=desk.play.path).window.docks["log"]
    assert not log.isFloating() or log.screen().availableGeometry().intersects(log.geometry())


def test_a_click_on_a_tab_brings_its_panel_forward_up_to_date(desk):
    desk.panel("library")
    desk.play("add Oni")
    header = desk.window.docks["library"].header
    desk.click(header, header.tabs()[0][1].center())
    assert [row.card.name for row in desk.window.docks["count"].panel.list.rows.rows] == ["Oni"]


@pytest.mark.parametrize("kind", ["not a", "newer", "open elsewhere"])
def test_a_file_that_cannot_be_opened_is_refused_and_left_untouched(desk, new_play, kind):
    other = new_play()
    if kind != "open elsewhere":
        other.table.close()
    if kind == "not a":
        other.path.write_text("a shopping list, which is long enough to be taken for a database" * 20)
    elif kind == "newer":
        with closing(sqlite3.connect(other.path)) as db:
            db.execute("PRAGMA user_version=999")
    before = other.path.stat().st_mtime_ns
    desk.window.open(other.path)
    assert kind in desk.notice
    assert (OPEN, other.path.stat().st_mtime_ns) == ([desk.window], before)


def test_new_save_a_copy_and_open_recent(sample, tmp_path):
    sample.trigger("save-copy")
    chooser = sample.dialog(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "copy.gmc"))
    chooser.close()
    sample.trigger("new")
    dialog = sample.dialog(NewCampaignDialog)
    sample.type(str(tmp_path), into=dialog.folder)
    sample.type("copy", into=dialog.name)
    sample.keys("Return")
    assert "already exists" in dialog.error.text()
    sample.type("Stars", into=dialog.name)
    sample.focus(dialog.game)
    sample.keys("Down")
    sample.press(dialog, "Create")
    (window,) = OPEN
    assert (window.session.game.key, window.windowTitle()) == ("exigency", "Stars – GM Companion")
    recent = window.session.actions["recent"].menu()
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert [each.session.table.file.path for each in OPEN] == [sample.play.path]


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
    QApplication.sendEvent(line, QInputMethodEvent("비", []))

    def commit():  # what a real input method does when it is asked to
        event = QInputMethodEvent()
        event.setCommitString("비")
        QApplication.sendEvent(line, event)
        monkeypatch.undo()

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
    desk.session.select(desk.id_of(AWKWARD))
    for key in desk.window.docks:
        desk.panel(key)
    for label in desk.window.findChildren(QLabel):
        assert AWKWARD not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
    assert not [widget for widget in desk.window.findChildren(QWidget) if "<b>Oni" in widget.toolTip()]
    assert AWKWARD in desk.panel("log").view.toPlainText()
    assert desk.session.actions["undo"].text().endswith('<b>Oni</b> && "Co"')
    assert "&lt;b&gt;Oni" in desk.panel("roster").list.rows.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)


def test_forty_tokens_and_a_very_long_name_stay_inside_the_window(desk):
    desk.play(f"add {'N' * 200} side=ally finesse=3", "add Gaki rank=minion copies=40", "start", "spend 1")
    zone = desk.id_of("Enemy Front")
    tokens = desk.board.tokens(zone)
    assert len(tokens) == 40
    assert all(desk.board.rects[zone].contains(slot) for _, slot in tokens)
    assert desk.window.width() == 1366


def test_the_log_reads_earlier_pages_on_scrolling_up(desk):
    desk.play(*(f"roll 1d6 number {index}" for index in range(40)), "undo")
    view = desk.panel("log").view
    view.reload()
    assert ("number 0:" in view.toPlainText(), "number 39:" in view.toPlainText()) == (False, False)
    view.verticalScrollBar().triggerAction(view.verticalScrollBar().SliderAction.SliderToMinimum)
    assert view.toPlainText().startswith("number 0:")


def test_the_log_follows_undo_and_redo_exactly(desk):
    view = desk.panel("log").view
    desk.play(*(f"roll 1d6 number {index}" for index in range(20)))
    before = view.toPlainText()
    desk.play("add Oni", "roll 2d6")
    after = view.toPlainText()
    desk.play("undo", "undo")
    assert view.toPlainText() == before
    desk.play("redo", "redo")
    assert view.toPlainText() == after


def test_a_bug_in_one_panel_is_logged_and_shown_and_play_goes_on(desk, monkeypatch, user_folders):
    monkeypatch.setattr(sys, "excepthook", startup.show_bug)
    monkeypatch.setattr(desk.panel("count"), "refresh", lambda update: 1 / 0)
    desk.play("add Oni")
    assert "ZeroDivisionError" in desk.notice
    assert "ZeroDivisionError" in (user_folders / "bugs.log").read_text()
    assert [row.card.name for row in desk.panel("roster").list.rows.rows] == ["Oni"]


def test_the_theme_and_text_size_are_kept(desk):
    desk.trigger("theme-paper")
    desk.keys("Ctrl+=")
    desk.window.close()
    theme.apply("ink")
    startup.first_window(None)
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


def test_a_forecast_stops_behind_a_tab_and_resumes_in_front(desk):
    desk.play("add Aoi side=ally wounds=900", "add Oni wounds=900")
    forecast = desk.panel("forecast")
    running = forecast.run
    desk.panel("roster")
    assert (running.stop.is_set(), forecast.run) == (True, None)
    desk.panel("forecast")
    assert forecast.run.is_alive()
