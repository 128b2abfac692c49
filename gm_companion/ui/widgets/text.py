"""Showing and reading the GM's text. Qt guesses at markup and mnemonics, and these stop it."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit

from gm_companion.model import limits


def literal(text: str) -> str:
    """For menus, buttons and tabs."""
    return text.replace("&", "&&").replace("\t", " ")


def tip(*lines: str) -> str:
    text = "\n".join(filter(None, lines))
    return f"<qt>{html.escape(text[:3000]).replace(chr(10), '<br>')}</qt>" if text else ""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "dim", "error" or "heading"."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


class Line(QLineEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(limits.TEXT_LENGTH + 1)  # so that too much is refused, and not cut short in silence

    def typed(self) -> str:
        """The text, with the syllable that an input method is still composing."""
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        return self.text()

    def event(self, event: QEvent) -> bool:
        # With no typing of its own to take back, Undo and Redo are the campaign's.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            undo = event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable()
            if undo or (event.matches(QKeySequence.StandardKey.Redo) and not self.isRedoAvailable()):
                return False
        return super().event(event)
