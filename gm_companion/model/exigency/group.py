"""One check for a whole group."""

from typing import ClassVar

from msgspec.structs import replace

from gm_companion.model import group_checks
from gm_companion.model.command import Command, Reply
from gm_companion.model.exigency import throws
from gm_companion.model.exigency.commands import Check, ShowOdds
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.names import read_reason
from gm_companion.model.tallies import GroupResults


class GroupCheck(Command[Fight], frozen=True):
    """The same check for each of a group, with all their dice thrown at once. Its contestant's unit is not read."""

    check: Check
    who: group_checks.Group = "ally"

    def made_by(self, unit: int) -> Check:
        return replace(self.check, contestant=replace(self.check.contestant, unit=unit))

    def checks(self, fight: Fight) -> list[Check]:
        return [self.made_by(unit.id) for unit in group_checks.members(fight, self.who)]

    def run(self, fight: Fight) -> Reply:
        checks = self.checks(fight)
        contests = [check.plan(fight) for check in checks]
        what = contests[0].roller.what
        title = f"group {what} check"
        fight.step.set_title(title)  # for the time that it may wait for dice
        results = []
        so_far = GroupResults(what, read_reason(self.check.reason))
        rolled = throws.roll_all(fight, contests, so_far.reason)
        for check, contest, (won, result, _) in zip(checks, contests, rolled, strict=True):
            results.append({"name": _name(fight, check)} | check.conclude(fight, contest, result, won=won))
            so_far = group_checks.counted(fight, so_far, fight.units[check.contestant.unit], passes=won)
        fight.step.set_title(title)
        return {"results": results} | group_checks.summarise(fight, so_far)


class GroupOdds(Command[Fight], frozen=True):
    query: ClassVar[bool] = True
    group: GroupCheck

    def run(self, fight: Fight) -> Reply:
        checks = self.group.checks(fight)
        return {"results": [{"name": _name(fight, check)} | ShowOdds(check).run(fight) for check in checks]}


def _name(fight: Fight, check: Check) -> str:
    return fight.name(fight.units[check.contestant.unit])
