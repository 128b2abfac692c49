"""What a game says about the length and the difficulty of its fights."""

from typing import Literal

from msgspec import Struct

EditKind = Literal["numbers", "health", "defence", "timing"]


class Yardstick(Struct, frozen=True, kw_only=True):
    """How many rounds the rulebook expects of one sort of fight."""

    name: str
    least: int
    most: int


class Stat(Struct, frozen=True, kw_only=True):
    """A number on an enemy's sheet that makes the fight harder as it rises."""

    field: str
    label: str
    kind: EditKind
    value: int
    least: int  # it can be set as low as this without felling anyone
    step: int = 1  # the smallest change that is worth making
    steps_down: int
    steps_up: int
    worth: float  # roughly, the share of the unit's strength that one step adds


def health_stat(field: str, label: str, *, most: int, lost: int) -> Stat:
    """Wounds or HP, which may be halved or nearly doubled."""
    step = max(1, round(most / 10))
    return Stat(
        field=field,
        label=label,
        kind="health",
        value=most,
        least=lost + 1,
        step=step,
        steps_down=most // 2 // step,
        steps_up=max(2, most * 3 // 4 // step),
        worth=step / most,
    )
