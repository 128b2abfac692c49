"""What an ability can be made of at its moment. The editor offers this, and `faults` refuses the rest."""

from typing import TYPE_CHECKING, Any, Literal, get_args

from gm_companion.model.abilities.records import Ability, Outcome, When

if TYPE_CHECKING:
    from gm_companion.model.game import Game

Carrier = Literal["", "trait", "stance", "condition", "hazard"]
"""What a modifier or a trigger lasts with. Nothing, for an ability that stands by itself."""

_MOMENTS_ALONE: tuple[When, ...] = ("entered", "leaving", "turn-start", "turn-end", "lull", "round", "fight", "ends")
_THAT_END: tuple[Carrier, ...] = ("stance", "condition")
_TESTS: dict[When, tuple[str, ...]] = {
    "always": (),
    "stance": ("check", "chance"),
    "defence": ("check", "chance"),
    "struck": ("chance",),
}


def possible_tests(when: When) -> tuple[str, ...]:
    """The kinds of test that an ability can make at that moment."""
    return _TESTS.get(when, ("attack", "check", "opposed", "save", "chance"))


def possible_outcomes(ability: Ability) -> tuple[Outcome, ...]:
    test = ability.test
    if test is None:
        return ("success", "all", "always")
    if test.kind == "chance":
        return ("success", "failure", "all", "always")
    return tuple(each for each in get_args(Outcome) if not (each == "all" and ability.when == "defence"))


def has_other(ability: Ability) -> bool:
    """Whether its moment brings another unit with it, as a hit does."""
    is_answer = ability.is_trigger or ability.when == "defence"
    return is_answer and (ability.watch is not None or ability.when not in _MOMENTS_ALONE)


def can_avoid(ability: Ability) -> bool:
    return ability.when in ("defence", "struck")


def carrier_of(ability: Ability) -> Carrier:
    """What it is to its own modifiers and triggers."""
    if not ability.lasts:
        return ""
    return "stance" if ability.when == "stance" else "trait"


def can_end(carrier: Carrier) -> bool:
    return carrier in _THAT_END


def possible_modifiers(game: "Game[Any]", when: When, carrier: Carrier) -> tuple[str, ...]:
    """What can be changed by something that lasts or, with no `carrier`, for one use at that moment."""
    vocabulary = game.mechanics.vocabulary
    if not carrier:
        return vocabulary.defence_modifiers if when == "defence" else vocabulary.use_modifiers
    return (*game.modifiers, *(vocabulary.sheet_modifiers if carrier == "trait" else ()))
