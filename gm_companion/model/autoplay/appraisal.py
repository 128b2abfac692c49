"""What playing an ability is worth to its user's side, from its odds and the kinds of its effects.

Worth is a share of a side's strength: to fell the whole enemy side is worth about 1. Half of a unit's worth is its
health, and half what it would yet deal, so the weak and the dangerous draw the first blows.
"""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import counters, effects, places, records, scopes, targets
from gm_companion.model.abilities.befalling import Landing, befallen
from gm_companion.model.abilities.records import Ability, Condition, Effect, Play
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.autoplay import prospects
from gm_companion.model.autoplay.circumstances import Circumstances, Kind, encode, make_room
from gm_companion.model.autoplay.gains import Gains
from gm_companion.model.autoplay.gauge import Chances, Gauge
from gm_companion.model.autoplay.prospects import Prospect
from gm_companion.model.autoplay.sparring import OTHER_SIDE, USUAL_ROUNDS, Bout, Sparring
from gm_companion.model.names import fold
from gm_companion.model.records import Unit, Zone
from gm_companion.model.scene import Scene

_STEADY = (records.Harm, records.Heal, records.Give, records.Lift, records.LoseTurn, records.Flee)
"""The effects whose worth follows from the circumstances of two units and the target's health."""
_HARM_TO_A_FRIEND = 1000  # times what it would be to an enemy, so that it is done only where there is no choice
_ILL_TO_A_FRIEND = 2
_PRICE_IN_A_SPARE_POOL = 0.25
_OF_A_BYSTANDER = 0.05
_MOST_SUMMONED = 6  # standing on one side, past which another is worth nothing
_USES_PLANNED = 3
_A_STEP = 0.25  # of a round


def is_steady(effect: Effect) -> bool:
    return isinstance(effect, _STEADY) and prospects.is_on_targets(effect)


def is_of_the_moment(effect: Effect) -> bool:
    """Such an effect must be weighed afresh each time. One that needs a double is too rare to be worth that."""
    return not (is_steady(effect) or isinstance(effect, records.Remind) or effect.on in ("critical", "fumble"))


class Knowledge:
    """What is learned in one fight and holds in every other."""

    def __init__(self, opening: Scene, cast: list[Unit], gauge: Gauge[Any, Any]) -> None:
        self.gauge = gauge
        self.seen = Circumstances(gauge)
        self.sparring = Sparring(opening, cast, gauge, self.seen)
        self.gains = Gains(self.sparring, self.worth_of_trigger)
        self.chances: dict[Hashable, Chances] = {}
        self.prospects: dict[Hashable, Prospect | None] = {}

    def make_room(self) -> None:
        make_room(self.chances, self.prospects)
        self.seen.make_room()
        self.gains.make_room()

    def worth_of_trigger(self, bout: Bout, ability: Ability) -> float:
        """Of going off once, to its bearer. Nothing for one that it would decline."""
        scene, unit, partners = bout
        is_on_its_own_side = ability.who.pick == "self" or ability.who.side == "allies"
        others = [unit] if is_on_its_own_side else [each for each, _ in partners]
        appraiser = _InABout(scene, self)
        worths = [appraiser.of_play(Known(ability).played_by(unit, (other.id,))) for other in others]
        worth = sum(worths) / max(1, len(worths))
        return max(0, worth) if ability.optional or ability.cost.energy else worth


