"""Keeping count of a group check, any of whose rolls may wait for Fate."""

from gm_companion.model import group_checks
from gm_companion.model.command import Reply
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit
from gm_companion.model.tallies import GroupResults


def begin(fight: Fight, what: str, reason: str) -> None:
    fight.edit(fight.encounter, group=GroupResults(what, reason))


def count(fight: Fight, unit: Unit, *, passes: bool) -> None:
    if group := fight.encounter.group:
        fight.edit(fight.encounter, group=group_checks.counted(fight, group, unit, passes=passes))


def sum_up(fight: Fight) -> Reply:
    """Tells who passed, once none of the group's rolls waits. A roll that was cancelled counts for neither."""
    group = fight.encounter.group
    if group is None:
        return {}
    if waiting := [attempt for attempt in fight.encounter.held if attempt.in_group]:
        if all(attempt.unseen for attempt in waiting):
            fight.edit(fight.encounter, group=group_checks.summarise_for_players(fight, group))
        return {}
    fight.edit(fight.encounter, group=None)
    return group_checks.summarise(fight, group) if group.of_all.count else {}
