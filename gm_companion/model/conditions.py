"""Conditions and their timers."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_companion.model.names import fold
from gm_companion.model.records import Condition, ConditionKind, Unit, Zone
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.entries import ending_event, gaining_event, would_unseat


def known(scene: Scene, *, terrain: bool = False) -> dict[str, Condition]:
    """The game's conditions and the GM's own, or the hazards, by name."""
    own = [kind.condition for kind in scene.of(ConditionKind).values() if kind.terrain == terrain]
    of_the_rules = () if terrain else scene.game.conditions
    return {condition.name: condition for condition in (*own, *of_the_rules)}


def borne(scene: Scene, unit: Unit) -> tuple[Condition, ...]:
    return scene.characters[unit.character].conditions + unit.conditions


def at_hand(scene: Scene, unit: Unit) -> dict[str, Condition]:
    """What each name means for this unit: the condition that it bears, or else the ready one."""
    by_fold = {fold(each.name): each for each in (*known(scene).values(), *borne(scene, unit))}
    return {condition.name: condition for condition in by_fold.values()}


def _without(conditions: tuple[Condition, ...], name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in conditions if fold(condition.name) != fold(name))


def lift(scene: Scene, unit: Unit, name: str) -> None:
    for bearer in (scene.units[unit.id], scene.characters[unit.character]):
        if bearer.conditions:
            scene.edit(bearer, conditions=_without(bearer.conditions, name))


def give(scene: Scene, unit: Unit, condition: Condition, anchor: int = 0) -> None:
    """A condition does not stack with itself: the new one replaces the old."""
    lift(scene, unit, condition.name)
    if anchor or condition.ends == "breath":
        condition = replace(condition, anchor=anchor or unit.id)
    bearer = scene.characters[unit.character] if condition.ends == "lifted" else scene.units[unit.id]
    scene.edit(bearer, conditions=(*bearer.conditions, begun(scene, condition)))


def begun(scene: Scene, condition: Condition) -> Condition:
    """With its rounds counted from now. In the Lull, the round that is over must not count as its first."""
    in_the_lull = condition.ends == "rounds" and scene.encounter.phase == "lull"
    return replace(condition, waits=True) if in_the_lull else condition


def amend(scene: Scene, unit: Unit, old: Condition, new: Condition) -> None:
    """Changes one that the unit bears, leaving its timer to run."""
    for bearer in (scene.units[unit.id], scene.characters[unit.character]):
        if old in bearer.conditions:
            scene.edit(bearer, conditions=tuple(new if each == old else each for each in bearer.conditions))


def inflict(scene: Scene, unit: Unit, condition: Condition, anchor: int = 0) -> bool:
    """Gives a condition by the rules, and not by the GM's word. False if the one that the unit bears stays instead."""
    if would_unseat(condition, borne(scene, scene.units[unit.id])):
        scene.say("condition-stays", unit, what=condition.name)
        return False
    give(scene, unit, condition, anchor)
    return True


def afflict(scene: Scene, unit: Unit, condition: Condition, anchor: int = 0) -> None:
    """Inflicts a condition, and logs it."""
    if inflict(scene, unit, condition, anchor):
        scene.say(gaining_event(condition), unit, what=condition.name)


def expire(scene: Scene, is_over: Callable[[Condition], bool]) -> None:
    for unit in [unit for unit in scene.units.values() if unit.conditions]:
        if over := [condition for condition in unit.conditions if is_over(condition)]:
            scene.edit(unit, conditions=tuple(kept for kept in unit.conditions if kept not in over))
            for condition in over:
                scene.say(ending_event(scene, condition), unit, what=condition.name)


def round_closes(scene: Scene, takes_turns: Callable[[int], bool]) -> None:
    """Ends what waits for the turn of someone who will not have one."""
    expire(scene, lambda condition: condition.ends == "breath" and not takes_turns(condition.anchor))


def runs_out(condition: Condition) -> bool:
    """Whether this round is its last."""
    return condition.ends == "rounds" and condition.rounds <= 1 and not condition.waits


def _aged(condition: Condition) -> Condition:
    if condition.waits:
        return replace(condition, waits=False)
    return replace(condition, rounds=condition.rounds - 1) if condition.ends == "rounds" else condition


def round_ends(scene: Scene) -> None:
    """Ends what has run out, and takes a round off the other timers."""
    expire(scene, runs_out)
    bearers: list[Unit | Zone] = [*scene.units.values(), *scene.zones.values()]
    for bearer in bearers:
        if bearer.conditions:
            scene.edit(bearer, conditions=tuple(_aged(kept) for kept in bearer.conditions if not runs_out(kept)))


def duration(scene: Scene, condition: Condition) -> str:
    if condition.ends == "rounds":
        rounds = max(1, condition.rounds)
        lasts = "1 round" if rounds == 1 else f"{rounds} rounds"
        return f"{lasts}, from next round" if condition.waits else lasts
    if condition.ends == "breath":
        anchor = scene.units.get(condition.anchor)
        return f"until {scene.name(anchor)}'s next {scene.game.turn_word}" if anchor else "until the round ends"
    return "until the fight ends" if condition.ends == "fight" else "until lifted"


def label(condition: Condition) -> str:
    """Its name for the GM, with the rounds that it has left."""
    if condition.secret:
        return f"Secret: {label(replace(condition, secret=False))}"
    if condition.waits:
        return f"{condition.name} (next round)"
    return f"{condition.name} ({max(1, condition.rounds)})" if condition.ends == "rounds" else condition.name
