"""The editor's two shortcuts. They are for dialogs alone, since the window has its own use for both."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gm_companion.ui.forms.abilities.branch import Branch
from gm_companion.ui.forms.abilities.find_menu import Entry, FindMenu, under

FIND_KEYS = "Ctrl+K"
NEW_KEYS = "Ctrl+N"


def on_keys(within: QWidget, keys: str, run: Callable[[], object]) -> None:
    QShortcut(QKeySequence(keys), within, run).setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)


def find_in(nearest: Branch[Any], beneath: QWidget) -> None:
    """Opens a menu of all that can be added and of every field, from this editor outward."""
    inner = [each for each in nearest.outward() if each.title and each.outer is not None]
    entries = [
        entry for each in inner for entry in under(f"This {each.title}", each.entries(), is_near=each is inner[0])
    ]
    fields: dict[tuple[str, ...], Entry] = {}
    for each in nearest.outward():  # of several with one name, the nearest is meant
        for entry in each.fields():
            fields.setdefault(entry.path, entry)
    FindMenu(nearest.root, nearest.session, [*entries, *nearest.root.entries(), *fields.values()]).open_under(beneath)


def find_on_keys(within: QWidget, otherwise: Callable[[], object]) -> None:
    """Finds from wherever the cursor is or, if that is in none of these editors, does `otherwise`."""

    def find() -> None:
        focus = within.window().focusWidget()
        nearest: QWidget | None = focus
        while nearest is not None and not isinstance(nearest, Branch):
            nearest = nearest.parentWidget()
        if focus is None or nearest is None:
            otherwise()
        else:
            find_in(nearest, focus)

    on_keys(within, FIND_KEYS, find)
