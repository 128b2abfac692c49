"""What one use of an ability can be expected to do to one unit."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_companion.model.abilities import amounts, passives
from gm_companion.model.abilities.befalling import Landing, applies_to, blow_on
from gm_companion.model.abilities.records import Ability, Amount, Effect, Harm, Play
from gm_companion.model.abilities.recurring import mean_of
from gm_companion.model.abilities.vocabulary import IMMUNE
from gm_companion.model.autoplay.gauge import Chances, Gauge
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene
from gm_companion.model.terms import total

_SURE = Chances(1)
_OVERKILL = 0.001  # counts for this little, so that of two blows that should each fell, the heavier is the surer


class Prospect(NamedTuple):
    """Of one effect. Harm comes as plain hits and critical ones, each with how many to expect and its mean."""

    effect: Effect
    chance: float  # that it befalls the unit at least once
    blows: tuple[tuple[float, float], ...] = ()


def mean_amount(scene: Scene, amount: Amount, play: Play) -> float:
    if isinstance(amount, int):
        return amount
    return mean_of(replace(amount, bonus=total(amounts.terms_of(scene, amount, scene.units.get(play.user)))))


def is_on_targets(effect: Effect) -> bool:
    return effect.who is None or effect.who.pick == "target"


def harms_targets(ability: Ability) -> bool:
    is_for_others = ability.who.pick != "self" and ability.who.side != "allies"
    return is_for_others and any(isinstance(effect, Harm) and is_on_targets(effect) for effect in ability.effects)


def chances_of(gauge: Gauge[Any, Any], scene: Scene, play: Play) -> Chances:
    """`play` has one target at most."""
    test = play.ability.test
    if test is None:
        return _SURE
    if test.kind == "chance":
        return Chances(max(0, min(test.number, 100)) / 100)
    if test.is_for_each_target and (not play.targets or (test.kind != "save" and play.user in play.targets)):
        return _SURE if not play.targets else Chances(0)
    return gauge.chances(scene, play)


def prospect(
    gauge: Gauge[Any, Any], scene: Scene, play: Play, effect: Effect, unit: Unit, chances: Chances
) -> Prospect | None:
    """None if nothing can come of it."""
    ability = play.ability
    rolls = ability.test.rolls if ability.test and ability.is_attack else 1
    each = chances.of(effect.on)
    if effect.on in ("all", "always"):
        each, rolls = each**rolls, 1
    if not each:
        return None
    chance = 1 - (1 - each) ** rolls
    if isinstance(effect, Harm):
        critical = chances.critical if effect.on in ("success", "critical") else 0
        blows = tuple(
            (rolls * share, gauge.harm(scene, play, effect, unit, critical=is_critical))
            for share, is_critical in ((each - critical, False), (critical, True))
            if share > 0
        )
        return Prospect(effect, chance, blows)
    landing = Landing(scene, play, play.targets, critical=effect.on == "critical")
    if not applies_to(landing, effect, unit):
        return None
    if IMMUNE in scene.watchers.modifiers and passives.switching_on(
        scene, unit, IMMUNE, blow_on(landing, effect, unit)
    ):
        return None
    return Prospect(effect, chance)


def harm_expected(gauge: Gauge[Any, Any], scene: Scene, blows: Prospect, unit: Unit) -> float:
    """In points of the effect's own pool, and hardly more than the unit has left."""
    assert isinstance(blows.effect, Harm)
    pool = blows.effect.pool
    at_once = max(0, gauge.most_at_once(scene, unit, pool))
    expected: float = sum([times * min(mean, at_once) for times, mean in blows.blows])
    expected = min(expected, max(0, gauge.pool(scene, unit, pool)[0]))
    return expected and expected + _OVERKILL * sum([times * mean for times, mean in blows.blows])
