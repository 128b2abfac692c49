"""What a settled Attempt does: its cost, its effect, and its entries in the log."""

from msgspec.structs import replace

from gm_companion.model import conditions
from gm_companion.model.abilities import effects, passives
from gm_companion.model.abilities.occasions import Occasion
from gm_companion.model.abilities.records import Condition, Modifier
from gm_companion.model.command import Reply
from gm_companion.model.konsei import armour, calls, checks, count, groups, landing, modifiers, omens, plans
from gm_companion.model.konsei.checks import SUCCESSES, Outcome
from gm_companion.model.konsei.costs import defence_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.modifiers import known_terms
from gm_companion.model.konsei.plans import need
from gm_companion.model.konsei.records import Attempt, Playing, Roll, Unit
from gm_companion.model.log import Throw, Tone
from gm_companion.model.records import Prompt
from gm_companion.model.secrecy import steps
from gm_companion.model.secrecy.sums import TargetSource, knows_numbers_of, seen_sum, seen_target
from gm_companion.model.wording import Remark, RemarkId, Remarks

THROWN_BACK = Condition("Thrown back", "Cannot move until its next breath.", (Modifier("rooted"),), ends="breath")
TONES: dict[Outcome, Tone] = {
    "karma": "bad",
    "fumble": "bad",
    "failure": "plain",
    "success": "good",
    "critical": "good",
    "mandate": "omen",
}

_MOVE_EVENTS = {"": "move", "lead": "breakthrough", "blockade": "breakthrough", "core": "enter-core"}
_WON_AND_LOST: dict[str, tuple[RemarkId, RemarkId]] = {
    "oppose": ("wins", "loses"),
    "survival": ("survives", "fails"),
    "save": ("resisted", "not-resisted"),
    "defence": ("hit-stopped", "hit-lands"),
    "attack": ("hit", "miss"),
}


def outcome(attempt: Attempt, *, answer: bool = False) -> Outcome:
    """Of the first roll or, with `answer`, of the answer to it if there is one."""
    if answer and attempt.answer:
        return checks.outcome(attempt.answer.pips, need(attempt, answer=True), double=attempt.answer.double)
    if not attempt.is_rolled:
        return "success"
    return checks.outcome(attempt.roll.pips, need(attempt), double=attempt.roll.double, careful=attempt.careful)


def verdict(attempt: Attempt, result: Outcome, *, answer: bool = False) -> Remarks:
    """The outcome in the terms that suit the attempt."""
    kind = "defence" if answer and attempt.kind == "attack" else attempt.kind
    is_double = result not in ("success", "failure")
    if kind not in _WON_AND_LOST or (kind == "attack" and is_double):
        return (Remark(result),)
    won, lost = _WON_AND_LOST[kind]
    plain = Remark(won if result in SUCCESSES else lost)
    return (plain, Remark(result)) if is_double else (plain,)


def _notes(roll: Roll) -> Remarks:
    if roll.before_fate:
        return (Remark("fate-moved", roll.before_fate),)
    return () if roll.faces else (Remark("called", (roll.pips,)),)


def _target_source(attempt: Attempt) -> TargetSource:
    if attempt.kind == "survival":
        return "rulebook"
    return "announced" if attempt.open_tn else "gm"


def throw_of(fight: Fight, attempt: Attempt, *, answer: bool = False) -> Throw:
    roll = attempt.roll_of(answer=answer)
    result = outcome(attempt, answer=answer)
    unit = fight.units.get(roll.unit)
    against = attempt.tn
    if attempt.kind == "attack" and answer:
        against = attempt.roll.total
    automatic = roll.saint and result in SUCCESSES
    # With no unit, a check is rolled for a player, and the answer to one is the GM's own number.
    is_players_own = knows_numbers_of(unit) if roll.unit else not answer
    return Throw(
        faces=roll.faces or (),
        terms=roll.terms,
        total=roll.total,
        against=against,
        outcome=verdict(attempt, result, answer=answer),
        automatic=automatic,
        tone=TONES[result],
        notes=_notes(roll),
        typed=roll.typed,
        opposing=answer and attempt.kind == "oppose",
        seen=seen_sum(
            theirs=is_players_own,
            pips=roll.pips,
            terms=known_terms(fight, roll),
            notes=_notes(roll),
            against=seen_target(against, source=_target_source(attempt), roller=unit),
            automatic=automatic and not roll.saint_in_secret,
        ),
    )


