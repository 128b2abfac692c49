"""The way in to the window. Importing this does not import Qt, which may not be able to load."""

import gc
from pathlib import Path

from gm_companion.ui.shell import system_libraries


def run(path: Path | None) -> int:
    if not system_libraries.ready_for_window():
        return 1
    gc.disable()  # until the window is up: nearly all that launch makes is there to stay
    from gm_companion.ui.shell.startup import start

    return start(path)
