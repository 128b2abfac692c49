import importlib.util
import os
import shutil
import sys

import pytest

from tests.journeys.desktop import PROGRAMS, desktop


def _need_tools():
    if sys.platform != "linux":
        pytest.skip("the journeys need Linux's X server and accessibility bus")
    missing = [program for program in PROGRAMS if not shutil.which(program)]
    if not importlib.util.find_spec("jeepney"):
        missing.append("the Python package jeepney")
    if missing:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the journeys need {', '.join(missing)}")


@pytest.fixture
def gm(tmp_path, user_folders):
    """At a desktop of their own, where the app has never been started."""
    _need_tools()
    from tests.journeys.game_master import GameMaster  # it imports what may be missing

    output = tmp_path / "output.log"
    with desktop(tmp_path) as environment:
        game_master = GameMaster(environment, output)
        try:
            yield game_master
        finally:
            game_master.leave()
    assert "Traceback" not in output.read_text()
    assert [log.read_text() for log in user_folders.rglob("bugs.log")] == []
