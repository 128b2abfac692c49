"""Finds every panel, page and dialog by pressing all that can be pressed, and audits what it finds."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMenu, QSpinBox, QTabBar
from shiboken6 import isValid

from gm_companion.ui.core.unsaved import UnsavedText
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.shell.palette.view import Palette
from gm_companion.ui.shell.unsaved_dialog import UnsavedDialog
from tests.ui.driver import audit
from tests.ui.driver.hands import OutOfReach, describe, part_in_view

_ROSTER = "Name\tSide\nScout\tenemy\nGuide\t\n"
"""On the clipboard, so that pasting opens the import preview."""
_LEAVES_THE_WINDOW = ("quit", "recent", "display")


class Crawler:
    def __init__(self, desk):
        self.desk = desk
        self.faults = {}  # each, with where it was first seen
        self.dialogs_seen = set()
        self.audited = set()
        self._pressed = set()
        self._visiting = []  # the dialogs that are being explored, each opened from the one before
        self._step = desk.session.campaign.file.step

    def report(self):
        return [f"{where}: {fault}" for fault, where in self.faults.items()]

    def _note(self, where, faults):
        try:
            for fault in faults:
                self.faults.setdefault(fault, where)
        except OutOfReach as fault:
            self.faults.setdefault(str(fault), where)

    def _put_back(self):
        """Undoes whatever the crawl has done to the campaign."""
        desk = self.desk
        desk.window.flush()
        while desk.session.campaign.file.step > self._step:
            desk.play("undo")
        while desk.session.campaign.file.step < self._step:
            desk.play("redo")
        desk.session.noticed.emit(None)
        desk.settle()

    def audit(self, root, where):
        """All of it for room and names, and each control that is new for the mouse, Tab and typing."""
        self.desk.settle()
        self._step = self.desk.session.campaign.file.step
        new = [control for control in audit.controls(root) if control not in self.audited]
        self.audited.update(new)
        self._audit_reach(root, where, new)
        for field in filter(audit.is_field, new):
            if isValid(field) and field.isVisible():
                self._note(where, self._try_field(field))

    def _audit_reach(self, root, where, controls):
        self._note(where, audit.names(root))
        self._note(where, audit.labels(root))
        for control in controls:
            self._note(where, audit.by_mouse(self.desk, control))
        if controls:
            self._note(where, audit.by_tab(self.desk, root, controls))

    def _try_field(self, field):
        desk = self.desk
        before = audit.text_of(field)
        desk.scroll_to(field)
        yield from audit.takes_typing(desk, field)
        self._put_back()
        if isValid(field) and field.isVisible() and audit.text_of(field) != before:
            QApplication.clipboard().setText(
                before.removeprefix(field.prefix()) if isinstance(field, QSpinBox) else before
            )
            desk.scroll_to(field)
            desk.click(field, part_in_view(field).center())
            desk.keys("Ctrl+A", "Ctrl+V" if before else "Backspace", "Shift+Backtab")
            self._put_back()

    def explore(self, root, where, body=None):
        """Audits it, then each of its pages, and then whatever the buttons in its `body` bring up."""
        self.audit(root, where)
        self._press_buttons(root, where, body or root)
        for tabs in audit.shown(root, QTabBar) if isValid(root) else ():
            if tabs in self._pressed:
                continue
            self._pressed.add(tabs)
            for index in [*range(1, tabs.count()), 0]:
                if isValid(tabs) and tabs.isVisible():
                    self.desk.click(self.desk.scroll_to(tabs), tabs.tabRect(index).center())
                    self.explore(root, f"{where} > {tabs.tabText(index)}", body)

    def _unpressed(self, root, body):
        closers = (getattr(root, "go", None), getattr(root, "close_button", None)) if root.isWindow() else ()
        for button in audit.shown(body, QAbstractButton):
            # "Remove condition 2" and "Add modifier, condition 1" each stand for all of their twins.
            words = audit.spoken(button).rstrip("0123456789 ").split(",")[0]
            name = type(root), root.objectName(), words
            if name not in self._pressed and button.isEnabled() and button not in closers:
                self._pressed.add(name)
                return button
        return None

    def _press_buttons(self, root, where, body):
        while isValid(root) and (button := self._unpressed(root, body)):
            try:
                self._press(root, where, button)
            except OutOfReach as fault:
                self._note(where, [str(fault)])

    def _press(self, root, where, button):
        desk = self.desk
        step = desk.session.campaign.file.step
        was_checked = button.isChecked()
        pages = {tabs: tabs.currentIndex() for tabs in audit.shown(root, QTabBar)}
        where = f"{where} > {audit.spoken(button)}"
        desk.click(desk.scroll_to(button), _handle(button))
        if isinstance(QApplication.activePopupWidget(), QMenu):
            self._try_menu(root, where, button)
        self._follow(root, where)
        if isValid(button) and button.isVisible() and button.isChecked() != was_checked:
            desk.click(desk.scroll_to(button), _handle(button))
        self._step = step
        self._put_back()
        if isValid(root):  # a button such as Delete closes its dialog
            self._return_to(root, pages)

    def _try_menu(self, root, where, button):
        """In a dialog, its first entry, which adds a row. In a panel, each that leads to a dialog."""
        desk = self.desk
        entries = desk.menu_entries()
        wanted = entries[:1] if root.isWindow() else [entry for entry in entries if entry.endswith("…")]
        for entry in wanted:
            if not QApplication.activePopupWidget():
                desk.click(button)
            desk.click_entries(entry)
            while root.isWindow() and isinstance(QApplication.activePopupWidget(), QMenu):  # it was a submenu
                desk.click_entries(desk.menu_entries()[0])
            self._follow(root, f"{where} > {entry}")
        while QApplication.activePopupWidget():
            desk.keys("Escape")

    def _follow(self, root, where):
        """Looks at what a press has brought up."""
        desk = self.desk
        desk.session.noticed.emit(None)
        if desk.window.findChild(Palette):
            desk.keys("Escape")
        for dialog in desk.window.findChildren(QDialog):
            if isValid(dialog) and dialog.isVisible() and dialog not in (root, *self._visiting):
                self._visit_dialog(dialog, where)
        in_sight = root and isValid(root) and not part_in_view(root).isEmpty()
        if in_sight and any(control not in self.audited for control in audit.controls(root)):
            self.audit(root, where)

    def _return_to(self, root, pages):
        if not root.isWindow():
            self.desk.panel(root.objectName())
        for tabs, index in pages.items():
            if isValid(tabs) and tabs.isVisible() and tabs.currentIndex() != index:
                self.desk.click(self.desk.scroll_to(tabs), tabs.tabRect(index).center())

    def _visit_dialog(self, dialog, where):
        kind = type(dialog), len(audit.controls(dialog))
        if not isinstance(dialog, QFileDialog) and kind not in self._pressed:
            self._pressed.add(kind)
            self.dialogs_seen.add(type(dialog))
            on_screen = QApplication.primaryScreen().geometry().contains(dialog.frameGeometry())
            if not on_screen or dialog.height() > self.desk.window.height():
                self._note(where, [f"{describe(dialog)} does not fit the screen: {dialog.frameGeometry().getRect()}"])
                dialog.move(0, 0)
            self._visiting.append(dialog)
            self.explore(dialog, where)
            self._visiting.pop()
        for _ in range(3):  # one may ask what is to become of its edits
            if isValid(dialog) and dialog.isVisible():
                self._close(dialog)
        assert not (isValid(dialog) and dialog.isVisible()), f"{where}: {describe(dialog)} does not close."

    def _close(self, dialog):
        if hasattr(dialog, "close_button"):
            self.desk.click(dialog.close_button)
            if isinstance(dialog, DraftDialog) and isValid(dialog) and dialog.isVisible():  # it has warned
                self.desk.click(dialog.close_button)
        else:
            self.desk.keys("Escape")

    def crawl_bars(self, where):
        for bar in (self.desk.window.turn_bar, self.desk.window.command_bar):
            self.audit(bar, f"{where} > {bar.windowTitle()}")

    def crawl_panel(self, id, unit=""):
        desk = self.desk
        dock = desk.window.docks[id]
        if unit:
            desk.select(unit)
        desk.panel(id)
        self.explore(dock, dock.spec.title, dock.panel)

    def crawl_floating(self, id):
        """As a window of its own it has another size and its own Tab order. The rest is as when it is docked."""
        desk = self.desk
        dock = desk.window.docks[id]
        where = f"{dock.spec.title}, floating"
        desk.panel(id)
        desk.float_or_dock(dock)
        assert dock.isFloating(), where
        if not QApplication.primaryScreen().geometry().contains(dock.frameGeometry()):
            self._note(where, [f"{describe(dock)} does not fit the screen: {dock.frameGeometry().getRect()}"])
        desk.click(dock.header, dock.header.tabs[0][1].center())
        self._audit_reach(dock, where, audit.controls(dock))
        desk.float_or_dock(dock)
        assert not dock.isFloating(), where

    def crawl_menus(self, unit):
        desk = self.desk
        for action in desk.window.session.action_list:
            if action.menu in ("", "View") or action.id in _LEAVES_THE_WINDOW:
                continue
            QApplication.clipboard().setText(_ROSTER)
            step = desk.session.campaign.file.step
            desk.select(unit)
            desk.from_menu(action.id)
            if action.entries:
                desk.click_entries(desk.menu_entries()[0])
            while QApplication.activePopupWidget():
                desk.keys("Escape")
            self._follow(None, f"{action.menu} > {action.text}")
            self._step = step
            self._put_back()

    def crawl_quitting_with_unsaved_text(self):
        """Its buttons would end the crawl, so they are audited and not pressed."""
        desk = self.desk
        desk.session.unsaved.by_place["note"] = UnsavedText(title="Note", text="The abbot lies", reason="It is full.")
        desk.from_menu("quit")
        self.audit(desk.dialog(UnsavedDialog), "Quitting")
        self.dialogs_seen.add(UnsavedDialog)
        desk.keys("Escape")


def _handle(button):
    """A check box takes clicks on its box and words, and not in any empty room after them."""
    return QPoint(min(button.width() // 2, 10), button.height() // 2)
