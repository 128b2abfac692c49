"""The ability editor, from the input to the end of the repaint: `python -m tests.benchmarks.editor`, with a display."""

import random
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from gm_companion.model.abilities.suggestions import Suggestions
from gm_companion.model.konsei.records import Kit
from gm_companion.new_campaign import create_campaign
from gm_companion.ui.shell.window import Window
from gm_companion.ui.widgets import theme
from tests.benchmarks.timing import ms
from tests.ui.driver.desk import Desk
from tests.ui.driver.forms import find, open_gear


def measure(desk, abilities):
    def timed(job):
        return ms(lambda: (job(), desk.settle()))

    dialogs = []
    times = {"opening": [timed(lambda: dialogs.append(open_gear(desk, Kit("Kit", abilities=abilities), print)))]}
    desk.click_row(dialogs[0].form.maneuvers.list, 0)
    times["the next ability"] = [timed(lambda: desk.keys("Down")) for _ in abilities[1:60]]
    find(desk, "go name")
    times["a key"] = [timed(lambda: desk.type("a")) for _ in range(40)]
    times["Ctrl+K and Escape"] = [timed(lambda: desk.keys("Ctrl+K", "Escape")) for _ in range(10)]
    desk.discard(dialogs[0])
    for name, found in times.items():
        print(f"  {len(abilities):4} abilities, {name:18} median {median(found):5.1f} ms, most {max(found):5.1f} ms")


def main():
    app = QApplication([])
    theme.apply("ink")
    with tempfile.TemporaryDirectory() as folder:
        window = Window(create_campaign(Path(folder, "editor.gmc"), "konsei", sample=False, chance=random.random))
        window.show()
        desk = Desk(window)
        stock = [each for gear in Suggestions(desk.session.scene).library_gear for each in gear.abilities]
        for count in (5, 5, 1000):  # the first pays for the imports
            measure(desk, tuple(islice(cycle(stock), count)))
        window.close()
    app.quit()


if __name__ == "__main__":
    main()
