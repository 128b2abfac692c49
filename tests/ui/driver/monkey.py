"""Clicks, types, drags, undoes and switches campaigns at random, with a person's two hands."""

import random

from PySide6.QtCore import QPoint, QThread, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from gm_companion.ui.shell.window import OPEN, first_window
from tests.ui.driver import audit
from tests.ui.driver.desk import Desk
from tests.ui.driver.hands import CTRL, PLAIN, SHIFT, mime_of, obstacle, part_in_view

# No slash or dot, so that nothing typed can name a file outside the test's own folder.
_WORDS = ("3", "-2", "+1", "5 4", "1 1", "10 10", "96 3", "14d", "2d6", "", "Oni", "鬼", "<b>&", '"', "next", "9" * 12)
_KEYS = (
    "Return",
    "Return",
    "Tab",
    "Shift+Backtab",
    "Escape",
    "Up",
    "Down",
    "Left",
    "Right",
    "Space",
    "Del",
    "F2",
    "Home",
)
_PLAY = ("F5", "F5", "F6", "F6", "F7", "F9", "Alt+1", "Alt+2", "Alt+3")


class Monkey:
    def __init__(self, desk, seed, campaigns):
        self.desk = desk
        self.random = random.Random(seed)
        self.campaigns = campaigns
        self.done = []
        # Qt's own menus and message boxes, such as a file dialog's, hold up whoever opened them until they close.
        self._rescue = QTimer(interval=50)
        self._rescue.timeout.connect(self._close_what_blocks)

    def _close_what_blocks(self):
        blocker = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if blocker and QThread.currentThread().loopLevel():
            blocker.close()

    def act(self):
        weights = {
            self.click_a_control: 12,
            self.click_anywhere: 4,
            self.use_a_menu: 2,
            self.type: 5,
            self.press_a_key: 4,
            self.press_a_shortcut: 3,
            self.play: 5,
            self.drag: 2,
            self.scroll: 1,
            self.undo: 1.5,
            self.switch_campaigns: 0.3,
        }
        (deed,) = self.random.choices(list(weights), list(weights.values()))
        if isinstance(QApplication.activeWindow(), QFileDialog):
            deed = self.leave
        elif QApplication.activePopupWidget():
            deed = self.random.choice((self.click_anywhere, self.click_anywhere, self.press_a_key, self.leave))
        elif self._dialogs() and self.random.random() < 0.12:
            deed = self.leave
        self.done.append(deed.__name__)
        self._rescue.start()
        deed()
        self._rescue.stop()
        self._find_the_window()

    def _find_the_window(self):
        if not OPEN:  # it has chosen Quit
            first_window(None)
        if self.desk.window is not OPEN[-1]:
            self.desk = Desk(OPEN[-1])

    def _dialogs(self):
        return [dialog for dialog in self.desk.window.findChildren(QDialog) if dialog.isVisible()]

    def _front(self):
        return QApplication.activePopupWidget() or next(reversed(self._dialogs()), self.desk.window)

    def _spot(self, widget):
        """A place on it that can be clicked, or None."""
        seen = part_in_view(widget)
        if seen.isEmpty():
            return None
        point = QPoint(self.random.randint(seen.left(), seen.right()), self.random.randint(seen.top(), seen.bottom()))
        return None if obstacle(widget, point) else point

    def _click(self, widget):
        if (point := self._spot(widget)) is None:
            return
        chance = self.random.random()
        if chance < 0.08 and not widget.isWindow():
            self.desk.double_click(widget, point)
        elif chance < 0.14:
            self.desk.right_click(widget, point)
        else:
            self.desk.click(widget, point, CTRL if chance > 0.95 else PLAIN)

    def click_a_control(self):
        in_view = [control for control in audit.controls(self._front()) if not part_in_view(control).isEmpty()]
        if in_view:
            self._click(self.random.choice(in_view))

    def click_anywhere(self):
        self._click(self._front())

    def use_a_menu(self):
        bar = self.desk.window.menuBar()
        point = bar.actionGeometry(self.random.choice(bar.actions())).center()
        if not obstacle(bar, point):
            self.desk.click(bar, point)

    def type(self):
        self.desk.type(self.random.choice(_WORDS) + self.random.choice(("", "\n")))

    def press_a_key(self):
        self.desk.keys(self.random.choice(_KEYS))

    def press_a_shortcut(self):
        bound = [action.shortcut().toString() for action in self.desk.session.actions.values()]
        self.desk.keys(self.random.choice([keys for keys in bound if keys]))

    def play(self):
        self.desk.keys(self.random.choice(_PLAY))

    def drag(self):
        dock = self.desk.window.docks["board"]
        if dock.in_sight and dock.panel:
            board = dock.panel.board
            tokens = [slot.center() for zone in board.areas for _, slot in board.tokens(zone)]
            start, end = self.random.choice([*tokens, self._spot(board)]), self._spot(board)
            if start and end and not obstacle(board, start):
                self.desk.drag(board, start, end, self.random.choice((PLAIN, PLAIN, SHIFT)))

    def scroll(self):
        if point := self._spot(self._front()):
            self.desk.wheel(self._front(), self.random.choice((-3, 3)), point)

    def undo(self):
        keys = self.random.choice(("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"))
        for _ in range(self.random.randint(1, 4)):
            self.desk.keys(keys)

    def switch_campaigns(self):
        bar = self.desk.window.turn_bar
        if point := self._spot(bar):
            self.desk.drop(mime_of(self.random.choice(self.campaigns)), bar, point)

    def leave(self):
        self.desk.keys("Escape")
