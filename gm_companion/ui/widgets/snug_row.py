"""A row of tool buttons for a narrow dock."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.wrapping import Reflowing, Wrapping

_BESIDE_LABEL = 12  # pixels


class SnugRow(Reflowing):
    """Its buttons give up their padding before the row breaks in two."""

    def __init__(self, *buttons: QAbstractButton) -> None:
        super().__init__()
        self._buttons = buttons
        for button in buttons:
            button.setStyleSheet("padding: 2px 1px")
        column(Wrapping(*buttons, spacing=1), on=self, margin=2)
        self._fit_text_size()

    def _fit_text_size(self) -> None:
        for button in self._buttons:
            button.setMinimumWidth(theme.now.font().width(button.text()) + _BESIDE_LABEL)
        self.reflow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self.layout():
            self._fit_text_size()
