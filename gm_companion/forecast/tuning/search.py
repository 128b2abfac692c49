"""Deciding which fights to play next. It knows nothing of the rules, only how often each set of edits has won.

Each approach first scouts: it plays a few fights with the set that looks best, and looks again. The set that it settles
on is a finalist, and is measured on fresh dice. Only those are reported, since the ones that singled it out would
flatter it. A finalist that turns out to be off the target gives way to another, which starts from nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, get_args

from gm_companion.forecast.tally import Tally
from gm_companion.forecast.tuning.choosing import Approach, candidates, size_of
from gm_companion.forecast.tuning.edits import Edit, Edits
from gm_companion.forecast.tuning.estimates import Estimates, chance_of, log_odds_of
from gm_companion.model.tuning import EditKind

WANTED = 3  # proposals
ON_TARGET = 0.05
"""How far from the target a proposal may be."""

_AIM = 0.02  # a set that is this near is as good as any
_MISS_WORTH_AN_EDIT = 0.02  # the cost of a miss grows with its square
_DOUBT_WORTH_AN_EDIT = 0.06  # so that a set that has been tried is not left for one that only might be better
_SCOUTED = 0.04  # the doubt at which a set can be a finalist
_ERROR_OF_THE_BEST = 0.014  # the standard errors to which finalists are measured
_ERROR_OF_THE_REST = 0.022
_FIGHTS_A_LOOK = 40
_FIGHTS_A_MEASURE = 80
_LEAST_MEASURED = 240
_MOST_LOOKS = 14  # for one finalist
_MOST_FINALISTS = 5  # for one approach
_SHORTLIST = 6


class Finalist(NamedTuple):
    approach: Approach
    edits: Edits  # none, where the fight is on target as it stands
    fresh: Tally


class Search:
    def __init__(self, edits: Sequence[Edit], target: float, play: Callable[[Edits, int], Tally]) -> None:
        """`play` plays so many fights with those edits, on dice that it has never used."""
        self._edits = edits
        self._target = target
        self._play_fights = play
        self._estimates = Estimates()
        self._finalists: dict[Approach, Finalist] = {}
        self._nominated: dict[Approach, int] = {}
        self._scouted: dict[Approach, dict[Edits, None]] = {}
        self.unedited = Tally()
        self.fights = 0

    def run(self) -> Iterator[None]:
        """Yields after each lot of fights."""
        yield from self._measure_unedited()
        if self._finalists:
            return
        untried: list[Approach] = [*get_args(EditKind)]
        last_resort: list[Approach] = ["mixed"]  # since it differs least from the others
        yield from self._fill(untried)
        yield from self._fill(last_resort)
        # Measuring may show that one is off the target after all, and so make room for another approach.
        while approach := self._next_to_measure():
            yield from self._measure(approach)
            yield from self._fill(untried)
            yield from self._fill(last_resort)

    @property
    def proposals(self) -> list[Finalist]:
        """Best first. If none is on target, just the nearest, provided that it is any nearer than no edit."""
        ranked = self._ranked()
        on_target = [each for each in ranked if self._is_on_target(each)]
        nearer = [each for each in ranked if self._miss(each.edits) < self._miss(()) - _AIM]
        return on_target[:WANTED] or sorted(nearer, key=lambda each: self._miss(each.edits))[:1]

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
        error = _ERROR_OF_THE_REST if place else _ERROR_OF_THE_BEST
        return max(_LEAST_MEASURED, ceil(self._target * (1 - self._target) / error**2))

    def _is_clearly_off(self, edits: Edits) -> bool:
        return self._miss(edits) > _AIM + 0.75 * self._estimates.of(edits).doubt

    def _is_on_target(self, finalist: Finalist) -> bool:
        return self._miss(finalist.edits) <= ON_TARGET

    def _measure_unedited(self) -> Iterator[None]:
        while self.unedited.fights < self._needed(0):
            self.unedited += self._play((), _FIGHTS_A_MEASURE)
            yield
            # Which way to go must be beyond doubt.
            if self._miss(()) > _AIM + 2 * self._estimates.of(()).doubt:
                return
        if not self._is_clearly_off(()):
            self._finalists["mixed"] = Finalist("mixed", (), self.unedited)

    def _cost(self, edits: Edits, approach: Approach, miss: float) -> float:
        return size_of(edits, approach) + (miss / _MISS_WORTH_AN_EDIT) ** 2

    def _ranked(self) -> list[Finalist]:
        def cost(finalist: Finalist) -> float:
            return self._cost(finalist.edits, "mixed", self._miss(finalist.edits))

        return sorted(self._finalists.values(), key=cost)

    def _most_promising(self, approach: Approach) -> tuple[float, Edits] | None:
        """With its cost."""
        estimates = self._estimates
        base = estimates.base
        taken = [each.edits for each in self._finalists.values() if each.approach != approach]
        sets = candidates(self._edits, estimates.effect, log_odds_of(self._target) - base, approach)
        rough = {edits: self._cost(edits, approach, chance_of(base + effect) - self._target) for edits, effect in sets}
        shortlist = sorted(rough, key=rough.__getitem__)[:_SHORTLIST]
        costs = {}
        for edits in (*shortlist, *self._scouted.get(approach, ())):
            if edits not in taken:
                chance, doubt = estimates.of(edits)
                costs[edits] = self._cost(edits, approach, chance - self._target) + doubt / _DOUBT_WORTH_AN_EDIT
        best = min(costs, key=costs.__getitem__, default=None)
        return None if best is None else (costs[best], best)

    def _fill(self, untried: list[Approach]) -> Iterator[None]:
        """Takes up the most promising of these approaches, until there are enough that are on target."""
        while untried and sum(map(self._is_on_target, self._finalists.values())) < WANTED:
            costs = {each: found[0] for each in untried if (found := self._most_promising(each))}
            if not costs:
                return
            approach = min(costs, key=costs.__getitem__)
            untried.remove(approach)
            yield from self._nominate(approach)

    def _nominate(self, approach: Approach) -> Iterator[None]:
        """Scouts for a finalist, and begins to measure it."""
        self._nominated[approach] = self._nominated.get(approach, 0) + 1
        for looks in range(_MOST_LOOKS + 1):
            found = self._most_promising(approach)
            if found is None:
                return
            _, edits = found
            scouted = self._scouted.setdefault(approach, {})
            scouted[edits] = None
            if looks == _MOST_LOOKS or self._estimates.of(edits).doubt <= _SCOUTED:
                break
            self._play(edits, _FIGHTS_A_LOOK)
            yield
        last = self._finalists.get(approach)
        fresh = last.fresh if last and last.edits == edits else Tally()
        self._finalists[approach] = Finalist(approach, edits, fresh + self._play(edits, _FIGHTS_A_MEASURE))
        yield

    def _can_be_bettered(self, finalist: Finalist) -> bool:
        if self._nominated[finalist.approach] >= _MOST_FINALISTS or not self._is_clearly_off(finalist.edits):
            return False
        found = self._most_promising(finalist.approach)
        return found is not None and found[1] != finalist.edits

    def _next_to_measure(self) -> Approach | None:
        for each in self._ranked():
            if self._can_be_bettered(each):
                return each.approach
        for place, each in enumerate(self.proposals):
            if each.fresh.fights < self._needed(place if self._is_on_target(each) else 1):
                return each.approach
        return None

    def _measure(self, approach: Approach) -> Iterator[None]:
        finalist = self._finalists[approach]
        if self._can_be_bettered(finalist):
            yield from self._nominate(approach)
        else:
            fresh = finalist.fresh + self._play(finalist.edits, _FIGHTS_A_MEASURE)
            self._finalists[approach] = finalist._replace(fresh=fresh)
            yield
