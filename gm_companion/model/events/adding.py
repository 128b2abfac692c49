"""Adding events and clocks to an encounter, each under an id and a name that no other there has."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.events.records import Clock, Event
from gm_companion.model.names import Namer
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Part = TypeVar("Part", Event, Clock)


def _among(part: Part, others: Sequence[Part], most: int, nouns: str) -> Part:
    if len(others) >= most:
        raise Refusal(f"An encounter holds at most {most} {nouns}.")
    id = max((each.id for each in others), default=0) + 1
    return replace(part, id=id, name=Namer(each.name for each in others).exact(part.name))


def add_event(scene: Scene, event: Event) -> Event:
    others = scene.encounter.events
    event = _among(event, others, limits.EVENTS, "events")
    scene.edit(scene.encounter, events=(*others, event))
    return event


def add_clock(scene: Scene, clock: Clock) -> Clock:
    others = scene.encounter.clocks
    clock = _among(clock, others, limits.CLOCKS, "clocks")
    scene.edit(scene.encounter, clocks=(*others, clock))
    return clock
