"""Finding which events have fallen due. Each then waits as a question, without holding up the fight."""

from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, Play
from gm_companion.model.events import clocks, objectives, wings
from gm_companion.model.events.records import Cue, Event
from gm_companion.model.records import Prompt, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

EVENT = "event"
"""The kind of such a question. Its `number` is the event's id."""


def need(scene: Scene, id: int) -> Event:
    for event in scene.encounter.events:
        if event.id == id:
            return event
    raise Refusal("That event is no longer here.")


def put(scene: Scene, event: Event) -> None:
    """In place of the one with its id. It has a question for as long as it is due."""
    encounter = scene.encounter
    events = tuple(event if each.id == event.id else each for each in encounter.events)
    asked = [each for each in encounter.prompts if (each.kind, each.number) == (EVENT, event.id)]
    prompts = encounter.prompts
    if event.stage != "due":
        prompts = tuple(each for each in prompts if each not in asked)
    elif not asked:
        prompts = (*prompts, Prompt(EVENT, number=event.id, play=Play(Ability())))
    scene.edit(encounter, events=events, prompts=prompts)


def drop(scene: Scene, event: Event) -> None:
    put(scene, replace(event, stage="dropped"))
    scene.say("event-dropped", what=event.name)


def _holds_back(event: Event) -> bool:
    """A change of form that is put off still does, or the unit would fall and then rise again."""
    return event.cue.is_about_harm and not event.is_over and (event.stage != "put-off" or event.is_own_change)


def holds_back_fall(scene: Scene, unit: Unit) -> bool:
    """Whether an event waits on this unit's harm, so that a single great blow does not skip it."""
    return (
        scene.encounter.phase != "setup"
        and not unit.waits
        and any(event.cue.unit == unit.id and _holds_back(event) for event in scene.encounter.events)
    )


def is_too_late(scene: Scene, event: Event) -> bool:
    """For its change of form: a round, a zone or a clock does not raise a unit that has fallen meanwhile."""
    unit = scene.units.get(event.changes_form)
    if unit is None or event.cue.is_about_harm or event.cue.when == "call":
        return False
    return not (scene.standing(unit) or scene.game.mechanics.is_about_to_fall(scene, unit))


def _is_hurt_enough(scene: Scene, cue: Cue) -> bool:
    unit, mechanics = scene.units.get(cue.unit), scene.game.mechanics
    if unit is None:
        return False
    if cue.when == "falling":
        return mechanics.is_at_the_brink(scene, unit)
    is_low = mechanics.health(scene, unit)[0] <= cue.left or mechanics.is_about_to_fall(scene, unit)
    return is_low and scene.standing(unit)


def _is_first_for_its_form(scene: Scene, event: Event) -> bool:
    """Of two changes of form on one unit's own harm, the later waits for the form that it is meant for."""
    if not event.is_own_change:
        return True
    alike = (each for each in scene.encounter.events if each.is_own_change and each.cue.unit == event.cue.unit)
    return next(each for each in alike if not each.is_over).id == event.id


def _as_it_stands(scene: Scene, event: Event) -> Event:
    """For one that is coming."""
    cue = event.cue
    match cue.when:
        case "round":
            is_due = scene.encounter.round >= cue.round
        case "down" | "falling":
            is_due = _is_hurt_enough(scene, cue) and _is_first_for_its_form(scene, event)
        case "clock":
            is_due = clocks.need(scene, cue.clock).is_full
        case "zone":
            holder = scene.game.holder(scene, cue.zone)
            is_due = holder is not None and holder != event.holder and cue.side in (None, holder)
            event = replace(event, holder=holder) if holder and holder != event.holder else event
        case "call":
            is_due = False
    return replace(event, stage="due") if is_due else event


def noting_holder(scene: Scene, event: Event) -> Event:
    """Whoever holds its zone to begin with has not taken it."""
    is_watching = event.cue.when == "zone" and scene.encounter.phase != "setup"
    return replace(event, holder=scene.game.holder(scene, event.cue.zone) if is_watching else None)


def check(scene: Scene) -> None:
    if scene.encounter.phase == "setup":
        return
    objectives.check(scene)
    # The latest question is asked first, and the first event should be.
    for event in reversed(scene.encounter.events):
        if event.stage == "coming" and (now := _as_it_stands(scene, event)) is not event:
            put(scene, now)


def _bring_in_waves(scene: Scene, round: int, *, is_late: bool) -> None:
    """Whoever is due in this round enters unasked. An event that has more to it then waits for its key."""
    for event in scene.encounter.events:
        if event.stage == "coming" and event.cue.when == "round" and event.cue.round <= round and event.arrivals:
            if not (event.changes_form or event.effects or event.note):
                put(scene, replace(event, stage="done"))
                scene.say("event", what=event.name)
            wings.bring_in(scene, event.arrivals, is_late=is_late)
    for unit in wings.due_by(scene, round):
        wings.arrive(scene, unit, is_late=is_late)


def fight_begins(scene: Scene) -> None:
    if objective := scene.encounter.objective:
        scene.edit(scene.encounter, objective=objective.as_prepared())
    _bring_in_waves(scene, 1, is_late=False)
    for event in scene.encounter.events:
        put(scene, noting_holder(scene, event))


def fight_ends(scene: Scene) -> None:
    """A fall that waits on an event goes ahead, and may yet meet the objective."""
    mechanics = scene.game.mechanics
    for event in scene.encounter.events:
        unit = scene.units.get(event.cue.unit)
        if unit and _holds_back(event) and mechanics.is_about_to_fall(scene, unit):
            drop(scene, event)
            mechanics.go_on_falling(scene, unit)
    objectives.check(scene)


def round_ends(scene: Scene) -> None:
    clocks.round_ends(scene)
    objectives.round_ends(scene)


def round_begins(scene: Scene) -> None:
    _bring_in_waves(scene, scene.encounter.round, is_late=True)
    for event in reversed(scene.encounter.events):
        if event.stage == "put-off":
            put(scene, replace(event, stage="due"))
