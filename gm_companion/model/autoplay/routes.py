"""Where a unit wants to be, and the way there."""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping

from gm_companion.model.abilities.records import Reach
from gm_companion.model.abilities.targets import reaches
from gm_companion.model.scene import Scene

Steps = Mapping[int, int]
"""From each zone that has a way there."""


class Routes:
    """Links never change in a fight, so what is found is kept."""

    def __init__(self) -> None:
        self._steps: dict[Hashable, Steps] = {}
        self._reached: dict[tuple[int, Reach], frozenset[int]] = {}

    def reached(self, scene: Scene, start: int, reach: Reach) -> frozenset[int]:
        """With no map, everyone is in zone 0."""
        found = self._reached.get((start, reach))
        if found is None:
            found = frozenset(zone for zone in (*scene.zones, 0) if reaches(scene, start, zone, reach))
            self._reached[start, reach] = found
        return found

    def steps_to_reach(self, scene: Scene, zones: frozenset[int], reach: Reach) -> Steps:
        """To where one of these zones is in reach."""
        steps = self._steps.get((zones, reach))
        if steps is None:
            ends = [zone for zone in scene.zones if not zones.isdisjoint(self.reached(scene, zone, reach))]
            steps = self._steps[zones, reach] = _steps_to(scene, ends)
        return steps


def _steps_to(scene: Scene, ends: Iterable[int]) -> Steps:
    steps = dict.fromkeys(ends, 0)
    edge = deque(steps)
    while edge:
        zone = edge.popleft()
        for link in scene.zones[zone].links:
            if link not in steps:
                steps[link] = steps[zone] + 1
                edge.append(link)
    return steps


def next_step(scene: Scene, start: int, steps: Steps) -> int:
    """0 if it is there already, or has no way."""
    away = steps.get(start, 0)
    if not away:
        return 0
    return next((link for link in scene.zones[start].links if steps.get(link) == away - 1), 0)
