"""The GM's own specialities, on their way to another campaign with the sheets that use them."""

from collections.abc import Iterable
from typing import Any

import msgspec

from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import Sheet, Speciality
from gm_companion.model.exigency.specialities import DeclareSpeciality
from gm_companion.model.names import fold


def declarations(fight: Fight, sheets: Iterable[Sheet]) -> list[dict[str, Any]]:
    used: set[str] = set()
    for sheet in sheets:
        used.update(sheet.ranks, sheet.competencies, *((each.speciality, each.opposed_by) for each in sheet.gear))
    return [msgspec.to_builtins(each) for each in fight.declared() if each.name in used]


def declare(fight: Fight, declarations: Iterable[dict[str, Any]]) -> None:
    """One that the campaign already has stays as it is."""
    for each in msgspec.convert(list(declarations), list[Speciality]):
        if fold(each.name) not in map(fold, fight.specialities()):
            DeclareSpeciality(each.name, each.attributes[0]).run(fight)
