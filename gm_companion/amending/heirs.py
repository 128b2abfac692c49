"""Who takes whose place in a changed step, and so gets that one's dice."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_companion.model.dice.calls import Rolled


def _units_in(rolls: Iterable[Rolled]) -> list[int]:
    """Those who roll and those who are rolled against, in order."""
    return list(dict.fromkeys(unit for each in rolls for unit in (each.unit, each.other) if unit))


def _is_one_on_one(rolls: Sequence[Rolled]) -> bool:
    return bool(rolls and rolls[0].unit and rolls[0].other) and _units_in(rolls) == _units_in(rolls[:1])


class Heirs:
    """Between two units the dice go by role, so the two may swap. Among more, whoever stays keeps their own."""

    def __init__(self, had: Sequence[Rolled], now: Sequence[Rolled]) -> None:
        if _is_one_on_one(had) and _is_one_on_one(now) and had[0].purpose == now[0].purpose:
            old, new = had[0], now[0]
            self._heirs = {old.other: new.other, old.unit: new.unit}
            self._pair = {(old.unit, old.other): (new.unit, new.other)}  # where one unit had both roles
        else:
            before, after = _units_in(had), _units_in(now)
            gone = [unit for unit in before if unit not in after]
            come = [unit for unit in after if unit not in before]
            self._heirs = dict(zip(gone, come, strict=False))
            self._pair = {}

    @property
    def places(self) -> dict[int, int]:
        """In whose place each heir rolls."""
        return {heir: unit for unit, heir in self._heirs.items()}

    def passed_on(self, rolled: Rolled) -> Rolled:
        each = (self._heirs.get(rolled.unit, rolled.unit), self._heirs.get(rolled.other, rolled.other))
        unit, other = self._pair.get((rolled.unit, rolled.other), each)
        return replace(rolled, unit=unit, other=other)
