"""Keeping count of what each unit does in a fight.

The count is part of the encounter, so undo, an amendment and a restart treat it as they do Wounds.
"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.aftermath.records import Deeds, Felled
from gm_companion.model.log import Entry, Throw
from gm_companion.model.records import Unit

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene


def of(scene: "Scene", unit: Unit) -> Deeds:
    return replace(scene.encounter.deeds.get(unit.id, Deeds()), name=scene.name(unit), side=unit.side)


def _is_counting(scene: "Scene") -> bool:
    return scene.log.kept and scene.encounter.phase != "setup"


def _keep(scene: "Scene", unit: Unit, deeds: Deeds) -> None:
    scene.edit(scene.encounter, deeds={**scene.encounter.deeds, unit.id: deeds})


def _add(scene: "Scene", unit: Unit, **more: int) -> None:
    deeds = of(scene, unit)
    sums = {name: min(getattr(deeds, name) + number, limits.NUMBER) for name, number in more.items()}
    _keep(scene, unit, replace(deeds, **sums))


def _members_felled(scene: "Scene", feller: Unit, unit: Unit) -> int:
    return sum(each.members for each in of(scene, feller).felled if each.unit == unit.id)


def _credit(scene: "Scene", feller: Unit, unit: Unit, members: int) -> None:
    deeds = of(scene, feller)
    felled = {each.unit: each for each in deeds.felled} | {unit.id: Felled(unit.id, scene.name(unit), members)}
    _keep(scene, feller, replace(deeds, felled=tuple(felled.values())))


def dealer_of(scene: "Scene", unit: Unit, blow: Occasion, cause: str = "") -> int:
    """Whoever struck, or else whoever gave the condition or laid the hazard that is the `cause`."""
    if blow.other not in (0, unit.id):
        return blow.other
    carrier = blow.play.carrier if blow.play else cause
    hazards = scene.zones[unit.zone].conditions if unit.zone else ()
    return next((each.giver for each in scene.lasting(unit) + hazards if carrier and each.name == carrier), 0)


def note_harm(scene: "Scene", unit: Unit, amount: int, *, by: int, members: int = 0) -> None:
    """`members` are those that a squad loses by it. Harm to one's own side is nobody's deed."""
    if not _is_counting(scene):
        return
    dealer = scene.units.get(by)
    foe = dealer if dealer and dealer.side != unit.side else None
    _add(scene, unit, taken=amount)
    _keep(scene, unit, replace(of(scene, unit), struck_by=foe.id if foe else 0))
    if foe:
        _add(scene, foe, dealt=amount)
        if members:
            _credit(scene, foe, unit, _members_felled(scene, foe, unit) + members)


def note_fall(scene: "Scene", unit: Unit) -> None:
    if not _is_counting(scene):
        return
    deeds = of(scene, unit)
    _keep(scene, unit, replace(deeds, left_by="falling", struck_by=0))
    feller = scene.units.get(deeds.struck_by)
    if feller and not _members_felled(scene, feller, unit):
        _credit(scene, feller, unit, members=0)


def note_flight(scene: "Scene", unit: Unit) -> None:
    if _is_counting(scene):
        _keep(scene, unit, replace(of(scene, unit), left_by="fleeing", struck_by=0))


def _without_fall_of(deeds: Deeds, id: int) -> Deeds:
    """The members that a squad has lost stay lost."""
    return replace(deeds, felled=tuple(each for each in deeds.felled if each.members or each.unit != id))


def note_returns(scene: "Scene") -> None:
    """One who has got up again, or come back, is not out of the fight, and nobody has felled it."""
    for id in [id for id, deeds in scene.encounter.deeds.items() if deeds.left_by]:
        unit = scene.units.get(id)
        if unit and scene.standing(unit):
            kept = {doer: _without_fall_of(deeds, id) for doer, deeds in scene.encounter.deeds.items()}
            scene.edit(scene.encounter, deeds=kept | {id: replace(kept[id], left_by="")})


def _luck_in(throw: Throw) -> dict[str, int]:
    """Konsei's doubles are in a throw's outcome. Exigency's criticals decide no outcome, so they are in its notes."""
    outcome = {remark.id for remark in throw.outcome}
    notes = {remark.id for remark in throw.notes}
    is_natural = "upgraded" not in notes
    found = {
        "criticals": bool(outcome & {"critical", "mandate"}) or ("critical-success" in notes and is_natural),
        "fumbles": bool(outcome & {"fumble", "karma"}) or "critical-failure" in notes,
        "fate": "fate-moved" in notes,
    }
    return {name: 1 for name, happened in found.items() if happened}


def note_rolls(scene: "Scene", entry: Entry) -> None:
    if not _is_counting(scene):
        return
    for throw in entry.throws:
        who = entry.target if throw.opposing else entry.actor
        if who and who.id in scene.units and (luck := _luck_in(throw)):
            _add(scene, scene.units[who.id], **luck)
