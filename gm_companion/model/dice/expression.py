"""A dice expression that has been read: rolling it, and showing its arithmetic."""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Literal, NamedTuple

from gm_companion.model.dice.source import Dice, round_half_up
from gm_companion.model.log import RolledPool, Working
from gm_companion.model.refusal import Refusal

TOTALS = range(-(2**63), 2**63)  # what the campaign file can store

Operation = Callable[[int, int], int]
Digits = Literal["as rolled", "low first", "high first"]


def divide(dividend: int, divisor: int) -> int:
    if not divisor:
        raise Refusal("This roll divides by zero.")
    return round_half_up(Fraction(dividend, divisor))


OPERATIONS: dict[str, Operation] = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


class Pool(NamedTuple):
    """Dice of one size, of which the `keep` highest or lowest count."""

    dice: int
    sides: int
    keep: int
    highest: bool
    digits: Digits | None = None  # the faces are not added but read as one number, as those of a d66 are

    def value(self, faces: Sequence[int]) -> int:
        if self.digits is None:
            return sum(faces if self.keep == self.dice else self.kept(faces))
        if self.digits != "as rolled":
            faces = sorted(faces, reverse=self.digits == "high first")
        return int("".join(map(str, faces)))

    def kept(self, faces: Sequence[int]) -> list[int]:
        return sorted(faces, reverse=self.highest)[: self.keep]

    def as_rolled(self, faces: tuple[int, ...]) -> RolledPool:
        """Of equal faces, the earlier ones are kept."""
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.highest)
        return RolledPool(self.sides, faces, dropped=tuple(sorted(best_first[self.keep :])))


class Formula(NamedTuple):
    """One side of a comparison. It is flat, so no depth of parentheses can exhaust the stack."""

    steps: tuple[int | Pool | Operation, ...]  # in postfix order
    pieces: tuple[str | Pool, ...]  # in reading order

    @property
    def pools(self) -> list[Pool]:
        return [piece for piece in self.pieces if isinstance(piece, Pool)]

    def roll(self, dice: Dice) -> tuple[int, tuple[int, ...]]:
        """The total, and the faces."""
        values: list[int] = []
        faces: tuple[int, ...] = ()
        for step in self.steps:
            if isinstance(step, Pool):
                rolled = dice.roll(step.dice, step.sides)
                faces += rolled
                values.append(step.value(rolled))
            elif isinstance(step, int):
                values.append(step)
            else:
                right = values.pop()
                values[-1] = step(values[-1], right)
        return values[0], faces

    def working(self, faces: Iterator[int]) -> Working:
        """As it was written, with each pool's faces in its place. It takes from `faces` just those that it needs."""
        shown: list[str | RolledPool] = []
        for piece in self.pieces:
            if isinstance(piece, Pool):
                shown.append(piece.as_rolled(tuple(islice(faces, piece.dice))))
            else:
                shown.append(piece)
        return tuple(shown)


class Result(NamedTuple):
    total: int
    success: bool | None  # None with no comparison
    faces: tuple[int, ...]  # all of them, in the order rolled


class Expression(NamedTuple):
    text: str  # of one roll, canonical and without the label; it parses back to the same roll
    label: str
    formula: Formula
    comparison: str = ""  # a key of COMPARISONS, where there is a target
    target: Formula | None = None
    repeats: int = 1  # how many separate rolls are asked for

    @property
    def with_repeats(self) -> str:
        return f"x{self.repeats} {self.text}" if self.repeats > 1 else self.text

    @property
    def pools(self) -> list[Pool]:
        """In the order that they are rolled."""
        return self.formula.pools + self.target.pools if self.target else self.formula.pools

    def roll(self, dice: Dice) -> Result:
        total, faces = self.formula.roll(dice)
        if total not in TOTALS:
            raise Refusal(f"The total is too large: the limit is {TOTALS[-1]:,} either way.")
        if self.target is None:
            return Result(total, None, faces)
        target, more = self.target.roll(dice)
        return Result(total, COMPARISONS[self.comparison](total, target), faces + more)

    def working(self, faces: Sequence[int]) -> Working:
        """The arithmetic of the total, and that of the target if it has dice."""
        left = iter(faces)
        working = self.formula.working(left)
        if self.target is not None and self.target.pools:
            return (*working, " (against ", *self.target.working(left), ")")
        return working
