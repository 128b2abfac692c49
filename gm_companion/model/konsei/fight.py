"""Konsei's scene: the shared one, with each unit's running numbers at hand."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gm_companion.model import records
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.konsei.profile import Profile
from gm_companion.model.konsei.records import Attribute, Character, Encounter, Unit, Zone
from gm_companion.model.scene import Scene

if TYPE_CHECKING:
    from gm_companion.model.konsei.game import Konsei


class Fight(Scene):
    game: "Konsei"
    encounter: Encounter
    units: Mapping[int, Unit]
    wings: Mapping[int, Unit]
    characters: Mapping[int, Character]
    zones: Mapping[int, Zone]

    def unit(self, id: int) -> Unit:
        super().unit(id)  # refuses one that is no longer here
        return self.units[id]

    def zone(self, id: int) -> Zone:
        super().zone(id)
        return self.zones[id]

    def profile(self, unit: Unit) -> Profile:
        return self.game.profile(self.characters[unit.character].sheet, self.rule("evasion"))

    def repertoire(self, unit: records.Unit) -> Repertoire:
        return self.game.profile(self.characters[unit.character].sheet, self.rule("evasion")).repertoire

    def attribute_for(self, unit: Unit, skill: str) -> Attribute:
        """The one that a skill is rolled on, unless the GM picks another for the task."""
        if self.rule("higher-attribute"):
            return self.profile(unit).best_attribute(skill)
        return self.game.rules.usual_attribute(skill)

    # These are asked for at every blow of a forecast, where a comparison is much quicker than `max`.

    def energy(self, unit: Unit) -> int:
        most = self.profile(unit).energy
        return most - unit.energy_spent if most is not None and most > unit.energy_spent else 0

    def fate(self, unit: Unit) -> int:
        left = self.profile(unit).fate_uses - unit.fate_spent
        return left if left > 0 else 0

    def wounds(self, unit: Unit) -> int:
        """What it has left; for a squad, what its next member has. One who stands has at least 1."""
        character = self.characters[unit.character]
        if character.fallen:
            return 0
        left = self.profile(unit).wounds - character.wounds_taken
        return left if left > 1 else 1

    def members(self, unit: Unit) -> int:
        character = self.characters[unit.character]
        return 0 if character.fallen else max(1, self.profile(unit).size - character.members_lost)

    def cohesion(self, unit: Unit) -> int | None:
        if not (self.profile(unit).is_squad and self.rule("cohesion")):
            return None
        return min(self.game.rules.most_cohesion, max(0, self.starting_cohesion(unit) + unit.cohesion_shift))

    def starting_cohesion(self, unit: Unit) -> int:
        """What traits add is fixed as the fight starts, so that it stays when their bearer falls."""
        cohesion = self.rule("starting-cohesion")
        if self.profile(unit).rank == "veteran":
            cohesion += self.game.rules.veteran_cohesion
        if self.encounter.phase == "setup":
            cohesion += passives.bonus(self, unit, "starting-cohesion")
        return cohesion
