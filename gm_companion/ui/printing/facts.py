"""Words for what is printed of a unit."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from gm_companion.model import conditions
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.words import Words
from gm_companion.model.log import explain
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.terms import Terms
from gm_companion.ui.core.print_facts import Move


def joined(words: Iterable[object], by: str = " · ") -> str:
    return by.join(str(word) for word in words if word)


def working(terms: Terms) -> str:
    """A number of one term needs no explaining."""
    return explain(terms) if len(terms) > 1 else ""


def ability_move(words: Words, ability: Ability, numbers: tuple[str, ...]) -> Move:
    return Move(
        name=ability.name, numbers=numbers, effect=words.beside_cost(ability), law=ability.law, scent=ability.scent
    )


class Ticks(Struct, frozen=True):
    """A counter, or the uses of an ability, as boxes to tick."""

    label: str
    left: int
    most: int
    note: str = ""  # when it comes back


def ticks_of(scene: Scene, unit: Unit, *, without: Collection[str] = ()) -> list[Ticks]:
    """Uses that come back each round are not worth a pencil. A counter with no cap has a box for each that it holds."""
    words, repertoire = Words(scene.game), scene.repertoire(unit)
    character = scene.characters[unit.character]
    found = []
    for counter in repertoire.counters.values():
        left = counters.value(character, counter)
        if counter.name not in without and (left or counter.full):
            found.append(Ticks(counter.name, left, max(left, counter.full), words.refill(counter)))
    for known in repertoire.known.values():
        limit = counters.limit(scene, known.ability)
        if known.learned and limit and limit[1] in ("fight", "rest"):
            most, period = limit
            left = counters.uses_left(scene, unit, known.ability) or 0
            found.append(Ticks(known.name, left, most, f"uses {words.period(period)}"))
    return found


def conditions_of(scene: Scene, unit: Unit) -> dict[str, str]:
    """What each one does, by its label. One that does nothing is left out."""
    words = Words(scene.game)
    told = {conditions.label(each): words.condition(each) for each in conditions.borne(scene, unit)}
    return {label: does for label, does in told.items() if does}
