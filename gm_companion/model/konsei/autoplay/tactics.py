"""How a Konsei unit spends its breath and the Lull when a forecast plays it."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import islice
from operator import itemgetter

from gm_companion.model import conditions
from gm_companion.model.abilities import passives
from gm_companion.model.abilities.records import Harm, Play
from gm_companion.model.abilities.recurring import mean_of
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.autoplay import questions
from gm_companion.model.autoplay import tactics as shared
from gm_companion.model.autoplay.aiming import LEAST_PRICE, NOTHING, Aimed, Menu
from gm_companion.model.autoplay.circumstances import Look, make_room
from gm_companion.model.autoplay.sparring import OTHER_SIDE
from gm_companion.model.autoplay.tactics import Candidate
from gm_companion.model.konsei import checks, count, maneuver_plans, maneuvers, objections, omens, resolution, wounds
from gm_companion.model.konsei.answers import Defence
from gm_companion.model.konsei.autoplay import held_rolls
from gm_companion.model.konsei.autoplay.gauge import KonseiGauge
from gm_companion.model.konsei.autoplay.reserving import LIKELIEST_HIT, Reservations
from gm_companion.model.konsei.costs import clearing_costs, order_cost, trigger_cost, use_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.options import begun_maneuver, may_order, move_option, option_aimed
from gm_companion.model.konsei.records import TROOPS, Attempt, Unit
from gm_companion.model.records import Prompt

_WORTH_WAITING_FOR = 1.5  # times better than what the rest of this breath could buy
_WORTH_ITS_ENERGY = 0.5  # of the usual rate, for what is paid outside a unit's own breath
_MOST_SQUADS_WEIGHED = 3
_USUAL_ENERGY = 10  # by which the rates of troops that have none are reckoned


class Tactics(shared.Tactics[Fight, Unit]):
    def __init__(self, opening: Fight) -> None:
        super().__init__(opening, KonseiGauge())
        self._plans: dict[Hashable, Attempt] = {}
        self._reservations = Reservations(self.knowledge)

    def begin(self, scene: Fight) -> None:
        super().begin(scene)
        make_room(self._plans, self._reservations.by_menu)
        self._last_ordered: dict[int, int] = {}  # by squad, as a count of the orders so far
        self._orders = 0

    def go_on(self) -> None:
        if self.fight.encounter.phase == "count":
            self._breathe()
        else:
            self._keep_up()
            count.advance(self.fight)
        self.settle()

    def settle_rolls(self) -> None:
        if self.fight.encounter.held or self.fight.encounter.falling:
            held_rolls.settle(self.fight, self._is_worth_defending)

    def _is_worth_defending(self, hit: Attempt, defence: Defence) -> bool:
        """Energy is no use to one who is about to fall, or has too little left to strike with."""
        fight = self.fight
        unit = fight.units[hit.target]
        if not defence.cost or fight.energy(unit) < fight.game.rules.basic_attack.cost.energy:
            return True
        assert hit.playing
        harms = [effect.amount for effect in hit.playing.play.ability.effects if isinstance(effect, Harm)]
        at_stake = max(1, sum(map(mean_of, harms))) + hit.roll.double
        left = wounds.left_in_all(fight, unit)
        saved = checks.ways(defence.need) / checks.ALL_WAYS * self.appraiser.of_points(unit, at_stake, left)
        return at_stake >= left or saved > defence.cost * self._usual_rate(unit) * _WORTH_ITS_ENERGY

    def answer(self, prompt: Prompt) -> None:
        fight = self.fight
        if prompt.kind == "flee":
            wounds.flee(fight, fight.units[prompt.unit])
        elif omens.is_omen(prompt):
            play, choices = omens.ways_to_apply(fight, prompt)
            if choice := questions.best_choice(self.appraiser, play, choices):
                choice.take()

    def price_of_trigger(self, play: Play) -> float:
        unit = self.fight.units[play.user]
        return trigger_cost(self.fight, unit, play) * self._usual_rate(unit) * _WORTH_ITS_ENERGY

    def moment(self) -> Hashable:
        encounter = self.fight.encounter
        return encounter.phase, encounter.has_begun

    def prices(self, unit: Unit, payer: Unit) -> dict[int, tuple[int, float]]:
        fight = self.fight
        begun = begun_maneuver(fight, unit)
        kind = self.knowledge.seen.kind(fight, unit)
        found = {}
        for place in range(len(kind.plays)):
            play = kind.play(place, unit)
            ability = play.ability
            known = fight.profile(unit).maneuvers[ability.name]
            if any(objections.to_any_use(fight, unit, known, play)):
                continue
            if begun and known is not begun and (ability.when == "stance" or ability.cost.later):
                continue  # it would throw away what has been begun
            cost = use_cost(fight, unit, payer, play)
            later = ability.cost.later if maneuver_plans.begins(fight, unit, play) else 0
            if later <= count.most_room(fight, payer):
                found[place] = (cost, max(LEAST_PRICE, cost + later))
        return found

    def _usual_rate(self, unit: Unit) -> float:
        """What a point of its Energy is worth."""
        threat = self.knowledge.sparring.threat(self.knowledge.seen.kind(self.fight, unit))
        return threat / (self.fight.profile(unit).energy or _USUAL_ENERGY)

    # A breath

    def _breathe(self) -> None:
        fight = self.fight
        id, round = fight.encounter.active, fight.encounter.round
        began = fight.encounter.began
        free = 0  # each counts as 1 against the breath, or there would be no end to them
        last = None
        while True:
            unit = fight.units[id]
            room = count.room(fight, unit)
            if fight.encounter.has_begun and (begun := begun_maneuver(fight, unit)):
                room = min(room, fight.energy(unit) - begun.ability.cost.later)  # it keeps what will finish that
            spent = fight.encounter.spent
            last = self._act(unit, room - free, last) if room > free else None
            if last is None:
                break
            self.acted.add(id)
            free += fight.encounter.spent == spent
            self.settle()
            encounter = fight.encounter
            if encounter.active != id or encounter.began is not began or encounter.round != round:
                return  # it has fallen
            if self.winner():
                return
        if fight.encounter.spent:
            count.advance(fight)
        else:
            if fight.log.kept:
                fight.say("pass", unit)
            count.pass_round(fight, (unit,))

    def _act(self, unit: Unit, room: int, last: Candidate | None) -> Candidate | None:
        """What it does. None if it has nothing to do, or would rather keep its Energy for a later breath."""
        fight = self.fight
        if IDLE in fight.watchers.modifiers and passives.bonuses(fight, unit, IDLE):
            return None
        least = NOTHING
        if last and room < last.cost <= fight.energy(unit):  # it could do the like again in a later breath
            least = min(last.rate, self._usual_rate(unit)) / _WORTH_WAITING_FOR
        candidates = self._candidates(unit, unit, room, least)
        for squad in self._squads_of(unit):
            candidates += self._candidates(squad, unit, room, least)
        if unit.conditions or fight.characters[unit.character].conditions:
            candidates += self._clearings(unit, room)
        candidates.sort(key=itemgetter(0), reverse=True)
        for candidate in candidates:
            if candidate.rate > least and candidate.take():
                return candidate
        return None

    def _candidates(self, unit: Unit, payer: Unit, room: int, least: float) -> list[Candidate]:
        """Those that are slow to weigh are left out where they could not be the best, or better than `least`."""
        fight = self.fight
        look = self.knowledge.seen.look(fight, unit)
        menu = self.menu(unit, look, payer)
        found: list[Candidate] = []
        best = least
        if room >= menu.cheapest or room >= (fight.game.rules.move_cost if payer is unit else order_cost(fight, payer)):
            foes = self.likeliest_foes(unit, menu.reach)
            step, worth = self.step_of(unit, look, menu.reach, foes)
            for each in self.uses(unit, look, menu, room, foes, may_move=bool(step)):
                rate = each.worth / each.offering.price
                best = rate if rate > best else best
                found.append(Candidate(rate, each.offering.cost, partial(self._use, unit, payer, each)))
            if step:
                found += self._move(unit, payer, step, worth, room, best)
        if fight.profile(unit).defences:
            found += self._reserving(unit, look, menu, payer, room, best)
        return found

    def _use(self, unit: Unit, payer: Unit, aimed: Aimed) -> bool:
        fight, offering = self.fight, aimed.offering
        ability = offering.play.ability
        # Most of a fight is plain attacks, whose plans hold for as long as the circumstances do.
        is_plain = aimed.case is not None and ability.is_attack and offering.is_steady
        key = (aimed.case, offering.place, unit.id, aimed.aim, payer.id, offering.cost)
        attempt = self._plans.get(key) if is_plain else None
        if attempt is None or attempt.cost > offering.cost:
            known = fight.profile(unit).maneuvers[ability.name]
            option = option_aimed(fight, unit, known, aimed.aim, payer=payer)
            if option.objections or option.attempt is None:
                return False
            attempt = option.attempt
            if is_plain:
                self._plans[key] = attempt
        self.note_use(unit, aimed)
        self._note_order(unit, payer)
        resolution.perform_one(fight, attempt, held_rolls.HOLD)
        return True

    def _move(self, unit: Unit, payer: Unit, zone: int, worth: float, most: int, best: float) -> Iterator[Candidate]:
        """`worth` is of a round of moving. What bars the way is looked at only if the move could be the `best`."""
        fight = self.fight
        rate = worth / (fight.profile(payer).energy or _USUAL_ENERGY)
        if payer is not unit:
            rate = worth / 2 / order_cost(fight, payer)
        if rate <= best:
            return
        option = move_option(fight, unit, fight.zones[zone], payer=payer)
        attempt = option.attempt
        if attempt is None or attempt.cost > most or any(objections.to_move(fight, unit, fight.zones[zone])):
            return
        arrives = not attempt.barrier or (attempt.barrier == "lead" and fight.rule("failed-breakthrough-arrives"))
        odds = option.odds
        chance = 1 if arrives or odds is None else float(odds.chance)

        def take() -> bool:
            if option.objections:
                return False
            self.note_move(unit)
            self._note_order(unit, payer)
            resolution.perform_one(fight, attempt, held_rolls.HOLD)
            return True

        if chance:
            yield Candidate(rate * chance, attempt.cost, take)

    def _reserving(self, unit: Unit, look: Look, menu: Menu, payer: Unit, room: int, best: float) -> list[Candidate]:
        """The one that is worth most, if any could be the `best`."""
        for rate, cost, known in self._reservations.open_to(self.fight, unit, look.kind, menu):
            if rate * LIKELIEST_HIT <= best:
                break
            has_its_defence = known.ability.when == "defence" or unit.reserved  # a counter needs one to follow
            if cost <= room and has_its_defence and known.ability.name not in unit.reserved:
                rate *= self._reservations.chance_of_a_hit(self.fight, unit)
                return [Candidate(rate, cost, partial(self._reserve, unit, payer, known))]
        return []

    def _reserve(self, unit: Unit, payer: Unit, known: Known) -> bool:
        if any(objections.to_reserving(self.fight, unit, known)):
            return False
        self.acted.add(unit.id)
        self._note_order(unit, payer)
        maneuvers.reserve(self.fight, known.name, 0 if payer is unit else unit.id)
        return True

    def _clearings(self, unit: Unit, most: int) -> Iterator[Candidate]:
        fight = self.fight
        for name, cost in clearing_costs(fight, unit).items():
            condition = next(each for each in conditions.borne(fight, unit) if each.name == name)
            worth = self.appraiser.of_losing(unit, condition)
            if cost <= most and worth > NOTHING:
                yield Candidate(worth / cost, cost, partial(self._clear, unit, name))

    def _clear(self, unit: Unit, name: str) -> bool:
        maneuvers.clear(self.fight, unit, name)
        return True

    # Orders

    def _needs_orders(self, unit: Unit) -> bool:
        profile = self.fight.profile(unit)
        return profile.rank in TROOPS and not profile.energy

    def _squads_of(self, leader: Unit) -> list[Unit]:
        """Those that it could order now, and that have waited longest. Each has one order in a breath at most."""
        fight = self.fight
        commands: dict[int, list[int]] | None = fight.derived.get("commands")
        if commands is None:
            commands = fight.derived["commands"] = self._commands()
        if leader.id not in commands:
            return []
        waiting = [fight.units[id] for id in commands[leader.id] if id not in fight.encounter.ordered]
        waiting.sort(key=lambda squad: self._last_ordered.get(squad.id, 0))
        return list(islice((squad for squad in waiting if may_order(fight, leader, squad)), _MOST_SQUADS_WEIGHED))

    def _commands(self) -> dict[int, list[int]]:
        """The squads that heed each leader."""
        profile = self.fight.profile
        found: dict[int, list[int]] = {}
        for side in OTHER_SIDE:
            squads = [unit for unit in self.fighters(side) if self._needs_orders(unit)]
            leaders = {
                unit.id: unit for unit in self.fighters(side) if profile(unit).is_leader and profile(unit).energy
            }
            if squads and leaders:
                usual = min(leaders.values(), key=lambda unit: profile(unit).order_cost).id
                for squad in squads:
                    found.setdefault(squad.commander if squad.commander in leaders else usual, []).append(squad.id)
        return found

    def _note_order(self, unit: Unit, payer: Unit) -> None:
        if payer.id != unit.id:
            self._orders += 1
            self._last_ordered[unit.id] = self._orders

    # The Lull

    def _keep_up(self) -> None:
        """Each unit takes what upkeep is worth its share of the next round's Energy."""
        for id in list(self.fight.units):
            for _ in range(self.fight.game.rules.breath):
                if not self._upkeep(self.fight.units[id]):
                    break
                self.settle()

    def _upkeep(self, unit: Unit) -> bool:
        fight = self.fight
        if not fight.standing(unit):
            return False
        most = (fight.profile(unit).energy or 0) - unit.energy_owed
        candidates = list(self._clearings(unit, most)) if conditions.borne(fight, unit) else []
        if any(play.ability.kind == "upkeep" for play in self.knowledge.seen.kind(fight, unit).plays):
            look = self.knowledge.seen.look(fight, unit)
            menu = self.menu(unit, look, unit)
            for each in self.uses(unit, look, menu, most, self.likeliest_foes(unit, menu.reach), may_move=True):
                use = partial(self._use, unit, unit, each)
                candidates.append(Candidate(each.worth / each.offering.price, each.offering.cost, use))
        least = self._usual_rate(unit) * _WORTH_ITS_ENERGY if candidates else 0
        ranked = sorted(candidates, key=itemgetter(0), reverse=True)
        return any(take() for rate, cost, take in ranked if rate > least or not cost)
