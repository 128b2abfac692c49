"""The Count and the Roster."""

from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build_count(session: Session) -> Panel:
    from gm_companion.ui.panels.units.count import CountPanel

    return CountPanel(session)


def _build_roster(session: Session) -> Panel:
    from gm_companion.ui.panels.units.roster import RosterPanel

    return RosterPanel(session)


def count_titled(title: str) -> PanelSpec:
    """Each game has its own word for it."""
    return PanelSpec(id="count", title=title, spot="left", build=_build_count, keys="Ctrl+1")


ROSTER = PanelSpec(
    id="roster",
    title="Roster",
    spot="below",
    build=_build_roster,
    keys="Ctrl+3",
    tools=("add-unit", "copy-unit", "condition", "hide-unit", "remove-unit"),
)
