"""What is odd about a kit, though it can be played and so is not refused."""

from collections.abc import Iterator

from gm_companion.model.konsei.records import Kit
from gm_companion.model.konsei.rules import Rules
from gm_companion.model.names import brief, listing

_STARTING_SKILLS = {"Trained": 1, "Novice": 3}


def _of_a_class(kit: Kit) -> Iterator[str]:
    for (stage, usual), skills in zip(_STARTING_SKILLS.items(), (kit.trained, kit.novice), strict=True):
        if len(skills) > usual:
            yield f"It starts with {len(skills)} {stage} skills, where the rules give a class {usual}."
    if twice := [skill for skill in kit.trained if skill in kit.novice]:
        yield f"Listed as both Trained and Novice: {listing(twice)}."


def of_kit(kit: Kit, rules: Rules) -> Iterator[str]:
    if kit.kind == "class":
        yield from _of_a_class(kit)
    longest = rules.breath + max(stage.breath for stage in rules.stages.values())
    for maneuver in kit.abilities:
        cost = max(maneuver.cost.energy, maneuver.cost.later)
        if cost > longest:
            name = brief(maneuver.name or kit.name)
            yield f"{name} costs {cost} Energy at once, and even a Master of Speed has a breath limit of {longest}."
