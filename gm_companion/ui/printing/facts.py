"""What is printed of a unit. The part that only its game knows comes from `ui/KEY/pdf.py:facts`."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from gm_companion.model.log import explain
from gm_companion.model.records import Condition, Unit
from gm_companion.model.scene import Scene
from gm_companion.model.terms import Terms
from gm_companion.ui.core.game_ui import parts_of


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


def working(terms: Terms) -> str:
    """A number of one term needs no explaining."""
    return explain(terms) if len(terms) > 1 else ""


def condition_text(condition: Condition, modifier_text: Callable[[str, int], str]) -> str:
    rounds = ""
    if condition.ends == "rounds":
        rounds = "1 round" if condition.rounds == 1 else f"{condition.rounds} rounds"
    changes = (modifier_text(key, value) for key, value in condition.modifiers.items() if value)
    details = joined(("secret" if condition.secret else "", rounds, *changes), ", ")
    return f"{condition.name} ({details})" if details else condition.name
