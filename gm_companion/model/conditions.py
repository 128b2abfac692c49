"""Conditions and their timers."""

from collections.abc import Callable, Container, Iterable

from msgspec.structs import replace

from gm_companion.model.abilities.records import ANCHORED, Condition, Modifier
from gm_companion.model.abilities.recurring import with_stronger_recurring
from gm_companion.model.names import fold, possessive
from gm_companion.model.records import Character, ConditionKind, Unit, Zone
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.entries import ending_event, gaining_event, would_unseat


def known(scene: Scene, *, terrain: bool = False) -> dict[str, Condition]:
    """The game's conditions and the GM's own, or the hazards, by name."""
    own = [kind.condition for kind in scene.of(ConditionKind).values() if kind.terrain == terrain]
    of_the_rules = () if terrain else scene.game.conditions
    return {condition.name: condition for condition in (*own, *of_the_rules)}


def borne(scene: Scene, unit: Unit) -> tuple[Condition, ...]:
    return scene.characters[unit.character].conditions + unit.conditions


def bearers(scene: Scene, units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """Which of these units bear each condition, by its name."""
    found: dict[str, list[Unit]] = {}
    for unit in units:
        for condition in borne(scene, unit):
            found.setdefault(condition.name, []).append(unit)
    return found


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
    if anchor or condition.ends in ANCHORED:
        condition = replace(condition, anchor=anchor or unit.id)
    _bear(scene, unit, begun(scene, condition))


def _bear(scene: Scene, unit: Unit, condition: Condition) -> None:
    lift(scene, unit, condition.name)
    bearer = scene.characters[unit.character] if condition.ends == "lifted" else scene.units[unit.id]
    scene.edit(bearer, conditions=(*bearer.conditions, condition))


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
    if anchor or condition.ends in ANCHORED:
        condition = replace(condition, anchor=anchor or unit.id)
    namesake = _namesake(borne(scene, scene.units[unit.id]), condition)
    _bear(scene, unit, _joined(scene, namesake, condition) if namesake else begun(scene, condition))
    return True


def _namesake(conditions: tuple[Condition, ...], new: Condition) -> Condition | None:
    """A secret one is not joined to a public one, whose numbers and timer would then tell of it."""
    return next((each for each in conditions if fold(each.name) == fold(new.name) and each.secret == new.secret), None)


def _length(condition: Condition) -> tuple[int, int]:
    """Sorts timers from the shortest to the longest."""
    kinds = ("turn-end", "breath", "next-turn-end", "rounds", "fight", "lifted")
    return kinds.index(condition.ends), condition.rounds + condition.waits if condition.ends == "rounds" else 0


def _joined(scene: Scene, old: Condition, new: Condition) -> Condition:
    """Of two with one name, each number is the stronger's, and the timer the longer's."""
    strongest: dict[Modifier, Modifier] = {}
    for modifier in (*new.modifiers, *old.modifiers):
        alike = replace(modifier, amount=0)
        strongest[alike] = max(strongest.get(alike, modifier), modifier, key=lambda each: abs(each.amount))
    new = begun(scene, new)
    longer = max(new, old, key=_length)
    timer = {"ends": longer.ends, "rounds": longer.rounds, "anchor": longer.anchor, "waits": longer.waits}
    if longer.waits and not (old.waits and new.waits):
        timer |= {"rounds": longer.rounds + 1, "waits": False}  # the other one covers this round
    return replace(with_stronger_recurring(new, old), modifiers=tuple(strongest.values()), **timer)


def lay_hazard(scene: Scene, zone: Zone, hazard: Condition, user: int) -> None:
    """By the rules, and not by the GM's word. A timer that follows turns follows its user's."""
    if hazard.ends in ANCHORED:
        hazard = replace(hazard, anchor=user)
    borne_there = scene.zones[zone.id].conditions
    if would_unseat(hazard, borne_there):
        return
    namesake = _namesake(borne_there, hazard)
    hazard = _joined(scene, namesake, hazard) if namesake else begun(scene, hazard)
    hazard = replace(hazard, laid=hazard.ends != "lifted" and (namesake is None or namesake.laid))
    scene.edit(zone, conditions=(*_without(borne_there, hazard.name), hazard))
    scene.say("hazard-secret" if hazard.secret else "hazard", what=f"{hazard.name} in {zone.name}")


def end(scene: Scene, unit: Unit, condition: Condition) -> None:
    """Lifts it by the rules, and logs that."""
    lift(scene, unit, condition.name)
    scene.say(ending_event(scene, condition), unit, what=condition.name)
    scene.notice("ends", unit, ended=condition)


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
                scene.notice("ends", unit, ended=condition)
    for zone in [zone for zone in scene.zones.values() if zone.conditions]:
        if over := [hazard for hazard in zone.conditions if hazard.ends in ANCHORED and is_over(hazard)]:
            scene.edit(zone, conditions=tuple(kept for kept in zone.conditions if kept not in over))


def turn_begins(scene: Scene, unit: Unit, lasting: Container[str] = ()) -> None:
    """Ends those that last until this unit's turn, except the ones named in `lasting`."""
    expire(scene, lambda each: each.anchor == unit.id and each.ends == "breath" and each.name not in lasting)

    def waits_for_it(condition: Condition) -> bool:
        return condition.ends == "next-turn-end" and condition.anchor == unit.id

    bearers: list[Unit | Zone] = [*scene.units.values(), *scene.zones.values()]
    for bearer in bearers:
        if bearer.conditions and any(map(waits_for_it, bearer.conditions)):
            now = tuple(replace(each, ends="turn-end") if waits_for_it(each) else each for each in bearer.conditions)
            scene.edit(bearer, conditions=now)


def turn_ends(scene: Scene, unit: int) -> None:
    expire(scene, lambda each: each.ends == "turn-end" and each.anchor == unit)


def round_closes(scene: Scene, takes_turns: Callable[[int], bool]) -> None:
    """Ends what waits for the turn of someone who will not have one."""
    expire(scene, lambda condition: condition.ends in ANCHORED and not takes_turns(condition.anchor))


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
    characters = [scene.characters[unit.character] for unit in scene.units.values()]  # who bear what lasts until lifted
    bearers: list[Unit | Character | Zone] = [*scene.units.values(), *characters, *scene.zones.values()]
    for bearer in bearers:
        if bearer.conditions:
            scene.edit(bearer, conditions=tuple(_aged(kept) for kept in bearer.conditions if not runs_out(kept)))


def duration(scene: Scene, condition: Condition) -> str:
    if condition.ends == "rounds":
        rounds = max(1, condition.rounds)
        lasts = "1 round" if rounds == 1 else f"{rounds} rounds"
        return f"{lasts}, from next round" if condition.waits else lasts
    if condition.ends in ANCHORED:
        anchor = scene.units.get(condition.anchor)
        if anchor is None:
            return "until the round ends"
        name, turn = scene.name(anchor), scene.game.turn_word
        if condition.ends == "breath":
            return f"until {possessive(name)} next {turn}"
        return (
            f"until {possessive(name)} {turn} ends"
            if condition.ends == "turn-end"
            else f"until {possessive(name)} next {turn} ends"
        )
    return "until the fight ends" if condition.ends == "fight" else "until lifted"


def label(condition: Condition) -> str:
    """Its name for the GM, with the rounds that it has left."""
    if condition.secret:
        return f"Secret: {label(replace(condition, secret=False))}"
    if condition.waits:
        return f"{condition.name} (next round)"
    return f"{condition.name} ({max(1, condition.rounds)})" if condition.ends == "rounds" else condition.name
