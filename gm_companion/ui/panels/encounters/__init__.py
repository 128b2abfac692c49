"""The Encounters panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.encounters.panel import EncountersPanel

    return EncountersPanel(session)


def show_encounter(session: Session, encounter: int) -> None:
    from gm_companion.ui.panels.encounters.panel import EncountersPanel

    session.open_panel_as("encounters", EncountersPanel).show_encounter(encounter)


PANEL = PanelSpec(id="encounters", title="Encounters", spot="left", build=_build, keys="Ctrl+6", rank=1)
