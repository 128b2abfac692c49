"""An ability is data: when it is played, what it costs, whom it reaches, what is rolled, and what follows.

Maneuvers, traits, conditions, hazards, the rows of a roll table and Exigency's gear are all made of these.
Words that belong to one game, such as an attribute or a kind of maneuver, are listed in that game's `Vocabulary`.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from gm_companion.model.saved import Count, Few, Id, MaybeSecret, Name, Names, Number, Saved, Side, Text

Small = Annotated[int, Meta(ge=-999, le=999)]
Size = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
MOST_ROLLS = 10
MOST_DICE = 20
MOST_SIDES = 100

# Scopes

Fact = Literal[
    # Of the roll or the ability at hand, whoever's it is.
    "skill",
    "attribute",
    "kind",  # of the ability, or of the occasion: a save, a counter
    "tag",  # one of its tags, its name, its gear's name or family, `melee` or `ranged`
    "critical",
    # Of a unit.
    "rank",
    "is",  # its name, or one of its tags such as `yoma`
    "bears",  # a condition or a stance, by name or by tag
    "stands-in",  # a zone, by name, kind or hazard
    "holds-zone",  # its side holds the zone that it stands in
    "hurt",  # half of its health or less is left
    "left",  # at most `number` of its health is left
    "has",  # at least `number` of a counter
    "hidden",
    "acted",  # it has begun to act in this round
    "accompanied",  # one of its own side stands in its zone
    "same-zone",  # it stands in the bearer's zone
    "source",  # it gave the condition that this scope belongs to
    # Of the fight.
    "round",  # round `number` or later
]
UNIT_FACTS: tuple[Fact, ...] = (
    "rank",
    "is",
    "bears",
    "stands-in",
    "holds-zone",
    "hurt",
    "left",
    "has",
    "hidden",
    "acted",
    "accompanied",
    "same-zone",
    "source",
)


class Clause(Saved, frozen=True):
    """One thing that must be so, such as "the other is a yoma". Any one of its `names` will do."""

    fact: Fact
    names: Names = ()
    number: Number = 0
    of: Literal["self", "other"] = "self"  # for a fact about a unit: the bearer, or whoever it is dealing with
    negated: bool = False


Scope = Annotated[tuple[Clause, ...], Few]
"""All of its clauses must hold."""

Reach = Literal["zone", "melee", "near", "two", "far"]
"""Its own zone; that and whatever the game counts as hand-to-hand; touching zones; two zones away; anywhere."""
Pick = Literal["self", "target", "one", "several", "zones", "all", "second"]


class Who(Saved, frozen=True):
    """Whom something reaches.

    `target` is whoever is already concerned: the ability's target or, for a trigger, the other unit in its moment.
    `one`, `several` and `zones` are the GM's pick. `all` is everyone in reach. `second` is one more of the GM's pick
    beside the target or, if there is nobody else, the target again.
    """

    pick: Pick = "one"
    side: Literal["enemies", "allies", "any"] = "enemies"
    reach: Reach = "melee"
    count: Positive = 1  # the most units for `several`, or zones for `zones`
    around: Literal["user", "target"] = "user"  # where the reach is measured from
    not_self: bool = False  # leaves the user out of its own allies
    only: Scope = ()  # each clause is about the unit that might be reached


SELF = Who("self")
TARGET = Who("target")


class Modifier(Saved, frozen=True):
    """A change to one of the game's numbers, or one of its switches turned on."""

    what: Name
    amount: Number = 1
    only: Scope = ()
    aura: Who | None = None  # it is for all of these, and not for its bearer as such
    once: bool = False  # the first roll that counts it uses it up
    attribute: Name = ""  # the bearer's is added to the amount


Modifiers = Annotated[tuple[Modifier, ...], Few]


def plain_modifiers(amounts: Mapping[str, int]) -> Modifiers:
    """Modifiers with no scope and no aura, such as `{"defense": -2}`."""
    return tuple(Modifier(what, amount) for what, amount in amounts.items())


# Conditions

Ends = Literal["fight", "rounds", "breath", "turn-end", "next-turn-end", "lifted"]
"""`breath` is as its anchor's next turn begins, and `turn-end` as the anchor's present or coming turn ends.

`next-turn-end` lets a turn that is under way go by, and becomes `turn-end` as the next one begins.
"""
ANCHORED: tuple[Ends, ...] = ("breath", "turn-end", "next-turn-end")


