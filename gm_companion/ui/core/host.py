"""The small protocol by which a panel, a dialog or an action reaches the main window."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtWidgets import QWidget

from gm_companion.campaign import OpenCampaign

if TYPE_CHECKING:
    from gm_companion.ui.core.panel import Panel
    from gm_companion.ui.core.session import Session


class Host(Protocol):
    def window(self) -> QWidget:
        """For a dialog to belong to."""

    def open_panel(self, id: str) -> "Panel":
        """Brings a panel to the front."""

    def focus_panel(self, id: str) -> None:
        """Brings a panel to the front, and puts the cursor in it."""

    def panel_if_built(self, id: str) -> "Panel | None":
        """The panel, up to date and left where it is. None if it has never been shown."""

    def another_panel(self, id: str, session: "Session") -> "Panel":
        """A second one of that kind, in no dock, which shows another session."""

    def show_status(self, text: str) -> None:
        """A few words in the bottom bar."""

    def flush(self) -> None:
        """Saves whatever is being typed."""

    def open(self, path: Path) -> None:
        """Leaves this campaign for the one in that file."""

    def switch_to(self, campaign: OpenCampaign) -> None:
        """Leaves this campaign for one that is open already."""

    def carry_on_in(self, copy: OpenCampaign) -> None:
        """Leaves a campaign that cannot be saved for a copy of it, into which unsaved typing goes."""
