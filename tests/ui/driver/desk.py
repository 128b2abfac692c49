"""Works the app's window as a GM would. Every step here is made of clicks and keys from `Hands`."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMenu
from shiboken6 import isValid

from gm_companion.ui.shell.window import OPEN
from tests.play import Play
from tests.ui.driver.hands import PLAIN, Hands, describe


def _title(entry):
    return entry.text().replace("&&", "&")


class Desk(Hands):
    def __init__(self, window):
        self.window = window
        self.session = window.session
        self.play = Play(window.session.campaign)  # typed lines, for setting up and for reading the result
        window.activateWindow()
        self.settle()

    @property
    def home(self):
        return self.window if self.window in OPEN else next(reversed(OPEN), None)

    @property
    def notice(self):
        return self.window.notice.notice.text if self.window.notice.notice else ""

    def close_notice(self):
        if self.window.notice.isVisible():
            self.press(self.window.notice, "Close the notice")

    def id_of(self, name):
        scene = self.session.scene
        named = {scene.name(unit): id for id, unit in scene.units.items()}
        return (named | {zone.name: id for id, zone in scene.zones.items()})[name]

    def button(self, parent, text):
        self.settle()
        buttons = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
        found = [each for each in buttons if each.text() == text or each.accessibleName().startswith(text)]
        assert found, f"No {text!r} among {', '.join(map(describe, buttons))}."
        return found[0]

    def press(self, parent, text):
        self.click(self.button(parent, text))

    def discard(self, dialog):
        """Cancels a draft, and again if it warns of unsaved edits."""
        self.press(dialog, "Cancel")
        if isValid(dialog) and dialog.isVisible():
            self.press(dialog, "Cancel")

    def click_tab(self, tabs, title):
        index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
        self.click(tabs, tabs.tabRect(index).center())

    def row_point(self, view, row, column=0):
        """Scrolls a list to a row, and returns the middle of that cell in its viewport."""
        index = view.model().index(row, column)
        self.scroll_to(view.viewport(), lambda: view.visualRect(index))
        return (view.visualRect(index) & view.viewport().rect()).center()

    def click_row(self, view, row, column=0, modifiers=PLAIN):
        self.click(view.viewport(), self.row_point(view, row, column), modifiers)

    def pick(self, picker, text):
        """Opens a drop-down list, and clicks the entry of that text or else the first that begins so."""
        self.click(picker)
        names = [picker.itemText(index) for index in range(picker.count())]
        found = [name for name in names if name == text] or [name for name in names if name.startswith(text)]
        assert found, f"No {text!r} among {names}."
        row = names.index(found[0])
        view = picker.view()
        while row != (current := view.currentIndex().row()):  # a long list scrolls only as its rows are passed
            if view.viewport().rect().contains(view.visualRect(picker.model().index(row, 0))):
                break
            self.keys("Down" if row > current else "Up")
        # Qt takes a release near the press that opened the list for the end of that same click.
        self.point_at(view.viewport(), QPoint(2, 2))
        self.click_row(view, row)

    def menu_entries(self):
        """Those of the menu that is open."""
        self.settle()
        return [_title(entry) for entry in QApplication.activePopupWidget().actions() if not entry.isSeparator()]

    def click_entries(self, *texts):
        """In the menu that is open and then in its submenus, the first entry that begins with each text."""
        for text in texts:
            menu = QApplication.activePopupWidget()
            assert isinstance(menu, QMenu), f"No menu is open for {text!r}."
            entries = [each for each in menu.actions() if _title(each) == text]
            entries += [each for each in menu.actions() if _title(each).startswith(text)]
            assert entries, f"No {text!r} among {self.menu_entries()}."
            self.click(menu, menu.actionGeometry(entries[0]).center())

    def open_menu(self, title):
        bar = self.window.menuBar()
        self.click(bar, bar.actionGeometry(next(each for each in bar.actions() if each.text() == title)).center())
        return QApplication.activePopupWidget()

    def from_menu(self, id, *texts):
        """Clicks the action with this id in the menu bar, and then those entries of its submenu."""
        menu = self.open_menu(next(action.menu for action in self.window.session.action_list if action.id == id))
        self.click(menu, menu.actionGeometry(self.session.actions[id]).center())
        self.click_entries(*texts)

    def panel(self, id):
        """Brings it forward from the View menu, unless it is in sight."""
        self.settle()
        if not self.window.docks[id].in_sight:
            self.from_menu(f"show-{id}")
        return self.window.docks[id].panel

    def float_or_dock(self, dock):
        """By the button in its header, or from the header's menu where there is no room for that."""
        name = f"Float or dock {dock.spec.title}"
        if any(each.isVisible() and each.accessibleName() == name for each in dock.findChildren(QAbstractButton)):
            self.press(dock.header, name)
        else:
            self.press(dock.header, "More tabs and tools")
            self.click_entries(name)

    def dialog(self, kind):
        self.settle()
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())

    def move_aside(self, dialog):
        """As by its title bar, onto the other monitor."""
        dialog.move(QApplication.screens()[-1].geometry().topLeft())
        self.settle()

    def choose_file(self, path):
        self.type(str(path), into=self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit"))
        if QApplication.activePopupWidget():  # the names that it could be completed to
            self.keys("Escape")
        self.keys("Return")

    def select(self, name):
        """Clicks a unit in the Roster."""
        roster = self.panel("roster").list
        self.click_row(roster, [row.card.name for row in roster.rows.rows].index(name))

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

    def choice(self, title, among=None):
        """The first of the tray's choices, or of those given, whose title begins so."""
        choices = among or self.panel("dice").page.choices
        return next(made for made in choices.buttons[: len(choices.choices)] if made.look.title.startswith(title))

    def choose(self, title):
        """Presses one of the tray's buttons."""
        self.click(self.choice(title))
