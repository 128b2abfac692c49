"""What a dockable panel is, and the list of those that every game has."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from gm_companion.campaign import Update
from gm_companion.ui.core.game_ui import lazy

if TYPE_CHECKING:
    from gm_companion.ui.core.session import Session

Spot = Literal["left", "main", "below", "right", "right-below"]


class Panel(QWidget):
    """Built when first shown, and refreshed only while it can be seen."""

    def __init__(self, session: "Session") -> None:
        super().__init__()
        self.session = session

    def heightForWidth(self, width: int) -> int:
        """The least that will do. Its dock would scroll to give it all that its lists would like."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1

    def refresh(self, update: Update | None) -> None:
        """Follows one update or, with None, catches up on everything. It keeps focus, selection and scroll."""

    def show_selection(self) -> None:
        """The selected unit has changed, with no update."""

    def flush(self) -> None:
        """Saves what is being typed. Called before an action of play, undo, a copy and closing."""

    def put_away(self) -> bool:
        """Stops background work on going behind a tab, which Qt does not count as hiding. True if any was cut short."""
        return False

    def term(self) -> str:
        """The rules term that F1 should look up here, if any."""
        return ""


def touches(update: Update | None, *shelves: str) -> bool:
    return update is None or any(change.record.shelf in shelves for change in update.changes)


def touches_fight(update: Update | None) -> bool:
    return touches(update, "unit", "character", "zone", "encounter", "campaign")


class PanelSpec(Struct, frozen=True):
    key: str
    title: str
    spot: Spot
    build: Callable[["Session"], Panel]
    keys: str = ""
    rank: int = 0  # its place among the tabs of its spot
    tools: Sequence[str] = ()  # actions shown in its header
    shelves: Sequence[str] = ()  # it comes forward when undo changes these


PANELS = (
    PanelSpec("count", "Count", "left", lazy("panels.units.count:CountPanel"), "Ctrl+1"),
    PanelSpec("encounters", "Encounters", "left", lazy("panels.encounters.panel:EncountersPanel"), "Ctrl+6", 1),
    PanelSpec(
        "library", "Library", "left", lazy("panels.library.panel:LibraryPanel"), "Ctrl+7", 2, shelves=("template",)
    ),
    PanelSpec(
        "board", "Map", "main", lazy("panels.map.panel:BoardPanel"), "Ctrl+2", tools=("add-zone",), shelves=("zone",)
    ),
    PanelSpec(
        "journal", "Journal", "main", lazy("panels.journal.panel:JournalPanel"), "Ctrl+9", 2, shelves=("note", "night")
    ),
    PanelSpec("rules", "Rules", "main", lazy("panels.rules.panel:RulesPanel"), "Ctrl+Shift+R", 3),
    PanelSpec(
        "tables", "Tables", "main", lazy("panels.tables.panel:TablesPanel"), "Ctrl+Shift+T", 4, shelves=("table",)
    ),
    PanelSpec(
        "house-rules",
        "House Rules",
        "main",
        lazy("panels.house_rules.panel:HouseRulesPanel"),
        "",
        5,
        shelves=("condition",),
    ),
    PanelSpec(
        "roster",
        "Roster",
        "below",
        lazy("panels.units.roster:RosterPanel"),
        "Ctrl+3",
        tools=("add-unit", "copy-unit", "condition", "hide-unit", "remove-unit"),
    ),
    PanelSpec(
        "free-dice",
        "Free dice",
        "right",
        lazy("panels.free_dice.panel:FreeDicePanel"),
        "Ctrl+Shift+D",
        1,
        (),
        ("favourite",),
    ),
    PanelSpec("preview", "Players' view", "main", lazy("panels.preview.panel:PreviewPanel"), "Ctrl+Shift+V", 6),
    PanelSpec("log", "Log", "right-below", lazy("panels.log.panel:LogPanel"), "Ctrl+5", rank=1),
)


def panels_of(session: "Session") -> list[PanelSpec]:
    """A game's own panel stands in for a shared one of the same key."""
    specs = {spec.key: spec for spec in (*PANELS, *session.parts.panels)}
    return sorted(specs.values(), key=lambda spec: (get_args(Spot).index(spec.spot), spec.rank))
