"""What a unit's attacks are worth from where it stands. A forecast asks again and again, so answers are kept."""

from collections import deque
from collections.abc import Collection, Hashable
from math import inf

from msgspec import Struct
from msgspec.msgpack import Encoder

from gm_companion.model.abilities import counters, obstacles, passives, scopes
from gm_companion.model.abilities.records import Clause, Fact, Harm, Tally
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import reaches
from gm_companion.model.konsei import checks, count, domination, objections, plans
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.foreseen_harm import foreseen_wounds
from gm_companion.model.konsei.options import maneuver_option, options_of
from gm_companion.model.konsei.records import Attempt, Unit
from gm_companion.model.names import fold

_MOST_FOES_KEPT = 100
_YES_OR_NO: tuple[Fact, ...] = ("holds-zone", "acted", "accompanied", "hidden")
_encode = Encoder().encode


def circumstances(fight: Fight, unit: Unit) -> Hashable:
    """All about a unit that can change a plan in the course of a fight. Plans are kept under it."""
    influences = passives.influences(fight, unit)
    character = fight.characters[unit.character]
    zone = fight.zones.get(unit.zone)
    blockades = zone is not None and domination.blockades(fight, zone, unit.side)
    spent = (character.used, character.spent, fight.campaign.spent)
    if not (influences or blockades or any(spent) or fight.watchers.facts):
        return unit.zone
    return unit.zone, blockades, _encode((influences, spent)), _what_scopes_read(fight, unit)


def _what_scopes_read(fight: Fight, unit: Unit) -> Hashable:
    """The facts about a unit that are not among its influences, so far as any scope in the fight asks for them."""
    mechanics = fight.game.mechanics
    asked = fight.watchers.facts
    return (
        fight.encounter.round if "round" in asked else 0,
        mechanics.health(fight, unit) if "hurt" in asked or "left" in asked else (),
        *(scopes.describes(fight, (Clause(fact),), unit) for fact in _YES_OR_NO if fact in asked),
    )


class ValuedAttack(Struct, frozen=True):
    attempt: Attempt
    worth: float  # the Wounds to expect for each point of Energy


class AttackValues:
    """Good for as long as the unit's circumstances stay the same.

    Energy and orders come and go meanwhile. So of an option's objections only those to the attack itself are heeded
    here, by asking `objections.to_use` as the option does. `best` is told how much can be paid.
    """

    def __init__(self, fight: Fight, unit: Unit, payer: Unit) -> None:
        self._unit = unit
        self._payer = payer
        self._attacks: list[Known] = []
        self._ranked_by_foe: dict[Hashable, list[ValuedAttack]] = {}
        self.prices: dict[int, int] = {}  # of the cheapest attack on each zone in reach

        self.reloading: Attempt | None = None  # what refills a counter that one of its attacks has emptied

        dearest = count.most_room(fight, unit) if unit.id == payer.id else inf
        for option in options_of(fight, unit, ("attack",), payer=payer):
            known, cost = option.known, option.cost
            if known is None or cost is None:  # it is aimed at its own user
                continue
            harms = known.ability.who.pick == "one" and any(each.amount or each.critical for each in _harms(known))
            if (
                not harms
                or known.ability.cost.later
                or cost > dearest
                or any(objections.hindrances(fight, unit, known))
            ):
                continue
            if not any(obstacles.objections_to_playing(fight, unit, known.played_by(unit))):
                self._add(fight, known, cost)
            elif self.reloading is None:
                self.reloading = _reloading(fight, unit, payer, known)
        self.cheapest = min(self.prices.values(), default=inf)

    def _add(self, fight: Fight, known: Known, cost: int) -> None:
        self._attacks.append(known)
        for zone in fight.zones or (0,):  # with no map, everyone is in zone 0
            if reaches(fight, self._unit.zone, zone, known.ability.who.reach):
                self.prices[zone] = min(cost, self.prices.get(zone, cost))

    def best(self, fight: Fight, foe: Unit, room: int) -> ValuedAttack | None:
        """The best that costs no more than `room`. None if those that reach it are for other foes only."""
        case = (foe.id, circumstances(fight, foe))
        ranked = self._ranked_by_foe.get(case)
        if ranked is None:
            if len(self._ranked_by_foe) > _MOST_FOES_KEPT:
                self._ranked_by_foe.clear()
            ranked = self._ranked(fight, foe)
            self._ranked_by_foe[case] = ranked
        for attack in ranked:
            if attack.attempt.cost <= room:
                return attack
        return None

    def _ranked(self, fight: Fight, foe: Unit) -> list[ValuedAttack]:
        found = []
        for known in self._attacks:
            if not any(objections.to_use(fight, self._unit, known, known.played_by(self._unit, (foe.id,)))):
                attempt = maneuver_option(fight, self._unit, known, payer=self._payer, target=foe).attempt
                assert attempt
                rolls = known.ability.test.rolls if known.ability.test else 1
                expected = rolls * _expected_wounds(fight, attempt, known, foe)
                found.append(ValuedAttack(attempt, expected / (attempt.cost or 1)))
        return sorted(found, key=lambda attack: (-attack.worth, attack.attempt.cost))

    def step_toward(self, fight: Fight, foes_zones: Collection[int]) -> int:
        """The first zone on the shortest way to where it could strike into one of these, or 0."""
        if not fight.zones:
            return 0
        all_reaches = {known.ability.who.reach for known in self._attacks}
        ways = deque([(self._unit.zone, 0)])  # a zone, and the first step on the way to it
        seen = {self._unit.zone}
        while ways:
            zone, first_step = ways.popleft()
            if any(reaches(fight, zone, there, reach) for reach in all_reaches for there in foes_zones):
                return first_step
            for link in fight.zones[zone].links:
                if link not in seen:
                    seen.add(link)
                    ways.append((link, first_step or link))
        return 0


def _reloading(fight: Fight, unit: Unit, payer: Unit, attack: Known) -> Attempt | None:
    counter = attack.ability.cost.counter
    if not counter or counters.left(fight, unit, counter) != 0:
        return None
    for option in options_of(fight, unit, ("other",), payer=payer):
        tallies = [effect for effect in option.maneuver.effects if isinstance(effect, Tally)]
        refills = any(fold(each.counter) == fold(counter) for each in tallies)
        if (
            refills
            and option.known
            and not any(objections.to_use(fight, unit, option.known, option.known.played_by(unit)))
        ):
            return option.attempt
    return None


def _harms(known: Known) -> list[Harm]:
    """What a hit deals to its target."""
    harms = [effect for effect in known.ability.effects if isinstance(effect, Harm)]
    return [harm for harm in harms if harm.on == "success" and harm.who is None]


def _wounds(fight: Fight, attempt: Attempt, known: Known, foe: Unit, *, critical: bool) -> int:
    assert attempt.playing
    return sum(foreseen_wounds(fight, attempt.playing.play, harm, foe, critical=critical) for harm in _harms(known))


def _expected_wounds(fight: Fight, attempt: Attempt, known: Known, foe: Unit) -> float:
    plain = _wounds(fight, attempt, known, foe, critical=False)
    if not attempt.is_rolled:
        return plain
    critical = _wounds(fight, attempt, known, foe, critical=True)
    need = plans.need(attempt)
    doubles = checks.doubles(need)
    return ((checks.ways(need) - doubles) * plain + doubles * critical) / checks.ALL_WAYS
