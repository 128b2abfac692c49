"""Playing an event, putting it off, or dropping it."""

from msgspec.structs import replace

from gm_companion.model.abilities import effects
from gm_companion.model.abilities.befalling import Landing
from gm_companion.model.abilities.records import Ability, Play
from gm_companion.model.events import cues, wings
from gm_companion.model.events.records import Event
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def _play_of(scene: Scene, event: Event) -> Play:
    """With no unit behind it, it is the enemy's doing."""
    user = scene.units.get(event.subject)
    play = Play(Ability(event.name, effects=event.effects), side="enemy")
    if user:
        play = replace(play, user=user.id, side=user.side, targets=(user.id,))
    if event.zone in scene.zones:
        there = (unit.id for unit in scene.units.values() if unit.zone == event.zone and scene.standing(unit))
        play = replace(play, zones=(event.zone,), targets=tuple(there))
    return play


def _need_not_over(event: Event) -> None:
    if event.is_over:
        raise Refusal(f"{event.name} has {'happened' if event.stage == 'done' else 'been dropped'} already.")


def happen(scene: Scene, event: Event) -> None:
    """A part that the GM has seen to meanwhile, such as a unit that has been called in, is passed over."""
    _need_not_over(event)
    cues.put(scene, replace(event, stage="done"))
    scene.say("event", what=event.name, detail=event.note)
    if event.changes_form and wings.forms_of(scene, event.changes_form) and not cues.is_too_late(scene, event):
        with scene.seating(backstage=event.changes_form in scene.wings):
            wings.take_next_form(scene, scene.units[event.changes_form])
    wings.bring_in(scene, event.arrivals)
    play = _play_of(scene, event)
    effects.land(Landing(scene, play, play.targets), effects.UNTESTED)


def put_off(scene: Scene, event: Event) -> None:
    """Until the next round begins."""
    if event.stage != "due":
        raise Refusal(f"{event.name} is not due.")
    cues.put(scene, replace(event, stage="put-off"))
    scene.say("event-put-off", what=event.name)


def drop(scene: Scene, event: Event) -> None:
    """To let a unit fall in place of changing form is to drop its later changes too."""
    _need_not_over(event)
    cues.drop(scene, event)
    unit = scene.units.get(event.changes_form)
    if unit and event.is_own_change and scene.game.mechanics.is_at_the_brink(scene, unit):
        for later in scene.encounter.events:
            if later.changes_form == unit.id and later.is_own_change and not later.is_over:
                cues.drop(scene, later)
