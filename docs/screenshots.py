"""Retakes docs/pictures from the real window: xvfb-run -s "-screen 0 1920x1080x24" .venv/bin/python docs/screenshots.py

Name a folder after it to have the pictures written there.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gm_companion.new_campaign import create_campaign
from gm_companion.ui.display.window import display_of, open_display
from gm_companion.ui.shell.window import Window
from gm_companion.ui.widgets import theme

OPENING = (
    "start",
    "attack Oni with=Cut dice=8,5 hold=no",
    "reserve Parry",
    "next",
    "attack Gaki with=Throw dice=2,2 hold=no",
    "next",
    "attack Gaki with=Cut dice=7,7 hold=no",
)


def opened(folder, game, look, lines):
    theme.apply(look)
    window = Window(
        create_campaign(Path(folder, f"{game}-{look}.gmc"), game, sample=True, chance=random.Random(4).random)
    )
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    window.show()
    window.reset_layout()
    for line in lines:
        window.command_bar.line.console.run(line)
    return window


def save(widget, path, wait=300):
    """`wait` is in milliseconds."""
    loop = QEventLoop()
    QTimer.singleShot(wait, loop.quit)
    loop.exec()
    if not widget.grab().save(str(path)):
        sys.exit(f"{path} cannot be written.")


def main(folder, pictures):
    window = opened(folder, "konsei", "ink", OPENING)
    open_display(window.session, None)
    display = display_of(window.session)
    display.resize(1280, 720)
    save(display, pictures / "display.png")
    display.close()
    save(window, pictures / "fight.png")
    window.close()

    window = opened(folder, "konsei", "paper", ())
    window.session.select(next(iter(window.session.scene.units)))
    for panel in ("library", "sheet", "forecast"):
        window.open_panel(panel)
    save(window, pictures / "preparing.png", wait=30_000)  # for the forecast to finish
    window.close()

    window = opened(folder, "exigency", "ink", ("start",))
    window.session.actions["roll"].trigger()
    save(window, pictures / "exigency.png")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GM_COMPANION_HOME"] = scratch
        app = QApplication([])
        main(scratch, Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("pictures"))
