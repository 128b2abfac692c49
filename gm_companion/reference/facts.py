"""What the reference asks of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from gm_companion.model.abilities.records import Ability
from gm_companion.model.game import Game
from gm_companion.model.records import Gear
from gm_companion.model.scene import Scene
from gm_companion.reference.entry import Rows

Chances = Sequence[tuple[str, int, Fraction, Fraction | None]]
"""For the chart: a name, its number, the chance, and the chance with the game's means of bending a roll."""

RulesT = TypeVar("RulesT", bound=Struct, contravariant=True)
S = TypeVar("S", bound=Scene, contravariant=True)
G = TypeVar("G", bound=Gear, contravariant=True)


class Facts(Protocol[RulesT, S, G]):
    """What a game's model/GAME/reference.py holds."""

    def figures(self, rules: RulesT, /) -> Mapping[str, object]:
        """What a `{name}` can stand for, besides the fields of the rules data."""

    def aliases(self, rules: RulesT, /) -> Mapping[str, Iterable[str]]:
        """More names for entries, by term. A name that has an entry of its own is left to that."""

    def own_aliases(self, scene: S, /) -> Mapping[str, str]:
        """Names from this campaign, each with the term that it leads to."""

    def gear(self, scene: S, item: G, /) -> tuple[Rows, str]:
        """Its own numbers as a grid, and the term that explains its kind."""

    def abilities(self, item: G, /) -> Sequence[Ability]:
        """Its abilities, as they are played."""

    def grids(self, scene: S, /) -> Mapping[str, Rows]:
        """What each `@name` stands for."""

    @property
    def chances(self) -> Callable[..., Chances]:
        """It takes the scene, and then the value of each of the chart's dials."""


def facts_of(game: Game[Any]) -> Facts[Any, Any, Any]:
    """Imported here, so that a campaign loads its own game alone."""
    match game.id:
        case "konsei":
            from gm_companion.model.konsei import reference as konsei

            return konsei
        case "exigency":
            from gm_companion.model.exigency import reference as exigency

            return exigency
    raise LookupError(f"{game.id} has no reference.")
