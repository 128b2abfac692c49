"""The line that searches a `Listing`."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent

from gm_companion.model import limits
from gm_companion.ui.widgets.text_fields import Line

if TYPE_CHECKING:
    from gm_companion.ui.forms.listing import Listing

_KEYS_FOR_THE_LIST = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class SearchLine(Line):
    """Searches at each key, composed or not. The arrows and Enter work its list, and Escape clears it."""

    searched = Signal()

    def __init__(self, name: str, placeholder: str, found: "Listing[Any]") -> None:
        super().__init__(name, placeholder, passing=True)
        self.found = found
        found.search = self
        self._composing = ""  # the syllable that an input method is still putting together
        self.setMaxLength(limits.NAME_LENGTH)
        self.textChanged.connect(self.searched)

    def begin_with(self, text: str) -> None:
        self.setFocus()
        self.setText(text.lstrip() or self.text())

    def query(self) -> str:
        text, at = self.text(), self.cursorPosition()
        return text[:at] + self._composing + text[at:]

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = event.preeditString()
        before = self.text()
        super().inputMethodEvent(event)
        if self.text() == before:
            self.searched.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS_FOR_THE_LIST:
            self.found.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class DialogSearch(SearchLine):
    """Escape closes the dialog, as it does from any other field."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            event.ignore()
        else:
            super().keyPressEvent(event)