class Condition(MaybeSecret, frozen=True, dict=True):
    """Anything that lasts: a condition, a hazard, a stance, or a trait that is always on."""

    name: Name = ""
    law: Text = ""
    modifiers: Modifiers = ()
    ends: Ends = "fight"
    rounds: Count = 0
    anchor: Id = 0  # the unit whose turn ends it, or that it is aimed at
    subject: Name = ""  # the one weapon that it concerns
    waits: bool = False  # takes effect next round
    tags: Names = ()  # such as `poison`, for immunities and cures
    abilities: "Abilities" = ()  # the triggers that its bearer has meanwhile
    giver: Id = 0  # the unit whose ability gave it
    laid: bool = False  # a hazard that an ability laid, and not the GM, so that it goes with the fight

    @property
    def source(self) -> int:
        """Whoever gave it. For one that the GM gave by hand, the unit that it is anchored to."""
        return self.giver or self.anchor

    @cached_property
    def own_modifiers(self) -> Mapping[str, Modifiers]:
        """Those that are no aura, by what they change."""
        found: dict[str, Modifiers] = {}
        for modifier in self.modifiers:
            if modifier.aura is None and (modifier.amount or modifier.attribute):
                found[modifier.what] = (*found.get(modifier.what, ()), modifier)
        return found

    @cached_property
    def auras(self) -> "tuple[tuple[Who, Condition], ...]":
        """Whom each aura reaches, and what it is to them. Its narrowing has become a scope, about whoever bears it."""
        found = []
        for modifier in self.modifiers:
            if modifier.aura:
                of_place = tuple(each for each in modifier.aura.only if each.fact == "same-zone")  # as its source
                narrowing = tuple(replace(each, of="self") for each in modifier.aura.only if each not in of_place)
                felt = Modifier(modifier.what, modifier.amount, modifier.only + narrowing, attribute=modifier.attribute)
                condition = Condition(self.name, modifiers=(felt,), secret=self.secret)
                found.append((replace(modifier.aura, only=of_place), condition))
        return tuple(found)

    def amount(self, what: str) -> int:
        """What it adds to this number whatever the occasion."""
        return sum(modifier.amount for modifier in self.own_modifiers.get(what, ()) if not modifier.only)


Conditions = Annotated[tuple[Condition, ...], Few]

# Effects


class Formula(Saved, frozen=True):
    """An amount such as 2d6+1, or 1 + the user's Wisdom."""

    dice: Annotated[int, Meta(ge=0, le=MOST_DICE)] = 0
    sides: Annotated[int, Meta(ge=1, le=MOST_SIDES)] = 6
    bonus: Number = 0
    attribute: Name = ""


Amount = Number | Formula

Outcome = Literal["success", "failure", "critical", "fumble", "all", "always"]
"""As the user sees it, so a save that fails is a `success`. `all` is when every one of several rolls succeeds.

A critical is a success too, and a fumble a failure. With no test, an ability succeeds.
"""


class _Effect(Saved, frozen=True, kw_only=True, tag_field="do"):
    on: Outcome = "success"
    who: Who | None = None  # the ability's own targets, unless given
    only: Scope = ()  # `self` is the user, and `other` the unit that it would befall


class Harm(_Effect, frozen=True, tag="harm"):
    amount: Amount = 1
    critical: Size | None = None  # what a critical hit deals instead, if not what the game's rules give
    pool: Name = ""  # in a game with several; the first unless given
    tags: Names = ()  # such as `fire`
    shared: bool = False  # the amount is dealt out among those reached, until it is used up
    sure: bool = False  # nothing lessens it, as for the price of a power


class Heal(_Effect, frozen=True, tag="heal"):
    amount: Amount = 1
    pool: Name = ""


class Give(_Effect, frozen=True, tag="condition"):
    condition: Condition = Condition()
    anchor: Literal["bearer", "user"] = "bearer"  # whose turn a timer follows
    on_weapon: bool = False  # it concerns only the weapon in use, and is named for it


