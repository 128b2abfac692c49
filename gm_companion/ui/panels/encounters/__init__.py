"""The Encounters panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.encounters.panel import EncountersPanel

    return EncountersPanel(session)


def show_encounter(session: Session, encounter: int) -> None:
    from gm_companion.ui.panels.encounters.panel import EncountersPanel

    session.open_panel_as("encounters", EncountersPanel).show_encounter(encounter)


def ask_new_encounter(parent: Panel, battlefield: str = "") -> None:
    """Opens the New Encounter dialog, perhaps with a battlefield of the library's already chosen."""
    from gm_companion.ui.panels.encounters.new_encounter import open_dialog

    open_dialog(parent, battlefield)


PANEL = PanelSpec(id="encounters", title="Encounters", spot="left", build=_build, keys="Ctrl+6", rank=1)
