"""Exigency's numbers, as autoplay weighs them."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec.structs import replace

from gm_companion.model.abilities import obstacles, scopes
from gm_companion.model.abilities.occasions import NO_OCCASION, Occasion
from gm_companion.model.abilities.records import Harm, Play
from gm_companion.model.abilities.vocabulary import IDLE
from gm_companion.model.autoplay.gauge import Chances, Gauge
from gm_companion.model.autoplay.prospects import mean_amount
from gm_companion.model.exigency import damage, plans
from gm_companion.model.exigency.checks import Roller
from gm_companion.model.exigency.damage import Blow
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.options import options_of
from gm_companion.model.exigency.records import ATTRIBUTES, Unit

# Of a round.
_A_POINT_OF_REACTIONS = 0.02
_A_POINT_OF_AN_ATTRIBUTE = 0.15


@lru_cache(maxsize=4096)
def _mean(blow: Blow) -> float:
    return float(blow.odds().mean)


class ExigencyGauge(Gauge[Fight, Unit]):
    turns_a_round = 1
    steps_a_round = 2
    rest_of_turn = 0

    def plays(self, scene: Fight, unit: Unit) -> list[Play]:
        with scene.seating(backstage=True):
            return [option.play for option in options_of(scene, unit) if not option.refusal]

    def is_open(self, scene: Fight, unit: Unit, play: Play) -> bool:
        return not any(obstacles.objections_to_playing(scene, unit, play))

    def chances(self, scene: Fight, play: Play) -> Chances:
        odds = plans.contest_with(scene, play, next(iter(play.targets), 0), plans.AS_USUAL).odds()
        if play.ability.test and play.ability.test.kind == "save":
            return Chances(float(1 - odds.chance))
        return Chances(float(odds.chance), float(odds.critical_win), float(min(odds.critical_failure, 1 - odds.chance)))

    def harm(self, scene: Fight, play: Play, effect: Harm, target: Unit, *, critical: bool) -> float:
        dealing = Occasion(other=target.id, play=play, critical=critical)
        if not scopes.holds(scene, effect.only, scene.units.get(play.user), dealing):
            return 0
        if effect.sure:
            return mean_amount(scene, effect.amount, play)
        blow = damage.aim(scene, target, effect, replace(dealing, other=play.user, tags=effect.tags))
        if plans.is_immune(scene, blow):
            return 0
        save = Roller(blow.save.terms, hopeless=blow.save.hopeless)
        return _mean(replace(blow, target=0, occasion=NO_OCCASION, save=save))  # so that like blows are equal

    def pool(self, scene: Fight, unit: Unit, name: str = "") -> tuple[int, int]:
        pool = damage.pool_of(name)
        most = scene.most(unit, pool)
        return most - scene.characters[unit.character].lost.get(pool, 0), max(1, most)

    def health(self, scene: Fight, unit: Unit) -> Hashable:
        character = scene.characters[unit.character]
        return None if character.fallen else (character.lost.get("HP"), character.lost.get("MP"))

    def most_healed(self, scene: Fight, unit: Unit, pool: str) -> int:
        character = scene.characters[unit.character]
        return 0 if character.fallen else character.lost.get(damage.pool_of(pool), 0)

    def pace(self, scene: Fight, unit: Unit, play: Play) -> float:
        return 0 if scene.bonuses(unit, IDLE) else 1

    def adjustment(self, scene: Fight, unit: Unit, what: str, amount: float) -> float:
        attribute = next((each for each in ATTRIBUTES if each == what), None)
        if attribute is None:
            return amount * _A_POINT_OF_REACTIONS
        character = scene.character(unit)
        return (
            max(-character.attribute(attribute), min(amount, character.injured(attribute))) * _A_POINT_OF_AN_ATTRIBUTE
        )

    def marks(self, scene: Fight, unit: Unit) -> Hashable:
        injuries = scene.characters[unit.character].injuries
        return tuple(sorted(injuries.items())) if injuries else None
