"""What amending needs to know of a game whose rolls wait for a choice, such as Fate or a defence."""

from collections.abc import Mapping

from gm_companion.model.command import Command
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.scene import Scene
from gm_companion.storage.replay import Given


class HeldRolls:
    """For a game in which none does."""

    def is_answer(self, command: Command) -> bool:
        """Whether it makes the choice that a roll waits for."""
        return False

    def cancels(self, command: Command) -> bool:
        return False

    def set_aside(self, given: Given) -> tuple[Rolled, ...]:
        """The dice that an earlier command of the step kept for this one, and which both thus count as theirs."""
        return ()

    def is_called_for(self, answer: Given, now: Scene, ids: Mapping[int, int]) -> bool:
        """Whether the choice that waits now is the one that this answered."""
        return False

    def in_words(self, answer: Given) -> str:
        """Such as `Aoi's Parry`. Empty for one that only let the roll stand."""
        return ""

    def choice_in_words(self, now: Scene) -> str:
        """Whose choice waits, and of what, such as `Aoi's Fate`."""
        return ""

    def ways(self, now: Scene, taken: Command) -> list[tuple[str, Command]]:
        """Each way to make that choice, in words, with the one that is `taken` among them."""
        return []

    def unasked(self, now: Scene) -> tuple[Command, str]:
        """What settles the waiting choice when nobody can be asked, and a sentence that says so."""
        raise NotImplementedError


def held_rolls_of(game: str) -> HeldRolls:
    if game == "konsei":
        from gm_companion.amending.konsei import KonseiRolls

        return KonseiRolls()
    return HeldRolls()
