"""Where faces come from: the GM's real dice first, then the app's."""

from collections.abc import Callable, Container, Iterable, Sequence
from fractions import Fraction

from gm_companion.model.dice.calls import Call, DiceWanted, Purpose, Rolled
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

    def need_enough(self, count: int, sides: int) -> None:
        if self.real and len(self.spare) < count:
            which = "left after the rolls before it" if self._some_are_used else "given"
            raise Refusal(f"Too few dice: {count} d{sides} needed here, {len(self.spare)} {which}.", field="dice")

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """A main roll: where the GM gave faces, there must be enough of them."""
        self.need_enough(count, sides)
        return self.follow_up(count, sides)

    def answer(self, calls: Sequence[Call], *, main: bool = True, at_table: Container[int] = ()) -> list[Rolled]:
        """Rolls for each call. None of them depends on another, so those `at_table` are all asked at once."""
        roll = self.roll if main else self.follow_up
        return [Rolled(call.sides, roll(call.count, call.sides), typed=False) for call in calls]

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
        return tuple([read_face(face, sides) for face in faces])


class NotedDice(Dice):
    """Keeps every roll, and can be given those of an earlier run to use again. A forecast does without both."""

    def __init__(self, chance: Chance, given: Sequence[int] = (), earlier: Iterable[Rolled] = ()) -> None:
        super().__init__(chance, given)
        self.rolled: list[Rolled] = []
        # Faces that came with the command come with it again.
        self.earlier = [each for each in earlier if each.asked or not each.typed]

    def _again(self, count: int, sides: int, unit: int = 0, purpose: Purpose = "") -> Rolled | None:
        for at, each in enumerate(self.earlier):
            if (each.count, each.sides, each.unit, each.purpose) == (count, sides, unit, purpose):
                return self.earlier.pop(at)
        return None

    def _fresh(self, count: int, sides: int, unit: int = 0, purpose: Purpose = "") -> Rolled:
        typed = len(self.spare) >= count
        return Rolled(sides, super().follow_up(count, sides), typed, unit, purpose)

    def follow_up(self, count: int, sides: int) -> tuple[int, ...]:
        if not count:
            return ()
        again = self._again(count, sides) if len(self.spare) < count else None
        self.rolled.append(again or self._fresh(count, sides))
        return self.rolled[-1].faces

    def answer(self, calls: Sequence[Call], *, main: bool = True, at_table: Container[int] = ()) -> list[Rolled]:
        found = []
        wanted = []
        for call in calls:
            key = (call.count, call.sides, call.unit, call.purpose)
            is_given = len(self.spare) >= call.count
            again = None if is_given else self._again(*key)
            if not (is_given or again) and call.unit in at_table:
                wanted.append(call)
                continue
            if main and not again:
                self.need_enough(call.count, call.sides)
            found.append(again or self._fresh(*key))
            self.rolled.append(found[-1])
        if wanted:
            raise DiceWanted(tuple(wanted))
        return found


def read_face(face: int, sides: int) -> int:
    if face == 0 and sides in (10, 100):  # these dice print their top face as 0 or 00
        return sides
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} has no face {face}.", field="dice")
    return face
