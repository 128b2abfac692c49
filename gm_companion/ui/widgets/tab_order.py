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
    parts: list[QWidget | QLayout] = [*widgets, *(inner for inner in layout.children() if isinstance(inner, QLayout))]
    places = {layout.indexOf(part): part for part in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else (part,)


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    """It and the widgets in it that are shown: those in its layout, then any others."""
    if not widget.isVisible():
        return
    yield widget
    if isinstance(widget, _WHOLE_CONTROLS):
        return
    children = widget.children()
    inside = [child for child in children if isinstance(child, QWidget) and not child.isWindow()]
    placed = [each for layout in children if isinstance(layout, QLayout) for each in _laid_out(layout, inside)]
    for child in dict.fromkeys((*placed, *inside)):
        yield from _in_order(child)


def _takes_tab(widget: QWidget) -> bool:
    # A container hands the focus to one of its controls, which is a stop of its own.
    is_container = widget.focusProxy() is not None and not isinstance(widget, _WHOLE_CONTROLS)
    return widget.isEnabled() and bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not is_container


def tab_stops(parts: Iterable[QWidget]) -> list[QWidget]:
    stops = [widget for part in parts for widget in _in_order(part) if _takes_tab(widget)]
    if asides := [index for index, widget in enumerate(stops) if widget.property(ASIDE)]:
        run = slice(asides[0], asides[-1] + 1)
        stops[run] = sorted(stops[run], key=lambda widget: bool(widget.property(ASIDE)))
    return stops


def _after(stops: list[QWidget], focus: QWidget | None) -> QWidget:
    """`focus` may be no stop itself: an editor that is open in a list, or a panel whose margin was clicked."""
    while focus is not None:
        if focus in stops:
            return stops[(stops.index(focus) + 1) % len(stops)]
        if inside := next((stop for stop in stops if focus.isAncestorOf(stop)), None):
            return inside
        focus = focus.parentWidget()
    return stops[0]


def move_focus(parts: Iterable[QWidget], *, forward: bool) -> bool:
    """What a window's `focusNextPrevChild` does. `parts` are all that it holds, in order."""
    stops = tab_stops(parts)
    if not stops:
        return False
    if forward:
        stop, reason = _after(stops, QApplication.focusWidget()), Qt.FocusReason.TabFocusReason
    else:
        stop, reason = _after(stops[::-1], QApplication.focusWidget()), Qt.FocusReason.BacktabFocusReason
    stop.setFocus(reason)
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
