import os
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gm_companion.campaign import OpenCampaign
from gm_companion.new_campaign import create_campaign
from gm_companion.ui.shell.window import OPEN, Window
from gm_companion.ui.widgets import keyboard, theme
from tests.ui.driver.desk import Desk
from tests.ui.driver.hands import Hands

# Made here, before any test can make one with Qt's usual 800-pixel screen. The path is relative because Qt would
# split it at the colon of a Windows drive.
_SCREENS = os.path.relpath(Path(__file__).with_name("laptop.json"))
APP = QApplication.instance() or QApplication(["tests", "-platform", f"offscreen:configfile={_SCREENS}"])
APP.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar)


@pytest.fixture(autouse=True)
def pc_keyboard(monkeypatch):
    """The tests press a PC's keys on any system. Those of a Mac's keys choose that platform for themselves."""
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="linux"))


@pytest.fixture
def open_desk(qtbot, tmp_path):
    """Opens the real window, on a new campaign or on the file given."""

    def make(game="konsei", *, sample=False, path=None, text_size=100, height=768):
        theme.apply("ink", text_size)
        chance = random.Random(7).random
        if path:
            campaign = OpenCampaign(path, chance)
        else:
            fresh = tmp_path / f"desk{len(list(tmp_path.glob('desk*')))}.gmc"
            campaign = create_campaign(fresh, game, sample=sample, chance=chance)
        window = Window(campaign)
        if window.session.settings.blob("geometry").isEmpty():
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setGeometry(0, 0, 1366, height)
            window.reset_layout()
        window.show()
        qtbot.waitExposed(window)
        return Desk(window)

    yield make
    while popup := QApplication.activePopupWidget():
        popup.close()
    for window in list(OPEN):
        window.flush()
        window.session.unsaved.give_up()
        window.close()
    Hands().settle()


@pytest.fixture
def desk(open_desk):
    """On an empty Konsei campaign."""
    return open_desk()


@pytest.fixture
def sample(open_desk):
    return open_desk(sample=True)
