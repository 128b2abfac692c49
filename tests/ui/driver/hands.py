"""A mouse and a keyboard.

Their events enter at a top-level window, as the system's do, so Qt itself decides which widget is hit and which has
the focus. A place that a person could not click raises `OutOfReach`.
"""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, Qt, QUrl
from PySide6.QtGui import (
    QCursor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeySequence,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMenu

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier
_MOST_NOTCHES = 300


class OutOfReach(AssertionError):
    """The place is hidden, clipped, covered or off the screen."""


def describe(widget):
    if widget is None:
        return "nothing"
    text = widget.accessibleName() or widget.property("text") or widget.windowTitle() or widget.objectName()
    return f"{type(widget).__name__} {text!r}"


def ancestors(widget):
    """Those in its own window, nearest first."""
    while not widget.isWindow():
        widget = widget.parentWidget()
        yield widget


def part_in_view(widget):
    """What the widgets around it do not clip away, in its own coordinates."""
    seen = widget.rect()
    for outer in ancestors(widget):
        seen &= QRect(widget.mapFrom(outer, QPoint()), outer.size())
    return seen


def _windows_over(window):
    """A window manager keeps these above it."""
    for other in QApplication.topLevelWidgets():
        owner = other.parentWidget()
        is_tip = other.windowType() == Qt.WindowType.ToolTip
        if other.isVisible() and owner and owner.window() is window and not is_tip:
            yield other
            yield from _windows_over(other)


def _is_among_open_menus(window):
    popup = QApplication.activePopupWidget()
    return popup is None or popup is window or (isinstance(popup, QMenu) and isinstance(window, QMenu))


def obstacle(widget, point):
    """Why a click there would not reach the widget. Empty if it would."""
    if not widget.isVisible():
        return "it is hidden"
    window = widget.window()
    on_screen = widget.mapToGlobal(point)
    if not part_in_view(widget).contains(point):
        return "it is clipped or scrolled out of view"
    if QApplication.screenAt(on_screen) is None:
        return "it is off the screen"
    if not _is_among_open_menus(window):
        return f"{describe(QApplication.activePopupWidget())} is open"
    modal = QApplication.activeModalWidget()
    if modal and modal is not window and window not in _windows_over(modal):
        return f"{describe(modal)} is modal"
    for other in _windows_over(window):
        if other.frameGeometry().contains(on_screen):
            return f"{describe(other)} covers it"
    hit = window.childAt(window.mapFromGlobal(on_screen)) or window
    if hit is not widget and not widget.isAncestorOf(hit):
        return f"{describe(hit)} covers it"
    return ""


def _focus_window():
    window = QApplication.focusWindow()
    assert window, "No window has the keyboard."
    return window


def _key_of(letter):
    if letter == "\n":
        return Qt.Key.Key_Return
    return Qt.Key(ord(letter.upper())) if letter.isascii() and letter.isprintable() else Qt.Key.Key_unknown


def mime_of(*paths):
    """What a file manager hands over when these files are dragged."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    return data


class Hands:
    """A `point` is in the widget's own coordinates, and is its middle unless given."""

    home = None
    """The window that becomes active again when a dialog closes."""

    def settle(self):
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        active = QApplication.focusWindow()
        if (active is None or not active.isVisible()) and (successor := self._next_active()):
            successor.activateWindow()
            QApplication.processEvents()

    def _next_active(self):
        """There is no window manager here to choose one."""
        home = self.home
        if home is None:
            return None
        dialogs = [each for each in _windows_over(home) if each.windowType() == Qt.WindowType.Dialog]
        return QApplication.activeModalWidget() or (dialogs[-1] if dialogs else home)

    def point_at(self, widget, point=None):
        """Moves the pointer there. Returns the window under it, and the place in that window."""
        self.settle()
        point = widget.rect().center() if point is None else point
        if reason := obstacle(widget, point):
            raise OutOfReach(f"{describe(widget)} cannot be clicked at {point.toTuple()}: {reason}.")
        # PySide takes a window's handle to be deleted once nothing in Python refers to the window.
        self._window_under_pointer = window = widget.window()
        place = widget.mapTo(window, point)
        QCursor.setPos(widget.mapToGlobal(point))
        # A menu that opens under the pointer takes no click until it has seen the pointer move for a while.
        if isinstance(window, QMenu):
            for _ in range(4):
                QTest.mouseMove(window.windowHandle(), place)
                QTest.mouseMove(window.windowHandle(), place - QPoint(1, 0))
        QTest.mouseMove(window.windowHandle(), place)
        return window.windowHandle(), place

    def _reach(self, widget, point):
        handle, place = self.point_at(widget, point)
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not widget.window():
            widget.activateWindow()  # as a window manager does on a click
            self.settle()
        return handle, place

    def click(self, widget, point=None, modifiers=PLAIN, button=LEFT):
        handle, place = self._reach(widget, point)
        QTest.mouseClick(handle, button, modifiers, place)
        self.settle()

    def click_beside_list(self, widget):
        """While a list of suggestions is open, the window system gives it every click."""
        listed = QApplication.activePopupWidget()
        place = listed.mapFromGlobal(widget.mapToGlobal(widget.rect().center()))
        assert not listed.rect().contains(place)
        QTest.mouseClick(listed.windowHandle(), LEFT, PLAIN, place)
        self.settle()

    def click_again(self):
        """Wherever the pointer was left, on whatever is there now."""
        under = QApplication.widgetAt(QCursor.pos())
        self.click(under, under.mapFromGlobal(QCursor.pos()))

    def right_click(self, widget, point=None):
        self.click(widget, point, button=RIGHT)

    def double_click(self, widget, point=None):
        handle, place = self._reach(widget, point)
        QTest.mouseDClick(handle, LEFT, PLAIN, place)
        self.settle()

    def drag(self, widget, start, end, modifiers=PLAIN, *, drop=True):
        """Without `drop` the button stays down until `let_go`."""
        handle, first = self._reach(widget, start)
        last = first + end - start
        QTest.mousePress(handle, LEFT, modifiers, first)
        for place in ((first + last) / 2, last):
            QTest.mouseEvent(QTest.MouseAction.MouseMove, handle, Qt.MouseButton.NoButton, modifiers, place)
        self._held = handle, modifiers, last
        self.settle()
        if drop:
            self.let_go()

    def let_go(self):
        handle, modifiers, place = self._held
        QTest.mouseRelease(handle, LEFT, modifiers, place)
        self.settle()

    def drop(self, data, widget, point=None, modifiers=PLAIN):
        """Drags data in and lets go. Returns what its source is told became of it; Shift proposes a move."""
        handle, place = self.point_at(widget, point)
        allowed = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        entering = QDragEnterEvent(QPointF(place), allowed, data, LEFT, modifiers)
        QApplication.sendEvent(handle, entering)
        hovering = QDragMoveEvent(QPointF(place), allowed, data, LEFT, modifiers)
        if entering.isAccepted():  # Qt carries the answer over from one event to the next
            hovering.setDropAction(entering.dropAction())
            hovering.accept()
        QApplication.sendEvent(handle, hovering)
        if not hovering.isAccepted():
            QApplication.sendEvent(handle, QDragLeaveEvent())
            return Qt.DropAction.IgnoreAction
        dropping = QDropEvent(QPointF(place), allowed, data, LEFT, modifiers)
        QApplication.sendEvent(handle, dropping)
        self.settle()
        return dropping.dropAction() if dropping.isAccepted() else Qt.DropAction.IgnoreAction

    def wheel(self, widget, notches, point=None, *, sideways=False):
        """Positive notches scroll towards the end. A touchpad gives parts of one."""
        handle, place = self.point_at(widget, point)
        angle = round(-120 * notches)
        turn = QPoint(angle, 0) if sideways else QPoint(0, angle)
        where = QPointF(place), QPointF(handle.mapToGlobal(place))
        phase = Qt.ScrollPhase.NoScrollPhase
        inverted = False
        event = QWheelEvent(*where, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, inverted)
        QApplication.sendEvent(handle, event)
        self.settle()

    def scroll_to(self, widget, wanted=None):
        """Turns the wheel over each scroll bar around the widget, until it is in view or they go no further.

        `wanted` is a function that gives the rectangle to be seen, such as a row's, where that is not the whole widget.
        """
        self.settle()
        areas = [each for each in ancestors(widget) if isinstance(each, QAbstractScrollArea)]
        for area in areas:
            for bar in (area.verticalScrollBar(), area.horizontalScrollBar()):
                if bar.isVisible():
                    self._scroll_along(bar, area.viewport(), widget, wanted or widget.rect)
        return widget

    def _scroll_along(self, bar, viewport, widget, wanted):
        sideways = bar.orientation() == Qt.Orientation.Horizontal
        for _ in range(_MOST_NOTCHES):
            rect = wanted().translated(widget.mapTo(viewport, QPoint()))
            start, length = (rect.x(), rect.width()) if sideways else (rect.y(), rect.height())
            room = viewport.width() if sideways else viewport.height()
            before = -start  # how far it sticks out at each end
            after = start + length - room
            if (before > 0) == (after > 0):  # it is all in view, or it fills the view
                return
            if part_in_view(bar).isEmpty():
                self.scroll_to(bar)
            pixels = after + 1 if after > 0 else -before - 1
            value = bar.value()
            per_notch = QApplication.wheelScrollLines() * bar.singleStep()
            self.wheel(bar, pixels / per_notch, part_in_view(bar).center(), sideways=sideways)
            if bar.value() == value and value in (bar.minimum(), bar.maximum()):
                return

    def strike(self, key, text="", modifiers=PLAIN):
        """One key, with the text that the keyboard's layout makes of it."""
        if not QApplication.focusWindow():  # the last key closed a dialog
            self.settle()
        QTest.sendKeyEvent(QTest.KeyAction.Click, _focus_window(), key, text, modifiers)

    def keys(self, *sequences):
        """Each, such as "Ctrl+Z", goes to whatever has the focus."""
        self.settle()
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            QTest.keyClick(_focus_window(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text, into=None):
        """To whatever has the focus. With `into`, it first clicks that field and erases what it holds."""
        if into:
            self.click(into)
            focus = QApplication.focusWidget()
            assert focus is into or into.isAncestorOf(focus), f"{describe(focus)} has the focus, not {describe(into)}."
            self.keys("Ctrl+A", "Backspace")
        self.settle()
        for letter in text:
            self.strike(_key_of(letter), "\r" if letter == "\n" else letter)
        self.settle()

    def compose(self, unfinished, finished=""):
        """What an input method sends while a syllable is being put together."""
        event = QInputMethodEvent(unfinished, [])
        event.setCommitString(finished)
        QApplication.sendEvent(QApplication.focusObject(), event)
        self.settle()
