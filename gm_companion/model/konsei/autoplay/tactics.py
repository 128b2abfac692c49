"""What a unit chooses to do when a forecast plays it. What comes of each choice is left to the rules."""

from math import inf

from gm_companion.model.konsei import count, plans, resolution, results, wounds
from gm_companion.model.konsei.autoplay.attack_values import AttackValues, circumstances
from gm_companion.model.konsei.checks import SUCCESSES
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import TROOPS, Attempt, Unit
from gm_companion.model.konsei.resolution import Throwing
from gm_companion.model.refusal import RuleRefusal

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
    "Kata that are not attacks",
    "attacks that deal no Wounds",
    "reserving defences",
    "healing and other upkeep",
    "shaking off conditions",
    "Overload",
    "fleeing and surrender",
)

_HOLD = Throwing(hold="choice")


class Tactics:
    """Plays breaths in any number of fights that begin alike, and so remembers the attacks that it has planned."""

    def __init__(self, opening: Fight) -> None:
        units = opening.units.values()
        self._foes = {side: [unit.id for unit in units if unit.side != side] for side in ("ally", "enemy")}
        self._squads = [unit.id for unit in units if _needs_orders(opening, unit)]
        self._leaders = sorted(
            (unit for unit in units if opening.profile(unit).is_leader and opening.profile(unit).energy),
            key=lambda unit: opening.profile(unit).order_cost,
        )
        self._attack_values: dict[tuple[object, ...], AttackValues] = {}
        self.begin(opening)

    def begin(self, fight: Fight) -> None:
        if len(self._attack_values) > 2000:
            self._attack_values.clear()
        self.fight = fight
        self.acted: set[int] = set()
        self.hopeful = False  # someone has moved, or made an attack that could land
        self._turns = list(self._squads)  # the squad that has waited longest comes first

    def breathe(self) -> None:
        """Plays what is left of the acting unit's breath."""
        fight = self.fight
        id = fight.encounter.active
        room, idle = count.room(fight, fight.units[id]), not fight.encounter.spent
        while room > 0 and (attempt := self._choose(fight.units[id], room)):
            idle = False
            resolution.perform_one(fight, attempt, _HOLD)
            if fight.encounter.held:
                self.settle()
            room -= attempt.cost or 1  # or a free attack would go on for ever
            if attempt.zone:  # the new ground may shorten its breath
                room = min(room, count.room(fight, fight.units[id]))
            self.acted.add(id)
        if idle:
            count.pass_round(fight, (fight.units[id],))
        else:
            count.advance(fight)

    def settle(self) -> None:
        """Makes each choice that a held roll waits for."""
        fight = self.fight
        while fight.encounter.held:
            attempt = fight.encounter.held[0]
            if attempt.stage == "defence":
                usable = resolution.defences(fight, attempt, usable_only=True)
                if defence := next((each for each in usable if resolution.could_stop(fight, attempt, each)), None):
                    resolution.defend(fight, defence.known, _HOLD)
                    continue
            elif nudge := _turning_nudge(fight, attempt):
                resolution.use_fate(fight, nudge)
                continue
            resolution.accept(fight)

    def _choose(self, unit: Unit, room: int) -> Attempt | None:
        if self._turns and self.fight.encounter.spent and (order := self._order(unit, room)):
            return order
        arms = self._attack_values_of(unit, unit)
        if attack := self._attack(unit, arms, room):
            return attack
        return (self._order(unit, room) if self._turns else None) or self._move(unit, arms)

    def _order(self, leader: Unit, room: int) -> Attempt | None:
        fight = self.fight
        if not fight.profile(leader).is_leader or fight.profile(leader).order_cost > room:
            return None
        first = next((each.id for each in self._leaders if each.side == leader.side and fight.standing(each)), 0)
        for id in self._turns:
            squad = fight.units[id]
            if squad.side != leader.side or id in fight.encounter.ordered or not fight.standing(squad):
                continue
            named = fight.units.get(squad.commander)
            commander = named.id if named and named.side == squad.side and fight.standing(named) else first
            if commander != leader.id or any(plans.order_obstacles(fight, leader, squad)):
                continue
            arms = self._attack_values_of(squad, leader)
            if attempt := self._attack(squad, arms, room) or self._move(squad, arms):
                self._turns.remove(id)
                self._turns.append(id)
                self.acted.add(id)
                return attempt
        return None

    def _attack_values_of(self, unit: Unit, payer: Unit) -> AttackValues:
        key = (unit.id, payer.id, circumstances(self.fight, unit))
        arms = self._attack_values.get(key)
        if arms is None:
            arms = self._attack_values[key] = AttackValues(self.fight, unit, payer)
        return arms

    def _attack(self, unit: Unit, arms: AttackValues, room: int) -> Attempt | None:
        if room < arms.cheapest:
            return None
        fight = self.fight
        weakest: list[Unit] = []
        least = inf
        for id in self._foes[unit.side]:
            foe = fight.units[id]
            if arms.prices.get(foe.zone, inf) <= room and 0 < (left := fight.wounds(foe)) <= least:
                if left < least:
                    least, weakest = left, [foe]
                else:
                    weakest.append(foe)
        if not weakest:
            return None
        target = weakest[0] if len(weakest) == 1 else min(weakest, key=lambda foe: wounds.defense(fight, foe) or 0)
        best = arms.best(fight, target, room)
        self.hopeful |= best.worth > 0
        return best.action

    def _move(self, unit: Unit, arms: AttackValues) -> Attempt | None:
        fight = self.fight
        held = set()
        for id in self._foes[unit.side]:
            foe = fight.units[id]
            if fight.standing(foe) and fight.profile(foe).rank != "mob":
                if foe.zone in arms.prices:
                    return None
                held.add(foe.zone)
        if step := arms.step_toward(fight, held):
            try:
                attempt = plans.plan_move(fight, fight.zones[step], squad=0 if unit.id == arms.payer.id else unit.id)
            except RuleRefusal:  # rooted, or short of Energy
                return None
            self.hopeful = True
            return attempt
        return None


def _needs_orders(fight: Fight, unit: Unit) -> bool:
    return fight.profile(unit).rank in TROOPS and not fight.profile(unit).energy


def _turning_nudge(fight: Fight, attempt: Attempt) -> str:
    answer = attempt.stage == "answer-fate"
    if (results.answer_outcome(attempt) if answer else results.outcome(attempt)) in SUCCESSES:
        return ""
    found = resolution.nudges(fight, attempt, answer=answer)
    return found[0].name if found and found[0].outcome in SUCCESSES else ""
