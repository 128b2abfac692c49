"""The Library panel."""

from typing import TYPE_CHECKING

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session

if TYPE_CHECKING:
    from gm_companion.ui.panels.library.panel import LibraryPanel


LIBRARY_ENTRY = "application/x-gm-companion-entry"
"""The type of what is dragged from the library."""


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.library.panel import LibraryPanel

    return LibraryPanel(session)


def _open(session: Session) -> "LibraryPanel":
    from gm_companion.ui.panels.library.panel import LibraryPanel

    return session.open_panel_as("library", LibraryPanel)


def show_entry(session: Session, entry: int) -> None:
    _open(session).show_entry(entry)


def use_entry(session: Session, entry: int, zone: int, unit: int) -> None:
    """What dropping an entry on the map does. The zone and the unit are 0 where it missed them."""
    _open(session).use(entry, zone=zone, unit=unit)


def offer_stock(session: Session) -> None:
    from gm_companion.ui.dialogs.stock import StockDialog
    from gm_companion.ui.widgets.dialog import open_once

    session.host.flush()
    open_once(session.host.window(), StockDialog, lambda: StockDialog(session))


def chosen_entries(session: Session) -> set[int]:
    panel = session.host.panel_if_built("library")
    if panel is None:
        return set()
    from gm_companion.ui.panels.library.panel import LibraryPanel

    assert isinstance(panel, LibraryPanel)
    return set(panel.chosen())


PANEL = PanelSpec(
    id="library", title="Library", spot="left", build=_build, keys="Ctrl+7", rank=2, shelves=("template",)
)
