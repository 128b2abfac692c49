"""Adding, correcting and removing units."""

from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from gm_companion.model import conditions, turns
from gm_companion.model.command import Command, Reply, look
from gm_companion.model.commands import party
from gm_companion.model.commands.unit_keys import set_hidden, unit_keys
from gm_companion.model.keys import Key, apply_keys, edit_by_keys
from gm_companion.model.names import Namer, brief, fold, listing, match, read_name, split_number
from gm_companion.model.records import PARTY, Character, Condition, Ends, Gear, Sheet, Template, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.known_names import give_up_names
from gm_companion.model.state import State


def unit_namer(scene: Scene) -> Namer:
    """It knows the names in the scene's encounter, and the numbers that its fight has used up."""
    namer = Namer(scene.characters[unit.character].name for unit in scene.units.values())
    namer.retire(scene.encounter.retired)
    return namer


class Recruiter:
    """Adds units to the scene's encounter under distinct names."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.keys: Mapping[str, Key] = unit_keys(scene)
        characters = [scene.characters[unit.character] for unit in scene.units.values()]
        self.names = unit_namer(scene)
        self.aliases = Namer(character.alias for character in characters if character.alias)

    def add(self, character: Character, unit: Unit, values: Mapping[str, str]) -> Unit:
        scene = self.scene
        party.need_room(scene, 1)
        home = scene.encounter.id
        side = "ally" if home == PARTY else unit.side
        zone = unit.zone if unit.zone in scene.zones else scene.game.starting_zone(scene, side)
        id = scene.add(replace(unit, character=scene.add(character, home).id, side=side, zone=zone), home).id
        apply_keys(scene, self.keys, lambda: scene.units[id], values)
        if alias := scene.characters[scene.units[id].character].alias:
            scene.edit(scene.characters[scene.units[id].character], alias=self.aliases.exact(alias))
        return scene.units[id]

    def add_copies(self, character: Character, unit: Unit, values: Mapping[str, str], copies: int) -> Reply:
        party.need_room(self.scene, copies)
        name = self.names.numbered if copies > 1 else self.names.next
        added = [self.add(replace(character, name=name(character.name)), unit, values) for _ in range(copies)]
        self.announce(added)
        return {"added": [self.scene.name(unit) for unit in added]}

    def announce(self, added: list[Unit]) -> None:
        names = [self.scene.name(unit) for unit in added]
        if len(added) == 1:
            self.scene.say("add", added[0])
        else:
            self.scene.say("add-many", amount=len(added), detail=listing(names, 5))
        self.scene.title = f"add {names[0]}" if len(added) == 1 else f"add {len(added)} units"


class AddUnit(Command, frozen=True):
    """A new unit, blank or copied from a library entry."""

    name: str = ""
    values: dict[str, str] = field(default_factory=dict)
    copies: int = 1
    template: int = 0

    def run(self, scene: Scene) -> Reply:
        character, unit = scene.game.character_type(), scene.game.unit_type()
        if self.template:
            template = scene.get(Template, self.template)
            if template.character is None:
                raise Refusal(f"{template.name} is not a creature.")
            character, unit = (
                replace(template.character, name=template.name),
                replace(unit, side=template.side),
            )
        values = dict(self.values)
        name = read_name(values.pop("name", "") or self.name or character.name)
        if "party" in values and unit_keys(scene)["party"].form.read(values["party"], "party", scene):
            unit = replace(unit, side="ally")
        return Recruiter(scene).add_copies(replace(character, name=name), unit, values, self.copies)


class CopyUnit(Command, frozen=True):
    """Another of the same, unhurt."""

    unit: int
    copies: int = 1

    def run(self, scene: Scene) -> Reply:
        unit = scene.unit(self.unit)
        recruiter = Recruiter(scene)
        character = scene.characters[unit.character].as_new()
        return recruiter.add_copies(character, replace(unit.fresh(), met=False), {}, self.copies)


class SetUnit(Command, frozen=True):
    unit: int
    values: dict[str, str]

    def run(self, scene: Scene) -> None:
        if not self.values:
            raise Refusal("Nothing to set: give a key and a value, such as side=ally.")
        scene.title = f"edit {scene.name(scene.unit(self.unit))}"
        keys = unit_keys(scene)
        detail = edit_by_keys(scene, keys, lambda: scene.units[self.unit], self.values)
        # Filling in a sheet outside a fight is preparation, and no part of the story that the log tells.
        if scene.encounter.phase != "setup" or any(match(name, keys, "key").group == "left" for name in self.values):
            scene.say("correct", scene.units[self.unit], detail=detail)


class SetSheet(Command, frozen=True):
    """Replaces what keys cannot express: gear with its numbers, the portrait, or the whole sheet."""

    unit: int
    gear: tuple[Gear, ...] | None = None
    portrait: str | None = None
    sheet: Sheet | None = None

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        character = scene.characters[unit.character]
        sheet = self.sheet or character.sheet
        if self.gear is not None:
            sheet = replace(sheet, gear=self.gear)
        scene.edit(character, sheet=sheet, portrait=character.portrait if self.portrait is None else self.portrait)
        if scene.encounter.phase != "setup":
            scene.say("correct", unit, detail="sheet" if self.portrait is None else "portrait")
        scene.title = f"edit {character.name}"


class RemoveUnit(Command, frozen=True):
    """Takes a unit out of this encounter. Out of the party itself, it leaves every encounter."""

    unit: int

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        character = scene.characters[unit.character]
        scene.say("remove", unit)
        scene.title = f"remove {character.name}"
        give_up_names(scene, unit)
        if scene.encounter.phase != "setup" and split_number(character.name)[1]:
            scene.edit(scene.encounter, retired=(*scene.encounter.retired, character.name))
        scene.drop(unit)
        if scene.encounter.id == PARTY:
            for appearance in party.appearances(scene, character.id):
                scene.drop(appearance)
                turns.settle(scene)
        if character.home == scene.encounter.id:
            scene.drop(character)


class Hide(Command, frozen=True):
    unit: int
    hidden: bool = True

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        set_hidden(scene, unit, self.hidden)
        verb = "hide" if self.hidden else "reveal"
        scene.say(verb, unit)
        scene.title = f"{verb} {scene.name(unit)}"


class Place(Command, frozen=True):
    """Puts a unit somewhere, at no cost and with no roll."""

    unit: int
    zone: int

    def run(self, scene: Scene) -> None:
        zone = scene.zone(self.zone)
        unit = scene.edit(scene.unit(self.unit), zone=zone.id)
        scene.say("place", unit, what=zone.name)
        scene.title = f"place {scene.name(unit)}"


def names_a_state(state: State, at: int, unit: int, name: str) -> bool:
    """Whether the rules take this name, such as Dead, for a state of the unit and not for a condition."""
    scratch = look(state, at)  # what is done to it is never saved
    return state.game.set_state(scratch, scratch.unit(unit), " ".join(brief(name).split()), True)


def rules_condition(scene: Scene, name: str) -> Condition | None:
    """The one that the rules themselves know by this name, such as Defenseless."""
    return next((each for each in scene.game.conditions if fold(each.name) == fold(name)), None)


def _log_condition(scene: Scene, unit: Unit, name: str, *, on: bool) -> None:
    scene.say("condition-on" if on else "condition-off", unit, what=name)
    scene.title = f"{name} {'on' if on else 'off'} {scene.name(unit)}"


class GiveCondition(Command, frozen=True):
    """Exactly this condition: its name brings nothing with it."""

    unit: int
    condition: Condition

    def run(self, scene: Scene) -> None:
        unit, name = scene.unit(self.unit), read_name(self.condition.name)
        if own := rules_condition(scene, name):
            name = own.name  # the rules look for it in their own capitals
        anchor = scene.unit(self.condition.anchor).id if self.condition.anchor else 0
        conditions.give(scene, unit, replace(self.condition, name=name), anchor)
        _log_condition(scene, unit, name, on=True)


class LiftCondition(Command, frozen=True):
    """The one of exactly this name, even if a state has that name too."""

    unit: int
    name: str

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        if all(each.name != self.name for each in conditions.borne(scene, unit)):
            raise Refusal(f"{scene.name(unit)} does not bear {self.name}.")
        conditions.lift(scene, unit, self.name)
        _log_condition(scene, unit, self.name, on=False)


class SetCondition(Command, frozen=True):
    """A known name brings its modifiers and duration; any other makes a plain condition."""

    unit: int
    name: str
    on: bool = True
    ends: Ends | None = None
    rounds: int = 0
    anchor: int = 0
    modifiers: dict[str, int] = field(default_factory=dict)

    def run(self, scene: Scene) -> None:
        unit = scene.unit(self.unit)
        name = read_name(self.name) if self.on else self.name  # one from outside may have any name, or none
        if not scene.game.set_state(scene, unit, name, self.on):
            name = self._give(scene, unit, name) if self.on else self._lift(scene, unit, name)
        _log_condition(scene, unit, name, on=self.on)

    def _give(self, scene: Scene, unit: Unit, name: str) -> str:
        from difflib import get_close_matches

        known = {fold(known_name): condition for known_name, condition in conditions.known(scene).items()}
        # A slip in the name of one of the game's own would make a condition that does nothing.
        own = [fold(condition.name) for condition in scene.game.conditions]
        near = [each for each in own if len(name) > 2 and each.startswith(fold(name))] or get_close_matches(
            fold(name), own, 1, 0.9
        )
        condition = known.get(fold(name)) or (known[near[0]] if near else Condition(name))
        ends = self.ends or ("rounds" if self.rounds else "breath" if self.anchor else condition.ends)
        condition = replace(
            condition,
            ends=ends,
            rounds=self.rounds or condition.rounds,
            modifiers=condition.modifiers | self.modifiers,
            secret=condition.secret or self.secret,
        )
        conditions.give(scene, unit, condition, scene.unit(self.anchor).id if self.anchor else 0)
        return condition.name

    def _lift(self, scene: Scene, unit: Unit, name: str) -> str:
        borne = {condition.name: condition.name for condition in conditions.borne(scene, unit)}
        name = match(name, borne, f"condition of {scene.name(unit)}")
        conditions.lift(scene, unit, name)
        return name
