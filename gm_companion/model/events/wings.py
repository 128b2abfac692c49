"""Units that wait in the wings, and the later forms of those that do not.

A form is a unit that waits, so it has a sheet like any other. Taking it swaps the two units' characters. The boss thus
stays the same unit, with its place, its squads and whatever is aimed at it.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gm_companion.model.events.records import ON_CALL
from gm_companion.model.names import fold, possessive
from gm_companion.model.records import PARTY, Prompt, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import before_change
from gm_companion.model.secrecy.sight import set_hidden


def is_hidden(unit: Unit) -> bool:
    """As the GM has set it. Whoever waits is out of sight in any case."""
    return unit.lurks if unit.waits else unit.hidden


def hide(scene: Scene, unit: Unit, *, hidden: bool) -> None:
    if unit.waits:
        scene.edit(unit, lurks=hidden)
    else:
        set_hidden(scene, unit, hidden=hidden)


def _send_out(scene: Scene, unit: Unit) -> Unit:
    if scene.encounter.id == PARTY:
        raise Refusal("Only a unit in an encounter can wait in the wings.", field="arrives")
    if unit.waits:
        return unit
    set_hidden(scene, unit, hidden=True)
    return scene.edit(unit, waits=True, lurks=unit.hidden)


def _bring_on(scene: Scene, unit: Unit) -> Unit:
    """It is fresh, but for any conditions that the GM has given it meanwhile."""
    with scene.seating(backstage=True):
        unit = scene.put(replace(unit.fresh(), waits=False, conditions=unit.conditions))
        set_hidden(scene, unit, hidden=unit.lurks)
    return scene.units[unit.id]


def set_arrival(scene: Scene, unit: Unit, arrives: int) -> None:
    """0 has it there from the start."""
    if arrives == unit.arrives and unit.waits == bool(arrives):
        return
    if unit.form_of:
        raise Refusal(f"{scene.name(unit)} is another's form, and does not arrive by itself.", field="arrives")
    is_leaving_a_fight = arrives and not unit.waits and scene.encounter.phase != "setup"
    if is_leaving_a_fight and scene.in_party(unit) and not scene.standing(unit):  # the aftermath would miss it
        raise Refusal(f"{scene.name(unit)} has fallen, and cannot wait in the wings.", field="arrives")
    unit = scene.edit(unit, arrives=arrives)
    if arrives:
        _send_out(scene, unit)
    elif unit.waits:
        _bring_on(scene, unit)


def is_named_by_the_plot(scene: Scene, unit: Unit) -> bool:
    """An event that only brings it in does not count, since that can do without it."""
    encounter = scene.encounter
    if encounter.objective and encounter.objective.goal == "fell" and encounter.objective.unit == unit.id:
        return True
    return any(event.cue.is_about_harm and event.cue.unit == unit.id for event in encounter.events)


def set_form_of(scene: Scene, form: Unit, owner: int) -> None:
    """With 0 it is a unit of its own again, and waits for the GM's call."""
    if owner == form.form_of:
        return
    if not owner:
        scene.edit(form, form_of=0, left_as=0)
        return
    boss = scene.everyone[owner]
    if boss.id == form.id or boss.form_of:
        raise Refusal(
            f"{scene.name(form)} cannot be a form of {scene.name(boss)}. Name the first form.", field="form-of"
        )
    if forms_of(scene, form.id):
        raise Refusal(f"{scene.name(form)} has forms of its own.", field="form-of")
    if scene.in_party(form) or scene.in_party(boss):
        raise Refusal("A party member has only one form.", field="form-of")
    if is_named_by_the_plot(scene, form):
        raise Refusal(f"An event or the objective is about {scene.name(form)}. Change that first.", field="form-of")
    scene.edit(_send_out(scene, form), arrives=ON_CALL, form_of=owner, left_as=0, side=boss.side)


def arrive(scene: Scene, unit: Unit, *, is_late: bool = True) -> None:
    """For one who `is_late`, the fight begins now, with whatever that sets off."""
    if not unit.waits:
        raise Refusal(f"{scene.name(unit)} is here already.")
    if owner := scene.anyone(unit.form_of):
        raise Refusal(
            f"{scene.name(unit)} is {possessive(scene.name(owner))} other form, and does not arrive by itself."
        )
    unit = _bring_on(scene, unit)
    zone = scene.zones.get(unit.zone)
    scene.say("arrive-in" if zone else "arrive", unit, what=zone.name if zone else "")
    if is_late and scene.encounter.phase != "setup":
        scene.notice("fight", unit)


