"""The Aftermath panel: an encounter's rewards and, once its fight is finished, how that went and what is owed."""

from gm_companion.campaign import Update
from gm_companion.model.records import Encounter
from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.aftermath.panel import AftermathPanel

    return AftermathPanel(session)


def _had_result(session: Session, update: Update) -> bool | None:
    """Whether the open encounter had one before. None if it did not change."""
    for change in update.changes:
        if isinstance(change.before, Encounter) and change.before.id == session.scene.encounter.id:
            return change.before.result is not None
    return None


def follow_fight(session: Session, update: Update, *, in_sight: bool) -> None:
    """It comes forward as the fight is finished, and gives way to the map when the fight is on again."""
    had_result = _had_result(session, update)
    has_result = session.scene.encounter.result is not None
    if had_result is False and has_result:
        session.host.open_panel(PANEL.id)
    elif had_result and not has_result and in_sight:
        session.host.open_panel("board")


PANEL = PanelSpec(id="aftermath", title="Aftermath", spot="main", build=_build, keys="Ctrl+Shift+M", rank=9)
