"""The Players menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from gm_companion.model.commands.encounters import Display
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.session import Session


def _open(session: Session, monitor: str | None) -> None:
    from gm_companion.ui.display.window import open_display

    open_display(session, monitor)


def _close(session: Session) -> None:
    from gm_companion.ui.display.window import close_display

    close_display(session)


def _monitors(session: Session) -> Entries:
    middle = session.host.window().geometry().center()
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        # Not the window's `screen()`: PySide would make the screen's wrapper the window's child, and delete it with it.
        own = " (this one; Esc closes it)" if screen.geometry().contains(middle) else ""
        size = f"{screen.size().width()}×{screen.size().height()}"
        yield f"Full Screen on Monitor {number}, {size}{own}", partial(_open, session, screen.name())
    yield "In a Window", partial(_open, session, None)


def _blank(session: Session) -> None:
    session.blank = not session.blank
    session.actions["blank"].setChecked(session.blank)
    session.blanked.emit()
    session.host.show_status(f"The players' display is {'blank' if session.blank else 'showing again'}")


ACTIONS = (
    Action("display", "Players", "Open the Display", short="Open display", entries=_monitors),
    Action("close-display", "Players", "Close the Display", run=_close),
    Action(
        "blank",
        "Players",
        "Blank the Display",
        run=_blank,
        keys="Ctrl+B",
        short="Blank",
        checked=lambda session: session.blank,
    ),
    Action("preview", "Players", "Preview It", run=lambda session: session.host.focus_panel("preview")),
    Action(
        "show-encounter",
        "Players",
        "Show This Encounter",
        run=lambda session: session.run(Display()),
        group=1,
        short="Show this encounter",
    ),
    Action(
        "clear-display",
        "Players",
        "Take the Encounter Off",
        run=lambda session: session.run(Display(shown=False)),
        group=1,
        short="Take it off",
    ),
)
