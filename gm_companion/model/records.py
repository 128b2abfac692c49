"""What a campaign is made of. Each game extends these with its own fields.

Fields at their default are not saved, so changing a default is a change of file format.
`scent` and `law` are Konsei's words for how a thing is described, and for its rules or the GM's notes on it.
"""

from collections.abc import Callable, Container, Mapping
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities import walking
from gm_companion.model.abilities.records import (
    Abilities,
    Condition,
    Conditions,
    Counter,
    Counters,
    Effects,
    Period,
    Play,
)
from gm_companion.model.aftermath.records import Deeds, Result, Rewards
from gm_companion.model.dice.calls import Awaited
from gm_companion.model.events.records import ON_CALL, Clocks, Events, Objective
from gm_companion.model.saved import Count, Few, Id, LeftWaiting, Name, Names, Number, Place, Saved, Side, Text

Phase = Literal["setup", "count", "lull"]

Bearing = Callable[[Any], tuple[Any, ...]]
"""Gives the fields of a record that decide who is where and under what influences. See `Scene.derived`."""

CAMPAIGN = 1
"""The id of the campaign's own record."""
PARTY = 2
"""The encounter in which the party lives between fights. With it open, no encounter is."""


class Record(Saved, frozen=True):
    """One row of the campaign. `home` is the encounter that owns it, or 0 for the campaign itself."""

    shelf: ClassVar[str]  # its kind, by which the file and `State` group records
    id: Id = 0
    home: Id = 0

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """A copy with new ids. Subclasses carry their references across too."""
        return replace(self, id=ids.get(self.id, self.id), home=ids.get(self.home, self.home))


class Campaign(Record, frozen=True):
    shelf = "campaign"
    game: Name = ""
    name: Name = ""
    next_id: Id = PARTY + 1
    open: Id = PARTY  # the encounter that the GM has open
    shown: Id = 0  # the encounter on the players' display
    night: Id = 0  # the current game night
    rules: dict[str, Number] = field(default_factory=dict)
    counters: Counters = ()  # the party's
    spent: dict[Name, Number] = field(default_factory=dict)  # of each, by its folded name; below 0 it was gained
    stock_edition: Count = 1  # of the library, tables and conditions that it began with or last took up
    passed_over: Names = ()  # what that edition added and the GM did not take: see `exchange/stock/`
    party_rolls_at_table: bool = False  # the switch for the whole party, which a new member follows


class ConditionKind(Record, frozen=True):
    """A condition or hazard that the GM keeps ready."""

    shelf = "condition"
    condition: Condition = Condition()
    terrain: bool = False


class Gear(Saved, frozen=True):
    law_is_gm_notes: ClassVar[bool] = False  # if not, `law` holds rules that its bearer's player may read
    counter_fields: ClassVar[tuple[str, ...]] = ()  # those of a game's own fields that hold a counter's name
    name: Name = ""
    scent: Text = ""
    law: Text = ""
    abilities: Abilities = ()
    counters: Counters = ()

    @property
    def is_weapon(self) -> bool:
        return False

    @property
    def family_name(self) -> str:
        """The sort of thing that it is, for a scope to name."""
        return ""

    @property
    def supply(self) -> Counter | None:
        """For what is used up: the counter of how many are carried."""
        return None

    @property
    def has_own_field(self) -> bool:
        """Whether a field other than `gear` shows and sets it, as `class` does a class."""
        return False

    def inflicting(self, chosen: Callable[[Conditions], Conditions]) -> Self:
        """A copy in which each list of conditions that it inflicts has been passed through `chosen`."""
        return replace(self, abilities=walking.inflicting(self.abilities, chosen))


class Sheet(Saved, frozen=True):
    gear: Annotated[tuple[Gear, ...], Few] = ()
    tags: Names = ()  # what it is, such as `yoma`
    counters: Counters = ()  # beside those of its gear


