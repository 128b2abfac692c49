"""The action table, a module for each menu."""

from gm_companion.ui.action import Action
from gm_companion.ui.actions import exchange, fight, files, help, players, units, view, zones
from gm_companion.ui.session import Session


def table_for(session: Session) -> list[Action]:
    return [
        *files.ACTIONS,
        *exchange.ACTIONS,
        *fight.actions(session),
        *session.parts.actions,
        *units.ACTIONS,
        *zones.actions(session),
        *players.ACTIONS,
        *view.actions(session),
        *help.ACTIONS,
    ]
