"""What a dockable panel is."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, Literal

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from gm_companion.campaign import Update
from gm_companion.model.scene import SceneT

if TYPE_CHECKING:
    from gm_companion.ui.core.session import Session

Spot = Literal["left", "main", "below", "right", "right-below"]


class Panel(QWidget, Generic[SceneT]):
    """Built when first shown, and refreshed only while it can be seen."""

    def __init__(self, session: "Session[SceneT]") -> None:
        super().__init__()
        self.session = session

    def heightForWidth(self, width: int) -> int:
        """The minimum height. Given the preferred one, its dock would scroll instead of shrinking the lists."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1

    def refresh(self, update: Update | None) -> None:
        """Follows one update or, with None, catches up on everything. It keeps focus, selection and scroll."""

    def show_selection(self) -> None:
        """The selected unit has changed, with no update."""

    def flush(self) -> None:
        """Saves what is being typed. Called before a move of play, undo, a copy and closing."""

    def put_away(self) -> bool:
        """Stops background work on going behind a tab, which Qt does not count as hiding. True if any was cut short."""
        return False

    def term(self) -> str:
        """The rules term that F1 should look up here, if any."""
        return ""


def touches(update: Update | None, *shelves: str) -> bool:
    """Whether it changed a record of any of those kinds. None, which stands for catching up, touches all."""
    return update is None or any(change.record.shelf in shelves for change in update.changes)


def touches_fight(update: Update | None) -> bool:
    return touches(update, "unit", "character", "zone", "encounter", "campaign")


class PanelSpec(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    spot: Spot
    build: Callable[["Session"], Panel]
    keys: str = ""  # the shortcut that shows it
    rank: int = 0  # its place among the tabs of its spot
    tools: Sequence[str] = ()  # actions shown in its header
    shelves: Sequence[str] = ()  # it comes forward when undo changes these
