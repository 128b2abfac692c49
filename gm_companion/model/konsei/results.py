"""What a settled Action does: its cost, its effect, and its entries in the log."""

from gm_companion.model import conditions
from gm_companion.model.command import Reply
from gm_companion.model.konsei import checks, count, omens, wounds
from gm_companion.model.konsei.checks import SUCCESSES, Outcome
from gm_companion.model.konsei.costs import defence_cost
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.plans import known_terms, need
from gm_companion.model.konsei.records import Action, Maneuver, Roll, Unit
from gm_companion.model.log import Throw, Tone
from gm_companion.model.records import Condition, Prompt
from gm_companion.model.secrecy import steps
from gm_companion.model.secrecy.sums import TargetSource, knows_numbers_of, seen_sum, seen_target
from gm_companion.model.wording import Remark, RemarkId, Remarks

THROWN_BACK = Condition("Thrown back", "Cannot move until its next breath.", {"rooted": 1}, ends="breath")
TONES: dict[Outcome, Tone] = {
    "karma": "bad",
    "fumble": "bad",
    "failure": "plain",
    "success": "good",
    "critical": "good",
    "mandate": "omen",
}

_WON_AND_LOST: dict[str, tuple[RemarkId, RemarkId]] = {
    "oppose": ("wins", "loses"),
    "survival": ("survives", "fails"),
    "defence": ("hit-stopped", "hit-lands"),
    "attack": ("hit", "miss"),
}


def outcome(action: Action) -> Outcome:
    if action.tn is None and action.answer is None:
        return "success"
    return checks.outcome(action.roll.pips, action.roll.double, need(action), action.careful)


def answer_outcome(action: Action) -> Outcome | None:
    answer = action.answer
    return checks.outcome(answer.pips, answer.double, need(action, answer=True)) if answer else None


def verdict(action: Action, result: Outcome, *, answer: bool = False) -> Remarks:
    """The outcome in the terms that suit the action."""
    kind = "defence" if answer and action.kind == "attack" else action.kind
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


def _target_source(action: Action) -> TargetSource:
    if action.kind == "survival":
        return "rulebook"
    return "announced" if action.open_tn else "gm"


def throw_of(fight: Fight, action: Action, *, answer: bool = False) -> Throw:
    roll = action.answer if answer and action.answer else action.roll
    result = (answer and answer_outcome(action)) or outcome(action)
    unit, against = fight.units.get(roll.unit), action.tn
    if action.kind == "attack" and answer:
        against = action.roll.pips + action.roll.modifier
    automatic = roll.saint and result in SUCCESSES
    return Throw(
        faces=roll.faces or (),
        terms=roll.terms,
        total=roll.pips + roll.modifier,
        against=against,
        outcome=verdict(action, result, answer=answer),
        automatic=automatic,
        tone=TONES[result],
        notes=_notes(roll),
        opposing=answer and action.kind == "oppose",
        seen=seen_sum(
            theirs=knows_numbers_of(unit) if roll.unit else not answer,
            pips=roll.pips,
            terms=known_terms(fight, roll),
            notes=_notes(roll),
            against=seen_target(against, source=_target_source(action), roller=unit),
            automatic=automatic and not roll.saint_in_secret,
        ),
    )


def reply(fight: Fight, action: Action) -> Reply:
    roll, answer = action.roll, action.answer
    rolled = action.tn is not None or answer is not None
    found: Reply = {
        "total": roll.pips + roll.modifier if rolled else None,
        "outcome": outcome(action),
        "faces": roll.faces,
    }
    if answer and action.kind == "oppose":
        winner = fight.units.get(roll.unit if found["outcome"] in SUCCESSES else answer.unit)
        found |= {
            "winner": fight.name(winner) if winner else "the opponent",
            "totals": [found["total"], answer.pips + answer.modifier],
            "clash": roll.double and answer.double,
        }
    elif answer:
        found |= {
            "defence_total": answer.pips + answer.modifier,
            "defended": answer_outcome(action) in SUCCESSES,
        }
    return found


def conclude(fight: Fight, action: Action) -> Reply:
    if fight.log is None:  # a forecast, which tells nobody anything
        _pay(fight, action)
        return _take_effect(fight, action)
    found = reply(fight, action) | {"held": False}
    with steps.keeping(fight, secret=fight.secret or action.secret):
        _pay(fight, action)
        with steps.keeping(fight, secret=action.secret):  # a roll that the players saw made stays in their log
            tell(fight, action)
        return found | _take_effect(fight, action)


def _take_effect(fight: Fight, action: Action) -> Reply:
    unit, result = fight.units.get(action.roll.unit), outcome(action)
    found: Reply = {}
    if unit and action.kind == "attack":
        found["wounds"] = _strike(fight, action, unit, result)
    elif unit and action.kind == "move":
        _arrive(fight, action, unit, result)
    elif unit and action.kind == "survival":
        _live_or_die(fight, unit, result)
    elif unit and action.careful and result not in SUCCESSES:
        character = fight.characters[unit.character]
        fight.edit(character, unprepared=tuple(dict.fromkeys((*character.unprepared, action.what))))
    if fight.log is not None and (action.roll.double or action.answer):  # a forecast leaves the d100 out
        found |= _omens(fight, action, result)
    return found


