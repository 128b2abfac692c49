"""An encounter's events, clocks and objective on their way out of one campaign and into another."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from gm_companion.model.events import adding, cues, references
from gm_companion.model.events.records import Clocks, Events, Objective
from gm_companion.model.messages import Message, message
from gm_companion.model.records import Encounter, Unit
from gm_companion.model.scene import Scene


def to_export(scene: Scene, staying: Collection[Unit]) -> Encounter:
    """Out of its fight, and as if those who are `staying` behind had been removed."""
    copy = scene.copy()
    for unit in staying:
        copy.drop(unit)
    references.tidy(copy)
    encounter = copy.encounter.fresh()
    return replace(encounter, objective=encounter.objective and encounter.objective.as_prepared())


def bring_in(
    scene: Scene, events: Events, clocks: Clocks, objective: Objective | None, ids: Mapping[int, int]
) -> list[Message]:
    """Beside the encounter's own. `ids` has each unit's and zone's id here, by its id in the file."""
    clock_ids = {clock.id: adding.add_clock(scene, clock).id for clock in clocks}
    with scene.seating(backstage=False):
        for event in events:
            here = event.renumbered(ids)
            here = replace(here, cue=replace(here.cue, clock=clock_ids.get(here.cue.clock, 0)))
            adding.add_event(scene, cues.noting_holder(scene, here))
    if objective is None:
        return []
    if scene.encounter.objective:
        return [message("objective-kept")]
    scene.edit(scene.encounter, objective=objective.renumbered(ids))
    return []
