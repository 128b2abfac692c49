"""Shaping the map."""

from collections.abc import Mapping, Sequence
from itertools import count

from msgspec import field
from msgspec.structs import replace

from gm_companion.model import conditions, limits
from gm_companion.model.command import Command
from gm_companion.model.fields import (
    Choice,
    Field,
    Form,
    Label,
    Several,
    Whole,
    apply_fields,
    edit_by_fields,
    record_field,
)
from gm_companion.model.names import Namer, fold, read_name
from gm_companion.model.records import PARTY, Condition, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

STEP = 100
"""Map units from one zone to its neighbour. The board scales them to fit."""
WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def zones_by_name(scene: Scene) -> dict[str, int]:
    return {zone.name: id for id, zone in scene.zones.items()}


def set_links(scene: Scene, zone: Zone, links: Sequence[int]) -> None:
    if zone.id in links:
        raise Refusal(f"{zone.name} cannot be linked to itself.", field="links")
    scene.edit(zone, links=tuple(sorted(set(links))))
    for other in list(scene.zones.values()):
        if other.id != zone.id and (other.id in links) != (zone.id in other.links):
            scene.edit(other, links=tuple(sorted(set(other.links) ^ {zone.id})))


def _rename(scene: Scene, zone: Zone, name: str) -> None:
    if any(other.id != zone.id and fold(other.name) == fold(name) for other in scene.zones.values()):
        raise Refusal(f"The map already has {name}.", field="name")
    scene.edit(zone, name=name)


def _hazards(scene: Scene) -> dict[str, Condition]:
    attached = {hazard.name: hazard for zone in scene.zones.values() for hazard in zone.conditions}
    return attached | conditions.known(scene, terrain=True)


def _set_hazards(scene: Scene, zone: Zone, hazards: tuple[Condition, ...]) -> None:
    running = {hazard.name: hazard for hazard in zone.conditions}
    scene.edit(zone, conditions=tuple({new.name: running.get(new.name, new) for new in hazards}.values()))


def _secret_hazards(scene: Scene, zone: Zone) -> tuple[Condition, ...]:
    return tuple(hazard for hazard in zone.conditions if hazard.secret)


def _set_secret_hazards(scene: Scene, zone: Zone, hazards: tuple[Condition, ...]) -> None:
    """One that the zone lacks is added, so that it need not be on display even for a moment."""
    names = {hazard.name for hazard in hazards}
    _set_hazards(scene, zone, (*zone.conditions, *hazards))
    held = scene.zones[zone.id].conditions
    scene.edit(zone, conditions=tuple(replace(hazard, secret=hazard.name in names) for hazard in held))


_FIRST: tuple[Field[Scene, Zone], ...] = (Field("name", "Name", Label(), lambda scene, zone: zone.name, _rename),)
_LAST: tuple[Field[Scene, Zone], ...] = (
    record_field("side", "Starting side", Choice(lambda scene: {"none": None, "ally": "ally", "enemy": "enemy"})),
    Field("links", "Touches", Several(zones_by_name), lambda scene, zone: zone.links, set_links),
    Field("hazards", "Hazards", Several(_hazards), lambda scene, zone: zone.conditions, _set_hazards),
    Field("secret-hazards", "Secret hazards", Several(_hazards), _secret_hazards, _set_secret_hazards),
    record_field("x", "Across", Whole(-100_000, 100_000), "place"),
    record_field("y", "Down", Whole(-100_000, 100_000), "place"),
    record_field("scent", "Description", Form(), "notes"),
    record_field("law", "GM notes", Form(), "notes"),
)
SHARED_ZONE_FIELDS = (*_FIRST, *_LAST)


def zone_fields(scene: Scene) -> Mapping[str, Field]:
    return {field.name: field for field in (*_FIRST, *scene.game.zone_fields(scene).values(), *_LAST)}


def is_free(scene: Scene, x: int, y: int, *, but: int = 0) -> bool:
    """Whether a zone there would be clear of every zone `but` one."""
    return all(abs(x - zone.x) >= STEP or abs(y - zone.y) >= STEP for zone in scene.zones.values() if zone.id != but)


