"""What any game has against playing an ability, beside its aim."""

from collections.abc import Iterator

from gm_companion.model.abilities import counters, passives, scopes
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Ability, Play, Summon
from gm_companion.model.abilities.vocabulary import BARRED
from gm_companion.model.messages import Message, message
from gm_companion.model.records import Unit
from gm_companion.model.scene import Scene


def objections_to_playing(scene: Scene, unit: Unit, play: Play) -> Iterator[Message]:
    """What any game has against an ability, used or set off, whatever its scope and its aim."""
    may_be_barred = BARRED in scene.watchers.modifiers
    for condition in passives.switching_on(scene, unit, BARRED, Occasion(play=play)) if may_be_barred else ():
        yield message("barred", unit=scene.name(unit), maneuver=play.ability.name, condition=condition.name)
    yield from counters.objections_to_spending(scene, unit, play.ability)


def objections_to_summons(scene: Scene, ability: Ability) -> Iterator[Message]:
    """So that nothing is paid for a summons that could not arrive."""
    for effect in ability.effects:
        if isinstance(effect, Summon):
            from gm_companion.model.abilities import summons  # it adds units as the commands do, which import this

            if why := summons.obstacle(scene, effect):
                yield message("cannot-summon", maneuver=ability.name, why=why)


def objections_to_scope(scene: Scene, unit: Unit, play: Play) -> Iterator[Message]:
    """For an ability that the GM uses. Its scope must hold against each of its targets."""
    scope = play.ability.only
    occasions = [Occasion(other=id, play=play) for id in play.targets or (0,)] if scope else []
    if not all(scopes.holds(scene, scope, unit, occasion) for occasion in occasions):
        yield unmet_scope(scene, play.ability)


def unmet_scope(scene: Scene, ability: Ability) -> Message:
    """Says what it needs, unless nobody will read it, as in a forecast."""
    if not scene.log.kept:
        return message("not-now", maneuver=ability.name)
    from gm_companion.model.abilities.words import Words  # which launch has no need of

    return message("only-if", maneuver=ability.name, scope=Words(scene.game).scope(ability.only))
