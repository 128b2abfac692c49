"""What autoplay asks of a game: the numbers by which a unit weighs its options. Asking changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from gm_companion.model.abilities.records import Harm, Outcome, Play
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

S = TypeVar("S", bound=Scene)
U = TypeVar("U", bound=Unit)


class Chances(NamedTuple):
    """Of one roll, as the ability's user sees it. A critical is a success too, and a fumble a failure."""

    success: float
    critical: float = 0
    fumble: float = 0

    def of(self, outcome: Outcome) -> float:
        match outcome:
            case "success" | "all":
                return self.success
            case "failure":
                return 1 - self.success
            case "critical":
                return self.critical
            case "fumble":
                return self.fumble
        return 1


class Gauge(ABC, Generic[S, U]):
    turns_a_round: float  # that a unit usually has
    steps_a_round: float  # that it could move, if it did nothing else
    rest_of_turn: float  # the share of a round that a unit has left in the turn in which it uses an ability

    @abstractmethod
    def plays(self, scene: S, unit: U) -> list[Play]:
        """The options of its sheet that it can use, not yet aimed."""

    @abstractmethod
    def is_open(self, scene: S, unit: U, play: Play) -> bool:
        """Whether the rules let it use this, whatever its aim, its price and the moment."""

    @abstractmethod
    def chances(self, scene: S, play: Play) -> Chances:
        """Of its first roll, against its one target. It has a test, and not one of chance."""

    @abstractmethod
    def harm(self, scene: S, play: Play, effect: Harm, target: U, *, critical: bool) -> float:
        """The mean of what this effect would deal."""

    @abstractmethod
    def pool(self, scene: S, unit: U, name: str = "") -> tuple[int, int]:
        """What is left of the pool that an effect names, and its most."""

    @abstractmethod
    def health(self, scene: S, unit: U) -> Hashable:
        """Differs whenever any of its pools does, or whether it could be healed."""

    def most_at_once(self, scene: S, unit: U, pool: str) -> int:
        """That one blow can take."""
        return self.pool(scene, unit, pool)[0]

    @abstractmethod
    def most_healed(self, scene: S, unit: U, pool: str) -> int: ...

    @abstractmethod
    def pace(self, scene: S, unit: U, play: Play) -> float:
        """How often in a round it could use this, if it did nothing else and had uses enough."""

    def share_stopped(self, scene: S, unit: U) -> float:
        """Of the hits on it, by its defences."""
        return 0

    def drift(self, scene: S, unit: U) -> float:
        """What it gains in a round by the game's own modifiers, beside attack and defence, in points of health."""
        return 0

    @abstractmethod
    def adjustment(self, scene: S, unit: U, what: str, amount: float) -> float:
        """What an `Adjust` gains it, in rounds of its own fighting."""

    def fights(self, scene: S, unit: U) -> bool:
        """A side with none standing of whom this is true has lost."""
        return True

    def marks(self, scene: S, unit: U) -> Hashable:
        """Whatever else changes its rolls in a fight, beside its zone and its influences."""
        return None

    def are_marks_settled(self, scene: S, unit: U) -> bool:
        """Whether they hold for as long as `Scene.derived` does."""
        return True
