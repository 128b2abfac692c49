"""The House Rules panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.house_rules.panel import HouseRulesPanel

    return HouseRulesPanel(session)


PANEL = PanelSpec(id="house-rules", title="House Rules", spot="main", build=_build, rank=5, shelves=("condition",))
