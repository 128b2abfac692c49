"""Konsei's gear in the library's words."""

from gm_companion.model.konsei.records import Kit, Maneuver
from gm_companion.model.log import signed


def _numbers(maneuver: Maneuver) -> str:
    attack = maneuver.use == "attack" and maneuver.kind in ("technique", "kata")
    figures = (
        ("Critical Wounds", maneuver.critical_wounds),
        ("Pierce", maneuver.pierce),
        ("Direct", maneuver.direct),
        ("heals", maneuver.heals),
    )
    words = (
        "" if maneuver.kind == "technique" else maneuver.kind,
        "defence" * (maneuver.use == "defence"),
        f"{maneuver.cost} Energy" * bool(maneuver.cost),
        signed(maneuver.modifier) * bool(maneuver.modifier),
        f"{maneuver.wounds} Wound{'s' * (maneuver.wounds != 1)}" * attack,
        f"reach {maneuver.reach}" * (attack and maneuver.reach != "melee"),
        *(f"{name} {amount}" for name, amount in figures if amount),
        *(f"{signed(amount)} {name}" for name, amount in maneuver.modifiers.items()),
        *(condition.name for condition in maneuver.conditions),
    )
    return ", ".join(filter(None, words))


def gear_facts(kit: Kit) -> tuple[str, list[tuple[str, str]]]:
    """One line, and then its numbers by name."""
    names = ", ".join(f"{each.name} {each.cost}" if each.cost else each.name for each in kit.maneuvers)
    summary = " · ".join(filter(None, (kit.kind.title(), names)))
    return summary, [(each.name, _numbers(each)) for each in kit.maneuvers]
