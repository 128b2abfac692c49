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


def is_the_windows(event: QEvent, *, can_undo: bool, can_redo: bool) -> bool:
    """Whether this is a shortcut that a text field would swallow, and should leave to the window."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    # With no typing of its own to take back, Undo and Redo are the campaign's.
    if event.matches(QKeySequence.StandardKey.Undo):
        return not can_undo
    if event.matches(QKeySequence.StandardKey.Redo):
        return not can_redo
    # On Linux, Qt takes these for Emacs-style editing.
    letters = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_U)
    return event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in letters


class Line(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", *, passing: bool = False) -> None:
        """What is typed in a `passing` field is not worth undoing once it has been erased."""
        super().__init__()
        self.passing = passing
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(limits.TEXT_LENGTH + 1)  # so that too much is refused, and not cut short in silence

    def typed(self) -> str:
        """The text, with the syllable that an input method is still composing."""
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        return self.text()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            can_undo = self.isUndoAvailable() and bool(self.text() or not self.passing)
            if is_the_windows(event, can_undo=can_undo, can_redo=self.isRedoAvailable()):
                return False
        return super().event(event)
