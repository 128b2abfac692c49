"""What a finished fight leaves to be settled, each with the commands that would settle it."""

from collections.abc import Iterator, Mapping

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Counter
from gm_companion.model.aftermath.loot import is_purse
from gm_companion.model.aftermath.rules import Debt, Remedy
from gm_companion.model.commands.awaited import why_play_waits
from gm_companion.model.commands.counters import SetCounter, SetUses, limited_abilities, own
from gm_companion.model.commands.fight import Answer
from gm_companion.model.commands.unit_conditions import LiftCondition
from gm_companion.model.records import Character, Unit
from gm_companion.model.scene import Scene

PARTY_NAME = "The party"


def _questions(scene: Scene) -> Iterator[Debt]:
    if scene.encounter.awaited:  # and no question can be answered meanwhile
        yield Debt(kind="question", who="In the tray", text=f"{why_play_waits(scene)}.")
        return
    if scene.game.waiting(scene):
        yield Debt(kind="question", who="A roll waits", text="settle it first, with the dice.")
    for index, prompt in reversed(list(enumerate(scene.encounter.prompts))):
        question = scene.game.question(scene, prompt)
        choices = [Remedy(text, Answer(index, choice, hold=True)) for choice, text in enumerate(question.choices)]
        remedies = (*choices, Remedy("Dismiss", Answer(index, None)))
        yield Debt(kind="question", who=question.title, text=question.text, remedies=remedies)


def _spent(scene: Scene, unit: Unit | None, held: Mapping[str, Counter]) -> Iterator[Debt]:
    """Of a unit, or of the party. Money that was spent is not owed."""
    holder = scene.characters[unit.character] if unit else scene.campaign
    gear = holder.sheet.gear if isinstance(holder, Character) else ()
    for counter in held.values():
        left = counters.value(holder, counter)
        if left < counter.full and not is_purse(counter, gear):
            refill = SetCounter(unit.id if unit else 0, counter.name, str(counter.full))
            yield Debt(
                kind="spent",
                who=scene.name(unit) if unit else PARTY_NAME,
                text=f"{counter.name}: {left:,} of {counter.full:,} left" + _until(rest=counter.refill == "rest"),
                remedies=(Remedy("Refill", refill),),
            )


def _until(*, rest: bool) -> str:
    return ", until a Rest" if rest else ""


def _used(scene: Scene, unit: Unit) -> Iterator[Debt]:
    for name, ability in limited_abilities(scene, unit).items():
        limit, left = counters.limit(scene, ability), counters.uses_left(scene, unit, ability) or 0
        if limit and left < limit[0]:
            text = f"{name}: {left} of {limit[0]} left" + _until(rest=True)
            yield Debt(
                kind="spent", who=scene.name(unit), text=text, remedies=(Remedy("Refill", SetUses(unit.id, name)),)
            )


def _of_member(scene: Scene, unit: Unit) -> Iterator[Debt]:
    yield from scene.game.aftermath.hurts(scene, unit)
    for condition in scene.characters[unit.character].conditions:
        lift = Remedy("Lift", LiftCondition(unit.id, condition.name))
        yield Debt(kind="condition", who=scene.name(unit), text=f"{condition.name}, until lifted", remedies=(lift,))
    yield from _spent(scene, unit, own(scene, unit))
    yield from _used(scene, unit)


def owed(scene: Scene) -> list[Debt]:
    """The questions first, and then member by member. The dead owe nothing."""
    members = [unit for unit in scene.units.values() if scene.in_party(unit)]
    living = [unit for unit in members if not scene.game.aftermath.is_dead(scene, unit)]
    of_members = [debt for unit in living for debt in _of_member(scene, unit)]
    return [*_questions(scene), *of_members, *_spent(scene, None, own(scene, None))]
