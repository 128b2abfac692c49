"""The Log panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.log.panel import LogPanel

    return LogPanel(session)


PANEL = PanelSpec(id="log", title="Log", spot="right-below", build=_build, keys="Ctrl+5", rank=1)
