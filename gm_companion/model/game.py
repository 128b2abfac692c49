"""What a game must supply. Everything else in the app is the same for every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from types import GenericAlias, MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities import offers
from gm_companion.model.abilities.mechanics import Mechanics
from gm_companion.model.abilities.records import Condition
from gm_companion.model.aftermath.rules import AftermathRules
from gm_companion.model.dice.source import Chance, NotedDice
from gm_companion.model.events import cues
from gm_companion.model.fields import Field
from gm_companion.model.log import Entry, Phrase
from gm_companion.model.records import Prompt, Record, Zone
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene
from gm_companion.model.state import State
from gm_companion.model.tuning import Stat, Yardstick
from gm_companion.model.views import Card, Column, Control, HouseRule, Question

S = TypeVar("S", bound=Scene)
if TYPE_CHECKING:
    import typing_extensions

    U = typing_extensions.TypeVar("U", bound=records.Unit, default=Any)
    Z = typing_extensions.TypeVar("Z", bound=Zone, default=Any)
else:
    U = TypeVar("U")  # Python 3.11's own takes no default
    Z = TypeVar("Z")

_SHARED = (
    records.Campaign,
    records.ConditionKind,
    records.RollTable,
    records.Night,
    records.Note,
    records.Favourite,
)


class Ending(Struct, frozen=True):
    """How one of a forecast's fights came out."""

    winner: Side | None  # None for a stalemate
    round: int
    fallen: Collection[int]
    acted: Collection[int]
    by_objective: bool = False  # the allies won by it, with enemies still standing or to come


class Telling(Struct, frozen=True):
    """One of a forecast's fights, with its log."""

    ending: Ending
    entries: Sequence[Entry]


class Omission(Struct, frozen=True, kw_only=True):
    """What a forecast cannot play of one unit or, with no `unit`, an event whose effects never come."""

    unit: int
    name: str
    abilities: tuple[str, ...] = ()  # those that are only text, or only remind the GM
    never_arrives: bool = False  # it waits for the GM's call, and no event brings it in


class Playout(Protocol):
    """The open encounter, ready to be played to its end any number of times."""

    def play(self, chance: Chance, report: Callable[[float], object]) -> Ending:
        """A long fight reports now and then how far along it is, from 0 to 1."""

    def tell(self, chance: Chance) -> Telling:
        """The very fight that `play` gives on the same dice."""

    def left_out(self) -> list[Omission]: ...


