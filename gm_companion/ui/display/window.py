"""The second window, for a TV or projector."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QScreen

from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.seat_memory import SeatMemory
from gm_companion.ui.display.screen import PlayersScreen
from gm_companion.ui.widgets.text import IS_LIVE

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


class Display(PlayersScreen):
    """It has no parent: Windows minimises an owned window with its owner, and screen sharing does not offer one.

    So it is kept alive by its owner's `display`.
    """

    def __init__(self, owner: "Window", monitor: str | None) -> None:
        """`monitor` is a screen's name, since PySide may delete its wrapper of the screen itself."""
        super().__init__(lambda digest: self.owner.session.portrait(digest))
        self.monitor = monitor
        self.setWindowTitle("GM Companion: the players' display")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # It follows a moment later, so the GM's own screen is never kept waiting.
        self._soon = QTimer(self, singleShot=True, interval=20)
        self._soon.timeout.connect(self.refresh)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        self.join(owner)

    def join(self, owner: "Window") -> None:
        self.owner = owner
        owner.display = self
        self._seats = SeatMemory(owner.session, self.map, "display")
        owner.session.changed.connect(self._follow)
        owner.session.blanked.connect(self.refresh)
        self.addAction(owner.session.actions["blank"])  # so that its shortcut works from here too
        self.refresh()

    def leave(self) -> None:
        session = self.owner.session
        self._soon.stop()
        self._seats.save()
        session.changed.disconnect(self._follow)
        session.blanked.disconnect(self.refresh)
        self.removeAction(session.actions["blank"])
        self.setProperty(IS_LIVE, False)
        self.owner.display = None

    def _follow(self) -> None:
        self._soon.start()

    def refresh(self) -> None:
        session = self.owner.session
        self.setProperty(IS_LIVE, not session.blank)
        self.show_view(None if session.blank else session.table.players_view())

    def _unplugged(self, screen: QScreen) -> None:
        if screen.name() == self.monitor:  # or it would land, full screen, on top of the GM's window
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.owner.display is self:
            self.leave()
        super().closeEvent(event)


def close_display(window: "Window") -> None:
    if window.display:
        window.display.close()


def hand_over(old: "Window", new: "Window") -> None:
    """When another campaign is opened. The same window stays on the TV, so the desktop never shows."""
    new.session.blank = old.session.blank
    new.session.actions["blank"].setChecked(new.session.blank)
    new.session.blanked.emit()
    if new.session.blank:
        new.session.say("The players' display is still blank.")
    if display := old.display:
        display.leave()
        display.join(new)


def open_display(window: "Window", monitor: str | None) -> None:
    """Full screen on the monitor of that name, or with None in an ordinary window."""
    screen = next((each for each in QGuiApplication.screens() if each.name() == monitor), None)
    if monitor is not None and screen is None:
        raise Refusal("That monitor is no longer connected.")
    if before := window.display:
        before.leave()
    display = Display(window, monitor)
    # The GM keeps the keyboard, unless the display covers the GM's window and Esc is the way back.
    covers = screen is not None and screen.geometry().contains(window.geometry().center())
    display.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not covers)
    if screen:
        display.setScreen(screen)
        display.setGeometry(screen.geometry())
        display.setCursor(Qt.CursorShape.BlankCursor)
        display.showFullScreen()
    else:
        display.resize(960, 540)
        display.show()
    if before:  # only now, so that the TV is never bare
        before.close()
