"""What all the fights so far say of any set of edits, tried or not.

It is a Bayesian logistic regression, fitted by Laplace's method. The party's log-odds are a base, plus each edit's
guess, plus corrections that edits share: one for all, and one for each kind, group, lever and step. Each set has a
correction of its own too, since edits do not quite add up. So a few fights with one edit inform every other, while
many fights with one set outweigh whatever the rest suggest.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import exp, log, sqrt
from operator import mul
from typing import NamedTuple

from gm_companion.forecast.tuning.edits import Edit, Edits

# Standard deviations of the corrections: the base's in log-odds, and the others as shares of a guess.
_BASE = 4.0
_ALL = 0.6
_KIND = 0.4
_GROUP = 0.35
_LEVER = 0.35
_STEP = 0.25
_SET = 0.08
_LONGEST_STRIDE = 1.5  # in log-odds, for Newton's method
_CLOSE_ENOUGH = 0.005
_MOST_STRIDES = 20

_Features = dict[Hashable, float]


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-30.0, min(30.0, log_odds))))


def log_odds_of(chance: float) -> float:
    return log(chance / (1 - chance))


class Estimate(NamedTuple):
    chance: float
    doubt: float  # about one standard deviation


def _features(edit: Edit) -> _Features:
    guess, lever = edit.guess, (edit.group, edit.lever)
    found: _Features = {"all": _ALL * guess, edit.kind: _KIND * guess, edit.group: _GROUP * guess}
    found[lever] = _LEVER * guess
    for step in range(1, abs(edit.steps) + 1):
        found[lever, step, edit.steps > 0] = _STEP * guess / abs(edit.steps)
    return found


def _features_of_set(edits: Edits) -> _Features:
    found: _Features = defaultdict(float)
    found["base"] = _BASE
    for edit in edits:
        for name, value in _features(edit).items():
            found[name] += value
    found[edits] = _SET * sum(abs(edit.guess) for edit in edits)
    return found


def _dot(one: _Features, other: _Features) -> float:
    return sum(value * other.get(name, 0) for name, value in one.items())


def _forward(lower: Sequence[Sequence[float]], values: Sequence[float]) -> list[float]:
    """Solves `lower · x = values`."""
    solved: list[float] = []
    for row, value in zip(lower, values, strict=True):
        solved.append((value - sum(map(mul, row, solved))) / row[-1])
    return solved


def _backward(lower: Sequence[Sequence[float]], values: Sequence[float]) -> list[float]:
    """Solves the same for the transpose of `lower`."""
    solved = list(values)
    for at in reversed(range(len(lower))):
        solved[at] /= lower[at][at]
        for earlier in range(at):
            solved[earlier] -= lower[at][earlier] * solved[at]
    return solved


def _cholesky(triangle: Sequence[Sequence[float]], noise: Sequence[float]) -> list[list[float]]:
    """Of a symmetric matrix that is given by its lower triangle, with `noise` added along its diagonal."""
    lower: list[list[float]] = []
    for row, extra in zip(triangle, noise, strict=True):
        solved = _forward(lower, row[:-1])
        lower.append([*solved, sqrt(row[-1] + extra - sum(map(mul, solved, solved)))])
    return lower


class _Tried:
    def __init__(self, edits: Edits) -> None:
        self.features = _features_of_set(edits)
        self.guess = sum(edit.guess for edit in edits)
        self.fights = self.wins = 0
        self.log_odds = 0.0


class Estimates:
    def __init__(self) -> None:
        self.tried: dict[Edits, _Tried] = {}
        self._covariances: list[list[float]] = []  # between those tried, as a lower triangle
        self._lower: list[list[float]] = []
        self._corrections: _Features = {}

    def add(self, edits: Edits, fights: int, wins: int) -> None:
        if edits not in self.tried:
            self.tried[edits] = new = _Tried(edits)
            new.log_odds = log_odds_of((wins + 0.5) / (fights + 1))
            self._covariances.append([_dot(new.features, each.features) for each in self.tried.values()])
        self.tried[edits].fights += fights
        self.tried[edits].wins += wins
        for _ in range(_MOST_STRIDES):
            if self._stride() < _CLOSE_ENOUGH:
                break

    def _stride(self) -> float:
        """One step of Newton's method. Returns how far it moved."""
        tried = list(self.tried.values())
        noise, wanted = [], []
        for each in tried:
            chance = chance_of(each.log_odds)
            noise.append(1 / (each.fights * chance * (1 - chance)))
            wanted.append(each.log_odds - each.guess + (each.wins - each.fights * chance) * noise[-1])
        self._lower = _cholesky(self._covariances, noise)
        weights = _backward(self._lower, _forward(self._lower, wanted))
        self._corrections = defaultdict(float)
        for each, weight in zip(tried, weights, strict=True):
            for name, value in each.features.items():
                self._corrections[name] += weight * value
        moves = [each.guess + _dot(each.features, self._corrections) - each.log_odds for each in tried]
        for each, move in zip(tried, moves, strict=True):
            each.log_odds += max(-_LONGEST_STRIDE, min(_LONGEST_STRIDE, move))
        return max(map(abs, moves))

    @property
    def base(self) -> float:
        """The party's log-odds with no edit."""
        return _BASE * self._corrections["base"]

    def effect(self, edit: Edit) -> float:
        """What it adds to them."""
        return edit.guess + _dot(_features(edit), self._corrections)

    def of(self, edits: Edits) -> Estimate:
        features = _features_of_set(edits)
        mean = sum(edit.guess for edit in edits) + _dot(features, self._corrections)
        explained = _forward(self._lower, [_dot(features, each.features) for each in self.tried.values()])
        spread = sqrt(max(0, _dot(features, features) - sum(map(mul, explained, explained))))
        # Twice as far out, or a set that has won every fight would seem to be known exactly.
        return Estimate(chance_of(mean), doubt=(chance_of(mean + 2 * spread) - chance_of(mean - 2 * spread)) / 4)
