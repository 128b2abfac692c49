"""A search for edits, played out on the real encounter."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Event

from msgspec import Struct

from gm_companion.forecast.pool import Workers
from gm_companion.forecast.setup import Setup, detached, set_up
from gm_companion.forecast.tally import Forecast, Tally
from gm_companion.forecast.tuning.choosing import Approach
from gm_companion.forecast.tuning.edits import Edits, as_one, edited, in_order, possible_edits
from gm_companion.forecast.tuning.search import Search
from gm_companion.forecast.words import in_percent
from gm_companion.model.commands.retuning import Retune
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State

MOST_UNITS = 60  # a fight's cost grows with the square of its units, and a search plays thousands
_NEARLY_DONE = 0.95  # progress creeps toward this, even while the search goes back on itself
_FIRST_FIGHT = 10**7  # past any forecast's, so that a forecast with the same seed is a fair check

_TITLES: dict[Approach, str] = {
    "numbers": "Numbers",
    "health": "Staying power",
    "defence": "Defences",
    "timing": "Timing",
    "mixed": "A mixture",
    "any": "Another way",
}


class Proposal(Struct, frozen=True, kw_only=True):
    title: str
    edits: tuple[str, ...]  # in words
    command: Retune
    forecast: Forecast  # of the edited encounter


class Tuning(Struct, frozen=True, kw_only=True):
    """The answer so far."""

    target: float
    is_reached: bool  # if not, the only proposal is the nearest, and there may be none
    proposals: list[Proposal]  # best first
    fights: int
    progress: float  # from 0 to 1, which it reaches only at the end

    @property
    def verdict(self) -> str:
        """Empty while there is nothing to say."""
        target = in_percent(self.target)
        if not self.is_reached:
            nearest = " This is the nearest." if self.proposals else ""
            return f"No small edit gets the party's chance to {target}.{nearest}" if self.progress == 1 else ""
        best = self.proposals[0]
        if best.edits:
            return f"For {target}, best first. The odds are measured on fresh dice."
        return f"The fight is there already: the party wins {in_percent(best.forecast.allies_win)}."


class _Stopped(Exception):
    pass


class Tuner:
    def __init__(self, state: State, target: float, seed: int, *, afresh: bool = False) -> None:
        """It takes what it needs of the campaign, so the search can run on any thread."""
        self.setup = set_up(state, afresh=afresh)
        if len(self.setup.fighters) > MOST_UNITS:
            raise Refusal(f"Tuning takes at most {MOST_UNITS} units, and there are {len(self.setup.fighters):,} here.")
        self.target = target
        self.seed = seed
        self.afresh = afresh
        self._state = detached(state)
        self._setups: dict[Edits, Setup] = {(): self.setup}

    def _setup_with(self, edits: Edits) -> Setup:
        if edits not in self._setups:
            self._setups[edits] = set_up(edited(self._state, edits), afresh=self.afresh)
        return self._setups[edits]

    def _answer(self, search: Search, progress: float) -> Tuning:
        on_target = search.proposals
        finalists = search.nearest if progress == 1 and not on_target else on_target
        proposals = [
            Proposal(
                title=_TITLES[approach] if edits else "As it stands",
                edits=tuple(edit.words for edit in in_order(edits)),
                command=as_one(edits),
                forecast=Forecast(self._setup_with(edits), self.seed, fresh, progress=1),
            )
            for approach, edits, fresh in finalists
        ]
        return Tuning(
            target=self.target, is_reached=bool(on_target), proposals=proposals, fights=search.fights, progress=progress
        )

    def run(self, workers: Workers, stop: Event | None = None) -> Iterator[Tuning]:
        """Better and better answers, until the last or until `stop` is set."""

        def play(edits: Edits, fights: int) -> Tally:
            tally = Tally()
            first = _FIRST_FIGHT + search.fights
            for answer in workers.forecast(self._setup_with(edits), fights, self.seed, stop, first=first):
                tally = answer.tally
            if tally.fights < fights:
                raise _Stopped
            return tally

        search = Search(possible_edits(self._state, afresh=self.afresh), self.target, play)
        progress = 0.0
        with suppress(_Stopped):
            for _ in search.run():
                progress = max(progress + (_NEARLY_DONE - progress) / 100, _NEARLY_DONE * search.progress)
                yield self._answer(search, progress)
            yield self._answer(search, 1)
