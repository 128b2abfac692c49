"""What a unit chooses to do when a forecast plays it. What comes of each choice is left to the rules."""

from collections.abc import Hashable
from math import inf

from gm_companion.model.abilities import triggers
from gm_companion.model.konsei import answers, armour, count, fate, resolution, results, wounds
from gm_companion.model.konsei.autoplay.attack_values import AttackValues, circumstances
from gm_companion.model.konsei.checks import SUCCESSES
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import answers_to, may_order, move_option
from gm_companion.model.konsei.records import TROOPS, Attempt, Unit
from gm_companion.model.konsei.resolution import Throwing

STATED = (
    "A unit attacks the enemy in reach with the fewest Wounds left (then the lowest Defense), with its best attack "
    "for the Energy, as often as its breath allows. With nobody in reach it moves toward the enemy, or passes.",
    "After its first attack of a breath, a commander orders each of its squads once. A squad with no commander "
    "heeds the leader whose orders cost least.",
    "Defenders use the best defence that they can afford. Fate is spent when it turns a failure into a success.",
    "Hidden units fight from the start. A side with only Mobs left has lost, and a stalemate counts as undecided.",
)
LEFT_OUT = (
    "abilities written only as text",
    "the d100 rows",
    "taking stances",
    "maneuvers that are not attacks on one target, but for reloading",
    "counters and other triggers that have a cost or a choice",
    "spells of two breaths",
    "summons",
    "attacks that deal no Wounds",
    "reserving defences",
    "healing and other upkeep",
    "shaking off conditions",
    "Overload",
    "fleeing and surrender",
)

_SIDES = ("ally", "enemy")
_HOLD = Throwing(hold="choice")
_MOST_VALUES_KEPT = 2000


