"""An Exigency unit at a glance, for the GM, for the players and for scripts."""

from gm_companion.model import conditions
from gm_companion.model.exigency import harm, sheets
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, GROUPS, Pool, Unit
from gm_companion.model.log import signed
from gm_companion.model.terms import total
from gm_companion.model.views import Card, Column, Meter, health_in_words

_REDUCTIONS: dict[Pool, str] = {"HP": "Armour", "MP": "Psi Defence"}

COLUMNS = (
    Column("hp-left", "HP", "bar"),
    Column("mp-left", "MP", "bar"),
    Column("armour", _REDUCTIONS["HP"], "number"),
    Column("psi-reduction", _REDUCTIONS["MP"], "number"),
)


def _pool(fight: Fight, unit: Unit, pool: Pool) -> Meter:
    character = fight.character(unit)
    terms = sheets.pool_terms(character.sheet, pool)
    most = total(terms)
    return Meter(most - character.lost.get(pool, 0), most, terms)


def _reduction(fight: Fight, unit: Unit, pool: Pool) -> Meter:
    terms = fight.reduction_terms(unit, pool)
    return Meter(total(terms), None, terms)


def card(fight: Fight, unit: Unit) -> Card:
    character = fight.character(unit)
    health = _pool(fight, unit, "HP")
    marks = (
        harm.state_of(character),
        *map(conditions.label, conditions.borne(fight, unit)),
        *(f"{name} {signed(-character.injuries[name])}" for name in ATTRIBUTES if name in character.injuries),
    )
    return Card(
        id=unit.id,
        name=character.name,
        side=unit.side,
        zone=unit.zone,
        standing=not character.fallen,
        caption=next(iter(fight.weapons(unit)), ""),
        members=0,
        health=health,
        place=Meter(unit.initiative),
        conditions=tuple(filter(None, marks)),
        meters=(health, _pool(fight, unit, "MP"), _reduction(fight, unit, "HP"), _reduction(fight, unit, "MP")),
        hidden=unit.hidden,
        portrait=character.portrait,
    )


def facts_in_words(fight: Fight, unit: Unit) -> dict[str, str]:
    if not fight.standing(unit):
        return {"State": "out of the fight"}
    return {pool: health_in_words(fight.left(unit, pool), fight.most(unit, pool)) for pool in GROUPS}


def facts_in_numbers(fight: Fight, unit: Unit) -> dict[str, str]:
    if not fight.standing(unit):
        return facts_in_words(fight, unit)
    facts: dict[str, str] = {}
    for pool in GROUPS:
        facts[pool] = f"{fight.left(unit, pool)}/{fight.most(unit, pool)}".replace("-", "−")
    lost = fight.character(unit).injuries
    injuries = [f"{name} −{lost[name]}" for name in ATTRIBUTES if lost.get(name)]
    if injuries:
        facts["Injured"] = ", ".join(injuries)
    for pool, label in _REDUCTIONS.items():
        if reduction := total(fight.reduction_terms(unit, pool)):
            facts[label] = str(reduction)
    return facts


def show_unit(fight: Fight, unit: Unit) -> dict[str, object]:
    character = fight.character(unit)
    state = harm.state_of(character)
    return {
        "hp": fight.left(unit, "HP"),
        "mp": fight.left(unit, "MP"),
        "armour": total(fight.reduction_terms(unit, "HP")),
        "initiative": unit.initiative,
        **{name.lower(): character.attribute(name) for name in ATTRIBUTES},
        "conditions": [state] if state else [],
    }
