"""The GM's own specialities, on their way to another campaign with the sheets that use them."""

from collections.abc import Iterable
from typing import Any

import msgspec

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Sheet, Speciality
from gm_companion.model.exigency.sheets import rolled_by
from gm_companion.model.exigency.specialities import add_specialities
from gm_companion.model.names import fold, read_name


def declarations(fight: Fight, sheets: Iterable[Sheet]) -> list[dict[str, Any]]:
    used: set[str] = set()
    for sheet in sheets:
        used.update(sheet.ranks, sheet.competencies)
        for gear in sheet.gear:
            used.update(rolled_by(gear))
    return [msgspec.to_builtins(each) for each in fight.declared() if each.name in used]


def declare(fight: Fight, declarations: Iterable[dict[str, Any]]) -> None:
    """One that the campaign already has stays as it is."""
    known = set(map(fold, fight.specialities()))
    new = []
    for each in msgspec.convert(list(declarations), list[Speciality]):
        name = read_name(each.name)
        if fold(name) not in known:
            known.add(fold(name))
            new.append(Speciality(name, each.attributes[:1]))
    if new:
        add_specialities(fight, new)
