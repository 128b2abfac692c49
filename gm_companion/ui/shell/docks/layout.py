"""The arrangement of docks that the app comes with."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QTabWidget

from gm_companion.ui.core.panel import Spot
from gm_companion.ui.shell.docks.dock import Dock
from gm_companion.ui.widgets import theme

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_SHORT = 620
"""A window lower than this many pixels, at the usual text size, has no room for anything under the dice tray."""
_GRIP = QSize(60, 30)  # so much of a floating panel's header must be on a screen


def _groups(docks: Sequence[Dock], *, short: bool) -> dict[Spot, list[Dock]]:
    groups: dict[Spot, list[Dock]] = {}
    for dock in docks:
        spot = "below" if short and dock.spec.spot == "right-below" else dock.spec.spot
        groups.setdefault(spot, []).append(dock)
    return groups


def lay_out(window: QMainWindow, docks: Sequence[Dock]) -> None:
    window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
    window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
    for dock in docks:
        if window.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea:
            dock.setFloating(False)
            window.removeDockWidget(dock)
    groups = _groups(docks, short=window.height() < theme.now.px(_SHORT))
    first = {spot: group[0] for spot, group in groups.items()}
    window.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, first["left"])
    window.splitDockWidget(first["left"], first["main"], _ACROSS)
    window.splitDockWidget(first["main"], first["right"], _ACROSS)
    window.splitDockWidget(first["main"], first["below"], _DOWN)
    if "right-below" in first:
        window.splitDockWidget(first["right"], first["right-below"], _DOWN)
    for front, *others in groups.values():
        front.show()
        for dock in others:
            window.tabifyDockWidget(front, dock)
            dock.show()
    for dock in first.values():
        dock.raise_()
    _share_room(window, first)


def _share_room(window: QMainWindow, first: dict[Spot, Dock]) -> None:
    px = theme.now.px
    width, height = window.width(), window.height()
    # Each side column gets what its text needs, more on a wide screen, and at most a set share of a narrow one.
    left = min(max(px(256), width // 6), width * 22 // 100)
    right = min(max(px(350), width // 4), width * 33 // 100)
    window.resizeDocks([first["left"], first["main"], first["right"]], [left, width - left - right, right], _ACROSS)
    window.resizeDocks([first["main"], first["below"]], [height * 60 // 100, height * 40 // 100], _DOWN)
    if "right-below" in first:
        window.resizeDocks([first["right"], first["right-below"]], [height * 80 // 100, height * 20 // 100], _DOWN)


def is_stock(docks: Sequence[Dock]) -> bool:
    """Whether the GM has neither closed, floated nor regrouped any panel."""
    if any(dock.isHidden() or dock.isFloating() for dock in docks):
        return False
    return _are_tabbed_as(_groups(docks, short=False)) or _are_tabbed_as(_groups(docks, short=True))


def _are_tabbed_as(groups: dict[Spot, list[Dock]]) -> bool:
    return all(set(group[0].group()) == set(group) for group in groups.values())


def rescue(docks: Sequence[Dock]) -> None:
    """Docks again any panel that floats where no monitor is."""
    screens = [screen.availableGeometry() for screen in QGuiApplication.screens()]
    for dock in docks:
        header = QRect(dock.x(), dock.y(), dock.width(), _GRIP.height())
        can_be_dragged = any(screen.intersected(header).width() > _GRIP.width() for screen in screens)
        if dock.isFloating() and not can_be_dragged:
            dock.setFloating(False)
