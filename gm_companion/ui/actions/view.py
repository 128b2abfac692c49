"""The View menu."""

from typing import TYPE_CHECKING

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.panel import PanelSpec, panels_of
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import theme

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def _panel(spec: PanelSpec) -> Action:
    return Action(f"show-{spec.key}", "View", spec.title, lambda window: window.focus_panel(spec.key), spec.keys)


def _theme(name: str) -> Action:
    return Action(
        f"theme-{name}",
        "View",
        f"{name.title()} Theme",
        lambda window: window.restyle(name, theme.now.size),
        group=2,
        checked=lambda window: theme.now.name == name,
    )


def _resize(window: "Window", by: int) -> None:
    if theme.now.size + by in theme.SIZES:
        window.restyle(theme.now.name, theme.now.size + by)


def actions(session: Session) -> list[Action]:
    return [
        *map(_panel, panels_of(session)),
        Action("reset-layout", "View", "Reset Layout", lambda window: window.reset_layout(), group=1),
        *map(_theme, theme.NAMES),
        Action("larger", "View", "Larger Text", lambda window: _resize(window, theme.SIZES.step), "Ctrl+=", 3),
        Action("smaller", "View", "Smaller Text", lambda window: _resize(window, -theme.SIZES.step), "Ctrl+-", 3),
        Action(
            "usual-size", "View", "Usual Text Size", lambda window: window.restyle(theme.now.name, 100), "Ctrl+0", 3
        ),
    ]
