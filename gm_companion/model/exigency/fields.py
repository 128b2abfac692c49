"""Exigency's unit fields, and how the numbers behind them are made."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from gm_companion.model import limits
from gm_companion.model.exigency import harm, order, sheets
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import (
    ATTRIBUTES,
    AVERAGE,
    GROUPS,
    MOST_POOL,
    MOST_RANK,
    Attribute,
    Pool,
    Speciality,
    Unit,
)
from gm_companion.model.exigency.rules import Rules
from gm_companion.model.fields import Field, Whole, edit_sheet, sheet_field
from gm_companion.model.names import fold, match, slug
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.terms import Terms

K = TypeVar("K")

UnitField = Field[Fight, Unit]  # called as such, or mypy would not check the lambdas


class _Armour(Whole, frozen=True, kw_only=True):
    """A number, or the name of a kind of armour."""

    kinds: Mapping[str, int]

    def read(self, text: str, name: str, scene: Scene) -> int | None:
        if fold(text.strip()[:1]).isalpha():
            return match(text, self.kinds, name, name)
        return super().read(text, name, scene)

    def choices(self, scene: Scene) -> Sequence[str]:
        return list(self.kinds)


def field_name(speciality: str) -> str:
    """The name of the field for its rank. Quotes, equals signs and spaces would end it in a typed line."""
    return re.sub(r'["=\s]', "", slug(speciality))


def base_field_name(speciality: str) -> str:
    """The name of the field that overrides its base competency."""
    return f"base-{field_name(speciality)}"


def _with_entry(entries: Mapping[K, int], name: K, value: int | None, *, unset: int | None) -> dict[K, int | None]:
    """`unset` is the value that an absent entry has, so it is never stored."""
    return {each: own for each, own in {**entries, name: value}.items() if own != unset}


def _attribute_field(attribute: Attribute) -> UnitField:
    def put(fight: Fight, unit: Unit, value: int) -> None:
        attributes = fight.character(unit).sheet.attributes
        edit_sheet(fight, unit, attributes=_with_entry(attributes, attribute, value, unset=AVERAGE))

    return UnitField(
        name=attribute.lower(),
        label=attribute,
        form=Whole(0),
        get=lambda fight, unit: fight.character(unit).sheet.attribute(attribute),
        put=put,
        group="attributes",
    )


def rank_field(speciality: Speciality) -> UnitField:
    name = speciality.name

    def put(fight: Fight, unit: Unit, rank: int) -> None:
        edit_sheet(fight, unit, ranks=_with_entry(fight.character(unit).sheet.ranks, name, rank, unset=0))

    return UnitField(
        name=field_name(name),
        label=name,
        form=Whole(0, MOST_RANK),
        get=lambda fight, unit: fight.character(unit).sheet.ranks.get(name, 0),
        put=put,
        group="saves" if speciality.save else "specialities",
    )


def base_field(speciality: Speciality) -> UnitField:
    """The GM's override of its base competency."""
    name = speciality.name

    def put(fight: Fight, unit: Unit, base: int | None) -> None:
        competencies = fight.character(unit).sheet.competencies
        edit_sheet(fight, unit, competencies=_with_entry(competencies, name, base, unset=None))

    return UnitField(
        name=base_field_name(name),
        label=f"{name} value" if speciality.save else f"{name} base competency",
        form=Whole(0, optional=True),
        get=lambda fight, unit: fight.character(unit).sheet.competencies.get(name),
        put=put,
        group="derived" if speciality.save else "competencies",
    )


def _left_field(pool: Pool) -> UnitField:
    name = f"{pool.lower()}-left"

    def put(fight: Fight, unit: Unit, left: int) -> None:
        most = fight.most(unit, pool)
        if left > most:
            raise Refusal(f"{name} cannot be more than the maximum, {most}. Raise {pool.lower()} first.", field=name)
        harm.set_lost(fight, unit, pool, most - left)

    return UnitField(
        name=name,
        label=f"{pool} left",
        form=Whole(-limits.NUMBER, MOST_POOL),
        get=lambda fight, unit: fight.left(unit, pool),
        put=put,
        group="left",
    )


def _injury_field(attribute: Attribute) -> UnitField:
    def put(fight: Fight, unit: Unit, lost: int) -> None:
        harm.set_injuries(fight, unit, attribute, min(lost, fight.character(unit).sheet.attribute(attribute)))

    return UnitField(
        name=f"injured-{attribute.lower()}",
        label=f"{attribute} lost to injury",
        form=Whole(0),
        get=lambda fight, unit: fight.character(unit).injuries.get(attribute, 0),
        put=put,
        group="left",
    )


def _set_initiative(fight: Fight, unit: Unit, initiative: int | None) -> None:
    if initiative is not None and fight.encounter.phase == "setup":
        raise Refusal("Reactions are rolled when the fight starts. Give real dice to start.", field="initiative")
    order.set_initiative(fight, unit, initiative)


def _unit_fields(rules: Rules, declared: Iterable[Speciality]) -> Iterator[UnitField]:
    yield from map(_attribute_field, ATTRIBUTES)
    for pool in GROUPS:
        yield sheet_field(pool.lower(), pool, Whole(1, MOST_POOL, optional=True), "derived")
    yield sheet_field("armour", "Armour", _Armour(0, kinds=rules.armour), "armour")
    yield sheet_field("psi-reduction", "Psi Defence reduction", Whole(0), "armour")
    yield sheet_field("critical-range", "Wider critical range", Whole(0), "criticals")
    yield sheet_field("critical-bonus", "Extra critical bonus", Whole(0), "criticals")
    for speciality in (*rules.specialities, *declared):
        yield rank_field(speciality)
        yield base_field(speciality)
    yield from map(_left_field, GROUPS)
    yield from map(_injury_field, ATTRIBUTES)
    yield UnitField(
        name="initiative",
        label="Reactions roll",
        form=Whole(-limits.NUMBER, limits.NUMBER, optional=True),
        get=lambda fight, unit: unit.initiative,
        put=_set_initiative,
        group="left",
    )


def unit_fields(rules: Rules, declared: Iterable[Speciality]) -> Mapping[str, UnitField]:
    fields = {field.name: field for field in _unit_fields(rules, declared)}
    aliases = {full.lower(): short.lower() for short, full in rules.attributes.items()} | {"armor": "armour"}
    return fields | {alias: fields[name] for alias, name in aliases.items()}


def explained(fight: Fight, unit: Unit) -> dict[str, Terms]:
    """By field, the terms of each number as it is now: with injuries, overrides and conditions."""
    character = fight.character(unit)
    terms = {name.lower(): sheets.attribute_terms(character, name) for name in ATTRIBUTES}
    terms |= {pool.lower(): sheets.pool_terms(character.sheet, pool) for pool in GROUPS}
    terms |= {"armour": fight.reduction_terms(unit, "HP"), "psi-reduction": fight.reduction_terms(unit, "MP")}
    for name, speciality in fight.specialities().items():
        bonuses = fight.save_terms(unit, name)[1:] if speciality.save else ()
        terms[base_field_name(name)] = sheets.competency_terms(character, speciality) + bonuses
    return terms
