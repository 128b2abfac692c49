"""What a campaign is made of. Each game extends these with its own fields.

Fields at their default are not saved, so changing a default is a change of file format.
`scent` and `law` are Konsei's words for how a thing is described, and for its rules or the GM's notes on it.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from gm_companion.model import limits

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
Place = Annotated[int, Meta(ge=-100_000, le=100_000)]
Few = Meta(max_length=limits.LIST_LENGTH)

Side = Literal["ally", "enemy"]
Phase = Literal["setup", "count", "lull"]
Ends = Literal["fight", "rounds", "breath", "lifted"]

CAMPAIGN = 1
"""The id of the campaign's own record."""
PARTY = 2
"""The encounter in which the party lives between fights. With it open, no encounter is."""


class Saved(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value inside a record."""


class MaybeSecret(Saved, frozen=True, kw_only=True):
    """Something that can be kept from the players. `model/secrecy/` decides what that means for each kind."""

    secret: bool = False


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


class Condition(MaybeSecret, frozen=True):
    name: Name = ""
    law: Text = ""
    modifiers: dict[str, Number] = field(default_factory=dict)
    ends: Ends = "fight"
    rounds: Count = 0
    anchor: Id = 0  # the unit whose next breath ends it, or that it is aimed at
    subject: Name = ""  # the one weapon that it concerns
    waits: bool = False  # takes effect next round


Conditions = Annotated[tuple[Condition, ...], Few]


class ConditionKind(Record, frozen=True):
    """A condition or hazard that the GM keeps ready."""

    shelf = "condition"
    condition: Condition = Condition()
    terrain: bool = False


class Gear(Saved, frozen=True):
    law_is_gm_notes: ClassVar[bool] = False  # if not, `law` holds rules that its bearer's player may read
    name: Name = ""
    scent: Text = ""
    law: Text = ""

    def inflicting(self, chosen: Callable[[Conditions], Conditions]) -> Self:
        """A copy in which each list of conditions that it inflicts has been passed through `chosen`."""
        return self


class Sheet(Saved, frozen=True):
    gear: Annotated[tuple[Gear, ...], Few] = ()


class Character(Record, frozen=True):
    """Who someone is and how hurt. A party member is one Character across all encounters."""

    shelf = "character"
    name: Name = ""
    alias: Name = ""
    portrait: Name = ""  # a picture's hash
    scent: Text = ""
    law: Text = ""
    sheet: Sheet = field(default_factory=Sheet)
    fallen: bool = False
    conditions: Conditions = ()  # those that outlast a fight

    def rested(self) -> Self:
        """After a Rest, which does not raise the dead."""
        return replace(self, fallen=False)

    def as_new(self) -> Self:
        """Unhurt, and with no conditions."""
        return type(self)(
            id=self.id,
            home=self.home,
            name=self.name,
            alias=self.alias,
            portrait=self.portrait,
            scent=self.scent,
            law=self.law,
            sheet=self.sheet,
        )


class Unit(Record, frozen=True):
    """A character as it appears in one encounter."""

    shelf = "unit"
    character: Id = 0
    side: Side = "enemy"
    zone: Id = 0
    hidden: bool = False
    met: bool = False  # hidden now, but seen earlier in a fight from format 1, which has no `Encounter.introduced`
    conditions: Conditions = ()

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        character = ids.get(self.character, self.character)
        zone = ids.get(self.zone, self.zone)
        return replace(super().renumbered(ids), character=character, zone=zone)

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
        )

    def as_known(self) -> Self:
        """With what the players know in place of any stored number that a secret went into."""
        return self


class Zone(Record, frozen=True):
    shelf = "zone"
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
        return self


class Prompt(MaybeSecret, frozen=True):
    """Something that the rules leave to the GM. It waits without holding up play."""

    kind: Name = ""
    unit: Id = 0
    target: Id = 0
    number: Number = 0
    what: Name = ""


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

    def fresh(self) -> Self:
        return type(self)(
            id=self.id,
            home=self.home,
            name=self.name,
            notes=self.notes,
            unseen=self.unseen,
            introduced=self.introduced,
            counted=self.counted,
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


class Effect(Saved, frozen=True):
    """What applying a table's row does. The game lists the words that `do` and `who` may be."""

    do: Name = ""
    who: Name = ""
    amount: Number = 0
    condition: Condition | None = None


class Row(Saved, frozen=True):
    low: Number = 1
    high: Number = 100
    title: Name = ""
    text: Text = ""
    effects: Annotated[tuple[Effect, ...], Few] = ()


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
