"""Gives each encounter its own seats on the players' map, using only what the players see.

Their view does not say which encounter it shows, and two encounters often have the same zones. So a map is known by
its facts: the names of its zones, and who stands in each. It takes the seats of the most similar map seen before.
"""

from msgspec import Struct

from gm_companion.model.secrecy.players import PlayersView
from gm_companion.ui.widgets.map.seating import Seating

Facts = frozenset[tuple[str, str]]
"""A zone's name with a token's, or with "" for the zone itself."""

_ONE_STEP = 2  # facts: a token that moves loses one and gains one
_MOST_MAPS = 16


class SeenMap(Struct, frozen=True):
    facts: Facts
    seats: dict[int, Seating]  # by the number of the zone


def facts_of(view: PlayersView) -> Facts:
    zones = [(zone.name, "") for zone in view.zones]
    tokens = [(unit.zone, unit.name) for unit in view.units if unit.zone]
    return frozenset(zones + tokens)


class SeenMaps:
    """The map that is shown now, and those that gave way to a different one."""

    def __init__(self, earlier: list[SeenMap]) -> None:
        self._earlier = earlier  # oldest first
        self._facts: Facts = frozenset()

    def with_current(self, seats: dict[int, Seating]) -> list[SeenMap]:
        """All that is worth remembering, given the seats of the map that is shown now."""
        if not self._facts:
            return self._earlier
        others = [seen for seen in self._earlier if seen.facts != self._facts]
        return [*others, SeenMap(self._facts, seats)][-_MOST_MAPS:]

    def turn_to(self, facts: Facts, seats: dict[int, Seating]) -> dict[int, Seating] | None:
        """Notes that the map with these `seats` gives way to the one with these `facts`.

        Returns the seats for it to take up, or None if it just carries on from the last.
        """
        if self._facts and len(facts ^ self._facts) <= _ONE_STEP:
            self._facts = facts
            return None
        self._earlier = self.with_current(seats)
        self._facts = facts
        most_similar = min(reversed(self._earlier), key=lambda seen: len(facts ^ seen.facts), default=None)
        return most_similar.seats if most_similar else {}
