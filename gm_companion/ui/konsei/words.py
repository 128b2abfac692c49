"""Konsei's maneuvers and kits in words, for the tray, the sheet, the library and print."""

from gm_companion.model.konsei.records import Kit, Maneuver
from gm_companion.model.konsei.rules import MODIFIERS
from gm_companion.model.log import signed


def effects(maneuver: Maneuver) -> str:
    strikes = maneuver.use == "attack" and maneuver.kind in ("technique", "kata")
    words = (
        f"{maneuver.wounds} Wound{'s' * (maneuver.wounds != 1)}" if strikes else "",
        f"{maneuver.critical_wounds} on a Critical Hit" if strikes and maneuver.critical_wounds is not None else "",
        f"reach {maneuver.reach}" if strikes and maneuver.reach != "melee" else "",
        f"Pierce {maneuver.pierce}" if maneuver.pierce else "",
        f"Direct {maneuver.direct}" if maneuver.direct else "",
        f"heals {maneuver.heals}" if maneuver.heals else "",
        *(f"{MODIFIERS.get(key, key)} {signed(value)}" for key, value in maneuver.modifiers.items()),
        *(condition.name for condition in maneuver.conditions),
    )
    return ", ".join(filter(None, words))


def _in_full(maneuver: Maneuver) -> str:
    words = (
        "" if maneuver.kind == "technique" else maneuver.kind,
        "defence" * (maneuver.use == "defence"),
        f"{maneuver.cost} Energy" * bool(maneuver.cost),
        signed(maneuver.modifier) * bool(maneuver.modifier),
        effects(maneuver),
    )
    return ", ".join(filter(None, words))


def gear_facts(kit: Kit) -> tuple[str, list[tuple[str, str]]]:
    names = ", ".join(f"{each.name} {each.cost}" if each.cost else each.name for each in kit.maneuvers)
    summary = " · ".join(filter(None, (kit.kind.title(), names)))
    return summary, [(each.name, _in_full(each)) for each in kit.maneuvers]
