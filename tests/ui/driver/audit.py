"""What every panel, page and dialog must do for a person. Each audit yields its faults in words."""

import re
from collections import Counter
from unittest import mock

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QCheckBox,
    QComboBox,
    QKeySequenceEdit,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QSpinBox,
    QTabBar,
    QTextEdit,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid

from gm_companion.ui.shell.docks.dock import Dock
from gm_companion.ui.shell.docks.header import Header
from gm_companion.ui.widgets import paint, theme
from tests.ui.driver.hands import SHIFT, ancestors, describe, obstacle, part_in_view

_COMPOUND = (QAbstractItemView, QComboBox, QKeySequenceEdit, QLineEdit, QSpinBox, QTabBar)
_TEXTS = (QLineEdit, QPlainTextEdit, QTextEdit)
_MOST_TABS = 400


def _is_control(widget):
    if any(isinstance(outer, _COMPOUND) for outer in ancestors(widget)):
        return False
    if isinstance(widget, (QAbstractButton, *_COMPOUND, *_TEXTS)):
        return True
    takes_focus = widget.focusPolicy() != Qt.FocusPolicy.NoFocus
    return takes_focus and not widget.focusProxy() and not isinstance(widget, Dock)


def shown(root, kind=QWidget):
    return [each for each in root.findChildren(kind) if each.isVisible() and each.window() is root.window()]


def controls(root):
    return [each for each in shown(root) if each.isEnabled() and _is_control(each)]


def is_field(control):
    return isinstance(control, (QSpinBox, *_TEXTS)) and not control.isReadOnly()


def spoken(widget, what=QAccessible.Text.Name):
    return QAccessible.queryAccessibleInterface(widget).text(what)


def _spoken_name(control):
    """On Linux a drop-down list gives its value as its name, and is named by the label that it is tied to."""
    if not isinstance(control, QComboBox):
        return spoken(control)
    labels = QAccessible.queryAccessibleInterface(control).relations(QAccessible.RelationFlag.Label)
    return next((label.text(QAccessible.Text.Name) for label, _ in labels), "")


def names(root):
    for control in controls(root):
        if not any(letter.isalnum() for letter in _spoken_name(control)):
            yield f"{describe(control)} has no accessible name"
    for widget in shown(root):
        if re.search("</?[a-z]+>|&[a-z]+;", spoken(widget, QAccessible.Text.Description)):
            yield f"{describe(widget)} has markup in its description"
    twins = Counter(_spoken_name(each) for each in controls(root) if is_field(each) or isinstance(each, QComboBox))
    yield from (f"{count} fields are called {name!r}" for name, count in twins.items() if name and count > 1)


def _painted_short(widget):
    """The words that a widget which paints itself has no room for."""
    short = []
    paint_text = paint.text

    def watch(painter, rect, words, font, colour, *, align=paint.LEFT):
        if (
            align != paint.WRAPPED
            and font.metrics.elidedText(words, Qt.TextElideMode.ElideRight, rect.width()) != words
        ):
            short.append(words)
        paint_text(painter, rect, words, font, colour, align=align)

    with mock.patch.object(paint, "text", watch):
        widget.grab()
    return short


def _words_cut_off(widget):
    if isinstance(widget, QTabBar):
        shown_tabs = filter(widget.isTabVisible, range(widget.count()))
        rects = {widget.tabText(index): widget.tabRect(index) for index in shown_tabs}
        width = widget.fontMetrics().horizontalAdvance
        return [
            text for text, rect in rects.items() if rect.width() < width(text) + 4 or rect.right() >= widget.width()
        ]
    if isinstance(widget, QPushButton | QToolButton | QCheckBox | QRadioButton) and widget.text():
        text = widget.text().replace("&&", "&")
        # Beside its words a button has only padding, which may be squeezed. A box needs all that it asks for.
        if isinstance(widget, QCheckBox | QRadioButton):
            least = widget.sizeHint().width() - 2
        else:
            least = widget.fontMetrics().horizontalAdvance(text) + 4
        return [text] if widget.width() < least or widget.height() < widget.fontMetrics().height() - 2 else []
    if isinstance(widget, QLabel) and not widget.toolTip():
        low = widget.wordWrap() and widget.height() < widget.heightForWidth(widget.width()) - 2
        narrow = not widget.wordWrap() and widget.width() < widget.sizeHint().width() - 2
        return [widget.text()] if widget.text() and (low or narrow) else []
    return _painted_short(widget) if isinstance(widget, QAbstractButton | Header) else []


