"""The Players' view panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.preview.panel import PreviewPanel

    return PreviewPanel(session)


PANEL = PanelSpec(id="preview", title="Players' view", spot="main", build=_build, keys="Ctrl+Shift+V", rank=6)
