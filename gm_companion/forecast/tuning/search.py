"""Deciding which fights to play next. It knows nothing of the rules, only how often each set of edits has won.

Each approach first scouts: it plays a few fights with the set that looks best, and looks again. The set that it settles
on is a finalist, and is measured on fresh dice. Only those are reported, since the ones that singled it out would
flatter it. A finalist that turns out to be off the target gives way to another, which starts from nothing.
One that is measured and on target stays. Only the best is still challenged, by one that is measured out of sight.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple, get_args

from gm_companion.forecast.tally import Tally
from gm_companion.forecast.tuning.choosing import Approach, candidates, size_of
from gm_companion.forecast.tuning.edits import Edit, Edits, matters
from gm_companion.forecast.tuning.estimates import Estimates, chance_of, log_odds_of
from gm_companion.model.tuning import EditKind

WANTED = 3  # proposals

_ON_TARGET = 0.05  # how far off a proposal may be
_AIM_OF_THE_BEST = 0.015  # a set that is this near is not given up for another
_AIM_OF_THE_REST = 0.03
_MISS_WORTH_AN_EDIT = 0.016  # the cost of a miss grows with its square
_DOUBT_WORTH_AN_EDIT = 0.06  # so that a set that has been tried is not left for one that only might be better
_BOTH_WAYS = 1.0  # added to the size of a set that strengthens one enemy and weakens another
_SCOUTED = 0.04  # the doubt at which a set can be a finalist
_ERROR_OF_THE_BEST = 0.012  # the standard errors to which finalists are measured
_ERROR_OF_THE_REST = 0.022
_FIGHTS_A_LOOK = 40
_FIGHTS_A_MEASURE = 80
_LEAST_FOR_THE_BEST = 1040  # fresh fights
_LEAST_FOR_THE_REST = 240
_LEAST_FOR_NO_EDIT = 480  # before the fight is said to be there already
_MOST_LOOKS = 14  # for one finalist
_MOST_LOOKS_AT_FIRST = 7  # while the GM has nothing to look at
_MOST_FINALISTS_FOR_THE_BEST = 10  # of one approach
_MOST_FINALISTS_FOR_THE_REST = 4
_SHORTLIST = 6


class Finalist(NamedTuple):
    approach: Approach
    edits: Edits  # none, where the fight is on target as it stands
    fresh: Tally


class _Promising(NamedTuple):
    edits: Edits
    cost: float


def _is_variation(one: Edits, other: Edits) -> bool:
    """Whether both rest on the same lever, or one uses every lever that the other does."""
    first, second = ({(edit.group, edit.lever): abs(edit.guess) for edit in edits} for edits in (one, other))
    if first.keys() <= second.keys() or second.keys() <= first.keys():
        return True
    return max(first, key=first.__getitem__) == max(second, key=second.__getitem__)


def _differs(edits: Edits, others: Iterable[Finalist]) -> bool:
    return not any(_is_variation(edits, other.edits) for other in others)


class Search:
    def __init__(self, edits: Sequence[Edit], target: float, play: Callable[[Edits, int], Tally]) -> None:
        """`play` plays so many fights with those edits, on dice that it has never used."""
        self._edits = edits
        self._target = target
        self._play_fights = play
        self._estimates = Estimates()
        self._finalists: dict[Approach, Finalist] = {}
        self._nominated = Counter[Approach]()
        self._challenged: dict[Approach, Finalist] = {}  # on show while its successor is measured
        self._scouted: dict[Approach, dict[Edits, None]] = {}
        self.fights = 0

    def run(self) -> Iterator[None]:
        """Yields whenever the proposals may have changed."""
        yield from self._measure_unedited()
        if self._finalists:
            return
        untried: list[Approach] = [*get_args(EditKind)]
        last_resort: list[Approach] = ["mixed", "any"]  # since they differ least from the others
        yield from self._fill(untried)
        yield from self._fill(last_resort)
        # Measuring may show that one is off the target after all, and so make room for another approach.
        while approach := self._next_to_measure():
            yield from self._measure(approach)
            yield from self._fill(untried)
            yield from self._fill(last_resort)

    @property
    def proposals(self) -> list[Finalist]:
        """Those that are on target and differ from each other, best first."""
        found: list[Finalist] = []
        for each in filter(self._is_on_target, self._ranked()):
            if _differs(each.edits, found):
                found.append(each)
        return found[:WANTED]

    @property
    def nearest(self) -> list[Finalist]:
        """The one that comes nearest, if any is nearer than no edit."""
        nearer = [each for each in self._ranked() if self._miss(each.edits) < self._miss(()) - _AIM_OF_THE_REST]
        return sorted(nearer, key=lambda each: self._miss(each.edits))[:1]

    @property
    def progress(self) -> float:
        """Roughly. It goes back when a finalist gives way."""
        needed = [self._needed(place) for place in range(WANTED)]
        shown = self.proposals
        measured = sum(min(each.fresh.fights, most) for each, most in zip(shown, needed, strict=False))
        return 0.4 * len(shown) / WANTED + 0.6 * measured / sum(needed)

    def _play(self, edits: Edits, fights: int) -> Tally:
        tally = self._play_fights(edits, fights)
        self._estimates.add(edits, tally.fights, tally.wins)
        self.fights += tally.fights
        return tally

    def _miss(self, edits: Edits) -> float:
        return abs(self._estimates.of(edits).chance - self._target)

    def _needed(self, place: int) -> int:
        """The fresh fights for the proposal in that place, from 0."""
        error = _ERROR_OF_THE_REST if place else _ERROR_OF_THE_BEST
        return max(
            _LEAST_FOR_THE_REST if place else _LEAST_FOR_THE_BEST, ceil(self._target * (1 - self._target) / error**2)
        )

    def _is_clearly_off(self, edits: Edits, aim: float) -> bool:
        return self._miss(edits) > aim + 0.5 * self._estimates.of(edits).doubt

    def _is_on_target(self, finalist: Finalist) -> bool:
        """It has the benefit of the doubt until it has been measured. Then its fresh fights must agree."""
        fresh, miss = finalist.fresh, self._miss(finalist.edits)
        if not self._is_measured(finalist):
            return miss <= _ON_TARGET + self._estimates.of(finalist.edits).doubt
        return max(miss, abs(fresh.wins / fresh.fights - self._target)) <= _ON_TARGET

    def _measure_unedited(self) -> Iterator[None]:
        """It is the only finalist for as long as it may be on target. Otherwise, which way to go is beyond doubt."""
        tally = Tally()
        while tally.fights < self._needed(0):
            tally += self._play((), _FIGHTS_A_MEASURE)
            is_beyond_doubt = self._miss(()) > _AIM_OF_THE_BEST + 1.5 * self._estimates.of(()).doubt
            if is_beyond_doubt or (tally.fights >= self._needed(0) and self._is_clearly_off((), _AIM_OF_THE_BEST)):
                self._finalists.clear()
                self._edits = [edit for edit in self._edits if matters(edit, tally)]
                yield
                return
            if tally.fights >= _LEAST_FOR_NO_EDIT:
                self._finalists["any"] = Finalist("any", (), tally)
            yield

    def _cost(self, edits: Edits, approach: Approach, miss: float) -> float:
        pulls_both_ways = len({edit.steps > 0 for edit in edits}) > 1
        size = size_of(edits, approach) + (_BOTH_WAYS if pulls_both_ways else 0)
        return size + (miss / _MISS_WORTH_AN_EDIT) ** 2

    def _is_measured(self, finalist: Finalist) -> bool:
        return finalist.fresh.fights >= self._needed(1)

    def _rank(self, finalist: Finalist) -> tuple[bool, float]:
        return not self._is_measured(finalist), self._cost(finalist.edits, "any", self._miss(finalist.edits))

    def _ranked(self) -> list[Finalist]:
        return sorted((self._finalists | self._challenged).values(), key=self._rank)

    def _rivals(self, approach: Approach) -> list[Finalist]:
        """Those that its next finalist must differ from: the better ones, and any that is there to stay."""
        proposals = self.proposals
        better = list(takewhile(lambda each: each.approach != approach, proposals))
        return better + [each for each in proposals[len(better) + 1 :] if self._is_measured(each)]

    def _most_promising(self, approach: Approach) -> _Promising | None:
        estimates = self._estimates
        base = estimates.base
        rivals = self._rivals(approach)
        sets = candidates(self._edits, estimates.effect, log_odds_of(self._target) - base, approach)
        rough = {edits: self._cost(edits, approach, chance_of(base + effect) - self._target) for edits, effect in sets}
        shortlist = sorted((edits for edits in rough if _differs(edits, rivals)), key=rough.__getitem__)[:_SHORTLIST]
        costs = {}
        for edits in (*shortlist, *self._scouted.get(approach, ())):
            if _differs(edits, rivals):
                chance, doubt = estimates.of(edits)
                costs[edits] = self._cost(edits, approach, chance - self._target) + doubt / _DOUBT_WORTH_AN_EDIT
        best = min(costs, key=costs.__getitem__, default=None)
        return None if best is None else _Promising(best, costs[best])

    def _fill(self, untried: list[Approach]) -> Iterator[None]:
        """Takes up the most promising of these approaches, until there are enough that are on target."""
        while len(self.proposals) < WANTED and (approach := (yield from self._nominate(untried))):
            untried.remove(approach)

    def _nominate(self, approaches: Sequence[Approach]) -> Generator[None, None, Approach | None]:
        """Scouts among them for one finalist, and begins to measure it. Returns its approach."""
        most_looks = _MOST_LOOKS if self.proposals else _MOST_LOOKS_AT_FIRST
        for looks in range(most_looks + 1):
            found = {each: promising for each in approaches if (promising := self._most_promising(each))}
            if not found:
                return None
            approach = min(found, key=lambda each: found[each].cost)
            edits = found[approach].edits
            self._scouted.setdefault(approach, {})[edits] = None
            if looks == most_looks or self._estimates.of(edits).doubt <= _SCOUTED:
                break
            self._play(edits, _FIGHTS_A_LOOK)
            yield
        self._nominated[approach] += 1
        last = self._finalists.get(approach)
        if last and last.edits != edits and last in self.proposals and self._is_measured(last):
            self._challenged[approach] = last
        fresh = last.fresh if last and last.edits == edits else Tally()
        self._finalists[approach] = Finalist(approach, edits, fresh + self._play(edits, _FIGHTS_A_MEASURE))
        yield
        return approach

    def _can_be_bettered(self, finalist: Finalist) -> bool:
        if finalist in (self.proposals or self.nearest)[:1]:
            aim, most = _AIM_OF_THE_BEST, _MOST_FINALISTS_FOR_THE_BEST
        elif self._is_measured(finalist) and finalist in self.proposals:
            return False
        else:
            aim, most = _AIM_OF_THE_REST, _MOST_FINALISTS_FOR_THE_REST
        is_variation = not _differs(finalist.edits, self._rivals(finalist.approach))
        if self._nominated[finalist.approach] >= most or not (
            is_variation or self._is_clearly_off(finalist.edits, aim)
        ):
            return False
        found = self._most_promising(finalist.approach)
        return found is not None and found.edits != finalist.edits

    def _next_to_measure(self) -> Approach | None:
        if self._challenged:
            return next(iter(self._challenged))
        for each in self._ranked():
            if self._can_be_bettered(each):
                return each.approach
        for place, each in enumerate(self.proposals or self.nearest):
            if each.fresh.fights < self._needed(place if self._is_on_target(each) else 1):
                return each.approach
        return None

    def _measure(self, approach: Approach) -> Iterator[None]:
        finalist = self._finalists[approach]
        challenged = self._challenged.get(approach)
        if challenged and (self._is_measured(finalist) or not self._is_on_target(finalist)):
            others = [each for each in self.proposals if each.approach != approach]
            has_won = self._is_on_target(finalist) and self._rank(finalist) < self._rank(challenged)
            self._finalists[approach] = finalist if has_won and _differs(finalist.edits, others) else challenged
            del self._challenged[approach]
            yield
        elif not challenged and self._can_be_bettered(finalist):
            yield from self._nominate([approach])
        else:
            fresh = finalist.fresh + self._play(finalist.edits, _FIGHTS_A_MEASURE)
            self._finalists[approach] = finalist._replace(fresh=fresh)
            yield
