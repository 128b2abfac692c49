"""What a group check is in every game: who makes it, and the summary of who passed."""

from typing import Literal

from msgspec.structs import replace

from gm_companion.model.command import Reply
from gm_companion.model.records import Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.tallies import GroupResults, Tally

Crowd = Literal["party", "ally", "enemy"]
Group = Crowd | tuple[int, ...]
"""All who stand of the party or of a side, or else just these units."""

_SUMMARY, _OPEN_SUMMARY = "group-check", "open-group-check"
SUMMARIES = (_SUMMARY, _OPEN_SUMMARY)  # its events in the log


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


def counted(scene: Scene, results: GroupResults, unit: Unit, *, passes: bool) -> GroupResults:
    """With a unit whose check has just been logged. The players' tally is made only of what that entry told them."""
    results = replace(results, of_all=results.of_all.with_one(scene.name(unit), passes=passes))
    checks = (entry for entry in reversed(scene.log.entries) if entry.event == "check")
    told = next((entry for entry in checks if entry.actor and entry.actor.id == unit.id), None)
    if told and told.public and told.actor and told.actor.ally:
        return replace(results, seen=results.seen.with_one(told.actor.known_as, passes=passes))
    return results


def _told_to_players(results: GroupResults) -> Tally | None:
    """The players who saw just one roll get no summary, which would tell them that there were others."""
    return results.seen if results.seen.count > 1 else None


def summarise(scene: Scene, results: GroupResults) -> Reply:
    _log(scene, _OPEN_SUMMARY if _told_to_players(results) else _SUMMARY, results)
    return {"passed": list(results.of_all.passed), "failed": list(results.of_all.failed)}


def summarise_for_players(scene: Scene, results: GroupResults) -> GroupResults:
    """While only hidden members' rolls wait, since a delay would tell of them. Returns what is left to be told."""
    if _told_to_players(results):
        _log(scene, "group-check-so-far", results)
    return replace(results, seen=Tally())


def _log(scene: Scene, event: str, results: GroupResults) -> None:
    of_all = results.of_all
    scene.say(
        event,
        what=results.what,
        amount=len(of_all.passed),
        out_of=of_all.count,
        remarks=of_all.lists(),
        reason=results.reason,
        seen=_told_to_players(results),
    )