class Game(ABC, Generic[S, U, Z]):
    """A game names its own scene, unit and zone, as `Game[Fight, Unit, Zone]`. Shared code takes a `Game[Any]`."""

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)  # Generic's own would insist on all three

    id: str
    title: str
    credit: str
    rules: Struct  # its figures, from resources/GAME/rules.toml. Each game declares its own type here
    library_files: Sequence[str] = ("library.toml",)  # in resources/GAME/
    scene_type: type[S]
    character_type: type[records.Character]
    unit_type: type[records.Unit]
    zone_type: type[Zone]
    encounter_type: type[records.Encounter]
    template_type: type[records.Template]

    turn_word: str  # what one unit's go is called
    zone_word: str
    own_words: Mapping[str, str] = MappingProxyType(
        {}
    )  # its words for the shared fields and shelves, which have Konsei's names
    place_word: str  # the number that orders the fight
    facts_share_words: bool = False  # two of `facts_in_words` can read alike, so each is shown with its label
    house_rules: Sequence[HouseRule]
    phrases: Mapping[str, Phrase]  # by way of `with_field_labels`
    columns: Sequence[Column]
    modifiers: Mapping[str, str]  # what a condition can change: id and label
    switches: Sequence[str] = ()  # those of them that are on or off, with no amount
    usual_penalty: int  # what a new condition's modifier starts at
    tallies: Sequence[str] = ()  # those that count something, and so start at 1
    conditions: Sequence[Condition] = ()  # those that the rules themselves give
    mechanics: Mechanics[S, U, Z]  # how abilities work in it
    aftermath: AftermathRules[S, U]
    playout_assumes: Sequence[str]  # how units are played, in sentences for the GM
    counts_as_out: str = ""  # when a forecast takes a unit to have fallen, if the rules leave that open
    yardsticks: Sequence[Yardstick] = ()
    too_many_rounds: int | None = None  # for one fight, if the rulebook says

    @cached_property
    def record_types(self) -> Mapping[str, type[Record]]:
        own = (self.character_type, self.unit_type, self.zone_type, self.encounter_type, self.template_type)
        return {kind.shelf: kind for kind in (*_SHARED, *own)}

    @abstractmethod
    def playout(self, state: State) -> Playout:
        """For the forecast."""

    def word(self, name: str) -> str:
        """What this game calls a shared field or shelf, such as `area` for `zone`."""
        return self.own_words.get(name, name)

    @abstractmethod
    def unit_fields(self, scene: S) -> Mapping[str, Field[S, U]]:
        """The game's own unit fields, with maxima ahead of what is left of them."""

    def most(self, scene: S, unit: U, field: str) -> int | None:
        """What a pool can be raised to. None for one that the GM may fill past its maximum."""
        return None

    @abstractmethod
    def stats_to_tune(self, scene: S, unit: U) -> Iterable[Stat]: ...

    def corrections(self, scene: S, unit: U, field: str, value: int) -> dict[str, int]:
        """The fields to set, and to what, when the GM types this number over that field in the window."""
        return {field: value}

    def outfitted(self, scene: S, character: records.Character, gear: Sequence[records.Gear]) -> records.Character:
        """The character with this gear in place of its own, and with whatever follows from that."""
        return replace(character, sheet=replace(character.sheet, gear=tuple(gear)))

    def entry_saved(self, scene: S, before: records.Template | None, after: records.Template) -> None:
        """A library entry has been added or changed."""
        return

    def zone_fields(self, scene: S) -> Mapping[str, Field[S, Z]]:
        return {}

    @abstractmethod
    def base_zones(self) -> Sequence[Zone]:
        """The map of a new encounter, with ids of its own."""

    def starting_zone(self, scene: S, side: Side) -> int:
        zones = list(scene.zones.values())
        return next((zone for zone in zones if zone.side == side), zones[0]).id if zones else 0

    def in_reach(self, scene: S, attacker: U, other: U) -> bool:
        """Whether `other` is near enough for hand-to-hand fighting, which makes it a likelier target."""
        return other.zone == attacker.zone

    @abstractmethod
    def start(self, scene: S) -> None:
        """Round 1 has just been set: finds the order and begins the first turn."""

    @abstractmethod
    def advance(self, scene: S) -> None:
        """Ends the turn and begins the next."""

    @abstractmethod
    def begin(self, scene: S, unit: U) -> None:
        """Has this unit act now, as a correction."""

    def finish(self, scene: S, *, hold: bool) -> None:
        """The aftermath, once the fight is cleared away. With `hold`, rolls wait for the players' dice and choices."""
        return

    @abstractmethod
    def settle(self, scene: S) -> None:
        """Runs after every command: moves on if the acting unit has gone, and drops what points at the gone."""

    def waiting(self, scene: S) -> bool:
        """Whether a roll is held."""
        return False

    def keep_early_dice(self, scene: S, dice: NotedDice) -> None:
        """A game whose rolls can wait for a choice keeps the dice that were given for the rolls after that."""

    def waiting_target(self, scene: S) -> int:
        """Whom the held roll is aimed at, or 0."""
        return 0

    def leave(self, scene: S) -> None:
        """Another encounter is about to be opened: settles or withdraws any roll that is held in this one."""
        return

    def log_waiting(self, scene: S) -> None:
        """Logs the held roll as it lies, on a working copy, so that the display can show it."""
        return

    def rewind(self, scene: S) -> None:
        """Puts a working copy back to how the last round ended, while only hidden units have acted in this one."""
        return

    def set_state(self, scene: S, unit: U, name: str, *, on: bool) -> bool:
        """Turns a state that is listed as a condition, such as Dead, on or off. False if it is no such state."""
        return False

    @abstractmethod
    def order(self, scene: S) -> list[int]:
        """Those who take turns: whoever acts, then the rest as they will come."""

    @abstractmethod
    def upcoming(self, scene: S) -> int:
        """Who would act if this turn ended now, or 0."""

    @abstractmethod
    def card(self, scene: S, unit: U) -> Card:
        """For the GM. See `ui/core/cards.py` for all that it may depend on."""

    @abstractmethod
    def facts_in_numbers(self, scene: S, unit: U) -> dict[str, str]:
        """Labelled facts, as the players may have them of their own side."""

    @abstractmethod
    def facts_in_words(self, scene: S, unit: U) -> dict[str, str]:
        """Labelled facts that give no number away."""

    def control(self, scene: S) -> Mapping[int, Control]:
        """Who holds each zone, in a game where zones are held."""
        return {}

    def holder(self, scene: S, zone: int) -> Side | None:
        """In a game where zones are not held by its own rules, the side that alone stands there."""
        sides = {unit.side for unit in scene.units.values() if unit.zone == zone and scene.standing(unit)}
        return sides.pop() if len(sides) == 1 else None

    def why_idle(self, scene: S, unit: U) -> str:
        """What would account for its never acting in a forecast, other than its place and the dice."""
        return ""

    def control_working(self, scene: S, zone: int, side: Side) -> list[str]:
        """How that side's total is made."""
        return []

    def zone_caption(self, zone: Z) -> str:
        return ""

    @abstractmethod
    def show_unit(self, scene: S, unit: U) -> dict[str, Any]:
        """What the game adds to a unit in the reply to `show`."""

    @abstractmethod
    def dice_lines(self, scene: S, unit: U) -> list[str]:
        """The unit's rolls, as BCDice takes them."""

    def declarations(self, scene: S, sheets: Iterable[Any]) -> list[dict[str, Any]]:
        """What these sheets depend on that the GM declared, to travel with them to another campaign."""
        return []

    def declare(self, scene: S, declarations: Sequence[dict[str, Any]]) -> None:
        """Takes in what `declarations` gave."""
        return

    def flags(self, scene: S, unit: U) -> list[str]:
        """The limits that this sheet breaks."""
        return []

    def question(self, scene: S, prompt: Prompt) -> Question:
        """A waiting prompt in words."""
        if prompt.kind == cues.EVENT:
            from gm_companion.model.events import words  # which launch has no need of

            return words.question(scene, cues.need(scene, prompt.number))
        return offers.question(scene, prompt) if prompt.play else self.own_question(scene, prompt)

    @abstractmethod
    def own_question(self, scene: S, prompt: Prompt) -> Question:
        """One that the game's own rules put, and no ability."""

    @abstractmethod
    def answer(self, scene: S, prompt: Prompt, choice: int, *, hold: bool) -> None:
        """Applies one of the choices of its `own_question`."""
