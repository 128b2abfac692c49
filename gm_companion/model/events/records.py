"""What an encounter keeps of its events, its clocks and its objective."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities.records import Effects
from gm_companion.model.saved import Count, Id, Name, Number, Saved, Side, Text

ON_CALL = -1
"""In place of the round in which a unit arrives: it waits for the GM, or for an event."""

Round = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
Moment = Literal["round", "down", "falling", "zone", "clock", "call"]
Stage = Literal["coming", "due", "put-off", "done", "dropped"]


class Cue(Saved, frozen=True):
    """When an event falls due. Only the fields of its own `when` count."""

    when: Moment = "call"
    round: Round = 1
    unit: Id = 0  # that is down to so much, or about to fall
    left: Number = 0  # Wounds or HP
    zone: Id = 0  # that changes hands
    side: Side | None = None  # to whom, if that matters
    clock: Count = 0

    @property
    def is_about_harm(self) -> bool:
        return self.when in ("down", "falling")


class Event(Saved, frozen=True):
    """It happens once. Its parts are played in the order of these fields."""

    id: Count = 0  # among its encounter's
    name: Name = ""
    cue: Cue = Cue()
    changes_form: Id = 0  # the unit that takes its next form
    arrivals: Annotated[tuple[Id, ...], Meta(max_length=limits.UNITS)] = ()
    effects: Effects = ()  # on whoever stands in `zone` or, with none, on the unit that the event is about
    zone: Id = 0
    note: Text = ""  # what the GM is reminded of
    stage: Stage = "coming"
    holder: Side | None = None  # of its cue's zone, when that was last held

    @property
    def subject(self) -> int:
        """The unit that it is about, if any is."""
        return self.changes_form or (self.cue.unit if self.cue.is_about_harm else 0)

    @property
    def is_own_change(self) -> bool:
        """Whether it changes the form of the unit on whose harm it waits."""
        return self.cue.is_about_harm and self.changes_form == self.cue.unit

    @property
    def is_over(self) -> bool:
        return self.stage in ("done", "dropped")

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        cue = replace(self.cue, unit=ids.get(self.cue.unit, 0), zone=ids.get(self.cue.zone, 0))
        arrivals = tuple(ids[id] for id in self.arrivals if id in ids)
        return replace(
            self, cue=cue, changes_form=ids.get(self.changes_form, 0), arrivals=arrivals, zone=ids.get(self.zone, 0)
        )

    def fresh(self) -> Self:
        """As it stands outside a fight. What has happened stays so."""
        return replace(self, stage=self.stage if self.is_over else "coming", holder=None)

    def as_prepared(self) -> Self:
        return replace(self, stage="coming", holder=None)


class Clock(Saved, frozen=True):
    id: Count = 0  # among its encounter's
    name: Name = ""
    steps: Annotated[int, Meta(ge=1, le=limits.CLOCK_STEPS)] = 6
    filled: Annotated[int, Meta(ge=0, le=limits.CLOCK_STEPS)] = 0
    each_round: bool = False  # it gains a step as each round ends
    shown: bool = False  # to the players

    @property
    def is_full(self) -> bool:
        return self.filled >= self.steps

    def as_prepared(self) -> Self:
        return replace(self, filled=0)


Goal = Literal["hold", "fell", "reach", "survive"]


class Objective(Saved, frozen=True):
    """What wins the fight for the allies, short of felling everyone. Only the fields of its own `goal` count."""

    goal: Goal = "survive"
    rounds: Round = 1  # to hold the zone for, one after another, or to survive
    zone: Id = 0
    unit: Id = 0
    everyone: bool = False  # must reach the zone, and not just one of them
    shown: bool = False  # to the players
    lasted: Count = 0  # rounds so far
    seen_lasted: Count = 0  # as the players count them, who know nothing of a hidden unit in the zone
    is_met: bool = False

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        return replace(self, zone=ids.get(self.zone, 0), unit=ids.get(self.unit, 0))

    def as_prepared(self) -> Self:
        return replace(self, lasted=0, seen_lasted=0, is_met=False)

    def as_known(self) -> Self:
        return replace(self, lasted=min(self.seen_lasted, self.rounds))


Events = Annotated[tuple[Event, ...], Meta(max_length=limits.EVENTS)]
Clocks = Annotated[tuple[Clock, ...], Meta(max_length=limits.CLOCKS)]
