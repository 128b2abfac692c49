"""The Players menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from gm_companion.model.commands.encounters import Display
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.game_ui import lazy

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window

_open = lazy("display.window:open_display")


def _monitors(window: "Window") -> Entries:
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        # Not `window.screen()`: PySide would make the screen's wrapper the window's child, and delete it with it.
        own = " (this one; Esc closes it)" if screen.geometry().contains(window.geometry().center()) else ""
        size = f"{screen.size().width()}×{screen.size().height()}"
        yield f"Full Screen on Monitor {number}, {size}{own}", partial(_open, window, screen.name())
    yield "In a Window", partial(_open, window, None)


def _blank(window: "Window") -> None:
    session = window.session
    session.blank = not session.blank
    session.actions["blank"].setChecked(session.blank)
    session.blanked.emit()
    window.command_bar.show_status(f"The players' display is {'blank' if session.blank else 'showing again'}")


ACTIONS = (
    Action("display", "Players", "Open the Display", short="Open display", entries=_monitors),
    Action("close-display", "Players", "Close the Display", lazy("display.window:close_display")),
    Action(
        "blank",
        "Players",
        "Blank the Display",
        _blank,
        "Ctrl+B",
        short="Blank",
        checked=lambda window: window.session.blank,
    ),
    Action("preview", "Players", "Preview It", lambda window: window.focus_panel("preview")),
    Action(
        "show-encounter",
        "Players",
        "Show This Encounter",
        lambda window: window.session.run(Display()),
        group=1,
        short="Show this encounter",
    ),
    Action(
        "clear-display",
        "Players",
        "Take the Encounter Off",
        lambda window: window.session.run(Display(shown=False)),
        group=1,
        short="Take it off",
    ),
)
