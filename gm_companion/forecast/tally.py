"""Playing fights, adding up how they ended, and what the sums say."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import sqrt

from msgspec import Struct, field

from gm_companion.forecast.setup import Fighter, Setup
from gm_companion.model.dice.source import round_half_up
from gm_companion.model.game import Ending, Playout

_Z = 1.96  # standard deviations, for 95% confidence
_WIDEST_MARGIN = 0.25  # for which a verdict is given
_EASY = 0.95
# Each verdict, with the least share of the decided fights that the party must win for it.
_VERDICTS = (
    (_EASY, "An easy fight"),
    (0.70, "A fair fight"),
    (0.40, "It could go either way"),
    (0.10, "A deadly fight"),
    (0.00, "A massacre"),
)


class Tally(Struct):
    """Only sums, so it does not matter who played which fight."""

    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: dict[int, int] = field(default_factory=dict)  # decided fights, by the round in which they ended
    falls: dict[int, int] = field(default_factory=dict)  # by unit
    acted: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, endings: Sequence[Ending]) -> "Tally":
        winners = Counter(ending.winner for ending in endings)
        rounds = Counter(ending.round for ending in endings if ending.winner)
        falls = Counter(id for ending in endings for id in ending.fallen)
        acted = {id for ending in endings for id in ending.acted}
        return cls(
            fights=len(endings), wins=winners["ally"], undecided=winners[None], rounds=rounds, falls=falls, acted=acted
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            fights=self.fights + other.fights,
            wins=self.wins + other.wins,
            undecided=self.undecided + other.undecided,
            rounds=Counter(self.rounds) + Counter(other.rounds),
            falls=Counter(self.falls) + Counter(other.falls),
            acted=self.acted | other.acted,
        )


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
    def never_acted(self) -> list[str]:
        return [each.name for each in self.setup.fighters if each.standing and each.id not in self.tally.acted]

    @property
    def verdict(self) -> str:
        if self.margin > _WIDEST_MARGIN:
            return "Too few fights to say"
        if self.undecided >= 0.5:
            return "A stalemate"
        # To the whole per cent, so that the verdict agrees with the figure beside it.
        chance = round_half_up(Fraction(100 * self.tally.wins, self.tally.fights - self.tally.undecided)) / 100
        allies = [each for each in self.setup.fighters if each.side == "ally" and each.standing]
        heroes = [each for each in allies if each.in_party] or allies
        if chance >= _EASY and any(self.falls(hero) >= 0.5 for hero in heroes):
            return "A win, at a price"
        return next(words for least, words in _VERDICTS if chance >= least)


def new_seed() -> int:
    return random.SystemRandom().randrange(1, 100_000)  # drawing from `random` would change the GM's next roll


def play(
    playout: Playout, seed: int, numbers: range, report: Callable[[float], object] = lambda progress: None
) -> Tally:
    """Each fight has dice of its own, fixed by the seed and its number."""
    return Tally.of([playout.play(random.Random(f"{seed}/{number}").random, report) for number in numbers])