class Appraiser:
    """For one fight."""

    def __init__(self, scene: Scene, knowledge: Knowledge) -> None:
        self.scene = scene
        self.knowledge = knowledge
        self.rounds_left: float = USUAL_ROUNDS - 0.5
        self.leader = 0  # whose fall ends the fight
        self.prize = 0  # the zone that is fought over
        self.steps_away: Callable[[Unit, int], int] = lambda unit, zone: 0  # from a zone to where the unit wants to be
        self._gauge = knowledge.gauge
        self._sparring = knowledge.sparring
        self._gains = knowledge.gains

    def of_play(self, play: Play) -> float:
        """For one that is aimed."""
        return sum([self.on_target(play, self.scene.units[id]) for id in play.targets]) + self.besides(play)

    def on_target(self, play: Play, target: Unit) -> float:
        """Of its steady effects on this one target."""
        play = replace(play, targets=(target.id,))
        key = self._key(play, target)
        chances = self._chances(play, key)
        worth = 0.0
        for place, effect in enumerate(play.ability.effects):
            if is_steady(effect):
                worth += self._on_unit(play, self._prospect(play, place, target, chances, key), target)
        return worth

    def of_stance(self, play: Play) -> float:
        """Of what the user would hold afterwards, less what it holds now."""
        ability, user = play.ability, self.scene.units[play.user]
        if ability.when != "stance" and not ability.cost.later:
            return 0
        kind = self._kind(user)
        worth = self._gains.over(ability.as_condition, kind, self.rounds_left) if ability.when == "stance" else 0
        if user.stance:
            worth -= self._gains.over(user.stance, kind, self.rounds_left)
        return worth

    def besides(self, play: Play) -> float:
        """Of all that `on_target` leaves."""
        return self.of_stance(play) + self.of_other_effects(play)

    def of_other_effects(self, play: Play) -> float:
        """Of those that are of the moment."""
        scene = self.scene
        worth = 0.0
        rest = [(place, effect) for place, effect in enumerate(play.ability.effects) if is_of_the_moment(effect)]
        if not rest:
            return worth
        first = replace(play, targets=play.targets[:1])
        chances = self._chances(first, self._key(first, scene.units[(*play.targets, play.user)[0]]))
        landing = Landing(scene, play, play.targets)
        for place, effect in rest:
            if not chances.of(effect.on):
                continue
            if isinstance(effect, records.Swing | records.Hazard | records.Summon):
                on_each = [self._on_place(play, effect, zone) for zone in places.places_of(landing, effect)]
                worth += chances.of(effect.on) * sum(on_each)
                continue
            on_each = []
            for unit in self._reached(landing, effect):
                key = (self._key(first, unit), chances, unit.id in play.targets)
                on_each.append(self._on_unit(play, self._prospect(play, place, unit, chances, key), unit))
            worth += sum(sorted(on_each, reverse=True)[: _most_picked(effect, len(on_each))])
        return worth

    def of_effect(self, play: Play, effect: Effect, unit: Unit) -> float:
        """Of one that is sure to befall this unit."""
        sure = replace(effect, on="success")
        play = replace(play, user=self._user(play, unit).id)
        return self._on_unit(play, prospects.prospect(self._gauge, self.scene, play, sure, unit, Chances(1)), unit)

    def of_being_in(self, unit: Unit, zone: int) -> float:
        """To the unit's own side. Only the difference between two zones means anything."""
        a_step = _A_STEP * self._sparring.threat(self._kind(unit))
        return self.of_hazards(unit, zone) - a_step * self.steps_away(unit, zone)

    def of_hazards(self, unit: Unit, zone: int) -> float:
        """To the unit's own side, of a round in that zone."""
        return sum([self._gains.over(hazard, self._kind(unit), 1) for hazard in self.scene.zones[zone].conditions])

    def of_losing(self, unit: Unit, condition: Condition) -> float:
        """To the unit's own side."""
        return -self._gains.over(condition, self._kind(unit), min(self.rounds_left, 1.5))

    def of_points(self, unit: Unit, points: float, left: float, pool: str = "") -> float:
        """To the unit's own side, of this many of the `left` that it has or would have."""
        gauge, kind = self._gauge, self._kind(unit)
        in_health = self._sparring.form(kind).health / gauge.pool(self.scene, unit, pool)[1] if pool else 1
        health = points * in_health * self._sparring.point[unit.side]
        worth = (health + points / max(1, left) * self._sparring.threat(kind) * self.rounds_left) / 2
        if unit.id == self.leader:
            return worth + points / max(1, left)  # its fall is worth that of the whole side
        return worth if gauge.fights(self.scene, unit) else worth * _OF_A_BYSTANDER

    # Odds

    def _kind(self, unit: Unit) -> Kind:
        return self.knowledge.seen.kind(self.scene, unit)

    def _user(self, play: Play, other: Unit) -> Unit:
        """An event may have none."""
        return self.scene.units.get(play.user, other)

    def _key(self, play: Play, other: Unit) -> Hashable:
        seen, user = self.knowledge.seen, self._user(play, other)
        between = seen.between(self.scene, user, seen.look(self.scene, user), other)
        return between, encode(replace(play, user=0, targets=(), zones=())), len(play.targets)

    def _chances(self, play: Play, key: Hashable) -> Chances:
        known = self.knowledge.chances
        if key not in known:
            known[key] = prospects.chances_of(self._gauge, self.scene, play)
        return known[key]

    def _prospect(self, play: Play, place: int, unit: Unit, chances: Chances, key: Hashable) -> Prospect | None:
        known = self.knowledge.prospects
        if (key, place) not in known:
            effect = play.ability.effects[place]
            known[key, place] = prospects.prospect(self._gauge, self.scene, play, effect, unit, chances)
        return known[key, place]

    def _reached(self, landing: Landing, effect: Effect) -> list[Unit]:
        who = effect.who
        if who is None or who.pick in ("self", "target"):
            return befallen(landing, effect)
        return targets.in_reach(self.scene, landing.play, who, landing.target)

    # Effects on a unit

    def _on_unit(self, play: Play, prospect: Prospect | None, unit: Unit) -> float:
        if prospect is None:
            return 0
        effect = prospect.effect
        if not (self.scene.standing(unit) or isinstance(effect, records.Heal)):
            return 0
        if isinstance(effect, records.FollowUp):
            return prospect.chance * self._of_follow_up(play, effect, unit)
        if isinstance(effect, records.Harm):
            good = -self._of_harm(play, prospect, effect, unit)
        else:
            good = prospect.chance * self._good(play, effect, unit)
        if unit.side != play.side:
            return -good
        if good < 0 and unit.id != play.user:
            return good * (_HARM_TO_A_FRIEND if isinstance(effect, records.Harm) else _ILL_TO_A_FRIEND)
        return good

    def _of_harm(self, play: Play, prospect: Prospect, effect: records.Harm, unit: Unit) -> float:
        gauge, scene = self._gauge, self.scene
        dealt = prospects.harm_expected(gauge, scene, prospect, unit)
        left = gauge.pool(scene, unit, effect.pool)[0]
        worth = self.of_points(unit, dealt, left, effect.pool)
        if unit.id == play.user and dealt >= left:
            return worth * _HARM_TO_A_FRIEND
        is_spare = effect.pool not in ("", next(iter(scene.game.mechanics.vocabulary.pools)))
        return worth * _PRICE_IN_A_SPARE_POOL if unit.id == play.user and is_spare and effect.sure else worth

    def _good(self, play: Play, effect: Effect, unit: Unit) -> float:
        """What it does for the unit that it befalls."""
        scene, kind = self.scene, self._kind(unit)
        match effect:
            case records.Heal():
                amount = prospects.mean_amount(scene, effect.amount, play)
                is_kept = play.ability.cost.counter and self._is_mostly_wasted(unit, amount, effect.pool)
                return 0 if is_kept else self._of_healing(unit, amount, effect.pool)
            case records.Give():
                is_anchor = effect.anchor == "bearer" or unit.id == play.user
                return self._of_gaining(unit, effect.condition, is_acting=unit.id == play.user, is_anchor=is_anchor)
            case records.LoseTurn():
                return 0 if _bears(scene, unit, effects.LOSES_TURN) else -self._sparring.threat(kind)
            case records.Lift():
                return self._of_lifting(unit, effect.name or play.carrier)
            case records.Flee():
                left = self._gauge.pool(scene, unit)[0]
                return -self.of_points(unit, left, left)
        return self._good_of_the_moment(play, effect, unit)

    def _good_of_the_moment(self, play: Play, effect: Effect, unit: Unit) -> float:
        """For the effects that are not steady."""
        scene, kind = self.scene, self._kind(unit)
        match effect:
            case records.Adjust():
                amount = prospects.mean_amount(scene, effect.amount, play)
                return self._gauge.adjustment(scene, unit, effect.what, amount) * self._sparring.threat(kind)
            case records.Tally():
                return self._of_tally(unit, effect.counter, prospects.mean_amount(scene, effect.amount, play))
            case records.Move():
                return self._of_moving(play, effect, unit)
            case records.Conceal() if unit.hidden != effect.hidden:
                return self._gains.of_hiding(kind) * (1 if effect.hidden else -1)
            case records.Avoid():
                return self._sparring.usual_exposure(kind) * self._sparring.point[unit.side]
        return 0

    def _is_mostly_wasted(self, unit: Unit, amount: float, pool: str) -> bool:
        """A charge that would be is kept for a worse hurt."""
        at_best = min(amount, self._gauge.pool(self.scene, unit, pool)[1])
        return self._gauge.most_healed(self.scene, unit, pool) < at_best / 2

    def _of_healing(self, unit: Unit, amount: float, pool: str) -> float:
        healed = max(0, min(amount, self._gauge.most_healed(self.scene, unit, pool)))
        return self.of_points(unit, healed, self._gauge.pool(self.scene, unit, pool)[0] + healed, pool)

    def _of_gaining(self, unit: Unit, condition: Condition, *, is_acting: bool, is_anchor: bool) -> float:
        if _bears(self.scene, unit, condition):
            return 0
        return self._gains.in_all(
            condition, self._kind(unit), self.rounds_left, is_acting=is_acting, is_anchor=is_anchor
        )

    def _of_lifting(self, unit: Unit, name: str) -> float:
        borne = (*conditions.borne(self.scene, unit), *((unit.stance,) if unit.stance else ()))
        meant = [each for each in borne if fold(name) in map(fold, scopes.names_of((each,)))]
        return sum([self.of_losing(unit, each) for each in meant])

    def _of_follow_up(self, play: Play, effect: records.FollowUp, unit: Unit) -> float:
        if effect.by_it:
            return self._sparring.usual_blow(self._kind(unit)) * (1 if unit.side == play.side else 0)
        if unit.side == play.side:
            return 0
        blow = self._sparring.usual_blow(self._kind(self.scene.units[play.user]))
        is_paid_for = not effect.free and self.scene.game.mechanics.vocabulary.energy
        return blow * _A_STEP if is_paid_for else blow

    def _of_tally(self, unit: Unit, name: str, amount: float) -> float:
        """By the uses that it gives of whatever is paid for in that counter."""
        found = counters.find(self.scene, unit, name)
        if found is None:
            return 0
        before = counters.value(*found)
        after = max(0, min(before + amount, found[1].full) if found[1].capped else before + amount)
        kind = self._kind(unit)
        attacks = {attack.place: attack for attack in self._sparring.form(kind).attacks}
        others = [each for each in attacks.values() if not kind.plays[each.place].ability.cost.counter]
        otherwise = max((each.blow * each.pace for each in others), default=0)  # in a round
        worths = [0.0]
        for place, play in enumerate(kind.plays):
            cost = play.ability.cost
            if fold(cost.counter) != fold(name):
                continue
            uses = min(after // cost.amount, _USES_PLANNED) - min(before // cost.amount, _USES_PLANNED)
            edge = self._sparring.usual_blow(kind) / 2
            if attack := attacks.get(place):
                more = attack.blow - otherwise / attack.pace if attack.pace else 0
                edge = max(0, more) * self._sparring.point[OTHER_SIDE[unit.side]]
            # A turn is not spent on topping up what can still be used.
            worths.append(uses * edge if before < cost.amount or uses < 0 else uses * edge * _A_STEP)
        return max(worths, key=abs)

    def _of_moving(self, play: Play, effect: records.Move, unit: Unit) -> float:
        zones = effects.destinations(Landing(self.scene, play, play.targets), effect, unit)
        worths = [self.of_being_in(unit, zone.id) for zone in zones if zone.id != unit.zone]
        if not worths:
            return 0
        return (max(worths) if unit.side == play.side else min(worths)) - self.of_being_in(unit, unit.zone)

    # Effects on a place

    def _on_place(self, play: Play, effect: Effect, zone: Zone | None) -> float:
        if isinstance(effect, records.Summon):
            return self._of_summons(play, effect)
        if zone and isinstance(effect, records.Swing):
            amount = effect.amount if effect.side == "allies" else -effect.amount
            a_blow = self._sparring.usual_blow(self._kind(self.scene.units[play.user]))
            return amount * a_blow * (_A_STEP if zone.id == self.prize else _OF_A_BYSTANDER)
        if zone is None or not isinstance(effect, records.Hazard):
            return 0
        if any(fold(each.name) == fold(effect.condition.name) for each in zone.conditions):
            return 0
        worth = 0.0
        for unit in self.scene.units.values():
            if unit.zone == zone.id and self.scene.standing(unit):
                rounds = min(self.rounds_left, 1.5)  # it may walk out
                good = self._gains.in_all(effect.condition, self._kind(unit), rounds, is_acting=False, is_anchor=False)
                worth += min(good, good * _ILL_TO_A_FRIEND) if unit.side == play.side else -good
        return worth

    def _of_summons(self, play: Play, effect: records.Summon) -> float:
        scene, sparring = self.scene, self._sparring
        side = places.side_of(play, effect.side)
        kind = sparring.summoned(effect, self._kind(scene.units[play.user]), side)
        if kind is None:
            return 0
        each = sparring.form(kind).health * sparring.point[side] / 2 + sparring.threat(kind) * (self.rounds_left - 0.5)
        copies = max(0, prospects.mean_amount(scene, effect.copies, play))
        if side != play.side:
            return -each * copies
        there = sum([unit.summoned and unit.side == side and scene.standing(unit) for unit in scene.units.values()])
        return each * min(copies, max(0, _MOST_SUMMONED - there))


class _InABout(Appraiser):
    """For a trigger that has yet to be borne. Its moment is supposed, and nothing is kept, since the units are too."""

    def _key(self, play: Play, other: Unit) -> Hashable:
        return None

    def _chances(self, play: Play, key: Hashable) -> Chances:
        return prospects.chances_of(self._gauge, self.scene, play)

    def _prospect(self, play: Play, place: int, unit: Unit, chances: Chances, key: Hashable) -> Prospect | None:
        return prospects.prospect(self._gauge, self.scene, play, play.ability.effects[place], unit, chances)

    def _is_mostly_wasted(self, unit: Unit, amount: float, pool: str) -> bool:
        return False

    def _of_healing(self, unit: Unit, amount: float, pool: str) -> float:
        most = self._gauge.pool(self.scene, unit, pool)[1]
        return self.of_points(unit, max(0, min(amount, most)) / 2, most, pool)  # half of the time it is unhurt

    def _of_lifting(self, unit: Unit, name: str) -> float:
        return 0


def _bears(scene: Scene, unit: Unit, condition: Condition) -> bool:
    """One that concerns a weapon is named for it too."""
    name = condition.name
    return any(each.name in (name, f"{name}: {each.subject}") for each in conditions.borne(scene, unit))


def _most_picked(effect: Effect, reached: int) -> int:
    if effect.who and effect.who.pick == "several":
        return effect.who.count
    return 1 if effect.who and effect.who.pick in ("one", "second") else reached
