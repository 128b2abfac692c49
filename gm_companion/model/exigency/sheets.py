"""What follows from a character alone. Each number is given as the terms that make it."""

from collections.abc import Mapping

from gm_companion.model.abilities import walking
from gm_companion.model.exigency.records import ATTRIBUTES, GROUPS, Attribute, Character, Gear, Pool, Sheet, Speciality
from gm_companion.model.terms import Term, Terms, at_least, nonzero


def attribute_terms(character: Character, name: Attribute) -> Terms:
    return (
        Term("attribute", character.sheet.attribute(name), name),
        *nonzero(Term("injured", -character.injured(name))),
    )


def best_attribute(character: Character, speciality: Speciality) -> Attribute:
    return max(speciality.attributes, key=character.attribute)


def competency_terms(character: Character, speciality: Speciality) -> Terms:
    sheet = character.sheet
    if speciality.name in sheet.competencies:
        return (Term("set", sheet.competencies[speciality.name]),)
    name = best_attribute(character, speciality)
    value = character.attribute(name)
    half = Term("half", (value + 1) // 2, name, number=value)
    return (half, *nonzero(Term("rank", sheet.ranks.get(speciality.name, 0))))


def pool_terms(sheet: Sheet, pool: Pool) -> Terms:
    """From the uninjured attributes, so that one injury does not bring on the next."""
    override = sheet.hp if pool == "HP" else sheet.mp
    if override is not None:
        return (Term("set", override),)
    doubled: Attribute = "VIT" if pool == "HP" else "INT"
    best = max(GROUPS[pool], key=sheet.attribute)
    terms = (
        Term("twice", 2 * sheet.attribute(doubled), doubled),
        Term("best-of-body" if pool == "HP" else "best-of-mind", sheet.attribute(best), best),
    )
    what = f"most-{pool.lower()}"
    of_gear = nonzero(*(Term("gear", trait.amount(what), trait.name) for trait in sheet.repertoire.traits))
    return at_least(terms + of_gear, 0)


def rolled_by(gear: Gear) -> list[str]:
    """The specialities and saves that it has its user or a target roll."""
    names = [gear.speciality, gear.opposed_by] if gear.is_weapon else []
    carried = [ability for each in walking.conditions_in(gear.effects) for ability in each.abilities]
    for ability in walking.all_abilities((*gear.abilities, *carried)):
        if ability.test:
            names += (ability.skill, ability.test.against)
    return [name for name in dict.fromkeys(names) if name and name not in ATTRIBUTES]


def flags(sheet: Sheet, specialities: Mapping[str, Speciality], highest_rank: int) -> list[str]:
    """The limits that this sheet breaks."""
    found = []
    for name, rank in sheet.ranks.items():
        if name not in specialities:
            found.append(f"{name} is not a speciality in this campaign.")
            continue
        attribute = max(specialities[name].attributes, key=sheet.attribute)
        if rank > sheet.attribute(attribute):
            found.append(f"{name} {rank} is above its attribute, {attribute} {sheet.attribute(attribute)}.")
        if rank > highest_rank:
            found.append(f"{name} {rank} is above the highest rank, {highest_rank}.")
    for gear in sheet.gear:
        unknown = [name for name in rolled_by(gear) if name not in specialities]
        found += [f"{gear.name} needs {name}, which is not a speciality in this campaign." for name in unknown]
    return found