def reply(fight: Fight, attempt: Attempt) -> Reply:
    roll, answer = attempt.roll, attempt.answer
    found: Reply = {
        "total": roll.total if attempt.is_rolled else None,
        "outcome": outcome(attempt),
        "faces": roll.faces,
    }
    if answer and attempt.kind == "oppose":
        winner = fight.units.get(roll.unit if found["outcome"] in SUCCESSES else answer.unit)
        found |= {
            "winner": fight.name(winner) if winner else "the opponent",
            "totals": [found["total"], answer.total],
            "clash": roll.double and answer.double,
        }
    elif answer:
        found |= {
            "defence_total": answer.total,
            "defended": outcome(attempt, answer=True) in SUCCESSES,
        }
    return found


def conclude(fight: Fight, attempt: Attempt) -> tuple[Reply, Playing | None]:
    """With the reply comes the maneuver that called for the roll, if one did, as it stands now."""
    if not fight.log.kept:  # a forecast, which tells nobody anything
        _pay(fight, attempt)
        return _take_effect(fight, attempt)
    found = reply(fight, attempt) | {"held": False}
    with fight.during(calls.shot_of(attempt)), steps.keeping(fight, secret=fight.step.secret or attempt.secret):
        with steps.keeping(fight, secret=attempt.secret):  # a roll that the players saw made stays in their log
            _tell_of_order(fight, attempt)
            tell(fight, attempt)
        _pay(fight, attempt)
        more, playing = _take_effect(fight, attempt)
        return found | more, playing


def _take_effect(fight: Fight, attempt: Attempt) -> tuple[Reply, Playing | None]:
    unit = fight.units.get(attempt.roll.unit)
    result = outcome(attempt)
    found: Reply = {}
    playing = attempt.playing
    if playing:
        playing = _land(fight, attempt, playing, result)
    elif unit:
        _settle_own_roll(fight, attempt, unit, result)
    if attempt.roll.double or attempt.answer:
        found |= _omens(fight, attempt, result)
    return found, playing


def _settle_own_roll(fight: Fight, attempt: Attempt, unit: Unit, result: Outcome) -> None:
    """One that no maneuver called for."""
    if attempt.kind == "move":
        if attempt.is_rolled:
            modifiers.use_up(fight, attempt.roll, plans.BREAKING_THROUGH)
        passives.use_up(fight, unit, ("move",), Occasion(kinds=("breakthrough",) if attempt.barrier else ()))
        _arrive(fight, attempt, unit, result)
        return
    for roll in filter(None, (attempt.roll, attempt.answer)):
        modifiers.use_up(fight, roll, modifiers.occasion_of_check(roll, is_opposed=attempt.kind == "oppose"))
    if attempt.in_group:
        groups.count(fight, unit, passes=result in SUCCESSES)
    if attempt.kind == "survival":
        _live_or_die(fight, unit, result)
    elif attempt.careful and result not in SUCCESSES:
        character = fight.characters[unit.character]
        fight.edit(character, unprepared=tuple(dict.fromkeys((*character.unprepared, attempt.what))))


def _land(fight: Fight, attempt: Attempt, playing: Playing, result: Outcome) -> Playing:
    succeeds = result in SUCCESSES
    double = result not in ("success", "failure")
    if attempt.kind == "attack":
        stopped = succeeds and bool(attempt.answer) and outcome(attempt, answer=True) in SUCCESSES
        if attempt.defence and fight.log.kept:
            _tell_of_defence(fight, attempt)
        succeeds, taken = landing.strike(fight, attempt, succeeds=succeeds, double=double, stopped=stopped)
    elif attempt.kind == "use":
        succeeds, taken = landing.untested(fight, playing)
    else:
        succeeds = succeeds != (attempt.kind == "save")
        taken = landing.tested(fight, attempt, effects.outcomes_of(succeeds=succeeds, double=double))
    return replace(playing, is_paid=True, has_failed=playing.has_failed or not succeeds, wounds=playing.wounds + taken)


def _doer(attempt: Attempt) -> int:
    return attempt.playing.play.user if attempt.playing else attempt.roll.unit


def _tell_of_order(fight: Fight, attempt: Attempt) -> None:
    if attempt.payer and attempt.payer != _doer(attempt):
        fight.say("order", fight.units[attempt.payer], fight.units[_doer(attempt)], amount=attempt.cost)


