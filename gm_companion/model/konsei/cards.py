"""A Konsei unit at a glance, for the GM, for the players and for scripts."""

from typing import Any

from gm_companion.model import conditions
from gm_companion.model.konsei import count, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit, Zone
from gm_companion.model.log import signed
from gm_companion.model.terms import total
from gm_companion.model.views import Card, Column, Meter, health_in_words

COLUMNS = (
    Column("wounds-left", "Wounds", "pips"),
    Column("members-left", "Squad", "number"),
    Column("defense", "Defense", "number"),
    Column("energy-left", "Energy", "number"),
    Column("fate-left", "Fate", "diamonds"),
)
_NONE = Meter(None)
_GUARDS = ((9, "wide open"), (12, "lightly guarded"), (15, "well guarded"))


def card(fight: Fight, unit: Unit) -> Card:
    profile, character = fight.profile(unit), fight.characters[unit.character]
    mob = profile.rank == "mob"
    wounds_left = _NONE if mob else Meter(fight.wounds(unit), profile.wounds, profile.wounds_terms)
    members = Meter(fight.members(unit), profile.size) if profile.size > 1 or mob else _NONE
    guard = () if mob else wounds.defense_terms(fight, unit)
    energy = _NONE if profile.energy is None else Meter(fight.energy(unit), profile.energy, profile.energy_terms)
    fate = (
        Meter(fight.fate(unit), profile.fate_uses, profile.fate_terms)
        if profile.fate_uses or fight.fate(unit)
        else _NONE
    )
    cohesion, lift = fight.cohesion(unit), count.initiative(fight, unit)
    marks = (
        wounds.state_of(fight, unit),
        "Stable" if character.lot == "Stable" else "",
        *map(conditions.label, conditions.borne(fight, unit)),
        unit.stance.name if unit.stance else "",
        *(f"{name} reserved" for name in unit.reserved),
        f"Cohesion {cohesion}" if cohesion is not None and not character.fallen else "",
        f"Initiative {signed(lift)}" if lift else "",
    )
    return Card(
        id=unit.id,
        name=character.name,
        side=unit.side,
        zone=unit.zone,
        standing=not character.fallen,
        caption=character.sheet.character_class.name or profile.rank.title() + " squad" * profile.is_squad,
        members=fight.members(unit) if profile.size > 1 else 0,
        health=members if wounds.by_headcount(fight, unit) and members is not _NONE else wounds_left,
        place=energy,
        conditions=tuple(filter(None, marks)),
        meters=(wounds_left, members, Meter(total(guard), None, guard) if guard else _NONE, energy, fate),
        hidden=unit.hidden,
        portrait=character.portrait,
    )


def _lot(fight: Fight, unit: Unit) -> dict[str, str]:
    return {"Wounds": "fled" if wounds.state_of(fight, unit) == "Fled" else "fallen"}


def facts_in_numbers(fight: Fight, unit: Unit) -> dict[str, str]:
    profile, left, defense = fight.profile(unit), fight.wounds(unit), wounds.defense(fight, unit)
    if not left:
        return _lot(fight, unit)
    if defense is None:
        return {}
    facts = {"Wounds": f"{left}/{profile.wounds}", "Defense": str(defense)}
    return facts | {"Fate": str(fight.fate(unit))} if profile.fate_uses else facts


def facts_in_words(fight: Fight, unit: Unit) -> dict[str, str]:
    profile, left, defense = fight.profile(unit), fight.wounds(unit), wounds.defense(fight, unit)
    if not left:
        return _lot(fight, unit)
    if defense is None:
        return {}
    return {
        "Wounds": health_in_words(left + profile.wounds * (fight.members(unit) - 1), profile.wounds * profile.size),
        "Defense": next((words for most, words in _GUARDS if defense <= most), "all but untouchable"),
    }


def show_unit(fight: Fight, unit: Unit) -> dict[str, Any]:
    profile, state = fight.profile(unit), wounds.state_of(fight, unit)
    return {
        "rank": profile.rank,
        "wounds": None if profile.rank == "mob" and not state else fight.wounds(unit),
        "energy": None if profile.energy is None else fight.energy(unit),
        "fate": fight.fate(unit),
        "members": fight.members(unit),
        "defense": wounds.defense(fight, unit),
        "cohesion": fight.cohesion(unit),
        "stance": unit.stance and unit.stance.name,
        "reserved": unit.reserved,
        "conditions": [state] if state else [],
    }


def zone_caption(zone: Zone) -> str:
    kind = "" if zone.kind == "plain" or zone.kind in zone.name.lower() else zone.kind.title()
    return " · ".join(filter(None, (kind, f"Narrow Path {zone.narrow}" if zone.narrow else "")))