class Lift(_Effect, frozen=True, tag="lift"):
    name: Name = ""  # of a condition or a stance, or a tag. With none, the one that this ability comes from


class Adjust(_Effect, frozen=True, tag="adjust"):
    """Raises or lowers one of the game's running numbers, such as Energy or Cohesion."""

    what: Name = ""
    amount: Amount = 1


class Swing(_Effect, frozen=True, tag="domination"):
    """Changes a side's hold on the zone of whoever it befalls, for the rest of the fight."""

    amount: Number = 1
    side: Literal["allies", "enemies"] = "allies"


class Move(_Effect, frozen=True, tag="move"):
    """At no cost, and with no roll. The GM picks among several zones."""

    to: Literal["touching", "any", "user", "target", "home", "named"] = "touching"  # `home` is where its side starts
    zone: Name = ""  # for `named`: a zone's name or kind


class Summon(_Effect, frozen=True, tag="summon"):
    """They arrive in the zone of whoever it befalls, and leave when the fight is over."""

    name: Name = ""
    entry: Name = ""  # a creature in the library to start from, or else a blank unit
    values: Annotated[dict[Name, Name], Few] = field(default_factory=dict)  # unit fields, as they would be typed
    copies: Amount = 1
    side: Literal["allies", "enemies"] = "allies"
    zone: Name = ""  # a zone's name or kind to arrive in instead, where the map has one


class Tally(_Effect, frozen=True, tag="counter"):
    """Adds to a counter, or takes from it."""

    counter: Name = ""
    amount: Amount = 1


class LoseTurn(_Effect, frozen=True, tag="lose-turn"):
    """It does not act in this round or, if it has begun to, in the next."""


class Hazard(_Effect, frozen=True, tag="hazard"):
    """On the zones that were picked, or else the zone of whoever it befalls."""

    condition: Condition = Condition()


class FollowUp(_Effect, frozen=True, tag="attack"):
    """The user is offered one attack of its choice on whoever it befalls."""

    free: bool = False
    borrowed: bool = False  # with that unit's weapon
    by_it: bool = False  # that unit makes the attack instead, free, on an enemy of the GM's pick


class Avoid(_Effect, frozen=True, tag="avoid"):
    """The hit that is about to land does not. For a defence, or the trigger `struck`."""

    instead: bool = False  # it lands on the user instead


class Flee(_Effect, frozen=True, tag="flee"):
    """It leaves the fight."""


class Conceal(_Effect, frozen=True, tag="hide"):
    """Hides it from the players, or reveals it."""

    hidden: bool = True


class Remind(_Effect, frozen=True, tag="remind"):
    """What the app cannot play, told to the GM at its moment."""

    text: Text = ""


Effect = (
    Harm
    | Heal
    | Give
    | Lift
    | Adjust
    | Swing
    | Move
    | Summon
    | Tally
    | LoseTurn
    | Hazard
    | FollowUp
    | Avoid
    | Flee
    | Conceal
    | Remind
)
Effects = Annotated[tuple[Effect, ...], Few]

# Abilities

Trigger = Literal[
    "hit",  # its attack has landed
    "missed",  # its attack has not
    "felled",  # it has brought another down
    "struck",  # a hit is about to land on it
    "defended",  # its defence has stopped a hit
    "unscathed",  # an attack on it has missed
    "wounded",
    "falling",  # it is about to fall, and does not if it is healed
    "fallen",
    "entered",  # a zone
    "leaving",  # likewise. Whoever watches for it measures to the zone that is left
    "turn-start",
    "turn-end",
    "lull",
    "round",
    "fight",
    "ends",  # the stance or condition that this ability comes from
]
When = Literal["used", "stance", "defence", "always", Trigger]
"""`stance` is used and then held, in place of any other. `defence` answers a hit."""
NOT_TRIGGERS: tuple[When, ...] = ("used", "stance", "defence", "always")

Period = Literal["turn", "round", "fight", "rest"]
PERIODS: tuple[Period, ...] = ("turn", "round", "fight", "rest")


class Cost(Saved, frozen=True):
    energy: Size = 0
    later: Size = 0  # more Energy, which finishes it in a later breath. Until then it is held as a stance
    uses: Size | None = None  # in each period. 0 is no limit, and None whatever is usual for its kind
    per: Period = "round"
    counter: Name = ""
    amount: Positive = 1  # of that counter


