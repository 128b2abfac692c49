"""Adding, correcting and removing units."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from gm_companion.model import turns
from gm_companion.model.abilities import counters
from gm_companion.model.abilities.records import Amount
from gm_companion.model.command import Command, Reply
from gm_companion.model.commands import party
from gm_companion.model.commands.rolled_amounts import rolled
from gm_companion.model.commands.several import UnitCommand, whom_in_words
from gm_companion.model.commands.unit_fields import put_in_zone, unit_fields
from gm_companion.model.events import adding, cues, wings
from gm_companion.model.fields import Field, apply_fields, edit_by_fields
from gm_companion.model.messages import listed
from gm_companion.model.names import Namer, match, read_name, split_number
from gm_companion.model.namesakes import remember_counts, without_count
from gm_companion.model.records import PARTY, Character, Gear, Sheet, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import before_losing_name, introduce_added


def unit_namer(scene: Scene) -> Namer:
    """It knows the names in the scene's encounter, and the numbers that its fight has used up."""
    namer = Namer(scene.characters[unit.character].name for unit in scene.everyone.values())
    namer.retire(scene.encounter.retired)
    return namer


class Recruiter:
    """Adds units to the scene's encounter under distinct names."""

    def __init__(self, scene: Scene, copied: Unit | None = None) -> None:
        self.scene = scene
        self.copied = copied
        self.added: list[Unit] = []  # by `add_copies`
        self.fields: Mapping[str, Field] = unit_fields(scene)
        characters = [scene.characters[unit.character] for unit in scene.everyone.values()]
        self.names = unit_namer(scene)
        self.aliases = Namer(character.alias for character in characters if character.alias)

    def add(self, character: Character, unit: Unit, values: Mapping[str, str]) -> Unit:
        scene = self.scene
        party.need_room(scene, 1)
        home = scene.encounter.id
        if home == PARTY:
            unit = wings.on_stage(unit)
        side = "ally" if home == PARTY else unit.side
        zone = unit.zone if unit.zone in scene.zones else scene.game.starting_zone(scene, side)
        character = scene.add(character, home)
        id = scene.add(replace(unit, character=character.id, side=side, zone=zone), home).id
        scene.put(scene.game.outfitted(scene, character, character.sheet.gear))
        apply_fields(scene, self.fields, lambda: scene.units[id], values)
        character = scene.characters[scene.units[id].character]
        if character.alias:
            scene.edit(character, alias=self.aliases.exact(character.alias))
        return scene.units[id]

    def add_copies(self, character: Character, unit: Unit, values: Mapping[str, str], amount: Amount) -> Reply:
        copies = rolled(self.scene, amount, f"copies of {character.name}")
        party.need_room(self.scene, copies)
        name_for = self.names.numbered if copies > 1 else self.names.next
        added = [self.add(replace(character, name=name_for(character.name)), unit, values) for _ in range(copies)]
        self.announce(added)
        self.added += added
        return {"added": [self.scene.name(unit) for unit in added]}

    def announce(self, added: list[Unit], known: Mapping[int, str] | None = None) -> None:
        """`known` has the players' names that any of them bring along, by unit."""
        introduce_added(self.scene, added, self.names, self.aliases, copied=self.copied, known=known)
        names = [self.scene.name(unit) for unit in added]
        if len(added) == 1:
            self.scene.say("add", added[0])
            self.scene.step.set_title(f"add {names[0]}")
        else:
            self.scene.say("add-many", amount=len(added), message=listed(names, 5))
            self.scene.step.set_title(f"add {len(added)} units")


class AddUnit(Command, frozen=True):
    """A new unit, blank or copied from a library entry."""

    backstage: ClassVar[bool] = True
    name: str = ""
    values: dict[str, str] = field(default_factory=dict)
    copies: Amount = 1
    template: int = 0

    def run(self, scene: Scene) -> Reply:
        character = scene.game.character_type()
        unit = scene.game.unit_type()
        if self.template:
            template = scene.get(Template, self.template)
            if template.character is None:
                raise Refusal(f"{template.name} is not a creature.")
            character = replace(template.character, name=template.name)
            unit = replace(unit, side=template.side)
        values = dict(self.values)
        name = read_name(values.pop("name", "") or self.name or character.name)
        if "party" in values and unit_fields(scene)["party"].form.read(values["party"], "party", scene):
            unit = replace(unit, side="ally")
        return Recruiter(scene).add_copies(replace(character, name=name), unit, values, self.copies)


def _as_a_copy(scene: Scene, unit: Unit) -> tuple[Character, Unit]:
    character = scene.characters[unit.character].as_new()
    name, alias = without_count(scene, character.name), without_count(scene, character.alias)
    return replace(character, name=name, alias=alias), replace(unit.fresh(), met=False, left_as=0)


def _copy_forms(scene: Scene, unit: Unit, copies: Sequence[Unit]) -> None:
    """With the events in which its own harm brings them on."""
    for form in wings.forms_of(scene, unit.id):
        character, blank = _as_a_copy(scene, form)
        recruiter = Recruiter(scene, copied=form)
        added = [
            recruiter.add(
                replace(character, name=recruiter.names.next(character.name)), replace(blank, form_of=copy.id), {}
            )
            for copy in copies
        ]
        introduce_added(scene, added, recruiter.names, recruiter.aliases, copied=form, known=None)
    for event in scene.encounter.events:
        if event.cue.is_about_harm and event.changes_form == event.cue.unit == unit.id and not event.is_over:
            for copy in copies:
                own = replace(event, cue=replace(event.cue, unit=copy.id), changes_form=copy.id, arrivals=())
                adding.add_event(scene, own.as_prepared())


