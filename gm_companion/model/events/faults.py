"""What is wrong with an event or an objective that is about to be saved."""

from gm_companion.model.abilities import admission
from gm_companion.model.abilities.records import Hazard, Remind, Summon, Swing
from gm_companion.model.events import objectives, references, wings
from gm_companion.model.events.records import Event, Objective
from gm_companion.model.records import Row
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def _need_someone_to_befall(scene: Scene, event: Event) -> None:
    if event.zone or event.subject:
        return
    for effect in event.effects:
        is_everywhere = (
            effect.who is not None and effect.who.reach == "far" and effect.who.pick not in ("self", "target")
        )
        if is_everywhere or isinstance(effect, Remind | Summon):
            continue
        what = "where" if isinstance(effect, Hazard | Swing) else "whom"
        raise Refusal(
            f"Choose the {scene.game.zone_word} of its effects, or nothing says {what} they befall.", field="zone"
        )


def need_sound_event(scene: Scene, event: Event) -> None:
    """For a backstage scene."""
    if not references.has_its_cue(scene, event.cue):
        what = {"zone": scene.game.zone_word, "clock": "clock"}.get(event.cue.when, "unit")
        raise Refusal(f"Choose the {what} that it waits on.", field="when")
    if event.cue.is_about_harm and scene.unit(event.cue.unit).form_of:
        raise Refusal("An event follows a unit through all its forms. Name the one that it has now.", field="when")
    if event.zone:
        scene.zone(event.zone)
    if event.changes_form and not event.is_over and not wings.forms_of(scene, scene.unit(event.changes_form).id):
        raise Refusal(
            f"{scene.name(scene.unit(event.changes_form))} has no further form. Give it one first.", field="form"
        )
    for unit in map(scene.unit, event.arrivals):
        if unit.form_of:
            raise Refusal(f"{scene.name(unit)} is another's form, and does not arrive by itself.", field="arrive")
        if event.cue.is_about_harm and unit.id == event.cue.unit:
            raise Refusal(f"{scene.name(unit)} cannot be hurt before it arrives.", field="arrive")
    if not (event.changes_form or event.arrivals or event.effects or event.note):
        raise Refusal(
            "Nothing would happen. Give it arrivals, a change of form, an effect or a reminder.", field="note"
        )
    _need_someone_to_befall(scene, event)
    admission.need_playable(scene, Row(effects=event.effects), holder=event.name)


def need_sound_objective(scene: Scene, objective: Objective) -> None:
    """For a backstage scene."""
    if not objectives.is_possible(scene, objective):
        what = "unit" if objective.goal == "fell" else scene.game.zone_word
        raise Refusal(f"Choose the objective's {what}.", field=what)
    if objective.goal == "fell":
        unit = scene.unit(objective.unit)
        if unit.side != "enemy" or unit.form_of:
            raise Refusal(f"{scene.name(unit)} is not an enemy that can be felled.", field="unit")
