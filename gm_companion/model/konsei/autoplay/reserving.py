"""What it is worth to have a defence or a counter paid for in advance."""

from collections.abc import Sequence
from operator import itemgetter
from typing import cast

from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import reaches
from gm_companion.model.autoplay.aiming import LEAST_PRICE, Menu
from gm_companion.model.autoplay.appraisal import Appraiser, Knowledge
from gm_companion.model.autoplay.circumstances import Kind
from gm_companion.model.konsei.autoplay.gauge import chance_of_stopping, may_use
from gm_companion.model.konsei.costs import reserving_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit, role_of

LIKELIEST_HIT = 0.8


class Reservations:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._worths: dict[Kind, Sequence[tuple[Known, float]]] = {}
        self.by_menu: dict[Menu, Sequence[tuple[float, int, Known]]] = {}

    def open_to(self, fight: Fight, unit: Unit, kind: Kind, menu: Menu) -> Sequence[tuple[float, int, Known]]:
        """Each with its rate if a hit comes and its cost, the best first. They hold for as long as the menu does."""
        found = self.by_menu.get(menu)
        if found is None:
            if kind not in self._worths:
                self._worths[kind] = self._measured(kind)
            usable = [(each, worth) for each, worth in self._worths[kind] if may_use(fight, unit, each)]
            priced = [(worth, reserving_cost(fight, unit, each), each) for each, worth in usable]
            rated = [(worth / max(LEAST_PRICE, cost), cost, each) for worth, cost, each in priced]
            found = self.by_menu[menu] = sorted(rated, key=itemgetter(0), reverse=True)
        return found

    def _measured(self, kind: Kind) -> list[tuple[Known, float]]:
        bout = self._knowledge.sparring.bout(kind)
        fight, unit = cast(Fight, bout.scene), cast(Unit, bout.unit)
        learned = [each for each in fight.profile(unit).maneuvers.values() if each.learned]
        stops = [(each, chance_of_stopping(fight, unit, each)) for each in learned if each.ability.when == "defence"]
        counters = [each for each in learned if role_of(each.ability) == "counter"]
        follow = [(each, self._knowledge.worth_of_trigger(bout, each.ability)) for each in counters]
        a_wound = Appraiser(fight, self._knowledge).of_points(unit, 1, self._knowledge.sparring.form(kind).health)
        best_counter = max((worth for _, worth in follow), default=0)
        best_stop = max((chance for _, chance in stops), default=0)
        return [
            *((each, chance * (a_wound + best_counter / 2)) for each, chance in stops),
            *((each, best_stop * worth) for each, worth in follow),
        ]

    def chance_of_a_hit(self, fight: Fight, unit: Unit) -> float:
        """On this unit before the Lull, beyond those for which it has a defence ready."""
        found: tuple[list[tuple[int, float]], int] | None = fight.derived.get(("threats", unit.side, unit.zone))
        if found is None:
            found = fight.derived["threats", unit.side, unit.zone] = self._threats(fight, unit)
        threats, friends = found
        hits = 0.0
        for id, offence in threats:
            energy = fight.profile(fight.units[id]).energy
            hits += offence * (fight.energy(fight.units[id]) / energy if energy else 0.5)
        maneuvers = fight.profile(unit).maneuvers
        ready = sum(maneuvers[name].ability.when == "defence" for name in unit.reserved if name in maneuvers)
        each = hits / max(1, friends)
        return min(LIKELIEST_HIT, each / (1 + each)) ** (1 + ready)

    def _threats(self, fight: Fight, unit: Unit) -> tuple[list[tuple[int, float]], int]:
        """The enemies who could strike into its zone, each with its offence, and how many friends stand there."""
        threats = []
        friends = 0
        for other in filter(fight.standing, fight.units.values()):
            if other.side == unit.side:
                friends += other.zone == unit.zone
                continue
            kind = self._knowledge.seen.kind(fight, other)
            if reaches(fight, other.zone, unit.zone, self._knowledge.sparring.reach(kind)):
                threats.append((other.id, self._knowledge.sparring.form(kind).offence))
        return threats, friends
