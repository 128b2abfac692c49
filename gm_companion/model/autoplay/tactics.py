"""What the units of any game choose when a forecast plays them. What comes of each choice is left to the rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, islice
from math import ceil
from typing import Generic, NamedTuple, cast

from gm_companion.model import turns
from gm_companion.model.abilities import targets
from gm_companion.model.abilities.records import Play, Reach
from gm_companion.model.autoplay import goals, questions
from gm_companion.model.autoplay.aiming import Aimed, Aimer, Menu, Worths
from gm_companion.model.autoplay.appraisal import Appraiser, Knowledge
from gm_companion.model.autoplay.circumstances import Look, encode, make_room
from gm_companion.model.autoplay.gauge import Gauge, S, U
from gm_companion.model.autoplay.omissions import yet_to_come
from gm_companion.model.autoplay.routes import Routes, Steps, next_step
from gm_companion.model.autoplay.sparring import OTHER_SIDE, USUAL_ROUNDS
from gm_companion.model.autoplay.waves import is_wave_due, last_round_of_arrival
from gm_companion.model.events import cues
from gm_companion.model.records import Prompt, Unit
from gm_companion.model.saved import Side

_MOST_ANSWERS = 50  # in a row, after which offers are declined: two free counters could answer each other for ever
_MOST_FOES_SEEN = 16  # in a crowd
_LEAST_THREAT = 0.01  # so that one who has no attack still makes for an objective


class Candidate(NamedTuple):
    rate: float  # its worth for each point of what it costs
    cost: int
    take: Callable[[], bool]  # False if the rules object after all, and then nothing has been done


class Tactics(ABC, Generic[S, U]):
    """Plays any number of fights that begin alike, and keeps what it has worked out in each."""

    def __init__(self, opening: S, gauge: Gauge[S, U]) -> None:
        self._to_come = yet_to_come(opening)
        with opening.seating(backstage=True):
            fighters = [unit for unit in opening.units.values() if not unit.waits or unit.id in self._to_come]
            self.knowledge = Knowledge(opening, fighters, gauge)
        self.gauge = gauge
        self._routes = Routes()
        self._worths: dict[Hashable, Worths] = {}
        self._menus: dict[Hashable, Menu] = {}

    def begin(self, scene: S) -> None:
        self.knowledge.make_room()
        make_room(self._worths, self._menus)
        self.fight = scene
        self.appraiser = Appraiser(scene, self.knowledge)
        self.appraiser.steps_away = self._steps_away
        if objective := scene.encounter.objective:
            self.appraiser.leader = objective.unit if objective.goal == "fell" else 0
            self.appraiser.prize = objective.zone if objective.goal == "hold" else 0
        self.aimer = Aimer(self.appraiser, self._routes, self._worths)
        self._allies_offence = 0.0
        self._outlook = goals.Outlook(0, self._rounds_to_fell, self._fights_hand_to_hand)
        self._headcount = len(scene.units)
        self.acted: set[int] = set()
        self.hopeful = False  # someone has moved, or made an attack that could land
        self._prepared: dict[int, set[Hashable]] = {}  # what each unit has used since it last attacked
        scene.step.make_asking()  # so that a trigger's roll waits for a defence, as in the window

    @abstractmethod
    def go_on(self) -> None:
        """Plays the rest of the turn, and begins the next."""

    @abstractmethod
    def prices(self, unit: U, payer: U) -> dict[int, tuple[int, float]]:
        """For `Menu`."""

    def moment(self) -> Hashable:
        """Whatever else `prices` depends on."""
        return None

    def settle_rolls(self) -> None:
        """Does what the game's own rules leave waiting, other than its questions."""

    @abstractmethod
    def answer(self, prompt: Prompt) -> None:
        """One of the game's own, which has been taken off the encounter."""

    def price_of_trigger(self, play: Play) -> float:
        """What taking it would forgo, as a worth."""
        return 0

    # Between choices

    def settle(self) -> None:
        """Plays and answers all that waits, so that whoever acts can go on."""
        fight = self.fight
        answered = 0
        while True:
            self.settle_rolls()
            if self._is_unsettled():
                turns.settle_rules(fight)
            elif fight.encounter.events or fight.encounter.objective:
                cues.check(fight)
            if fight.game.waiting(fight):
                continue
            if not fight.encounter.prompts:
                if self.is_at_rest():
                    return
                continue
            counts = fight.encounter.prompts[-1].kind != "reminder"  # which only a logged fight has
            questions.answer_next(self, declining=answered >= _MOST_ANSWERS)
            answered += counts
            turns.settle_rules(fight)

    def is_at_rest(self) -> bool:
        """Once nothing waits. A game that does something more here says False, and all is settled again."""
        return True

    def _is_unsettled(self) -> bool:
        fight = self.fight
        if len(fight.units) != self._headcount:  # someone has arrived
            self._headcount = len(fight.units)
            return True
        acting = fight.units.get(fight.encounter.active)
        return bool(fight.chain.pending or fight.encounter.prompts or (acting and not fight.standing(acting)))

    def begin_round(self) -> None:
        """Reckons how long the fight has yet to last, which is what anything that lasts is worth having for."""
        fight, knowledge = self.fight, self.knowledge
        health = {"ally": 0.0, "enemy": 0.0}
        offence = dict(health)
        for unit in self.fighters(None):
            health[unit.side] += self.gauge.pool(fight, unit)[0]
            offence[unit.side] += knowledge.sparring.form(knowledge.seen.kind(fight, unit)).offence
        rounds = [health[side] / offence[other] for side, other in OTHER_SIDE.items() if offence[other]]
        is_more_to_come = any(each.id in self._to_come and not each.is_past for each in fight.wings.values())
        left = USUAL_ROUNDS if is_more_to_come else min(USUAL_ROUNDS, max(1, ceil(min(rounds, default=USUAL_ROUNDS))))
        self.appraiser.rounds_left = left - 0.5
        self._allies_offence = offence["ally"]
        if fight.encounter.objective:
            self._outlook = self._outlook._replace(rounds_to_rout=self._rounds_to_rout())

    def _rounds_to_rout(self) -> float:
        fight = self.fight
        waiting = (each for each in fight.wings.values() if each.id in self._to_come and not each.is_past)
        to_come = [each for each in waiting if each.side == "enemy"]
        wait = last_round_of_arrival(fight, to_come) - fight.encounter.round + 1
        return max(wait, self._rounds_to_fell([*self.fighters("enemy"), *to_come]))

    def _rounds_to_fell(self, enemies: Sequence[Unit]) -> float:
        health = sum([self.gauge.pool(self.fight, cast(U, each))[0] for each in enemies])
        return health / max(_LEAST_THREAT, self._allies_offence)

    def _fights_hand_to_hand(self, unit: Unit) -> bool:
        return self.knowledge.sparring.reach(self.knowledge.seen.kind(self.fight, unit)) in ("zone", "melee")

    def winner(self) -> Side | None:
        """Once there is one, no further turn may begin, in which a poison could undo it."""
        fight = self.fight
        objective = fight.encounter.objective
        if objective and objective.is_met:
            return "ally"
        has_enemies = self.fighters("enemy")
        if not (self.fighters("ally") or (has_enemies and is_wave_due(fight, "ally", self.gauge))):
            return "enemy"  # even if the last of both sides fell together
        return None if has_enemies or is_wave_due(fight, "enemy", self.gauge) else "ally"

    def fighters(self, side: Side | None) -> list[U]:
        """Those who stand, on one side or on both. Only their `bearing` is sure to be up to date."""
        fight = self.fight
        found: list[U] | None = fight.derived.get(("fighters", side))
        if found is None:
            units = [unit for unit in cast(Iterable[U], fight.units.values()) if side in (unit.side, None)]
            found = [unit for unit in units if fight.standing(unit) and self.gauge.fights(fight, unit)]
            fight.derived["fighters", side] = found
        return found

    # Choosing

    def menu(self, unit: U, look: Look, payer: U) -> Menu:
        fight, seen = self.fight, self.knowledge.seen
        character = fight.characters[unit.character]
        has_spent = character.used or character.spent or fight.campaign.spent
        key = (
            unit.id,
            seen.between(fight, unit, look, unit),
            seen.between(fight, payer, seen.look(fight, payer), payer) if payer.id != unit.id else None,
            encode((character.used, character.spent, fight.campaign.spent)) if has_spent else None,
            self.moment(),
        )
        menu = self._menus.get(key)
        if menu is None:
            favourites = (attack.place for attack in self.knowledge.sparring.form(look.kind).attacks)
            menu = self._menus[key] = Menu(look.kind, unit, self.prices(unit, payer), favourites)
        return menu

    def likeliest_foes(self, unit: U, reach: Reach) -> list[U]:
        """The objective's leader, then those in reach, and of each the nearest to falling first."""
        fight, gauge, leader = self.fight, self.gauge, self.appraiser.leader
        near = self._routes.reached(fight, unit.zone, reach)
        foes = self.fighters(OTHER_SIDE[unit.side])
        if len(foes) > _MOST_FOES_SEEN:
            in_reach = (foe for foe in foes if foe.zone in near)
            first = chain((foe for foe in foes if foe.id == leader) if leader else (), in_reach, foes)
            foes = list({foe.id: foe for foe in islice(first, _MOST_FOES_SEEN)}.values())
        ranked = [(foe.id != leader, foe.zone not in near, gauge.most_at_once(fight, foe, ""), foe.id) for foe in foes]
        ranked.sort()
        return [fight.units[each[-1]] for each in ranked]  # type: ignore[misc]  # a game's scene has its own units

    def uses(self, unit: U, look: Look, menu: Menu, most: float, foes: Sequence[U], *, may_move: bool) -> list[Aimed]:
        """While it could attack or advance, it prepares in no one way twice without an attack between."""
        found = self.aimer.best_aims(unit, look, menu, most, foes)
        prepared = self._prepared.get(unit.id)
        if prepared and (may_move or any(each.offering.is_hostile for each in found)):
            return [each for each in found if (each.offering.place, each.aim) not in prepared]
        return found

    def note_use(self, unit: U, aimed: Aimed) -> None:
        self.acted.add(unit.id)
        if aimed.offering.is_hostile:
            self.hopeful = True
            self._prepared.pop(unit.id, None)
        elif not targets.heals(aimed.offering.play.ability):
            self._prepared.setdefault(unit.id, set()).add((aimed.offering.place, aimed.aim))

    def note_move(self, unit: U) -> None:
        self.acted.add(unit.id)
        self.hopeful = True

    def step_of(self, unit: U, look: Look, reach: Reach, foes: Sequence[U]) -> tuple[int, float]:
        """The zone that it would move to, or 0, and what a whole round of such moves would be worth."""
        fight = self.fight
        if not unit.zone:
            return 0, 0
        is_engaged = foes and foes[0].zone in self._routes.reached(fight, unit.zone, reach)
        if is_engaged and not fight.encounter.objective:
            return self._out_of_harms_way(unit, reach)
        goal = self._goal(unit, reach)
        if not (step := next_step(fight, unit.zone, goal.steps)):
            return self._out_of_harms_way(unit, reach)
        return step, max(_LEAST_THREAT, self.knowledge.sparring.threat(look.kind)) * goal.urgency

    def _out_of_harms_way(self, unit: U, reach: Reach) -> tuple[int, float]:
        """From a zone with a hazard, to a better one from which it can still strike."""
        fight = self.fight
        zone = fight.zones[unit.zone]
        if not zone.conditions:
            return 0, 0
        steps = self._goal(unit, reach).steps
        ends = [id for id in zone.links if not steps or steps.get(id) == 0]  # with no goal, any will do
        here = self.appraiser.of_hazards(unit, zone.id)
        better = [(self.appraiser.of_hazards(unit, id) - here, id) for id in ends]
        gain, best = max(better, default=(0, 0))
        return (best, gain * self.appraiser.rounds_left * self.gauge.steps_a_round) if gain > 0 else (0, 0)

    def _steps_away(self, unit: Unit, zone: int) -> int:
        steps: Steps | None = self.fight.derived.get(("steps", unit.id))
        if steps is None:
            reach = self.knowledge.sparring.reach(self.knowledge.seen.kind(self.fight, unit))
            steps = self._goal(unit, reach).steps
            if not self.fight.encounter.objective:  # for which more than anyone's bearing counts
                self.fight.derived["steps", unit.id] = steps
        return steps.get(zone, len(self.fight.zones)) if steps else 0

    def _goal(self, unit: Unit, reach: Reach) -> goals.Goal:
        foes = self.fighters(OTHER_SIDE[unit.side])
        return goals.goal_of(self.fight, self._routes, self._outlook, unit, reach, foes)
