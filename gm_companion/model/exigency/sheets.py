"""What follows from a character alone. Each number is given as the parts that make it."""

from collections.abc import Mapping

from gm_companion.model.exigency.records import GROUPS, Attribute, Character, Pool, Sheet, Speciality
from gm_companion.model.parts import SET, total
from gm_companion.model.records import Parts


def nonzero(*parts: tuple[str, int]) -> Parts:
    return tuple([part for part in parts if part[1]])


def never_negative(parts: Parts) -> Parts:
    return parts + nonzero(("never below 0", max(0, -total(parts))))


def attribute_parts(character: Character, name: Attribute) -> Parts:
    whole = character.sheet.attribute(name)
    return ((name, whole), *nonzero(("injured", character.attribute(name) - whole)))


def best_attribute(character: Character, speciality: Speciality) -> Attribute:
    return max(speciality.attributes, key=character.attribute)


def competency_parts(character: Character, speciality: Speciality) -> Parts:
    sheet = character.sheet
    if speciality.name in sheet.competencies:
        return ((SET, sheet.competencies[speciality.name]),)
    name = best_attribute(character, speciality)
    value = character.attribute(name)
    return ((f"half of {name} {value}", (value + 1) // 2), *nonzero(("rank", sheet.ranks.get(speciality.name, 0))))


def pool_parts(sheet: Sheet, pool: Pool) -> Parts:
    """From the uninjured attributes, so that one injury does not bring on the next."""
    override = sheet.hp if pool == "HP" else sheet.mp
    if override is not None:
        return ((SET, override),)
    doubled: Attribute = "VIT" if pool == "HP" else "INT"
    best = max(GROUPS[pool], key=sheet.attribute)
    kind = "body" if pool == "HP" else "mind"
    return ((f"twice {doubled}", 2 * sheet.attribute(doubled)), (f"best of the {kind}, {best}", sheet.attribute(best)))


def flags(sheet: Sheet, specialities: Mapping[str, Speciality], highest_rank: int) -> list[str]:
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
    for weapon in sheet.gear:
        unknown = [name for name in (weapon.speciality, weapon.opposed_by) if name not in specialities]
        found += [f"{weapon.name} needs {name}, which is not a speciality in this campaign." for name in unknown]
    return found
