"""Where faces come from: the GM's real dice first, then the app's."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from gm_companion.model.refusal import Refusal

Chance = Callable[[], float]
"""A uniform number in [0, 1), such as a seeded `Random().random`."""


def round_half_up(value: Fraction) -> int:
    """The games' rounding. Python's `round` takes 4.5 to 4."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


class Dice:
    """`spare` holds the faces that the GM gave and no roll has yet taken. `real` is whether they gave any."""

    def __init__(self, chance: Chance, given: Sequence[int] = ()) -> None:
        self.chance = chance
        self.spare = tuple(given)
        self.real = bool(given)
        self._some_are_used = False

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """A main roll: where the GM gave faces, there must be enough of them."""
        if self.real and len(self.spare) < count:
            which = "left after the rolls before it" if self._some_are_used else "given"
            raise Refusal(f"Too few dice: {count} d{sides} needed here, {len(self.spare)} {which}.", field="dice")
        return self.follow_up(count, sides)

    def follow_up(self, count: int, sides: int) -> tuple[int, ...]:
        """A later roll: it takes spare faces where there are enough, or the app rolls."""
        if len(self.spare) < count:
            chance = self.chance
            if count == 2:  # nearly every roll of a forecast, and quicker without the loop
                return int(chance() * sides) + 1, int(chance() * sides) + 1
            return tuple([int(chance() * sides) + 1 for _ in range(count)])
        faces = self.spare[:count]
        self.spare = self.spare[count:]
        self._some_are_used = True
        return tuple([_read(face, sides) for face in faces])


class Rolled(Struct, frozen=True, array_like=True):
    """Dice of one size that were rolled together."""

    sides: int
    faces: tuple[int, ...]
    typed: bool  # the faces came from real dice, and not from the app


class NotedDice(Dice):
    """Keeps every roll. A forecast, which rolls millions, does without."""

    def __init__(self, chance: Chance, given: Sequence[int] = ()) -> None:
        super().__init__(chance, given)
        self.rolled: list[Rolled] = []

    def follow_up(self, count: int, sides: int) -> tuple[int, ...]:
        typed = len(self.spare) >= count
        faces = super().follow_up(count, sides)
        if faces:
            self.rolled.append(Rolled(sides, faces, typed=typed))
        return faces


def as_before(rolls: Iterable[Rolled]) -> Chance:
    """Makes the app roll the same faces again. Typed faces come with their command, as they did the first time."""
    # Each number is the middle of the stretch of [0, 1) that gives its face.
    numbers = iter([(face - 0.5) / roll.sides for roll in rolls if not roll.typed for face in roll.faces])

    def chance() -> float:
        number = next(numbers, None)
        if number is None:
            raise Refusal("This step now needs more dice than were rolled for it.")
        return number

    return chance


def _read(face: int, sides: int) -> int:
    if face == 0 and sides in (10, 100):  # these dice print their top face as 0 or 00
        return sides
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} has no face {face}.", field="dice")
    return face
