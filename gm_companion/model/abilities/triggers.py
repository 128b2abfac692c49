"""Setting triggers off. One with a choice or a cost is offered; one with neither happens, and is logged.

A chain of triggers ends: past its first link each of a unit's triggers goes off once at most, and it is cut at
`LONGEST_CHAIN` links.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager

from msgspec.structs import replace

from gm_companion.model.abilities import befalling, counters, effects, recurring, scopes, targets
from gm_companion.model.abilities.obstacles import objections_to_playing
from gm_companion.model.abilities.occasions import Moment, Occasion
from gm_companion.model.abilities.records import (
    Ability,
    Avoid,
    Condition,
    FollowUp,
    Hazard,
    Outcome,
    Play,
    Remind,
    Summon,
    Swing,
    Trigger,
)
from gm_companion.model.abilities.repertoire import Known
from gm_companion.model.abilities.vocabulary import COUNTER
from gm_companion.model.dice.d100 import throw_d100_for
from gm_companion.model.records import Prompt, Unit
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy import steps
from gm_companion.model.wording import Remark

LONGEST_CHAIN = 10
LINKS_OF_A_WAIT = 3
"""What a trigger's roll adds to its chain by waiting, since who has gone off is forgotten meanwhile."""
_FOR_THE_FALLEN: tuple[Trigger, ...] = ("falling", "fallen")


def _carried(conditions: tuple[Condition, ...]) -> Iterator[Known]:
    for condition in conditions:
        for ability in () if condition.waits else condition.abilities:
            own = replace(ability, name=ability.name or condition.name, tags=(*ability.tags, *condition.tags))
            yield Known(own, carrier=condition)


def triggers_of(scene: Scene, unit: Unit) -> list[Known]:
    """Its own, and those of its conditions, stance and zone. Of two conditions with one name, the first counts."""
    hazards = scene.zones[unit.zone].conditions if unit.zone else ()
    carriers = {each.name: each for each in reversed(scene.lasting(unit) + hazards) if each.abilities}
    return [*scene.repertoire(unit).triggers, *_carried(tuple(reversed(carriers.values())))]


def _listeners(scene: Scene, moment: Moment) -> list[tuple[Unit, Known, int]]:
    """Each unit with a trigger for this moment, and who is the other in it for that unit."""
    subject = scene.units.get(moment.unit)
    if subject is None:
        return []
    if moment.zone in scene.zones:
        subject = replace(subject, zone=moment.zone)
    own = list(_carried((moment.ended,))) if moment.ended else triggers_of(scene, subject)
    other = 0 if moment.occasion.other == subject.id else moment.occasion.other  # its own poison is no attacker
    found = [
        (subject, known, other) for known in own if known.ability.when == moment.trigger and known.ability.watch is None
    ]
    for id in () if moment.ended else scene.watchers.watching:
        if watcher := scene.units.get(id):
            for_this_moment = [each for each in triggers_of(scene, watcher) if each.ability.when == moment.trigger]
            found += [
                (watcher, each, subject.id) for each in for_this_moment if _watches(scene, watcher, each, subject)
            ]
    return found


def _watches(scene: Scene, watcher: Unit, known: Known, subject: Unit) -> bool:
    watch = known.ability.watch
    if watch is None:
        return False
    return targets.is_reached(scene, watch, subject, user=watcher, side=watcher.side, centre=watcher.zone)


def _is_suffered(scene: Scene, unit: Unit, known: Known) -> bool:
    """A condition or a hazard does it to the unit, which neither chooses nor pays, and so cannot be barred from it."""
    own = (None, unit.stance, *scene.repertoire(unit).traits)
    return known.carrier not in own and not is_offered(scene, known.ability)


def is_open(scene: Scene, unit: Unit, known: Known, play: Play) -> bool:
    """Whether the unit could play this trigger, and pay for it."""
    is_its_own_fall = known.ability.when in _FOR_THE_FALLEN and known.ability.watch is None
    if not (scene.standing(unit) or is_its_own_fall):
        return False
    return not (
        (any(objections_to_playing(scene, unit, play)) and not _is_suffered(scene, unit, known))
        or scene.game.mechanics.objections_to_trigger(scene, unit, known, play)
    )


def is_offered(scene: Scene, ability: Ability) -> bool:
    cost = ability.cost
    has_cost = bool(cost.energy or cost.counter or counters.limit(scene, ability))
    return has_cost or ability.optional or ability.who.pick in targets.PICKED


def only_offers_attack(ability: Ability) -> bool:
    """Nothing has happened then, until the GM takes the attack up."""
    return ability.test is None and all(isinstance(effect, FollowUp) for effect in ability.effects)


def _can_answer(scene: Scene, unit: Unit, play: Play) -> bool:
    """Whether there is another unit in the moment. An attack must reach it, unless it is caught as it leaves."""
    ability = play.ability
    if not play.targets or not ability.is_attack or ability.when == "leaving":
        return bool(play.targets)
    return targets.reaches(scene, unit.zone, scene.units[play.targets[0]].zone, ability.who.reach)


def _due(scene: Scene, moment: Moment) -> Iterator[tuple[Known, Play]]:
    """Each is looked at only when those before it have been played."""
    namesakes: Counter[tuple[int, str]] = Counter()  # a condition's triggers may all go by its name
    for listener, known, other in _listeners(scene, moment):
        if moment.closes_lull != bool(recurring.due_as_lull_ends(known.ability)):
            continue
        unit = scene.units.get(listener.id)
        namesakes[listener.id, known.name] += 1
        link = (listener.id, known.name, moment.trigger, namesakes[listener.id, known.name])
        if unit is None or (moment.depth and link in scene.chain.gone_off):
            continue
        kinds = (COUNTER,) if moment.trigger == "defended" else ()
        play = known.played_by(unit, (other,) if other in scene.units else (), kinds)
        if known.ability.who.pick == "target" and not _can_answer(scene, unit, play):
            continue
        occasion = replace(moment.occasion, other=other, this_once=())
        source = known.carrier.source if known.carrier else 0
        if scopes.holds(scene, known.ability.only, unit, occasion, source=source) and is_open(scene, unit, known, play):
            scene.chain.gone_off.add(link)
            yield known, play


