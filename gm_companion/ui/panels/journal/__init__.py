"""The Journal panel."""

from typing import TYPE_CHECKING

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session

if TYPE_CHECKING:
    from gm_companion.search import Hit
    from gm_companion.ui.panels.journal.panel import JournalPanel


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.journal.panel import JournalPanel

    return JournalPanel(session)


def _open(session: Session) -> "JournalPanel":
    from gm_companion.ui.panels.journal.panel import JournalPanel

    return session.open_panel_as("journal", JournalPanel)


def go_to(session: Session, hit: "Hit", words: list[str]) -> None:
    _open(session).go_to(hit, words)


def chosen_night(session: Session) -> int:
    """The night that the journal shows or, if the journal has never been opened, the current one."""
    panel = session.host.panel_if_built("journal")
    if panel is None:
        return session.scene.campaign.night
    from gm_companion.ui.panels.journal.panel import JournalPanel

    assert isinstance(panel, JournalPanel)
    return panel.night()


PANEL = PanelSpec(
    id="journal", title="Journal", spot="main", build=_build, keys="Ctrl+9", rank=2, shelves=("note", "night")
)
SEARCH = Action(
    id="search",
    menu="Edit",
    text="Search Notes, Units and Log",
    run=lambda session: _open(session).start_search(),
    keys="Ctrl+F",
    group=1,
)
