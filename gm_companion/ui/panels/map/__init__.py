"""The Map panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.map.panel import BoardPanel

    return BoardPanel(session)


PANEL = PanelSpec(
    id="board", title="Map", spot="main", build=_build, keys="Ctrl+2", tools=("add-zone",), shelves=("zone",)
)
