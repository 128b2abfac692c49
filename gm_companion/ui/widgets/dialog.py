"""What the dialogs share. None is modal, so play goes on behind them.

A dialog that gathers something and then does it has its verb and Cancel. One that saves as it goes, or only shows, has
Close. Escape and the title bar's cross do what Cancel or Close does.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import Item, button, column, row, scrolling
from gm_companion.ui.widgets.tab_order import move_focus, tab_stops
from gm_companion.ui.widgets.text import label

_MARGIN = 14
_ABOVE_FOOTER = 8
_SHARE_OF_SCREEN = 0.9  # the rest is for the title bar, whose size is not known until it is shown


def _screen_of(dialog: QWidget) -> QRect:
    """The usable area of its screen or, until it is shown, of its owner's."""
    owner = None if dialog.isVisible() else dialog.parentWidget()
    # Not `screen()`: PySide would tie the screen's wrapper to the widget, and delete it with the widget.
    screen = QGuiApplication.screenAt((owner or dialog).geometry().center()) or QGuiApplication.primaryScreen()
    return screen.availableGeometry()


def room_for(dialog: QWidget) -> QRect:
    """The area of its screen that a dialog may take."""
    screen = _screen_of(dialog)
    spare = round(screen.height() * (1 - _SHARE_OF_SCREEN))
    return screen.adjusted(8, spare * 3 // 4, -8, -spare // 4)


def _moved_into(room: QRect, place: QRect) -> QRect:
    left = max(room.left(), min(place.left(), room.right() + 1 - place.width()))
    top = max(room.top(), min(place.top(), room.bottom() + 1 - place.height()))
    return QRect(QPoint(left, top), place.size())


class _Body(QWidget):
    rearranged = Signal()

    def heightForWidth(self, width: int) -> int:
        """The least that will do, so that a list in it shrinks before the whole body scrolls."""
        layout = self.layout()
        return layout.totalMinimumHeightForWidth(width) if layout else -1

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.rearranged.emit()
        return super().event(event)


class Dialog(QDialog):
    usual_height = 0
    """At 100% text, for a dialog that can use more room than its controls ask for."""

    def __init__(self, parent: QWidget, title: str) -> None:
        self._fitted_at = 0  # the text size that it was last fitted to, or 0 before `present`
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # A window's shortcuts do not reach its dialogs, and F1 should.
        self.addActions([action for action in parent.window().actions() if action.objectName() == "explain"])
        self.error = label(role="error", wrap=True)
        self._footer = column(self.error, spacing=8)
        self.error.hide()

    def present(self, *items: Item, go: str = "", width: int = 420, extra: tuple[Item, ...] = ()) -> None:
        """Lays it out and shows it. With `go`, that button and Enter call `submit`.

        The items scroll if the screen cannot hold them. The buttons stay in sight.
        """
        self.close_button = button("Cancel" if go else "Close", self.cancel)
        buttons: list[Item] = [*extra, None, self.close_button]
        if go:
            self.go = button(go, self.submit, primary=True)
            self.go.setDefault(True)
            buttons.append(self.go)
        self._footer.addLayout(row(*buttons))
        self._footer.setContentsMargins(_MARGIN, 0, _MARGIN, _MARGIN)
        self._usual_width = width
        self._body = _Body()
        # From the outside in, since Qt restyles all that a widget holds each time that it gets a new parent.
        column(scrolling(self._body), self._footer, on=self, spacing=_ABOVE_FOOTER).setStretch(0, 1)
        self._items = column(*items, on=self._body, spacing=10)
        self._items.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 2)
        self.ensurePolished()
        self._fit(around=(self.parentWidget() or self).geometry().center())
        self._body.rearranged.connect(self._grow)
        self.show()
        tab_stops([self])[0].setFocus(Qt.FocusReason.TabFocusReason)

    def refuse(self, reason: str) -> None:
        """Says, above the buttons, why it was not done. An empty reason clears that."""
        self.error.setText(reason)
        self.error.setVisible(bool(reason))
        if self.isVisible():
            self._grow()

    def submit(self) -> None:
        self.accept()

    def cancel(self) -> None:
        self.reject()

    def _size_at(self, width: int) -> QSize:
        """What shows everything, at that width or more, as far as the screen allows."""
        room = room_for(self).size()
        least = max(self._items.totalMinimumSize().width(), self._footer.minimumSize().width())
        width = min(max(width, least), room.width())
        height = _ABOVE_FOOTER
        for layout in (self._items, self._footer):
            height += layout.heightForWidth(width) if layout.hasHeightForWidth() else layout.sizeHint().height()
        return QSize(width, min(theme.now.px(self.usual_height) or height, room.height()))

    def _fit(self, around: QPoint) -> None:
        self._fitted_at = theme.now.size
        self._needed = self._size_at(theme.now.px(self._usual_width))
        place = QRect(QPoint(), self._needed)
        place.moveCenter(around)
        self._settle_at(place)

    def _settle_at(self, place: QRect) -> None:
        """Wholly over its owner, if it is there and fits, and in any case wholly on the screen."""
        owner = (self.parentWidget() or self).geometry() & _screen_of(self)
        fits = owner.contains(place.center()) and owner.size().expandedTo(place.size()) == owner.size()
        self.setGeometry(_moved_into(owner if fits else room_for(self), place))

    def _grow(self) -> None:
        """Makes room for something new, such as a refusal. Otherwise the size and place that the GM gave it stay."""
        before = self._needed
        self._needed = self._size_at(theme.now.px(self._usual_width))
        size = self.size().expandedTo(self._needed)
        if self._needed != before and size != self.size():
            self._settle_at(QRect(self.geometry().topLeft(), size))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._fitted_at not in (0, theme.now.size):
            self._fitted_at = theme.now.size
            # Once its controls have taken the new text size too.
            QTimer.singleShot(0, self, lambda: self._fit(around=self.geometry().center()))

    def focusNextPrevChild(self, next: bool) -> bool:  # noqa: FBT001
        return move_focus([self], forward=next)


def open_once(window: QWidget, kind: type[Dialog], make: Callable[[], object]) -> None:
    """For a dialog of which a second would only repeat the first. One that is open comes forward instead."""
    for dialog in window.findChildren(kind):
        if dialog.isVisible():
            dialog.raise_()
            dialog.activateWindow()
            return
    make()
