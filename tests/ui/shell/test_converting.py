"""The window shows that it is working while a campaign of an older format is converted."""

import shutil
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gm_companion.new_campaign import create_campaign
from gm_companion.storage import migrations
from gm_companion.ui.shell import converting
from gm_companion.ui.shell.converting_sign import ConvertingSign
from gm_companion.ui.shell.startup import open_when_free
from gm_companion.ui.shell.window import OPEN, first_window
from tests.storage.formats.make import HERE
from tests.storage.mishaps import sql
from tests.ui.driver.hands import mime_of


def signs():
    return [each for each in QApplication.allWidgets() if isinstance(each, ConvertingSign) and each.isVisible()]


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(HERE / "konsei-history-1.gmc", tmp_path / "Friday.gmc")


@pytest.fixture
def said(monkeypatch):
    """What the sign said. A conversion lasts until the window's own loop has seen it."""
    words, seen, migrate = [], threading.Event(), migrations.migrate

    def look():
        for sign in signs():
            words.append(sign.words.text())
            seen.set()

    def slowly(*arguments):
        seen.wait(10)
        migrate(*arguments)

    monkeypatch.setattr(migrations, "migrate", slowly)
    monkeypatch.setattr(converting, "_UNNOTICED", 0)
    timer = QTimer(interval=5, timeout=look)
    timer.start()
    yield words
    timer.stop()


@pytest.mark.parametrize("at_launch", [True, False])
def test_a_long_conversion_is_shown_until_the_campaign_opens(desk, old, said, at_launch):
    if at_launch:
        first_window(old)
    else:
        desk.drop(mime_of(old), desk.window.command_bar)
    assert "Converting Friday.gmc" in said[0]
    assert (signs(), OPEN[-1].session.campaign.file.path.name) == ([], "Friday.gmc")
    OPEN[-1].session.campaign.undo()


def test_one_that_fails_is_told_and_the_open_campaign_plays_on(desk, old, said):
    sql(old, "DELETE FROM log WHERE id = 2")
    desk.drop(mime_of(old), desk.window.command_bar)
    assert "rows are missing from its log" in desk.notice
    assert (signs(), desk.play("add Oni")["added"]) == ([], ["Oni"])


def test_a_campaign_that_macos_hands_over_during_a_conversion_opens_after_it(desk, old, said, tmp_path, qtbot):
    create_campaign(clicked := tmp_path / "Saturday.gmc").close()
    QTimer.singleShot(0, lambda: open_when_free(clicked))
    open_when_free(old)
    assert OPEN[-1].session.campaign.file.path.name == "Friday.gmc"
    qtbot.waitUntil(lambda: OPEN[-1].session.campaign.file.path.name == "Saturday.gmc")
