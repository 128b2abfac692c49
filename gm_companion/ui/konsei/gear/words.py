"""Konsei's kits in words, for the tray, the sheet, the library and print."""

from gm_companion import content
from gm_companion.model.abilities.records import Ability
from gm_companion.model.abilities.words import Words
from gm_companion.model.konsei.records import Kit


def lines(*texts: str) -> str:
    """Those that are not empty, one to a line."""
    return "\n".join(filter(None, texts))


def wounds_text(count: int) -> str:
    return f"{count} Wounds" if count > 1 else f"{count or 'no'} Wound"


def energy_text(now: int, maneuver: Ability) -> str:
    """Such as `3`, or `2+2` for one that is finished in a later breath."""
    return f"{now}+{maneuver.cost.later}" if maneuver.cost.later else str(now)


def skills_of(kit: Kit) -> str:
    """Those that a class or a background gives."""
    if kit.kind == "background":
        return f"A point in two of {', '.join(kit.skills)}." if kit.skills else "A point in any two skills."
    lists = (("Trained in", kit.trained), ("Novice in", kit.novice), ("May Master", kit.may_master))
    sentences = [f"{opening} {', '.join(skills)}." for opening, skills in lists if skills]
    if kit.free_entry:
        sentences.append("Enters the Core freely.")
    return " ".join(sentences)


def _with_cost(maneuver: Ability) -> str:
    cost = maneuver.cost
    return f"{maneuver.name} {energy_text(cost.energy, maneuver)}" if cost.energy or cost.later else maneuver.name


def gear_facts(kit: Kit) -> tuple[str, list[tuple[str, str]]]:
    """A line that sums the kit up, and then by name its skills, its maneuvers and its counters."""
    words = Words(content.game("konsei"))
    names = ", ".join(map(_with_cost, kit.abilities))
    summary = " · ".join(filter(None, (kit.kind.title(), names)))
    facts = [
        ("Skills", skills_of(kit)),
        ("Also called", ", ".join(kit.other_names)),
        *((each.name, words.in_full(each)) for each in kit.abilities),
        *(("Counter", words.counter(counter)) for counter in kit.counters),
    ]
    return summary, [(name, text) for name, text in facts if text]
