"""Whom an effect befalls as it lands, and who escapes it."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from gm_companion.model.abilities import passives, records, scopes, targets
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Condition, Effect, Play
from gm_companion.model.abilities.vocabulary import HEALING, IMMUNE
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene


class Landing(Struct, frozen=True):
    """A play as its effects land, on the targets of one roll or on all of them."""

    scene: Scene
    play: Play
    targets: Sequence[int]
    critical: bool = False
    guard: tuple[Condition, ...] = ()  # what the target's defence takes off this hit
    spared: Collection[int] = ()  # units that have saved against its harm, and so escape the rest
    even_fallen: bool = False  # the GM has aimed it at its targets whether they stand or not

    @property
    def user(self) -> Unit | None:
        return self.scene.units.get(self.play.user)

    @property
    def target(self) -> int:
        return self.targets[0] if self.targets else 0


def befallen(landing: Landing, effect: Effect) -> list[Unit]:
    scene, play, who = landing.scene, landing.play, effect.who
    if who is None or who.pick == "target":
        ids = list(landing.targets)
    elif who.pick == "self":
        ids = [play.user]
    else:
        centres = landing.targets if who.around == "target" and landing.targets else (landing.target,)
        ids = list(dict.fromkeys(unit.id for id in centres for unit in targets.in_reach(scene, play, who, id)))
        if not ids and not play.ability.is_trigger:
            scene.say("nobody-reached", what=play.ability.name)
    return [scene.units[id] for id in ids if id in scene.units]


def applies_to(landing: Landing, effect: Effect, unit: Unit | None) -> bool:
    if unit and unit.id in landing.spared:
        return False
    if not effect.only:
        return True
    occasion = Occasion(other=unit.id if unit else 0, play=landing.play, critical=landing.critical)
    user = landing.user
    carriers = landing.scene.lasting(user) if user and landing.play.carrier else ()
    source = next((each.source for each in carriers if each.name == landing.play.carrier), 0)
    return scopes.holds(landing.scene, effect.only, user, occasion, source=source)


def _tags(effect: Effect) -> tuple[str, ...]:
    match effect:
        case records.Harm():
            return effect.tags
        case records.Heal():
            return (HEALING,)
        case records.Give():
            return tuple(scopes.names_of((effect.condition,)))
    return ()


def blow_on(landing: Landing, effect: Effect, unit: Unit) -> Occasion:
    """The effect as the unit that it befalls sees it."""
    is_aimed = unit.id in landing.targets and effect.who is None
    return Occasion(
        other=landing.play.user,
        play=landing.play,
        tags=_tags(effect),
        critical=landing.critical and landing.play.ability.is_attack and is_aimed and effect.on == "success",
        this_once=landing.guard if unit.id in landing.targets else (),
    )


def is_immune(scene: Scene, unit: Unit, blow: Occasion, what: str) -> bool:
    """It is logged if so."""
    immunities = passives.switching_on(scene, unit, IMMUNE, blow)
    if immunities:
        scene.say("immune", unit, what=what, detail=immunities[0].name)
        passives.use_up(scene, unit, (IMMUNE,), blow)
    return bool(immunities)


def is_a_repeat(landing: Landing, effect: Effect, unit: Unit) -> bool:
    """What several units do by one name at a moment that all share befalls each unit once, as two Roars do."""
    ability, chain = landing.play.ability, landing.scene.chain
    if (
        ability.when not in ("lull", "round", "fight")
        or ability.test
        or not chain.depth
        or effect not in ability.effects
    ):
        return False
    mark = (unit.id, ability.name, ability.effects.index(effect))
    return chain.befallen.setdefault(mark, landing.play.user) != landing.play.user
