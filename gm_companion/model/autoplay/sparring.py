"""What a unit deals and takes in a round, measured by the rules in a bout on open ground.

A condition is worth the difference that it makes to these numbers, so no modifier is known here by its name.
"""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_companion.model.abilities import counters, summons
from gm_companion.model.abilities.records import Condition, Fact, Harm, Play, Reach, Summon
from gm_companion.model.autoplay import prospects
from gm_companion.model.autoplay.circumstances import Circumstances, Kind, encode
from gm_companion.model.autoplay.gauge import Gauge
from gm_companion.model.command import look
from gm_companion.model.records import Unit
from gm_companion.model.saved import Side
from gm_companion.model.scene import Scene

OTHER_SIDE: dict[Side, Side] = {"ally": "enemy", "enemy": "ally"}
USUAL_ROUNDS = 3
"""Over which what can be used only so often in a fight is spread."""
_MOST_PARTNERS = 3
_MOST_ATTACKS_TRIED = 4
_OF_THE_MOMENT: tuple[Fact, ...] = (
    *("bears", "stands-in", "holds-zone", "hurt", "left", "has", "hidden"),
    *("acted", "accompanied", "source", "round"),
)


class Attack(NamedTuple):
    place: int  # among its kind's plays
    blow: float  # the harm to expect of one use
    pace: float


class Form(NamedTuple):
    """Of a kind of unit that bears nothing. Harm is in points of health."""

    attacks: Sequence[Attack]  # the deadliest over a round come first
    offence: float  # that it deals in a round
    health: int


class Bout(NamedTuple):
    scene: Scene
    unit: Unit
    partners: Sequence[tuple[Unit, Kind]]


def in_a_bout(condition: Condition) -> Condition:
    """Without its auras, and as if whatever its scopes ask of the moment were so."""
    modifiers = tuple(
        replace(each, only=tuple(clause for clause in each.only if clause.fact not in _OF_THE_MOMENT))
        for each in condition.modifiers
        if each.aura is None
    )
    return replace(condition, modifiers=modifiers, waits=False, anchor=0, giver=0)


def depends_on_the_moment(condition: Condition) -> bool:
    return any(clause.fact in _OF_THE_MOMENT for each in condition.modifiers for clause in each.only)


