"""Bringing back something that was deleted, written over or undone.

What there can be only one of, such as a sheet, a name or a house rule, replaces the present one. All else is added.
Each kind has a function here that puts it back and says where, as the end of a sentence: "in the library".
"""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from gm_companion.model import limits
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.renaming import called
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands.counters import SaveCounter
from gm_companion.model.commands.encounters import SetEncounter, add_encounter, need_encounter
from gm_companion.model.commands.house_rules import RenameCampaign, SetRules
from gm_companion.model.commands.library import shelve
from gm_companion.model.commands.units import Recruiter, SetUnit
from gm_companion.model.commands.zones import AddZone, SetZone, is_free, set_links
from gm_companion.model.events import adding, cues, references
from gm_companion.model.lost import NOT_SETTINGS, Thing, bearer_of, name_of, preview, specialities_of
from gm_companion.model.names import Namer, fold, possessive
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
from gm_companion.model.secrecy.known_names import copy_names, resume_names
from gm_companion.model.secrecy.sight import brought_back

Named = TypeVar("Named", Character, Zone, Encounter)


def _enter_its_home(scene: Scene, record: Record) -> str:
    """Enters the record's encounter, or stays in the open one if that is gone. Says which, in words."""
    if record.home in scene.of(Encounter):
        scene.enter(record.home)
    return "in the party" if scene.encounter.id == PARTY else f"in {scene.encounter.name}"


def _same(old: Named, records: Mapping[int, Named]) -> Named | None:
    """What `old` is now. It is found by its id or, if it comes without one, by its name."""
    return records.get(old.id) or next((each for each in records.values() if each.name == old.name), None)


def _same_character(scene: Scene, old: Character) -> Character | None:
    _enter_its_home(scene, old)
    return _same(old, scene.characters)


def _unit(scene: Scene, character: Character, unit: Unit) -> str:
    where = _enter_its_home(scene, character)
    recruiter = Recruiter(scene)
    added = recruiter.add(replace(character, name=recruiter.names.exact(character.name)), unit, {})
    resume_names(scene, character, scene.characters[added.character])
    recruiter.announce([added])
    return where


def _sheet(scene: Scene, old: Character) -> str:
    character = _same_character(scene, old)
    if character is None:
        return _unit(scene, old, brought_back(scene.game.unit_type()))
    scene.edit(character, sheet=old.sheet, scent=old.scent, law=old.law, portrait=old.portrait)
    return f"as {possessive(character.name)} sheet"


def _gear(scene: Scene, old: Character) -> str:
    (gear,) = old.sheet.gear
    character = _same_character(scene, old)
    if character is None:
        shelve(scene, scene.game.template_type(name=gear.name, gear=gear))
        return "in the library"
    is_one_of_a_kind = gear.has_own_field and not gear.supply  # such as a class
    others = [each for each in character.sheet.gear if not (is_one_of_a_kind and each.name == gear.name)]
    name = Namer(each.name for each in others).exact(gear.name)
    scene.put(scene.game.outfitted(scene, character, (*others, called(gear, name))))
    return f"in {possessive(character.name)} gear"


def _encounter(scene: Scene, encounter: Encounter, contents: list[Record]) -> str:
    characters = {each.id for each in contents if isinstance(each, Character)} | scene.of(Character, PARTY).keys()
    still_possible = [each for each in contents if not isinstance(each, Unit) or each.character in characters]
    add_encounter(scene, encounter.name, encounter.notes, still_possible, encounter)
    scene.edit(scene.encounter, counted=encounter.counted, rewards=encounter.rewards)
    copy_names(scene, encounter, [each for each in contents if isinstance(each, Character)])
    return "among the encounters, and is open"


def _event(scene: Scene, old: Encounter) -> str:
    """Without whatever it named that has gone since, which `references.tidy` takes out."""
    if home := _same(old, scene.of(Encounter)):
        scene.enter(home.id)
    need_encounter(scene)
    with scene.seating(backstage=False):
        adding.add_event(scene, old.events[0])
        references.tidy(scene)
        cues.put(scene, cues.noting_holder(scene, scene.encounter.events[-1]))
    return f"in {scene.encounter.name}"


