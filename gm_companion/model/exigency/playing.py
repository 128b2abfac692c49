"""Playing an attack or another ability: paying for it, its rolls, and what follows from each."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_companion.model.abilities import counters, effects, triggers
from gm_companion.model.abilities.befalling import Landing
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Effect, Harm, Outcome, Play
from gm_companion.model.command import Reply
from gm_companion.model.dice.calls import Call, Purpose, Rolled, Shot
from gm_companion.model.exigency import damage, plans, throws, weapons
from gm_companion.model.exigency.checks import PERCENTILE, Contest, Critical, Result
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.plans import AS_USUAL, Situation
from gm_companion.model.log import Throw
from gm_companion.model.secrecy.entries import trigger_event
from gm_companion.model.secrecy.sums import TargetSource, in_the_open, knows_numbers_of, seen_target
from gm_companion.model.wording import Remark

_PURPOSES: dict[str, Purpose] = {"attack": "attack", "save": "save"}


class _Rolled(Struct, frozen=True, kw_only=True):
    """One roll, for the reply."""

    succeeds: bool  # as the user sees it
    total: int | None = None
    against: int | None = None
    critical: Critical = None


def _can_be_saved_against(effect: Effect) -> bool:
    return isinstance(effect, Harm) and not effect.sure


def land(landing: Landing, outcomes: tuple[Outcome, ...]) -> None:
    """Harm comes first. To one who saves against it, all the rest are side effects, which the save cancels."""
    fight, play = landing.scene, landing.play
    assert isinstance(fight, Fight)
    earlier = len(fight.landed)
    due = [effect for effect in play.ability.effects if effect.on in outcomes]
    for effect in sorted(due, key=lambda effect: not _can_be_saved_against(effect)):
        spared = {each.target for each in fight.landed[earlier:] if each.play is play and each.resisted}
        effects.apply(replace(landing, spared=spared), effect)


def harm_done(fight: Fight, play: Play, since: int = 0) -> Reply:
    """To all but its user. `resisted` is of the first save. The first `since` blows of the step are not looked at."""
    blows = [each for each in fight.landed[since:] if each.play is play and each.target != play.user]
    return {
        "damage": sum(each.taken for each in blows),
        "resisted": blows[0].resisted if blows else None,
        "injuries": sum(each.injuries for each in blows),
    }


def _announce(fight: Fight, play: Play) -> None:
    ability = play.ability
    user = fight.units[play.user]
    if ability.is_trigger and not triggers.is_offered(fight, ability):
        if not triggers.only_offers_attack(ability):
            fight.say(trigger_event(user), user, what=ability.name)
    elif ability.is_attack and ability.who.pick not in ("zones", "all"):
        return  # each of its rolls names it
    elif ability.who.pick in ("one", "target") and play.targets not in ((), (user.id,)):
        fight.say("use-on", user, fight.units[play.targets[0]], what=ability.name)
    else:
        fight.say("use", user, what=ability.name)


def _outcomes(result: Result, *, won: bool) -> tuple[Outcome, ...]:
    return effects.outcomes_of(succeeds=won, double=result.critical == ("success" if won else "failure"))


def _attack(landing: Landing, fight: Fight, contest: Contest, dice: Sequence[Rolled]) -> _Rolled:
    play = landing.play
    user, target = fight.units[play.user], fight.units[landing.target]
    won, ours, theirs = throws.settle(fight, contest, dice)
    critical = won and ours.critical == "success"
    verdict = Remark("hit" if won else "miss")
    if critical:
        verdict = Remark("critical-hit")
    if fight.log.kept:
        told = throws.both(fight, contest, ours, theirs, (verdict,), won=won)
        event = "double-attack" if "double" in play.kinds else "attack"
        fight.say(event, user, target, what=play.ability.name, throws=told)
    by_user = Occasion(other=target.id, play=play, critical=critical)
    by_target = replace(by_user, other=user.id)
    struck = triggers.about_to_be_struck(fight, target, by_target) if won else None
    if struck:
        fight.notice("hit", user, replace(by_user, other=struck.id))
        land(replace(landing, targets=(struck.id,), critical=critical), _outcomes(ours, won=True))
    else:
        fight.notice("missed", user, by_user)
        if not won:
            fight.notice("unscathed", target, by_target)
        land(landing, ("failure",) if won else _outcomes(ours, won=False))
    return _Rolled(succeeds=struck is not None, total=ours.total, against=theirs.total, critical=ours.critical)


def _opposed(landing: Landing, fight: Fight, contest: Contest, dice: Sequence[Rolled]) -> _Rolled:
    won, ours, theirs = throws.settle(fight, contest, dice)
    throws.tell_opposed(fight, contest, ours, theirs, won=won)
    outcomes = _outcomes(ours, won=won)
    land(replace(landing, critical="critical" in outcomes), outcomes)
    return _Rolled(succeeds=won, total=ours.total, against=theirs.total, critical=ours.critical)


def _against_number(landing: Landing, fight: Fight, contest: Contest, dice: Sequence[Rolled]) -> _Rolled:
    """The user's check, or a target's save. The players know the number if the ability is one of theirs."""
    play = landing.play
    is_save = play.ability.test is not None and play.ability.test.kind == "save"
    roller = fight.units[contest.roller.unit]
    won, result, _ = throws.settle(fight, contest, dice)
    number = contest.against.modifier
    source: TargetSource = "announced" if knows_numbers_of(fight.units[play.user]) else "gm"
    verdict = throws.check_outcome(result.critical, won=won)
    seen = seen_target(number, source=source, roller=roller)
    throw = throws.alone(fight, contest, result, verdict, won=won, seen_against=seen)
    what = contest.roller.what if is_save else play.ability.name
    fight.say("resist" if is_save else "check", roller, what=what, throws=(throw,))
    succeeds = won != is_save
    is_critical = result.critical == ("success" if won else "failure")
    outcomes = effects.outcomes_of(succeeds=succeeds, double=is_critical)
    land(replace(landing, critical="critical" in outcomes), outcomes)
    return _Rolled(succeeds=succeeds, total=result.total, against=number, critical=result.critical)


def _unrolled(landing: Landing, fight: Fight) -> _Rolled:
    """With no test, one of chance, or nobody to roll against."""
    play = landing.play
    test = play.ability.test
    rolled = _Rolled(succeeds=True)
    if test and test.kind == "chance":
        about = f"it works on {test.number} or less"
        call = Call(unit=play.user, purpose="d100", what=play.ability.name, count=1, sides=PERCENTILE, about=about)
        (die,) = fight.throw(call)
        face = die.pips
        rolled = _Rolled(succeeds=face <= test.number, total=face, against=test.number)
        verdict = (Remark("success" if rolled.succeeds else "failure"),)
        throw = in_the_open(Throw(faces=(face,), total=face, against=test.number, outcome=verdict, typed=die.typed))
        fight.say("chance", fight.units[play.user], what=play.ability.name, throws=(throw,))
    land(landing, effects.outcomes_of(succeeds=rolled.succeeds, double=False))
    return rolled


def _roll_each(landing: Landing, fight: Fight, situation: Situation, first: Contest | None) -> list[_Rolled]:
    """All the checks' dice are thrown first, so that real ones are read alike whatever hits."""
    play = landing.play
    test = play.ability.test
    ids = plans.rolled_against(play)
    if not (test and ids):
        return []
    settle = {"attack": _attack, "opposed": _opposed}.get(test.kind, _against_number)
    planned = {ids[0]: first} if first else {}
    contests = {id: planned.get(id) or plans.contest_with(fight, play, id, situation) for id in dict.fromkeys(ids)}
    purpose = _PURPOSES.get(test.kind, "check")
    harm = damage.main_harm(play.ability) if test.kind == "attack" else None
    strike = weapons.as_strike(harm.amount) if harm else None
    on_each = len(ids) // len(contests)
    shots = [Shot(index % on_each, on_each) for index in range(len(ids))]
    dice = throws.throw_all(fight, [contests[id] for id in ids], purpose, play.ability.name, strike, shots=shots)
    rolled = []
    for index, id in enumerate(ids):
        if index == 0 or fight.standing(fight.units[id]):
            # Afresh after the first, since a roll changes the next one's.
            contest = plans.contest_with(fight, play, id, situation) if index else contests[id]
            on_them = replace(landing, targets=(id,)) if test.is_for_each_target else landing
            with fight.during(shots[index]):
                rolled.append(settle(on_them, fight, contest, dice[index]))
    return rolled


def perform(fight: Fight, play: Play, situation: Situation = AS_USUAL, *, planned: Contest | None = None) -> Reply:
    """The reply's `total`, `against` and `critical` are those of its first roll, which may be `planned` already."""
    ability = play.ability
    _announce(fight, play)
    counters.spend(fight, fight.units[play.user], ability)
    is_aimed_by_gm = ability.when == "used" and ability.who.pick == "one"
    landing = Landing(fight, play, play.targets, guard=situation.guard, even_fallen=is_aimed_by_gm)
    rolled = _roll_each(landing, fight, situation, planned) or [_unrolled(landing, fight)]
    land(landing, ("all", "always") if all(each.succeeds for each in rolled) else ("always",))
    first = rolled[0]
    return {
        "hit" if ability.is_attack else "success": any(each.succeeds for each in rolled),
        "total": first.total,
        "against": first.against,
        "critical": first.critical,
    } | harm_done(fight, play)
