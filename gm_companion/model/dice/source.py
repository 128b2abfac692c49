"""Where faces come from: the GM's real dice first, then the app's."""

from collections.abc import Callable, Container, Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from gm_companion.model.dice.calls import Call, Called, CalledOut, DiceWanted, Rolled, Slot
from gm_companion.model.refusal import Refusal

Chance = Callable[[], float]
"""A uniform number in [0, 1), such as a seeded `Random().random`."""


def round_half_up(value: Fraction) -> int:
    """The games' rounding. Python's `round` takes 4.5 to 4."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


class Dice:
    """`spare` holds the faces that the GM gave and no roll has yet taken. `real` is whether they gave any."""

    is_trial = False  # see `foresight.py`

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

    def __init__(
        self,
        chance: Chance,
        given: Sequence[int] = (),
        earlier: Iterable[Rolled] = (),
        *,
        called: CalledOut | None = None,
        asks_all: bool = False,
    ) -> None:
        """`called` and `asks_all` are the command's, and are acted on by `throwing.throw`."""
        super().__init__(chance, (called.total, *given) if called and called.or_face else given)
        self.called = called
        self.first: Rolled | None = None  # what `called` came to, for the next call
        self.asks_all = asks_all
        self.rolled: list[Rolled] = []
        self.calls: dict[int, Call] = {}  # what each of those answered, if anything, by its place
        # Faces that came with the command come with it again.
        self.earlier = [each for each in earlier if each.asked or not each.typed]

    def drop_called(self) -> None:
        if self.called and self.called.or_face:
            self.spare = self.spare[1:]
        self.called = None

    def _again(self, slot: Slot) -> Rolled | None:
        for at, each in enumerate(self.earlier):
            if each.unit == slot.unit and each.slot == slot:  # the first test is the quick one, for a crowd
                return self.earlier.pop(at)
        return None

    def _fresh(self, slot: Slot) -> Rolled:
        typed = len(self.spare) >= slot.count
        return Rolled.for_slot(slot, super().follow_up(slot.count, slot.sides), typed=typed)

    def follow_up(self, count: int, sides: int) -> tuple[int, ...]:
        if not count:
            return ()
        if self.called and not self.called.or_face:
            raise Refusal("This roll takes the faces of its dice, and not a total.", field="total")
        self.called = None
        again = self._again(Slot(count, sides)) if len(self.spare) < count else None
        self.rolled.append(again or self._fresh(Slot(count, sides)))
        return self.rolled[-1].faces

    def answer(self, calls: Sequence[Call], *, main: bool = True, at_table: Container[int] = ()) -> list[Rolled]:
        found = []
        wanted: dict[int, Call] = {}
        for call in calls:
            begun = self._begin(call)
            rest = _rest_of(call, begun) if begun else call
            rolled = self._typed_or_earlier(rest)
            if rolled is None and call.unit in at_table:
                rolled = self._from_the_table(rest)
                if rolled is None:
                    wanted.setdefault(rest.unit, rest)  # a player is asked for one roll at a time
                    continue
            if rolled is None and main:
                self.need_enough(rest.count, rest.sides)
            self.calls[len(self.rolled)] = rest
            self.rolled.append(rolled or self._fresh(rest.slot))
            found.append(_joined(begun, self.rolled[-1]) if begun else self.rolled[-1])
        if wanted:
            raise DiceWanted(tuple(wanted.values()))
        return found

    def _from_the_table(self, call: Call) -> Rolled | None:
        """None, since the player has to be asked. Only a trial supposes an answer."""
        return None

    def set_aside(self) -> tuple[Rolled, ...]:
        """At a command's end: the dice that were given early, for rolls that it has not come to."""
        unused = tuple(each for each in self.earlier if each.unit)
        self.rolled += unused
        return unused

    def take_up(self, set_aside: Iterable[Rolled]) -> None:
        """A command that is run again has them already."""
        self.earlier[:0] = [each for each in set_aside if each not in self.earlier]

    def _begin(self, call: Call) -> Rolled | None:
        """The last typed faces, where they are too few for the call and yet are meant for it."""
        if self.first or not (call.takes_some_faces and 0 < len(self.spare) < call.count):
            return None
        self.rolled.append(self._fresh(replace(call.slot, count=len(self.spare))))
        return self.rolled[-1]

    def _typed_or_earlier(self, call: Call) -> Rolled | None:
        first, self.first = self.first, None
        if first:
            return first
        return self._fresh(call.slot) if len(self.spare) >= call.count else self._again(call.slot)

    def faces_behind(self, calls: Sequence[Call]) -> list[Rolled]:
        """What was answered when asked for the faces of each `called` total. The app never rolls these."""
        found = []
        wanted: dict[int, Call] = {}
        for call in calls:
            rolled = self._again(call.slot)
            if rolled and rolled.pips + call.modifier == call.called:
                found.append(rolled)
            else:
                wanted.setdefault(call.unit, call)
        self.rolled += found
        if wanted:
            raise DiceWanted(tuple(wanted.values()))
        return found


def _rest_of(call: Call, begun: Rolled) -> Call:
    return replace(
        call,
        what=f"the rest of {call.what}",
        count=call.count - begun.count,
        modifier=call.modifier + begun.pips,
        has_doubles=False,
        needs_faces_at=(),
    )


def _joined(begun: Rolled, rest: Rolled) -> Rolled:
    if rest.called:
        return replace(begun, faces=(), called=Called(begun.count + rest.count, begun.pips + rest.pips))
    return replace(begun, faces=begun.faces + rest.faces)


def read_face(face: int, sides: int) -> int:
    if face == 0 and sides in (10, 100):  # these dice print their top face as 0 or 00
        return sides
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} has no face {face}.", field="dice")
    return face
