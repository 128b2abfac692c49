"""Exigency's dice tray."""

from gm_companion.ui.panel import Panel


class ExigencyTray(Panel):
    pass
