"""What a roll table is rolled with."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gm_companion.model import limits
from gm_companion.model.names import brief
from gm_companion.model.records import Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.tables.ranges import NO_HIGH, NO_LOW, Range

D100 = "d100"
MOST_RESULTS = 10_000
USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6", "2d10", "d66", D100)
# Those that a table which names no dice is tried against, the likeliest first.
_FITTED = (*USUAL, "d2", "d3", "d30", "2d4", "2d8", "2d12", "2d20", "3d4", "3d8", "3d10", "4d6", "d666", "d1000")
_REAL_SIDES = (4, 6, 8, 10, 12, 20, 100, 1000)
_DIGIT_DICE = (66, 666)  # read as digits, so they do not give every number
_ONE_DIE = r"(?<![0-9])1d(?!666?(?![0-9]))"  # the `1d` of `1d20`, but not of `11d6` or `1d66`


class Results(NamedTuple):
    """Every total that the dice can give, rising, and in how many ways each."""

    totals: tuple[int, ...]
    ways: tuple[int, ...]

    def within(self, row: Row | Range) -> range:
        """The places in `totals` that the row holds."""
        return range(bisect_left(self.totals, row.low), bisect_right(self.totals, row.high))

    @property
    def span(self) -> str:
        return f"{self.totals[0]} to {self.totals[-1]}"


@lru_cache(maxsize=64)
def results_of(dice: str) -> Results:
    from gm_companion.model.dice.notation import parse
    from gm_companion.model.dice.odds import distribution

    expression = parse(dice)
    if expression.label or expression.comparison or expression.repeats > 1:
        raise Refusal(f'A table is rolled with dice alone, such as d20, 2d6 or d66, not "{brief(dice)}".', field="dice")
    totals, ways = zip(*distribution(expression).ways, strict=True)
    if not 1 < len(totals) <= MOST_RESULTS or max(-totals[0], totals[-1]) >= limits.NUMBER:
        raise Refusal(
            f"A table's dice give from 2 to {MOST_RESULTS:,} results, each under {limits.NUMBER:,}.", field="dice"
        )
    return Results(totals, ways)


def read_table_dice(text: str) -> str:
    """As tables print it: `1D20` is d20, and so is a bare `20`."""
    from gm_companion.model.dice.notation import parse

    text = text.strip()
    if not text:
        raise Refusal("Name the table's dice, such as d20, 2d6 or d66.", field="dice")
    if text.isdigit():
        text = f"d{text}"
    results_of(text)  # refuses dice that no table can have
    return re.sub(_ONE_DIE, "d", parse(text).text)


def dice_with(sides: int) -> str:
    """Dice that give every number up to this one, each as often."""
    if sides in _DIGIT_DICE:
        return f"d{sides // 6}*6+d6-6"
    return f"d{min(max(2, sides), MOST_RESULTS)}"


def _fits(results: Results, ranges: Sequence[Range]) -> bool:
    """The printed ends are the dice's own, and every row can come up."""
    totals = set(results.totals)
    low = min(each.low for each in ranges)
    high = max(each.high for each in ranges)
    ends_agree = low in (NO_LOW, results.totals[0]) and high in (NO_HIGH, results.totals[-1])
    return ends_agree and all(end in totals for each in ranges for end in each if end not in (NO_LOW, NO_HIGH))


def dice_for(ranges: Sequence[Range]) -> str:
    """The likeliest dice for a table that does not name them."""
    # "6 or less, 7-9, 10+" suits a d10 too, but a table that is open at both ends is nearly always for 2d6.
    open_below = any(each.low == NO_LOW for each in ranges)
    candidates = ("2d6", *_FITTED) if open_below else _FITTED
    for dice in candidates:
        if _fits(results_of(dice), ranges):
            return dice
    top = max(2, *(end for each in ranges for end in each if end != NO_HIGH))
    is_a_list = all(each.low == each.high for each in ranges) and len(ranges) == top
    if is_a_list:
        return dice_with(top)
    return dice_with(next((sides for sides in _REAL_SIDES if sides >= top), top))
