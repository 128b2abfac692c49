"""The second window, for a TV or projector."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QScreen

from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.seat_memory import SeatMemory
from gm_companion.ui.core.session import Session
from gm_companion.ui.display.screen import PlayersScreen
from gm_companion.ui.display.seen_maps import SeenMap
from gm_companion.ui.widgets.text_fields import mark_live

_OPEN: dict[Session, "Display"] = {}
"""Qt does not keep a top-level window alive."""


class Display(PlayersScreen):
    """It has no parent: Windows minimises an owned window with its owner, and screen sharing does not offer one."""

    def __init__(self, session: Session, monitor: str | None) -> None:
        """`monitor` is a screen's name, since PySide may delete its wrapper of the screen itself."""
        super().__init__(lambda digest: self.session.portrait(digest))
        self.monitor = monitor
        self.setWindowTitle("GM Companion: the players' display")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, on=False)
        # It follows a moment later, so the GM's own screen is never kept waiting.
        self._soon = QTimer(self, singleShot=True, interval=20)
        self._soon.timeout.connect(self.refresh)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        self.join(session)

    def join(self, session: Session) -> None:
        self.session = session
        _OPEN[session] = self
        self._seats = SeatMemory(session, "display", list[SeenMap])
        self.recall(self._seats.load() or [])
        session.changed.connect(self._follow)
        session.blanked.connect(self.refresh)
        self.addAction(session.actions["blank"])  # so that its shortcut works from here too
        self.refresh()

    def leave(self) -> None:
        session = self.session
        self._soon.stop()
        self._seats.save(self.seen_maps())
        session.changed.disconnect(self._follow)
        session.blanked.disconnect(self.refresh)
        self.removeAction(session.actions["blank"])
        mark_live(self, live=False)
        del _OPEN[session]

    def _follow(self) -> None:
        self._soon.start()

    def refresh(self) -> None:
        session = self.session
        mark_live(self, live=not session.blank)
        self.show_view(None if session.blank else session.campaign.players_view())

    def _unplugged(self, screen: QScreen) -> None:
        if screen.name() == self.monitor:  # or it would land, full screen, on top of the GM's window
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if display_of(self.session) is self:
            self.leave()
        super().closeEvent(event)


def display_of(session: Session) -> Display | None:
    return _OPEN.get(session)


def close_display(session: Session) -> None:
    if display := display_of(session):
        display.close()


def hand_over(old: Session, new: Session) -> None:
    """When another campaign is opened. The same window stays on the TV, so the desktop never shows."""
    new.blank = old.blank
    new.actions["blank"].setChecked(new.blank)
    new.blanked.emit()
    if new.blank:
        new.say("The players' display is still blank.")
    if display := display_of(old):
        display.leave()
        display.join(new)


def open_display(session: Session, monitor: str | None) -> None:
    """Full screen on the monitor of that name, or with None in an ordinary window."""
    screen = next((screen for screen in QGuiApplication.screens() if screen.name() == monitor), None)
    if monitor is not None and screen is None:
        raise Refusal("That monitor is no longer connected.")
    before = display_of(session)
    if before:
        before.leave()
    display = Display(session, monitor)
    # The GM keeps the keyboard, unless the display covers the GM's window and Esc is the way back.
    covers_the_gm = screen is not None and screen.geometry().contains(session.host.window().geometry().center())
    display.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, on=not covers_the_gm)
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
