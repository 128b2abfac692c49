"""Whom each unit is aiming at. It is the window's own memory, and is not saved."""

from collections.abc import Callable

from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene


class Aims:
    def __init__(self, in_reach: Callable[[Scene, Unit, Unit], bool]) -> None:
        """`in_reach` takes a scene, an attacker and another unit."""
        self._in_reach = in_reach
        self._chosen: dict[int, int] = {}

    def choose(self, attacker: int, target: int) -> None:
        self._chosen[attacker] = target

    def candidates(self, scene: Scene, attacker: Unit) -> list[Unit]:
        """Everyone else who stands, the likeliest first."""
        others = [other for other in scene.units.values() if other.id != attacker.id and scene.standing(other)]
        others.sort(
            key=lambda other: (other.side == attacker.side, not self._in_reach(scene, attacker, other), other.hidden)
        )
        return others

    def target_of(self, scene: Scene, attacker: Unit) -> int:
        """The one last chosen for it while that one stands, or else the likeliest. 0 if there is nobody."""
        chosen = scene.units.get(self._chosen.get(attacker.id, 0))
        if chosen and scene.standing(chosen):
            return chosen.id
        return next((other.id for other in self.candidates(scene, attacker)), 0)
