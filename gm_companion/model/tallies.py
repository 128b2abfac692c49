"""Who has passed a group check."""

from msgspec.structs import replace

from gm_companion.model.names import listing
from gm_companion.model.saved import Name, Saved
from gm_companion.model.wording import Remark, Remarks

_MOST_NAMED = 30


class Tally(Saved, frozen=True):
    passed: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return len(self.passed) + len(self.failed)

    def with_one(self, name: str, *, passes: bool) -> "Tally":
        return replace(self, passed=(*self.passed, name)) if passes else replace(self, failed=(*self.failed, name))

    def lists(self) -> Remarks:
        passed = Remark("passed", name=listing(self.passed, _MOST_NAMED))
        failed = Remark("failed", name=listing(self.failed, _MOST_NAMED))
        return tuple(each for each in (passed, failed) if each.name)


class GroupResults(Saved, frozen=True):
    """Of those of a group who have rolled so far."""

    what: Name = ""
    reason: Name = ""
    of_all: Tally = Tally()
    seen: Tally = Tally()  # those of the players' side whose rolls they were shown, by the names that they know
