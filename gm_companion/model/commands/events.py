"""Preparing how an encounter unfolds, and the GM's word on it in the fight."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import turns
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.events import adding, clocks, cues, happening, wings
from gm_companion.model.events.records import ON_CALL, Clock, Event, Objective
from gm_companion.model.names import Namer, fold, read_name
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def _free_name(name: str, id: int, others: Sequence[Event | Clock], noun: str) -> str:
    """With none given, one is made up."""
    taken = [each.name for each in others if each.id != id]
    if not name.strip():
        return Namer(taken).next(noun.capitalize())
    name = read_name(name)
    if fold(name) in map(fold, taken):
        raise Refusal(
            f"This encounter already has {'an' if noun == 'event' else 'a'} {noun} called {name}.", field="name"
        )
    return name


class Arrive(UnitCommand, frozen=True):
    backstage: ClassVar[bool] = True

    def title(self, whom: str) -> str:
        return f"bring in {whom}"

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        wings.arrive(scene, unit)
        scene.step.set_title(self.title(scene.name(unit)))


class ChangeForm(Command, frozen=True):
    """On the GM's word. An event that has asked to bring it about is played, so that it does not take a second form."""

    unit: int

    def run(self, scene: Scene) -> Reply:
        unit = scene.unit(self.unit)
        turns.need_no_waiting_roll(scene)
        scene.step.set_title(f"change the form of {scene.name(unit)}")
        asked = (each for each in scene.encounter.events if each.stage in ("due", "put-off"))
        event = next((each for each in asked if each.changes_form == unit.id), None)
        if event and wings.forms_of(scene, unit.id):
            happening.happen(scene, event)
        else:
            wings.take_next_form(scene, unit)
        return {"name": scene.name(scene.units[unit.id])}


class SaveEvent(Command, frozen=True):
    """A new one, if it has no id. Those whom it brings in wait in the wings from now on."""

    backstage: ClassVar[bool] = True
    event: Event

    def run(self, scene: Scene) -> Reply:
        from gm_companion.model.events.faults import need_sound_event  # which launch has no need of

        need_encounter(scene)
        events = scene.encounter.events
        event = replace(self.event, name=_free_name(self.event.name, self.event.id, events, "event"))
        old = cues.need(scene, event.id) if event.id else None
        if old and old.cue == event.cue:
            event = replace(event, stage=old.stage, holder=old.holder)
        else:
            event = event.as_prepared()
        need_sound_event(scene, event)
        if old is None:
            event = adding.add_event(scene, event)
        for id in event.arrivals:
            if not (scene.units[id].waits or event.is_over or (old and id in old.arrivals)):
                wings.set_arrival(scene, scene.units[id], ON_CALL)
        with scene.seating(backstage=False):
            cues.put(scene, event if old and old.cue == event.cue else cues.noting_holder(scene, event))
        scene.step.set_title(f"{'edit' if old else 'add'} {event.name}")
        return {"name": event.name}


class RemoveEvent(Command, frozen=True):
    event: int

    def run(self, scene: Scene) -> None:
        event = cues.need(scene, self.event)
        cues.put(scene, replace(event, stage="dropped"))  # which takes its question away
        scene.edit(scene.encounter, events=tuple(each for each in scene.encounter.events if each.id != event.id))
        scene.step.set_title(f"delete {event.name}")


class Happen(Command, frozen=True):
    """Now, whether or not it is due."""

    event: int

    def run(self, scene: Scene) -> None:
        event = cues.need(scene, self.event)
        turns.need_fight(scene)
        turns.need_no_awaited_dice(scene)
        happening.happen(scene, event)
        scene.step.set_title(f"apply {event.name}")


class PutOff(Command, frozen=True):
    event: int

    def run(self, scene: Scene) -> None:
        event = cues.need(scene, self.event)
        happening.put_off(scene, event)
        scene.step.set_title(f"put off {event.name}")


class DropEvent(Command, frozen=True):
    """It will not happen in this fight. With `again`, one that is over waits for its cue once more."""

    event: int
    again: bool = False

    def run(self, scene: Scene) -> None:
        event = cues.need(scene, self.event)
        if self.again:
            cues.put(scene, cues.noting_holder(scene, event.as_prepared()))
        else:
            happening.drop(scene, event)
        scene.step.set_title(f"{'restore' if self.again else 'drop'} {event.name}")


class SaveClock(Command, frozen=True):
    """A new one, if it has no id."""

    clock: Clock

    def run(self, scene: Scene) -> Reply:
        need_encounter(scene)
        clock, others = self.clock, scene.encounter.clocks
        clock = replace(
            clock, name=_free_name(clock.name, clock.id, others, "clock"), filled=min(clock.filled, clock.steps)
        )
        if clock.id:
            clocks.need(scene, clock.id)
            clocks.put(scene, clock)
        else:
            adding.add_clock(scene, clock)
        scene.step.set_title(f"{'edit' if clock.id else 'add'} {clock.name}")
        return {"name": clock.name}


class RemoveClock(Command, frozen=True):
    clock: int

    def run(self, scene: Scene) -> None:
        clock = clocks.need(scene, self.clock)
        scene.edit(scene.encounter, clocks=tuple(each for each in scene.encounter.clocks if each is not clock))
        scene.step.set_title(f"delete {clock.name}")


class Tick(Command, frozen=True):
    clock: int
    steps: int = 1  # back, if below 0

    def run(self, scene: Scene) -> Reply:
        before = clocks.need(scene, self.clock)
        clock = clocks.tick(scene, before, self.steps)
        if clock is before and self.steps:
            raise Refusal(f"{clock.name} is {'full' if self.steps > 0 else 'empty'} already.")
        scene.step.set_title(f"set {clock.name} to {clock.filled} of {clock.steps}")
        return {"filled": clock.filled, "steps": clock.steps}


class SetObjective(Command, frozen=True):
    """Its progress stays if the goal does, and the unit or zone."""

    backstage: ClassVar[bool] = True
    objective: Objective | None

    def run(self, scene: Scene) -> None:
        from gm_companion.model.events.faults import need_sound_objective  # which launch has no need of

        need_encounter(scene)
        old, new = scene.encounter.objective, self.objective
        if new:
            need_sound_objective(scene, new)
            new = new.as_prepared()
            if old and (old.goal, old.zone, old.unit) == (new.goal, new.zone, new.unit):
                same_aim = (old.rounds, old.everyone) == (new.rounds, new.everyone)
                if same_aim or scene.encounter.phase != "setup":
                    is_met = old.is_met and same_aim
                    new = replace(new, lasted=old.lasted, seen_lasted=old.seen_lasted, is_met=is_met)
        scene.edit(scene.encounter, objective=new)
        scene.step.set_title("set the objective" if new else "clear the objective")
