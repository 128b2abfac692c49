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
ALL_WAYS = 100  # in which two ten-sided dice can fall
SURE = -(10**12)  # the need of a roll that cannot fail
HOPELESS = 10**12  # and of one that cannot succeed

OUTCOME_NAMES: dict[Outcome, str] = {
    "karma": "Karmic Retribution",
    "fumble": "Fumble",
    "failure": "failure",
    "success": "success",
    "critical": "Critical Hit",
    "mandate": "Heavenly Mandate",
}


def outcome(pips: int, need: int, *, double: bool, careful: bool = False) -> Outcome:
    if pips >= need:
        if not double:
            return "success"
        return "mandate" if pips == 20 else "critical"
    if not double:
        return "failure"
    if careful:
        return "fumble" if pips == 2 else "failure"
    return "karma" if pips == 2 else "fumble"


def outcome_of(faces: Faces, need: int, *, careful: bool = False) -> Outcome:
    return outcome(faces[0] + faces[1], need, double=faces[0] == faces[1], careful=careful)


def nudged(faces: Faces, nudge: str) -> Faces | None:
    """None where the die would leave 1 to 10."""
    to_first, to_second = NUDGES[nudge]
    first, second = faces[0] + to_first, faces[1] + to_second
    return (first, second) if 1 <= first <= 10 and 1 <= second <= 10 else None


class Nudge(Struct, frozen=True):
    name: str
    faces: Faces
    outcome: Outcome
    gain: int  # steps better than the roll as it lies; below 0 it is worse


@lru_cache(maxsize=4096)
def nudges(faces: Faces, need: int, *, careful: bool = False) -> tuple[Nudge, ...]:
    """Each nudge with what it would make of the roll, best first."""
    now = WORST_TO_BEST.index(outcome_of(faces, need, careful=careful))
    found = []
    for name in NUDGES:
        if moved := nudged(faces, name):
            result = outcome_of(moved, need, careful=careful)
            found.append(Nudge(name, moved, result, WORST_TO_BEST.index(result) - now))
    return tuple(sorted(found, key=lambda nudge: (-nudge.gain, -sum(nudge.faces))))


def _ways_to_show(pips: int) -> int:
    """One way to make 2, rising to ten ways to make 11, and falling to one way to make 20."""
    return 10 - abs(pips - 11)


@lru_cache(maxsize=256)
def ways(need: int) -> int:
    """How many of the 100 rolls reach `need`."""
    return sum(_ways_to_show(pips) for pips in range(2, 21) if pips >= need)


@lru_cache(maxsize=256)
def doubles(need: int) -> int:
    """How many of the ten doubles reach `need`."""
    return len([face for face in range(1, 11) if 2 * face >= need])


class Odds(Struct, frozen=True):
    chance: Fraction
    with_fate: Fraction


@lru_cache(maxsize=256)
def odds(need: int) -> Odds:
    # A nudge adds 1 to any roll but 10-10, so it is of no help only where even 20 falls short.
    ways_with_fate = ways(need - 1) if need <= 20 else 0
    return Odds(Fraction(ways(need), ALL_WAYS), Fraction(ways_with_fate, ALL_WAYS))


def opposed_odds(lead: int) -> Odds:
    """For the active side, whose modifier is `lead` higher. The passive side wins a tie."""
    chance = with_fate = Fraction()
    for passive_pips in range(2, 21):
        weight = Fraction(_ways_to_show(passive_pips), ALL_WAYS)
        given = odds(passive_pips + 1 - lead)
        chance += weight * given.chance
        with_fate += weight * given.with_fate
    return Odds(chance, with_fate)
