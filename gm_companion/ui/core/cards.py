"""The open encounter's units at a glance, worked out again only for those that may have changed."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.model.abilities import passives
from gm_companion.model.events import wings
from gm_companion.model.records import Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene
from gm_companion.model.views import Card
from gm_companion.ui.widgets.marks import marked


class _Made(NamedTuple):
    card: Card
    basis: tuple[object, ...]  # the records that are the unit's own
    holds_zone: bool | None  # None unless something that bears on the unit asks


def _common_basis(scene: Scene) -> tuple[object, ...]:
    """What any card may depend on: the house rules, the round, the party's counters, and every aura's source."""
    sources = [scene.units[id] for id in scene.watchers.with_auras]
    auras = [
        (unit.id, unit.zone, unit.side, unit.hidden, scene.standing(unit), _auras_of(scene, unit)) for unit in sources
    ]
    # An aura's reach follows the links and the kinds of zones that its source is not in.
    ground = [(id, zone.links, scene.game.mechanics.zone_kind(zone)) for id, zone in scene.zones.items() if auras]
    campaign = scene.campaign
    falling = [id for id, unit in scene.units.items() if scene.game.mechanics.is_about_to_fall(scene, unit)]
    return (campaign.rules, campaign.counters, campaign.spent, scene.encounter.round, auras, ground, falling)


def _auras_of(scene: Scene, unit: Unit) -> list[object]:
    return [condition for condition in scene.lasting(unit) if condition.auras]


def _facts_minded(scene: Scene, unit: Unit) -> set[str]:
    modifiers = (modifier for each in passives.influences(scene, unit) for modifier in each.modifiers)
    return {clause.fact for modifier in modifiers for clause in modifier.only}


class Cards:
    def __init__(self, *, waiting: bool = False) -> None:
        """Those of the units who are `waiting` in the wings are made from a backstage scene."""
        self._waiting = waiting
        self._made: dict[int, _Made] = {}
        self._scene: Scene | None = None
        self._common: tuple[object, ...] = ()
        self._holding: dict[tuple[int, Side], bool] = {}  # by zone and side, in that scene
        self._cards: dict[int, Card] = {}

    def of(self, scene: Scene, *, beside: Iterable[Card] = ()) -> dict[int, Card]:
        """None has a mark that is on a card `beside` them."""
        if scene is not self._scene:
            common = _common_basis(scene)
            if common != self._common:
                self._made = {}
            self._common = common
            self._holding = {}
            units = scene.wings if self._waiting else scene.units
            self._made = {id: self._up_to_date(scene, unit) for id, unit in units.items()}
            cards = {id: made.card for id, made in self._made.items()}
            if self._waiting:
                cards = {
                    id: replace(card, arrives=wings.round_of(scene, units[id]), hidden=wings.is_hidden(units[id]))
                    for id, card in cards.items()
                }
            self._cards = marked(cards, after=beside)
            self._scene = scene
        return self._cards

    def _holds_zone(self, scene: Scene, unit: Unit) -> bool:
        key = (unit.zone, unit.side)
        if key not in self._holding:
            self._holding[key] = scene.game.mechanics.holds_zone(scene, unit)
        return self._holding[key]

    def _up_to_date(self, scene: Scene, unit: Unit) -> _Made:
        basis = (unit, scene.characters[unit.character], scene.zones.get(unit.zone))
        earlier = self._made.get(unit.id)
        is_same = earlier is not None and earlier.basis == basis
        if earlier and is_same and (earlier.holds_zone is None or earlier.holds_zone == self._holds_zone(scene, unit)):
            return earlier
        facts = _facts_minded(scene, unit)
        holds_zone = self._holds_zone(scene, unit) if "holds-zone" in facts else None
        if "accompanied" in facts or "acted" in facts:  # others' records decide these, so the card is never kept
            return _Made(scene.game.card(scene, unit), (), holds_zone)
        return _Made(scene.game.card(scene, unit), basis, holds_zone)
