"""Where Tab goes: through a window's controls as they are read.

Qt's own order is that in which widgets were made, which means little where pages and rows are built on first use.
It also stops in docks that lie behind a tab, and on macOS it passes over buttons.
"""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QKeySequenceEdit,
    QLayout,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

ASIDE = "aside"
"""A property of controls that Tab reaches together, after the fields that they stand among."""


_WHOLE_CONTROLS = (QAbstractItemView, QAbstractSpinBox, QComboBox, QKeySequenceEdit, QLineEdit, QTabBar)
"""Each is one stop, whatever it is made of."""


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # `itemAt` would be simpler, but PySide keeps the wrappers that it returns after Qt has deleted their items.
    inner_layouts = [child for child in layout.children() if isinstance(child, QLayout)]
    candidates: list[QWidget | QLayout] = [*widgets, *inner_layouts]
    by_place = {layout.indexOf(item): item for item in candidates}
    by_place.pop(-1, None)  # which is the place of all that are not in this layout
    for place in sorted(by_place):
        item = by_place[place]
        if isinstance(item, QLayout):
            yield from _laid_out(item, widgets)
        else:
            yield item


def _shown_in(widget: QWidget) -> list[QWidget]:
    """Those in its layout, then any others."""
    children = widget.children()
    inside = [child for child in children if isinstance(child, QWidget) and child.isVisible() and not child.isWindow()]
    if len(inside) < 2:
        return inside
    layouts = [child for child in children if isinstance(child, QLayout)]
    placed = [child for layout in layouts for child in _laid_out(layout, inside)]
    return list(dict.fromkeys((*placed, *inside)))


def _in_order(groups: Iterable[QWidget]) -> Iterator[QWidget]:
    """Each that is shown, followed by all that is shown in it."""
    waiting = [group for group in groups if group.isVisible()][::-1]
    while waiting:
        widget = waiting.pop()
        yield widget
        if not isinstance(widget, _WHOLE_CONTROLS):
            waiting += reversed(_shown_in(widget))


def _takes_tab(widget: QWidget) -> bool:
    if Qt.FocusPolicy.TabFocus not in widget.focusPolicy() or not widget.isEnabled():
        return False
    # A container hands the focus to one of its controls, which is a stop of its own.
    return widget.focusProxy() is None or isinstance(widget, _WHOLE_CONTROLS)


def tab_stops(groups: Iterable[QWidget]) -> list[QWidget]:
    stops = list(filter(_takes_tab, _in_order(groups)))
    asides = [index for index, widget in enumerate(stops) if widget.property(ASIDE)]
    if asides:
        run = slice(asides[0], asides[-1] + 1)
        stops[run] = sorted(stops[run], key=lambda widget: bool(widget.property(ASIDE)))
    return stops


def _after(stops: list[QWidget], focus: QWidget | None) -> QWidget:
    """`focus` may be no stop itself: an editor that is open in a list, or a panel whose margin was clicked."""
    while focus is not None:
        if focus in stops:
            return stops[(stops.index(focus) + 1) % len(stops)]
        for stop in stops:
            if focus.isAncestorOf(stop):
                return stop
        focus = focus.parentWidget()
    return stops[0]


def move_focus(groups: Iterable[QWidget], *, forward: bool) -> bool:
    """What a window's `focusNextPrevChild` does. `groups` are all that it holds, in order."""
    stops = tab_stops(groups)
    if not stops:
        return False
    if not forward:
        stops.reverse()
    stop = _after(stops, QApplication.focusWidget())
    stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    reveal(stop)
    return True


def reveal(widget: QWidget) -> None:
    """Scrolls whatever holds it, so that it is in view."""
    outer = widget.parentWidget()
    while outer is not None:
        if isinstance(outer, QScrollArea):
            middle = widget.mapTo(outer.widget() or outer, widget.rect().center())
            outer.ensureVisible(middle.x(), middle.y(), widget.width() // 2 + 2, widget.height() // 2 + 6)
        outer = None if outer.isWindow() else outer.parentWidget()
