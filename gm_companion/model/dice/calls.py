"""A roll that the rules call on one unit for, and how it came out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_companion.model.saved import Id, Number, Saved, Text

Purpose = Literal["", "attack", "defence", "check", "save", "damage", "amount", "order", "d100", "table", "faces"]
"""What a roll is for."""


class Shot(Saved, frozen=True, array_like=True):
    """One of the attacks that an ability makes on one target, such as the second of a burst of three."""

    earlier: int = 0  # how many came before it
    of: int = 1

    @property
    def in_words(self) -> str:
        """Empty for an only one."""
        return f"attack {self.earlier + 1} of {self.of}" if self.of > 1 else ""


ONLY_SHOT = Shot()


class Slot(Struct, frozen=True):
    """Which roll some dice are. When a step is played again, they go back to a roll with the same slot and no other."""

    count: int
    sides: int
    unit: int = 0
    purpose: Purpose = ""
    other: int = 0
    shot: int = 0  # how many came before the one that it belongs to


class Call(Saved, frozen=True, kw_only=True):
    unit: Id  # or the character of a party member who is only now joining: see `throwing.roller_of`
    purpose: Purpose
    what: Text  # as the GM would ask for it, such as `Evasion`
    count: Annotated[int, Meta(ge=1)]
    sides: Annotated[int, Meta(ge=1)]
    modifier: Number = 0  # all that its player knows to add, and so counts in a total that they call out
    criticals: tuple[tuple[int, int, int], ...] = ()  # of one die: faces from and to, and the modifier that they have
    damage: tuple[int, int] | None = None  # the count and sides of the dice of a hit, which may be given with it
    other: Id = 0  # the unit that it is made against
    shot: Shot | None = None  # left out, it belongs to the attack that is landing: see `Scene.during`
    about: Text = ""  # for the GM, such as `against Oni's Cut`
    reason: Text = ""  # what a check is for, in the GM's words, secret text and all
    against: Number | None = None  # the total that it must reach, where that is known by now
    has_doubles: bool = False  # so that a total alone does not say it all
    needs_faces: bool = False  # a total says too little, as where a die is dropped
    needs_faces_at: tuple[Number, ...] = ()  # the totals at which more depends on the faces, as when Fate could help
    called: Number | None = None  # such a total has been called, and now its faces are asked for
    takes_some_faces: bool = False  # too few typed faces go to it all the same, and not to a later roll
    secret: bool = False

    @property
    def slot(self) -> Slot:
        return Slot(self.count, self.sides, self.unit, self.purpose, self.other, (self.shot or ONLY_SHOT).earlier)

    @property
    def is_percentile(self) -> bool:
        """Two d10 that are read as tens and ones."""
        return self.purpose == "d100" and self.count == 2

    @property
    def dice(self) -> str:
        if self.is_percentile:
            return "d100"
        return f"d{self.sides}" if self.count == 1 else f"{self.count}d{self.sides}"

    @property
    def notation(self) -> str:
        return f"{self.dice}{self.modifier:+}" if self.modifier else self.dice

    def can_show(self, pips: int) -> bool:
        return self.count <= pips <= self.count * self.sides


class CalledOut(Saved, frozen=True):
    """A total as a player says it, modifier included."""

    total: Number
    double: bool = False
    or_face: bool = False  # it is a bare number, so for a roll of one die it is the face
    alone: bool = False  # it is for its command's one roll and no other, and its faces are never asked for


class Called(Saved, frozen=True, array_like=True):
    """Dice of which only the total was called out. That of a double tells its faces, so is not one of these."""

    count: int
    pips: int
    double: bool = False  # one that the dice cannot show, which the GM has overridden


class Rolled(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Dice of one size that were rolled together."""

    sides: int
    faces: tuple[int, ...]  # none, if they were `called`
    typed: bool  # they came from real dice, and not from the app
    unit: int = 0
    purpose: Purpose = ""
    other: int = 0
    shot: int = 0
    asked: bool = False  # typed in answer to a call. Otherwise typed faces came with their command
    called: Called | None = None

    @classmethod
    def for_slot(
        cls, slot: Slot, faces: tuple[int, ...], *, typed: bool, asked: bool = False, called: Called | None = None
    ) -> "Rolled":
        return cls(slot.sides, faces, typed, slot.unit, slot.purpose, slot.other, slot.shot, asked, called)

    @property
    def slot(self) -> Slot:
        return Slot(self.count, self.sides, self.unit, self.purpose, self.other, self.shot)

    @property
    def count(self) -> int:
        return self.called.count if self.called else len(self.faces)

    @property
    def pips(self) -> int:
        return self.called.pips if self.called else sum(self.faces)

    @property
    def double(self) -> bool:
        if self.called:
            return self.called.double
        return len(self.faces) == 2 and self.faces[0] == self.faces[1]


class Answered(Saved, frozen=True):
    """A call that has had its dice. They can be corrected for as long as the command waits for others."""

    call: Call
    rolled: Rolled


class Awaited(Saved, frozen=True):
    """A command that has come to a player's roll. None of it is done until the dice are in and it is run again."""

    command: Text  # as the campaign file stores one
    calls: Annotated[tuple[Call, ...], Meta(min_length=1)]  # those that can be answered now, in any order
    rolls: tuple[Rolled, ...] = ()  # all that has been rolled for it so far, which stands
    questions: tuple[Text, ...] = ()  # a checksum of each that it answers, since their places may change meanwhile
    answered: tuple[Answered, ...] = ()  # oldest first. Their dice are among `rolls`
    unseen: tuple[Id, ...] = ()  # the units that were hidden while it waited


class DiceWanted(Exception):
    """Stops a command where it needs the dice of those who roll at the table. It is no error."""

    def __init__(self, calls: tuple[Call, ...]) -> None:
        super().__init__(calls)
        self.calls = calls
