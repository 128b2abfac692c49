"""Checks, criticals and their exact odds. Nothing here knows of units or of the campaign."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.terms import Terms, total

Critical = Literal["success", "failure"] | None
PERCENTILE, SAVE = 100, 10


class Roller(Struct, frozen=True):
    """One side of a check. A difficulty, or a value that is compared flat, is a side with no die."""

    terms: Terms
    die: int = 0
    unit: int = 0
    what: str = ""
    failed_terms: Terms = ()  # what is left of `terms` on a critical failure
    fails_to: int = 0  # the highest face that is a critical failure
    succeeds_from: int = PERCENTILE + 1
    critical_terms: Terms = ()  # added on a critical success
    hopeless: str = ""  # the attribute at 0 that dooms it
    known: "Roller | None" = None  # the same side worked out from public terms alone, if any is secret

    def as_known(self) -> "Roller":
        return self.known or self

    @property
    def modifier(self) -> int:
        return total(self.terms)

    def natural(self, face: int) -> Critical:
        if self.die != PERCENTILE:
            return None
        return "failure" if face <= self.fails_to else "success" if face >= self.succeeds_from else None

    def critical(self, natural: Critical, opposing: Critical) -> Critical:
        """The other side's critical failure upgrades a plain roll, and nothing else."""
        return natural or ("success" if opposing == "failure" and self.die == PERCENTILE else None)

    def terms_on(self, critical: Critical) -> Terms:
        if critical == "success":
            return self.terms + self.critical_terms
        return self.failed_terms if critical else self.terms

    def natural_chance(self, critical: Critical) -> Fraction:
        """Of this critical from its own die, with no help from the other side's."""
        return Fraction(sum(high - low + 1 for natural, low, high in self.bands() if natural == critical), self.die)

    def bands(self) -> Iterator[tuple[Critical, int, int]]:
        """Runs of faces that count alike: their natural critical, lowest and highest."""
        if self.die != PERCENTILE:
            yield None, min(1, self.die), self.die
            return
        if self.fails_to:
            yield "failure", 1, self.fails_to
        yield None, self.fails_to + 1, self.succeeds_from - 1
        yield "success", self.succeeds_from, PERCENTILE


class Result(Struct, frozen=True):
    face: int  # 0 with no die
    total: int
    critical: Critical
    upgraded: bool


class Odds(Struct, frozen=True):
    """For the side that begins the check. Its critical successes include the upgraded ones."""

    chance: Fraction
    critical_success: Fraction
    critical_failure: Fraction
    critical_win: Fraction  # a critical success that also wins: in an attack, a critical hit


class Contest(Struct, frozen=True):
    roller: Roller
    against: Roller
    opposed: bool = False  # by someone, and not by a difficulty
    wins_ties: bool = False

    def as_known(self) -> "Contest":
        return replace(self, roller=self.roller.as_known(), against=self.against.as_known())

    def resolve(self, face: int, other_face: int = 0) -> tuple[bool, Result, Result]:
        """Whether the roller wins, and how each side did."""
        natural, other_natural = self.roller.natural(face), self.against.natural(other_face)
        ours = _result(self.roller, face, natural, other_natural)
        theirs = _result(self.against, other_face, other_natural, natural)
        if self.roller.hopeless or self.against.hopeless:
            return not self.roller.hopeless, ours, theirs
        return ours.total + self.wins_ties > theirs.total, ours, theirs

    def odds(self) -> Odds:
        """Within a pair of bands both modifiers are fixed, so nine small counts stand for 10,000 rolls."""
        roller, against = self.roller, self.against
        ways: dict[Critical, int] = {"success": 0, "failure": 0, None: 0}
        wins = dict(ways)
        for natural, low, high in roller.bands():
            for other_natural, other_low, other_high in against.bands():
                critical = roller.critical(natural, other_natural)
                pairs = (high - low + 1) * (other_high - other_low + 1)
                ways[critical] += pairs
                if roller.hopeless or against.hopeless:
                    wins[critical] += 0 if roller.hopeless else pairs
                    continue
                theirs = total(against.terms_on(against.critical(other_natural, natural)))
                lead = theirs - total(roller.terms_on(critical)) + 1 - self.wins_ties
                wins[critical] += _pairs_leading(low, high, other_low, other_high, lead)
        counts = (sum(wins.values()), ways["success"], ways["failure"], wins["success"])
        return Odds(*[Fraction(count, sum(ways.values())) for count in counts])


def _result(roller: Roller, face: int, natural: Critical, opposing: Critical) -> Result:
    critical = roller.critical(natural, opposing)
    return Result(face, face + total(roller.terms_on(critical)), critical, upgraded=critical != natural)


def _pairs_leading(low: int, high: int, other_low: int, other_high: int, lead: int) -> int:
    """How many pairs of faces have the first ahead by `lead` or more: a rectangle, as four triangles."""

    def triangle(at_most: int, other_at_least: int) -> int:
        side = max(0, at_most - other_at_least - lead + 1)
        return side * (side + 1) // 2

    return (
        triangle(high, other_low)
        - triangle(low - 1, other_low)
        - triangle(high, other_high + 1)
        + triangle(low - 1, other_high + 1)
    )
