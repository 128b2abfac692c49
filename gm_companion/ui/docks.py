"""The docks that hold the panels, and their layout."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QSizePolicy,
    QSpacerItem,
    QTabWidget,
    QWidget,
)

from gm_companion.table import Update
from gm_companion.ui import theme
from gm_companion.ui.panel import Panel, PanelSpec, Spot
from gm_companion.ui.session import Session
from gm_companion.ui.widgets import paint
from gm_companion.ui.widgets.controls import action_button, tool_button


class Header(QWidget):
    """One strip for the title, the tabs of the dock's group and its tools, since a laptop has no height to spare."""

    def __init__(self, dock: "Dock") -> None:
        super().__init__()
        self.dock = dock
        self._focused = False
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 3, 0)
        self._row.setSpacing(0)
        # A spacer gives the height, since Qt would call a sizeHint written in Python thousands of times a layout.
        self._room = QSpacerItem(0, 0)
        self._row.addSpacerItem(self._room)
        self.fit_text_size()

    def fit_text_size(self) -> None:
        self._room.changeSize(60, theme.now.px(27), QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._row.invalidate()

    def show_focus(self) -> None:
        focus = QApplication.focusWidget()
        if self._focused != (focused := focus is not None and self.dock.isAncestorOf(focus)):
            self._focused = focused
            self.update()

    def add_tools(self) -> None:
        dock = self.dock
        for id in dock.spec.tools:
            self._row.addWidget(action_button(dock.session.actions[id]))
        for sign, name, run in (("↗", "Float or dock", dock.toggle_floating), ("×", "Close", dock.close)):
            button = tool_button(sign, run, f"{name} {dock.spec.title}")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFixedWidth(theme.now.px(22))
            self._row.addWidget(button)

    def tabs(self) -> list[tuple["Dock", QRect]]:
        window, font = self.dock.parentWidget(), theme.now.font(12, "bold")
        group = window.tabifiedDockWidgets(self.dock) if isinstance(window, QMainWindow) else []
        docks = [dock for dock in group if isinstance(dock, Dock) and not dock.isHidden()]
        docks = sorted([self.dock, *docks], key=lambda dock: (dock.spec.rank, dock.spec.key))
        widths = [font.width(dock.spec.title) + theme.now.px(16) for dock in docks]
        squeeze = min(1.0, self._room.geometry().width() / sum(widths))
        tabs, left = [], 0
        for dock, width in zip(docks, widths, strict=True):
            tabs.append((dock, QRect(left, 0, int(width * squeeze), self.height())))
            left += int(width * squeeze)
        return tabs

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.now
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.mix(colours.panel, colours.desk, 0.45))
            for dock, rect in self.tabs():
                current = dock is self.dock
                if current:
                    painter.fillRect(rect, colours.panel)
                    painter.fillRect(rect.x(), 0, rect.width(), 2, colours.gold_fill)
                colour = (colours.gold if self._focused else colours.text) if current else colours.dim
                paint.text(
                    painter, rect.adjusted(2, 0, -2, 0), dock.spec.title, colours.font(12, "bold"), colour, paint.CENTRE
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        dock = next((dock for dock, rect in self.tabs() if rect.contains(event.position().toPoint())), self.dock)
        if dock is self.dock:
            event.ignore()  # so the dock can be dragged
        else:
            dock.raise_()


class Dock(QDockWidget):
    def __init__(self, spec: PanelSpec, session: Session, window: QMainWindow) -> None:
        super().__init__(spec.title, window)
        self.spec = spec
        self.session = session
        self.panel: Panel | None = None
        self.in_sight = False
        self._stale = True
        self.setObjectName(spec.key)
        self.setMinimumSize(150, 90)
        self.header = Header(self)
        self.setTitleBarWidget(self.header)
        self.topLevelChanged.connect(self._frame)
        self.visibilityChanged.connect(self._seen)

    def _frame(self, floating: bool) -> None:
        """A dock with a header of its own gets no frame from Qt."""
        self.setContentsMargins(*[int(floating)] * 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.now.dim)

    def toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating() and (window := self.parentWidget()):  # clear of the panel that takes its place
            self.move(window.geometry().center() - self.rect().center())

    def built(self) -> Panel:
        """The panel, up to date."""
        if self.panel is None:
            self.panel = self.spec.build(self.session)
            self.panel.setAutoFillBackground(True)
            self.panel.setAccessibleName(self.spec.title)
            self.setWidget(self.panel)
            self.header.add_tools()
        if self._stale:
            self._stale = False
            self.panel.refresh(None)
        return self.panel

    def _seen(self, visible: bool) -> None:
        if self.panel and self.in_sight and not visible:
            self._stale |= self.panel.put_away()
        self.in_sight = visible
        window = self.parentWidget()
        # While docks are being laid out, even those that will end up behind a tab report that they are visible.
        if visible and window and window.isVisible() and window.updatesEnabled():
            self.build_if_in_front()

    def build_if_in_front(self) -> None:
        if not self.isHidden() and (self.isFloating() or self.x() >= 0):  # Qt parks the other tabs off screen
            self.built()

    def _keeping_up(self) -> Panel | None:
        """The panel, if it is to hear of a change. One that misses any catches up when it is next shown."""
        self._stale |= not (self.panel and self.in_sight)
        return None if self._stale else self.panel

    def follow(self, update: Update | None) -> None:
        if panel := self._keeping_up():
            panel.refresh(update)

    def follow_selection(self) -> None:
        if panel := self._keeping_up():
            panel.show_selection()


def lay_out(window: QMainWindow, docks: Sequence[Dock]) -> None:
    """The layout that the app comes with."""
    window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
    window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
    first: dict[Spot, Dock] = {}
    for dock in docks:
        first.setdefault(dock.spec.spot, dock)
        if window.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea:
            dock.setFloating(False)
            window.removeDockWidget(dock)
    across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
    window.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, first["left"])
    window.splitDockWidget(first["left"], first["main"], across)
    window.splitDockWidget(first["main"], first["right"], across)
    window.splitDockWidget(first["main"], first["below"], down)
    window.splitDockWidget(first["right"], first["right-below"], down)
    for dock in docks:
        if dock is not first[dock.spec.spot]:
            window.tabifyDockWidget(first[dock.spec.spot], dock)
        dock.show()
    for dock in first.values():
        dock.raise_()
    share_room(window, docks)


def share_room(window: QMainWindow, docks: Sequence[Dock]) -> None:
    """Gives each spot its usual size, which depends on the text size."""
    first = {dock.spec.spot: dock for dock in reversed(docks)}
    across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
    width, height = window.width(), window.height()
    left, right = (
        min(max(theme.now.px(own), width // least), width * most // 100)
        for own, least, most in ((256, 6, 22), (350, 4, 33))
    )
    window.resizeDocks([first["left"], first["main"], first["right"]], [left, width - left - right, right], across)
    window.resizeDocks([first["main"], first["below"]], [height * 58 // 100, height * 42 // 100], down)
    window.resizeDocks([first["right"], first["right-below"]], [height * 73 // 100, height * 27 // 100], down)


def rescue(docks: Sequence[Dock]) -> None:
    """Docks again any panel that floats where no monitor is."""
    screens = [screen.availableGeometry() for screen in QGuiApplication.screens()]
    for dock in docks:
        grip = QRect(dock.x(), dock.y(), dock.width(), 30)
        if dock.isFloating() and not any(screen.intersected(grip).width() > 60 for screen in screens):
            dock.setFloating(False)