class Character(Record, frozen=True):
    """Who someone is and how hurt. A party member is one Character across all encounters."""

    shelf = "character"
    bearing: ClassVar[Bearing] = attrgetter("sheet", "fallen", "conditions")
    name: Name = ""
    alias: Name = ""
    portrait: Name = ""  # a picture's hash
    scent: Text = ""
    law: Text = ""
    sheet: Sheet = field(default_factory=Sheet)
    fallen: bool = False
    conditions: Conditions = ()  # those that outlast a fight
    spent: dict[Name, Number] = field(default_factory=dict)  # of each counter, as on the campaign
    rolls_at_table: bool = False  # its player rolls real dice, so the window asks for them
    used: dict[Period, dict[Name, Count]] = field(default_factory=dict)  # each ability with limited uses, so far

    def rested(self) -> Self:
        """After a Rest, which does not raise the dead."""
        return replace(self, fallen=False)

    def as_new(self) -> Self:
        """Unhurt, and with no conditions. Its counters are full, and keep any gain past that, such as gold."""
        return type(self)(
            id=self.id,
            home=self.home,
            name=self.name,
            alias=self.alias,
            portrait=self.portrait,
            scent=self.scent,
            law=self.law,
            sheet=self.sheet,
            spent={name: number for name, number in self.spent.items() if number < 0},
        )


class Unit(Record, frozen=True):
    """A character as it appears in one encounter."""

    shelf = "unit"
    bearing: ClassVar[Bearing] = attrgetter("character", "side", "zone", "hidden", "conditions", "stance")
    character: Id = 0
    side: Side = "enemy"
    zone: Id = 0
    hidden: bool = False
    met: bool = False  # hidden now, but seen earlier in a fight from format 1, which has no `Encounter.introduced`
    conditions: Conditions = ()
    stance: Condition | None = None
    summoned: bool = False  # by an ability, so it leaves when the fight is over
    arrives: Annotated[int, Meta(ge=ON_CALL, le=limits.ROUNDS)] = 0  # the round, if it is not there from the start
    waits: bool = False  # in the wings: see `events/wings.py`. It is `hidden` meanwhile
    post: Id = 0  # the zone in which it began the last fight, unless the GM has placed it since that ended
    lurks: bool = False  # it stays hidden when it arrives
    form_of: Id = 0  # the unit whose other form this is
    left_as: Count = 0  # which of that unit's forms this was, counting from 1, if it has had it and left it

    @property
    def is_past(self) -> bool:
        return self.left_as > 0

    def is_in_stance(self, name: str) -> bool:
        return self.stance is not None and self.stance.name == name

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        character = ids.get(self.character, self.character)
        zone = ids.get(self.zone, self.zone)
        return replace(
            super().renumbered(ids),
            character=character,
            zone=zone,
            form_of=ids.get(self.form_of, 0),
            post=ids.get(self.post, 0),
        )

    def fresh(self) -> Self:
        """As it stands outside a fight."""
        return type(self)(
            id=self.id,
            home=self.home,
            character=self.character,
            side=self.side,
            zone=self.zone,
            hidden=self.hidden,
            met=self.met,
            summoned=self.summoned,
            arrives=self.arrives,
            waits=self.waits,
            post=self.post,
            lurks=self.lurks,
            form_of=self.form_of,
            left_as=self.left_as,
        )

    def at_its_post(self, zones: Container[int]) -> Self:
        """Where it began, if that is still among the `zones`."""
        return replace(self, zone=self.post if self.post in zones else self.zone, post=0)

    def as_known(self) -> Self:
        """With what the players know in place of any stored number that a secret went into."""
        return self


class Zone(Record, frozen=True):
    shelf = "zone"
    bearing: ClassVar[Bearing] = attrgetter("links", "conditions")
    name: Name = ""
    x: Place = 0
    y: Place = 0
    links: Annotated[tuple[Id, ...], Few] = ()
    side: Side | None = None  # where that side's new units start
    scent: Text = ""
    law: Text = ""
    conditions: Conditions = ()

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        return replace(super().renumbered(ids), links=tuple(ids[link] for link in self.links if link in ids))

    def fresh(self) -> Self:
        """As it stands outside a fight."""
        return replace(self, conditions=tuple(hazard for hazard in self.conditions if not hazard.laid))


