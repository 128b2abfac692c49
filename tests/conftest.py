import gc
import os
import random

import pytest
from hypothesis import settings

from tests.play import Play
from tests.systems import WINDOWS, OtherProgram

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if WINDOWS:
    from tests import windows_fonts

    windows_fonts.lend_to_qt()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector took a seventh of the run, in walking the modules and the tests again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """No test touches the real user's settings, backups or logs."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GM_COMPANION_HOME", str(home))
    return home


@pytest.fixture
def other_program(monkeypatch):
    other = OtherProgram(monkeypatch)
    yield other
    other.let_go()


@pytest.fixture
def opening_backup():
    """Whether a new campaign is backed up at once, which costs more than most tests. Those that care override this."""
    return False


@pytest.fixture
def new_play(tmp_path, opening_backup):
    """Makes campaigns on disk, with seeded dice."""
    made = []

    def make(game="konsei", *, sample=False):
        path = tmp_path / f"campaign{len(made)}.gmc"
        made.append(Play.create(path, game, random.Random(7).random, sample=sample, backups=opening_backup))
        return made[-1]

    yield make
    for play in made:
        play.campaign.close()


@pytest.fixture
def play(new_play):
    return new_play()
