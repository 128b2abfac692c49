"""The search line of a list in a dialog."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gm_companion.ui.forms.listing import SearchLine


class DialogSearch(SearchLine):
    """Escape closes the dialog, as it does from any other field."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            event.ignore()
        else:
            super().keyPressEvent(event)
