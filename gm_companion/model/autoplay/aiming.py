"""The best aim for each of a unit's options."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple, get_args

from msgspec.structs import replace

from gm_companion.model.abilities import obstacles, scopes, targets
from gm_companion.model.abilities.records import Ability, Play, Reach, Summon, Swing
from gm_companion.model.abilities.targets import NO_AIM, Aim
from gm_companion.model.autoplay import prospects
from gm_companion.model.autoplay.appraisal import Appraiser, Knowledge, is_of_the_moment
from gm_companion.model.autoplay.circumstances import Kind, Look
from gm_companion.model.autoplay.routes import Routes
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene

_MOST_WEIGHED = 3  # of the units that one option could be aimed at, unless none of them will do
LEAST_PRICE = 0.5
"""Of what is free."""
NOTHING = 1e-9
"""Any worth below this is only rounding."""


class Offering(NamedTuple):
    """One of a unit's options, while the rules let it use it."""

    place: int  # among its kind's plays
    play: Play
    cost: int  # that is paid now
    price: float  # by which its worth is divided: all that it costs, and never 0
    is_steady: bool  # all of its worth can be kept under the circumstances of the unit and its target
    is_hostile: bool


class Menu:
    """A unit's offerings, by how they are aimed. Good for as long as its circumstances and what it has spent are."""

    def __init__(self, kind: Kind, unit: Unit, prices: Mapping[int, tuple[int, float]], favourites: Iterable[int]):
        """`prices` has the cost and the price of each play that is open. The deadliest of `favourites` is first."""
        self.on_itself: list[Offering] = []
        self.on_a_foe: list[Offering] = []
        self.on_a_friend: list[Offering] = []
        self.on_many: list[Offering] = []
        for place, (cost, price) in prices.items():
            play = kind.play(place, unit)
            ability = play.ability
            replaces_stance = ability.cost.later or ability.when == "stance"
            steady = not any(map(is_of_the_moment, ability.effects))
            steady = steady and (ability.who.pick == "self" or not replaces_stance)
            offering = Offering(place, play, cost, price, steady, _is_hostile(ability))
            for group in self._groups(ability):
                group.append(offering)
        self.cheapest = min((cost for cost, _ in prices.values()), default=0)
        best = next((kind.plays[place].ability.who for place in favourites if place in prices), None)
        reaches = [each.play.ability.who.reach for each in (*self.on_a_foe, *self.on_a_friend)]
        self.widest: Reach = max(reaches, key=get_args(Reach).index, default="zone")  # of those that are aimed at one
        self.reach: Reach = best.reach if best else "melee"

    def _groups(self, ability: Ability) -> list[list[Offering]]:
        who = ability.who
        if who.pick == "self":
            return [self.on_itself]
        if who.pick in ("several", "zones", "all"):
            return [self.on_many]
        return {"enemies": [self.on_a_foe], "allies": [self.on_a_friend]}.get(
            who.side, [self.on_a_foe, self.on_a_friend]
        )


def _is_hostile(ability: Ability) -> bool:
    return ability.is_attack or prospects.harms_targets(ability)


class Aimed(NamedTuple):
    worth: float
    offering: Offering
    aim: Aim
    case: Hashable = None  # the circumstances of the unit and its one target


Worths = dict[int, float | None]
"""Of each of a kind's plays on one unit. None for one that cannot be aimed at it."""


