"""Actions as data. One table feeds the menus, the shortcuts, the palette and help."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.keyboard import as_shown, default_keys
from gm_companion.ui.widgets.text import literal, tip

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window

MENUS = ("File", "Edit", "Fight", "Unit", "Map", "Players", "View", "Help")

_MENUS_OF_PLAY = ("Fight", "Unit", "Map", "")
T = TypeVar("T")
Entries = Iterable[tuple[str, Callable[[], object]]]


class Action(Struct, frozen=True):
    """One that makes no sense just now is refused with the reason, which tells more than greying it out."""

    id: str
    menu: str  # empty for one that has a shortcut and no menu entry
    text: str
    run: Callable[["Window"], object] | None = None
    keys: str = ""  # the default off macOS; with a modifier or a function key, which any keyboard layout delivers
    group: int = 0  # menus are ordered, and divided, by this
    short: str = ""  # its text on a button
    checked: Callable[["Window"], bool] | None = None
    entries: Callable[["Window"], Entries] | None = None  # makes it a submenu, filled when opened


def bound_keys(session: Session, action: Action) -> str:
    """The GM's own choice, or else the default unless the GM has given that to another, perhaps in the other game."""
    chosen = session.chosen_keys
    default = default_keys(action.keys)
    return chosen.get(action.id, "" if default in chosen.values() else default)


def bind(session: Session, action: Action) -> None:
    keys = QKeySequence(bound_keys(session, action))
    made = session.actions[action.id]
    made.setShortcut(keys)
    made.setToolTip(tip(f"{action.text}  {as_shown(keys)}".strip()))


def fill(menu: QMenu, session: Session, entries: Entries) -> None:
    menu.clear()
    for text, run in entries:
        menu.addAction(literal(text), partial(session.guarded, run))
    if menu.isEmpty():
        menu.addAction("Nothing here yet").setEnabled(False)


def _make(window: "Window", action: Action) -> QAction:
    session, made = window.session, QAction(literal(action.text), window)
    made.setIconText(literal(action.short or action.text))
    made.setObjectName(action.id)
    made.setCheckable(action.checked is not None)

    def begin(work: Callable[["Window"], T]) -> T | None:
        if action.menu in _MENUS_OF_PLAY:
            window.flush()  # neither a shortcut nor a menu takes the focus from a number that is being typed
        return session.guarded(partial(work, window))

    if run := action.run:
        made.triggered.connect(lambda: begin(run))
    if entries := action.entries:
        menu = QMenu(window)
        menu.aboutToShow.connect(lambda: fill(menu, session, begin(lambda window: list(entries(window))) or ()))
        made.setMenu(menu)
    return made


def install(window: "Window", table: Sequence[Action]) -> None:
    session = window.session
    for action in table:
        session.actions[action.id] = _make(window, action)
        bind(session, action)
    window.addActions([made for made in session.actions.values() if not made.shortcut().isEmpty()])
    for title in MENUS:
        menu = window.menuBar().addMenu(title)
        rows = sorted((action for action in table if action.menu == title), key=lambda action: action.group)
        for index, action in enumerate(rows):
            if index and action.group != rows[index - 1].group:
                menu.addSeparator()
            menu.addAction(session.actions[action.id])
        menu.aboutToShow.connect(lambda rows=rows: show_checks(window, rows))


def show_checks(window: "Window", rows: Iterable[Action]) -> None:
    for action in rows:
        if action.checked:
            window.session.actions[action.id].setChecked(action.checked(window))
