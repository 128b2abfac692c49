"""Works the real window as a GM would: by clicks, drags and keys."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.play import Play

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Desk:
    def __init__(self, window):
        self.window = window
        self.session = window.session
        self.play = Play(window.session.table)  # typed lines, for setting up and for reading the result
        self.focus(window)

    @staticmethod
    def settle():
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def focus(self, widget):
        widget.activateWindow()
        self.settle()
        widget.setFocus()
        self.settle()

    def panel(self, key):
        panel = self.window.open_panel(key)
        self.settle()
        return panel

    def dialog(self, kind):
        self.settle()
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())

    @property
    def notice(self):
        return self.window.notice.notice.text if self.window.notice.notice else ""

    def id_of(self, name):
        scene = self.session.scene
        named = {scene.name(unit): id for id, unit in scene.units.items()}
        return (named | {zone.name: id for id, zone in scene.zones.items()})[name]

    def trigger(self, action):
        self.session.actions[action].trigger()
        self.settle()

    def click(self, widget, point=None, modifiers=PLAIN):
        self.settle()
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, modifiers, point or widget.rect().center())
        self.settle()

    def button(self, parent, text):
        self.settle()
        buttons = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
        return next(each for each in buttons if each.text() == text or each.accessibleName().startswith(text))

    def press(self, parent, text):
        self.click(self.button(parent, text))

    def keys(self, *sequences):
        """Each, such as "Ctrl+Z", goes to whatever has the focus."""
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text, into=None):
        """With `into`, it replaces what that field holds."""
        if into:
            self.focus(into)
            self.keys("Ctrl+A", "Backspace")
        for letter in text:
            target = QApplication.focusWidget()
            QTest.sendKeyEvent(QTest.KeyAction.Click, target, Qt.Key.Key_unknown, letter, PLAIN)
        self.settle()

    @property
    def board(self):
        return self.panel("board").board

    def token(self, name):
        unit = self.session.scene.units[self.id_of(name)]
        return next(slot.center() for card, slot in self.board.tokens(unit.zone) if card.id == unit.id)

    def zone(self, name):
        """A point on its title, clear of tokens."""
        rect = self.board.rects[self.id_of(name)]
        return rect.adjusted(0, 0, 0, 24 - rect.height()).center()

    def click_token(self, name):
        self.click(self.board, self.token(name))

    def drag(self, start, end, modifiers=PLAIN, *, drop=True):
        QTest.mousePress(self.board, LEFT, modifiers, start)
        QTest.mouseMove(self.board, (start + end) / 2)
        QTest.mouseMove(self.board, end)
        if drop:
            QTest.mouseRelease(self.board, LEFT, modifiers, end)
        self.settle()

    def choose(self, title):
        """Presses one of the tray's buttons."""
        self.click(self.panel("dice").page.choices.button(title))