def _pay(fight: Fight, action: Action) -> None:
    for roll in (action.roll, action.answer):
        if roll and roll.before_fate and fight.fate(unit := fight.units[roll.unit]):
            fight.edit(unit, fate_spent=unit.fate_spent + 1)
    if action.payer and action.payer != action.roll.unit:
        fight.edit(fight.encounter, ordered=(*fight.encounter.ordered, action.roll.unit))
        fight.say("order", fight.units[action.payer], fight.units[action.roll.unit], amount=action.cost)
    if action.payer:
        count.pay(fight, fight.units[action.payer], action.cost)


def tell(fight: Fight, action: Action) -> None:
    unit, target = fight.units.get(action.roll.unit), fight.units.get(action.target)
    throws: tuple[Throw, ...] = (throw_of(fight, action),) if action.tn is not None or action.answer else ()
    cost = (Remark("energy", (action.cost,)),) if action.cost and unit and unit.id == action.payer else ()
    if action.kind == "oppose" and action.answer:
        throws += (throw_of(fight, action, answer=True),)
        fight.say("oppose" if target else "oppose-number", unit, target, what=action.what, throws=throws)
        if action.roll.double and action.answer.double:
            fight.say("clash", unit, target)
    elif action.kind == "move":
        event = {"": "move", "core": "enter-core"}.get(action.barrier, "breakthrough")
        fight.say(event, unit, what=action.what, throws=throws, remarks=cost)
    else:
        event = "bare-check" if unit is None else action.kind
        fight.say(event, unit, target, what=action.what, throws=throws, remarks=cost)


def wounds_dealt(fight: Fight, used: Maneuver, target: Unit, *, critical: bool) -> int:
    amount = used.wounds
    if critical:
        amount = used.wounds + 1 if used.critical_wounds is None else used.critical_wounds
    if amount and wounds.by_headcount(fight, target):
        return 2 if critical else 1
    return amount


def _strike(fight: Fight, action: Action, unit: Unit, result: Outcome) -> int:
    target, used = fight.units[action.target], action.maneuver or fight.game.rules.basic_attack
    if unit.conditions:
        spent = [each for each in unit.conditions if each.anchor == target.id and "opening" in each.modifiers]
        fight.edit(unit, conditions=tuple(each for each in unit.conditions if each not in spent))
    if result not in SUCCESSES:
        if result != "failure":
            wounds.make_defenseless(fight, unit)
        return 0
    if action.answer and _stops(fight, action, unit, target):
        return 0
    amount = wounds_dealt(fight, used, target, critical=result != "success")
    taken = wounds.wound(fight, fight.units[target.id], amount)
    for condition in used.conditions if fight.standing(target) else ():
        own_timer = condition.name == wounds.DEFENSELESS.name or condition.ends != "breath"
        conditions.afflict(fight, target, condition, 0 if own_timer else unit.id)
    return taken


def _stops(fight: Fight, action: Action, attacker: Unit, target: Unit) -> bool:
    if action.defence in target.reserved:
        kept = list(target.reserved)
        kept.remove(action.defence)
        fight.edit(target, reserved=tuple(kept))
        paid = Remark("reserved")
    else:
        known = fight.profile(target).maneuvers.get(action.defence)
        cost = defence_cost(fight, target, known) if known else 0
        count.pay(fight, target, cost)
        paid = Remark("improvised", (cost,))
    if fight.log is not None:
        throws = (throw_of(fight, action, answer=True),)
        fight.say("defend", target, attacker, what=action.defence, throws=throws, remarks=(paid,))
    return answer_outcome(action) in SUCCESSES


def _arrive(fight: Fight, action: Action, unit: Unit, result: Outcome) -> None:
    if result in SUCCESSES or (action.barrier == "lead" and fight.rule("failed-breakthrough-arrives")):
        fight.edit(unit, zone=action.zone)
        if action.barrier and (action.secret or result not in SUCCESSES):  # the roll does not tell of it
            fight.say("move", unit, what=action.what)
    if result not in SUCCESSES:
        wounds.make_defenseless(fight, unit)
        if action.barrier == "blockade":
            conditions.afflict(fight, unit, THROWN_BACK)


def _live_or_die(fight: Fight, unit: Unit, result: Outcome) -> None:
    if result in SUCCESSES:
        fight.edit(fight.characters[unit.character], lot="Stable")
    else:
        fight.ask(Prompt("death", unit.id))


def _omens(fight: Fight, action: Action, result: Outcome) -> Reply:
    """Rolls the d100 for each Heavenly Mandate and Karmic Retribution. A stopped hit has no Mandate."""
    answered = answer_outcome(action)
    found: Reply = {}
    if action.kind == "attack" and not action.answer and len(fight.dice.spare) > 2:
        fight.dice.follow_up(2, 10)  # a full set has a defence's dice before the d100, whether or not one is made
    if not (action.kind == "attack" and answered in SUCCESSES):
        found |= _omen(fight, action.roll, result, action.target, action.weapon)
    if action.answer and answered:
        found = _omen(fight, action.answer, answered, action.roll.unit, "") | found
    return found


def _omen(fight: Fight, roll: Roll, result: Outcome, target: int, weapon: str) -> Reply:
    return omens.roll(fight, result, roll.unit, target, weapon) if result in ("mandate", "karma") else {}
