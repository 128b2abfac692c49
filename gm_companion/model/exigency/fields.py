"""Exigency's unit keys, and how the numbers behind them are made."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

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
from gm_companion.model.terms import Terms


class _Armour(Whole, frozen=True):
    """A number, or the name of a kind of armour."""

    def read(self, text: str, key: str, scene: Any) -> int | None:
        if fold(text.strip()[:1]).isalpha():
            kinds: Mapping[str, int] = scene.game.rules.armour
            return match(text, kinds, key, key)
        return super().read(text, key, scene)

    def choices(self, scene: Any) -> Sequence[str]:
        return list(scene.game.rules.armour)


def field_name(speciality: str) -> str:
    """The key of its rank, without what would end a key in a typed line."""
    return re.sub(r'["=\s]', "", slug(speciality))


def _entry_field(name: str, label: str, form: Whole, group: str, field: str, entry: str, unset: int | None) -> Field:
    """One entry of a table on the sheet. `unset` is the value that is not stored."""

    def put(fight: Fight, unit: Unit, value: int | None) -> None:
        table = getattr(fight.character(unit).sheet, field) | {entry: value}
        edit_sheet(fight, unit, **{field: {each: own for each, own in table.items() if own != unset}})

    return Field(
        name=name,
        label=label,
        form=form,
        get=lambda fight, unit: getattr(fight.character(unit).sheet, field).get(entry, unset),
        put=put,
        group=group,
    )


def speciality_fields(speciality: Speciality) -> tuple[Field, Field]:
    """Its rank, and the override of its base competency."""
    name, key = speciality.name, field_name(speciality.name)
    ranks, bases = ("saves", "derived") if speciality.save else ("specialities", "competencies")
    label = f"{name} value" if speciality.save else f"{name} base competency"
    return (
        _entry_field(key, name, Whole(0, MOST_RANK), ranks, "ranks", name, 0),
        _entry_field(f"base-{key}", label, Whole(0, optional=True), bases, "competencies", name, None),
    )


def _left_field(pool: Pool) -> Field:
    name = f"{pool.lower()}-left"

    def put(fight: Fight, unit: Unit, left: int) -> None:
        if left > (most := fight.most(unit, pool)):
            raise Refusal(f"{name} cannot be more than the maximum, {most}. Raise {pool.lower()} first.", field=name)
        harm.set_lost(fight, unit, pool, most - left)

    form = Whole(-limits.NUMBER, MOST_POOL)
    return Field(
        name=name,
        label=f"{pool} left",
        form=form,
        get=lambda fight, unit: fight.left(unit, pool),
        put=put,
        group="left",
    )


def _injury_field(attribute: Attribute) -> Field:
    return Field(
        name=f"injured-{attribute.lower()}",
        label=f"{attribute} lost to injury",
        form=Whole(0),
        get=lambda fight, unit: fight.character(unit).injuries.get(attribute, 0),
        put=lambda fight, unit, amount: harm.set_injuries(
            fight, unit, attribute, min(amount, fight.character(unit).sheet.attribute(attribute))
        ),
        group="left",
    )


def _set_initiative(fight: Fight, unit: Unit, initiative: int | None) -> None:
    if initiative is not None and fight.encounter.phase == "setup":
        raise Refusal("Reactions are rolled when the fight starts. Give real dice to start.", field="initiative")
    order.set_initiative(fight, unit, initiative)


def _unit_fields(specialities: Iterable[Speciality]) -> Iterator[Field]:
    for attribute in ATTRIBUTES:
        yield _entry_field(attribute.lower(), attribute, Whole(0), "attributes", "attributes", attribute, AVERAGE)
    for pool in GROUPS:
        yield sheet_field(pool.lower(), pool, Whole(1, MOST_POOL, optional=True), "derived")
    yield sheet_field("armour", "Armour", _Armour(0), "armour")
    yield sheet_field("psi-reduction", "Psi Defence reduction", Whole(0), "armour")
    yield sheet_field("critical-range", "Wider critical range", Whole(0), "criticals")
    yield sheet_field("critical-bonus", "Extra critical bonus", Whole(0), "criticals")
    for speciality in specialities:
        yield from speciality_fields(speciality)
    yield from map(_left_field, GROUPS)
    yield from map(_injury_field, ATTRIBUTES)
    form = Whole(-limits.NUMBER, limits.NUMBER, optional=True)
    yield Field(
        name="initiative",
        label="Reactions roll",
        form=form,
        get=lambda fight, unit: unit.initiative,
        put=_set_initiative,
        group="left",
    )


def unit_fields(rules: Rules, declared: Iterable[Speciality]) -> Mapping[str, Field]:
    fields = {field.name: field for field in _unit_fields((*rules.specialities, *declared))}
    aliases = {full.lower(): short.lower() for short, full in rules.attributes.items()} | {"armor": "armour"}
    return fields | {alias: fields[name] for alias, name in aliases.items()}


def explained(fight: Fight, unit: Unit) -> dict[str, Terms]:
    """By key, the terms of each number as it is now: with injuries, overrides and conditions."""
    character = fight.character(unit)
    terms = {name.lower(): sheets.attribute_terms(character, name) for name in ATTRIBUTES}
    terms |= {pool.lower(): sheets.pool_terms(character.sheet, pool) for pool in GROUPS}
    terms |= {"armour": fight.reduction_terms(unit, "HP"), "psi-reduction": fight.reduction_terms(unit, "MP")}
    for name, speciality in fight.specialities().items():
        bonuses = fight.bonuses(unit, name.lower()) if speciality.save else ()
        terms[f"base-{field_name(name)}"] = sheets.competency_terms(character, speciality) + bonuses
    return terms
