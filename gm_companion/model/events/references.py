"""Keeping events and the objective true to the units, zones and clocks that they name, as those come and go."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm_companion.model.events import clocks, cues, objectives, wings
from gm_companion.model.events.records import Cue, Event
from gm_companion.model.scene import Scene


def has_its_cue(scene: Scene, cue: Cue) -> bool:
    """Whether what it waits on is still there."""
    if cue.is_about_harm:
        return scene.anyone(cue.unit) is not None
    if cue.when == "zone":
        return cue.zone in scene.zones
    return cue.when != "clock" or clocks.find(scene, cue.clock) is not None


def _without_the_gone(scene: Scene, event: Event) -> Event:
    """An event that has lost its cue keeps the rest, and waits for the GM's call."""

    def is_here(id: int) -> bool:
        unit = scene.anyone(id)
        return unit is not None and not unit.form_of

    return replace(
        event,
        cue=event.cue if has_its_cue(scene, event.cue) else Cue(),
        changes_form=event.changes_form if is_here(event.changes_form) else 0,
        arrivals=tuple(filter(is_here, event.arrivals)),
        zone=event.zone if event.zone in scene.zones else 0,
    )


def tidy(scene: Scene) -> None:
    """After a command, which may have removed a unit, a zone or a clock."""
    wings.free_orphans(scene)
    encounter = scene.encounter
    for event in encounter.events:
        if (kept := _without_the_gone(scene, event)) != event:
            cues.put(scene, kept)
            if not event.is_over and (kept.cue != event.cue or (event.effects and kept.zone != event.zone)):
                scene.say("event-adrift", what=event.name)
    if encounter.objective and not objectives.is_possible(scene, encounter.objective):
        scene.edit(encounter, objective=None)
        scene.say("objective-gone")


def follow(scene: Scene, zones: Mapping[int, int]) -> None:
    """The map has been replaced. `zones` has the one that stands in for each of the old."""
    ids = {id: id for id in scene.everyone} | dict(zones)
    encounter = scene.encounter
    scene.edit(
        encounter,
        events=tuple(event.renumbered(ids) for event in encounter.events),
        objective=encounter.objective and encounter.objective.renumbered(ids),
    )
