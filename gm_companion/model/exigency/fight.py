"""Exigency's scene: the shared one, with each unit's running numbers at hand."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.abilities.records import Play
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.exigency import sheets
from gm_companion.model.exigency.records import Character, Encounter, Pool, Speciality, Unit
from gm_companion.model.records import PARTY
from gm_companion.model.scene import Scene
from gm_companion.model.terms import Term, Terms, at_least, total

if TYPE_CHECKING:
    from gm_companion.model.exigency.game import Exigency

SAVES: dict[Pool, str] = {"HP": "Resistance", "MP": "Resolve"}


class Landed(Struct, frozen=True, kw_only=True):
    """What came of one blow."""

    play: Play | None
    target: int
    taken: int
    resisted: bool | None  # None where there was no save to make
    injuries: int


class Fight(Scene):
    game: "Exigency"
    encounter: Encounter
    units: Mapping[int, Unit]
    characters: Mapping[int, Character]

    @cached_property
    def landed(self) -> list[Landed]:
        """The blows of this step so far, from which an ability learns who has saved against it."""
        return []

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
        return self.characters[unit.character].sheet.repertoire

    def bonuses(self, unit: Unit, modifier: str, occasion: Occasion = NO_OCCASION) -> Terms:
        """What its conditions and gear add to one number, which is named as in `rules.MODIFIERS`."""
        return passives.bonuses(self, unit, modifier, occasion)

    def most(self, unit: Unit, pool: Pool) -> int:
        most: int | None = self.derived.get((pool, unit.character))
        if most is None:
            most = self.derived[pool, unit.character] = total(sheets.pool_terms(self.character(unit).sheet, pool))
        return most

    def left(self, unit: Unit, pool: Pool) -> int:
        return self.most(unit, pool) - self.character(unit).lost.get(pool, 0)

    def reduction_terms(self, unit: Unit, pool: Pool, blow: Occasion = NO_OCCASION) -> Terms:
        """Armour for the body, Psi Defence for the mind."""
        sheet = self.character(unit).sheet
        if pool == "HP":
            terms = (Term("armour", sheet.armour), *self.bonuses(unit, "armour", blow))
        else:
            terms = (Term("psi-defence", sheet.psi_reduction), *self.bonuses(unit, "psi-reduction", blow))
        return at_least(terms, 0)

    def save_occasion(self, unit: Unit, save: str, occasion: Occasion = NO_OCCASION) -> Occasion:
        attribute = sheets.best_attribute(self.character(unit), self.save(save))
        return replace(occasion, kinds=(*occasion.kinds, "save"), skills=(save,), attribute=attribute)

    def save_terms(self, unit: Unit, save: str, occasion: Occasion = NO_OCCASION) -> Terms:
        value = total(sheets.competency_terms(self.character(unit), self.save(save)))
        return (Term("save", value, save), *self.bonuses(unit, save.lower(), self.save_occasion(unit, save, occasion)))
