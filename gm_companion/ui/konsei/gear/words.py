"""Konsei's maneuvers and kits in words, for the tray, the sheet, the library and print."""

from gm_companion.model.konsei.records import Kit, Maneuver
from gm_companion.model.konsei.rules import MODIFIERS, SWITCHES
from gm_companion.model.log import signed

_REACHES = {"zone": "own zone only", "near": "any touching zone", "far": "any zone"}


def lines(*texts: str) -> str:
    """Those that are not empty, one to a line."""
    return "\n".join(filter(None, texts))


def modifier_text(modifier: str, value: int) -> str:
    label = MODIFIERS.get(modifier, modifier)
    if modifier in SWITCHES:
        return label
    if modifier == "domination-percent":
        return f"Domination {signed(value)}%"
    if modifier == "lull-wounds" and value > 0:
        return f"{wounds_text(value)} at each Lull"
    if modifier in ("clear-cost", "mend-cost"):
        return f"{value} {label}"
    return f"{label} {signed(value)}"


def wounds_text(count: int) -> str:
    return f"{count} Wounds" if count > 1 else f"{count or 'no'} Wound"


def sort_of(maneuver: Maneuver) -> str:
    """Its kind, such as `Kata`. A technique that is rolled is called an `Attack` or a `Defence` instead."""
    if maneuver.kind == "technique" and maneuver.is_rolled:
        return maneuver.use.title()
    return maneuver.kind.title()


def _blow(attack: Maneuver) -> list[str]:
    words = [wounds_text(attack.wounds)]
    if attack.critical_wounds not in (None, attack.wounds):
        words.append(f"{attack.critical_wounds or 'none'} on a Critical Hit")
    if attack.reach in _REACHES:
        words.append(_REACHES[attack.reach])
    return words


def effects(maneuver: Maneuver) -> str:
    """Such as `2 Wounds, Pierce 1, Bleeding`."""
    words = _blow(maneuver) if maneuver.role == "attack" else []
    for name, amount in (("Pierce", maneuver.pierce), ("Direct", maneuver.direct), ("heals", maneuver.heals)):
        if amount:
            words.append(f"{name} {amount}")
    words += [modifier_text(modifier, value) for modifier, value in maneuver.modifiers.items() if value]
    words += [condition.name for condition in maneuver.conditions]
    return ", ".join(filter(None, words))


def _in_full(maneuver: Maneuver) -> str:
    words: list[str] = []
    if maneuver.kind != "technique":
        words.append(maneuver.kind)
    if maneuver.use == "defence":
        words.append("defence")
    if maneuver.cost:
        words.append(f"{maneuver.cost} Energy")
    if maneuver.modifier:
        words.append(signed(maneuver.modifier))
    words.append(effects(maneuver))
    return ", ".join(filter(None, words))


def gear_facts(kit: Kit) -> tuple[str, list[tuple[str, str]]]:
    """A line that sums the kit up, and each maneuver's name with what it does."""
    names = ", ".join(f"{each.name} {each.cost}" if each.cost else each.name for each in kit.maneuvers)
    summary = " · ".join(filter(None, (kit.kind.title(), names)))
    return summary, [(each.name, _in_full(each)) for each in kit.maneuvers]
