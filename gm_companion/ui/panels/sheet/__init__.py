"""The character sheet, to which each game adds its own pages."""

from typing import TYPE_CHECKING

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.panel import PanelSpec
from gm_companion.ui.core.session import Session

if TYPE_CHECKING:
    from gm_companion.ui.panels.sheet.panel import SheetFrame


def _open(session: Session) -> "SheetFrame":
    from gm_companion.ui.panels.sheet.panel import SheetFrame

    return session.open_panel_as("sheet", SheetFrame)


def start_naming(session: Session) -> None:
    """Puts the cursor in the selected unit's name."""
    _open(session).start_naming()


PANEL = PanelSpec(
    id="sheet", title="Sheet", spot="main", build=lambda session: session.ui.sheet(session), keys="Ctrl+8", rank=1
)
NEW_CHARACTER = Action("new-character", "Unit", "New Character", run=lambda session: _open(session).new_character())
