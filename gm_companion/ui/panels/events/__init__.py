"""The Events panel: how the open encounter unfolds. The Count shows the part of it that is still to come."""

from gm_companion.campaign import Update
from gm_companion.model.scene import Scene
from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.events.panel import EventsPanel

    return EventsPanel(session)


def unfolds(scene: Scene) -> bool:
    """Whether it has, or has had, anything in store. Until it does, nothing more of this package is loaded."""
    encounter = scene.encounter
    if encounter.events or encounter.clocks or encounter.objective or scene.wings:
        return True
    return any(unit.arrives for unit in scene.units.values())


def follow_fight(session: Session, update: Update) -> None:
    if unfolds(session.scene):
        from gm_companion.ui.panels.events.tidings import tell_tidings

        tell_tidings(session, update)


PANEL = PanelSpec(
    id="events",
    title="Events",
    spot="below",
    build=_build,
    keys="Ctrl+Shift+N",
    rank=1,
    tools=("new-event", "new-clock", "objective"),
)
