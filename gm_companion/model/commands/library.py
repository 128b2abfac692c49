"""The library. What leaves it or enters it is always a copy, though an unchanged copy of gear follows its entry."""

from collections.abc import Iterable
from types import NoneType
from typing import Any, ClassVar, Literal, get_args, get_type_hints

from msgspec.structs import replace

from gm_companion.model.abilities import counters
from gm_companion.model.abilities.renaming import as_edited, called
from gm_companion.model.command import Command
from gm_companion.model.commands import carried_copies
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.several import UnitCommand
from gm_companion.model.commands.units import unit_namer
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.game import Game
from gm_companion.model.integrity import template_faults
from gm_companion.model.names import Namer, fold, read_name
from gm_companion.model.records import Gear, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Holding = Literal["character", "gear", "zones"]
_KEPT_ONCE = ("class", "background", "school")
"""The kinds of gear that a sheet refers to by name, so that a numbered second one would be of no use."""


def kind_of(gear: Gear) -> str:
    """Each game's gear has a `kind`, with values of its own."""
    return getattr(gear, "kind", "")


def blank_gear(game: Game[Any]) -> dict[str, Gear]:
    """A nameless piece of each of the game's kinds."""
    gear_type = next(each for each in get_args(get_type_hints(game.template_type)["gear"]) if each is not NoneType)
    return {kind: gear_type(kind=kind) for kind in get_args(get_type_hints(gear_type)["kind"])}


def kept_once(library: Iterable[Template], entry: Template) -> Template | None:
    """The other entry that is the same class, background or school, if there is one."""
    if entry.gear is None or kind_of(entry.gear) not in _KEPT_ONCE:
        return None
    alike = (other for other in library if other.gear and kind_of(other.gear) == kind_of(entry.gear))
    return next((other for other in alike if fold(other.name) == fold(entry.name) and other.id != entry.id), None)


def _holding(entry: Template) -> Holding:
    if entry.character:
        return "character"
    return "gear" if entry.gear else "zones"


def templates_by_name(scene: Scene, holding: Holding | None = None) -> dict[str, int]:
    """All entries, or only those that hold a character, a piece of gear or a battlefield's zones."""
    return {entry.name: id for id, entry in scene.of(Template).items() if holding in (None, _holding(entry))}


def named(entry: Template, name: str) -> Template:
    """What an entry holds goes by the entry's name."""
    character = replace(entry.character, id=0, home=0, name=name) if entry.character else None
    gear = called(entry.gear, name) if entry.gear else None
    return replace(entry, name=name, character=character, gear=gear)


def shelve(scene: Scene, template: Template, namer: Namer | None = None) -> Template:
    """Saves an entry: a new one if it has no id, and never under another's name."""
    if fault := next(template_faults(template), None):
        raise Refusal(f"This cannot be saved: {fault}.")
    namer = namer or Namer(other.name for other in scene.of(Template).values() if other.id != template.id)
    template = named(template, namer.exact(read_name(template.name)))
    before = scene.get(Template, template.id) if template.id else None  # refuses if it has been deleted
    if before and before.gear and template.gear:
        template = replace(template, gear=as_edited(before.gear, template.gear))
    template = scene.put(template) if before else scene.add(template)
    scene.game.entry_saved(scene, before, template)
    return template


def entry_for_gear(scene: Scene, gear: Gear, over: Template | None) -> Template:
    """A new entry, or one to replace `over`. Changed in more than its name, it no longer counts as published."""
    if over is None:
        return scene.game.template_type(name=gear.name, gear=gear)
    only_renamed = called(gear, over.name) == over.gear
    return scene.game.template_type(id=over.id, name=gear.name, source=over.source if only_renamed else "", gear=gear)


class SaveTemplate(Command, frozen=True):
    template: Template

    def run(self, scene: Scene) -> None:
        from gm_companion.model.abilities.admission import need_playable_if_new  # which launch has no need of

        template = replace(self.template, name=read_name(self.template.name))
        if template.character:
            need_playable_if_new(scene, template.character.sheet.gear)
        if template.gear:
            need_playable_if_new(scene, (template.gear,))
            if other := kept_once(scene.of(Template).values(), template):
                if template.id or replace(template.gear, name=other.name) != other.gear:
                    what = f"{kind_of(template.gear)} called {other.name}"
                    raise Refusal(f"The library has another {what}. Edit that one, or rename this.", field="name")
                template = other
        before = scene.get(Template, template.id).gear if template.id else None
        copies = carried_copies.copies_of(scene, before) if before else {}
        saved = shelve(scene, template)
        scene.say("save-template", what=saved.name)
        if before and saved.gear and saved.gear != before:
            carried_copies.follow(scene, copies, before, saved.gear)
        scene.step.set_title(f"save {saved.name} to the library")


class CopyEntry(Command, frozen=True):
    entry: int

    def run(self, scene: Scene) -> None:
        entry = scene.get(Template, self.entry)
        shelve(scene, replace(entry, id=0))
        scene.step.set_title(f"duplicate {entry.name}")


class SaveUnit(Command, frozen=True):
    """Saves a unit, unhurt, as a new entry or over the one given."""

    backstage: ClassVar[bool] = True
    unit: int
    name: str = ""
    over: int = 0

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        character = scene.characters[unit.character].as_new()
        if self.name:
            name = self.name
        elif self.over:
            name = scene.get(Template, self.over).name
        else:
            name = unit_namer(scene).stem(character.name)
        template = scene.game.template_type(id=self.over, name=name, side=unit.side, character=character)
        SaveTemplate(template).run(scene)


class SaveMap(Command, frozen=True):
    name: str = ""

    def run(self, scene: Scene) -> None:
        need_encounter(scene)
        zones = tuple(replace(zone.fresh(), home=0) for zone in scene.zones.values())
        SaveTemplate(scene.game.template_type(name=self.name or scene.encounter.name, zones=zones)).run(scene)


class UseMap(Command, frozen=True):
    template: int

    def run(self, scene: Scene) -> None:
        template = scene.get(Template, self.template)
        if not template.zones:
            raise Refusal(f"{template.name} is not a battlefield.")
        lay_map(scene, template.zones)
        scene.say("use-map", what=template.name)
        scene.step.set_title(f"lay out {template.name}")


class Equip(UnitCommand, frozen=True):
    backstage: ClassVar[bool] = True
    template: int

    def title(self, whom: str) -> str:
        return f"equip {whom}"

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        template = scene.get(Template, self.template)
        if template.gear is None:
            raise Refusal(f"{template.name} cannot be carried.")
        character = scene.characters[unit.character]
        kept = [item for item in character.sheet.gear if fold(item.name) != fold(template.gear.name)]
        supply = template.gear.supply
        had = counters.left(scene, unit, supply.name) if supply and len(kept) < len(character.sheet.gear) else 0
        scene.put(scene.game.outfitted(scene, character, (*kept, template.gear)))
        counters.restock(scene, unit, (template.gear,))
        if supply:  # more of something that is used up adds to what is left of it
            counters.set_value(scene, scene.characters[unit.character], supply, (had or 0) + supply.full)
        scene.say("equip", unit, what=template.name)
        scene.step.set_title(f"give {scene.name(unit)} {template.name}")


class DeleteEntries(Command, frozen=True):
    entries: tuple[int, ...]

    def run(self, scene: Scene) -> None:
        entries = [scene.get(Template, id) for id in self.entries]
        for entry in entries:
            scene.drop(entry)
        what = entries[0].name if len(entries) == 1 else f"{len(entries)} library entries"
        scene.step.set_title(f"delete {what}")
