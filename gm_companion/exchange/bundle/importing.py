"""Bringing in an encounter or library entries that have been read and checked."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from gm_companion.exchange import declarations, needs
from gm_companion.exchange.bundle import unfolding
from gm_companion.exchange.bundle.rewards import add_rewards
from gm_companion.exchange.intake import take_in
from gm_companion.exchange.joining import distinct_names, find_or_add_zone, names_here, party_by_name, zone_called
from gm_companion.exchange.replies import arrived, log_notes
from gm_companion.model.abilities.contents import summoning
from gm_companion.model.abilities.records import Condition, Counters
from gm_companion.model.aftermath.records import Rewards
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.encounters import add_encounter
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.events.records import Clocks, Events, Objective
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import fold
from gm_companion.model.records import PARTY, Character, Template, Unit, Zone
from gm_companion.model.scene import Scene


def _shape(zones: Iterable[Zone]) -> list[Zone]:
    """A map apart from its ids."""
    zones = list(zones)
    ids = {zone.id: place for place, zone in enumerate(zones)}
    return [replace(zone.renumbered(ids), home=0) for zone in zones]


def renumbered_conditions(bearer: Unit | Character, ids: Mapping[int, int]) -> tuple[Condition, ...]:
    """A condition's anchor is the unit whose breath ends it, and its giver the one whose ability gave it."""
    return tuple(
        replace(each, anchor=ids.get(each.anchor, 0), giver=ids.get(each.giver, 0)) for each in bearer.conditions
    )


class _Newcomer(Struct, frozen=True, kw_only=True):
    character: Character
    unit: Unit  # with the ids that it has in the file
    is_member: bool  # the party's own character, who joins in place of the file's


class ImportEncounter(Command, frozen=True):
    """Into the open encounter, or as a new one if asked or if none is open."""

    backstage: ClassVar[bool] = True
    name: str
    notes: str
    zones: tuple[Zone, ...]
    cast: tuple[tuple[Character, Unit], ...]
    party: frozenset[int]
    declares: tuple[declarations.Declaration, ...] = ()
    as_new: bool = False
    known_as: dict[int, str] = field(default_factory=dict)  # the players' names, by each unit's id in the file
    summoned: tuple[Template, ...] = ()  # the creatures that its abilities bring, and its rewards' gear
    counters: Counters = ()
    rewards: Rewards = ()
    events: Events = ()
    clocks: Clocks = ()
    objective: Objective | None = None

    def run(self, scene: Scene) -> Reply:
        declarations.declare(scene, self.declares)
        intake = take_in(scene, self.summoned)
        notes = needs.add_counters(scene, self.counters)
        if intake.added:
            notes.append(intake.gains())
        return summoning(self, intake.renamed)._bring_in(scene, notes)

    def _bring_in(self, scene: Scene, notes: list[Message]) -> Reply:
        if self.as_new or scene.encounter.id == PARTY:
            add_encounter(scene, self.name)
            lay_map(scene, scene.game.base_zones())
        ids = self._lay_out(scene, notes)
        if self.notes not in scene.encounter.notes:
            both = [text for text in (scene.encounter.notes, self.notes) if text]
            scene.edit(scene.encounter, notes="\n\n".join(both))
        add_rewards(scene, self.rewards, self.summoned)
        newcomers = self._newcomers(scene, ids, notes)
        added = _add_units(scene, newcomers, ids, self.known_as)
        notes += unfolding.bring_in(scene, self.events, self.clocks, self.objective, ids)
        reply = arrived(scene, added, notes)
        scene.step.set_title(f"import {self.name}")
        return reply | {"encounter": scene.encounter.name}

    def _lay_out(self, scene: Scene, notes: list[Message]) -> dict[int, int]:
        """An encounter with no work in it takes the whole map. Any other only gains the zones that it lacks.

        Returns each zone's id here, by its id in the file.
        """
        if self.zones and not scene.units and _shape(scene.zones.values()) == _shape(scene.game.base_zones()):
            lay_map(scene, self.zones)
            return {zone.id: zone_called(scene, zone.name) for zone in self.zones}
        names = {zone.id: zone.name for zone in self.zones}
        ids = {}
        for zone in self.zones:
            touches = {names[link] for link in zone.links}
            ids[zone.id] = find_or_add_zone(scene, zone, touches, notes)
        return ids

    def _newcomers(self, scene: Scene, ids: dict[int, int], notes: list[Message]) -> list[_Newcomer]:
        """A party member who is here already is none, and goes straight into `ids`."""
        members = party_by_name(scene)
        present = {unit.character: id for id, unit in scene.units.items()}
        taken = names_here(scene)
        newcomers = []
        for character, unit in self.cast:
            member = members.pop(fold(character.name), None) if character.id in self.party else None
            if member and member.id in present:
                ids[unit.id] = present[member.id]
                notes.append(message("member-is-here", name=member.name))
            elif member and fold(member.name) not in taken:
                newcomers.append(_Newcomer(character=member, unit=unit, is_member=True))
            else:
                newcomers.append(_Newcomer(character=character, unit=unit, is_member=False))
        return newcomers


