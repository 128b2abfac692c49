"""Bringing back something that was deleted, written over or undone.

Only a sheet, a name, an alias or a table of the rules replaces anything.
"""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from gm_companion.model import limits
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.encounters import SetEncounter, add_encounter, need_encounter
from gm_companion.model.commands.keeping import RenameCampaign
from gm_companion.model.commands.library import shelve
from gm_companion.model.commands.units import Recruiter, SetUnit
from gm_companion.model.commands.zones import AddZone, SetZone
from gm_companion.model.lost import Thing, bearer_of, name_of, preview
from gm_companion.model.names import Namer
from gm_companion.model.records import (
    PARTY,
    Campaign,
    Character,
    ConditionKind,
    Encounter,
    Favourite,
    Night,
    Note,
    Record,
    RollTable,
    Template,
    Unit,
    Zone,
)
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Named = TypeVar("Named", Character, Zone, Encounter)


def _enter_its_home(scene: Scene, record: Record) -> str:
    """Or stays in the open encounter, if its own is gone. Says where that is."""
    if record.home in scene.of(Encounter):
        scene.enter(record.home)
    return "in the party" if scene.encounter.id == PARTY else f"in {scene.encounter.name}"


def _same(old: Named, records: Mapping[int, Named]) -> Named | None:
    """By id, or by name where new play may have given the id to another, and it has been left out."""
    return records.get(old.id) or next((each for each in records.values() if each.name == old.name), None)


def _same_character(scene: Scene, old: Character) -> Character | None:
    _enter_its_home(scene, old)
    return _same(old, scene.characters)


def _unit(scene: Scene, character: Character, unit: Unit) -> str:
    where = _enter_its_home(scene, character)
    recruiter = Recruiter(scene)
    recruiter.announce([recruiter.add(replace(character, name=recruiter.names.exact(character.name)), unit, {})])
    return where


def _sheet(scene: Scene, old: Character) -> str:
    if (character := _same_character(scene, old)) is None:
        return _unit(scene, old, scene.game.unit_type(hidden=True))  # it may have been a secret
    scene.edit(character, sheet=old.sheet, scent=old.scent, law=old.law, portrait=old.portrait)
    return f"as {character.name}'s sheet"


def _gear(scene: Scene, old: Character) -> str:
    (gear,) = old.sheet.gear
    if (character := _same_character(scene, old)) is None:
        shelve(scene, scene.game.template_type(name=gear.name, gear=gear))
        return "in the library"
    name = Namer(each.name for each in character.sheet.gear).exact(gear.name)
    scene.edit(character, sheet=replace(character.sheet, gear=(*character.sheet.gear, replace(gear, name=name))))
    return f"in {character.name}'s gear"


def _encounter(scene: Scene, encounter: Encounter, contents: list[Record]) -> str:
    characters = {each.id for each in contents if isinstance(each, Character)} | scene.of(Character, PARTY).keys()
    still_possible = [each for each in contents if not isinstance(each, Unit) or each.character in characters]
    add_encounter(scene, encounter.name, encounter.notes, still_possible)
    scene.edit(scene.encounter, unseen=encounter.unseen)
    return "among the encounters, and is open"


def _zone(scene: Scene, old: Zone) -> str:
    where = _enter_its_home(scene, old)
    need_encounter(scene)
    AddZone(old.name).run(scene)
    new = scene.zones[max(scene.zones)]
    scene.put(replace(old, id=new.id, home=new.home, name=new.name, x=new.x, y=new.y, links=(), side=None))
    return where


def _table(scene: Scene, old: RollTable) -> str:
    tables = scene.of(RollTable).values()
    if in_use := next((table for table in tables if old.role and table.role == old.role), None):
        scene.put(replace(old, id=in_use.id, name=in_use.name))
    else:
        scene.add(replace(old, name=Namer(table.name for table in tables).exact(old.name)))
    return "among the tables"


def _condition(scene: Scene, old: ConditionKind) -> str:
    taken = (*(kind.condition for kind in scene.of(ConditionKind).values()), *scene.game.conditions)
    name = Namer(each.name for each in taken).exact(old.condition.name)
    scene.add(replace(old, condition=replace(old.condition, name=name)))
    return "among the conditions"


def _note(scene: Scene, old: Note) -> str:
    night = old.night if old.night in scene.of(Night) else scene.campaign.night
    scene.add(Note(night=night, text=old.text[: limits.TEXT_LENGTH]))  # and not shared, until the GM says so again
    return "in the journal"


def _renaming(scene: Scene, bearer: Record, key: str, words: str) -> Command | None:
    """None if the bearer is gone."""
    _enter_its_home(scene, bearer)
    match bearer:
        case Campaign():
            return RenameCampaign(words)
        case Encounter() if encounter := _same(bearer, scene.of(Encounter)):
            return SetEncounter(encounter.id, name=words)
        case Zone() if zone := _same(bearer, scene.zones):
            return SetZone(zone.id, {key: words})
        case Character() if character := _same(bearer, scene.characters):
            units = (unit for unit in scene.units.values() if unit.character == character.id)
            return next((SetUnit(unit.id, {key: words}) for unit in units), None)
    return None


def _name(scene: Scene, thing: Thing) -> str:
    if (renaming := _renaming(scene, thing.records[0], thing.kind, name_of(thing))) is None:
        return _note(scene, Note(text=preview(thing, scene.game)))
    renaming.run(scene)
    return f"as the {thing.kind} of {bearer_of(thing)}"


class BringBack(Command, frozen=True):
    thing: Thing

    def run(self, scene: Scene) -> Reply:
        name, where = name_of(self.thing), self._put_back(scene)
        scene.title = f"bring back {name}"
        return {"brought_back": name, "kind": self.thing.kind, "where": where}

    def _put_back(self, scene: Scene) -> str:
        match self.thing.kind, self.thing.records:
            case "unit", (Character() as character, Unit() as unit):
                return _unit(scene, character, unit)
            case "sheet", (Character() as character,):
                return _sheet(scene, character)
            case "gear", (Character() as character,):
                return _gear(scene, character)
            case "encounter", (Encounter() as encounter, *contents):
                return _encounter(scene, encounter, contents)
            case "zone", (Zone() as zone,):
                return _zone(scene, zone)
            case "table", (RollTable() as table,):
                return _table(scene, table)
            case "condition", (ConditionKind() as condition,):
                return _condition(scene, condition)
            case "note", (Note() as note,):
                return _note(scene, note)
            case "name" | "alias", (_, _):
                return _name(scene, self.thing)
            case "template", (Template() as entry,):
                shelve(scene, replace(entry, id=0))
                return "in the library"
            case "favourite", (Favourite() as favourite,):
                names = Namer(each.name for each in scene.of(Favourite).values())
                scene.add(replace(favourite, name=names.exact(favourite.name)))
                return "among the favourite rolls"
            case "night", (Night() as night,):
                scene.add(night)
                return "in the journal"
        raise Refusal("That cannot be brought back.")
