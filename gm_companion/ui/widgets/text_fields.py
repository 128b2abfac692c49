"""Where the GM types. Each leaves to the window the shortcuts and drops that are not meant for text."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from gm_companion.model import limits
from gm_companion.ui.widgets.drag_and_drop import is_bare_picture, take_as_copy

DropT = TypeVar("DropT", bound=QDropEvent)

_IS_LIVE = "isLive"
_CTRL = Qt.KeyboardModifier.ControlModifier
_STYLING: dict[int, str] = {Qt.Key.Key_B: "**", Qt.Key.Key_I: "*", Qt.Key.Key_U: "", Qt.Key.Key_D: ""}
"""What a writer's fingers press with Ctrl, and the Markdown that it makes, if there is any."""


def mark_live(window: QWidget, *, live: bool) -> None:
    """Notes whether a window is showing the players something. While one is, Ctrl+B blanks it and makes no bold."""
    window.setProperty(_IS_LIVE, live)


def is_window_shortcut(event: QEvent, *, can_undo: bool, can_redo: bool) -> bool:
    """Whether this is a shortcut that a text field would swallow, and should leave to the window."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    # With no typing to take back, Undo and Redo are the campaign's. But Ctrl+Z held down stops when the typing is gone.
    if event.matches(QKeySequence.StandardKey.Undo):
        return not (can_undo or event.isAutoRepeat())
    if event.matches(QKeySequence.StandardKey.Redo):
        return not can_redo
    if event.matches(QKeySequence.StandardKey.Paste):
        return is_bare_picture(QGuiApplication.clipboard().mimeData())
    # On Linux, Qt takes these for Emacs-style editing.
    letters = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_U)
    return event.modifiers() == _CTRL and event.key() in letters


def _is_paste_as_text(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_V and event.modifiers() == _CTRL | Qt.KeyboardModifier.ShiftModifier


def _is_styling(event: QKeyEvent) -> bool:
    if event.key() not in _STYLING or event.modifiers() != _CTRL:
        return False
    if event.key() == Qt.Key.Key_B:  # which must blank the players' display in a hurry, wherever the cursor was left
        return not any(window.property(_IS_LIVE) for window in QApplication.topLevelWidgets())
    return True


def _offer_drop(field: QWidget, event: DropT, insert: Callable[[DropT], object]) -> None:
    """Files and pictures are left to the window, which takes them in. Text from elsewhere is copied."""
    if any(url.isLocalFile() for url in event.mimeData().urls()) or is_bare_picture(event.mimeData()):
        event.ignore()
        return
    insert(event)
    source = event.source()
    is_own_text = isinstance(source, QWidget) and field.isAncestorOf(source)
    if event.isAccepted() and not is_own_text:
        take_as_copy(event)


class TextArea(QPlainTextEdit):
    """Several lines of the GM's text."""

    def __init__(self, name: str) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)

    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")  # `toPlainText` would alter no-break spaces

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._is_for_writing(event):
                event.accept()
                return True
            text = self.document()
            if is_window_shortcut(event, can_undo=text.isUndoAvailable(), can_redo=text.isRedoAvailable()):
                return False
        return super().event(event)

    def _is_for_writing(self, event: QKeyEvent) -> bool:
        return not self.isReadOnly() and (_is_styling(event) or _is_paste_as_text(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._is_for_writing(event):
            super().keyPressEvent(event)
        elif _is_paste_as_text(event):
            self.paste()
        elif mark := _STYLING[event.key()]:
            self._enclose_in(mark)

    def _enclose_in(self, mark: str) -> None:
        """With nothing selected it types one mark, since the key is then pressed again after the word."""
        words = self.textCursor().selectedText()
        self.insertPlainText(f"{mark}{words}{mark}" if words else mark)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _offer_drop(self, event, super().dragEnterEvent)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _offer_drop(self, event, super().dragMoveEvent)

    def dropEvent(self, event: QDropEvent) -> None:
        _offer_drop(self, event, super().dropEvent)


class Line(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", *, passing: bool = False) -> None:
        """What is typed in a `passing` field is not worth undoing once it has been erased."""
        super().__init__()
        self.passing = passing
        self.typed_over = False  # as a number is: a click selects all of it
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(limits.TEXT_LENGTH + 1)  # so that too much is refused, and not cut short in silence

    def typed(self) -> str:
        """The text, with the syllable that an input method is still composing."""
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        return self.text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_entered = self.typed_over and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        super().keyPressEvent(event)
        if is_entered and self.hasFocus():  # so that the next number is not added to its digits
            self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.typed_over and not self.hasSelectedText():
            self.selectAll()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            is_spent = self.passing and not self.text()
            can_undo = self.isUndoAvailable() and not is_spent
            if is_window_shortcut(event, can_undo=can_undo, can_redo=self.isRedoAvailable()):
                return False
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _offer_drop(self, event, super().dragEnterEvent)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _offer_drop(self, event, super().dragMoveEvent)

    def dropEvent(self, event: QDropEvent) -> None:
        _offer_drop(self, event, super().dropEvent)
