"""Shaping the map."""

from collections.abc import Mapping, Sequence

from msgspec import field
from msgspec.structs import replace

from gm_companion.model import conditions, limits
from gm_companion.model.abilities.records import Condition
from gm_companion.model.command import Command
from gm_companion.model.commands.hazards import timed
from gm_companion.model.events import references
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
from gm_companion.model.records import PARTY, Unit, Zone
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

STEP = 100
"""Map units from one zone to its neighbour. The board scales them to fit."""
WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}

_BESIDE = ((0, STEP), (0, -STEP), (STEP, 0), (-STEP, 0), (STEP // 2, STEP), (STEP // 2, -STEP))
"""Where a new zone may go, from one that is there."""
_COST_OF_HEIGHT = 1.3
"""A map grows sideways sooner than up or down, since the board is wider than it is tall."""


def zones_by_name(scene: Scene) -> dict[str, int]:
    return {zone.name: id for id, zone in scene.zones.items()}


def set_links(scene: Scene, zone: Zone, links: Sequence[int]) -> None:
    """A link runs both ways, so this changes the neighbours too."""
    if zone.id in links:
        raise Refusal(f"{zone.name} cannot be linked to itself.", field="links")
    scene.edit(zone, links=tuple(sorted(set(links))))
    for other in list(scene.zones.values()):
        if other.id in links and zone.id not in other.links:
            scene.edit(other, links=tuple(sorted({*other.links, zone.id})))
        elif other.id not in links and zone.id in other.links:
            scene.edit(other, links=tuple(sorted(set(other.links) - {zone.id})))


def _rename(scene: Scene, zone: Zone, name: str) -> None:
    if any(other.id != zone.id and fold(other.name) == fold(name) for other in scene.zones.values()):
        raise Refusal(f"The map already has {name}.", field="name")
    scene.edit(zone, name=name)


def _hazards(scene: Scene) -> dict[str, Condition]:
    attached = {hazard.name: hazard for zone in scene.zones.values() for hazard in zone.conditions}
    return attached | conditions.known(scene, terrain=True)


def _set_hazards(scene: Scene, zone: Zone, hazards: tuple[Condition, ...]) -> None:
    running = {hazard.name: hazard for hazard in zone.conditions}
    # One that the zone has already keeps its timer, and one that is named twice counts once.
    by_name = {new.name: running.get(new.name) or timed(scene, new) for new in hazards}
    scene.edit(zone, conditions=tuple(by_name.values()))


def _secret_hazards(scene: Scene, zone: Zone) -> tuple[Condition, ...]:
    return tuple(hazard for hazard in zone.conditions if hazard.secret)


def _set_secret_hazards(scene: Scene, zone: Zone, hazards: tuple[Condition, ...]) -> None:
    """One that the zone lacks is added, so that it need not be on display even for a moment."""
    names = {hazard.name for hazard in hazards}
    _set_hazards(scene, zone, (*zone.conditions, *hazards))
    held = scene.zones[zone.id].conditions
    scene.edit(zone, conditions=tuple(replace(hazard, secret=hazard.name in names) for hazard in held))


# A game's own fields stand between these two.
_FIRST: tuple[Field[Scene, Zone], ...] = (
    Field(name="name", label="Name", form=Label(), get=lambda scene, zone: zone.name, put=_rename),
)
_LAST: tuple[Field[Scene, Zone], ...] = (
    record_field("side", "Starting side", Choice(lambda scene: {"none": None, "ally": "ally", "enemy": "enemy"})),
    Field(
        name="links", label="Touches", form=Several(zones_by_name), get=lambda scene, zone: zone.links, put=set_links
    ),
    Field(
        name="hazards",
        label="Hazards",
        form=Several(_hazards),
        get=lambda scene, zone: zone.conditions,
        put=_set_hazards,
    ),
    Field(
        name="secret-hazards",
        label="Secret hazards",
        form=Several(_hazards),
        get=_secret_hazards,
        put=_set_secret_hazards,
    ),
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
    middle_x = sum(zone.x for zone in zones) / len(zones)
    middle_y = sum(zone.y for zone in zones) / len(zones)

    def remoteness(spot: tuple[int, int]) -> tuple[float, int, int]:
        """Of two that are equally far, the lower comes first, and then the one to the left."""
        x, y = spot
        return abs(x - middle_x) + _COST_OF_HEIGHT * abs(y - middle_y), -y, x

    spots = {(zone.x + across, zone.y + down) for zone in zones for across, down in _BESIDE}
    return next((x, y) for x, y in sorted(spots, key=remoteness) if is_free(scene, x, y))


def _need_map(scene: Scene, more: int) -> None:
    if scene.encounter.id == PARTY:
        raise Refusal("No encounter is open, so there is no map.")
    if len(scene.zones) + more > limits.ZONES:
        raise Refusal(f"A map holds at most {limits.ZONES} {scene.game.zone_word}s.")


def _rehouse(scene: Scene) -> None:
    """Puts any unit that stands nowhere where its side starts."""
    for unit in list(scene.everyone.values()):
        if unit.zone not in scene.zones:
            scene.edit(unit, zone=scene.game.starting_zone(scene, unit.side))


def _stand_in(zone: Zone, old: Sequence[Zone], new: Sequence[Zone]) -> Zone:
    """The zone of the `new` map that takes the place of this one of the `old`.

    It has the same name, or else the same side starts there, or else it lies the same way from the middle.
    """

    def offset(one: Zone, among: Sequence[Zone]) -> complex:
        middle = sum(complex(each.x, each.y) for each in among) / len(among)
        return complex(one.x, one.y) - middle

    wanted = offset(zone, old)
    return min(new, key=lambda each: (each.name != zone.name, each.side != zone.side, abs(offset(each, new) - wanted)))


def lay_map(scene: Scene, zones: Sequence[Zone]) -> None:
    """Replaces the map. Units, events and the objective keep to the zone that stands in for their own."""
    old = dict(scene.zones)
    for zone in old.values():
        scene.drop(zone)
    _need_map(scene, len(zones))
    ids = {zone.id: scene.new_id() for zone in zones}
    for zone in zones:
        scene.put(replace(zone.renumbered(ids), home=scene.encounter.id))
    new = list(scene.zones.values())
    stand_ins = {id: _stand_in(zone, list(old.values()), new).id for id, zone in old.items()}
    for unit in list(scene.everyone.values()):
        scene.edit(unit, zone=stand_ins.get(unit.zone, 0), post=stand_ins.get(unit.post, 0))
    references.follow(scene, stand_ins)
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
        if self.values.keys() <= {"x", "y"}:
            scene.step.set_title(f"move {name}")
        else:
            scene.say("set-zone", what=name, edits=edits)
            scene.step.set_title(f"edit {name}")


def move_zone(zone: int, x: int, y: int) -> SetZone:
    return SetZone(zone, {"x": str(x), "y": str(y)})


def shift_zone(scene: Scene, id: int, way: tuple[int, int]) -> SetZone:
    """Half a step in one of the `WAYS`, or on past any zones that are in the way."""
    zone = scene.zone(id)
    across, down = way
    x, y = zone.x, zone.y
    while True:
        x += across * (STEP // 2)
        y += down * (STEP // 2)
        if is_free(scene, x, y, but=id):
            return move_zone(id, x, y)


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


def _refuge(scene: Scene, unit: Unit, deleted: Zone) -> Zone:
    """A neighbour of the deleted zone: one where the unit's own side starts, if there is one."""
    neighbours = [scene.zones[link] for link in deleted.links]
    if not neighbours:
        return scene.zones[scene.game.starting_zone(scene, unit.side)]
    return next((zone for zone in neighbours if zone.side == unit.side), neighbours[0])


class RemoveZone(Command, frozen=True):
    zone: int

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        occupants = [unit for unit in scene.everyone.values() if unit.zone == zone.id]
        if occupants and len(scene.zones) == 1:
            raise Refusal(f"{zone.name} is all that is left of the map, and units stand in it.")
        set_links(scene, zone, ())
        scene.drop(zone)
        scene.say("remove-zone", what=zone.name)
        for unit in occupants:
            refuge = _refuge(scene, unit, zone)
            scene.say("place", scene.edit(unit, zone=refuge.id), what=refuge.name)
        scene.step.set_title(f"delete {zone.name}")
