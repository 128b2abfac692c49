"""Fitting what comes from outside into an encounter that already has names, a party and a map."""

from collections.abc import Container, Sequence
from typing import Any

from msgspec.structs import replace

from gm_companion.model.commands.units import Recruiter
from gm_companion.model.commands.zones import AddZone, set_links
from gm_companion.model.fields import Field
from gm_companion.model.messages import Message, message
from gm_companion.model.names import fold, read_name
from gm_companion.model.records import PARTY, Character, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


def names_here(scene: Scene) -> set[str]:
    """Folded."""
    return {fold(scene.name(unit)) for unit in scene.everyone.values()}


def distinct_names(recruiter: Recruiter, wanted: Sequence[tuple[str, int]]) -> list[list[str]]:
    """The names for each (name, copies). Free ones are claimed first, so that no numbered copy takes one."""
    namer = recruiter.names
    taken = names_here(recruiter.scene)
    free = {}
    for index, (name, copies) in enumerate(wanted):
        if copies == 1 and fold(name) not in taken:
            taken.add(fold(name))
            free[index] = [namer.exact(name)]
    return [free.get(index) or namer.copies(name, copies) for index, (name, copies) in enumerate(wanted)]


def put_with_room(
    scene: Scene, id: int, field: Field, value: Any, *, maximum: Field | None, notes: list[Message]
) -> None:
    """Sets a field. A `maximum` is one that the source did not give, and is raised if the value needs it."""
    try:
        field.put(scene, scene.units[id], value)
    except Refusal:
        if maximum is None:
            raise
        maximum.put(scene, scene.units[id], maximum.form.read(str(value), field.name, scene))
        field.put(scene, scene.units[id], value)
        notes.append(message("taken-as-maximum", name=scene.name(scene.units[id]), value=value, field=field.label))


def party_by_name(scene: Scene) -> dict[str, Character]:
    """By folded name."""
    return {fold(member.name): member for member in scene.of(Character, PARTY).values()}


def zone_called(scene: Scene, name: str) -> int:
    """Its id, or 0 if the map has none of that name."""
    return next((id for id, zone in scene.zones.items() if fold(zone.name) == fold(name)), 0)


def find_or_add_zone(scene: Scene, zone: Zone, touches: Container[str], notes: list[Message]) -> int:
    """The id of the map's zone of that name. If there is none, this one is added and linked to those it `touches`."""
    name = read_name(zone.name)
    if id := zone_called(scene, name):
        return id
    AddZone(name).run(scene)
    spot = scene.zones[zone_called(scene, name)]
    added = scene.put(replace(zone.fresh(), id=spot.id, home=spot.home, name=name, x=spot.x, y=spot.y, links=()))
    set_links(scene, added, [id for id, other in scene.zones.items() if other.name in touches and id != added.id])
    notes.append(message("zone-came-along", zone=name))
    return added.id
