"""What a group check is in every game: who makes it, and the summary of who passed."""

from collections.abc import Sequence
from typing import Literal

from gm_companion.model.command import Reply
from gm_companion.model.names import listing
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.wording import Remark

Crowd = Literal["party", "ally", "enemy"]
Group = Crowd | tuple[int, ...]
"""All who stand of the party or of a side, or else just these units."""

SUMMARY = "group-check"  # its event in the log
_MOST_NAMED = 30


def present(scene: Scene, group: Group) -> list[Unit]:
    """A crowd's units are in the order added."""
    if isinstance(group, tuple):
        return [scene.unit(id) for id in dict.fromkeys(group)]
    standing = [unit for unit in scene.units.values() if scene.standing(unit)]
    return [unit for unit in standing if (scene.in_party(unit) if group == "party" else unit.side == group)]


def members(scene: Scene, group: Group) -> list[Unit]:
    """Those `present`, of whom there must be some."""
    if found := present(scene, group):
        return found
    if isinstance(group, tuple):
        raise Refusal("Select a unit first.")
    raise Refusal("Nobody of the party stands here." if group == "party" else f"Nobody stands on the {group} side.")


def summarise(scene: Scene, what: str, reason: str, passed: Sequence[str], failed: Sequence[str]) -> Reply:
    """For the GM alone, since a count would tell of hidden units. The players have the rolls that they saw."""
    lists = (Remark("passed", name=listing(passed, _MOST_NAMED)), Remark("failed", name=listing(failed, _MOST_NAMED)))
    remarks = tuple(each for each in lists if each.name)
    scene.say(SUMMARY, what=what, amount=len(passed), out_of=len(passed) + len(failed), remarks=remarks, reason=reason)
    return {"passed": list(passed), "failed": list(failed)}
