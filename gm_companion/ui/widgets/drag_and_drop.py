"""What is being dropped or pasted, and how a drop is accepted."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

_FROM_EXPLORER = 'application/x-qt-windows-mime;value="Shell IDList Array"'


def files_in(mime: QMimeData) -> list[str]:
    """A file on another host counts only if it comes from Explorer, as one on a share does, and not from a web page."""
    from_explorer = mime.hasFormat(_FROM_EXPLORER)
    return [url.toLocalFile() for url in mime.urls() if url.isLocalFile() and (from_explorer or not url.host())]


def is_bare_picture(mime: QMimeData | None) -> bool:
    """A picture with no file and no words but its address. Spreadsheets add a picture to copied cells."""
    if mime is None or not mime.hasImage() or any(url.isLocalFile() for url in mime.urls()):
        return False
    return not mime.text().strip() or mime.text().startswith(("http://", "https://", "data:"))


def take_as_copy(event: QDropEvent) -> None:
    """Accepts it as a copy, whatever keys are held. After a move, a file manager deletes the file that was dragged."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
