"""What a maneuver does once one of its rolls has settled."""

from collections.abc import Collection

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import counters, effects, passives, stances, targets, triggers
from gm_companion.model.abilities.befalling import Landing
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Avoid, Condition, Modifier, Outcome, Play
from gm_companion.model.konsei import armour, count, modifiers
from gm_companion.model.konsei.costs import DISCOUNTS, defence_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.maneuver_plans import pierce_of
from gm_companion.model.konsei.records import Attempt, Playing, Unit
from gm_companion.model.secrecy.entries import trigger_event
from gm_companion.model.wording import Remarks

BROKEN_ARMOUR = Condition("Armour broken", "It stays pierced until it is repaired.", ends="lifted")
OF_AN_ATTACK = ("attacks", "pierce", "direct", "sure-hit", "pierce-all", "incorporeal")


def announce(fight: Fight, playing: Playing, cost: Remarks) -> None:
    """Logs that it is used. An attack needs no such entry, since its roll names it."""
    play = playing.play
    maneuver = play.ability
    user = fight.units[play.user]
    others = [id for id in play.targets if id != user.id and id in fight.units]
    if playing.begins:
        fight.say("begin", user, what=maneuver.name, remarks=cost)
    elif maneuver.is_trigger and not triggers.is_offered(fight, maneuver):
        if not triggers.only_offers_attack(maneuver):
            fight.say(trigger_event(user), user, what=maneuver.name)
    elif len(others) == len(play.targets) == 1:
        fight.say("use-on", user, fight.units[others[0]], what=maneuver.name, remarks=cost)
    else:
        fight.say("use", user, what=maneuver.name, remarks=cost)


def _unreserve(fight: Fight, unit: Unit, name: str) -> None:
    kept = list(unit.reserved)
    kept.remove(name)
    fight.edit(unit, reserved=tuple(kept))


def spend(fight: Fight, playing: Playing) -> None:
    """All that it costs but Energy. A maneuver of two breaths takes its use and its counter when it is finished."""
    play = playing.play
    maneuver = play.ability
    user = fight.units[play.user]
    passives.use_up(fight, user, DISCOUNTS, Occasion(play=play))
    if playing.begins:
        stances.leave(fight, user)
        stances.take(fight, user, Condition(maneuver.name, "Begun. It is finished in a later breath."))
        fight.edit(fight.encounter, has_begun=True)
        return
    counters.spend(fight, user, maneuver)
    if maneuver.is_trigger and maneuver.name in user.reserved:
        _unreserve(fight, user, maneuver.name)
    if maneuver.cost.later and user.is_in_stance(maneuver.name):
        stances.take(fight, user, None)


def untested(fight: Fight, playing: Playing) -> tuple[bool, int]:
    """For a maneuver that rolls no 2d10. Returns whether it succeeds, and the Wounds that its targets take."""
    play = playing.play
    test = play.ability.test
    if playing.begins:
        return False, 0
    succeeds = not (test and test.kind == "chance") or triggers.passes_chance(fight, play)
    if succeeds:
        _take_stance(fight, play)
    outcomes = effects.outcomes_of(succeeds=succeeds, double=False)
    return succeeds, effects.land(Landing(fight, play, play.targets), outcomes)


def _take_stance(fight: Fight, play: Play) -> None:
    if play.ability.when == "stance":
        stances.take(fight, fight.units[play.user], play.ability.as_condition)


def tested(fight: Fight, attempt: Attempt, outcomes: Collection[Outcome]) -> int:
    """For a check, an opposed check or a save. Returns the Wounds that its targets take."""
    assert attempt.playing
    play = attempt.playing.play
    reached = {"save": (attempt.roll.unit,), "oppose": (attempt.target,)}.get(attempt.kind, play.targets)
    use_up(fight, attempt)
    if "success" in outcomes and attempt.kind == "check":
        _take_stance(fight, play)
    return effects.land(Landing(fight, play, reached, critical="critical" in outcomes), outcomes)


def finish(fight: Fight, playing: Playing) -> int:
    """After its last roll: what follows in any case, and if every roll succeeded."""
    play = playing.play
    if playing.begins or play.user not in fight.units:
        return 0
    outcomes: tuple[Outcome, ...] = ("always",) if playing.has_failed else ("all", "always")
    return effects.land(Landing(fight, play, play.targets), outcomes)


