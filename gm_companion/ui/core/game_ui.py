"""What a game supplies to the window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from gm_companion.model.records import Gear, Row, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene, SceneT
from gm_companion.model.terms import Terms

if TYPE_CHECKING:
    from gm_companion.ui.core.action import Action
    from gm_companion.ui.core.panel import Panel
    from gm_companion.ui.core.print_facts import Facts
    from gm_companion.ui.core.session import Session

SaveGear = Callable[[Gear], Refusal | None]
SaveRow = Callable[[Row], Refusal | None]
"""Each saves what an editor has made, or says why it cannot."""


class Turn(Struct, frozen=True):
    """What the bar across the top says of a running fight."""

    clock: str  # beside the round, such as "Count 9"
    headline: str
    advance: str  # the main button
    spent: int = 0
    limit: Terms = ()  # empty where a turn has no budget
    actions: Sequence[str] = ()  # which of the game's `turn_actions` apply now


class Drop(Struct, frozen=True, kw_only=True):
    """What dropping a token would do, if it is more than placing it."""

    lines: Sequence[str]
    objection: str = ""
    run: Callable[[], object]
    footnote: str = ""


class GameUi(ABC, Generic[SceneT]):
    """Whatever is built only on demand is imported in its method, to keep launch quick."""

    order_title: str  # of the panel that lists who acts
    actions: Sequence["Action"]
    turn_actions: Sequence[str] = ()  # the ids of those that get a button in the bar across the top
    quick_fields: Sequence[str]  # those that Add Unit asks for
    rank_and_file: Mapping[str, str] = {}  # where a new unit of a wave differs from a blank sheet
    zone_presets: Sequence[tuple[str, dict[str, str]]]  # a name, and the values of its fields
    harming: str  # the id of the action that harms or heals the selected units
    order_is_movable: bool = False  # by hand
    ornament: str = ""
    rolls_to_start: bool = False  # so that starting a fight takes the dice in the tray

    @abstractmethod
    def tray(self, session: "Session[SceneT]") -> "Panel": ...

    @abstractmethod
    def sheet(self, session: "Session[SceneT]") -> "Panel": ...

    @abstractmethod
    def turn(self, session: "Session[SceneT]") -> Turn: ...

    @abstractmethod
    def drop(self, session: "Session[SceneT]", unit: int, zone: int) -> Drop | None: ...

    @abstractmethod
    def edit_gear(self, parent: QWidget, session: "Session[SceneT]", gear: Gear | None, save: SaveGear) -> QWidget:
        """Opens the editor on a piece of gear, or on a new one."""

    def edit_gear_once(
        self, parent: QWidget, session: "Session[SceneT]", gear: Gear | None, save: SaveGear, *, holder: int
    ) -> QWidget:
        """One that is open on this gear of that unit or entry comes forward, since two would save over each other."""
        key = f"gear {gear.name} of {holder}" if gear and gear.name else ""
        for editor in parent.window().findChildren(QWidget, key) if key else ():
            if editor.isVisible():
                editor.raise_()
                editor.activateWindow()
                return editor
        editor = self.edit_gear(parent, session, gear, save)
        editor.setObjectName(key)
        return editor

    def reorder(self, session: "Session[SceneT]", unit: int, other: int, *, after: bool) -> None:
        """Puts a unit just before another in the order, or just after it. For a game whose `order_is_movable`."""
        raise NotImplementedError

    def guide_new_character(self, parent: QWidget, session: "Session[SceneT]", at: int) -> bool:
        """Opens the game's guided path to a party member, who joins that encounter. False if it has none."""
        return False

    @abstractmethod
    def gear_facts(self, gear: Gear) -> tuple[str, list[tuple[str, str]]]:
        """A piece of gear in one line, and then its numbers by name."""

    @abstractmethod
    def print_facts(self, scene: Scene, unit: Unit) -> "Facts": ...
