"""The names that a campaign already uses, for the editor to complete from. Each is gathered when first asked for."""

from collections.abc import Collection
from functools import cached_property

from gm_companion.model import conditions
from gm_companion.model.abilities.records import Ability, Condition, Counter, Fact, Harm
from gm_companion.model.abilities.scopes import names_of
from gm_companion.model.abilities.vocabulary import HEALING
from gm_companion.model.abilities.walking import all_abilities, conditions_in
from gm_companion.model.records import Character, Gear, Template
from gm_companion.model.scene import Scene


class Suggestions:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.state = scene.state  # that they were gathered from

    @cached_property
    def _characters(self) -> list[Character]:
        entries = self._scene.state.of(Template).values()
        return [*(entry.character for entry in entries if entry.character), *self._scene.characters.values()]

    @cached_property
    def library_gear(self) -> list[Gear]:
        """Its entries, and what only its creatures have."""
        entries = self._scene.state.of(Template).values()
        carried = [gear for entry in entries if entry.character for gear in entry.character.sheet.gear]
        by_name = {gear.name: gear for gear in (*carried, *(entry.gear for entry in entries if entry.gear))}
        return [by_name[name] for name in sorted(by_name) if by_name[name].abilities]

    @cached_property
    def _gear(self) -> list[Gear]:
        stocked = [entry.gear for entry in self._scene.state.of(Template).values() if entry.gear]
        return [*stocked, *(gear for character in self._characters for gear in character.sheet.gear)]

    @cached_property
    def _abilities(self) -> list[Ability]:
        return list(all_abilities(ability for gear in self._gear for ability in gear.abilities))

    @cached_property
    def _conditions(self) -> list[Condition]:
        inflicted = conditions_in(effect for ability in self._abilities for effect in ability.effects)
        return [*conditions.known(self._scene).values(), *inflicted]

    @cached_property
    def tags(self) -> set[str]:
        """Of abilities, of harm and of conditions."""
        harms = [effect for ability in self._abilities for effect in ability.effects if isinstance(effect, Harm)]
        tagged: list[Ability | Harm | Condition] = [*self._abilities, *harms, *self._conditions]
        return {tag for each in tagged for tag in each.tags}

    @cached_property
    def conditions(self) -> set[str]:
        """With their tags, and stances."""
        return {*names_of(self._conditions), *(each.name for each in self._abilities if each.when == "stance")}

    @cached_property
    def zones(self) -> set[str]:
        kinds = self._scene.game.mechanics.vocabulary.zone_kinds.values()
        return {*kinds, *(zone.name for zone in self._scene.zones.values())}

    @cached_property
    def counters(self) -> set[str]:
        """Those of the party, of any sheet or gear, and those that every unit has."""
        scene = self._scene
        listed = [scene.campaign.counters, *(each.sheet.counters for each in self._characters)]
        listed += [gear.counters for gear in self._gear]
        supplies = [gear.supply for gear in self._gear if gear.supply]
        return {counter.name for counters in (*listed, supplies, self._of_a_blank_unit()) for counter in counters}

    @cached_property
    def common_counters(self) -> set[str]:
        """Those that a unit can spend whatever its gear."""
        return {counter.name for counter in (*self._scene.campaign.counters, *self._of_a_blank_unit())}

    def _of_a_blank_unit(self) -> Collection[Counter]:
        scene = self._scene.copy()
        character = scene.add(scene.game.character_type(), home=scene.encounter.id)
        return scene.repertoire(scene.game.unit_type(character=character.id)).counters.values()

    def for_fact(self, fact: Fact) -> Collection[str]:
        """What a clause about this fact might name, where it is not held to the game's own words."""
        match fact:
            case "tag":
                named = {name for gear in self._gear for name in (gear.name, gear.family_name)}
                return {"melee", "ranged", HEALING, *self.tags, *named, *(each.name for each in self._abilities)}
            case "is":
                return {name for each in self._characters for name in (each.name, *each.sheet.tags)}
            case "stands-in":
                return {*self.zones, *names_of(conditions.known(self._scene, terrain=True).values())}
            case "has":
                return self.counters
        return self.conditions
