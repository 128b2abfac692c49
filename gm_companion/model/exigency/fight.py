"""Exigency's scene: the shared one, with each unit's running numbers at hand."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gm_companion.model import records
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.records import Character, Encounter, Pool, Speciality, Unit
from gm_companion.model.records import PARTY
from gm_companion.model.scene import Scene
from gm_companion.model.terms import Term, Terms, at_least, total

if TYPE_CHECKING:
    from gm_companion.model.exigency.game import Exigency

SAVES: dict[Pool, str] = {"HP": "Resistance", "MP": "Resolve"}


_NOTHING = Repertoire((), (), ())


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

    def repertoire(self, unit: records.Unit) -> Repertoire:
        return _NOTHING

    def bonuses(self, unit: Unit, modifier: str) -> Terms:
        """What its conditions add to one number, which is named as in `rules.MODIFIERS`."""
        return passives.bonuses(self, unit, modifier)

    def most(self, unit: Unit, pool: Pool) -> int:
        return total(sheets.pool_terms(self.character(unit).sheet, pool))

    def left(self, unit: Unit, pool: Pool) -> int:
        return self.most(unit, pool) - self.character(unit).lost.get(pool, 0)

    def reduction_terms(self, unit: Unit, pool: Pool) -> Terms:
        """Armour for the body, Psi Defence for the mind."""
        sheet = self.character(unit).sheet
        if pool == "HP":
            terms = (Term("armour", sheet.armour), *self.bonuses(unit, "armour"))
        else:
            terms = (Term("psi-defence", sheet.psi_reduction), *self.bonuses(unit, "psi-reduction"))
        return at_least(terms, 0)

    def save_terms(self, unit: Unit, save: str) -> Terms:
        value = total(sheets.competency_terms(self.character(unit), self.save(save)))
        return (Term("save", value, save), *self.bonuses(unit, save.lower()))
