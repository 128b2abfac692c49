"""The open encounter's units at a glance, worked out again only for those that have changed."""

from typing import NamedTuple

from gm_companion.model.scene import Scene
from gm_companion.model.views import Card
from gm_companion.ui.widgets.marks import marked


class _Made(NamedTuple):
    basis: tuple[object, ...]  # all that a card may depend on
    card: Card


class Cards:
    def __init__(self) -> None:
        self._made: dict[int, _Made] = {}
        self._scene: Scene | None = None
        self._cards: dict[int, Card] = {}

    def of(self, scene: Scene) -> dict[int, Card]:
        if scene is not self._scene:
            self._made = {id: self._up_to_date(scene, id) for id in scene.units}
            self._cards = marked({id: made.card for id, made in self._made.items()})
            self._scene = scene
        return self._cards

    def _up_to_date(self, scene: Scene, id: int) -> _Made:
        unit = scene.units[id]
        basis = (unit, scene.characters[unit.character], scene.zones.get(unit.zone), scene.campaign.rules)
        earlier = self._made.get(id)
        if earlier and earlier.basis == basis:
            return earlier
        return _Made(basis, scene.game.card(scene, unit))
