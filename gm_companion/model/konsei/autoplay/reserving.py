"""What it is worth to have a defence or a counter paid for in advance."""

from collections.abc import Sequence
from typing import cast

from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.targets import reaches
from gm_companion.model.autoplay.appraisal import Appraiser, Knowledge
from gm_companion.model.autoplay.circumstances import Kind
from gm_companion.model.konsei.autoplay.gauge import chance_of_stopping
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import Unit, role_of

_LIKELIEST = 0.9


class Reservations:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._worths: dict[Kind, Sequence[tuple[Known, float]]] = {}

    def worths(self, kind: Kind) -> Sequence[tuple[Known, float]]:
        """Of each, if a hit comes."""
        if kind not in self._worths:
            self._worths[kind] = self._measured(kind)
        return self._worths[kind]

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
        knowledge = self._knowledge
        hits = 0.0
        friends = 0
        for other in fight.units.values():
            if not fight.standing(other):
                continue
            if other.side == unit.side:
                friends += other.zone == unit.zone
                continue
            kind = knowledge.seen.kind(fight, other)
            form = knowledge.sparring.form(kind)
            if form.attacks and reaches(
                fight, other.zone, unit.zone, kind.plays[form.attacks[0].place].ability.who.reach
            ):
                energy = fight.profile(other).energy
                hits += form.offence * (fight.energy(other) / energy if energy else 0.5)
        maneuvers = fight.profile(unit).maneuvers
        ready = sum(maneuvers[name].ability.when == "defence" for name in unit.reserved if name in maneuvers)
        each = hits / max(1, friends)
        return min(_LIKELIEST, each / (1 + each)) ** (1 + ready)
