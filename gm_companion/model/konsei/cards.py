"""A Konsei unit at a glance, for the GM, for the players and for scripts."""

from typing import Any

from gm_companion.model import conditions
from gm_companion.model.konsei import armour, count, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import begun_maneuver
from gm_companion.model.konsei.profile import Profile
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
# What the players are told of an enemy's Defense, up to each value.
_GUARDS = ((9, "wide open"), (12, "lightly guarded"), (15, "well guarded"))


def _marks(fight: Fight, unit: Unit) -> tuple[str, ...]:
    """All that the GM sees listed as its conditions."""
    character = fight.characters[unit.character]
    marks: list[str] = []
    if character.fallen:
        marks.append("About to fall" if unit.id in fight.encounter.falling else wounds.state_of(fight, unit))
    elif unit.hangs_on:
        marks.append("About to fall")
    if character.lot == "Stable":
        marks.append("Stable")
    marks += map(conditions.label, conditions.borne(fight, unit))
    if unit.stance:
        marks.append(f"{unit.stance.name} begun" if begun_maneuver(fight, unit) else unit.stance.name)
    marks += [f"{name} reserved" for name in unit.reserved]
    cohesion = fight.cohesion(unit)
    if cohesion is not None and not character.fallen:
        marks.append(f"Cohesion {cohesion}")
    if initiative := count.initiative(fight, unit):
        marks.append(f"Initiative {signed(initiative)}")
    return tuple(filter(None, marks))


def _caption(profile: Profile) -> str:
    if profile.sheet.character_class.name:
        return profile.sheet.character_class.name
    return f"{profile.rank.title()} squad" if profile.is_squad else profile.rank.title()


def card(fight: Fight, unit: Unit) -> Card:
    profile = fight.profile(unit)
    character = fight.characters[unit.character]
    wounds_left = members = defense = energy = fate = _NONE
    if profile.rank != "mob":
        wounds_left = Meter(fight.wounds(unit), profile.wounds, profile.wounds_terms)
        terms = armour.defense_terms(fight, unit)
        defense = Meter(total(terms), None, terms)
    if profile.size > 1 or profile.rank == "mob":
        members = Meter(fight.members(unit), profile.size)
    if profile.energy is not None:
        energy = Meter(fight.energy(unit), profile.energy, profile.energy_terms)
    if profile.fate_uses or fight.fate(unit):
        fate = Meter(fight.fate(unit), profile.fate_uses, profile.fate_terms)
    return Card(
        id=unit.id,
        name=character.name,
        side=unit.side,
        zone=unit.zone,
        standing=not character.fallen,
        caption=_caption(profile),
        members=fight.members(unit) if profile.size > 1 else 0,
        health=members if members is not _NONE and profile.by_headcount else wounds_left,
        place=energy,
        conditions=_marks(fight, unit),
        meters=(wounds_left, members, defense, energy, fate),
        hidden=unit.hidden,
        portrait=character.portrait,
    )


def _facts_of_the_fallen(fight: Fight, unit: Unit) -> dict[str, str]:
    return {"Wounds": "fled" if wounds.state_of(fight, unit) == "Fled" else "fallen"}


def facts_in_numbers(fight: Fight, unit: Unit) -> dict[str, str]:
    profile = fight.profile(unit)
    defense = armour.defense(fight, unit)
    if not fight.standing(unit):
        return _facts_of_the_fallen(fight, unit)
    if defense is None:
        return {}
    facts = {"Wounds": f"{fight.wounds(unit)}/{profile.wounds}", "Defense": str(defense)}
    if profile.fate_uses:
        facts["Fate"] = str(fight.fate(unit))
    return facts


def facts_in_words(fight: Fight, unit: Unit) -> dict[str, str]:
    profile = fight.profile(unit)
    defense = armour.defense(fight, unit)
    if not fight.standing(unit):
        return _facts_of_the_fallen(fight, unit)
    if defense is None:
        return {}
    return {
        "Wounds": health_in_words(wounds.left_in_all(fight, unit), profile.wounds * profile.size),
        "Defense": next((words for most, words in _GUARDS if defense <= most), "all but untouchable"),
    }


def show_unit(fight: Fight, unit: Unit) -> dict[str, Any]:
    profile = fight.profile(unit)
    state = wounds.state_of(fight, unit)
    return {
        "rank": profile.rank,
        "wounds": None if profile.rank == "mob" and not state else fight.wounds(unit),
        "energy": None if profile.energy is None else fight.energy(unit),
        "fate": fight.fate(unit),
        "members": fight.members(unit),
        "defense": armour.defense(fight, unit),
        "cohesion": fight.cohesion(unit),
        "stance": unit.stance.name if unit.stance else None,
        "reserved": unit.reserved,
        "conditions": [state] if state else [],
    }


def zone_caption(zone: Zone) -> str:
    """Its kind, unless its name says that already, and its Narrow Path."""
    words = []
    if zone.kind != "plain" and zone.kind not in zone.name.lower():
        words.append(zone.kind.title())
    if zone.narrow:
        words.append(f"Narrow Path {zone.narrow}")
    return " · ".join(words)
