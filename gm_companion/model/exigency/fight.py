"""Exigency's scene: the shared one, with each unit's running numbers at hand."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.records import Character, Encounter, Pool, Speciality, Unit
from gm_companion.model.parts import bonuses, total
from gm_companion.model.records import PARTY, Condition, Parts
from gm_companion.model.scene import Scene

if TYPE_CHECKING:
    from gm_companion.model.exigency.game import Exigency

SAVES: dict[Pool, str] = {"HP": "Resistance", "MP": "Resolve"}


class Fight(Scene):
    game: "Exigency"
    encounter: Encounter
    units: Mapping[int, Unit]
    characters: Mapping[int, Character]

    def unit(self, id: int) -> Unit:
        super().unit(id)
        return self.units[id]

    def character(self, unit: Unit) -> Character:
        return self.characters[unit.character]

    def declared(self) -> tuple[Speciality, ...]:
        """The GM's own specialities."""
        return self.get(Encounter, PARTY).specialities

    def specialities(self) -> dict[str, Speciality]:
        return self.game.specialities | {speciality.name: speciality for speciality in self.declared()}

    def save(self, name: str) -> Speciality:
        return self.game.specialities.get(name) or self.specialities()[name]

    def effects(self, unit: Unit) -> tuple[Condition, ...]:
        """All that bears on a unit: its conditions, and the hazards of its area."""
        effects = unit.conditions + self.characters[unit.character].conditions
        return effects + self.zones[unit.zone].conditions if unit.zone else effects

    def bonuses(self, unit: Unit, key: str) -> Parts:
        """What its conditions add to one number."""
        return bonuses(self.effects(unit), key)

    def most(self, unit: Unit, pool: Pool) -> int:
        return total(sheets.pool_parts(self.character(unit).sheet, pool))

    def left(self, unit: Unit, pool: Pool) -> int:
        return self.most(unit, pool) - self.character(unit).lost.get(pool, 0)

    def reduction_parts(self, unit: Unit, pool: Pool) -> Parts:
        """Armour for the body, Psi Defence for the mind."""
        sheet = self.character(unit).sheet
        own = ("armour", sheet.armour) if pool == "HP" else ("Psi Defence", sheet.psi_reduction)
        key = "armour" if pool == "HP" else "psi-reduction"
        return sheets.never_negative((own, *self.bonuses(unit, key)))

    def save_parts(self, unit: Unit, save: str) -> Parts:
        value = total(sheets.competency_parts(self.character(unit), self.save(save)))
        return ((save, value), *self.bonuses(unit, save.lower()))
