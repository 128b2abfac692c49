"""One step while it is being played again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from gm_companion.amending.dials import Dials
from gm_companion.amending.heirs import Heirs
from gm_companion.amending.renumbering import Added, added_by
from gm_companion.amending.step_rolls import (
    RollKey,
    StepRoll,
    TypedOver,
    bound_to_their_slots,
    came_with_it,
    reads_the_same,
    rolls_after,
    with_other_dice,
    without_dice,
)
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


def left_of(pool: Iterable[Rolled], used: Iterable[Rolled]) -> list[Rolled]:
    left = list(pool)
    for rolled in used:
        if rolled in left:
            left.remove(rolled)
    return left


class Draft:
    """All its commands draw on the dice that the step had, since a roll may now fall to another of them."""

    def __init__(self, state: State, rolls: Sequence[Rolled], chance: Chance, typed: TypedOver | None = None) -> None:
        """With `typed`, which the changed step has, its rolls are listed in `made`."""
        self.state = state
        self.title = ""
        self.commands = "[]"
        self.changes: list[Change] = []
        self.entries: list[Entry] = []
        self.notes: list[str] = []  # on answers that fell away, and choices that newly arose
        self.made: list[StepRoll] = []
        self.dials: Dials | None = None  # for the choices that newly arise in the changed step
        self.lapsed: list[int] = []  # the places of its answers that are no longer called for
        self.calls_ahead: dict[RollKey, Call] = {}  # by which a total is read for dice that are set aside
        self._typed = typed
        self._places: dict[int, int] = {}  # in whose place each unit rolls, where that is another's
        self._rolls = list(rolls)
        self._chance = chance

    def to_try_on(self) -> "Draft":
        """One that goes on from here and leaves this as it is."""
        return Draft(self.state, self._rolls, self._chance)

    @property
    def added(self) -> Added:
        return added_by(merged(self.changes), self.state)

    def apply(self, changes: Sequence[Change]) -> None:
        self.state = self.state.after(changes)
        self.changes += changes

    def give_ids_from(self, id: int) -> None:
        campaign = self.state.campaign
        if id > campaign.next_id:
            self.apply([Change(campaign, replace(campaign, next_id=id))])

    def run_changed(self, command: Command, had: Sequence[Rolled]) -> None:
        """Whoever now rolls or is rolled against in another's place gets the dice that the step `had` for that one."""
        try:
            rolls = self._outcome(command, self._rolls).rolls
        except Refusal:
            if not any(map(came_with_it, had)):
                raise
            rolls = self._outcome(without_dice(command), self._rolls).rolls  # its dice may not fit its new rolls
        heirs = Heirs(had, rolls)
        self._places = heirs.places
        self._rolls = [heirs.passed_on(each) if each in had else each for each in self._rolls]
        self.run_with_its_dice(command, [heirs.passed_on(each) for each in had])

    def run_with_its_dice(self, command: Command, had: Sequence[Rolled]) -> None:
        """Dice that came with a command are read in order, and a total less its modifier. If they would now go to
        other rolls or show other pips, each is given to the roll that `had` it instead.
        """
        typed = list(filter(came_with_it, had))
        if typed and not self._reads_the_same(command, typed, self._rolls):
            self._rolls = [replace(each, asked=True) if each in typed else each for each in self._rolls]
            command = without_dice(command)
        self.run(command)

    def _reads_the_same(self, command: Command, had: Sequence[Rolled], earlier: Sequence[Rolled]) -> bool:
        try:
            return reads_the_same(had, self._outcome(command, earlier).rolls)
        except Refusal:  # if the dice are not the cause, it is refused again
            return False

    def run(self, command: Command) -> None:
        outcome = self._outcome(command, self._rolls)
        if self._typed is not None:
            command, outcome = self._typed_over(command, outcome, self._typed)
        else:
            self._rolls = left_of(self._rolls, outcome.rolls)
        self.apply(outcome.changes)
        self.title = self.title or outcome.title
        self.commands = with_move(self.commands, move_of(command, outcome))
        self.entries += outcome.entries

    def _typed_over(self, command: Command, outcome: Outcome, typed: TypedOver) -> tuple[Command, Outcome]:
        """One roll at a time, since other dice in one decide which rolls follow it."""
        own = self._rolls  # the dice that the step had
        spare = left_of(own, outcome.rolls)
        texts, problems = dict(typed), {}
        while True:
            made = rolls_after(self.made, outcome, self._places)
            earlier, made = made[: len(self.made)], made[len(self.made) :]
            made = [self._with_its_call(each) for each in made]
            roll = next((each for each in made if texts.get(each.key, each.text) != each.text), None)
            if roll is None:
                break
            try:
                new = roll.read(texts.pop(roll.key)) or self._unasked(roll.call)
                other, rolls = with_other_dice(command, outcome.rolls, roll, new)
                if other.dice and not self._reads_the_same(other, rolls, [*rolls, *spare]):
                    other, rolls = without_dice(other), bound_to_their_slots(rolls)
                command, outcome = other, self._outcome(other, [*rolls, *spare])
                spare = left_of([*rolls, *spare], outcome.rolls)
            except Refusal as refusal:
                problems[roll.key] = str(refusal)
        self.made = earlier
        for each in made:
            is_fresh = not each.rolled.typed and not any(each.rolled is rolled for rolled in own)
            self.made.append(replace(each, is_fresh=is_fresh, problem=problems.get(each.key, "")))
        self._rolls = [rolled for rolled in spare if rolled in own]
        return command, outcome

    def _with_its_call(self, roll: StepRoll) -> StepRoll:
        return replace(roll, call=self.calls_ahead.get(roll.key, roll.call)) if roll.is_set_aside else roll

    def _outcome(self, command: Command, earlier: Sequence[Rolled]) -> Outcome:
        """The app makes any new roll, even for a player who rolls at the table."""
        rolls = tuple(earlier)
        while True:
            try:
                return run_again(Given(command, rolls, self.state), self._chance)
            except Interrupted as stop:
                rolls = (*stop.rolls, *map(self._unasked, stop.calls))

    def _unasked(self, call: Call) -> Rolled:
        whose = Rolled.for_slot(call.slot, (), typed=False)
        if call.called is not None:  # the faces behind a total that was called out, which must stay unknown
            return replace(whose, typed=True, asked=True, called=Called(call.count, call.called - call.modifier))
        return replace(whose, faces=Dice(self._chance).roll(call.count, call.sides))
