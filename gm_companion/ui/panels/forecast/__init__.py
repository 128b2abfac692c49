"""The Forecast panel."""

from typing import TYPE_CHECKING

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session

if TYPE_CHECKING:
    from gm_companion.forecast.reply import Shown


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.forecast.panel import ForecastPanel

    return ForecastPanel(session)


def ask(session: Session, fights: int, seed: int | None, shown: "Shown | None") -> None:
    from gm_companion.ui.panels.forecast.panel import ForecastPanel

    session.open_panel_as("forecast", ForecastPanel).ask(fights, seed, shown)


def ask_to_tune(session: Session, target: float, seed: int | None) -> None:
    from gm_companion.ui.panels.forecast.panel import ForecastPanel

    session.open_panel_as("forecast", ForecastPanel).ask_to_tune(target, seed)


PANEL = PanelSpec(id="forecast", title="Forecast", spot="below", build=_build, keys="Ctrl+Shift+F", rank=2)
