"""The library. What leaves it or enters it is always a copy."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.model.command import Command
from gm_companion.model.commands.encounters import need_encounter
from gm_companion.model.commands.units import unit_namer
from gm_companion.model.commands.zones import lay_map
from gm_companion.model.fields import edit_sheet
from gm_companion.model.integrity import template_faults
from gm_companion.model.names import Namer, read_name
from gm_companion.model.records import Gear, Template
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

Holding = Literal["character", "gear", "zones"]


def _holding(entry: Template) -> Holding:
    if entry.character:
        return "character"
    return "gear" if entry.gear else "zones"


def templates_by_name(scene: Scene, holding: Holding | None = None) -> dict[str, int]:
    """All entries, or only those that hold a character, a piece of gear or a battlefield's zones."""
    return {entry.name: id for id, entry in scene.of(Template).items() if holding in (None, _holding(entry))}


def shelve(scene: Scene, template: Template, namer: Namer | None = None) -> Template:
    """Saves an entry: a new one if it has no id, and never under another's name."""
    if fault := next(template_faults(template), None):
        raise Refusal(f"This cannot be saved: {fault}.")
    namer = namer or Namer(other.name for other in scene.of(Template).values() if other.id != template.id)
    name = namer.exact(read_name(template.name))
    template = replace(template, name=name)
    if template.character:
        template = replace(template, character=replace(template.character, id=0, home=0, name=name))
    if template.gear:
        template = replace(template, gear=replace(template.gear, name=name))
    if template.id:
        scene.get(Template, template.id)  # refuses if it has been deleted
        return scene.put(template)
    return scene.add(template)


def entry_for_gear(scene: Scene, gear: Gear, over: Template | None) -> Template:
    """A new entry, or one to replace `over`. Changed in more than its name, it no longer counts as published."""
    if over is None:
        return scene.game.template_type(name=gear.name, gear=gear)
    only_renamed = replace(gear, name=over.name) == over.gear
    return scene.game.template_type(id=over.id, name=gear.name, source=over.source if only_renamed else "", gear=gear)


class SaveTemplate(Command, frozen=True):
    template: Template

    def run(self, scene: Scene) -> None:
        name = shelve(scene, self.template).name
        scene.say("save-template", what=name)
        scene.step.set_title(f"save {name} to the library")


class SaveUnit(Command, frozen=True):
    """Saves a unit, unhurt, as a new entry or over the one given."""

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


class Equip(Command, frozen=True):
    unit: int
    template: int

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        template = scene.get(Template, self.template)
        if template.gear is None:
            raise Refusal(f"{template.name} cannot be carried.")
        kept = [item for item in scene.characters[unit.character].sheet.gear if item.name != template.gear.name]
        edit_sheet(scene, unit, gear=(*kept, template.gear))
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
