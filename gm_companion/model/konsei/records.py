"""Konsei's own fields on the shared records."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from gm_companion.model import limits, records
from gm_companion.model.abilities.records import Ability, Counter, Play, Positive, Size, Small
from gm_companion.model.dice.calls import Rolled
from gm_companion.model.saved import Count, Few, Id, LeftWaiting, Name, Names, Number, Saved, Side
from gm_companion.model.tallies import GroupResults
from gm_companion.model.terms import Terms

Attribute = Literal["courage", "finesse", "physique", "wisdom", "presence", "fate"]
Stage = Literal["untrained", "novice", "trained", "licensed", "master", "saint"]
Rank = Literal["mob", "minion", "veteran", "elite", "lord"]
Armour = Literal["none", "light", "heavy", "o-yoroi"]
ZoneKind = Literal["plain", "front", "rear", "core", "flank", "outside"]
Role = Literal["attack", "defence", "counter", "other", "stance", "aptitude", "trigger", "upkeep"]
KitKind = Literal["weapon", "school", "traits", "spells", "item", "class", "background", "skill"]
Slot = Literal["general", "class", "advanced", "background", "growth", "renown"]
Family = Literal["other", "katana", "yari", "tanto", "nodachi", "naginata", "bow", "teppo", "unarmed", "grappling"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STAGES: tuple[Stage, ...] = get_args(Stage)
LEADERS = ("elite", "lord")
TROOPS = ("minion", "veteran")

Face = Annotated[int, Meta(ge=1, le=10)]


def role_of(maneuver: Ability) -> Role:
    """How a maneuver is played. A `counter` is a trigger that can be paid for in advance, as a defence can."""
    match maneuver.when:
        case "used" if maneuver.kind == "upkeep":
            return "upkeep"
        case "used":
            return "attack" if maneuver.is_attack else "other"
        case "stance" | "defence":
            return maneuver.when
        case "always":
            return "aptitude"
        case "defended" if maneuver.cost.energy:
            return "counter"
    return "trigger"


def as_attribute(name: str) -> Attribute | None:
    return next((each for each in ATTRIBUTES if each == name), None)


class Kit(records.Gear, frozen=True):
    """A set of maneuvers: a weapon, an item, a school, traits, a class, a background, or what a skill brings."""

    kind: KitKind = "weapon"
    family: Family = "other"
    skill: Name = ""  # that brings a `skill` kit, or whose Licensed and Master maneuvers a school replaces
    slot: Slot | None = None  # the trait slot that a kit of `traits` or `spells` takes, if it takes one
    quantity: Count = 1  # of an item. It is the full value of a counter that has the item's name
    skills: Names = ()  # a background gives a point in two of these
    # Of a class.
    trained: Names = ()
    novice: Names = ()
    may_master: Names = ()
    free_entry: bool = False  # into the Core
    other_names: Names = ()

    @property
    def is_weapon(self) -> bool:
        return self.kind == "weapon"

    @property
    def family_name(self) -> str:
        return "" if self.family == "other" else self.family

    @property
    def supply(self) -> Counter | None:
        return Counter(self.name, self.quantity, capped=False) if self.kind == "item" else None

    @property
    def has_own_field(self) -> bool:
        return self.kind in ("class", "background", "skill", "item")

    @property
    def class_skills(self) -> tuple[str, ...]:
        return (*self.trained, *self.novice, *self.may_master)


NO_CLASS = Kit(kind="class")
NO_BACKGROUND = Kit(kind="background")


class Sheet(records.Sheet, frozen=True):
    gear: Annotated[tuple[Kit, ...], Few] = ()
    rank: Rank = "lord"
    members: Positive = 1
    courage: Small = 0
    finesse: Small = 0
    physique: Small = 0
    wisdom: Small = 0
    presence: Small = 0
    fate: Small = 0
    method: Literal["points", "array"] = "points"
    skills: dict[Name, Stage] = field(default_factory=dict)
    dan: Positive = 1
    armour: Armour = "none"
    shield: bool = False
    initiative: Small = 0
    # Overrides of derived values.
    wounds: Positive | None = None
    defense: Small | None = None
    energy: Size | None = None
    fate_uses: Size | None = None
    breath: Positive | None = None
    domination: Size | None = None
    # Of a player's character.
    player: Name = ""
    title: Name = ""
    way: Name = ""
    heart: Name = ""
    gold: Number = 0  # the purse, before what traits add to it and what has been spent or gained in play
    taken: Names = ()  # traits that were picked where a class or a background offers several at one Dan
    declined: Names = ()  # traits that would have come by themselves

    @property
    def character_class(self) -> Kit:
        return next((kit for kit in self.gear if kit.kind == "class"), NO_CLASS)

    @property
    def background(self) -> Kit:
        return next((kit for kit in self.gear if kit.kind == "background"), NO_BACKGROUND)


class Character(records.Character, frozen=True):
    """Harm is kept as what was taken, so that editing a maximum neither fells nor raises anyone."""

    bearing: ClassVar[records.Bearing] = attrgetter("sheet", "fallen", "conditions", "members_lost")
    sheet: Sheet = field(default_factory=Sheet)
    wounds_taken: Count = 0  # for a squad, by its next member
    members_lost: Count = 0
    lot: Literal["", "Dead", "Fled", "Stable"] = ""  # what became of the fallen
    unprepared: tuple[Name, ...] = ()  # skills in which Careful Preparation has failed

    def rested(self) -> Self:
        if self.lot == "Dead":
            return self
        return replace(
            self.as_new(),
            conditions=self.conditions,
            rolls_at_table=self.rolls_at_table,
            spent=self.spent,
            used=self.used,
        )


class Unit(records.Unit, frozen=True):
    commander: Id = 0
    energy_spent: Number = 0
    acted_in: Count = 0  # the last round in which it had a breath
    energy_owed: Number = 0  # what the Lull has taken out of the next round, or below 0 added to it
    fate_spent: Number = 0
    cohesion_shift: Number = 0
    known_cohesion_shift: Number | None = None  # what the players take it to be, if a secret went into it
    is_mustered: bool = False  # a squad that has had its starting Cohesion
    has_breathed: bool = False
    reserved: tuple[Name, ...] = ()
    felled_by: Id = 0  # who dealt the blow, while its fall waits
    hangs_on: bool = False  # it would have fallen, and stands at its last Wound until an event is answered

    def as_known(self) -> Self:
        known = replace(self, hangs_on=False) if self.hangs_on else self
        if self.known_cohesion_shift is None:
            return known
        return replace(known, cohesion_shift=self.known_cohesion_shift, known_cohesion_shift=None)

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        return replace(super().renumbered(ids), commander=ids.get(self.commander, 0))

    def fresh(self) -> Self:
        return replace(super().fresh(), commander=self.commander)


class Zone(records.Zone, frozen=True):
    bearing: ClassVar[records.Bearing] = attrgetter(
        "links", "conditions", "kind", "narrow", "ally_bonus", "enemy_bonus", "ally_swing", "enemy_swing"
    )
    kind: ZoneKind = "plain"
    narrow: Positive | None = None  # a Narrow Path's cap
    ally_bonus: Small = 0
    enemy_bonus: Small = 0
    ally_swing: Number = 0  # from the d100 tables, for this fight
    enemy_swing: Number = 0

    def fresh(self) -> Self:
        return replace(super().fresh(), ally_swing=0, enemy_swing=0)


class Roll(Saved, frozen=True):
    """One side's 2d10. Before it is thrown, `pips` is 0."""

    unit: Id = 0
    terms: Terms = ()
    modifier: int = 0
    saint: bool = False
    pips: int = 0
    double: bool = False
    faces: tuple[Face, Face] | None = None  # unknown when only a total was called out
    before_fate: tuple[Face, Face] | None = None
    saint_in_secret: bool = False  # only a secret condition makes it sure to succeed
    typed: bool = False  # its dice were real ones

    @property
    def total(self) -> int:
        return self.pips + self.modifier


