"""Digits that are typed where they would mean nothing, as after a click on a token, go to the dice that are wanted."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

_SHORTCUT_KEYS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


def _begins_dice(event: QKeyEvent) -> bool:
    return (event.text().isdecimal() or event.text() == "=") and not event.modifiers() & _SHORTCUT_KEYS


def _takes_typing(widget: QWidget) -> bool:
    return widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) or isinstance(widget.window(), QDialog)


class StrayDigits(QObject):
    """Watches whichever widget has the keyboard, for as long as `field` is on show."""

    def __init__(self, field: QLineEdit, take_focus: Callable[[], None]) -> None:
        super().__init__(field)
        self._field = field
        self._take_focus = take_focus
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, before: QWidget | None, focus: QWidget | None) -> None:
        if before:
            before.removeEventFilter(self)
        if focus and self._field.isVisible():
            focus.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and _begins_dice(event)):
            return False
        if not (isinstance(watched, QWidget) and self._field.isVisible()) or _takes_typing(watched):
            return False
        self._take_focus()
        self._field.setCursorPosition(len(self._field.text()))
        self._field.insert(event.text())
        return True