def strike(fight: Fight, attempt: Attempt, *, succeeds: bool, double: bool, stopped: bool) -> tuple[bool, int]:
    """`stopped` is by the defence's roll. Returns whether the hit lands, and the Wounds that it deals."""
    assert attempt.playing
    play = attempt.playing.play
    user, target = fight.units[play.user], fight.units[attempt.target]
    by_user = Occasion(other=target.id, play=play, critical=succeeds and double)
    by_target = replace(by_user, other=user.id)
    use_up(fight, attempt)
    guard: tuple[Condition, ...] = ()
    if succeeds and attempt.defence:
        stopped, guard = _defend(fight, attempt, by_target, stopped=stopped)
    struck = triggers.about_to_be_struck(fight, target, by_target) if succeeds and not stopped else None
    if struck is None:
        if not succeeds and double:
            armour.make_defenseless(fight, user)
        fight.notice("missed", user, by_user)
        if not succeeds:
            fight.notice("unscathed", target, by_target)
        outcomes = effects.outcomes_of(succeeds=False, double=double and not succeeds)
        return False, effects.land(Landing(fight, play, (target.id,)), outcomes)
    fight.notice("hit", user, replace(by_user, other=struck.id))
    landing = Landing(fight, play, (struck.id,), critical=double, guard=guard if struck.id == target.id else ())
    taken = effects.land(landing, effects.outcomes_of(succeeds=True, double=double))
    _break_armour(fight, user, play, fight.units[struck.id])
    return True, taken


def use_up(fight: Fight, attempt: Attempt) -> None:
    """What was good for one roll is gone, however that came out."""
    assert attempt.playing
    play = attempt.playing.play
    by_user = Occasion(other=attempt.target, play=play)
    if attempt.kind == "save":
        modifiers.use_up(fight, attempt.roll, modifiers.occasion_of_check(attempt.roll, play.user))
    elif attempt.kind != "attack":
        modifiers.use_up(fight, attempt.roll, replace(by_user, kinds=("check",)))
        if attempt.answer:
            modifiers.use_up(
                fight, attempt.answer, modifiers.occasion_of_check(attempt.answer, play.user, is_opposed=True)
            )
    else:
        user, target = fight.units[play.user], fight.units[attempt.target]
        if user.conditions:
            kept = tuple(each for each in user.conditions if each.anchor != target.id or not each.amount("opening"))
            fight.edit(user, conditions=kept)
        modifiers.use_up(fight, attempt.roll, by_user, *OF_AN_ATTACK)
        passives.use_up(fight, target, ("defense", "guard"), replace(by_user, other=user.id))


def _defend(fight: Fight, attempt: Attempt, blow: Occasion, *, stopped: bool) -> tuple[bool, tuple[Condition, ...]]:
    """Pays for the defence and plays it. Returns whether it stops the hit, and if not what it takes off."""
    unit = fight.units[attempt.target]
    known = fight.profile(unit).maneuvers.get(attempt.defence)
    if attempt.defence in unit.reserved:
        _unreserve(fight, unit, attempt.defence)
    elif known:
        count.pay(fight, unit, defence_cost(fight, unit, known))
    if known is None:  # it was taken off the sheet while the roll waited
        return stopped, ()
    defence = known.ability
    counters.spend(fight, unit, defence)
    play = targets.aimed_back(fight, known.played_by(unit, (blow.other,)))
    if attempt.answer:
        modifiers.use_up(fight, attempt.answer, Occasion(other=blow.other, play=play), "parries")
        outcomes: Collection[Outcome] = (*effects.outcomes_of(succeeds=stopped, double=attempt.answer.double), "always")
        effects.land(Landing(fight, play, play.targets), outcomes)
    else:
        outcomes = triggers.play_untested(fight, play)
    if any(isinstance(effect, Avoid) and effect.on in outcomes for effect in defence.effects):
        stopped = True
        fight.say("avoids", unit)
    if stopped:
        fight.notice("defended", unit, replace(blow, play=play, critical="critical" in outcomes))
    return stopped, defence.for_one_use


def _break_armour(fight: Fight, user: Unit, play: Play, target: Unit) -> None:
    may_stand = fight.standing(target) or target.id in fight.encounter.falling
    if may_stand and passives.bonus(fight, user, "break", modifiers.own_occasion(play, target.id)):
        pierce = min(pierce_of(fight, user, play, target), armour.armour_points(fight, target))
        if pierce > 0:
            conditions.afflict(fight, target, replace(BROKEN_ARMOUR, modifiers=(Modifier("pierced", pierce),)))