class Sparring:
    """Its answers depend only on how the encounter began, and so are the same in every fight."""

    def __init__(self, opening: Scene, cast: Iterable[Unit], gauge: Gauge[Any, Any], seen: Circumstances) -> None:
        self.gauge = gauge
        self._seen = seen
        scene = opening.copy()
        self._ground = scene.add(scene.game.encounter_type(phase="count", round=1)).id
        self._state = scene.state.after(scene.changes())
        self._forms: dict[Kind, Form] = {}
        self._exposures: dict[Kind, float] = {}
        self._summoned: dict[tuple[bytes, Kind, Side], Kind | None] = {}
        self.numbers: dict[Side, int] = {"ally": 0, "enemy": 0}
        healths: dict[Side, dict[Kind, int]] = {"ally": {}, "enemy": {}}
        for unit in cast:
            if opening.standing(unit) and gauge.fights(opening, unit):
                kind = seen.kind(opening, unit)
                self.numbers[unit.side] += 1
                healths[unit.side][kind] = healths[unit.side].get(kind, 0) + gauge.pool(opening, unit)[1]
        # The kinds that make up most of each side.
        self.typical = {
            side: sorted(kinds, key=kinds.__getitem__, reverse=True)[:_MOST_PARTNERS] for side, kinds in healths.items()
        }
        # A point of health is worth its share of all that its side has.
        self.point = {side: 1 / max(1, sum(kinds.values())) for side, kinds in healths.items()}

    def bout(self, kind: Kind, condition: Condition | None = None, *, hidden: bool = False) -> Bout:
        scene = look(self._state, self._ground, silent=True)

        def enter(kind: Kind, **fields: Any) -> Unit:
            character = scene.add(scene.game.character_type(sheet=kind.sheet), self._ground)
            return scene.add(scene.game.unit_type(character=character.id, side=kind.side, **fields), self._ground)

        unit = enter(kind, conditions=(condition,) if condition else (), hidden=hidden)
        return Bout(scene, unit, [(enter(each), each) for each in self.typical[OTHER_SIDE[kind.side]]])

    def form(self, kind: Kind) -> Form:
        form = self._forms.get(kind)
        if form is None:
            bout = self.bout(kind)
            harmful = [place for place, play in enumerate(kind.plays) if prospects.harms_targets(play.ability)]
            attacks = self._attacks(bout.scene, bout.unit, kind, harmful, [unit for unit, _ in bout.partners])
            offence = _over_a_round(bout.scene, bout.unit, kind, attacks)
            form = self._forms[kind] = Form(attacks, offence, self.gauge.pool(bout.scene, bout.unit)[1])
        return form

    def threat(self, kind: Kind) -> float:
        """The worth of a round of its fighting."""
        return self.form(kind).offence * self.point[OTHER_SIDE[kind.side]]

    def reach(self, kind: Kind) -> Reach:
        """Of its deadliest attack."""
        attacks = self.form(kind).attacks
        return kind.plays[attacks[0].place].ability.who.reach if attacks else "melee"

    def usual_blow(self, kind: Kind) -> float:
        """The worth of one of its attacks."""
        attacks = self.form(kind).attacks
        return attacks[0].blow * self.point[OTHER_SIDE[kind.side]] if attacks else 0

    def offence(self, bout: Bout, kind: Kind) -> float:
        return self._offence(bout.scene, bout.unit, kind, [unit for unit, _ in bout.partners])

    def exposure(self, bout: Bout) -> float:
        """What it takes in a round, as one among its side."""
        scene, unit = bout.scene, bout.unit
        each = _mean(bout.partners, lambda partner: self._offence(scene, *partner, (unit,)))
        foes_for_each = self.numbers[OTHER_SIDE[unit.side]] / max(1, self.numbers[unit.side])
        return each * foes_for_each * (1 - self.gauge.share_stopped(scene, unit)) - self.gauge.drift(scene, unit)

    def usual_exposure(self, kind: Kind) -> float:
        if kind not in self._exposures:
            self._exposures[kind] = self.exposure(self.bout(kind))
        return self._exposures[kind]

    def summoned(self, effect: Summon, summoner: Kind, side: Side) -> Kind | None:
        """None if nothing would arrive."""
        key = (encode(effect), summoner, side)
        if key not in self._summoned:
            scene, unit, _ = self.bout(summoner)
            before = set(scene.units)
            summons.summon(scene, effect, scene.game.unit_type(side=side), 1, unit)
            arrivals = (self._seen.kind(scene, each) for id, each in scene.units.items() if id not in before)
            self._summoned[key] = next(arrivals, None)
        return self._summoned[key]

    def _offence(self, scene: Scene, unit: Unit, kind: Kind, foes: Sequence[Unit]) -> float:
        usual = (attack.place for attack in self.form(kind).attacks)
        return _over_a_round(scene, unit, kind, self._attacks(scene, unit, kind, usual, foes, _MOST_ATTACKS_TRIED))

    def _attacks(
        self, scene: Scene, unit: Unit, kind: Kind, places: Iterable[int], foes: Sequence[Unit], most: float = inf
    ) -> list[Attack]:
        found: list[Attack] = []
        for place in places:
            play = kind.play(place, unit)
            if len(found) < most and self.gauge.is_open(scene, unit, play):
                blow = sum(self._blow(scene, play, foe) for foe in foes) / max(1, len(foes))
                found.append(Attack(place, blow, self.gauge.pace(scene, unit, play)))
        return sorted(found, key=lambda attack: -attack.blow * attack.pace)

    def _blow(self, scene: Scene, play: Play, foe: Unit) -> float:
        gauge = self.gauge
        play = replace(play, targets=(foe.id,))
        chances = prospects.chances_of(gauge, scene, play)
        dealt = 0.0
        for effect in play.ability.effects:
            if not (isinstance(effect, Harm) and prospects.is_on_targets(effect)):
                continue
            if blows := prospects.prospect(gauge, scene, play, effect, foe, chances):
                in_health = gauge.pool(scene, foe)[1] / gauge.pool(scene, foe, effect.pool)[1]
                dealt += prospects.harm_expected(gauge, scene, blows, foe) * in_health
        return dealt


def _mean(partners: Sequence[tuple[Unit, Kind]], measure: Callable[[tuple[Unit, Kind]], float]) -> float:
    return sum(map(measure, partners)) / max(1, len(partners))


def _uses_a_round(scene: Scene, unit: Unit, play: Play) -> float:
    ability = play.ability
    uses = inf
    if limit := counters.limit(scene, ability):
        most, period = limit
        uses = most if period in ("turn", "round") else most / USUAL_ROUNDS
    if ability.cost.counter:
        uses = min(uses, (counters.left(scene, unit, ability.cost.counter) or 0) / ability.cost.amount / USUAL_ROUNDS)
    return uses


def _over_a_round(scene: Scene, unit: Unit, kind: Kind, attacks: Iterable[Attack]) -> float:
    """It uses each attack as often as it may, and fills the rest of the round with the next."""
    dealt, time_left = 0.0, 1.0
    for attack in attacks:
        if attack.pace:
            share = min(time_left, _uses_a_round(scene, unit, kind.plays[attack.place]) / attack.pace)
            dealt += share * attack.pace * attack.blow
            time_left -= share
    return dealt