def bring_in(scene: Scene, ids: Iterable[int], *, is_late: bool = True) -> None:
    """Those of them who still wait."""
    for id in ids:
        if (unit := scene.wings.get(id)) and not unit.form_of:
            arrive(scene, unit, is_late=is_late)


def round_of(scene: Scene, unit: Unit) -> int:
    """The one in which it enters by itself, as its own or as part of an event's wave. `ON_CALL` if there is none."""
    waves = (each for each in scene.encounter.events if each.stage == "coming" and each.cue.when == "round")
    rounds = [unit.arrives, *(each.cue.round for each in waves if unit.id in each.arrivals)]
    return min((each for each in rounds if each > 0), default=ON_CALL)


def due_by(scene: Scene, round: int) -> list[Unit]:
    return [unit for unit in scene.wings.values() if 0 < unit.arrives <= round]


def forms_of(scene: Scene, owner: int) -> list[Unit]:
    """Those that it has yet to take, in order."""
    forms = (unit for unit in scene.wings.values() if unit.form_of == owner and not unit.is_past)
    return sorted(forms, key=lambda unit: unit.id)


def _forget_its_fall(scene: Scene, unit: Unit) -> None:
    """The old form's offers lapse, with any to save it, and a leader who fights on has not been felled."""

    def lapses(prompt: Prompt) -> bool:
        play = prompt.play
        if prompt.kind != "offer" or play is None:
            return False
        return play.user == unit.id or (play.ability.when == "falling" and unit.id in play.targets)

    objective = scene.encounter.objective
    if objective and objective.goal == "fell" and objective.unit == unit.id:
        objective = replace(objective, is_met=False)
    prompts = tuple(each for each in scene.encounter.prompts if not lapses(each))
    scene.edit(scene.encounter, prompts=prompts, objective=objective)


def take_next_form(scene: Scene, unit: Unit) -> None:
    forms = forms_of(scene, unit.id)
    if not forms:
        raise Refusal(f"{scene.name(unit)} has no further form.")
    if unit.id in scene.encounter.participants():
        raise Refusal(f"A roll is waiting that {scene.name(unit)} has a part in. Settle it first.")
    scene.say("change-form", unit)
    before_change(scene, unit)
    form = forms[0]
    left_as = 1 + max(each.left_as for each in scene.wings.values() if each.form_of == unit.id)
    scene.edit(form, character=unit.character, left_as=left_as, conditions=())
    gained = {
        fold(each.name): replace(each, anchor=unit.id if each.anchor == form.id else each.anchor)
        for each in form.conditions
    }
    kept = (each for each in scene.units[unit.id].conditions if fold(each.name) not in gained)
    unit = scene.edit(unit, character=form.character, stance=None, conditions=(*kept, *gained.values()))
    scene.enter(scene.encounter.id)  # for it has other traits now
    _forget_its_fall(scene, unit)
    scene.game.mechanics.take_form(scene, unit)
    scene.say("new-form", unit)


def as_prepared(units: Mapping[int, Unit]) -> Iterable[Unit]:
    """Each back in its first form, and those who have arrived back in the wings."""
    found = dict(units)
    for form in sorted((unit for unit in units.values() if unit.is_past), key=lambda unit: -unit.left_as):
        if boss := found.get(form.form_of):
            found[boss.id] = replace(boss, character=form.character)
            found[form.id] = replace(form, character=boss.character, left_as=0)
    return [replace(unit, waits=True, hidden=True) if unit.arrives else unit for unit in found.values()]


def free_orphans(scene: Scene) -> None:
    """The forms of a unit that has been removed wait on as units of their own, so that no sheet is lost unasked."""
    for form in [unit for unit in scene.wings.values() if unit.form_of]:
        owner = scene.anyone(form.form_of)
        if owner is None or owner.form_of or scene.in_party(owner):  # as may be so for one that is brought back
            set_form_of(scene, form, 0)


def on_stage(unit: Unit) -> Unit:
    """As one who has never waited."""
    return replace(unit, hidden=is_hidden(unit), arrives=0, waits=False, lurks=False, form_of=0, left_as=0)
