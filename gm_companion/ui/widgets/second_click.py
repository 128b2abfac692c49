"""Drops the second half of a double click, where the first has changed what is under the pointer."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QAbstractButton, QWidget


class _Guard(QObject):
    """A window hears of a double click as a press, which no widget is given, and then the double click itself."""

    presses = 0

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.presses += 1
            if self.presses > 1:  # the click that it guarded was a single one
                window.removeEventFilter(self)
                self.deleteLater()
        return event.type() == QEvent.Type.MouseButtonDblClick


def drop_second_click(clicked: QWidget) -> None:
    """If the click just made turns out to be half of a double click, its other half reaches nothing."""
    window = clicked.window()
    window.windowHandle().installEventFilter(_Guard(window))


def take_single_clicks(*buttons: QAbstractButton) -> None:
    """For buttons such as Delete, whose second click would act on whatever was chosen next."""
    for button in buttons:
        button.clicked.connect(lambda *_, button=button: drop_second_click(button))