class AbilityTest(Saved, frozen=True):
    """What is rolled. The user adds `attribute`, the ability's skill and `modifier`.

    An `attack`, an `opposed` check and a `save` are rolled for each target. A `check` against `number` and a `chance`
    of `number` in 100 are rolled once for all. The check of a defence is against the attack's total.
    """

    kind: Literal["attack", "check", "opposed", "save", "chance"] = "attack"
    attribute: Name = ""  # the usual one, unless given
    modifier: Small = 0
    number: Small = 0
    against: Name = ""  # the attribute or skill that the target rolls
    rolls: Annotated[int, Meta(ge=1, le=MOST_ROLLS)] = 1  # attacks on each target

    @property
    def is_for_each_target(self) -> bool:
        return self.kind in ("attack", "opposed", "save")


class Ability(Saved, frozen=True, dict=True):
    """The `modifiers` and `abilities` of a stance, or of what is always on, last as long as it does.

    Any other ability's `modifiers` count for that one use: its Pierce, say, or what a defence takes off the hit.
    """

    name: Name = ""
    kind: Name = ""  # one of the game's, such as `kata`; its first unless given
    when: When = "used"
    watch: Who | None = None  # for a trigger: whose moments set it off, if not its bearer's own
    only: Scope = ()  # what must be so for it to be used or set off. `other` is the target
    optional: bool = False  # a trigger that is offered even though it costs nothing
    cost: Cost = Cost()
    who: Who = SELF
    test: AbilityTest | None = None
    effects: Effects = ()
    modifiers: Modifiers = ()
    abilities: "Abilities" = ()
    skill: Name = ""  # that it belongs to, and that its user's roll adds
    stage: Name = ""  # needed in that skill
    level: Size = 0  # needed to have it: a Dan
    tags: Names = ()
    other_names: Names = ()  # by which a typed line may call it
    scent: Text = ""
    law: Text = ""  # whatever the data does not say

    @property
    def is_trigger(self) -> bool:
        return self.when not in NOT_TRIGGERS

    @property
    def is_attack(self) -> bool:
        return self.test is not None and self.test.kind == "attack"

    @property
    def is_ranged(self) -> bool:
        """For an attack. One that reaches further than melee is, unless it is tagged melee or charges its target."""
        if "melee" in self.tags or "ranged" in self.tags:
            return "ranged" in self.tags
        moves = [effect for effect in self.effects if isinstance(effect, Move) and effect.to == "target"]
        charges = any(move.who and move.who.pick == "self" for move in moves)
        return self.who.reach not in ("zone", "melee") and not charges

    @property
    def lasts(self) -> bool:
        return self.when in ("stance", "always")

    @property
    def for_one_use(self) -> tuple[Condition, ...]:
        """Its modifiers, if they count only while it is being played."""
        return (self.as_condition,) if self.modifiers and not self.lasts else ()

    @cached_property
    def as_condition(self) -> Condition:
        """Its modifiers and triggers, for as long as they count."""
        return Condition(self.name, self.law, self.modifiers, tags=self.tags, abilities=self.abilities)


Abilities = Annotated[tuple[Ability, ...], Few]


class Counter(Saved, frozen=True):
    """Something that is counted: spell slots, ammunition, gold."""

    name: Name = ""
    full: Count = 0  # what it starts at, and is refilled to
    refill: Period | None = None
    capped: bool = True  # it never rises above `full`
    level: Size = 0  # from which it holds. Of two with one name, the one of the higher level counts


Counters = Annotated[tuple[Counter, ...], Few]


class Play(Saved, frozen=True):
    """An ability as it is played once: by whom, and on whom."""

    ability: Ability
    user: Id = 0  # nobody, for a table's row that the GM rolled
    side: Side = "ally"  # from which allies and enemies are told
    targets: tuple[Id, ...] = ()
    zones: tuple[Id, ...] = ()  # those that the GM picked
    gear: Name = ""  # that it belongs to, or was rolled with
    family: Name = ""  # of that gear
    carrier: Name = ""  # the condition or stance that it comes from
    kinds: Names = ()  # what else the occasion is, such as a `counter`
