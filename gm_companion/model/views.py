"""What a game tells the shared panels. Nothing here is saved."""

from typing import Literal

from msgspec import Struct

from gm_companion.model.abilities.records import Effects
from gm_companion.model.saved import Side
from gm_companion.model.terms import Terms

Style = Literal["pips", "bar", "diamonds", "number"]


class Column(Struct, frozen=True):
    """One of a game's running numbers. Editing it sets the unit's field of that name."""

    field: str
    label: str
    style: Style


class Meter(Struct, frozen=True):
    value: int | None  # None where the unit has no such number
    most: int | None = None
    terms: Terms = ()  # how `most`, or else `value`, is made


class Card(Struct, frozen=True, kw_only=True):
    """A unit at a glance."""

    id: int
    name: str
    side: Side
    zone: int
    standing: bool
    caption: str
    members: int  # 0 for one who stands alone
    health: Meter
    place: Meter  # its place in the order
    conditions: tuple[str, ...]
    meters: tuple[Meter, ...] = ()  # one for each of the game's columns
    hidden: bool = False
    arrives: int = 0  # its round, or ON_CALL, for as long as it waits in the wings
    portrait: str = ""
    mark: str = ""  # the letters on its token, where its initials are another's in the same encounter


class Control(Struct, frozen=True):
    """Who holds a zone."""

    allies: int
    enemies: int
    holder: Side | None
    verdict: str


class Meaning(Struct, frozen=True):
    """What a choice stands for, by which it is found again when a fight is amended."""

    unit: int = 0
    what: str = ""


class Question(Struct, frozen=True):
    """A prompt in words. Any of `choices` applies it; with none, it can only be dismissed."""

    title: str
    text: str
    choices: tuple[str, ...]
    theirs: bool = False  # applying it is a player's roll, which dice typed in the tray are for
    meanings: tuple[Meaning, ...] = ()  # one for each choice, where a label's names or odds can change
    effects: Effects = ()  # a table row's, which its own text may not match
    event: int = 0  # the encounter's event that it asks about, which can also be put off


class HouseRule(Struct, frozen=True):
    id: str
    label: str
    help: str
    default: int
    most: int = 1
    least: int = 0

    @property
    def is_switch(self) -> bool:
        return self.most == 1

    def in_words(self, setting: int) -> str:
        if not self.is_switch:
            return str(setting)
        return "on" if setting else "off"


def health_in_words(left: int, most: int) -> str:
    """All that the players are told of an enemy's health."""
    if left >= most:
        return "unhurt"
    return "hurt" if 2 * left > most else "badly hurt"