def _pay(fight: Fight, attempt: Attempt) -> None:
    for roll in (attempt.roll, attempt.answer):
        if roll and roll.before_fate:
            unit = fight.units[roll.unit]
            if fight.fate(unit):  # there may be none, if the GM overrode that
                fight.edit(unit, fate_spent=unit.fate_spent + 1)
    if attempt.payer and attempt.payer != _doer(attempt):
        count.note_order(fight, fight.units[_doer(attempt)])
    if attempt.payer:
        count.pay(fight, fight.units[attempt.payer], attempt.cost)
    if attempt.playing and not attempt.playing.is_paid:
        landing.spend(fight, attempt.playing)


def tell(fight: Fight, attempt: Attempt) -> None:
    """Logs the roll. A defence has an entry of its own, later."""
    unit = fight.units.get(attempt.roll.unit)
    target = fight.units.get(attempt.target)
    throws: tuple[Throw, ...] = (throw_of(fight, attempt),) if attempt.is_rolled else ()
    cost = (Remark("energy", (attempt.cost,)),) if attempt.cost and _doer(attempt) == attempt.payer else ()
    playing = attempt.playing
    if playing and not playing.is_paid and attempt.kind != "attack":
        landing.announce(fight, playing, cost)
        cost = ()
    if attempt.kind == "use":
        return
    if attempt.kind == "oppose" and attempt.answer:
        throws += (throw_of(fight, attempt, answer=True),)
        event = "oppose" if target else "oppose-number"
        fight.say(event, unit, target, what=attempt.what, throws=throws, reason=attempt.reason)
        if attempt.roll.double and attempt.answer.double:
            fight.say("clash", unit, target)
    elif attempt.kind == "move":
        fight.say(_MOVE_EVENTS[attempt.barrier], unit, what=attempt.what, throws=throws, remarks=cost)
    else:
        event = "bare-check" if unit is None else attempt.kind
        fight.say(event, unit, target, what=attempt.what, throws=throws, remarks=cost, reason=attempt.reason)


def _tell_of_defence(fight: Fight, attempt: Attempt) -> None:
    target = fight.units[attempt.target]
    known = fight.profile(target).maneuvers.get(attempt.defence)
    if attempt.defence in target.reserved:
        paid = Remark("reserved")
    else:
        paid = Remark("improvised", (defence_cost(fight, target, known) if known else 0,))
    throws = (throw_of(fight, attempt, answer=True),) if attempt.answer else ()
    fight.say("defend", target, fight.units[attempt.roll.unit], what=attempt.defence, throws=throws, remarks=(paid,))


def _arrive(fight: Fight, attempt: Attempt, unit: Unit, result: Outcome) -> None:
    if result in SUCCESSES or (attempt.barrier == "lead" and fight.rule("failed-breakthrough-arrives")):
        fight.move(unit, attempt.zone)
        if attempt.barrier and (attempt.secret or result not in SUCCESSES):  # the roll does not tell of it
            fight.say("move", unit, what=attempt.what)
    if result not in SUCCESSES:
        armour.make_defenseless(fight, unit)
        if attempt.barrier == "blockade":
            conditions.afflict(fight, unit, THROWN_BACK)


def _live_or_die(fight: Fight, unit: Unit, result: Outcome) -> None:
    if result in SUCCESSES:
        fight.edit(fight.characters[unit.character], lot="Stable")
    else:
        fight.ask(Prompt("death", unit.id))


def _omens(fight: Fight, attempt: Attempt, result: Outcome) -> Reply:
    """Rolls the d100 for each Heavenly Mandate and Karmic Retribution. A stopped hit has no Mandate."""
    answered = outcome(attempt, answer=True) if attempt.answer else None
    found: Reply = {}
    if attempt.kind == "attack" and not attempt.answer and len(fight.dice.spare) > 2:
        # The GM gave faces for a defence and then for the d100. No defence was made, so its two are passed over.
        fight.dice.follow_up(2, 10)
    if not (attempt.kind == "attack" and answered in SUCCESSES):
        weapon = attempt.playing.play.gear if attempt.playing and attempt.kind == "attack" else ""
        found |= _omen(fight, attempt.roll, result, target=attempt.target, weapon=weapon)
    if attempt.answer and answered:
        found = _omen(fight, attempt.answer, answered, target=attempt.roll.unit) | found
    return found


def _omen(fight: Fight, roll: Roll, result: Outcome, *, target: int, weapon: str = "") -> Reply:
    if result not in omens.OUTCOMES:
        return {}
    return omens.roll(fight, result, roll.unit, target=target, weapon=weapon)