class Tactics:
    """Plays breaths in any number of fights that begin alike, and so remembers the attacks that it has planned."""

    def __init__(self, opening: Fight) -> None:
        units = opening.units.values()
        self._foes = {side: [unit.id for unit in units if unit.side != side] for side in _SIDES}
        self._squads = _ids_by_side([unit for unit in units if _needs_orders(opening, unit)])
        leaders = [unit for unit in units if opening.profile(unit).is_leader and opening.profile(unit).energy]
        self._leaders = _ids_by_side(sorted(leaders, key=lambda unit: opening.profile(unit).order_cost))
        self._attack_values: dict[Hashable, AttackValues] = {}
        self.begin(opening)

    def begin(self, fight: Fight) -> None:
        if len(self._attack_values) > _MOST_VALUES_KEPT:
            self._attack_values.clear()
        self.fight = fight
        self.acted: set[int] = set()
        self.hopeful = False  # someone has moved, or made an attack that could land
        # On each side, the squad that has waited longest comes first.
        self._squads_in_line = {side: list(squads) for side, squads in self._squads.items()}

    def breathe(self) -> None:
        """Plays what is left of the acting unit's breath."""
        fight = self.fight
        triggers.run_pending(fight)  # those of the breath's beginning
        id = fight.encounter.active
        if not fight.standing(fight.units[id]):
            count.settle(fight)
            return
        room = count.room(fight, fight.units[id])
        idle = not fight.encounter.spent
        while room > 0:
            attempt = self._choose(fight.units[id], room)
            if attempt is None:
                break
            idle = False
            resolution.perform_one(fight, attempt, _HOLD)
            if fight.encounter.held:
                self.settle()
            room -= attempt.cost or 1  # or a free attack would go on for ever
            self.acted.add(id)
            if attempt.zone or fight.watchers.triggers:  # new ground or a trigger may cut its breath short
                room = min(room, count.room(fight, fight.units[id])) if fight.standing(fight.units[id]) else 0
        if not fight.standing(fight.units[id]):
            count.settle(fight)
        elif idle:
            count.pass_round(fight, (fight.units[id],))
        else:
            count.advance(fight)

    def settle(self) -> None:
        """Makes each choice that a held roll waits for."""
        fight = self.fight
        while fight.encounter.held:
            attempt = fight.encounter.held[0]
            if attempt.stage == "defence":
                _answer(fight, attempt)
            elif nudge := _turning_nudge(fight, attempt):
                resolution.use_fate(fight, nudge)
            else:
                resolution.accept(fight)
        wounds.go_on_falling(fight)

    def _choose(self, unit: Unit, room: int) -> Attempt | None:
        """Its own attack comes first in a breath, and its orders come first after that."""
        commands = self._squads_in_line[unit.side] and unit.id in self._leaders[unit.side]
        if commands and self.fight.encounter.spent and (order := self._order(unit, room)):
            return order
        values = self._attack_values_of(unit, unit)
        if attack := self._attack(unit, values, room):
            return attack
        if commands and (order := self._order(unit, room)):
            return order
        return self._move(unit, values, payer=unit)

    def _order(self, leader: Unit, room: int) -> Attempt | None:
        fight = self.fight
        if fight.profile(leader).order_cost > room:
            return None
        usual_commander = next((id for id in self._leaders[leader.side] if fight.standing(fight.units[id])), 0)
        line = self._squads_in_line[leader.side]
        for id in line:
            if id in fight.encounter.ordered:  # once each, even where the house rules allow more
                continue
            squad = fight.units[id]
            named = fight.units.get(squad.commander)
            commander = named.id if named and named.side == squad.side and fight.standing(named) else usual_commander
            if commander != leader.id or not may_order(fight, leader, squad):
                continue
            values = self._attack_values_of(squad, leader)
            attempt = self._attack(squad, values, room) or self._move(squad, values, payer=leader)
            if attempt:
                line.remove(id)
                line.append(id)
                self.acted.add(id)
                return attempt
        return None

    def _attack_values_of(self, unit: Unit, payer: Unit) -> AttackValues:
        case = (unit.id, payer.id, circumstances(self.fight, unit))
        values = self._attack_values.get(case)
        if values is None:
            values = AttackValues(self.fight, unit, payer)
            self._attack_values[case] = values
        return values

    def _attack(self, unit: Unit, values: AttackValues, room: int) -> Attempt | None:
        if values.reloading and values.reloading.cost <= room:
            self.hopeful = True
            return values.reloading
        if room < values.cheapest:
            return None
        target = self._weakest_in_reach(unit, values, room)
        best = values.best(self.fight, target, room) if target else None
        if best and best.worth > 0:
            self.hopeful = True
        return best.attempt if best else None

    def _weakest_in_reach(self, unit: Unit, values: AttackValues, room: int) -> Unit | None:
        fight = self.fight
        weakest: list[Unit] = []
        fewest = inf
        for id in self._foes[unit.side]:
            foe = fight.units[id]
            if values.prices.get(foe.zone, inf) > room:
                continue
            left = fight.wounds(foe)
            if 0 < left < fewest:
                fewest = left
                weakest = [foe]
            elif left == fewest:
                weakest.append(foe)
        if len(weakest) > 1:
            return min(weakest, key=lambda foe: armour.defense(fight, foe) or 0)
        return weakest[0] if weakest else None

    def _move(self, unit: Unit, values: AttackValues, *, payer: Unit) -> Attempt | None:
        """A step toward the enemy, unless one of them is in reach already."""
        fight = self.fight
        foes_zones = set()
        for id in self._foes[unit.side]:
            foe = fight.units[id]
            if fight.standing(foe) and fight.profile(foe).rank != "mob":
                if foe.zone in values.prices:
                    return None
                foes_zones.add(foe.zone)
        step = values.step_toward(fight, foes_zones)
        if not step:
            return None
        move = move_option(fight, unit, fight.zones[step], payer=payer)
        if move.objections:  # rooted, or short of Energy
            return None
        self.hopeful = True
        return move.attempt


def _ids_by_side(units: list[Unit]) -> dict[str, list[int]]:
    return {side: [unit.id for unit in units if unit.side == side] for side in _SIDES}


def _needs_orders(fight: Fight, unit: Unit) -> bool:
    return fight.profile(unit).rank in TROOPS and not fight.profile(unit).energy


def _answer(fight: Fight, hit: Attempt) -> None:
    for option in answers_to(fight, hit):
        if option.objections:
            continue
        odds = option.odds
        assert option.known
        if odds is None or answers.could_stop(fight, hit, odds):
            resolution.defend(fight, option.known, _HOLD)
            return
    resolution.accept(fight)


def _turning_nudge(fight: Fight, attempt: Attempt) -> str:
    """The nudge that turns a failure into a success, if there is one."""
    answer = attempt.stage == "answer-fate"
    if results.outcome(attempt, answer=answer) in SUCCESSES:
        return ""
    found = fate.nudges(fight, attempt, answer=answer)
    return found[0].name if found and found[0].outcome in SUCCESSES else ""
