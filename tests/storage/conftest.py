import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.storage.mishaps import FIGHT
from tests.systems import WINDOWS


@pytest.fixture
def opening_backup():
    return True


@pytest.fixture
def fight(new_play):
    """A campaign in mid-fight, with a second encounter, a picture and an undone step. Its backup is of its start."""
    play = new_play()
    play.campaign.backups.wait()
    play.picture = play.campaign.file.store_picture(b"\x89PNG" + bytes(range(256)) * 4)
    play(*FIGHT)
    return play


@pytest.fixture
def closed(fight):
    fight.campaign.close()
    return fight.path


@pytest.fixture
def ordinary_folder(new_play, monkeypatch):
    """A folder in which permissions count. They do not for root, who therefore acts as nobody meanwhile."""
    warm = new_play()  # loads every module while they can all be read
    warm(*FIGHT)
    warm.campaign.close()
    root = not WINDOWS and os.geteuid() == 0
    if root:
        os.seteuid(65534)
    try:
        folder = Path(tempfile.mkdtemp()).resolve()
        monkeypatch.setenv("GM_COMPANION_HOME", str(folder / "home"))
        (folder / "campaigns").mkdir()
        yield folder / "campaigns"
        for path in (folder / "campaigns").iterdir():
            path.chmod(0o600)  # Windows deletes no read-only file
        shutil.rmtree(folder)
    finally:
        if root:
            os.seteuid(0)
