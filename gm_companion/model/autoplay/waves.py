"""What time alone will bring to a fight."""

from collections.abc import Sequence
from typing import Any

from gm_companion.model.abilities.records import Summon
from gm_companion.model.autoplay.gauge import Gauge
from gm_companion.model.events import clocks
from gm_companion.model.events.records import Event
from gm_companion.model.records import Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene


def comes_with_time(scene: Scene, event: Event) -> bool:
    if event.stage != "coming":
        return not event.is_over
    clock = clocks.find(scene, event.cue.clock) if event.cue.when == "clock" else None
    return event.cue.when == "round" or (clock is not None and clock.each_round)


def last_round_of_arrival(scene: Scene, units: Sequence[Unit]) -> int:
    """Of those among these who are due in a round. 0 if none is."""
    ids = {unit.id for unit in units}
    timed = (event for event in scene.encounter.events if event.cue.when == "round" and not event.is_over)
    rounds = [event.cue.round for event in timed if not ids.isdisjoint(event.arrivals)]
    return max([0, *rounds, *(unit.arrives for unit in units)])


def is_wave_due(scene: Scene, side: Side, gauge: Gauge[Any, Any]) -> bool:
    """Whether more fighters of this side will come in time, whatever anyone does."""
    theirs = (unit for unit in scene.wings.values() if unit.side == side)
    fighters = {unit.id: unit for unit in theirs if scene.standing(unit) and gauge.fights(scene, unit)}
    if any(unit.arrives > 0 for unit in fighters.values()):
        return True
    for event in scene.encounter.events:
        if comes_with_time(scene, event):
            if any(id in fighters for id in event.arrivals):
                return True
            subject = scene.units.get(event.subject)
            is_own = (subject.side if subject else "enemy") == side
            if any(isinstance(each, Summon) and (each.side == "allies") == is_own for each in event.effects):
                return True
    return False
