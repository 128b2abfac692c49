"""One step while it is being played again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from gm_companion.model.command import Command, Interrupted, Outcome
from gm_companion.model.dice.calls import Call, Called, Rolled
from gm_companion.model.dice.source import Chance, Dice
from gm_companion.model.log import Entry
from gm_companion.model.state import Change, State
from gm_companion.storage.replay import Given, run_again
from gm_companion.storage.stored_commands import move_of, with_move


class FreshDice:
    """For rolls that a step did not make before. It gets the same ones each time, so no second look rolls again."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._drawn: dict[tuple[int, int], float] = {}

    def for_step(self, number: int) -> Chance:
        return self._draws(number).__next__

    def _draws(self, number: int) -> Iterator[float]:
        for place in count():
            if (number, place) not in self._drawn:
                self._drawn[number, place] = self._chance()
            yield self._drawn[number, place]


def merged(changes: Iterable[Change]) -> list[Change]:
    """One for each record that ends up different."""
    whole: dict[int, Change] = {}
    for change in changes:
        earlier = whole.get(change.record.id)
        whole[change.record.id] = Change(earlier.before, change.after) if earlier else change
    return [change for change in whole.values() if change.before != change.after]


class Draft:
    """All its commands draw on the dice that the step had, since a roll may now fall to another of them."""

    def __init__(self, state: State, rolls: Sequence[Rolled], chance: Chance) -> None:
        self.state = state
        self.title = ""
        self.commands = "[]"
        self.changes: list[Change] = []
        self.entries: list[Entry] = []
        self.notes: list[str] = []  # on answers that fell away, and choices that newly arose
        self._rolls = list(rolls)
        self._chance = chance

    def apply(self, changes: Sequence[Change]) -> None:
        self.state = self.state.after(changes)
        self.changes += changes

    def give_ids_from(self, id: int) -> None:
        campaign = self.state.campaign
        if id > campaign.next_id:
            self.apply([Change(campaign, replace(campaign, next_id=id))])

    def run(self, command: Command) -> None:
        outcome = self._outcome(command)
        for rolled in outcome.rolls:
            if rolled in self._rolls:
                self._rolls.remove(rolled)
        self.apply(outcome.changes)
        self.title = self.title or outcome.title
        self.commands = with_move(self.commands, move_of(command, outcome))
        self.entries += outcome.entries

    def _outcome(self, command: Command) -> Outcome:
        """The app makes any new roll, even for a player who rolls at the table."""
        rolls = tuple(self._rolls)
        while True:
            try:
                return run_again(Given(command, rolls, self.state), self._chance)
            except Interrupted as stop:
                rolls = (*stop.rolls, *map(self._unasked, stop.calls))

    def _unasked(self, call: Call) -> Rolled:
        whose = Rolled(call.sides, (), typed=False, unit=call.unit, purpose=call.purpose)
        if call.called is not None:  # the faces behind a total that was called out, which must stay unknown
            return replace(whose, typed=True, asked=True, called=Called(call.count, call.called - call.modifier))
        return replace(whose, faces=Dice(self._chance).roll(call.count, call.sides))
