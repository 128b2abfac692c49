"""The exact odds of a free dice expression, counted in whole numbers of ways."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, product
from math import comb, log2
from operator import sub
from typing import NamedTuple, TypeVar

from gm_companion.model.dice.expression import (
    COMPARISONS,
    TOTALS,
    Expression,
    Formula,
    Operation,
    Pool,
    divide,
)
from gm_companion.model.refusal import Refusal

MAX_STEPS = 300_000  # a step is about one multiplication and addition of small numbers

_Ways = dict[int, int]
_T = TypeVar("_T")


class Distribution(NamedTuple):
    ways: tuple[tuple[int, int], ...]  # (total, count), by rising total
    denominator: int
    mean: Fraction
    chance: Fraction | None  # of the comparison, if there is one


def distribution(expression: Expression) -> Distribution:
    _refuse_if_too_large(expression)
    ways = _count(expression.formula)
    denominator = sum(ways.values())
    mean = Fraction(sum(total * count for total, count in ways.items()), denominator)
    chance = None
    if expression.target is not None:
        results = _combine(COMPARISONS[expression.comparison], ways, _count(expression.target))
        chance = Fraction(results.get(True, 0), sum(results.values()))
    return Distribution(tuple(sorted(ways.items())), denominator, mean, chance)


def _fold(formula: Formula, operand: Callable[[int | Pool], _T], combine: Callable[[Operation, _T, _T], _T]) -> _T:
    """Works the formula out, with whatever `operand` makes of each term in place of a number."""
    stack: list[_T] = []
    for step in formula.steps:
        if isinstance(step, int | Pool):
            stack.append(operand(step))
        else:
            right = stack.pop()
            stack[-1] = combine(step, stack[-1], right)
    return stack[0]


def _count(formula: Formula) -> _Ways:
    return _fold(formula, _count_operand, _combine)


def _combine(operation: Operation, left: _Ways, right: _Ways) -> _Ways:
    if operation is divide and 0 in right:
        raise Refusal("This roll has no odds, because it could divide by zero.")
    ways: _Ways = defaultdict(int)
    for second, second_ways in right.items():
        for first, first_ways in left.items():
            ways[operation(first, second)] += first_ways * second_ways
    return ways


def _count_operand(operand: int | Pool) -> _Ways:
    if isinstance(operand, int):
        return {operand: 1}
    dice, sides, keep, highest, digits = operand
    if digits:
        return Counter(map(operand.value, product(range(1, sides + 1), repeat=dice)))
    if keep == 0:
        return {0: sides**dice}
    if keep == dice:
        return _count_sums(dice, sides)
    ways = _count_highest(dice, sides, keep)
    # The lowest dice are the highest with every face turned over.
    return ways if highest else {keep * (sides + 1) - total: count for total, count in ways.items()}


def _count_sums(dice: int, sides: int) -> _Ways:
    """Each further die makes every count the sum of a window of `sides` earlier counts."""
    counts = [1]
    padding = [0] * sides
    for _ in range(dice):
        counts = list(accumulate(map(sub, counts + padding[1:], padding + counts)))
    return dict(enumerate(counts, dice))


def _count_highest(dice: int, sides: int, keep: int) -> _Ways:
    """Goes down the faces, choosing how many dice show each, until `keep` dice are placed.

    At each face, either `enough` of the free dice show it to settle the total, or too few do and the sum is carried on.
    """
    ways: _Ways = defaultdict(int)
    partial: list[_Ways] = [defaultdict(int) for _ in range(keep)]  # sums, by the dice placed so far
    partial[0][0] = 1
    for face in range(sides, 0, -1):
        for placed in reversed(range(keep)):
            free = dice - placed
            wanted = keep - placed
            choices = [comb(free, showing) for showing in range(wanted)]
            too_few = sum(choice * (face - 1) ** (free - showing) for showing, choice in enumerate(choices))
            enough = face**free - too_few
            for total, count in partial[placed].items():
                ways[total + wanted * face] += count * enough
                for showing in range(1, wanted):
                    partial[placed + showing][total + showing * face] += count * choices[showing]
    return ways


class _Size(NamedTuple):
    """Bounds on a term or a formula, found without counting anything.

    The constants in the estimates of `steps` below say only how each loop's cost compares with that of one step.
    """

    low: int
    high: int
    totals: int  # how many different ones
    bits: float  # the length of its counts
    steps: float  # to count it


def _refuse_if_too_large(expression: Expression) -> None:
    size = _fold(expression.formula, _size_operand, _size_combined)
    steps = size.steps
    if expression.target is not None:
        target = _fold(expression.target, _size_operand, _size_combined)
        steps += target.steps + size.totals * target.totals * _weight(size.bits + target.bits)
    if steps + 4 * size.totals * _weight(size.bits) > MAX_STEPS:  # with the sorting and the mean
        raise Refusal("This roll is too large for exact odds. Try fewer dice or fewer sides.")


def _weight(bits: float) -> float:
    """The steps in one multiplication of counts this long."""
    return 1 + bits / 400 + (bits / 900) ** 2


def _size(low: int, high: int, *, totals: int, bits: float, steps: float) -> _Size:
    if low not in TOTALS or high not in TOTALS:
        raise Refusal("This roll's numbers are too large for exact odds.")
    return _Size(low=low, high=high, totals=min(totals, high - low + 1), bits=bits, steps=steps)


def _size_operand(operand: int | Pool) -> _Size:
    if isinstance(operand, int):
        return _size(operand, operand, totals=1, bits=0, steps=1)
    dice, sides, keep, _, digits = operand
    if digits:
        low, high = operand.value([1] * dice), operand.value([sides] * dice)
        rolls = sides**dice
        return _size(low, high, totals=rolls, bits=log2(rolls), steps=8 * rolls)
    bits = dice * log2(sides)
    totals = keep * (sides - 1) + 1
    if keep == dice:
        steps = (totals + sides) * dice / 4 * (1 + bits / 1000)  # additions only
    else:
        steps = sides * keep * (keep * (totals + keep) / 12 + 2 * keep + 10) * _weight(bits)
    return _size(keep, keep * sides, totals=totals, bits=bits, steps=steps)


def _size_combined(operation: Operation, left: _Size, right: _Size) -> _Size:
    seconds = [right.low, right.high]
    if operation is divide:  # a quotient is also at its extremes beside zero
        seconds = [each for each in (*seconds, -1, 1) if each and right.low <= each <= right.high] or [1]
    corners = [operation(first, second) for first in (left.low, left.high) for second in seconds]
    pairs = left.totals * right.totals
    bits = left.bits + right.bits
    steps = left.steps + right.steps + pairs * (_weight(bits) + (8 if operation is divide else 0))
    return _size(min(corners), max(corners), totals=pairs, bits=bits, steps=steps)
