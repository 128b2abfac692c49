"""The card above the command bar in which refusals, trouble and answers are said. It never takes the focus."""

from collections.abc import Sequence
from functools import partial

from PySide6 import QtGui  # whole, since naming a class builds it, and launch needs none of these
from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QPlainTextEdit, QPushButton, QWidget

from gm_companion.model.names import brief
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import play_button, restyle, tool_button
from gm_companion.ui.widgets.text import label

_NEWS_MS = 10_000  # plain news clears itself, since it covers some of the window
_MARGIN = 12
_LEAST_ROOM = 420  # between the panels that it keeps clear of, for it to be narrowed to fit there
_TALLEST_INPUT = 60  # anything taller is a list or a page, which may be covered


class NoticeBox(QFrame):
    def __init__(self, session: Session, window: QMainWindow, *, keep_clear: Sequence[QWidget]) -> None:
        """It covers any of `keep_clear` only if it has nowhere else to go, and then the first of them last."""
        super().__init__(window)
        self._keep_clear = keep_clear
        self.session = session
        self.notice: Notice | None = None
        self.buttons: list[QPushButton] = []
        self.setObjectName("notice")
        self.hide()
        self._fade = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._fade.timeout.connect(lambda: self.say(None))
        session.noticed.connect(self.say)

    def _build(self) -> None:
        self.words = label(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.listing = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.listing.setAccessibleName("Answer")
        self.listing.setFont(QtGui.QFontDatabase.systemFont(QtGui.QFontDatabase.SystemFont.FixedFont))
        self.row = QHBoxLayout(self)
        self.row.addWidget(self.words, 1)
        self.row.addWidget(self.listing, 1)
        self.row.addWidget(tool_button("×", lambda: self.say(None), "Close the notice"))
        QtGui.QShortcut(QtGui.QKeySequence.StandardKey.Cancel, self, lambda: self.say(None))

    def say(self, notice: Notice | None) -> None:
        self.notice = notice
        self._fade.stop()
        if notice is None:
            self.hide()
            return
        if self.layout() is None:
            self._build()
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = [play_button(text, partial(self.take_offer, i)) for i, (text, _) in enumerate(notice.offers)]
        for index, made in enumerate(self.buttons):
            self.row.insertWidget(2 + index, made)
            made.show()
        self.words.setText("" if notice.verbatim else brief(notice.text, 900))
        self.words.setVisible(not notice.verbatim)
        self.listing.setPlainText(notice.text if notice.verbatim else "")
        self.listing.setVisible(notice.verbatim)
        restyle(self, refusal=notice.refusal)
        if self.buttons:
            self.buttons[0].setToolTip(self.session.actions["take-offer"].toolTip())
        if not (notice.refusal or notice.offers or notice.verbatim):
            self._fade.start()
        self.place()
        self.show()
        self.raise_()
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, brief(notice.text, 300)))

    def stay_on_top(self) -> None:
        if self.notice:
            QTimer.singleShot(0, self, self.raise_)  # once the dock has finished raising itself

    def take_offer(self, index: int = 0) -> None:
        notice = self.notice
        if notice and index < len(notice.offers):
            self.say(None)
            self.session.guarded(notice.offers[index][1])

    def place(self) -> None:
        window = self.parentWidget()
        if not (self.notice and window):
            return
        widest = min(window.width() - 2 * _MARGIN, theme.now.px(940))
        if self.notice.verbatim:
            lines = self.notice.text.count("\n") + 3
            width = widest
            height = min(window.height() // 2, lines * self.listing.fontMetrics().lineSpacing() + 20)
        else:
            room = self._room_between(window).width()
            if room >= theme.now.px(_LEAST_ROOM):
                widest = min(widest, room)
            buttons = sum(made.sizeHint().width() + 8 for made in self.buttons)
            width = min(widest, theme.now.font().width(self.words.text()) + buttons + theme.now.px(80))
            height = self.row.totalHeightForWidth(width)
        self.setGeometry(self._clear_spot(window, QSize(width, height)))

    def _kept_clear(self) -> list[QRect]:
        return [each.geometry() for each in self._keep_clear if not each.isWindow()]

    def _room_between(self, window: QWidget) -> QRect:
        """What the panels that it keeps clear of leave of the window's width."""
        room, middle = window.rect(), window.width() // 2
        for panel in self._kept_clear():
            if panel.right() < middle:
                room.setLeft(max(room.left(), panel.right()))
            elif panel.left() > middle:
                room.setRight(min(room.right(), panel.left()))
        return room.adjusted(_MARGIN, 0, -_MARGIN, 0)

    def _clear_spot(self, window: QWidget, size: QSize) -> QRect:
        """Under whatever the GM is working in, so that it is seen, but over neither the pointer nor an input in use."""
        px = theme.now.px
        pointer = window.mapFromGlobal(QtGui.QCursor.pos())
        focus = self._focused_rect(window)
        busy = [QRect(pointer - QPoint(_MARGIN, _MARGIN), QSize(2 * _MARGIN, 2 * _MARGIN))]
        if focus and focus.height() < px(_TALLEST_INPUT):
            busy.append(focus)

        if self.buttons and window.rect().contains(pointer):
            middle = pointer.x()
        elif focus and not self.buttons:
            middle = focus.center().x()
        else:
            middle = window.width() // 2
        rightmost = window.width() - size.width() - _MARGIN
        room = self._room_between(window)
        nearest = max(_MARGIN, min(middle - size.width() // 2, rightmost))
        between = (room.left(), room.right() - size.width() + 1) if size.width() <= room.width() else ()
        lefts = (nearest, *sorted(between, key=lambda left: abs(left - nearest)), _MARGIN, rightmost)
        tops = (window.height() - size.height() - px(44), px(80))  # just inside the bottom bar, then the top one
        spots = [QRect(QPoint(left, top), size) for top in tops for left in lefts]

        free = [spot for spot in spots if not any(map(spot.intersects, busy))] or spots
        panels = self._kept_clear()
        return min(free, key=lambda spot: [spot.intersects(panel) for panel in panels])

    def _focused_rect(self, window: QWidget) -> QRect | None:
        focus = window.focusWidget()
        if focus is None or self.isAncestorOf(focus):
            return None
        return QRect(window.mapFromGlobal(focus.mapToGlobal(QPoint())), focus.size())