def _free_spot(scene: Scene) -> tuple[int, int]:
    """The open spot nearest the middle of the map."""
    zones = scene.zones.values()
    if not zones:
        return 0, 0
    middle_x, middle_y = (
        sum(zone.x for zone in zones) / len(zones),
        sum(zone.y for zone in zones) / len(zones),
    )
    steps = ((0, STEP), (0, -STEP), (STEP, 0), (-STEP, 0), (STEP // 2, STEP), (STEP // 2, -STEP))
    spots = sorted(
        {(zone.x + dx, zone.y + dy) for zone in zones for dx, dy in steps},
        key=lambda spot: (abs(spot[0] - middle_x) + 1.3 * abs(spot[1] - middle_y), -spot[1], spot[0]),
    )
    return next((x, y) for x, y in spots if is_free(scene, x, y))


def _need_map(scene: Scene, more: int) -> None:
    if scene.encounter.id == PARTY:
        raise Refusal("No encounter is open, so there is no map.")
    if len(scene.zones) + more > limits.ZONES:
        raise Refusal(f"A map holds at most {limits.ZONES} {scene.game.zone_word}s.")


def _rehouse(scene: Scene) -> None:
    for unit in list(scene.units.values()):
        if unit.zone not in scene.zones:
            scene.edit(unit, zone=scene.game.starting_zone(scene, unit.side))


def _stand_in(zone: Zone, old: Sequence[Zone], new: Sequence[Zone]) -> Zone:
    """The one of the same name, or where the same side starts, or else that lies the same way from the middle."""

    def offset(one: Zone, among: Sequence[Zone]) -> complex:
        return complex(one.x, one.y) - sum(complex(each.x, each.y) for each in among) / len(among)

    wanted = offset(zone, old)
    return min(new, key=lambda each: (each.name != zone.name, each.side != zone.side, abs(offset(each, new) - wanted)))


def lay_map(scene: Scene, zones: Sequence[Zone]) -> None:
    """Replaces the map. Units keep to the zone that stands in for their own."""
    old = dict(scene.zones)
    for zone in old.values():
        scene.drop(zone)
    _need_map(scene, len(zones))
    ids = {zone.id: scene.new_id() for zone in zones}
    for zone in zones:
        scene.put(replace(zone.renumbered(ids), home=scene.encounter.id))
    new = list(scene.zones.values())
    stand_ins = {id: _stand_in(zone, list(old.values()), new).id for id, zone in old.items()}
    for unit in list(scene.units.values()):
        scene.edit(unit, zone=stand_ins.get(unit.zone, 0))
    _rehouse(scene)


class AddZone(Command, frozen=True):
    name: str
    values: dict[str, str] = field(default_factory=dict)

    def run(self, scene: Scene) -> None:
        _need_map(scene, 1)
        name = Namer(zone.name for zone in scene.zones.values()).exact(read_name(self.name))
        x, y = _free_spot(scene)
        id = scene.add(scene.game.zone_type(name=name, x=x, y=y), scene.encounter.id).id
        apply_fields(scene, zone_fields(scene), lambda: scene.zones[id], self.values)
        _rehouse(scene)
        scene.say("add-zone", what=name)
        scene.step.set_title(f"add {name}")


class SetZone(Command, frozen=True):
    zone: int
    values: dict[str, str]

    def run(self, scene: Scene) -> None:
        name = scene.zone(self.zone).name
        if not self.values:
            raise Refusal("Nothing to set: give a key and a value, such as name=Bridge.")
        edits = edit_by_fields(scene, zone_fields(scene), lambda: scene.zones[self.zone], self.values, event="set-zone")
        only_moved = self.values.keys() <= {"x", "y"}
        if not only_moved:
            scene.say("set-zone", what=name, edits=edits)
        scene.step.set_title(f"{'move' if only_moved else 'edit'} {name}")


def move_zone(zone: int, x: int, y: int) -> SetZone:
    return SetZone(zone, {"x": str(x), "y": str(y)})


def shift_zone(scene: Scene, id: int, way: tuple[int, int]) -> SetZone:
    """Half a step in one of the `WAYS`, or on past any zones that are in the way."""
    zone, (across, down) = scene.zone(id), way
    spots = ((zone.x + across * length, zone.y + down * length) for length in count(STEP // 2, STEP // 2))
    return move_zone(id, *next(spot for spot in spots if is_free(scene, *spot, but=id)))


class Link(Command, frozen=True):
    zone: int
    other: int
    linked: bool = True

    def run(self, scene: Scene) -> None:
        zone, other = scene.zone(self.zone), scene.zone(self.other)
        links = [link for link in zone.links if link != other.id]
        set_links(scene, zone, [*links, other.id] if self.linked else links)
        verb = "link" if self.linked else "unlink"
        scene.say(verb, what=zone.name, detail=other.name)
        scene.step.set_title(f"{verb} {zone.name} and {other.name}")


class RemoveZone(Command, frozen=True):
    """Whoever stood there goes to a neighbour, one where their own side starts if there is one."""

    zone: int

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        occupants = [unit for unit in scene.units.values() if unit.zone == zone.id]
        if occupants and len(scene.zones) == 1:
            raise Refusal(f"{zone.name} is all that is left of the map, and units stand in it.")
        set_links(scene, zone, ())
        scene.drop(zone)
        scene.say("remove-zone", what=zone.name)
        for unit in occupants:
            neighbours = sorted(zone.links, key=lambda link: scene.zones[link].side != unit.side)
            refuge = scene.zones[neighbours[0] if neighbours else scene.game.starting_zone(scene, unit.side)]
            scene.say("place", scene.edit(unit, zone=refuge.id), what=refuge.name)
        scene.step.set_title(f"delete {zone.name}")
