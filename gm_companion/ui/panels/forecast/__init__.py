"""The Forecast panel."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.forecast.panel import ForecastPanel

    return ForecastPanel(session)


def ask(session: Session, fights: int, seed: int | None) -> None:
    from gm_companion.ui.panels.forecast.panel import ForecastPanel

    session.open_panel_as("forecast", ForecastPanel).ask(fights, seed)


PANEL = PanelSpec(id="forecast", title="Forecast", spot="below", build=_build, keys="Ctrl+Shift+F", rank=2)
