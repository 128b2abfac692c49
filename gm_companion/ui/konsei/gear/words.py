"""Konsei's maneuvers and kits in words, for the tray, the sheet, the library and print."""

from gm_companion.model.konsei.records import Kit, Maneuver
from gm_companion.model.konsei.rules import MODIFIERS, SWITCHES
from gm_companion.model.log import signed

_REACHES = {"zone": "own zone only", "near": "any touching zone", "far": "any zone"}


def modifier_text(key: str, value: int) -> str:
    label = MODIFIERS.get(key, key)
    if key in SWITCHES:
        return label
    if key == "domination-percent":
        return f"Domination {signed(value)}%"
    if key == "lull-wounds" and value > 0:
        return f"{_wounds(value)} at each Lull"
    return f"{value} {label}" if key in ("clear-cost", "mend-cost") else f"{label} {signed(value)}"


def _wounds(count: int) -> str:
    return f"{count or 'no'} Wound{'s' * (count > 1)}"


def effects(maneuver: Maneuver) -> str:
    strikes = maneuver.use == "attack" and maneuver.kind in ("technique", "kata")
    critical = maneuver.critical_wounds
    words = (
        _wounds(maneuver.wounds) if strikes else "",
        f"{critical or 'none'} on a Critical Hit" if strikes and critical not in (None, maneuver.wounds) else "",
        _REACHES.get(maneuver.reach, "") if strikes else "",
        f"Pierce {maneuver.pierce}" if maneuver.pierce else "",
        f"Direct {maneuver.direct}" if maneuver.direct else "",
        f"heals {maneuver.heals}" if maneuver.heals else "",
        *(modifier_text(key, value) for key, value in maneuver.modifiers.items() if value),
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
