"""One step while it is being played again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from gm_companion.amending.renumbering import renumbered
from gm_companion.model.command import Command, Interrupted, Outcome
from gm_companion.model.dice.calls import Call, Called, Rolled
from gm_companion.model.dice.source import Chance, Dice
from gm_companion.model.log import Entry
from gm_companion.model.refusal import Refusal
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


def _came_with_it(rolls: Iterable[Rolled]) -> list[Rolled]:
    return [each for each in rolls if each.typed and not each.asked]


def _without_dice(command: Command) -> Command:
    if how := getattr(command, "how", None):  # where a typed line of Konsei's has its total
        command = replace(command, how=replace(how, total=None, double=False))
    return replace(command, dice=(), called=None)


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

    def hand_over_dice(self, command: Command, had: Sequence[Rolled]) -> None:
        """Before a changed command is run: whoever rolls in another's place gets the dice that that one `had`."""
        was, now = ([each.unit for each in rolls if each.unit] for rolls in (had, self._outcome(command).rolls))
        gone = dict.fromkeys(unit for unit in was if unit not in now)
        come = dict.fromkeys(unit for unit in now if unit not in was)
        heirs = dict(zip(gone, come, strict=False))
        self._rolls = [renumbered(each, heirs) if each in had else each for each in self._rolls]

    def run_with_its_dice(self, command: Command, had: Sequence[Rolled]) -> None:
        """Dice that came with a command are read in order, and a total less its modifier. If they would now go to
        other rolls or show other pips, each is given to the roll that `had` it instead.
        """
        typed = _came_with_it(had)
        if typed and not self._reads_the_same(command, typed):
            self._rolls = [replace(each, asked=True) if each in typed else each for each in self._rolls]
            command = _without_dice(command)
        self.run(command)

    def _reads_the_same(self, command: Command, typed: Sequence[Rolled]) -> bool:
        try:
            now = _came_with_it(self._outcome(command).rolls)
        except Refusal:  # if the dice are not the cause, it is refused again
            return False
        return all(old == new for old, new in zip(typed, now, strict=False))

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