class Aimer:
    """For one fight. `worths` is kept from fight to fight."""

    def __init__(self, appraiser: Appraiser, routes: Routes, worths: dict[Hashable, Worths]) -> None:
        self._appraiser = appraiser
        self._scene: Scene = appraiser.scene
        self._knowledge: Knowledge = appraiser.knowledge
        self._routes = routes
        self._worths = worths

    def best_aims(self, unit: Unit, look: Look, menu: Menu, most: float, foes: Sequence[Unit]) -> list[Aimed]:
        """For those that cost no more than `most` and are worth anything. The likeliest of `foes` come first."""
        found: list[Aimed] = []
        near = self._routes.reached(self._scene, unit.zone, menu.widest)
        if offerings := [each for each in menu.on_a_foe if each.cost <= most]:
            found += self._on_one(unit, look, offerings, near, foes)
        if menu.on_itself:
            found += self._on_itself(unit, look, menu.on_itself, most)
        if offerings := [each for each in menu.on_a_friend if each.cost <= most]:
            found += self._on_one(unit, look, offerings, near, self._friends(unit))
        for offering in menu.on_many:
            if offering.cost <= most and (aimed := self._on_many(unit, look, offering)):
                found.append(aimed)
        return found

    def _friends(self, unit: Unit) -> list[Unit]:
        """The worst hurt first, and among the unhurt the deadliest."""
        scene, knowledge = self._scene, self._knowledge

        def need(friend: Unit) -> tuple[float, float]:
            left, most = knowledge.gauge.pool(scene, friend)
            return left / most, -knowledge.sparring.threat(knowledge.seen.kind(scene, friend))

        return sorted([each for each in scene.units.values() if each.side == unit.side], key=need)

    def _known(self, unit: Unit, look: Look, other: Unit) -> tuple[Hashable, Worths]:
        knowledge = self._knowledge
        case = knowledge.seen.between(self._scene, unit, look, other)
        appraiser = self._appraiser
        key = (case, knowledge.gauge.health(self._scene, other), appraiser.rounds_left, other.id == appraiser.leader)
        worths = self._worths.get(key)
        if worths is None:
            worths = self._worths[key] = {}
        return case, worths

    def _worth(self, unit: Unit, play: Play, other: Unit) -> float | None:
        scene, ability = self._scene, play.ability
        who = ability.who
        if who.pick != "self":
            if not (scene.standing(other) or (targets.heals(ability) and who.pick in ("one", "several"))):
                return None
            if not targets.is_on_side(who, other, user=unit, side=unit.side):
                return None
            if not scopes.describes(scene, who.only, other, unit):
                return None
            if who.pick != "zones" and not targets.reaches(scene, unit.zone, other.zone, who.reach):
                return None
            is_against = ability.test is not None and ability.test.kind in ("attack", "opposed")
            if is_against and other.id == unit.id and who.pick not in ("zones", "all"):
                return None
        if any(obstacles.objections_to_scope(scene, unit, replace(play, targets=(other.id,)))):
            return None
        return self._appraiser.on_target(play, other)

    def _on_itself(self, unit: Unit, look: Look, offerings: Sequence[Offering], most: float) -> list[Aimed]:
        _, worths = self._known(unit, look, unit)
        found = []
        for offering in offerings:
            if offering.cost > most:
                continue
            place, play = offering.place, offering.play
            if place not in worths:
                worth = self._worth(unit, play, unit)
                worths[place] = None if worth is None else worth + self._appraiser.of_stance(play)
            worth = worths[place]
            if worth is not None and not offering.is_steady:
                worth += self._appraiser.of_other_effects(replace(play, targets=(unit.id,)))
            if worth is not None and worth > NOTHING:
                found.append(Aimed(worth, offering, NO_AIM))
        return found

    def _on_one(
        self, unit: Unit, look: Look, offerings: Sequence[Offering], near: Container[int], others: Sequence[Unit]
    ) -> list[Aimed]:
        best: dict[int, tuple[float, Offering, int, Hashable]] = {}
        weighed = 0
        for other in others:
            if other.zone not in near:
                continue
            case, worths = self._known(unit, look, other)
            will_do = False
            for offering in offerings:
                place = offering.place
                if place not in worths:
                    worths[place] = self._worth(unit, offering.play, other)
                worth = worths[place]
                if worth is None:
                    continue
                if not offering.is_steady:
                    worth += self._appraiser.besides(replace(offering.play, targets=(other.id,)))
                if worth > NOTHING:
                    will_do = True
                    if place not in best or worth > best[place][0]:
                        best[place] = (worth, offering, other.id, case)
            weighed += will_do
            if weighed == _MOST_WEIGHED:
                break
        return [Aimed(worth, offering, Aim((id,)), case) for worth, offering, id, case in best.values()]

    def _on_many(self, unit: Unit, look: Look, offering: Offering) -> Aimed | None:
        scene, play, place = self._scene, offering.play, offering.place
        who = play.ability.who
        in_reach = self._routes.reached(scene, unit.zone, who.reach)
        each: list[tuple[float, Unit]] = []
        for other in scene.units.values():
            if other.zone in in_reach and (who.side == "any" or (other.side == unit.side) == (who.side == "allies")):
                _, worths = self._known(unit, look, other)
                if place not in worths:
                    worths[place] = self._worth(unit, play, other)
                if (worth := worths[place]) is not None:
                    each.append((worth, other))
        besides = None if offering.is_steady else self._appraiser.besides
        return _best_spread(scene, offering, each, besides)

    def best_for_trigger(self, play: Play) -> tuple[float, Aim]:
        """`play` is as it is offered, with the other unit in its moment. Triggers are few, so nothing is kept."""
        scene, appraiser, who = self._scene, self._appraiser, play.ability.who
        if who.pick not in targets.PICKED:
            return appraiser.of_play(targets.aimed(scene, play, NO_AIM)), NO_AIM
        reached = targets.in_reach(scene, replace(play, targets=()), replace(who, around="user"))
        is_against = play.ability.test is not None and play.ability.test.kind in ("attack", "opposed")
        reached = [each for each in reached if not (is_against and each.id == play.user)]
        if who.pick == "one":
            aims = [(appraiser.of_play(replace(play, targets=(each.id,))), Aim((each.id,))) for each in reached]
            return max(aims, key=itemgetter(0), default=(0, NO_AIM))
        offering = Offering(0, play, 0, 1, is_steady=False, is_hostile=False)
        each = [(appraiser.on_target(play, unit), unit) for unit in reached]
        aimed = _best_spread(scene, offering, each, appraiser.besides)
        return (aimed.worth, aimed.aim) if aimed else (0, NO_AIM)


