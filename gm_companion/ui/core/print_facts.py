"""The part of a printed unit that only its game knows."""

from msgspec import Struct


class Figure(Struct, frozen=True):
    label: str
    value: str
    note: str = ""  # how it is made, or what it comes of


class Move(Struct, frozen=True):
    """One use of a piece of gear."""

    name: str
    numbers: tuple[str, ...]  # one for each of `Facts.move_columns`
    effect: str
    law: str = ""
    scent: str = ""
    working: str = ""  # how its numbers are made, for which a card has no room


class Item(Struct, frozen=True):
    name: str
    caption: str
    moves: tuple[Move, ...]
    law: str = ""
    scent: str = ""
    common: bool = False  # everyone has it
    note: str = ""  # for which a card has no room

    @property
    def is_one_move(self) -> bool:
        """It is nothing but one use of its own name, so one line serves for both."""
        return [move.name for move in self.moves] == [self.name]


class Facts(Struct, frozen=True):
    traits: tuple[str, ...]
    figures: tuple[Figure, ...]  # beyond the attributes and the game's columns
    skills_word: str
    skills: tuple[Figure, ...]
    move_columns: tuple[str, ...]
    gear: tuple[Item, ...]
    details: tuple[Figure, ...] = ()  # who the character is, such as its player
    trait_slots: tuple[Figure, ...] = ()  # an empty one has no value
    belongings: tuple[Figure, ...] = ()  # each is a counter, which then needs no boxes
