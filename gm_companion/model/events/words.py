"""Events, clocks and objectives in words."""

from collections.abc import Iterable

from gm_companion.model.abilities.words import Words
from gm_companion.model.abilities.words.grammar import capitalised, sentence, spaced
from gm_companion.model.events import clocks, cues, wings
from gm_companion.model.events.records import ON_CALL, Cue, Event, Objective
from gm_companion.model.names import listing, split_number
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.views import Question

_TAKERS = {"ally": "the allies take", "enemy": "the enemy takes"}
_MOST_NAMED = 6


def _unit(scene: Scene, id: int) -> str:
    unit = scene.anyone(id)
    return scene.name(unit) if unit else "someone"


def _zone(scene: Scene, id: int) -> str:
    return scene.zones[id].name if id in scene.zones else f"some {scene.game.zone_word}"


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"


def crowds(scene: Scene, ids: Iterable[int]) -> dict[str, tuple[int, ...]]:
    """Numbered namesakes together, each lot under a name such as `Wolf ×3`."""
    by_stem: dict[str, list[int]] = {}
    for id in ids:
        by_stem.setdefault(split_number(_unit(scene, id))[0], []).append(id)
    return {
        f"{stem} ×{len(lot)}" if len(lot) > 1 else _unit(scene, lot[0]): tuple(lot) for stem, lot in by_stem.items()
    }


def arrival(scene: Scene, unit: Unit) -> str:
    round = wings.round_of(scene, unit)
    if round != ON_CALL:
        return f"in round {round}"
    is_in_an_event = any(unit.id in each.arrivals and not each.is_over for each in scene.encounter.events)
    return "with an event" if is_in_an_event else "on your call"


def cue(scene: Scene, cue: Cue) -> str:
    """Such as `when round 3 begins`."""
    match cue.when:
        case "round":
            return f"when round {cue.round} begins"
        case "down":
            return f"when {_unit(scene, cue.unit)} is down to {scene.game.mechanics.health_in_words(cue.left)}"
        case "falling":
            return f"when {_unit(scene, cue.unit)} is about to fall"
        case "zone":
            zone = _zone(scene, cue.zone)
            return f"when {_TAKERS[cue.side]} {zone}" if cue.side else f"when {zone} changes hands"
        case "clock":
            clock = clocks.find(scene, cue.clock)
            return f"when {clock.name if clock else 'a clock'} is full"
        case "call":
            return "on your call"


def _form(scene: Scene, event: Event) -> str:
    """An earlier event that is still to come takes the form before it."""
    name = _unit(scene, event.changes_form)
    if not event.is_over and cues.is_too_late(scene, event):
        return f"{name} has fallen, and keeps its form"
    earlier = [
        each
        for each in scene.encounter.events
        if each.changes_form == event.changes_form and not each.is_over and (each.id < event.id or not event.id)
    ]
    forms = wings.forms_of(scene, event.changes_form)[len(earlier) :]
    return f"{name} becomes {scene.name(forms[0])}" if forms and not event.is_over else f"{name} changes form"


def deeds(scene: Scene, event: Event) -> str:
    """What it does, in sentences. Its note is not part of that."""
    told = []
    if event.changes_form:
        told.append(sentence(_form(scene, event)))
    has_fallen_due = event.stage in ("due", "put-off")
    if arrivals := [id for id in event.arrivals if id in scene.wings or not has_fallen_due]:
        names = listing([_unit(scene, id) for id in arrivals], _MOST_NAMED)
        told.append(sentence(f"{names} {'arrives' if len(arrivals) == 1 else 'arrive'}"))
    if event.effects:
        user = _unit(scene, event.subject) if event.subject else "the enemy"
        zone = _zone(scene, event.zone) if event.zone else ""
        target = _unit(scene, event.subject) if event.subject else "the target"
        target = f"everyone in {zone}" if zone else target
        told.append(Words(scene.game).effects(event.effects, user=user, target=target, zone=zone))
    return spaced(*told)


def in_full(scene: Scene, event: Event) -> str:
    what = spaced(deeds(scene, event), event.note) or "Nothing happens."
    return f"{capitalised(cue(scene, event.cue))}: {what}"


def question(scene: Scene, event: Event) -> Question:
    return Question(event.name, in_full(scene, event), ("Let it happen",), event=event.id)


def objective(scene: Scene, objective: Objective, *, leader: str = "") -> str:
    """It gives the true name of the one to be felled, unless `leader` says what to call that one."""
    match objective.goal:
        case "hold":
            return f"Hold {_zone(scene, objective.zone)} for {_rounds(objective.rounds)}"
        case "fell":
            return f"Fell {leader or _unit(scene, objective.unit)}"
        case "reach":
            return f"{'Get everyone to' if objective.everyone else 'Reach'} {_zone(scene, objective.zone)}"
        case "survive":
            return f"Survive {_rounds(objective.rounds)}"


def progress(objective: Objective) -> str:
    if objective.is_met:
        return "met"
    return f"{objective.lasted} of {objective.rounds}" if objective.goal in ("hold", "survive") else ""
