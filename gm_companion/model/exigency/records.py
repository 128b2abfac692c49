"""Exigency's own fields on the shared records."""

from collections.abc import Callable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from gm_companion.model import records
from gm_companion.model.abilities import walking
from gm_companion.model.abilities.records import Conditions, Counter, Effects
from gm_companion.model.abilities.repertoire import Repertoire
from gm_companion.model.exigency.repertoire import repertoire_of
from gm_companion.model.saved import Count, Few, Id, Name, Names, Number, Saved

Attribute = Literal["VIT", "STR", "AGI", "FOC", "WIL", "INT"]
Pool = Literal["HP", "MP"]
Lot = Literal["", "Out of the fight", "Dead"]
"""What the GM has ruled of a character, whatever its attributes say."""
Mode = Literal["single", "double"]
"""The action that an attack takes."""
Kind = Literal["weapon", "equipment", "aspect", "psionic", "stimulant"]
KINDS: dict[Kind, str] = {
    "weapon": "Weapon",
    "equipment": "Equipment",
    "aspect": "Aspect",
    "psionic": "Psionic ability",
    "stimulant": "Stimulant",
}

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
GROUPS: dict[Pool, tuple[Attribute, ...]] = {"HP": ATTRIBUTES[:3], "MP": ATTRIBUTES[3:]}
"""The body and the mind, by the pool that guards each."""
AVERAGE = 2  # an attribute that the sheet does not give
OUT: Lot = "Out of the fight"
DEAD: Lot = "Dead"
MOST_RANK = 99
MOST_DICE = 20
MOST_SIDES = 100
MOST_POOL = 99_999
MOST_SIZE = 999  # of an attribute, armour, piercing, a bonus and the like

Small = Annotated[int, Meta(ge=-MOST_SIZE, le=MOST_SIZE)]
Size = Annotated[int, Meta(ge=0, le=MOST_SIZE)]
Maximum = Annotated[int, Meta(ge=1, le=MOST_POOL)]


class Speciality(Saved, frozen=True):
    name: Name
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1)]  # the best of them counts
    save: bool = False


class Strike(Saved, frozen=True):
    """The damage of one action, such as 1d8 + STR with piercing 3."""

    dice: Annotated[int, Meta(ge=0, le=MOST_DICE)] = 1
    sides: Annotated[int, Meta(ge=1, le=MOST_SIDES)] = 6
    bonus: Number = 0
    attribute: Attribute | None = None
    pierce: Size = 0


class Gear(records.Gear, frozen=True):
    """Anything on a sheet that brings abilities, be it carried or part of the character."""

    law_is_gm_notes: ClassVar[bool] = True
    counter_fields: ClassVar[tuple[str, ...]] = ("ammunition",)
    kind: Kind = "weapon"
    quantity: Size = 0  # of something that is used up, how many come at once
    tags: Names = ()  # that all its abilities have, such as `fire`
    # The rest count only for a weapon.
    speciality: Name = "Melee"
    opposed_by: Name = "Evasion"
    single: Strike = Strike()
    double: Strike | None = None
    mind: bool = False
    accuracy: Small = 0
    critical_range: Size = 0
    critical_bonus: Size = 0
    effects: Effects = ()  # side effects, which a save cancels
    ammunition: Name = ""  # the counter of which each attack spends one

    @property
    def is_weapon(self) -> bool:
        return self.kind == "weapon"

    @property
    def family_name(self) -> str:
        return self.kind

    @property
    def supply(self) -> Counter | None:
        return Counter(self.name, self.quantity, capped=False) if self.quantity else None

    @property
    def is_rolled_on_an_attribute(self) -> bool:
        return self.speciality in ATTRIBUTES

    @property
    def pool(self) -> Pool:
        return "MP" if self.mind else "HP"

    def strikes(self) -> dict[Mode, Strike]:
        """By each action that it has."""
        if not self.is_weapon:
            return {}
        if self.double is None:
            return {"single": self.single}
        return {"single": self.single, "double": self.double}

    def inflicting(self, chosen: Callable[[Conditions], Conditions]) -> Self:
        return replace(super().inflicting(chosen), effects=walking.effects_inflicting(self.effects, chosen))


class Sheet(records.Sheet, frozen=True, dict=True):
    gear: Annotated[tuple[Gear, ...], Few] = ()
    attributes: dict[Attribute, Size] = field(default_factory=dict)
    ranks: dict[Name, Annotated[int, Meta(ge=0, le=MOST_RANK)]] = field(default_factory=dict)
    armour: Size = 0
    psi_reduction: Size = 0
    critical_range: Size = 0
    critical_bonus: Size = 0
    # Overrides of derived values.
    hp: Maximum | None = None
    mp: Maximum | None = None
    competencies: dict[Name, Size] = field(default_factory=dict)

    @cached_property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self)

    def attribute(self, name: Attribute) -> int:
        return self.attributes.get(name, AVERAGE)

    def lists(self, speciality: str) -> bool:
        """Whether it gives a rank or a base competency for this speciality."""
        return speciality in self.ranks or speciality in self.competencies


class Character(records.Character, frozen=True):
    """Harm is kept as what was taken, so that editing a maximum loses none of it."""

    bearing: ClassVar[records.Bearing] = attrgetter("sheet", "fallen", "conditions", "injuries")
    sheet: Sheet = field(default_factory=Sheet)
    lost: dict[Pool, Count] = field(default_factory=dict)
    injuries: dict[Attribute, Size] = field(default_factory=dict)
    lot: Lot = ""

    def attribute(self, name: Attribute) -> int:
        """As it is now, with its injuries."""
        return max(0, self.sheet.attribute(name) - self.injuries.get(name, 0))

    def injured(self, name: Attribute) -> int:
        """The points of this attribute that healing could give back."""
        return self.sheet.attribute(name) - self.attribute(name)

    def sound(self, pool: Pool) -> tuple[Attribute, ...]:
        """The attributes of body or mind that are still above 0."""
        return tuple(name for name in GROUPS[pool] if self.attribute(name))

    def broken(self) -> bool:
        """Whether all three attributes of the body, or of the mind, are at 0."""
        if not self.injuries and all(self.sheet.attributes.values()):  # the usual case, decided quickly
            return False
        return not (self.sound("HP") and self.sound("MP"))

    def rested(self) -> Self:
        """Injuries outlast a rest."""
        if self.lot == DEAD:
            return self
        return replace(self, lost={}, lot="", fallen=self.broken())


class Unit(records.Unit, frozen=True):
    initiative: Number | None = None  # its Reactions roll for this fight
    done: Count = 0  # the last round in which its turn came or went by
    known_initiative: Number | None = None  # the same roll without its secret terms, if it had any
    harmed_by: Id = 0  # who last hurt it, and so has felled it if it goes out. Noted only where a trigger asks
    precedence: Count = 0  # among those with its Reactions roll, once the GM has rearranged them. The higher go first

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        return replace(super().renumbered(ids), harmed_by=ids.get(self.harmed_by, 0))

    def as_known(self) -> Self:
        return self if self.known_initiative is None else replace(self, initiative=self.known_initiative)


class Encounter(records.Encounter, frozen=True):
    specialities: Annotated[tuple[Speciality, ...], Few] = ()  # the GM's own, kept on the party's record

    def fresh(self) -> Self:
        """An injury is still owed when the fight is over."""
        return replace(super().fresh(), specialities=self.specialities, prompts=self.prompts)


class Template(records.Template, frozen=True):
    character: Character | None = None
    gear: Gear | None = None
