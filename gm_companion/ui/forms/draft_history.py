"""The states that a draft has been in, for undo and redo."""

from typing import Generic, TypeVar

T = TypeVar("T")


class DraftHistory(Generic[T]):
    def __init__(self, first: T) -> None:
        self._states = [first]
        self._place = 0

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._states) - 1

    def note(self, state: T) -> bool:
        """True if it is a change, which ends whatever could be redone."""
        if state == self._states[self._place]:
            return False
        self._place += 1
        self._states[self._place :] = [state]
        return True

    def step(self, by: int) -> T:
        """Back or forward, but no further than there are states."""
        self._place = min(max(self._place + by, 0), len(self._states) - 1)
        return self._states[self._place]