Waiting = Literal["fate", "defence", "answer-fate"]


class Playing(Saved, frozen=True):
    """A maneuver on its way through its rolls. It is paid for as the first of them settles."""

    play: Play
    left: tuple[Id, ...] = ()  # the target of each roll that is still to come
    faces: tuple[Face, ...] = ()  # the GM's real faces for those
    mod: int = 0
    is_paid: bool = False
    begins: bool = False  # this is only the first of its two breaths
    has_failed: bool = False  # one of its rolls has
    wounds: int = 0  # that its targets have taken so far


class Attempt(LeftWaiting, frozen=True):
    """Something on its way from roll to result. Nothing is paid until it gets there, so cancelling is free."""

    kind: Literal["check", "oppose", "attack", "move", "survival", "use", "save"] = "check"
    what: str = ""  # the name of the skill, maneuver or zone
    roll: Roll = Roll()
    tn: int | None = None  # None where no roll is made, or the other side's total is the number to beat
    answer: Roll | None = None  # the defence, or the passive side
    stage: Waiting = "fate"
    payer: Id = 0  # the unit that rolls, or the leader who ordered it
    cost: int = 0
    target: Id = 0
    playing: Playing | None = None  # for a roll that a maneuver calls for
    defence: Name = ""
    zone: Id = 0
    barrier: Literal["", "lead", "blockade", "core"] = ""  # what a move must get past; "lead" is in Domination
    careful: bool = False
    open_tn: bool = False  # the players are told the Target Number
    ahead: tuple[Rolled, ...] = ()  # dice that players have already given for the rolls that follow it
    ends_in_secret: bool = False  # the players saw it rolled, and then a secret step took it up
    depth: int = 0  # in a chain of triggers, if one made it
    asks: bool = False  # whether it stops where someone has a choice
    spare: tuple[int, ...] = ()  # real faces that the GM gave and that are not yet used
    reason: Name = ""  # what a check is for, in the GM's words
    in_group: bool = False  # it counts in the encounter's `group`
    unseen: tuple[Id, ...] = ()  # those in it who were hidden when it was held

    @property
    def is_rolled(self) -> bool:
        """False for a move that nothing bars, and for an attack on a Mob."""
        return self.tn is not None or self.answer is not None

    def roll_of(self, *, answer: bool) -> Roll:
        """The answer if that is asked for and there is one, or else the first roll."""
        return self.answer if answer and self.answer else self.roll


