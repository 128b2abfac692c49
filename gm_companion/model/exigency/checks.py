"""Checks, criticals and their exact odds. Nothing here looks at a unit or at the campaign."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.terms import Terms, total

Critical = Literal["success", "failure"] | None
PERCENTILE = 100  # the sides of the die for a check
SAVE = 10  # and for a save


class Band(NamedTuple):
    """A run of faces that count alike."""

    natural: Critical
    low: int
    high: int

    @property
    def size(self) -> int:
        return self.high - self.low + 1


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
    occasion: Occasion = NO_OCCASION  # for which its terms were gathered
    counted: tuple[str, ...] = ()  # the modifiers that were looked for, some of which the roll may use up

    def as_known(self) -> "Roller":
        return self.known or self

    @property
    def modifier(self) -> int:
        return total(self.terms)

    @property
    def can_succeed_critically(self) -> bool:
        """On its own die, with no help from the other side's."""
        return self.succeeds_from <= PERCENTILE

    @property
    def failing_faces(self) -> str:
        """Those that are a critical failure, as `1` or `1–5`. Empty if there are none."""
        if self.fails_to > 1:
            return f"1–{self.fails_to}"
        return "1" if self.fails_to else ""

    def natural(self, face: int) -> Critical:
        """The critical that this face is by itself, if any."""
        if self.die != PERCENTILE:
            return None
        if face <= self.fails_to:
            return "failure"
        return "success" if face >= self.succeeds_from else None

    def critical(self, natural: Critical, opposing: Critical) -> Critical:
        """The other side's critical failure upgrades a plain roll, and nothing else."""
        if natural is None and opposing == "failure" and self.die == PERCENTILE:
            return "success"
        return natural

    def terms_on(self, critical: Critical) -> Terms:
        if critical == "success":
            return self.terms + self.critical_terms
        return self.failed_terms if critical else self.terms

    def natural_chance(self, critical: Critical) -> Fraction:
        """Of this critical from its own die, with no help from the other side's."""
        return Fraction(sum(band.size for band in self.bands() if band.natural == critical), self.die)

    def bands(self) -> Iterator[Band]:
        if not self.die:
            yield Band(None, 0, 0)
        elif self.die != PERCENTILE:
            yield Band(None, 1, self.die)
        else:
            if self.fails_to:
                yield Band("failure", 1, self.fails_to)
            yield Band(None, self.fails_to + 1, self.succeeds_from - 1)
            yield Band("success", self.succeeds_from, PERCENTILE)


class Result(Struct, frozen=True, kw_only=True):
    face: int  # 0 with no die
    total: int
    critical: Critical
    upgraded: bool  # to a critical success, by the other side's critical failure
    typed: bool = False  # the die was a real one


class Odds(Struct, frozen=True, kw_only=True):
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

    @property
    def margin(self) -> int:
        """How far the roller's total must be above the other side's."""
        return 0 if self.wins_ties else 1

    def resolve(self, face: int, other_face: int = 0) -> tuple[bool, Result, Result]:
        """Whether the roller wins, and how each side did."""
        natural = self.roller.natural(face)
        other_natural = self.against.natural(other_face)
        ours = _result(self.roller, face, natural, other_natural)
        theirs = _result(self.against, other_face, other_natural, natural)
        if self.roller.hopeless or self.against.hopeless:
            return not self.roller.hopeless, ours, theirs
        return ours.total - theirs.total >= self.margin, ours, theirs

    def odds(self) -> Odds:
        """Within a pair of bands both modifiers are fixed, so nine small counts stand for 10,000 rolls."""
        ways: dict[Critical, int] = {"success": 0, "failure": 0, None: 0}
        wins = dict(ways)
        their_bands = list(self.against.bands())
        for ours in self.roller.bands():
            for theirs in their_bands:
                critical = self.roller.critical(ours.natural, theirs.natural)
                ways[critical] += ours.size * theirs.size
                wins[critical] += self._winning_pairs(ours, theirs, critical)
        rolls = sum(ways.values())
        return Odds(
            chance=Fraction(sum(wins.values()), rolls),
            critical_success=Fraction(ways["success"], rolls),
            critical_failure=Fraction(ways["failure"], rolls),
            critical_win=Fraction(wins["success"], rolls),
        )

    def _winning_pairs(self, ours: Band, theirs: Band, critical: Critical) -> int:
        if self.roller.hopeless:
            return 0
        if self.against.hopeless:
            return ours.size * theirs.size
        our_modifier = total(self.roller.terms_on(critical))
        their_modifier = total(self.against.terms_on(self.against.critical(theirs.natural, ours.natural)))
        return _pairs_leading(ours, theirs, lead=their_modifier - our_modifier + self.margin)


def _result(roller: Roller, face: int, natural: Critical, opposing: Critical) -> Result:
    critical = roller.critical(natural, opposing)
    modifier = total(roller.terms_on(critical))
    return Result(face=face, total=face + modifier, critical=critical, upgraded=critical != natural)


def _pairs_leading(ours: Band, theirs: Band, lead: int) -> int:
    """How many pairs of faces, one from each band, have ours ahead by `lead` or more.

    With only a highest face for ours and a lowest for theirs, such pairs form a triangle. Adding and subtracting four
    of those triangles leaves the pairs that lie within both bands.
    """

    def triangle(our_highest: int, their_lowest: int) -> int:
        side = max(0, our_highest - their_lowest - lead + 1)
        return side * (side + 1) // 2

    return (
        triangle(ours.high, theirs.low)
        - triangle(ours.low - 1, theirs.low)
        - triangle(ours.high, theirs.high + 1)
        + triangle(ours.low - 1, theirs.high + 1)
    )
