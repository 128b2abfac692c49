"""What the editor starts a new ability from. Each game's are in resources/GAME/shapes.toml."""

from gm_companion.model.abilities.records import Ability, AbilityTest
from gm_companion.model.saved import Saved


class Shape(Saved, frozen=True):
    """A common sort of ability, such as a stance, with likely numbers to be typed over."""

    title: str
    hint: str
    ability: Ability
    used_up: bool = False  # equipment that is made for it is spent by its use


class StartingPoints(Saved, frozen=True):
    abilities: str  # the heading over a gear's
    law: str  # and the captions of an ability's two texts
    scent: str
    shapes: tuple[Shape, ...]
    tests: tuple[AbilityTest, ...]  # what a roll starts as, for each kind
    resisted_tests: tuple[str, ...]  # the kinds in which the ability says what its target rolls
    recurring_modifier: str = ""  # one that is harm each round too, so that a condition with it needs no other
    slow_kinds: tuple[str, ...] = ()  # of ability: those that often take two turns
