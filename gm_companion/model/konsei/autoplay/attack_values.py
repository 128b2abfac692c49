"""What a unit's attacks are worth from where it stands. A forecast asks again and again, so answers are kept."""

from collections.abc import Collection
from math import inf

from msgspec import Struct
from msgspec.msgpack import Encoder

from gm_companion.model.konsei import checks, count, plans, results
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.profile import Known
from gm_companion.model.konsei.records import Attempt, Unit

_encode = Encoder().encode


def circumstances(fight: Fight, unit: Unit) -> object:
    """All about a unit that can change a plan in the course of a fight, as a key."""
    effects = fight.effects(unit)
    return (unit.zone, _encode(effects)) if effects else unit.zone


class Option(Struct, frozen=True):
    action: Attempt
    worth: float  # the Wounds to expect for each point of Energy


class AttackValues:
    """Good for as long as the unit's circumstances stay the same."""

    def __init__(self, fight: Fight, unit: Unit, payer: Unit) -> None:
        self.unit, self.payer = unit, payer
        most = min(count.breath_limit(fight, unit), fight.profile(unit).energy or 0) if unit is payer else inf
        self._attacks: list[Known] = []
        self.prices: dict[int, int] = {}  # of the cheapest attack on each zone in reach
        for known in fight.profile(unit).attacks:
            used, cost = known.maneuver, plans.attack_cost(fight, unit, payer, known)
            if (used.wounds or used.critical_wounds) and cost <= most and not any(plans.hindrances(fight, unit, known)):
                self._attacks.append(known)
                for zone in fight.zones or (0,):
                    if plans.reaches(fight, unit.zone, zone, used.reach):
                        self.prices[zone] = min(cost, self.prices.get(zone, cost))
        self.cheapest = min(self.prices.values(), default=inf)
        self._options: dict[object, list[Option]] = {}

    def best(self, fight: Fight, foe: Unit, room: int) -> Option:
        """Against a foe whose zone has a price within `room`."""
        key = (foe.id, circumstances(fight, foe))
        options = self._options.get(key)
        if options is None:
            if len(self._options) > 100:
                self._options.clear()
            options = self._options[key] = self._ranked(fight, foe)
        for option in options:
            if option.action.cost <= room:
                break
        return option

    def _ranked(self, fight: Fight, foe: Unit) -> list[Option]:
        found = []
        for known in self._attacks:
            if plans.reaches(fight, self.unit.zone, foe.zone, known.maneuver.reach):
                attempt = plans.aim(fight, self.unit, self.payer, foe, known)
                found.append(Option(attempt, _expected_wounds(fight, attempt, known, foe) / (attempt.cost or 1)))
        return sorted(found, key=lambda option: (-option.worth, option.action.cost))

    def step_toward(self, fight: Fight, held: Collection[int]) -> int:
        """The first zone on the shortest way to where it could strike at one of these, or 0."""
        reaches = {known.maneuver.reach for known in self._attacks}
        ways, seen = [(self.unit.zone, 0)], {self.unit.zone}
        for zone, step in ways if fight.zones else ():
            if any(plans.reaches(fight, zone, there, reach) for reach in reaches for there in held):
                return step
            ahead = [link for link in fight.zones[zone].links if link not in seen]
            seen.update(ahead)
            ways += [(link, step or link) for link in ahead]
        return 0


def _expected_wounds(fight: Fight, attempt: Attempt, known: Known, foe: Unit) -> float:
    plain, critical = (results.wounds_dealt(fight, known.maneuver, foe, critical=each) for each in (False, True))
    if attempt.tn is None:
        return plain
    need = plans.need(attempt)
    doubles = sum(checks.outcome_of((face, face), need) in checks.SUCCESSES for face in range(1, 11))
    return ((checks.ways(need) - doubles) * plain + doubles * critical) / 100