def labels(root):
    for widget in shown(root):
        for words in _words_cut_off(widget):
            yield f"{words!r} is cut off on a {type(widget).__name__}"
    for area in shown(root, QScrollArea):
        if area.horizontalScrollBar().maximum():
            yield f"{describe(area.widget())} is {area.horizontalScrollBar().maximum()} pixels too wide"


def _finish_layouts():
    """A change of size climbs one nested form in each turn of the event loop."""
    for _ in range(12):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def by_mouse(desk, control):
    _finish_layouts()
    desk.scroll_to(control)
    seen = part_in_view(control)
    if isinstance(control, QAbstractScrollArea) or control.height() > theme.now.px(100):
        if seen.width() < theme.now.px(56) or seen.height() < theme.now.px(24):
            yield f"{describe(control)} is a sliver of {seen.width()} by {seen.height()}"
    elif seen != control.rect() or min(seen.width(), seen.height()) < 12:
        yield f"{describe(control)} is clipped to {seen.width()} by {seen.height()}"
    if not seen.isEmpty() and (reason := obstacle(control, seen.center())):
        yield f"{describe(control)} cannot be clicked: {reason}"


def _are_rivals(one, other):
    """Tab stops at the chosen one of a set of buttons, and the arrows go to the rest."""
    if not (isinstance(one, QAbstractButton) and isinstance(other, QAbstractButton)):
        return False
    if one.group():
        return one.group() is other.group()
    return one.autoExclusive() and other.autoExclusive() and one.parent() is other.parent()


def by_tab(desk, root, wanted):
    """Presses Tab until the focus has been all the way through `root`."""
    reached = []
    entered = False
    for _ in range(_MOST_TABS):
        desk.keys("Tab")
        focus = QApplication.focusWidget()
        if reached and focus is reached[-1]:  # a page of text stops at each of its links
            continue
        if focus in reached or (not root.isAncestorOf(focus) and entered and set(wanted) <= set(reached)):
            break
        reached.append(focus)
        entered |= root.isAncestorOf(focus)
        if part_in_view(focus).isEmpty():
            yield f"Tab stops out of sight, on {describe(focus)}"
    for control in filter(isValid, wanted):
        if control.isVisible() and not any(
            control.isAncestorOf(each) or _are_rivals(control, each) for each in reached
        ):
            yield f"Tab does not reach {describe(control)}"


def text_of(field):
    return field.toPlainText() if isinstance(field, QPlainTextEdit | QTextEdit) else field.text()


def _probe(field):
    """Something that the field does not hold now."""
    if isinstance(field, QSpinBox):
        return str(next(each for each in (3, 2, field.maximum()) if each != field.value() and each <= field.maximum()))
    return next((digit for digit in "3456" if digit not in text_of(field)), "73")


def takes_typing(desk, field):
    if isinstance(field, _TEXTS):
        words = QMimeData()
        words.setData("text/plain", b"7")
        if desk.drop(words, field, part_in_view(field).center(), SHIFT) == Qt.DropAction.MoveAction:
            yield f"{describe(field)} takes a drop as a move"
    probe = _probe(field)
    desk.click(field, part_in_view(field).center())
    if not field.hasFocus():
        yield f"A click on {describe(field)} leaves the focus on {describe(QApplication.focusWidget())}"
        return
    desk.keys("Ctrl+A")
    desk.type(probe)
    if QApplication.activePopupWidget():
        desk.keys("Escape")
    desk.keys("Shift+Backtab")
    if isValid(field) and probe not in text_of(field):
        yield f"{describe(field)} holds {text_of(field)!r} after {probe!r} was typed"