def _zone(scene: Scene, old: Zone) -> str:
    """On its own map it has its id again, so that the zones of a map that was replaced find each other."""
    where = _enter_its_home(scene, old)
    need_encounter(scene)
    AddZone(old.name).run(scene)
    blank = scene.zones[max(scene.zones)]  # the one just added, which has a free name and place
    zone = replace(old, id=blank.id, home=blank.home, name=blank.name, links=())
    if not is_free(scene, old.x, old.y, but=blank.id):
        zone = replace(zone, x=blank.x, y=blank.y)
    if old.id and old.home == blank.home and old.id not in scene.zones:
        zone = replace(zone, id=old.id)
        scene.drop(blank)
        for unit in [unit for unit in scene.units.values() if unit.zone == blank.id]:
            scene.edit(unit, zone=zone.id)
    set_links(scene, scene.put(zone), [link for link in old.links if link in scene.zones and link != zone.id])
    return where


def _settings(scene: Scene, old: Zone) -> str:
    _enter_its_home(scene, old)
    zone = _same(old, scene.zones)
    if zone is None:
        return _zone(scene, replace(old, id=0))
    now = asdict(zone)
    before_the_fight = asdict(zone.fresh())
    changed_by_the_fight = {name for name in now if now[name] != before_the_fight[name]}
    earlier = asdict(old)
    scene.edit(zone, **{name: earlier[name] for name in now.keys() - NOT_SETTINGS - changed_by_the_fight})
    return "with its earlier settings"


def _table(scene: Scene, old: RollTable) -> str:
    tables = scene.of(RollTable).values()
    in_use = next((table for table in tables if old.role and table.role == old.role), None)
    old = replace(old, name=Namer(table.name for table in tables if table is not in_use).exact(old.name))
    if in_use:
        scene.put(replace(old, id=in_use.id))
    else:
        scene.add(old)
    return "among the tables"


def _night(scene: Scene, old: Night, notes: list[Record]) -> str:
    """The log knows a night by its id, so with that it has its log again."""
    if not old.id:
        scene.add(old)
        return "in the journal"
    if old.id not in scene.of(Night) and old.id > scene.campaign.night:
        scene.edit(scene.campaign, night=old.id)
    scene.put(old)
    its_notes = {note.id for note in notes}
    for note in scene.of(Note).values():
        if note.id in its_notes and not note.night:
            scene.edit(note, night=old.id)
    return "in the journal, with its log"


def _speciality(scene: Scene, old: Encounter) -> str:
    (speciality,) = specialities_of(old)
    party = scene.get(Encounter, PARTY)
    others = tuple(each for each in specialities_of(party) if fold(each.name) != fold(speciality.name))
    scene.edit(party, specialities=others)
    scene.game.declare(scene, [to_builtins(speciality)])
    return "among the specialities"


def _condition(scene: Scene, old: ConditionKind) -> str:
    taken = (*(kind.condition for kind in scene.of(ConditionKind).values()), *scene.game.conditions)
    name = Namer(each.name for each in taken).exact(old.condition.name)
    scene.add(replace(old, condition=replace(old.condition, name=name)))
    return "among the conditions"


def _note(scene: Scene, old: Note) -> str:
    night = old.night if old.night in scene.of(Night) else scene.campaign.night
    scene.add(Note(night=night, text=old.text[: limits.TEXT_LENGTH]))  # and not shared, until the GM says so again
    return "in the journal"


