"""The action table, a module for each menu."""

from gm_companion.ui.actions import exchange, files, help, players, units, view, zones
from gm_companion.ui.core.action import Action
from gm_companion.ui.core.session import Session
from gm_companion.ui.panels.tray import actions


def table_for(session: Session) -> list[Action]:
    return [
        *files.ACTIONS,
        *exchange.ACTIONS,
        *actions.actions(session),
        *session.parts.actions,
        *units.ACTIONS,
        *zones.actions(session),
        *players.ACTIONS,
        *view.actions(session),
        *help.ACTIONS,
    ]
