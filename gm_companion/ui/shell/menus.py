"""Makes the menu bar and the shortcuts from the list of actions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from gm_companion.ui.core.action import MENUS, Action, bind, fill, show_ticks
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets.text import literal

_MENUS_OF_PLAY = ("Fight", "Unit", "Map", "")


T = TypeVar("T")


def _make(session: Session, action: Action) -> QAction:
    window = session.host.window()
    made = QAction(literal(action.text), window)
    made.setIconText(literal(action.short or action.text))
    made.setObjectName(action.id)
    made.setCheckable(action.checked is not None)

    def begin(work: Callable[[Session], T]) -> T | None:
        if action.menu in _MENUS_OF_PLAY:
            session.host.flush()  # neither a shortcut nor a menu takes the focus from a number that is being typed
        return session.guarded(partial(work, session))

    if run := action.run:
        made.triggered.connect(lambda: begin(run))
    if entries := action.entries:
        menu = QMenu(window)
        menu.aboutToShow.connect(lambda: fill(menu, session, begin(lambda session: list(entries(session))) or ()))
        made.setMenu(menu)
    return made


def install(session: Session, bar: QMenuBar, actions: Sequence[Action]) -> None:
    session.action_list = actions
    for action in actions:
        session.actions[action.id] = _make(session, action)
        bind(session, action)
    session.host.window().addActions([made for made in session.actions.values() if not made.shortcut().isEmpty()])
    for title in MENUS:
        menu = bar.addMenu(title)
        rows = sorted((action for action in actions if action.menu == title), key=lambda action: action.group)
        for index, action in enumerate(rows):
            if index and action.group != rows[index - 1].group:
                menu.addSeparator()
            menu.addAction(session.actions[action.id])
        menu.aboutToShow.connect(partial(show_ticks, session, rows))
