"""The Lull between rounds: what lapses as it begins, and what falls due as it ends."""

from msgspec import Struct

from gm_companion.model import conditions, turns
from gm_companion.model.konsei import wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit
from gm_companion.model.terms import bonuses


class Due(Struct, frozen=True):
    """Something that will happen to a unit as the Lull ends."""

    unit: int
    cause: str
    wounds: int = 0  # below 0 it heals; at 0, `cause` is a condition that runs out


def takes_breaths(fight: Fight, unit: Unit | None) -> bool:
    return unit is not None and fight.standing(unit) and bool(fight.profile(unit).energy)


def begin(fight: Fight) -> None:
    fight.edit(
        fight.encounter,
        phase="lull",
        active=0,
        seen_active=0,
        seen_round=fight.encounter.round,
        spent=0,
        ordered=(),
        began=None,
        seen_began=None,
        known_began=None,
    )
    fight.say("lull")
    for unit in [unit for unit in fight.units.values() if unit.reserved]:
        fight.edit(unit, reserved=())
    conditions.round_closes(fight, lambda id: takes_breaths(fight, fight.units.get(id)))
    if fight.rule("defenseless-until-lull"):
        conditions.expire(fight, wounds.is_defenseless)


def due(fight: Fight) -> list[Due]:
    found = []
    for unit in fight.units.values():
        if fight.standing(unit):
            found += [Due(unit.id, harm.name, harm.value) for harm in bonuses(fight.effects(unit), "lull-wounds")]
            found += [Due(unit.id, each.name) for each in unit.conditions if conditions.runs_out(each)]
    return found


def would_fell(fight: Fight, item: Due) -> bool:
    """Whether this harm alone takes the last Wound of the unit's last member."""
    unit = fight.units[item.unit]
    return item.wounds >= fight.wounds(unit) and fight.members(unit) == 1


def end(fight: Fight) -> None:
    fight.edit(fight.encounter, prompts=tuple(each for each in fight.encounter.prompts if each.kind != "overload"))
    for item in due(fight):
        unit = fight.units[item.unit]
        if item.wounds > 0:
            wounds.wound(fight, unit, item.wounds, item.cause)
        elif item.wounds < 0 and fight.standing(unit):
            wounds.heal(fight, unit, -item.wounds)
    turns.begin_round(fight)
    for unit in list(fight.units.values()):
        if unit.energy_spent or unit.energy_owed:
            fight.edit(unit, energy_spent=unit.energy_owed, energy_owed=0)
