"""Reading a paste, which the panel, the rows and a cell's editor may each be the first to see."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence


def pasted_text(event: QEvent) -> str:
    """The clipboard's text if the event is the paste shortcut. Empty for any other event, and for a blank text."""
    if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
        return ""
    text = QGuiApplication.clipboard().text()
    return text if text.strip() else ""


def written_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]
