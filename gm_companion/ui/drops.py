"""Files and text that are dropped on the window, or pasted into it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from gm_companion.model.refusal import Refusal
from gm_companion.storage.schema import SUFFIX
from gm_companion.ui.game_parts import lazy

if TYPE_CHECKING:
    from gm_companion.ui.window import Window


def accepts(mime: QMimeData) -> bool:
    """A link is never followed, nor is a file on another host."""
    if urls := mime.urls():
        return all(url.isLocalFile() and not url.host() for url in urls)
    return bool(mime.text())


def take(window: "Window", mime: QMimeData, source: str) -> None:
    paths = [Path(url.toLocalFile()) for url in mime.urls()]
    if len(paths) > 1:
        raise Refusal(f"That is {len(paths)} files. Bring them in one at a time.")
    if not paths:
        lazy("dialogs.importing:preview_text")(window, mime.text(), source)
    elif paths[0].suffix.lower() == SUFFIX:
        window.open(paths[0])
    else:
        lazy("dialogs.importing:preview_file")(window, paths[0])


def dropped(window: "Window", mime: QMimeData) -> None:
    if accepts(mime):
        window.session.guarded(partial(take, window, mime, "the dropped text"))
