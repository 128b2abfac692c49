"""The system's dialog for files where there is one, and otherwise Qt's own, made to suit the theme."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QShowEvent
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.dialog import room_for

_ARROWS = ("backButton", "forwardButton", "toParentButton")


def _tinted(icon: QIcon, size: QSize) -> QIcon:
    tinted = QIcon()
    for mode, colour in ((QIcon.Mode.Normal, theme.now.text), (QIcon.Mode.Disabled, theme.now.line)):
        picture = icon.pixmap(size)
        with QPainter(picture) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(picture.rect(), colour)
        tinted.addPixmap(picture, mode)
    return tinted


class FileChooser(QFileDialog):
    """Show it with `open`, which does not stop the app to wait for it."""

    def __init__(self, parent: QWidget, title: str, folder: str, kinds: str = "") -> None:
        super().__init__(parent, title, folder, kinds)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(theme.now.px(680), theme.now.px(420)).boundedTo(room_for(self).size()))

    def showEvent(self, event: QShowEvent) -> None:
        """Qt makes its own controls only once it finds that the system has no dialog. Its arrows are always black."""
        for button in self.findChildren(QToolButton):
            button.setIconSize(QSize(theme.now.px(16), theme.now.px(16)))
            if button.objectName() in _ARROWS:
                button.setIcon(_tinted(button.icon(), button.iconSize()))
        super().showEvent(event)