def _renaming(scene: Scene, bearer: Record, field: str, words: str) -> Command | None:
    """None if the bearer is gone."""
    _enter_its_home(scene, bearer)
    match bearer:
        case Campaign():
            return RenameCampaign(words)
        case Encounter() if encounter := _same(bearer, scene.of(Encounter)):
            return SetEncounter(encounter.id, name=words)
        case Zone() if zone := _same(bearer, scene.zones):
            return SetZone(zone.id, {field: words})
        case Character() if character := _same(bearer, scene.characters):
            units = (unit for unit in scene.units.values() if unit.character == character.id)
            return next((SetUnit(unit.id, {field: words}) for unit in units), None)
    return None


def _name(scene: Scene, thing: Thing) -> str:
    renaming = _renaming(scene, thing.records[0], thing.kind, name_of(thing, scene.game))
    if renaming is None:
        return _note(scene, Note(text=preview(thing, scene.game)))
    renaming.run(scene)
    return f"as the {thing.kind} of {bearer_of(thing)}"


def _template(scene: Scene, old: Template) -> str:
    shelve(scene, replace(old, id=0))
    return "in the library"


def _favourite(scene: Scene, old: Favourite) -> str:
    names = Namer(each.name for each in scene.of(Favourite).values())
    scene.add(replace(old, name=names.exact(old.name)))
    return "among the favourite rolls"


def _house_rule(scene: Scene, old: Campaign) -> str:
    SetRules(old.rules).run(scene)
    return "among the house rules"


def _party_counter(scene: Scene, old: Campaign) -> str:
    (counter,) = old.counters
    name = Namer(each.name for each in scene.campaign.counters).exact(counter.name)
    SaveCounter(0, replace(counter, name=name), value=counters.value(old, counter)).run(scene)
    return "among the party's counters"


def _put_back_in_an_encounter(scene: Scene, thing: Thing) -> str | None:
    """None if it is no such thing."""
    match thing.kind, thing.records:
        case "unit", (Character() as character, Unit() as unit):
            return _unit(scene, character, unit)
        case "sheet", (Character() as character,):
            return _sheet(scene, character)
        case "gear", (Character() as character,):
            return _gear(scene, character)
        case "zone", (Zone() as zone,):
            return _zone(scene, zone)
        case "event", (Encounter() as encounter,):
            return _event(scene, encounter)
        case "settings", (Zone() as zone,):
            return _settings(scene, zone)
        case "name" | "alias", (_, _):
            return _name(scene, thing)
    return None


def _put_back_in_the_campaign(scene: Scene, thing: Thing) -> str | None:
    """None if it is no such thing."""
    match thing.kind, thing.records:
        case "encounter", (Encounter() as encounter, *contents):
            return _encounter(scene, encounter, contents)
        case "table", (RollTable() as table,):
            return _table(scene, table)
        case "condition", (ConditionKind() as condition,):
            return _condition(scene, condition)
        case "note", (Note() as note,):
            return _note(scene, note)
        case "template", (Template() as entry,):
            return _template(scene, entry)
        case "favourite", (Favourite() as favourite,):
            return _favourite(scene, favourite)
        case "night", (Night() as night, *notes):
            return _night(scene, night, notes)
    return None


def _put_back_a_setting(scene: Scene, thing: Thing) -> str | None:
    """None if it is no such thing."""
    match thing.kind, thing.records:
        case "speciality", (Encounter() as declaring,):
            return _speciality(scene, declaring)
        case "rule", (Campaign() as campaign,):
            return _house_rule(scene, campaign)
        case "counter", (Campaign() as campaign,):
            return _party_counter(scene, campaign)
    return None


class BringBack(Command, frozen=True):
    backstage: ClassVar[bool] = True
    thing: Thing

    def run(self, scene: Scene) -> Reply:
        name = name_of(self.thing, scene.game)
        where = (
            _put_back_in_an_encounter(scene, self.thing)
            or _put_back_in_the_campaign(scene, self.thing)
            or _put_back_a_setting(scene, self.thing)
        )
        if where is None:
            raise Refusal("That cannot be brought back.")
        scene.step.set_title(f"bring back {name}")
        return {"brought_back": name, "kind": self.thing.kind, "where": where}
