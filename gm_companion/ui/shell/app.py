"""The ways in to the window and to printing. Importing this does not import Qt, which may not be able to load."""

import builtins
import gc
from pathlib import Path
from typing import TYPE_CHECKING

from gm_companion.ui.shell import system_libraries

if TYPE_CHECKING:
    from gm_companion.campaign import OpenCampaign

_PLAIN_IMPORT = builtins.__import__


def _load_qt() -> None:
    """PySide hooks `import`, and reads the whole source of every later module, for a `__feature__` that none uses."""
    import PySide6  # noqa: F401

    builtins.__import__ = _PLAIN_IMPORT


def run(path: Path | None) -> int:
    if not system_libraries.ready_for_window():
        return 1
    gc.disable()  # until the window is up: nearly all that launch makes is there to stay
    _load_qt()
    from gm_companion.ui.shell.startup import start

    return start(path)


def pdf(campaign: "OpenCampaign", what: str) -> bytes:
    """For the terminal, which has no window."""
    from gm_companion.model.refusal import Refusal

    if not system_libraries.supply(system_libraries.missing("offscreen")):
        raise Refusal("A PDF needs system libraries that this machine lacks.")
    from gm_companion.ui.printing.pdf import render
    from gm_companion.ui.shell.games import ui_of

    return render(campaign, what, ui_of(campaign.game))
