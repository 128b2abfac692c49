"""What the engine asks of a game. All else about an ability is played the same way in every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Ability, FollowUp, Harm, Heal, Period, Play, Swing
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import Vocabulary
from gm_companion.model.messages import Message
from gm_companion.model.records import Unit, Zone
from gm_companion.model.scene import Scene
from gm_companion.model.views import Meaning

S = TypeVar("S", bound=Scene)
U = TypeVar("U", bound=Unit)
Z = TypeVar("Z", bound=Zone)


class Choice(Struct, frozen=True):
    """One answer to a question that an ability puts to the GM."""

    label: str
    take: Callable[[], object]
    unit: int = 0  # whom it picks
    what: str = ""  # the attack that it picks
    # For autoplay to weigh it by.
    attack: Play | None = None
    cost: int = 0  # of that attack
    mover: int = 0
    zone: int = 0  # that the mover goes to

    @property
    def meaning(self) -> Meaning:
        return Meaning(self.unit, self.what) if self.unit or self.what else Meaning(what=self.label)


class Mechanics(ABC, Generic[S, U, Z]):
    vocabulary: Vocabulary

    # Facts

    @abstractmethod
    def skills(self, scene: S) -> Sequence[str]:
        """The names that an ability's `skill` may be."""

    @abstractmethod
    def attribute(self, scene: S, unit: U, name: str) -> int:
        """0 for a name that is no attribute."""

    @abstractmethod
    def health(self, scene: S, unit: U) -> tuple[int, int]:
        """What it has left, and its most."""

    @abstractmethod
    def has_acted(self, scene: S, unit: U) -> bool:
        """Whether it has begun to act in this round."""

    def welcome(self, scene: S, unit: U, summoner: U | None) -> None:
        """Gives a unit that has just been summoned whatever it needs to take part."""

    def ranks(self, scene: S, unit: U) -> Collection[str]:
        """Those of `Vocabulary.ranks` that it answers to."""
        return ()

    def is_about_to_fall(self, scene: S, unit: U) -> bool:
        """Whether it has lost its last health, but something that waits may yet save it."""
        return False

    @abstractmethod
    def is_at_the_brink(self, scene: S, unit: U) -> bool:
        """Whether an event that waits for it to be about to fall is due."""

    @abstractmethod
    def health_in_words(self, amount: int) -> str:
        """Such as `3 Wounds`."""

    @abstractmethod
    def take_form(self, scene: S, unit: U) -> None:
        """It has just been given another character. Drops what belonged to the last."""

    def zone_kind(self, zone: Z) -> str:
        return ""

    def holds_zone(self, scene: S, unit: U) -> bool:
        return False

    def melee_crosses(self, start: Z, end: Z) -> bool:
        """Whether hand-to-hand fighting reaches from one zone into another that touches it."""
        return False

    def usual_uses(self, ability: Ability) -> tuple[int, Period] | None:
        """The limit of an ability that states none."""
        return None

    # Effects

    @abstractmethod
    def harm(self, scene: S, unit: U, effect: Harm, blow: Occasion) -> int:
        """Deals it, and returns what was taken. `blow` is the occasion as the unit sees it."""

    @abstractmethod
    def heal(self, scene: S, unit: U, effect: Heal, amount: int) -> None: ...

    @abstractmethod
    def adjust(self, scene: S, unit: U, what: str, amount: int) -> None: ...

    @abstractmethod
    def flee(self, scene: S, unit: U) -> None: ...

    def swing(self, scene: S, zone: Z, effect: Swing, play: Play) -> None:
        return

    @abstractmethod
    def follow_ups(self, scene: S, play: Play, effect: FollowUp, target: U) -> list[Choice]:
        """The attacks that the play's user could make on the target now."""

    def go_on_falling(self, scene: S, unit: U) -> None:
        """What follows a fall that waited on an offer, which has now been declined or has not saved the unit."""
        return

    # Triggers

    @abstractmethod
    def objections_to_trigger(self, scene: S, unit: U, known: Known, play: Play) -> Sequence[Message]:
        """Why the unit cannot play it now. Its uses, its counter and its scope have been looked at already."""

    def price(self, scene: S, known: Known, play: Play) -> str:
        """What playing a trigger now would cost in the game's own terms, such as `2 Energy`."""
        return ""

    @abstractmethod
    def play_trigger(self, scene: S, known: Known, play: Play) -> None:
        """Pays for it, makes its test and applies its effects."""
