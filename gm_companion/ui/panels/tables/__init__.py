"""The Tables panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.tables.panel import TablesPanel

    return TablesPanel(session)


PANEL = PanelSpec(
    id="tables", title="Tables", spot="main", build=_build, keys="Ctrl+Shift+T", rank=4, shelves=("table",)
)
