"""Files, pictures and text that are dropped on the window, or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QMimeData

from gm_companion.model.refusal import Refusal
from gm_companion.storage.schema import SUFFIX
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms import portraits
from gm_companion.ui.widgets.drag_and_drop import files_in, is_bare_picture


def accepts(mime: QMimeData) -> bool:
    """A link is never followed."""
    if is_bare_picture(mime):
        return True
    if urls := mime.urls():
        return len(files_in(mime)) == len(urls)
    return bool(mime.text())


def is_picture(mime: QMimeData) -> bool:
    urls = mime.urls()
    return is_bare_picture(mime) or (len(urls) == 1 and portraits.is_picture(Path(urls[0].toLocalFile())))


def take(session: Session, mime: QMimeData, source: str) -> None:
    if is_picture(mime):
        portraits.give_to_selected(session, mime)
        return
    paths = [Path(url.toLocalFile()) for url in mime.urls()]
    if len(paths) > 1:
        raise Refusal(f"That is {len(paths)} files. Bring them in one at a time.")
    if paths and paths[0].suffix.lower() == SUFFIX:
        session.host.open(paths[0])
        return
    from gm_companion.ui.exchange.importing import preview

    if paths:
        preview.preview_file(session, paths[0])
    else:
        preview.preview_text(session, mime.text(), source)
