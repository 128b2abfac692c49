"""Keeping count of a group check, any of whose rolls may wait for Fate."""

from msgspec.structs import replace

from gm_companion.model import group_checks
from gm_companion.model.command import Reply
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import GroupResults, Unit


def begin(fight: Fight, what: str, reason: str) -> None:
    fight.edit(fight.encounter, group=GroupResults(what, reason))


def count(fight: Fight, unit: Unit, *, passes: bool) -> None:
    if group := fight.encounter.group:
        name = fight.name(unit)
        group = replace(group, passed=(*group.passed, name)) if passes else replace(group, failed=(*group.failed, name))
        fight.edit(fight.encounter, group=group)


def sum_up(fight: Fight) -> Reply:
    """Tells who passed, once none of the group's rolls waits. A roll that was cancelled counts for neither."""
    group = fight.encounter.group
    if group is None or any(attempt.in_group for attempt in fight.encounter.held):
        return {}
    fight.edit(fight.encounter, group=None)
    if not (group.passed or group.failed):
        return {}
    return group_checks.summarise(fight, group.what, group.reason, group.passed, group.failed)
