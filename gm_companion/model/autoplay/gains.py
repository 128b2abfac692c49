"""What it is worth to a unit to bear a condition, a stance or a hazard, by what that does to its numbers."""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from gm_companion.model.abilities.records import ANCHORED, Ability, Condition, Lift, When
from gm_companion.model.autoplay.circumstances import Kind, gist, make_room
from gm_companion.model.autoplay.sparring import OTHER_SIDE, Bout, Sparring, depends_on_the_moment, in_a_bout
from gm_companion.model.names import fold

_TIMES_A_ROUND: Mapping[When, float] = {
    "lull": 1,
    "round": 1,
    "hit": 1,
    "missed": 0.5,
    "struck": 0.7,
    "wounded": 0.7,
    "unscathed": 0.5,
}
_SELDOM = 0.2
_MOST_UNDER_AN_AURA = 3


class Gain(NamedTuple):
    """For each round that it is borne. Below 0 it is a loss."""

    acting: float  # by what the bearer does
    bearing: float  # by what befalls it, or those around it
    most_rounds: float  # before it is used up, or ends itself


class Gains:
    def __init__(self, sparring: Sparring, worth_of_trigger: Callable[[Bout, Ability], float]) -> None:
        self._sparring = sparring
        self._worth_of_trigger = worth_of_trigger
        self._gains: dict[tuple[bytes, Kind], Gain] = {}
        self._by_identity: dict[tuple[int, Kind], tuple[Gain, Condition]] = {}  # the condition is held to keep its id
        self._unseen: dict[Kind, float] = {}

    def make_room(self) -> None:
        make_room(self._by_identity)

    def of(self, condition: Condition, kind: Kind) -> Gain:
        found = self._by_identity.get((id(condition), kind))
        if found is None:
            key = (gist(condition), kind)
            if key not in self._gains:
                self._gains[key] = self._measured(condition, kind)
            found = self._by_identity[id(condition), kind] = (self._gains[key], condition)
        return found[0]

    def over(self, condition: Condition, kind: Kind, rounds: float) -> float:
        gain = self.of(condition, kind)
        return (gain.acting + gain.bearing) * min(rounds, gain.most_rounds)

    def in_all(
        self, condition: Condition, kind: Kind, rounds_left: float, *, is_acting: bool, is_anchor: bool
    ) -> float:
        """For one that is given now. `is_anchor` is whether its timer would follow its bearer's own turns."""
        if condition.ends == "rounds":
            return self.over(condition, kind, min(rounds_left, max(1, condition.rounds) - 0.5))
        if condition.ends not in ANCHORED:
            return self.over(condition, kind, rounds_left)
        gauge = self._sparring.gauge
        acting = bearing = 1 / gauge.turns_a_round
        if is_anchor and condition.ends != "next-turn-end" and is_acting:
            acting = gauge.rest_of_turn
            bearing = bearing if condition.ends == "breath" else 0
        elif is_anchor and condition.ends == "breath":
            acting = 0
        gain = self.of(condition, kind)
        return gain.acting * min(acting, gain.most_rounds) + gain.bearing * min(bearing, gain.most_rounds)

    def of_hiding(self, kind: Kind) -> float:
        if kind not in self._unseen:
            sparring = self._sparring
            more = sparring.offence(sparring.bout(kind, hidden=True), kind) - sparring.offence(
                sparring.bout(kind), kind
            )
            self._unseen[kind] = more * sparring.point[OTHER_SIDE[kind.side]]
        return self._unseen[kind]

    def _measured(self, condition: Condition, kind: Kind) -> Gain:
        sparring = self._sparring
        bout = sparring.bout(kind, in_a_bout(condition))
        acting = bearing = 0.0
        most_rounds = inf
        if condition.own_modifiers:
            share = 0.5 if depends_on_the_moment(condition) else 1
            more_dealt = sparring.offence(bout, kind) - sparring.offence(sparring.bout(kind), kind)
            acting = share * more_dealt * sparring.point[OTHER_SIDE[kind.side]]
            bearing = share * (sparring.usual_exposure(kind) - sparring.exposure(bout)) * sparring.point[kind.side]
            if all(modifier.once for modifier in condition.modifiers) and not condition.abilities:
                attacks = sparring.form(kind).attacks
                most_rounds = 1 / max(1, attacks[0].pace) if attacks else 1
        for ability in condition.abilities:
            times = self._times_a_round(ability)
            if _ends(ability, condition):
                most_rounds = min(most_rounds, 1 / times)
            bearing += times * self._worth_of_trigger(bout, ability)
        return Gain(acting, bearing + self._of_auras(condition, kind), most_rounds)

    def _times_a_round(self, trigger: Ability) -> float:
        if trigger.when in ("turn-start", "turn-end"):
            return self._sparring.gauge.turns_a_round
        return _TIMES_A_ROUND.get(trigger.when, _SELDOM)

    def _of_auras(self, condition: Condition, kind: Kind) -> float:
        sparring = self._sparring
        gained = 0.0
        for who, felt in condition.auras:
            in_reach = 1 if who.reach == "far" else 0.5
            for side, sign, whose in ((kind.side, 1, "allies"), (OTHER_SIDE[kind.side], -1, "enemies")):
                typical = sparring.typical[side]
                if typical and who.side in (whose, "any"):
                    each = sum(self.over(felt, other, 1) for other in typical) / len(typical)
                    gained += sign * each * in_reach * min(sparring.numbers[side], _MOST_UNDER_AN_AURA)
        return gained


def _ends(trigger: Ability, carrier: Condition) -> bool:
    return any(isinstance(each, Lift) and fold(each.name) in ("", fold(carrier.name)) for each in trigger.effects)
