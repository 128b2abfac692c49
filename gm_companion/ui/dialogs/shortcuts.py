"""The sheet of keyboard shortcuts, where each can be rebound."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QTreeWidgetItem

from gm_companion.model.names import fold_for_search
from gm_companion.ui.core.action import MENUS, Action, bind, bound_keys
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import button, flat_list, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.keyboard import as_shown, default_keys, on_mac
from gm_companion.ui.widgets.text import label
from gm_companion.ui.widgets.text_fields import Line

_HOLDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_EDITING = ("Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+Left", "Ctrl+Right")


def reaches_from_any_field(keys: QKeySequence) -> bool:
    """A bare letter is swallowed by text fields, and may never arrive under a Korean or Japanese layout."""
    first = keys[0]  # type: ignore[index]
    holding = _HOLDING if on_mac() else _HOLDING | Qt.KeyboardModifier.AltModifier  # Option types characters
    is_function_key = Qt.Key.Key_F1.value <= first.key().value <= Qt.Key.Key_F35.value
    return is_function_key or bool(first.keyboardModifiers() & holding)


class ShortcutsDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.host.window(), "Keyboard Shortcuts")
        self.session = session
        menus = (*MENUS, "")  # those in no menu come last
        self.rows = [action for action in session.action_list if action.run]
        self.rows.sort(key=lambda action: (menus.index(action.menu), action.group))
        self.search = Line("Search the shortcuts", "Search")
        self.list = flat_list("Shortcuts", theme.now.px(80), theme.now.px(150))
        self.list.setHeaderLabels(["Action", "Menu", "Keys"])
        self.list.setMinimumHeight(300)
        self.items = [QTreeWidgetItem(self.list, [each.text, each.menu, ""]) for each in self.rows]
        self.keys = QKeySequenceEdit(maximumSequenceLength=1)
        self.keys.setAccessibleName("New keys")
        self.message = label(wrap=True)
        self.take = button("Take it over", lambda: self.rebind(self._wanted, taking=True))
        self._wanted = ""  # keys that another action has, until the GM takes them over
        self.search.returnPressed.connect(lambda: self.keys.setFocus())
        self.search.textChanged.connect(self._filter)
        self.list.currentItemChanged.connect(lambda: self._say(""))
        self.list.itemActivated.connect(lambda: self.keys.setFocus())
        self.keys.editingFinished.connect(self._pressed)
        self.list.setCurrentItem(self.items[0])
        self._show_keys()
        editing = row(
            label("New keys", "dim"),
            self.keys,
            button("None", lambda: self.rebind("")),
            button("Default", lambda: self.rebind(default_keys(self.chosen.keys))),
        )
        self.present(
            self.search,
            self.list,
            editing,
            row(self.message, self.take),
            width=620,
            extra=(button("Reset all", self._reset),),
        )
        self._say("Choose an action, press Enter, then press its new keys.")

    @property
    def chosen(self) -> Action:
        return self.rows[self.list.currentIndex().row()]

    def _say(self, words: str, *, clash: bool = False) -> None:
        self.message.setText(words)
        self.take.setVisible(clash)

    def _filter(self, typed: str) -> None:
        for item in self.items:
            words = " ".join(item.text(column) for column in range(item.columnCount()))
            item.setHidden(fold_for_search(typed) not in fold_for_search(words))
        if first := next((item for item in self.items if not item.isHidden()), None):
            self.list.setCurrentItem(first)

    def _show_keys(self) -> None:
        self.session.chosen_keys = self.session.settings.group("keys")
        for action, item in zip(self.rows, self.items, strict=True):
            bind(self.session, action)
            item.setText(2, as_shown(self.session.actions[action.id].shortcut()))

    def _pressed(self) -> None:
        sequence = self.keys.keySequence()
        if keys := sequence.toString():
            self.keys.clear()
            self.list.setFocus()
            if sequence != QKeySequence(Qt.Key.Key_Escape):
                self.rebind(keys)

    def rebind(self, keys: str, *, taking: bool = False) -> None:
        sequence = QKeySequence(keys)
        rivals = [
            each
            for each in self.rows
            if keys and each is not self.chosen and QKeySequence(bound_keys(self.session, each)) == sequence
        ]
        shown = as_shown(sequence)
        if keys and not reaches_from_any_field(sequence):
            held = "Command or Control" if on_mac() else "Ctrl or Alt"
            self._say(f"{shown} would be swallowed by text fields. Add {held}, or use a function key.")
        elif keys in _EDITING:
            self._say(f"{shown} is needed for editing text.")
        elif rivals and not taking:
            self._wanted = keys
            self._say(f"{shown} already belongs to “{rivals[0].text}”.", clash=True)
        else:
            self._give(keys, rivals)

    def _give(self, keys: str, rivals: list[Action]) -> None:
        settings = self.session.settings
        # The settings may also give these keys to an action of another game, which is not listed here.
        in_settings = {id for id, own in self.session.chosen_keys.items() if own == keys}
        for id in in_settings | {rival.id for rival in rivals}:
            settings.set(f"keys/{id}", "")
        settings.set(f"keys/{self.chosen.id}", keys)
        self._show_keys()
        if keys:
            self._say(f"“{self.chosen.text}” is now on {as_shown(QKeySequence(keys))}.")
        else:
            self._say(f"“{self.chosen.text}” has no shortcut.")

    def _reset(self) -> None:
        self.session.settings.forget("keys")
        self._show_keys()
        self._say("Every shortcut is back to its default.")
