"""The log, in its panel and in the Journal."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

CLEAR_OF_THE_BUTTON = QPoint(30, 10)


def rolls(count):
    return [f"roll 1d6 number {index}" for index in range(count)]


def is_at_the_end(view):
    bar = view.verticalScrollBar()
    return bar.value() == bar.maximum() > 0


@pytest.fixture
def view(desk):
    desk.play(*rolls(20))
    return desk.panel("log").view


def test_the_log_follows_play_after_reopening(desk, open_desk):
    desk.play(*["roll 30d6"] * 20)
    desk.window.close()
    again = open_desk(path=desk.play.path)
    again.play("roll 1d6")
    assert is_at_the_end(again.panel("log").view)
    again.keys("Space")
    assert again.session.campaign.undo_title() == "roll 1d6"


def test_the_log_reads_earlier_pages_on_scrolling_up(desk, open_desk):
    desk.play(*rolls(40), "undo")
    desk.window.close()
    again = open_desk(path=desk.play.path)
    view = again.panel("log").view
    assert ("number 0:" in view.toPlainText(), "number 39:" in view.toPlainText()) == (False, False)
    for _ in range(20):
        again.wheel(view.viewport(), -3, CLEAR_OF_THE_BUTTON)
    assert view.toPlainText().startswith("number 0:")


def test_the_log_follows_undo_and_redo_exactly(desk, view):
    before = view.toPlainText()
    desk.play("add Oni", "roll 2d6")
    after = view.toPlainText()
    desk.play("undo", "undo")
    assert view.toPlainText() == before
    desk.play("redo", "redo")
    assert view.toPlainText() == after


def test_a_log_that_is_scrolled_up_stays_there_and_counts_what_is_new_until_one_click_returns(desk, view):
    assert not view.latest.isVisible()
    desk.wheel(view.viewport(), -2, CLEAR_OF_THE_BUTTON)
    place = view.firstVisibleBlock().text()
    assert view.latest.text() == "↓ More below"
    desk.play(*rolls(2))
    assert (view.firstVisibleBlock().text(), view.latest.text()) == (place, "↓ 2 new below")
    desk.click(view.latest)
    desk.play(*rolls(1))
    assert is_at_the_end(view) and not view.latest.isVisible()


@pytest.mark.parametrize("keys", [["End"], ["Ctrl+End"], ["Tab", "Space"], ["PgDown"] * 4])
def test_the_keyboard_leaves_the_end_and_returns_to_it(desk, view, keys):
    desk.keys("Ctrl+5", "PgUp", "PgUp")
    desk.play(*rolls(1))
    assert view.latest.isVisible() and not is_at_the_end(view)
    desk.keys(*keys)
    assert is_at_the_end(view) and view.hasFocus() and not view.latest.isVisible()


def test_a_turn_of_the_wheel_over_a_short_log_does_not_stop_it_following(desk):
    view = desk.panel("log").view
    desk.play(*rolls(1))
    desk.wheel(view.viewport(), -1, CLEAR_OF_THE_BUTTON)
    desk.play(*rolls(20))
    assert is_at_the_end(view) and not view.latest.isVisible()


@pytest.mark.parametrize("how", ["Copy as Markdown for the GM", "Copy as BBCode for the Players", "Copy"])
def test_select_all_copies_the_pages_that_have_not_been_scrolled_to(desk, open_desk, how):
    desk.play(*rolls(70))
    desk.window.close()
    again = open_desk(path=desk.play.path)
    view = again.panel("log").view
    again.click(view.viewport(), CLEAR_OF_THE_BUTTON)
    again.keys("Ctrl+A")
    assert "number 0:" not in view.toPlainText()
    again.keys("Shift+F10")
    again.click_entries(how)
    assert re.findall(r"number (\d+)", QGuiApplication.clipboard().text()) == [str(index) for index in range(70)]
