"""The Free dice panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.free_dice.panel import FreeDicePanel

    return FreeDicePanel(session)


PANEL = PanelSpec(
    id="free-dice", title="Free dice", spot="right", build=_build, keys="Ctrl+Shift+D", rank=1, shelves=("favourite",)
)
