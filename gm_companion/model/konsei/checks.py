"""The 2d10 itself: outcomes, Fate's nudges and exact odds.

`need` is always what the two dice alone must reach: the Target Number less the modifier.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct

Outcome = Literal["karma", "fumble", "failure", "success", "critical", "mandate"]
Faces = tuple[int, int]

WORST_TO_BEST: tuple[Outcome, ...] = ("karma", "fumble", "failure", "success", "critical", "mandate")
SUCCESSES = ("success", "critical", "mandate")
NUDGES = {"1+": (1, 0), "1-": (-1, 0), "2+": (0, 1), "2-": (0, -1)}
SURE, HOPELESS = -(10**12), 10**12
"""The needs of a roll that cannot fail and of one that cannot succeed."""

OUTCOME_NAMES: dict[Outcome, str] = {
    "karma": "Karmic Retribution",
    "fumble": "Fumble",
    "failure": "failure",
    "success": "success",
    "critical": "Critical Hit",
    "mandate": "Heavenly Mandate",
}


def outcome(pips: int, double: bool, need: int, careful: bool = False) -> Outcome:
    if pips >= need:
        return ("mandate" if pips == 20 else "critical") if double else "success"
    if not double:
        return "failure"
    if careful:
        return "fumble" if pips == 2 else "failure"
    return "karma" if pips == 2 else "fumble"


def outcome_of(faces: Faces, need: int, careful: bool = False) -> Outcome:
    return outcome(faces[0] + faces[1], double=faces[0] == faces[1], need=need, careful=careful)


def nudged(faces: Faces, nudge: str) -> Faces | None:
    """None where the die would leave 1 to 10."""
    first, second = faces[0] + NUDGES[nudge][0], faces[1] + NUDGES[nudge][1]
    return (first, second) if 1 <= first <= 10 and 1 <= second <= 10 else None


class Nudge(Struct, frozen=True):
    name: str
    faces: Faces
    outcome: Outcome
    gain: int  # steps better than the roll as it lies; below 0 it is worse


@lru_cache(maxsize=4096)
def nudges(faces: Faces, need: int, careful: bool = False) -> tuple[Nudge, ...]:
    """Each nudge with what it would make of the roll, best first."""
    now = WORST_TO_BEST.index(outcome_of(faces, need, careful=careful))
    found = []
    for name in NUDGES:
        if moved := nudged(faces, name):
            result = outcome_of(moved, need, careful=careful)
            found.append(Nudge(name, moved, result, WORST_TO_BEST.index(result) - now))
    return tuple(sorted(found, key=lambda nudge: (-nudge.gain, -sum(nudge.faces))))


def ways(need: int) -> int:
    """How many of the 100 rolls reach `need`."""
    return sum(10 - abs(pips - 11) for pips in range(min(21, max(2, need)), 21))


class Odds(Struct, frozen=True):
    chance: Fraction
    with_fate: Fraction


@lru_cache(maxsize=256)
def odds(need: int) -> Odds:
    # A nudge adds 1 to any roll but 10-10, so it is of no help only where even 20 falls short.
    return Odds(Fraction(ways(need), 100), Fraction(ways(need - 1) if need <= 20 else 0, 100))


def opposed_odds(lead: int) -> Odds:
    """For the active side, whose modifier is `lead` higher. The passive side wins a tie."""
    each = [(Fraction(10 - abs(pips - 11), 100), odds(pips + 1 - lead)) for pips in range(2, 21)]
    return Odds(
        sum((weight * given.chance for weight, given in each), Fraction()),
        sum((weight * given.with_fate for weight, given in each), Fraction()),
    )
