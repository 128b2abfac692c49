"""What a forecast cannot play of an encounter."""

from collections import Counter

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Ability, Condition, Give, Hazard, Remind
from gm_companion.model.events import wings
from gm_companion.model.events.records import ON_CALL, Event
from gm_companion.model.game import Omission
from gm_companion.model.scene import Scene


def _is_only_text(ability: Ability) -> bool:
    effects = [effect for effect in ability.effects if not isinstance(effect, Remind)]
    if ability.when == "used":  # a trigger's may mark its bearer for a scope, but no unit would choose such a thing
        effects = [each for each in effects if not (isinstance(each, Give | Hazard) and _is_inert(each.condition))]
    stops_a_hit = ability.when == "defence" and ability.test is not None
    return not (effects or stops_a_hit or ability.modifiers) and all(map(_is_only_text, ability.abilities))


def _is_inert(condition: Condition) -> bool:
    return not condition.modifiers and all(map(_is_only_text, condition.abilities))


def _can_fall_due(scene: Scene, event: Event) -> bool:
    if event.stage != "coming":
        return not event.is_over
    if event.cue.when == "clock":
        return any(
            clock.id == event.cue.clock and (clock.each_round or clock.is_full) for clock in scene.encounter.clocks
        )
    return event.cue.when != "call"


def _events_in_play(scene: Scene) -> tuple[list[Event], set[int]]:
    """Those that could happen, and the units that could be there, forms aside. Each may wait on the other."""
    there = {id for id, unit in scene.everyone.items() if not unit.waits or unit.arrives != ON_CALL}
    possible = [event for event in scene.encounter.events if _can_fall_due(scene, event)]
    while True:
        events = [each for each in possible if not each.cue.is_about_harm or each.cue.unit in there]
        arrivals = {id for event in events for id in event.arrivals}
        if arrivals <= there:
            return events, there
        there |= arrivals


def yet_to_come(scene: Scene) -> set[int]:
    """Those in the wings whom a round or an event could bring in, as themselves or as another's form."""
    events, there = _events_in_play(scene)
    found = {id for id, unit in scene.wings.items() if id in there and not unit.form_of}
    for owner, changes in Counter(event.changes_form for event in events if event.changes_form in there).items():
        found.update(form.id for form in wings.forms_of(scene, owner)[:changes])
    return found


def omissions(scene: Scene) -> list[Omission]:
    found = []
    to_come = yet_to_come(scene)
    for unit in scene.everyone.values():
        if unit.is_past or not scene.standing(unit):
            continue
        if unit.waits and unit.id not in to_come:
            found.append(Omission(unit=unit.id, name=scene.name(unit), never_arrives=True))
            continue
        known = scene.repertoire(unit).known.values()
        abilities = (each.name for each in known if each.learned and _is_only_text(each.ability))
        borne = (each.name for each in conditions.borne(scene, unit) if each.law and _is_inert(each))
        if names := (*abilities, *borne):
            found.append(Omission(unit=unit.id, name=scene.name(unit), abilities=names))
    in_play, _ = _events_in_play(scene)
    for event in scene.encounter.events:
        if not (event.is_over or event in in_play or all(isinstance(each, Remind) for each in event.effects)):
            found.append(Omission(unit=0, name=event.name, never_arrives=True))
    return found
