"""GM_COMPANION_MONKEYS=200 runs that many seeds."""

import os
import sys

import pytest
from PySide6.QtWidgets import QApplication

from gm_companion import content
from gm_companion.storage.verify import faults
from gm_companion.ui.forms import autosave
from gm_companion.ui.shell import startup
from gm_companion.ui.shell.window import OPEN
from tests.ui.driver.monkey import Monkey

_DEEDS = 350


@pytest.mark.parametrize("seed", range(int(os.environ.get("GM_COMPANION_MONKEYS", 2))))
def test_no_bug_is_logged_and_every_campaign_verifies(open_desk, new_play, seed, tmp_path, user_folders, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", startup.show_bug)
    monkeypatch.setattr(autosave, "_PAUSE", 0)  # it never waits
    monkeypatch.chdir(tmp_path)
    others = [new_play(game, sample=True) for game in content.GAMES]
    for other in others:
        other.campaign.close()
    desk = open_desk(list(content.GAMES)[seed % len(content.GAMES)], sample=True)
    desk.session.settings.set("folder", str(tmp_path))
    monkey = Monkey(desk, seed, [desk.play.path, *(other.path for other in others)])
    bugs = user_folders / "bugs.log"
    steps = set()
    for _ in range(_DEEDS):
        monkey.act()
        assert not bugs.exists(), f"After {monkey.done[-5:]}:\n{bugs.read_text()}"
        assert len(OPEN) == 1
        steps.add(monkey.desk.session.campaign.file.revision)
    while QApplication.activePopupWidget():
        monkey.leave()
    assert len(steps) > 10, "It has hardly played."
    for path in tmp_path.glob("*.gmc"):
        assert not faults(path)
