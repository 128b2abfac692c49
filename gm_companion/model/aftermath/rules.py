"""What a game says of the end of a fight. Nothing here is saved."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from gm_companion.model.command import Command
from gm_companion.model.records import Gear, Unit
from gm_companion.model.scene import Scene

S = TypeVar("S", bound=Scene)
U = TypeVar("U", bound=Unit)


class Remedy(Struct, frozen=True):
    label: str
    command: Command


class Debt(Struct, frozen=True, kw_only=True):
    """Something that a fight has left to be settled."""

    kind: Literal["question", "harm", "injury", "condition", "spent"]
    who: str
    text: str
    remedies: tuple[Remedy, ...] = ()


class Yardstick(Struct, frozen=True):
    """How many rounds the rulebook expects a kind of fight to take."""

    name: str
    fewest: int
    most: int


class Promotion(Struct, frozen=True, kw_only=True):
    """Where a party member stands, and what its next level would bring."""

    character: int
    name: str
    level: int
    gains: tuple[str, ...]
    to_choose: tuple[str, ...]  # what it has left to choose as it is now
    obstacle: str = ""  # why it cannot go up


class AftermathRules(ABC, Generic[S, U]):
    figures: Mapping[str, str]  # the counts of `Deeds` that the game has, with their headings
    reply_keys: Mapping[str, str] = MappingProxyType({})  # its own words for any of those, in a typed line's reply
    purse = ""  # the counter that is its money, if the rules have one
    level_word = ""  # empty in a game without levels
    yardsticks: Sequence[Yardstick] = ()

    @abstractmethod
    def state_of(self, scene: S, unit: U) -> str:
        """What has become of one who no longer stands."""

    @abstractmethod
    def is_loot(self, scene: S, gear: Gear) -> bool:
        """Whether it can be taken from the fallen, as a sword can and a claw cannot."""

    @abstractmethod
    def is_dead(self, scene: S, unit: U) -> bool: ...

    @abstractmethod
    def hurts(self, scene: S, unit: U) -> Iterator[Debt]:
        """The harm that a living party member carries away."""

    def pace(self, rounds: int) -> str:
        """What the rulebook would say of a fight of this length."""
        return ""

    def promotions(self, scene: S) -> list[Promotion]:
        return []

    def promote(self, characters: tuple[int, ...]) -> Command:
        """Only for a game with a `level_word`."""
        raise NotImplementedError