class Began(Saved, frozen=True, array_like=True):
    """Where in the count a breath began, which decides the next tie."""

    place: int
    finesse: int
    side: Side


class Encounter(records.Encounter, frozen=True):
    spent: Count = 0  # Energy, in this breath
    ordered: tuple[Id, ...] = ()  # the squads that have had an order in this breath
    falling: tuple[Id, ...] = ()  # those at 0 Wounds whose fall waits on an offer or a roll that may yet save them
    has_begun: bool = False  # the acting unit has begun a maneuver of two breaths in this one
    began: Began | None = None
    seen_began: Began | None = None  # of the last breath that the players saw: hidden units do not alternate in a tie
    held: tuple[Attempt, ...] = ()  # the first is the one that waits; a group's rolls queue behind it
    known_began: Began | None = None  # `seen_began` without secret Initiative, if any lifted it
    group: GroupResults | None = None  # kept only while one of its rolls waits

    def as_known(self) -> Self:
        return replace(super().as_known(), seen_began=self.known_began or self.seen_began)

    def participants(self) -> tuple[int, ...]:
        return tuple(id for attempt in self.held for id in participants(attempt))


def participants(attempt: Attempt) -> list[int]:
    user = attempt.playing.play.user if attempt.playing else 0
    return [id for id in (attempt.roll.unit, attempt.payer, attempt.target, user) if id]


class Template(records.Template, frozen=True):
    character: Character | None = None
    gear: Kit | None = None
    zones: Annotated[tuple[Zone, ...], Meta(max_length=limits.ZONES)] = ()
