"""Actions as data. One list feeds the menus, the shortcuts, the palette and help."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, get_args

from msgspec import Struct
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.keyboard import as_shown, default_keys
from gm_companion.ui.widgets.text import literal, tip

Menu = Literal["File", "Edit", "Fight", "Unit", "Map", "Players", "View", "Help"]
MENUS: tuple[Menu, ...] = get_args(Menu)

Entries = Iterable[tuple[str, Callable[[], object]]]
"""A menu that is made as it opens: each entry's text, and what choosing it does."""


class Action(Struct, frozen=True):
    """A menu entry. One that makes no sense now is refused with the reason, which tells more than greying it out."""

    id: str
    menu: Menu | Literal[""]  # empty for one that has a shortcut and no menu entry
    text: str
    run: Callable[[Session], object] | None = None
    keys: str = ""  # the default off macOS; with a modifier or a function key, which any keyboard layout delivers
    group: int = 0  # menus are ordered, and divided, by this
    short: str = ""  # its text on a button
    checked: Callable[[Session], bool] | None = None
    entries: Callable[[Session], Entries] | None = None  # makes it a submenu, filled when opened
    for_several: bool = False  # in the Unit menu: it acts on all who are selected
    suits: Callable[[Session], bool] | None = None  # if it does not, a unit's own menu leaves it out


def bound_keys(session: Session, action: Action) -> str:
    """The GM's own choice, or else the default unless the GM has given that to another, perhaps in the other game."""
    chosen = session.chosen_keys
    default = default_keys(action.keys)
    if action.id in chosen:
        return chosen[action.id]
    return "" if default in chosen.values() else default


def bind(session: Session, action: Action) -> None:
    keys = QKeySequence(bound_keys(session, action))
    made = session.actions[action.id]
    made.setShortcut(keys)
    made.setToolTip(tip(f"{action.text}  {as_shown(keys)}".strip()))


def suited(session: Session, rows: Iterable[Action]) -> list[Action]:
    return [row for row in rows if row.suits is None or row.suits(session)]


def show_ticks(session: Session, rows: Iterable[Action]) -> None:
    for action in rows:
        if action.checked:
            session.actions[action.id].setChecked(action.checked(session))


def fill(menu: QMenu, session: Session, entries: Entries) -> None:
    menu.clear()
    for text, run in entries:
        menu.addAction(literal(text), partial(session.guarded, run))
    if menu.isEmpty():
        menu.addAction("Nothing here yet").setEnabled(False)
