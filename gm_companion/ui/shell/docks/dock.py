"""One dock, which builds its panel when first shown and keeps it up to date while it is in sight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QMainWindow,
    QWidget,
)

from gm_companion.campaign import Update
from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session
from gm_companion.ui.shell import drops
from gm_companion.ui.shell.docks.header import Header
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import scrolling
from gm_companion.ui.widgets.tab_order import move_focus


class Dock(QDockWidget):
    def __init__(self, spec: PanelSpec, session: Session, window: QMainWindow) -> None:
        super().__init__(spec.title, window)
        self.spec = spec
        self.session = session
        self.panel: Panel | None = None
        self.in_sight = False
        self.holds_focus = False
        self._stale = True  # its panel has missed a change
        self.setObjectName(spec.id)
        self.setMinimumSize(150, 90)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.header = Header(self)
        self.setTitleBarWidget(self.header)
        self.topLevelChanged.connect(self._floated_or_docked)
        self.visibilityChanged.connect(self._seen)

    def group(self) -> list["Dock"]:
        """It and those that share its tabs, in the order of the tabs."""
        window = self.parentWidget()
        others = window.tabifiedDockWidgets(self) if isinstance(window, QMainWindow) else []
        docks = [self, *(dock for dock in others if isinstance(dock, Dock) and not dock.isHidden())]
        return sorted(docks, key=lambda dock: (dock.spec.rank, dock.spec.id))

    def follow_focus(self, focus: QWidget | None) -> None:
        """A click anywhere in a panel takes the focus from any other, so that typing never goes on unseen there."""
        holds_focus = focus is not None and self.isAncestorOf(focus)
        if holds_focus != self.holds_focus:
            self.holds_focus = holds_focus
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus if holds_focus else Qt.FocusPolicy.ClickFocus)
            self.header.update()

    def tab_groups(self) -> list[QWidget]:
        """What the Tab key goes through."""
        return [self.header, self.panel] if self.panel else []

    def focusNextPrevChild(self, next: bool) -> bool:  # noqa: FBT001
        if self.isFloating():
            return move_focus(self.tab_groups(), forward=next)
        return super().focusNextPrevChild(next)

    def _floated_or_docked(self) -> None:
        """Afloat, it does for itself what the window does otherwise. Qt frames no dock that has a header of its own."""
        frame = 1 if self.isFloating() else 0
        self.setContentsMargins(frame, frame, frame, frame)
        self.setAcceptDrops(self.isFloating())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        drops.hover(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        drops.hover(event)

    def dropEvent(self, event: QDropEvent) -> None:
        drops.drop(self.session, self, event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.now.dim)

    def toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())
        window = self.parentWidget()
        if not self.isFloating():
            self.raise_()  # or it would land behind the other tabs of its group
        elif window:  # clear of the panel that takes its place
            self.move(window.geometry().center() - self.rect().center())

    def built(self) -> Panel:
        """The panel, up to date."""
        if self.panel is None:
            self.panel = self.spec.build(self.session)
            self.panel.setAutoFillBackground(True)
            self.panel.setAccessibleName(self.spec.title)
            # A panel that is short of room scrolls. Otherwise it would take the room from its neighbours for good.
            self.setWidget(scrolling(self.panel))
            self.header.add_tools()
        if self._stale:
            self._stale = False
            self.panel.refresh(None)
        return self.panel

    def _seen(self, visible: bool) -> None:  # noqa: FBT001
        if self.panel and self.in_sight and not visible and self.panel.put_away():
            self._stale = True
        self.in_sight = visible
        window = self.parentWidget()
        if self.holds_focus and window and not self._in_front():
            window.setFocus()  # Qt would leave it in a field that is behind a tab
        # While docks are being laid out, even those that will end up behind a tab report that they are visible.
        if visible and window and window.isVisible() and window.updatesEnabled():
            self.build_if_in_front()

    def _in_front(self) -> bool:
        return not self.isHidden() and (self.isFloating() or self.x() >= 0)  # Qt parks the other tabs off screen

    def build_if_in_front(self) -> None:
        if self._in_front():
            self.built()

    def _keeping_up(self) -> Panel | None:
        """The panel, if it is to hear of a change. One that misses any catches up when it is next shown."""
        if not (self.panel and self.in_sight):
            self._stale = True
        return None if self._stale else self.panel

    def follow(self, update: Update | None) -> None:
        if panel := self._keeping_up():
            panel.refresh(update)

    def follow_selection(self) -> None:
        if panel := self._keeping_up():
            panel.show_selection()
