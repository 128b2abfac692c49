"""Which unit the window selects by itself, after the campaign has changed."""

from typing import NamedTuple

from gm_companion.campaign import Update
from gm_companion.model.records import Character
from gm_companion.model.scene import Scene


class Moment(NamedTuple):
    """It differs from one turn to the next."""

    encounter: int
    round: int
    acting: int

    @classmethod
    def of(cls, scene: Scene) -> "Moment":
        return cls(scene.encounter.id, scene.encounter.round, scene.encounter.active)


def unit_to_point_out(scene: Scene, update: Update) -> int:
    """The one unit that an action has added, or the first that undo or redo has changed. Otherwise 0."""
    changes = [change for change in update.changes if change.after]
    if update.kind == "do":
        changes = [change for change in changes if not change.before]
    characters = {change.record.id for change in changes if isinstance(change.after, Character)}
    everyone = scene.everyone
    units = [id for id, unit in everyone.items() if unit.character in characters] if characters else []
    if not units:
        units = [change.record.id for change in changes if change.record.id in everyone]
    if not units or (update.kind == "do" and len(units) > 1):
        return 0
    if update.kind == "do" and everyone[units[0]].summoned:  # the GM is still busy with its summoner
        return 0
    return units[0]


def should_select_target(scene: Scene, before: Moment, selected: int, *, acting_was_among_several: bool) -> bool:
    """A new turn selects its target, so that a shortcut never hits a unit that was selected long before.

    But not if the turn passed because the GM removed or felled the acting unit while it was selected. They may press
    the same keys again, which would then hit the next unit's target.
    """
    if Moment.of(scene) == before or scene.encounter.phase == "setup":
        return False
    was_acting = scene.units.get(before.acting)
    if was_acting is None:
        was_removed = before.acting != 0 and (selected == 0 or acting_was_among_several)
        return not was_removed
    was_selected = was_acting.id == selected or acting_was_among_several
    was_felled = was_selected and not scene.standing(was_acting)
    return not was_felled
