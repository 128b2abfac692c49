"""Clocks, such as an alarm that fills in six steps."""

from msgspec.structs import replace

from gm_companion.model.events.records import Clock
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def find(scene: Scene, id: int) -> Clock | None:
    return next((clock for clock in scene.encounter.clocks if clock.id == id), None)


def need(scene: Scene, id: int) -> Clock:
    clock = find(scene, id)
    if clock is None:
        raise Refusal("That clock is no longer here.")
    return clock


def put(scene: Scene, clock: Clock) -> None:
    """In place of the one with its id."""
    scene.edit(scene.encounter, clocks=tuple(clock if each.id == clock.id else each for each in scene.encounter.clocks))


def tick(scene: Scene, clock: Clock, steps: int) -> Clock:
    """Back, if `steps` is below 0."""
    filled = max(0, min(clock.steps, clock.filled + steps))
    if filled != clock.filled:
        clock = replace(clock, filled=filled)
        put(scene, clock)
        scene.say("clock" if clock.shown else "clock-unseen", what=clock.name, amount=filled, out_of=clock.steps)
    return clock


def round_ends(scene: Scene) -> None:
    for clock in scene.encounter.clocks:
        if clock.each_round:
            tick(scene, clock, 1)
