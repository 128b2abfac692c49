"""What differs between keyboards, and keeping the window's shortcuts away from typing."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QTextEdit

# On macOS, Qt's Ctrl is the Command key and its Meta is the Control key. Function keys need Fn there, Control with
# an arrow belongs to Mission Control, and Control with A or O edits text.
_ON_MAC = {
    "F1": "Ctrl+Shift+E",
    "F5": "Ctrl+G",
    "Shift+F5": "Ctrl+Shift+G",
    "Ctrl+F5": "Ctrl+Meta+G",
    "F6": "Ctrl+R",
    "F7": "Ctrl+T",
    "F8": "Ctrl+J",
    "Shift+F8": "Ctrl+Meta+J",
    "F9": "Ctrl+Y",
    "Shift+F9": "Ctrl+Shift+Y",
    "Ctrl+F9": "Ctrl+Meta+Y",
    "Ctrl+Shift+F9": "Ctrl+Meta+Shift+Y",
    "Ctrl+Del": "Ctrl+Backspace",
    "Alt+Up": "Ctrl+[",
    "Alt+Down": "Ctrl+]",
    "Ctrl+Shift+Up": "Ctrl+Meta+[",
    "Ctrl+Shift+Down": "Ctrl+Meta+]",
    "Alt+A": "Meta+T",
    "Alt+O": "Meta+Shift+C",
}
_LISTS_UNITS = "listsUnits"
_ALT = Qt.KeyboardModifier.AltModifier
_CTRL = Qt.KeyboardModifier.ControlModifier
_ERASING = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


def on_mac() -> bool:
    return sys.platform == "darwin"


def default_keys(keys: str) -> str:
    """An action's keys on this platform. On macOS, Option types characters, so Control takes the place of Alt."""
    if not on_mac():
        return keys
    return _ON_MAC.get(keys, keys.replace("Alt+", "Meta+"))


def mark_as_unit_list(view: QAbstractItemView) -> None:
    """In such a list, the shortcut that removes a unit is meant. In any other, it is kept from the window."""
    view.setProperty(_LISTS_UNITS, "yes")


def as_shown(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)


def pointing_key() -> str:
    """The name of the key that is held for a Ctrl+click."""
    return "Command" if on_mac() else "Ctrl"


def is_delete(event: QKeyEvent) -> bool:
    """A bare press of the delete key, which on a Mac is the one that others call Backspace."""
    if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
        return False
    return event.key() == Qt.Key.Key_Delete or (on_mac() and event.key() == Qt.Key.Key_Backspace)


def _types_a_character(event: QKeyEvent) -> bool:
    """With Option, AltGr or one of Windows' Alt codes, all of which reach Qt as Alt."""
    held = event.modifiers()
    text = event.text()
    if not held & _ALT:
        return False
    if held & Qt.KeyboardModifier.KeypadModifier and Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return True
    if not (text and text.isprintable()):
        return False
    if on_mac():
        return not held & _CTRL
    # Alt+S as a shortcut carries the text "s", and so does Ctrl+Alt+S where that is not AltGr.
    if ord(text.upper()[0]) != event.key():
        return True
    return bool(held & _CTRL) and not (text.isascii() and text.isalnum())


def _erases_text(event: QKeyEvent) -> bool:
    """Whether it erases text, or is aimed at a list of something other than units, such as a roll table's rows."""
    focus = QApplication.focusWidget()
    in_text = isinstance(focus, QLineEdit | QPlainTextEdit | QTextEdit | QAbstractSpinBox)
    in_other_list = isinstance(focus, QAbstractItemView) and not focus.property(_LISTS_UNITS)
    return (in_text or in_other_list) and event.key() in _ERASING


class TypingGuard(QObject):
    """Installed on a window, it claims for typing the keys that Qt would try as shortcuts first."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        event.setAccepted(_types_a_character(event) or _erases_text(event))
        return event.isAccepted()