class Prompt(LeftWaiting, frozen=True):
    """Something that the rules leave to the GM. It waits without holding up play."""

    kind: Name = ""
    unit: Id = 0  # nobody, for a table's row that the GM rolled
    target: Id = 0
    number: Number = 0
    what: Name = ""
    play: Play | None = None  # for a question that an ability puts: see `abilities/offers.py`


class Introduction(Saved, frozen=True, array_like=True):
    """What the players call a character while it goes by this name or alias. See `secrecy/known_names.py`."""

    character: Id
    face: Name
    instead: str = ""  # what they call it, if that is not `face`
    stage: Literal["withheld", "unseen", "seen"] = "seen"
    is_alias: bool = False
    counted: bool = False  # as `Encounter.counted` says of the GM's names

    @property
    def name(self) -> str:
        return self.instead or self.face


class Encounter(Record, frozen=True):
    shelf = "encounter"
    name: Name = ""
    notes: Text = ""
    phase: Phase = "setup"
    round: Count = 0
    active: Id = 0
    seen_active: Id = 0  # the last to act in the players' sight
    seen_round: Count = 0  # and the round in which that was
    retired: tuple[Name, ...] = ()  # numbered units removed in this fight, whose names its log still uses
    fought: bool = False
    prompts: tuple[Prompt, ...] = ()
    unseen: tuple[Name, ...] = ()  # from format 1: names that went without the players ever learning them
    introduced: tuple[Introduction, ...] = ()
    counted: tuple[Name, ...] = ()  # names whose numbers are counts, though the namesake before each has gone
    awaited: Awaited | None = None  # a command that waits for a player's dice
    rewards: Rewards = ()
    looted: tuple[Id, ...] = ()  # the characters whose belongings are among the rewards
    deeds: dict[Id, Deeds] = field(default_factory=dict)  # by unit, in the fight that is under way
    result: Result | None = None  # of the fight that was finished here
    events: Events = ()
    clocks: Clocks = ()
    objective: Objective | None = None

    def fresh(self) -> Self:
        return type(self)(
            id=self.id,
            home=self.home,
            name=self.name,
            notes=self.notes,
            unseen=self.unseen,
            introduced=self.introduced,
            counted=self.counted,
            rewards=self.rewards,
            looted=self.looted,
            events=tuple(event.fresh() for event in self.events),
            clocks=self.clocks,
            objective=self.objective,
        )

    def as_known(self) -> Self:
        """As the players have followed it."""
        return replace(self, active=self.seen_active)

    def participants(self) -> tuple[int, ...]:
        """The units in the roll that is held, if one is."""
        return ()


class Template(Record, frozen=True):
    """A library entry: one of a character, a piece of gear or a battlefield."""

    shelf = "template"
    name: Name = ""
    source: Name = ""
    side: Side = "enemy"
    character: Character | None = None
    gear: Gear | None = None
    zones: Annotated[tuple[Zone, ...], Meta(max_length=limits.ZONES)] = ()


class Row(Saved, frozen=True):
    low: Number = 1
    high: Number = 100
    title: Name = ""
    text: Text = ""
    effects: Effects = ()


class RollTable(Record, frozen=True):
    shelf = "table"
    name: Name = ""
    role: Name = ""  # set where the rules themselves roll on it
    rows: Annotated[tuple[Row, ...], Few] = ()
    dice: Name = "d100"  # what is rolled on it, in the notation of free dice


class Night(Record, frozen=True):
    shelf = "night"
    name: Name = ""
    date: Annotated[str, Meta(pattern=r"^(\d{4}-\d\d-\d\d)?$")] = ""


class Note(Record, frozen=True):
    shelf = "note"
    night: Id = 0
    text: Text = ""
    shared: bool = False  # goes into the players' recap


class Favourite(Record, frozen=True):
    shelf = "favourite"
    name: Name = ""
    expression: Name = ""
