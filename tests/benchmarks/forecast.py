"""The forecast of four Lords a side: python -m tests.benchmarks.forecast

The window is timed in a process of its own, from opening the panel, with no worker yet started.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 5
FIGHTS = 2000
FIGHTS_ON_ONE_CORE = 300
LINES = [f"add {side} side={side} copies=4 courage=3 physique=1 defense=14" for side in ("ally", "enemy")]
APP = [sys.executable, "-m", "gm_companion"]

# Run with -c, so that a worker has no main module to import, as in the app.
_WINDOW = """
import json, sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gm_companion.ui.shell.window import first_window

app = QApplication([])
window = first_window(Path(sys.argv[1]))
figures = {"window_worst_frame_ms": 0}
timer = QTimer(interval=2)

def begin():
    global panel, start, last
    start = time.perf_counter()
    panel = window.open_panel("forecast")
    app.processEvents()
    last = time.perf_counter()
    timer.start()

def look():
    global last
    now = time.perf_counter()
    figures["window_worst_frame_ms"] = max(figures["window_worst_frame_ms"], (now - last) * 1000)
    last = now
    if panel.shown:
        figures.setdefault("window_first_estimate_s", now - start)
        if panel.shown.progress == 1:
            print(json.dumps(figures | {"window_2000_fights_s": now - start}))
            timer.stop()
            window.close()

timer.timeout.connect(look)
QTimer.singleShot(500, begin)
app.exec()
"""


def _cpu_ms_a_fight(path):
    from gm_companion import forecast
    from gm_companion.campaign import OpenCampaign

    with OpenCampaign(path, backups=False) as campaign:
        playout = forecast.set_up(campaign.state).playout()
    start = time.process_time()
    forecast.play(playout, random.randrange(10**6), range(FIGHTS_ON_ONE_CORE))
    return (time.process_time() - start) / FIGHTS_ON_ONE_CORE * 1000


def measure() -> dict[str, float]:
    """Medians. The figure for `do` is the whole process, from launch to exit."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lords.gmc")
        rounds = []

        def run(*command):
            home = tempfile.mkdtemp(dir=folder)  # or the window would remember that the panel was open
            env = os.environ | {"GM_COMPANION_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
            return subprocess.run(command, env=env, capture_output=True, check=True, timeout=300).stdout

        run(*APP, "new", path)
        run(*APP, "do", path, *LINES)
        for _ in range(ROUNDS):
            start = time.perf_counter()
            run(*APP, "do", path, f"forecast fights={FIGHTS}")
            figures = {"do_2000_fights_s": time.perf_counter() - start, "cpu_a_fight_ms": _cpu_ms_a_fight(path)}
            rounds.append(figures | json.loads(run(sys.executable, "-c", _WINDOW, path)))
    return {name: median(each[name] for each in rounds) for name in rounds[0]}


if __name__ == "__main__":
    for name, figure in measure().items():
        print(f"{name:26} {figure:7.2f}")
