"""Konsei's kits in words, for the tray, the sheet, the library and print."""

from gm_companion import content
from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei.records import Kit


def lines(*texts: str) -> str:
    """Those that are not empty, one to a line."""
    return "\n".join(filter(None, texts))


def wounds_text(count: int) -> str:
    return f"{count} Wounds" if count > 1 else f"{count or 'no'} Wound"


def gear_facts(kit: Kit) -> tuple[str, list[tuple[str, str]]]:
    """A line that sums the kit up, and each maneuver's name with what it does."""
    words = Words(content.game("konsei"))
    names = ", ".join(f"{each.name} {each.cost.energy}" if each.cost.energy else each.name for each in kit.abilities)
    summary = " · ".join(filter(None, (kit.kind.title(), names)))
    return summary, [(each.name, words.in_full(each)) for each in kit.abilities]
