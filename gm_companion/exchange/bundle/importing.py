"""Bringing in an encounter or library entries that have been read and checked."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.exchange import declarations
from gm_companion.exchange.joining import distinct_names, graft, party_by_name, zone_called
from gm_companion.exchange.reading import arrived, log_notes
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.encounters import add_encounter
from gm_companion.model.commands.library import shelve
from gm_companion.model.commands.units import Recruiter
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.messages import Message, listed, message
from gm_companion.model.names import Namer, fold, read_name, split_number
from gm_companion.model.records import PARTY, Character, Template, Unit, Zone
from gm_companion.model.scene import Scene


def _shape(zones: Iterable[Zone]) -> list[Zone]:
    """A map apart from its ids."""
    zones = list(zones)
    ids = {zone.id: place for place, zone in enumerate(zones)}
    return [replace(zone.renumbered(ids), home=0) for zone in zones]


class ImportEncounter(Command, frozen=True):
    """Into the open encounter, or as a new one if asked or if none is open."""

    name: str
    notes: str
    zones: tuple[Zone, ...]
    cast: tuple[tuple[Character, Unit], ...]
    party: frozenset[int]
    declares: tuple[declarations.Declaration, ...] = ()
    as_new: bool = False

    def run(self, scene: Scene) -> Reply:
        declarations.declare(scene, self.declares)
        if self.as_new or scene.encounter.id == PARTY:
            add_encounter(scene, self.name)
            lay_map(scene, scene.game.base_zones())
        notes: list[Message] = []
        ids = self._lay_out(scene, notes)
        if self.notes not in scene.encounter.notes:
            scene.edit(scene.encounter, notes="\n\n".join(filter(None, (scene.encounter.notes, self.notes))))
        reply = arrived(scene, self._muster(scene, ids, notes), notes)
        scene.step.set_title(f"import {self.name}")
        return reply | {"encounter": scene.encounter.name}

    def _lay_out(self, scene: Scene, notes: list[Message]) -> dict[int, int]:
        """An encounter with no work in it takes the whole map. Any other only gains the zones that it lacks."""
        if self.zones and not scene.units and _shape(scene.zones.values()) == _shape(scene.game.base_zones()):
            lay_map(scene, self.zones)
            return {zone.id: zone_called(scene, zone.name) for zone in self.zones}
        names = {zone.id: zone.name for zone in self.zones}
        return {zone.id: graft(scene, zone, {names[link] for link in zone.links}, notes) for zone in self.zones}

    def _muster(self, scene: Scene, ids: dict[int, int], notes: list[Message]) -> list[Unit]:
        members = party_by_name(scene)
        present = {unit.character: id for id, unit in scene.units.items()}
        taken = {fold(scene.name(unit)) for unit in scene.units.values()}
        coming: list[tuple[Character, Unit, bool]] = []
        for character, unit in self.cast:
            member = members.pop(fold(character.name), None) if character.id in self.party else None
            if member and member.id in present:
                ids[unit.id] = present[member.id]
                notes.append(message("member-is-here", name=member.name))
            elif member and fold(member.name) not in taken:
                coming.append((member, unit, True))
            else:
                coming.append((character, unit, False))
        party.need_room(scene, len(coming))
        recruiter = Recruiter(scene)
        for member, _, _ in filter(lambda arrival: arrival[2], coming):
            recruiter.names.exact(member.name)
        names = iter(distinct_names(recruiter, [(each.name, 1) for each, _, own in coming if not own]))
        for character, unit, own in coming:
            placed = scene.game.unit_type(side=unit.side, zone=ids.get(unit.zone, 0))
            if own:
                ids[unit.id] = party.bring(scene, character, placed.zone).id
            else:
                ids[unit.id] = recruiter.add(replace(character, name=next(names)[0]), placed, {}).id
        # Only now is there an id for everyone that a unit may point at.
        added = []
        for _, unit, _ in coming:
            here = scene.units[ids[unit.id]]
            borne = tuple(replace(each, anchor=ids.get(each.anchor, 0)) for each in unit.conditions)
            whole = replace(unit.renumbered(ids), home=here.home, character=here.character, zone=here.zone)
            added.append(scene.put(replace(whole, conditions=borne)))
        if added:
            recruiter.announce(added)
        return added


def entry_kind(entry: Template) -> str:
    return "creature" if entry.character else "gear" if entry.gear else "battlefield"


def _nameless(entry: Template) -> Template:
    character = entry.character and replace(entry.character, id=0, home=0, name="")
    return replace(entry, id=0, name="", character=character, gear=entry.gear and replace(entry.gear, name=""))


class ImportLibrary(Command, frozen=True):
    """An entry that the library already has is passed over. Another of the same name is numbered."""

    entries: tuple[Template, ...]
    declares: tuple[declarations.Declaration, ...] = ()

    def run(self, scene: Scene) -> Reply:
        declarations.declare(scene, self.declares)
        own = scene.of(Template).values()
        namer = Namer(entry.name for entry in own)
        shelved: dict[str, list[Template]] = {}
        for entry in own:
            for name in {entry.name, split_number(entry.name)[0]}:  # an earlier import may have numbered it
                shelved.setdefault(fold(name), []).append(_nameless(entry))
        added, skipped = [], []
        for entry in self.entries:
            if _nameless(entry) in shelved.get(fold(read_name(entry.name)), ()):
                skipped.append(entry.name)
            else:
                added.append(shelve(scene, entry, namer).name)
        gains = message("library-gains", names=listed(added, 5)) if added else message("library-gains-nothing")
        scene.say("import-note", message=gains)
        notes = log_notes(scene, [message("library-has", names=listed(skipped, 5))] if skipped else [])
        scene.step.set_title("import library entries")
        return {"added": added, "ignored": [], "skipped": skipped, "notes": notes}