def _add_units(
    scene: Scene, newcomers: list[_Newcomer], ids: dict[int, int], known_as: Mapping[int, str]
) -> list[Unit]:
    """`ids` gives each record's id here by its id in the file, and gains those of the new units."""
    party.need_room(scene, len(newcomers))
    recruiter = Recruiter(scene)
    for newcomer in newcomers:
        if newcomer.is_member:  # the party's own keep their names, so those are claimed first
            recruiter.names.exact(newcomer.character.name)
    names = iter(distinct_names(recruiter, [(each.character.name, 1) for each in newcomers if not each.is_member]))
    for newcomer in newcomers:
        unit = newcomer.unit
        zone = ids.get(unit.zone, 0)
        if newcomer.is_member:
            ids[unit.id] = party.bring(scene, newcomer.character, zone).id
        else:
            (name,) = next(names)
            placed = scene.game.unit_type(side=unit.side, zone=zone)
            ids[unit.id] = recruiter.add(replace(newcomer.character, name=name), placed, {}).id
    # Only now is there an id for everyone that a unit may point at.
    added = []
    for newcomer in newcomers:
        here = scene.units[ids[newcomer.unit.id]]
        whole = replace(
            newcomer.unit.renumbered(ids),
            home=here.home,
            character=here.character,
            zone=here.zone,
            conditions=renumbered_conditions(newcomer.unit, ids),
        )
        added.append(scene.put(whole))
        if not newcomer.is_member:
            scene.edit(scene.characters[here.character], conditions=renumbered_conditions(newcomer.character, ids))
    if added:
        named = [each.unit.id for each in newcomers if each.unit.id in known_as and not each.is_member]
        recruiter.announce(added, {ids[id]: known_as[id] for id in named})
    return added


class ImportLibrary(Command, frozen=True):
    """An entry that the library already has is passed over. Another of the same name is numbered."""

    entries: tuple[Template, ...]
    declares: tuple[declarations.Declaration, ...] = ()
    counters: Counters = ()

    def run(self, scene: Scene) -> Reply:
        declarations.declare(scene, self.declares)
        intake = take_in(scene, self.entries)
        scene.say("import-note", message=intake.gains())
        notes = needs.add_counters(scene, self.counters)
        if intake.skipped:
            notes.append(message("library-has", names=listed(intake.skipped, 5)))
        if intake.kept_own:
            notes.append(message("library-keeps-own", names=listed(intake.kept_own, 5)))
        scene.step.set_title("import library entries")
        skipped = intake.skipped + intake.kept_own
        return {"added": intake.added, "ignored": [], "skipped": skipped, "notes": log_notes(scene, notes)}