def _best_spread(
    scene: Scene, offering: Offering, each: Sequence[tuple[float, Unit]], besides: Callable[[Play], float] | None
) -> Aimed | None:
    """For one that befalls several. `each` has its worth on every unit that it could."""
    play = offering.play
    who = play.ability.who

    def worth_on(reached: Sequence[tuple[float, Unit]], zones: tuple[int, ...] = ()) -> float:
        worth = sum([worth for worth, _ in reached])
        if besides:
            worth += besides(replace(play, targets=tuple([unit.id for _, unit in reached]), zones=zones))
        return worth

    aim = NO_AIM
    if who.pick == "several":
        ranked = sorted(each, key=itemgetter(0), reverse=True)
        if besides:
            ranked = sorted([(worth_on([one]), one[1]) for one in ranked[: 3 * who.count]], key=itemgetter(0))[::-1]
        picked = [one for one in ranked[: who.count] if one[0] > NOTHING]
        ids = tuple([unit.id for _, unit in picked])
        worth = worth_on([one for one in each if one[1].id in ids]) if ids else 0
        aim = Aim(ids)
    elif who.pick == "zones" and scene.zones:
        by_zone: dict[int, list[tuple[float, Unit]]] = {}
        for one in each:
            by_zone.setdefault(one[1].zone, []).append(one)
        if any(isinstance(effect, Summon | Swing) for effect in play.ability.effects):  # nobody need be there
            by_zone = {id: by_zone.get(id, []) for id in targets.zones_in_reach(scene, play)}
        ranked_zones = sorted([(worth_on(there, (id,)), id) for id, there in by_zone.items()], reverse=True)
        good = [one for one in ranked_zones[: who.count] if one[0] > NOTHING]
        worth = sum([worth for worth, _ in good])
        aim = Aim(zones=tuple([id for _, id in good]))
    else:
        worth = worth_on(each)
    return Aimed(worth, offering, aim) if worth > NOTHING else None
