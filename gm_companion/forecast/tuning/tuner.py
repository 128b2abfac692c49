"""A search for edits, played out on the real encounter."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Event

from msgspec import Struct

from gm_companion.forecast.pool import Workers
from gm_companion.forecast.setup import Setup, detached, set_up
from gm_companion.forecast.tally import Forecast, Tally
from gm_companion.forecast.tuning.choosing import Approach
from gm_companion.forecast.tuning.edits import Edits, as_one, edited, possible_edits
from gm_companion.forecast.tuning.search import ON_TARGET, Search
from gm_companion.forecast.words import in_percent
from gm_companion.model.commands.retuning import Retune
from gm_companion.model.refusal import Refusal
from gm_companion.model.state import State

MOST_UNITS = 60  # a fight's cost grows with the square of its units, and a search plays thousands
_FIRST_FIGHT = 10**7  # past any forecast's, so that a forecast with the same seed is a fair check

_TITLES: dict[Approach, str] = {
    "numbers": "Numbers",
    "health": "Staying power",
    "defence": "Defences",
    "timing": "Timing",
    "mixed": "A mixture",
}


class Proposal(Struct, frozen=True, kw_only=True):
    title: str
    edits: tuple[str, ...]  # in words
    command: Retune
    forecast: Forecast  # of the edited encounter


class Tuning(Struct, frozen=True, kw_only=True):
    """The answer so far."""

    target: float
    unedited: Forecast
    proposals: list[Proposal]  # best first
    fights: int
    progress: float  # from 0 to 1, which it reaches only at the end

    @property
    def is_there_already(self) -> bool:
        return bool(self.proposals) and not self.proposals[0].edits

    @property
    def is_reached(self) -> bool:
        return any(abs(each.forecast.allies_win - self.target) <= ON_TARGET for each in self.proposals)

    @property
    def verdict(self) -> str:
        now = f"The party wins {in_percent(self.unedited.allies_win)} as it stands."
        if self.is_there_already:
            return f"{now} The fight is there already."
        if self.is_reached or self.progress < 1:
            return now
        nearest = " This is the nearest." if self.proposals else ""
        return f"{now} No small edit gets it to {in_percent(self.target)}.{nearest}"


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

    def _forecast(self, edits: Edits, tally: Tally) -> Forecast:
        return Forecast(self._setup_with(edits), self.seed, tally, progress=1)

    def _answer(self, search: Search, progress: float) -> Tuning:
        proposals = [
            Proposal(
                title=_TITLES[approach] if edits else "As it stands",
                edits=tuple(edit.words for edit in edits),
                command=as_one(edits),
                forecast=self._forecast(edits, fresh),
            )
            for approach, edits, fresh in search.proposals
        ]
        unedited = self._forecast((), search.unedited)
        return Tuning(
            target=self.target, unedited=unedited, proposals=proposals, fights=search.fights, progress=progress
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
                progress = max(progress + (1 - progress) / 100, 0.95 * search.progress)
                yield self._answer(search, progress)
            yield self._answer(search, 1)
