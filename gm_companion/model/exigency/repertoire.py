"""What a sheet's gear gives its unit: abilities under names of their own, counters, and each weapon's attacks."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_companion.model.abilities.records import Ability, AbilityTest, Cost, Formula, Harm, Who, plain_modifiers
from gm_companion.model.abilities.repertoire import Known, Repertoire, named
from gm_companion.model.names import Namer

if TYPE_CHECKING:
    from gm_companion.model.exigency.records import Gear, Sheet, Strike

PSIONIC = "psionic"
MELEE = "Melee"


def as_part_of(gear: "Gear", ability: Ability) -> Ability:
    """It takes from its gear whatever it does not state. Using something that has a quantity uses one up."""
    cost = ability.cost
    if gear.supply and not (ability.lasts or cost.counter):
        cost = replace(cost, counter=gear.supply.name)
    return replace(
        ability,
        name=ability.name or gear.name,
        kind=ability.kind or (PSIONIC if gear.kind == PSIONIC else ""),
        cost=cost,
        tags=tuple(dict.fromkeys((*ability.tags, *gear.tags))),
    )


def abilities_of(gear: "Gear") -> list[Ability]:
    """As they are played. A weapon's own attacks are not among them."""
    return [as_part_of(gear, ability) for ability in gear.abilities]


def harm_of(strike: "Strike", pool: str, tags: tuple[str, ...] = ()) -> Harm:
    return Harm(Formula(strike.dice, strike.sides, strike.bonus, strike.attribute or ""), pool=pool, tags=tags)


def attack_of(weapon: "Gear", strike: "Strike") -> Ability:
    """One of a weapon's actions, as an ability like any other."""
    is_on_an_attribute = weapon.is_rolled_on_an_attribute
    attack = Ability(
        kind=PSIONIC if weapon.mind else "",
        cost=Cost(counter=weapon.ammunition),
        who=Who(reach="melee" if weapon.speciality in (MELEE, "STR") else "far"),
        test=AbilityTest(
            attribute=weapon.speciality if is_on_an_attribute else "",
            modifier=weapon.accuracy,
            against=weapon.opposed_by,
        ),
        skill="" if is_on_an_attribute else weapon.speciality,
        effects=(harm_of(strike, weapon.pool), *weapon.effects),
        modifiers=plain_modifiers(
            {"pierce": strike.pierce, "critical-range": weapon.critical_range, "critical-bonus": weapon.critical_bonus}
        ),
    )
    return as_part_of(weapon, attack)


def repertoire_of(sheet: "Sheet") -> Repertoire:
    """Where two abilities would share a name, one that is used keeps it, since that is the one that is typed."""
    listed = [Known(ability, gear) for gear in sheet.gear for ability in abilities_of(gear)]
    namer = Namer(())
    names = {id(each): namer.exact(each.name) for each in sorted(listed, key=lambda each: each.ability.when != "used")}
    known = [replace(each, ability=named(each.ability, names[id(each)])) for each in listed]
    counters = [counter for gear in sheet.gear for counter in (gear.supply, *gear.counters) if counter]
    return Repertoire(known, (*counters, *sheet.counters), sheet.tags)
