"""Every panel that the window has."""

from typing import get_args

from gm_companion.ui.core.panel import PanelSpec, Spot
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels import (
    aftermath,
    encounters,
    events,
    forecast,
    free_dice,
    house_rules,
    journal,
    library,
    log,
    preview,
    rules,
    sheet,
    tables,
    tray,
    units,
)
from gm_companion.ui.panels import map as map_panel


def panels_of(session: Session) -> list[PanelSpec]:
    """In the order of the View menu."""
    panels = [
        units.count_titled(session.ui.order_title),
        encounters.PANEL,
        library.PANEL,
        map_panel.PANEL,
        sheet.PANEL,
        journal.PANEL,
        rules.PANEL,
        tables.PANEL,
        house_rules.PANEL,
        preview.PANEL,
        aftermath.PANEL,
        units.ROSTER,
        events.PANEL,
        tray.PANEL,
        free_dice.PANEL,
        log.PANEL,
        forecast.PANEL,
    ]
    return sorted(panels, key=lambda panel: (get_args(Spot).index(panel.spot), panel.rank))
