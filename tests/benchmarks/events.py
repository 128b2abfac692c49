"""Events in the window, from the input to the repaint: `python -m tests.benchmarks.events`, with a display."""

import random
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from gm_companion.model import limits
from gm_companion.new_campaign import create_campaign
from gm_companion.ui.dialogs.events.frame import PlanDialog
from gm_companion.ui.dialogs.events.shapes import new_reminder
from gm_companion.ui.shell.window import Window
from gm_companion.ui.widgets import theme
from tests.benchmarks.timing import ms
from tests.ui.driver.desk import Desk

SIZES = ((3, 3), (3, 3), (limits.EVENTS - 1, 300))  # events, and units that wait. The first pays for the imports


def measure(desk, events, waiting):
    def timed(job):
        return ms(lambda: (job(), desk.settle()))

    desk.play(f"add Wolf copies={waiting} arrives=50", "clock Alarm steps=24")
    desk.play(*(f"event E{number} round={number + 50} remind=Gong" for number in range(events)), "start")
    desk.panel("events")
    times = {
        "ending a turn": [timed(partial(desk.keys, "F5")) for _ in range(10)],
        "filling a clock": [timed(partial(desk.play, "tick Alarm")) for _ in range(20)],
        "opening the editor": [timed(partial(new_reminder, desk.session))],
        "a key in it": [timed(partial(desk.type, "a")) for _ in range(30)],
    }
    desk.discard(desk.dialog(PlanDialog))
    for name, found in times.items():
        print(f"  {events:3} events, {waiting:3} waiting, {name:18} median {median(found):5.1f} ms")


def main():
    app = QApplication([])
    theme.apply("ink")
    with tempfile.TemporaryDirectory() as folder:
        for number, size in enumerate(SIZES):
            window = Window(create_campaign(Path(folder, f"{number}.gmc"), "konsei", sample=True, chance=random.random))
            window.show()
            measure(Desk(window), *size)
            window.close()
    app.quit()


if __name__ == "__main__":
    main()