def _secrecy(scene: Scene, moment: Moment, known: Known) -> AbstractContextManager[None]:
    has_secret_cause = bool(known.carrier and known.carrier.secret)
    return steps.keeping(scene, secret=moment.secret or has_secret_cause, blind=moment.blind or has_secret_cause)


def _befalls_nobody(play: Play) -> bool:
    """It does nothing but to all in its reach, and nobody is."""
    ability = play.ability
    is_on_them = all(
        each.who is None and not isinstance(each, Remind | Hazard | Summon | Swing) for each in ability.effects
    )
    return ability.who.pick == "all" and not play.targets and is_on_them


def _set_off(scene: Scene, moment: Moment) -> bool:
    """True if anything was offered."""
    offered = False
    for known, play in _due(scene, moment):
        ability = known.ability
        with _secrecy(scene, moment, known), scene.chain.link(moment.depth + 1):
            if is_offered(scene, ability):
                scene.ask_again(Prompt("offer", play.user, target=next(iter(play.targets), 0), play=play))
                offered = True
            elif ability.effects or ability.test:
                aimed = targets.aimed(scene, play, targets.Aim())
                if not _befalls_nobody(aimed):
                    scene.game.mechanics.play_trigger(scene, known, aimed)
            else:
                effects.remind(scene, play, ability.law)
    return offered


def run_pending(scene: Scene) -> None:
    """Sets off the triggers of every moment noticed so far, and of those that follow from them."""
    chain = scene.chain
    if not chain.pending or chain.depth:  # the loop that is running, or the next, will come to them
        return
    were_real = scene.dice.real
    scene.dice.real = False  # the GM could not foresee these rolls, so too few faces are no mistake
    while chain.pending:
        moment = chain.pending.popleft()
        if moment.depth < LONGEST_CHAIN:
            _set_off(scene, moment)
    scene.dice.real = were_real
    chain.gone_off.clear()
    chain.befallen.clear()


def close_lull(scene: Scene) -> None:
    """Plays the harm and healing that recur in each Lull."""
    if "lull" in scene.watchers.triggers:
        scene.chain.pending.extend(Moment("lull", id, Occasion(), closes_lull=True) for id in scene.units)
        run_pending(scene)


def about_to_fall(scene: Scene, unit: Unit, blow: Occasion) -> bool:
    """Plays what may save a unit that has just been brought to nothing. True if its fall now waits on an offer."""
    if "falling" not in scene.watchers.triggers or scene.chain.depth >= LONGEST_CHAIN:
        return False
    were_real = scene.dice.real
    scene.dice.real = False
    offered = _set_off(
        scene,
        Moment("falling", unit.id, blow, depth=scene.chain.depth, secret=scene.step.secret, blind=scene.step.blind),
    )
    scene.dice.real = were_real
    return offered


def passes_chance(scene: Scene, play: Play) -> bool:
    """Rolls the d100 of a test of chance."""
    assert play.ability.test
    throw = throw_d100_for(scene, play.user, play.ability.name)
    passes = throw.total <= play.ability.test.number
    told = replace(throw, outcome=(Remark("success" if passes else "failure"),), against=play.ability.test.number)
    scene.say("chance", scene.units.get(play.user), what=play.ability.name, throws=(told,))
    return passes


def about_to_be_struck(scene: Scene, unit: Unit, blow: Occasion) -> Unit | None:
    """Whom a hit lands on after all: this unit, one that takes it instead, or nobody.

    The hit cannot wait for an answer, so these triggers are never offered. One with a cost is written as a defence.
    """
    if "struck" not in scene.watchers.triggers or scene.chain.depth >= LONGEST_CHAIN:
        return unit
    moment = Moment("struck", unit.id, blow, depth=scene.chain.depth, secret=scene.step.secret, blind=scene.step.blind)
    for known, play in _due(scene, moment):
        with _secrecy(scene, moment, known), scene.chain.link(moment.depth + 1):
            counters.spend(scene, scene.units[play.user], known.ability)
            outcomes = play_untested(scene, targets.aimed_back(scene, play))
        for effect in known.ability.effects:
            if isinstance(effect, Avoid) and effect.on in outcomes:
                user = scene.units[play.user]
                scene.say("takes-instead" if effect.instead else "avoids", user if effect.instead else unit)
                return user if effect.instead else None
    return scene.units[unit.id]


def stand_in(scene: Scene, unit: Unit, blow: Occasion) -> Play | None:
    """The trigger by which another would take a hit on this unit. Nothing is played."""
    if "struck" not in scene.watchers.triggers:
        return None
    for known, play in _due(scene.copy(), Moment("struck", unit.id, blow)):
        if any(isinstance(effect, Avoid) and effect.instead for effect in known.ability.effects):
            return play
    return None


def play_untested(scene: Scene, play: Play) -> tuple[Outcome, ...]:
    """Applies an ability that has no test, or only one of chance. Returns its outcomes."""
    test = play.ability.test
    outcomes = effects.UNTESTED
    if test and test.kind == "chance" and not passes_chance(scene, play):
        outcomes = ("failure", "always")
    effects.land(befalling.Landing(scene, play, play.targets), outcomes)
    return outcomes
