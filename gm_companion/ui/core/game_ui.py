"""What a game supplies to the window. Each game's is `ui/KEY/parts.py:PARTS`."""

import pkgutil
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from gm_companion.model.game import Game
from gm_companion.model.records import Gear, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import Terms

if TYPE_CHECKING:
    from gm_companion.ui.core.action import Action
    from gm_companion.ui.core.panel import PanelSpec
    from gm_companion.ui.core.session import Session
    from gm_companion.ui.printing.facts import Facts


class Turn(Struct, frozen=True):
    """What the bar across the top says of a running fight."""

    clock: str  # beside the round, such as "Count 9"
    headline: str
    advance: str  # the main button
    spent: int = 0
    limit: Terms = ()  # empty where a turn has no budget
    actions: Sequence[str] = ()  # which of the game's `turn_actions` apply now
    finishing: str = ""  # the rolls that finishing the fight would call for


class Drop(Struct, frozen=True):
    """What dropping a token would do, if it is more than placing it."""

    lines: Sequence[str]
    objection: str
    run: Callable[[], object]


class GameParts(Struct, frozen=True):
    panels: Sequence["PanelSpec"]  # must include "dice" and "sheet"
    actions: Sequence["Action"]
    turn_actions: Sequence[str]
    turn: Callable[[Any], Turn]
    drop: Callable[["Session", int, int], Drop | None]
    """From a unit and a zone."""
    in_reach: Callable[[Any, Unit, Unit], bool]
    """From a scene, an attacker and another unit: whether that one is a handy target."""
    edit_gear: Callable[[QWidget, "Session", Gear | None, Callable[[Gear], Refusal | None]], object]
    """Opens the editor on a piece of gear, or a new one. The last argument saves it, or says why it cannot."""
    gear_facts: Callable[[Any], tuple[str, list[tuple[str, str]]]]
    """A piece of gear in one line, and then its numbers by name."""
    print_facts: Callable[[Any, Any], "Facts"]
    """From a scene and a unit, for sheets and stat cards."""
    quick_keys: Sequence[str]  # those that Add Unit asks for
    zone_presets: Sequence[tuple[str, dict[str, str]]]  # a name, and its zone keys
    ornament: str = ""
    starting: str = ""  # the rolls that starting a fight calls for
    effects_editor: Callable[["Session"], Any] | None = None  # for a game whose table rows have effects


def parts_of(game: Game[Any]) -> GameParts:
    parts: GameParts = pkgutil.resolve_name(f"gm_companion.ui.{game.key}.game_ui:PARTS")
    return parts


def lazy(name: str) -> Callable[..., Any]:
    """A callable under `ui`, such as `panels.log:LogPanel`, imported on first use to keep launch quick."""
    return lambda *args: pkgutil.resolve_name(f"gm_companion.ui.{name}")(*args)