def _join_its_wave(scene: Scene, unit: Unit, copies: Sequence[Unit]) -> None:
    for event in scene.encounter.events:
        if unit.id in event.arrivals:
            cues.put(scene, replace(event, arrivals=(*event.arrivals, *(copy.id for copy in copies))))


class CopyUnit(Command, frozen=True):
    """Another of the same, unhurt. It arrives as the first does, and has the forms that the first has yet to take."""

    backstage: ClassVar[bool] = True
    unit: int
    copies: Amount = 1

    def run(self, scene: Scene) -> Reply:
        unit = scene.unit(self.unit)
        recruiter = Recruiter(scene, copied=unit)
        reply = recruiter.add_copies(*_as_a_copy(scene, unit), {}, self.copies)
        _copy_forms(scene, unit, recruiter.added)
        _join_its_wave(scene, unit, recruiter.added)
        return reply


class SetUnit(UnitCommand, frozen=True):
    backstage: ClassVar[bool] = True
    values: dict[str, str]

    def title(self, whom: str) -> str:
        return f"edit {whom}"

    def run(self, scene: Scene) -> None:
        if not self.values:
            raise Refusal("Nothing to set: give a key and a value, such as side=ally.")
        scene.step.set_title(self.title(scene.name(scene.unit(self.unit))))
        fields = unit_fields(scene)
        edits = edit_by_fields(scene, fields, lambda: scene.units[self.unit], self.values, event="correct")
        # Filling in a sheet outside a fight is preparation, which the log does not tell of.
        changes_a_pool = any(match(name, fields, "key").group == "left" for name in self.values)
        if scene.encounter.phase != "setup" or changes_a_pool:
            scene.say("correct", scene.units[self.unit], edits=edits)


class SetSheet(Command, frozen=True):
    """Replaces what fields cannot express: gear with its numbers, the portrait, or the whole sheet."""

    backstage: ClassVar[bool] = True
    unit: int
    gear: tuple[Gear, ...] | None = None
    portrait: str | None = None
    sheet: Sheet | None = None

    def run(self, scene: Scene) -> None:
        from gm_companion.model.abilities.admission import need_playable_if_new  # which launch has no need of

        unit = scene.unit(self.unit)
        character = scene.characters[unit.character]
        need_playable_if_new(scene, self.gear or (self.sheet or character.sheet).gear)
        portrait = character.portrait if self.portrait is None else self.portrait
        character = scene.edit(character, sheet=self.sheet or character.sheet, portrait=portrait)
        if self.gear is not None:
            scene.put(scene.game.outfitted(scene, *counters.follow_edits(character, self.gear)))
        if scene.encounter.phase != "setup":
            scene.say("correct-sheet" if self.portrait is None else "correct-portrait", unit)
        scene.step.set_title(f"edit {character.name}")


class RemoveUnit(UnitCommand, frozen=True):
    """Takes a unit out of this encounter. Out of the party itself, it leaves every encounter."""

    backstage: ClassVar[bool] = True

    def title(self, whom: str) -> str:
        return f"remove {whom}"

    def run(self, scene: Scene) -> None:
        self.run_on_all(scene, [scene.unit(self.unit)])

    def run_on_all(self, scene: Scene, units: Sequence[Unit]) -> list[Reply]:
        """The names of those who stay are worked out once, however many go. The forms that one has left go with it."""
        scene.step.set_title(self.title(whom_in_words(scene, units)))
        replies: list[Reply] = [{} for _ in units]
        going = {unit.id for unit in units}
        past = [
            form for form in scene.wings.values() if form.is_past and form.form_of in going and form.id not in going
        ]
        units = [*units, *past]
        characters = [scene.characters[unit.character] for unit in units]
        for unit in units:
            scene.say("remove", unit)
        remember_counts(scene, *(name for character in characters for name in (character.name, character.alias)))
        before_losing_name(scene, *units, removed=True)
        if scene.encounter.phase != "setup":
            numbered = [character.name for character in characters if split_number(character.name)[1]]
            scene.edit(scene.encounter, retired=(*scene.encounter.retired, *numbered))
        for unit, character in zip(units, characters, strict=True):
            scene.drop(unit)
            if scene.encounter.id == PARTY:
                for appearance in party.appearances(scene, character.id):
                    scene.drop(appearance)
                    turns.settle(scene)
            if character.home == scene.encounter.id:
                scene.drop(character)
        return replies


class Hide(UnitCommand, frozen=True):
    backstage: ClassVar[bool] = True
    hidden: bool = True

    def title(self, whom: str) -> str:
        return f"hide {whom}" if self.hidden else f"reveal {whom}"

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        wings.hide(scene, unit, hidden=self.hidden)
        scene.say("hide" if self.hidden else "reveal", unit)
        scene.step.set_title(self.title(scene.name(unit)))


class Place(UnitCommand, frozen=True):
    """Puts a unit somewhere, at no cost and with no roll."""

    backstage: ClassVar[bool] = True
    zone: int

    def title(self, whom: str) -> str:
        return f"place {whom}"

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        unit = put_in_zone(scene, scene.unit(self.unit), zone.id)
        scene.say("place", unit, what=zone.name)
        scene.step.set_title(self.title(scene.name(unit)))


class WriteUnitNotes(Command, frozen=True):
    """It is not logged, or typing would flood the log."""

    backstage: ClassVar[bool] = True
    unit: int
    field: str
    text: str

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        apply_fields(scene, unit_fields(scene), lambda: unit, {self.field: self.text})
        scene.step.set_title(f"write about {scene.name(unit)}")
