"""Trouble with the disk or the file: what the GM is told, and the way to carry on."""

from pathlib import Path

from gm_companion.storage.errors import Trouble
from gm_companion.ui.dialogs.campaigns import save_copy
from gm_companion.ui.session import Notice
from gm_companion.ui.window import Window


def tell(window: Window, trouble: Trouble) -> None:
    offer = ("Carry on in a copy…", lambda: save_copy(window, switch=True))
    window.session.noticed.emit(Notice(str(trouble), True, (offer,)))


def tell_of_opening(window: Window, path: Path, trouble: Trouble) -> None:
    window.session.noticed.emit(Notice(str(trouble), True))
