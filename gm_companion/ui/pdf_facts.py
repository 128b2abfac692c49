"""What is printed of a unit. The part that only its game knows comes from `ui/KEY/pdf.py:facts`."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from gm_companion.model.records import Condition, Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.game_parts import parts_of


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


class Item(Struct, frozen=True):
    name: str
    caption: str
    moves: tuple[Move, ...]
    law: str = ""
    scent: str = ""
    common: bool = False  # everyone has it


class Facts(Struct, frozen=True):
    traits: tuple[str, ...]
    figures: tuple[Figure, ...]  # beyond the attributes and the game's columns
    skills_word: str
    skills: tuple[Figure, ...]
    move_columns: tuple[str, ...]
    gear: tuple[Item, ...]


def facts_of(scene: Scene, unit: Unit) -> Facts:
    return parts_of(scene.game).print_facts(scene, unit)


def joined(words: Iterable[object], by: str = " · ") -> str:
    return by.join(str(word) for word in words if word)


def condition_text(condition: Condition, modifier_text: Callable[[str, int], str]) -> str:
    rounds = f"{condition.rounds} round{'s' * (condition.rounds != 1)}" if condition.ends == "rounds" else ""
    changes = (modifier_text(key, value) for key, value in condition.modifiers.items() if value)
    details = joined((rounds, *changes), ", ")
    return f"{condition.name} ({details})" if details else condition.name
