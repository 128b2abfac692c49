"""Every action, in the order of the menus. Those that work the window itself are made here."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gm_companion.ui.actions import events, exchange, files, help, history, players, units, wings, zones
from gm_companion.ui.core.action import Action, Entries
from gm_companion.ui.core.panel import PanelSpec
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels import journal, library, rules, sheet
from gm_companion.ui.panels.library import offer_stock
from gm_companion.ui.panels.tray import actions as fight
from gm_companion.ui.panels.tray.panel import Tray
from gm_companion.ui.shell.panel_list import panels_of
from gm_companion.ui.widgets import theme

if TYPE_CHECKING:
    from gm_companion.ui.shell.window import Window


def actions_of(window: "Window") -> list[Action]:
    session = window.session
    return [
        *files.ACTIONS,
        *history.ACTIONS,
        Action(
            "command", "Edit", "Type a Command", run=lambda _: window.command_bar.take_focus(), keys="Ctrl+L", group=1
        ),
        journal.SEARCH,
        Action(
            "take-offer",
            "Edit",
            "Do It Anyway, or Take the Notice's Offer",
            run=lambda _: window.notice.take_offer(),
            keys="Ctrl+Return",
            group=1,
        ),
        *exchange.ACTIONS,
        Action("update-library", "File", "Update the Library…", run=offer_stock, group=3),
        Action("export", "File", "Export", group=3, entries=_exports),
        *fight.actions(session),
        *session.ui.actions,
        *events.ACTIONS,
        units.ADD,
        sheet.NEW_CHARACTER,
        *units.ACTIONS,
        *wings.ACTIONS,
        *zones.actions(session),
        *players.ACTIONS,
        *_view_menu(window),
        help.MANUAL,
        rules.EXPLAIN,
        Action("palette", "Help", "Find Anything…", run=lambda _: _open_palette(window), keys="Ctrl+K"),
        help.SHORTCUTS,
        Action("typed-commands", "Help", "Typed Commands", run=lambda _: window.command_bar.run("help")),
        help.ABOUT,
    ]


def _exports(session: Session) -> Entries:
    """What can be exported depends on what is chosen in two panels."""
    from gm_companion.ui.exchange.exporting import entries

    session.host.flush()
    return entries(session, library.chosen_entries(session), journal.chosen_night(session))


def _open_palette(window: "Window") -> None:
    from gm_companion.ui.shell.palette.view import Palette

    dock = window.docks["dice"]
    Palette(window.session, dock.panel if dock.in_sight and isinstance(dock.panel, Tray) else None)


def _view_menu(window: "Window") -> Iterator[Action]:
    yield from map(_show_panel, panels_of(window.session))
    yield Action("reset-layout", "View", "Reset Layout", run=lambda _: window.reset_layout(), group=1)
    for name in theme.NAMES:
        yield _use_theme(window, name)
    yield Action(
        "larger", "View", "Larger Text", run=lambda _: _resize_text(window, theme.SIZES.step), keys="Ctrl+=", group=3
    )
    yield Action(
        "smaller", "View", "Smaller Text", run=lambda _: _resize_text(window, -theme.SIZES.step), keys="Ctrl+-", group=3
    )
    yield Action(
        "usual-size",
        "View",
        "Usual Text Size",
        run=lambda _: window.restyle(theme.now.name, 100),
        keys="Ctrl+0",
        group=3,
    )


def _show_panel(spec: PanelSpec) -> Action:
    return Action(
        f"show-{spec.id}", "View", spec.title, run=lambda session: session.host.focus_panel(spec.id), keys=spec.keys
    )


def _use_theme(window: "Window", name: str) -> Action:
    return Action(
        f"theme-{name}",
        "View",
        f"{name.title()} Theme",
        run=lambda _: window.restyle(name, theme.now.size),
        group=2,
        checked=lambda _: theme.now.name == name,
    )


def _resize_text(window: "Window", by: int) -> None:
    if theme.now.size + by in theme.SIZES:
        window.restyle(theme.now.name, theme.now.size + by)
