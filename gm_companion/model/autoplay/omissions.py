"""What a forecast cannot play of an encounter."""

from gm_companion.model.abilities.records import Ability, Remind
from gm_companion.model.events.records import ON_CALL, Event
from gm_companion.model.game import Omission
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene


def _is_only_text(ability: Ability) -> bool:
    does_something = any(not isinstance(effect, Remind) for effect in ability.effects)
    stops_a_hit = ability.when == "defence" and ability.test is not None
    return not (does_something or stops_a_hit or ability.modifiers or ability.abilities)


def _can_fall_due(scene: Scene, event: Event) -> bool:
    if event.stage != "coming":
        return not event.is_over
    if event.cue.when == "clock":
        return any(
            clock.id == event.cue.clock and (clock.each_round or clock.is_full) for clock in scene.encounter.clocks
        )
    return event.cue.when != "call"


def _never_arrives(scene: Scene, unit: Unit) -> bool:
    if not unit.waits or unit.arrives != ON_CALL or unit.is_past:
        return False
    events = [event for event in scene.encounter.events if _can_fall_due(scene, event)]
    if not unit.form_of:
        return not any(unit.id in event.arrivals for event in events)
    to_come = sorted(id for id, each in scene.wings.items() if each.form_of == unit.form_of and not each.is_past)
    return to_come.index(unit.id) >= sum(event.changes_form == unit.form_of for event in events)


def omissions(scene: Scene) -> list[Omission]:
    found = []
    for unit in scene.everyone.values():
        if unit.is_past or not scene.standing(unit):
            continue
        if _never_arrives(scene, unit):
            found.append(Omission(unit=unit.id, name=scene.name(unit), never_arrives=True))
            continue
        known = scene.repertoire(unit).known.values()
        if names := tuple(each.name for each in known if each.learned and _is_only_text(each.ability)):
            found.append(Omission(unit=unit.id, name=scene.name(unit), abilities=names))
    return found
