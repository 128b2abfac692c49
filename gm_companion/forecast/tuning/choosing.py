"""Putting edits together into the smallest sets that should have a given effect."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from gm_companion.forecast.tuning.edits import Edit, Edits
from gm_companion.model.tuning import EditKind

Approach = Literal[EditKind, "mixed", "any"]
"""The kind of edit that does most of a set's work. A mixed set has several kinds, and `any` has no rule."""

MOST_EDITS = 6  # in a set
_GRAIN = 0.04  # sets whose effects are closer than this, in log-odds, are taken to do the same
_OVERSHOOT = 1.0  # how far past the mark a part of a set may go, for another edit to bring it back
_LEAST_SHARE = 0.6  # of the effect, that the edits of an approach's own kind must have
_LEAST_EFFECT = 0.07  # in log-odds. An edit that does less is padding
_STRANGER = 1.5  # times the size of an edit that is not of the approach's kind


class _Set(NamedTuple):
    size: float
    effect: float
    edits: Edits


def _belongs(edit: Edit, approach: Approach) -> bool:
    return approach in ("mixed", "any", edit.kind)


def size_of(edits: Edits, approach: Approach) -> float:
    return sum(edit.size if _belongs(edit, approach) else edit.size * _STRANGER for edit in edits)


def _levers(edits: Iterable[Edit]) -> Iterable[list[Edit]]:
    found: dict[tuple[int, str], list[Edit]] = {}
    for edit in edits:
        found.setdefault((edit.group, edit.lever), []).append(edit)
    return found.values()


def _extended(
    sets: Iterable[_Set], edits: Iterable[Edit], effect_of: Callable[[Edit], float], gap: float, approach: Approach
) -> list[_Set]:
    """As for a knapsack: the smallest set for each effect, made of one of the `sets` and any of the `edits`."""
    low, high = min(0, gap) - _OVERSHOOT, max(0, gap) + _OVERSHOOT
    smallest = {round(each.effect / _GRAIN): each for each in sets}
    for settings in _levers(edits):
        open_sets = [each for each in smallest.values() if len(each.edits) < MOST_EDITS]
        for edit in settings:
            own_effect = effect_of(edit)
            if own_effect * edit.guess <= 0 or abs(own_effect) < _LEAST_EFFECT:
                continue
            own_size = size_of((edit,), approach)
            for size, effect, others in open_sets:
                if others and not low <= effect + own_effect <= high:
                    continue
                place = round((effect + own_effect) / _GRAIN)
                is_smaller = place not in smallest or size + own_size < smallest[place].size
                if is_smaller and not any(map(edit.clashes_with, others)):
                    smallest[place] = _Set(size + own_size, effect + own_effect, (*others, edit))
    return list(smallest.values())


def candidates(
    edits: Sequence[Edit], effect_of: Callable[[Edit], float], gap: float, approach: Approach
) -> list[tuple[Edits, float]]:
    """Sets that add up to about `gap` log-odds or come as near as they can, each with its effect.

    An edit that only trims a set may work the other way, to make up for a step that is too large.
    """
    own = [edit for edit in edits if _belongs(edit, approach) and edit.guess * gap > 0]
    sets = [each for each in _extended([_Set(0, 0, ())], own, effect_of, gap, approach) if each.edits]
    leads = [each for each in sets if abs(each.effect) >= _LEAST_SHARE * abs(gap)]
    sets += _extended(leads, [edit for edit in edits if edit not in own], effect_of, gap, approach)
    if approach == "mixed":
        sets = [each for each in sets if len({edit.kind for edit in each.edits}) > 1]
    return [(tuple(sorted(each.edits, key=lambda edit: (edit.group, edit.lever))), each.effect) for each in sets]
