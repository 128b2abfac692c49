"""The one way in which the model says no."""

from collections.abc import Sequence


class Refusal(Exception):
    """A command that was not carried out. Its text is for the GM."""

    def __init__(self, message: str, *, field: str = "", candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.field = field  # the one at fault, so a form or an import can point at it
        self.candidates = candidates  # what would have been accepted, for completion


class RuleRefusal(Refusal):
    """A refusal that comes from a game rule, so the GM may override it."""
