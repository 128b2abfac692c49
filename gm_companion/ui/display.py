"""The second window, for a TV or projector."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen

from gm_companion.ui.session import Session
from gm_companion.ui.widgets.players_view import PlayersScreen
from gm_companion.ui.window import Window


class Display(PlayersScreen):
    def __init__(self, window: Window) -> None:
        super().__init__(window.session.portrait)
        self.session: Session = window.session
        self.monitor: QScreen | None = None
        self.setParent(window, Qt.WindowType.Window)
        self.setObjectName("display")
        self.setWindowTitle("GM Companion: the players' display")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        # It follows a moment later, so the GM's own screen is never kept waiting.
        self._soon = QTimer(self, singleShot=True, interval=20)
        self._soon.timeout.connect(self.refresh)
        self.session.changed.connect(self._follow)
        self.session.blanked.connect(self.refresh)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        self.refresh()

    def _follow(self) -> None:
        self._soon.start()

    def refresh(self) -> None:
        self.show_view(None if self.session.blank else self.session.table.players_view())

    def _unplugged(self, screen: QScreen) -> None:
        if screen is self.monitor:  # or it would land, full screen, on top of the GM's window
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()


def close_display(window: Window) -> None:
    for display in window.findChildren(Display):
        display.close()


def hand_over(old: Window, new: Window) -> None:
    """Keeps the TV covered when another campaign is opened."""
    for display in old.findChildren(Display):
        if display.isVisible():
            open_display(new, display.monitor)


def open_display(window: Window, monitor: QScreen | None) -> None:
    """Full screen on that monitor, or with None in an ordinary window."""
    close_display(window)
    display = Display(window)
    display.monitor = monitor
    if monitor:
        display.setScreen(monitor)
        display.setGeometry(monitor.geometry())
        display.setCursor(Qt.CursorShape.BlankCursor)
        display.showFullScreen()
    else:
        display.resize(960, 540)
        display.show()
