import random

import pytest
from PySide6.QtCore import Qt

from gm_companion.table import Table
from gm_companion.ui import theme
from gm_companion.ui.window import OPEN, Window
from tests.ui.desk import Desk


@pytest.fixture
def open_desk(qtbot, tmp_path):
    """Opens the real window, 1366 by 768, on a new campaign or on the file given."""

    def make(game="konsei", *, sample=False, path=None):
        theme.apply("ink")
        chance, fresh = random.Random(7).random, tmp_path / f"desk{len(list(tmp_path.glob('desk*')))}.gmc"
        window = Window(Table(path, chance) if path else Table.create(fresh, game, sample=sample, chance=chance))
        if window.session.settings.blob("geometry").isEmpty():
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.resize(1366, 768)
            window.reset_layout()
        window.show()
        qtbot.waitExposed(window)
        return Desk(window)

    yield make
    for window in list(OPEN):
        window.close()
    Desk.settle()


@pytest.fixture
def desk(open_desk):
    """On an empty Konsei campaign."""
    return open_desk()


@pytest.fixture
def sample(open_desk):
    return open_desk(sample=True)
