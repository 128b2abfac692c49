"""Playing fights, adding up how they ended, and what the sums say."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from msgspec import Struct, field

from gm_companion.forecast.setup import Fighter, Setup
from gm_companion.model.dice.source import Chance, round_half_up
from gm_companion.model.game import Ending, Omission, Playout
from gm_companion.model.saved import Side

_Z = 1.96  # standard deviations, for 95% confidence
_WIDEST_MARGIN = 0.25  # for which a verdict is given
_EASY = 0.95
_RESULTS: tuple[Side | None, ...] = ("ally", "enemy", None)
# Each verdict, with the least share of the decided fights that the party must win for it.
_VERDICTS = (
    (_EASY, "An easy fight"),
    (0.70, "A fair fight"),
    (0.40, "It could go either way"),
    (0.10, "A deadly fight"),
    (0.00, "A massacre"),
)


class Course(NamedTuple):
    """Fights that went the same course are alike enough for one to stand for all."""

    winner: Side | None
    round: int
    fallen: int


class Tally(Struct):
    """Only sums and the like, so it does not matter who played which fight."""

    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: dict[int, int] = field(default_factory=dict)  # decided fights, by the round in which they ended
    falls: dict[int, int] = field(default_factory=dict)  # by unit
    acted: set[int] = field(default_factory=set)
    by_objective: int = 0  # of the wins
    courses: dict[Course, int] = field(default_factory=dict)  # how many fights went each
    examples: dict[Course, int] = field(default_factory=dict)  # the number of the first that did
    left_out: tuple[Omission, ...] = ()

    @classmethod
    def of(cls, numbered: Mapping[int, Ending]) -> "Tally":
        endings = numbered.values()
        courses = {number: Course(each.winner, each.round, len(each.fallen)) for number, each in numbered.items()}
        winners = Counter(ending.winner for ending in endings)
        rounds = Counter(ending.round for ending in endings if ending.winner)
        falls = Counter(id for ending in endings for id in ending.fallen)
        acted = {id for ending in endings for id in ending.acted}
        return cls(
            fights=len(endings),
            wins=winners["ally"],
            undecided=winners[None],
            rounds=rounds,
            falls=falls,
            acted=acted,
            by_objective=sum(ending.by_objective for ending in endings),
            courses=Counter(courses.values()),
            examples={courses[number]: number for number in sorted(courses, reverse=True)},
        )

    def __add__(self, other: "Tally") -> "Tally":
        latest_first = sorted((*self.examples.items(), *other.examples.items()), key=lambda pair: -pair[1])
        return Tally(
            fights=self.fights + other.fights,
            wins=self.wins + other.wins,
            undecided=self.undecided + other.undecided,
            rounds=Counter(self.rounds) + Counter(other.rounds),
            falls=Counter(self.falls) + Counter(other.falls),
            acted=self.acted | other.acted,
            by_objective=self.by_objective + other.by_objective,
            courses=Counter(self.courses) + Counter(other.courses),
            examples=dict(latest_first),
            left_out=self.left_out or other.left_out,
        )


def _quantile(share: float, counts: Mapping[int, int]) -> int:
    """The least number that this share of the fights did not go past. `counts` has the fights for each number."""
    in_order = sorted(counts)
    so_far = list(accumulate(counts[number] for number in in_order))
    return in_order[bisect_left(so_far, share * so_far[-1])]


class Forecast(Struct, frozen=True):
    """The answer so far. Its chances need at least one fight."""

    setup: Setup
    seed: int
    tally: Tally
    progress: float  # from 0 to 1

    @property
    def allies_win(self) -> float:
        return self.tally.wins / self.tally.fights

    @property
    def undecided(self) -> float:
        return self.tally.undecided / self.tally.fights

    @property
    def margin(self) -> float:
        """The longer arm of Wilson's interval, which does not claim certainty when every fight went one way."""
        fights = self.tally.fights
        share = self.allies_win
        shift = _Z**2 * abs(0.5 - share)
        spread = _Z * sqrt(fights * share * (1 - share) + _Z**2 / 4)
        return (shift + spread) / (fights + _Z**2)

    def falls(self, fighter: Fighter) -> float:
        return self.tally.falls.get(fighter.id, 0) / self.tally.fights

    @property
    def heroes(self) -> list[Fighter]:
        """Those of the party who stand at the start or, with none here, every ally who does."""
        allies = [each for each in self.setup.fighters if each.side == "ally" and each.standing]
        return [each for each in allies if each.in_party] or allies

    @property
    def never_acted(self) -> list[str]:
        accounted_for = self.tally.acted | {each.unit for each in self.tally.left_out if each.never_arrives}
        return [each.name for each in self.setup.fighters if each.standing and each.id not in accounted_for]

    @property
    def usual_rounds(self) -> tuple[int, int] | None:
        """The first and last round in which the middle half of the decided fights ended."""
        rounds = self.tally.rounds
        return (_quantile(0.25, rounds), _quantile(0.75, rounds)) if rounds else None

    def lasts(self, rounds: int) -> float:
        """The chance that a fight goes into that round. A stalemate counts, since it would go on."""
        decided = sum(count for number, count in self.tally.rounds.items() if number >= rounds)
        return (decided + self.tally.undecided) / self.tally.fights

    def typical(self, *, defeat: bool = False) -> int | None:
        """The number of a fight with the likeliest result, or of a lost one. None, if there was no such fight.

        It has that result's median length, and the median number of fallen for that length.
        """
        courses = self.tally.courses
        results = Counter[Side | None]()
        for course, count in courses.items():
            results[course.winner] += count
        winner = "enemy" if defeat else max(_RESULTS, key=lambda result: results[result])
        rounds = Counter[int]()
        for course, count in courses.items():
            if course.winner == winner:
                rounds[course.round] += count
        if not rounds:
            return None
        median = _quantile(0.5, rounds)
        fallen = {
            each.fallen: count for each, count in courses.items() if (each.winner, each.round) == (winner, median)
        }
        return self.tally.examples[Course(winner, median, _quantile(0.5, fallen))]

    @property
    def verdict(self) -> str:
        if self.margin > _WIDEST_MARGIN:
            return "Too few fights to say"
        if self.undecided >= 0.5:
            return "A stalemate"
        # To the whole per cent, so that the verdict agrees with the figure beside it.
        chance = round_half_up(Fraction(100 * self.tally.wins, self.tally.fights - self.tally.undecided)) / 100
        if chance >= _EASY and any(self.falls(hero) >= 0.5 for hero in self.heroes):
            return "A win, at a price"
        return next(words for least, words in _VERDICTS if chance >= least)


def new_seed() -> int:
    return random.SystemRandom().randrange(1, 100_000)  # drawing from `random` would change the GM's next roll


def dice_of(seed: int, number: int) -> Chance:
    """Each fight has dice of its own, fixed by the seed and its number."""
    return random.Random(f"{seed}/{number}").random


def play(
    playout: Playout, seed: int, numbers: range, report: Callable[[float], object] = lambda progress: None
) -> Tally:
    tally = Tally.of({number: playout.play(dice_of(seed, number), report) for number in numbers})
    if 0 in numbers:  # it is the same for every batch
        tally.left_out = tuple(playout.left_out())
    return tally
