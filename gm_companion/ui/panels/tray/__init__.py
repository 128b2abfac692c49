"""The dice tray, to which each game adds its own pages."""

from gm_companion.ui.core.panel import PanelSpec

PANEL = PanelSpec(id="dice", title="Dice", spot="right", build=lambda session: session.ui.tray(session), keys="Ctrl+4")
