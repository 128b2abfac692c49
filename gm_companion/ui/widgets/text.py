"""Showing and reading the GM's text. Qt guesses at markup and mnemonics, and these stop it."""

from collections.abc import Callable
from textwrap import fill
from typing import TypeVar

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QWidget

from gm_companion.model import limits

E = TypeVar("E", bound=QDropEvent)

_FROM_EXPLORER = 'application/x-qt-windows-mime;value="Shell IDList Array"'
IS_LIVE = "isLive"
"""The property of a window that is showing the players something."""
_CTRL = Qt.KeyboardModifier.ControlModifier
_STYLING: dict[int, str] = {Qt.Key.Key_B: "**", Qt.Key.Key_I: "*", Qt.Key.Key_U: "", Qt.Key.Key_D: ""}
"""What a writer's fingers press with Ctrl, and the Markdown that it makes, if there is any."""
_TIP_WIDTH = 80  # characters; Qt does not wrap a plain tooltip


def literal(text: str) -> str:
    """For menus, buttons and tabs."""
    return text.replace("&", "&&").replace("\t", " ")


def tip(*lines: str) -> str:
    """A tooltip. It is plain text, since a screen reader is given it as the control's description."""
    text = "\n".join(filter(None, lines))[:3000]
    # An invisible word joiner stops Qt from taking the GM's words for a tag.
    text = text.replace("<", "<\u2060").replace("&lt;", "&\u2060lt;")
    return "\n".join(fill(line, _TIP_WIDTH) if len(line) > _TIP_WIDTH else line for line in text.split("\n"))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "dim", "error" or "heading"."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    return made


def put_cursor_in(field: QWidget) -> None:
    """A line's text is selected, to be typed over, even if it had the cursor already."""
    field.setFocus(Qt.FocusReason.ShortcutFocusReason)
    if isinstance(line := field.window().focusWidget(), QLineEdit):
        line.selectAll()


class _Caption(QLabel):
    def __init__(self, field: QWidget) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.field = field

    def mousePressEvent(self, event: QMouseEvent) -> None:
        put_cursor_in(self.field)


def caption(text: str, field: QWidget) -> QLabel:
    """A field's label. A click on it puts the cursor in the field."""
    made = _Caption(field)
    made.setText(text)
    made.setProperty("role", "dim")
    return made


def files_in(mime: QMimeData) -> list[str]:
    """A file on another host counts only if it comes from Explorer, as one on a share does, and not from a web page."""
    from_explorer = mime.hasFormat(_FROM_EXPLORER)
    return [url.toLocalFile() for url in mime.urls() if url.isLocalFile() and (from_explorer or not url.host())]


def is_bare_picture(mime: QMimeData | None) -> bool:
    """A picture with no file and no words but its address. Spreadsheets add a picture to copied cells."""
    if mime is None or not mime.hasImage() or any(url.isLocalFile() for url in mime.urls()):
        return False
    return not mime.text().strip() or mime.text().startswith(("http://", "https://", "data:"))


def is_the_windows(event: QEvent, *, can_undo: bool, can_redo: bool) -> bool:
    """Whether this is a shortcut that a text field would swallow, and should leave to the window."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    # With no typing of its own to take back, Undo and Redo are the campaign's. A held key does not run on into play.
    if event.matches(QKeySequence.StandardKey.Undo):
        return not (can_undo or event.isAutoRepeat())
    if event.matches(QKeySequence.StandardKey.Redo):
        return not can_redo
    if event.matches(QKeySequence.StandardKey.Paste):
        return is_bare_picture(QGuiApplication.clipboard().mimeData())
    # On Linux, Qt takes these for Emacs-style editing.
    letters = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_U)
    return event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in letters


def _is_paste_as_text(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_V and event.modifiers() == _CTRL | Qt.KeyboardModifier.ShiftModifier


def _is_styling(event: QKeyEvent) -> bool:
    if event.key() not in _STYLING or event.modifiers() != _CTRL:
        return False
    # Ctrl+B must blank the players' display in a hurry, wherever the cursor was left.
    return event.key() != Qt.Key.Key_B or not any(window.property(IS_LIVE) for window in QApplication.topLevelWidgets())


def take_as_copy(event: QDropEvent) -> None:
    """Accepts it as a copy, whatever keys are held. After a move, a file manager deletes the file that was dragged."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def _offer_drop(field: QWidget, event: E, insert: Callable[[E], object]) -> None:
    """Files and pictures are left to the window, which takes them in. Text from elsewhere is copied."""
    if any(url.isLocalFile() for url in event.mimeData().urls()) or is_bare_picture(event.mimeData()):
        event.ignore()
        return
    insert(event)
    source = event.source()
    if event.isAccepted() and not (isinstance(source, QWidget) and field.isAncestorOf(source)):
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
            if is_the_windows(event, can_undo=text.isUndoAvailable(), can_redo=text.isRedoAvailable()):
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
        """With nothing selected it is one mark, as pressing the key before and after a word intends."""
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
            can_undo = self.isUndoAvailable() and bool(self.text() or not self.passing)
            if is_the_windows(event, can_undo=can_undo, can_redo=self.isRedoAvailable()):
                return False
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _offer_drop(self, event, super().dragEnterEvent)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _offer_drop(self, event, super().dragMoveEvent)

    def dropEvent(self, event: QDropEvent) -> None:
        _offer_drop(self, event, super().dropEvent)
